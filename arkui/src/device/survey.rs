//! What a run that watches apps is told of the screen.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::Device;
use super::system::{LARGE_FONT, SMALL_SCREEN};
use crate::package::Package;
use crate::scene::{Scene, Shape};
use crate::{Profile, lock};

/// `Survey` in the `datahub` crate describes it.
#[derive(Serialize)]
struct Survey {
    change: Option<&'static str>,
    language: Option<String>,
    is_preview: bool,
    is_dark: bool,
    density: f32,
    bounds: [u32; 4],
    shapes: Vec<Shape>,
}

impl Survey {
    fn new(profile: &Profile, usual: &Profile, is_preview: bool, shapes: Vec<Shape>) -> Self {
        let (screen, (width, height)) = ((profile.width, profile.height, profile.density), profile.screen());
        let change = if screen != (usual.width, usual.height, usual.density) {
            Some(if screen == SMALL_SCREEN { "small-screen" } else { "other-screen" })
        } else if profile.font_scale != usual.font_scale {
            Some("large-font")
        } else {
            (profile.language() != usual.language()).then_some("other-language")
        };
        let language = (change == Some("other-language")).then(|| profile.locale.clone());
        let (is_dark, density, bounds) = (profile.dark, profile.density, [0, 0, width, height]);
        Self { change, language, is_preview, is_dark, density, bounds, shapes }
    }
}

impl Device {
    /// Has the processes that start from now on log their signs.
    pub fn watch(&mut self) {
        self.is_watched = true;
    }

    /// A JSON list of how the app in front is drawn and, on the usual device, of how it would be on changed ones.
    pub fn surveys(&self, with_previews: bool) -> String {
        // The user who holds a phone sideways may see what an app that is made for upright screens never shows.
        let front = self.front().filter(|_| self.rotation == self.usual.rotation);
        let surveys = front.and_then(|live| {
            let (app, now, usual) = (self.apps.get(&live.info.bundle)?, self.profile(), self.usual.clone());
            let (package, has_inventions) = (app.package.clone(), lock(&app.blame).has_invented_answers());
            live.process.ask(move |running| {
                let scene = &mut running.host.scene.borrow_mut();
                let mut surveys = vec![Survey::new(&now, &usual, false, scene.survey())];
                if with_previews && surveys[0].change.is_none() {
                    surveys.extend(previews(scene, &package, &now));
                }
                if has_inventions {
                    mark_inventions(&mut surveys, &package);
                }
                serde_json::to_string(&surveys).ok()
            })?
        });
        surveys.unwrap_or_else(|| "[]".to_owned())
    }
}

fn previews(scene: &mut Scene, package: &Package, now: &Profile) -> Vec<Survey> {
    let (same_texts, (width, height, density)) = (FxHashMap::default(), SMALL_SCREEN);
    let is_larger = now.device_type() == "phone" && now.width as f32 / now.density > width as f32 / density;
    let small = is_larger.then(|| Profile { width, height, density, ..now.clone() });
    let large = Profile { font_scale: LARGE_FONT.min(package.largest_font_scale()), ..now.clone() };
    let devices = small.into_iter().chain([large]).map(|profile| (profile, &same_texts));
    let languages = package.translations(now).iter();
    let languages = languages.map(|(locale, texts)| (Profile { locale: locale.clone(), ..now.clone() }, texts));
    let changed = devices.chain(languages).filter(|(profile, _)| profile != now);
    changed
        .filter_map(|(profile, texts)| Some(Survey::new(&profile, now, true, scene.preview(&profile, texts)?)))
        .collect()
}

fn mark_inventions(surveys: &mut [Survey], package: &Package) {
    let (mut files, mut verdicts) = (FxHashMap::default(), FxHashMap::default());
    for shape in surveys.iter_mut().flat_map(|survey| &mut survey.shapes) {
        let Some((text, source)) = shape.text.as_mut().zip(shape.source.as_ref()) else { continue };
        text.may_be_invented = *verdicts.entry(text.words.clone()).or_insert_with_key(|words: &String| {
            let file = files.entry(source.file.clone()).or_insert_with_key(|path: &String| package.files.text(path));
            !file.as_ref().is_some_and(|file| file.contains(words)) && !package.resources.has_text(words)
        });
    }
}
