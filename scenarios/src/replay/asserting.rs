//! The steps that only look. What they ask for is never exchanged for something like it.

use hapscope_datahub::{Choice, Direction, Event, Hub};
use image::ImageFormat;

use super::aiming::MISSING;
use super::likeness::Matcher;
use super::outcome::is_same_page;
use super::scrolling::Hint;
use super::{Next, Replay, WAITS_MS};
use crate::picture::Picture;
use crate::script::{Screenshot, ScrollUntilVisible};
use crate::{Command, Selector};

const DEFAULT_THRESHOLD: f64 = 99.5;
const POLL_MS: u64 = 500;

/// How long to wait before the next look; 0 once the time is over.
pub(crate) fn next_poll(waited_ms: u64, timeout_ms: u64) -> u64 {
    POLL_MS.max(waited_ms / 4).min(timeout_ms.saturating_sub(waited_ms))
}

impl Replay {
    /// What to do for an assertion or a wait; none for any other command.
    pub(super) fn assert(&mut self, command: &Command, hub: &Hub) -> Option<Next> {
        let patience = if command.is_optional() { 1 } else { WAITS_MS.len() };
        let checked = match command {
            Command::AssertVisible(target) => self.see(target, hub).ok_or_else(|| self.look_for(target, patience, hub)),
            Command::AssertNotVisible(target) => match target.find(hub.screen()) {
                None if hub.state().is_some() => Ok(None),
                _ => Err(self.wait(patience).unwrap_or(Next::Fail("it is visible".into()))),
            },
            Command::ScrollUntilVisible(scroll) => {
                self.see(&scroll.element, hub).ok_or_else(|| self.scroll_on(scroll, hub))
            }
            Command::WaitUntil(wait) if wait.condition().holds(hub.screen()) => Ok(None),
            Command::WaitUntil(wait) => Err(self.poll(wait.timeout_ms())),
            Command::AssertScreenshot(screenshot) => self.compare(screenshot, patience, hub).map(|()| None),
            _ => return None,
        };
        Some(checked.map_or_else(
            |next| next,
            |component| {
                self.complete(command.clone(), component, None, hub);
                Next::GoOn
            },
        ))
    }

    /// The component that a selector names, or its translation.
    fn see(&mut self, target: &Selector, hub: &Hub) -> Option<Option<usize>> {
        let screen = hub.screen();
        let translated = |replay: &mut Self| {
            let memory = replay.memory(replay.next).filter(|memory| is_same_page(&memory.before, screen))?;
            let found =
                Matcher::new(&memory.before, memory.target?, screen, replay.translation(replay.next)).translation()?;
            let words = Selector {
                text: Some(screen.label(found).to_owned()),
                contains: None,
                matches: None,
                ..target.clone()
            };
            // All else that it asks for, such as being enabled, must still hold.
            words.find(screen)?;
            replay.repair(format!("took {:?} for its translation", screen.label(found)));
            Some(found)
        };
        target.find(screen).or_else(|| translated(self)).map(Some)
    }

    /// What was in sight on the recorded screen may need scrolling on another.
    fn look_for(&mut self, target: &Selector, patience: usize, hub: &Hub) -> Next {
        let (screen, memory) = (hub.screen(), self.memory(self.next));
        let before = memory.as_ref().map(|memory| &*memory.before);
        let recorded = before.zip(memory.as_ref().and_then(|memory| memory.target));
        let may_have_moved = before.is_some_and(|then| is_same_page(then, screen) && then.bounds != screen.bounds);
        let mut next = (!target.optional).then(|| self.dismiss(before, hub)).flatten();
        if may_have_moved {
            next =
                next.or_else(|| self.hide_keyboard(screen)).or_else(|| self.scroll(Hint { recorded, way: None }, hub));
        }
        next.or_else(|| self.wait(patience)).unwrap_or(Next::Fail(MISSING.into()))
    }

    fn scroll_on(&mut self, scroll: &ScrollUntilVisible, hub: &Hub) -> Next {
        let hint = Hint { recorded: None, way: scroll.direction.map(Direction::opposite) };
        let next = self.dismiss(None, hub).or_else(|| self.scroll(hint, hub)).or_else(|| {
            // More may have been loaded meanwhile.
            self.effort.scrolling = Default::default();
            self.wait(2)
        });
        next.unwrap_or(Next::Fail("scrolling did not bring it into sight".into()))
    }

    fn poll(&mut self, timeout_ms: u64) -> Next {
        let waited = self.effort.waited_ms;
        let ms = next_poll(waited, timeout_ms);
        (self.effort.waited_ms, self.effort.waits) = (waited + ms, self.effort.waits + 1);
        match ms {
            0 => Next::Fail(format!("it did not come about in {timeout_ms} ms")),
            _ => Next::Act(Choice::new(Event::Wait { ms }, format!("waiting at step {} of the script", self.next + 1))),
        }
    }

    fn compare(&mut self, screenshot: &Screenshot, patience: usize, hub: &Hub) -> Result<(), Next> {
        self.difference(screenshot, hub).map_err(|cause| self.wait(patience).unwrap_or(Next::Fail(cause)))
    }

    fn difference(&mut self, screenshot: &Screenshot, hub: &Hub) -> Result<(), String> {
        let screen = hub.screen();
        let mut actual =
            hub.picture().and_then(|bytes| Picture::decode(bytes)).ok_or("the device gave no screenshot")?;
        if let Some(target) = &screenshot.crop_on {
            let component = target.find(screen).ok_or(MISSING)?;
            actual = actual.cropped(screen.components[component].bounds, screen.bounds);
        }
        let path = self.plan.picture_of(&self.plan.steps[self.next]).unwrap_or_default();
        if self.options.updates && !path.exists() {
            let format = ImageFormat::from_path(&path).unwrap_or(ImageFormat::Png);
            self.repair(format!("took the picture {}", path.display()));
            self.taken_pictures.extend(actual.encoded(format).map(|bytes| (path, bytes)));
            return Ok(());
        }
        let expected = std::fs::read(&path).ok().and_then(|bytes| Picture::decode(&bytes));
        let expected = expected.ok_or_else(|| format!("{} is no PNG or JPEG picture", path.display()))?;
        let share = expected.same_share(&actual).ok_or("the picture has another shape than the screen")? * 100.0;
        let needed = screenshot.threshold_percentage.unwrap_or(DEFAULT_THRESHOLD);
        (share >= needed).then_some(()).ok_or(format!("{share:.2}% of the picture is the same, and {needed}% must be"))
    }
}
