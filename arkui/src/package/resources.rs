//! The resource table, and the choice among qualifier folders such as `zh_CN` or `dark`.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use hapscope_arkts::{Archive, Project, ProjectError, is_installed};
use hapscope_bytecode::Hap;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::Value;

use super::join;
use crate::Profile;

/// The first id that the resource compiler gives to an app.
const FIRST_ID: u32 = 0x100_0000;

const DEVICE_TYPES: [&str; 6] = ["phone", "tablet", "car", "tv", "wearable", "2in1"];
const DENSITIES: [(&str, f32); 6] =
    [("sdpi", 0.75), ("mdpi", 1.0), ("ldpi", 1.5), ("xldpi", 2.0), ("xxldpi", 3.0), ("xxxldpi", 4.0)];

const MOST_TRANSLATIONS: usize = 3;

/// A language's tag, and what it makes of each text that it changes.
pub(crate) type Translation = (String, FxHashMap<String, String>);

/// What resources are chosen by.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Configuration {
    width: u32,
    height: u32,
    density: f32,
    locale: String,
    dark: bool,
    device_type: String,
}

impl From<&Profile> for Configuration {
    fn from(profile: &Profile) -> Self {
        let (Profile { density, locale, dark, .. }, (width, height)) = (profile.clone(), profile.screen());
        Self { width, height, density, locale, dark, device_type: profile.device_type().to_owned() }
    }
}

impl Configuration {
    /// How well a qualifier folder fits, most important part first. `None` if any part contradicts the device.
    fn fit(&self, folder: &str) -> Option<[u32; 5]> {
        let mut fit = [0; 5];
        for part in folder.split('-').filter(|part| *part != "base") {
            let (rank, score) = match part {
                "vertical" | "horizontal" => (1, u32::from((part == "horizontal") == (self.width > self.height))),
                "dark" | "light" => (3, u32::from((part == "dark") == self.dark)),
                _ if DEVICE_TYPES.contains(&part) => (2, u32::from(part == self.device_type)),
                _ => match DENSITIES.iter().find(|(name, _)| *name == part) {
                    Some((_, density)) => (4, 1000_u32.saturating_sub(((density - self.density).abs() * 100.0) as u32)),
                    None => (0, self.locale_fit(part)),
                },
            };
            if score == 0 {
                return None;
            }
            fit[rank] = score;
        }
        Some(fit)
    }

    fn locale_fit(&self, qualifier: &str) -> u32 {
        let wanted: Vec<&str> = self.locale.split(['-', '_']).collect();
        let offered: Vec<&str> = qualifier.split('_').collect();
        let traditional = |parts: &[&str]| parts.iter().any(|part| ["Hant", "TW", "HK", "MO"].contains(part));
        if offered[0] != wanted[0] || (wanted[0] == "zh" && traditional(&wanted) != traditional(&offered)) {
            return 0;
        }
        offered[1..].iter().fold(3, |score, part| if wanted.contains(part) { score + 1 } else { score.max(2) - 1 })
    }
}

struct Variant {
    folder: String,
    value: Value,
}

/// The resources of all modules, as one table.
pub(crate) struct Resources {
    /// Sorted by `type.name`; a resource's position gives its id. Variants that win a tie come first.
    table: Vec<(String, Vec<Variant>)>,
    /// The `resources` folders, in order of precedence.
    folders: Vec<String>,
    /// The ids that a compiled app has in its code, which replace those.
    names: BTreeMap<u32, String>,
    ids: BTreeMap<String, u32>,
}

impl Resources {
    pub(super) fn read(project: &Project, files: &Archive, of_modules: &[String]) -> Result<Self, ProjectError> {
        let modules = of_modules.iter().cloned();
        let folders: Vec<String> = std::iter::once("AppScope/resources".to_owned()).chain(modules).collect();
        let mut table = BTreeMap::<String, Vec<Variant>>::new();
        let mut add =
            |folder: &str, name, value| table.entry(name).or_default().push(Variant { folder: folder.into(), value });
        for root in &folders {
            // The user cannot mend an installed package's files.
            let values =
                project.elements(root).or_else(|error| if is_installed(root) { Ok(Vec::new()) } else { Err(error) })?;
            for (folder, file) in &values {
                elements(file).for_each(|(name, value)| add(folder, name, value));
            }
            for inner in files.below(root) {
                let [folder, kind, file] = inner.split('/').collect::<Vec<_>>()[..] else { continue };
                if folder != "rawfile" && folder != "resfile" && kind != "element" {
                    let name = format!("{kind}.{}", file.split('.').next().unwrap_or(file));
                    add(folder, name, format!("{root}/{inner}").into());
                }
            }
        }
        Ok(Self { table: table.into_iter().collect(), folders, names: BTreeMap::new(), ids: BTreeMap::new() })
    }

    pub(super) fn with_ids(mut self, modules: &[Arc<Hap>]) -> Self {
        let all = modules.iter().flat_map(|module| &module.resources);
        self.names = all.map(|it| (it.id, format!("{}.{}", it.kind, it.name))).collect();
        self.ids = self.names.iter().rev().map(|(&id, name)| (name.clone(), id)).collect();
        self
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.table.binary_search_by(|(known, _)| known.as_str().cmp(name)).ok()
    }

    /// The best value of `type.name`. A file's value is its path.
    pub(crate) fn value(&self, name: &str, configuration: &Configuration) -> Option<&Value> {
        let variants = &self.table[self.position(name)?].1;
        variants.iter().rev().max_by_key(|variant| configuration.fit(&variant.folder)).map(|variant| &variant.value)
    }

    fn strings(&self) -> impl Iterator<Item = &(String, Vec<Variant>)> {
        self.table.iter().filter(|(name, _)| name.starts_with("string."))
    }

    /// Whether some string begins with this text.
    pub(crate) fn has_text(&self, text: &str) -> bool {
        self.strings()
            .flat_map(|(_, variants)| variants)
            .any(|it| it.value.as_str().is_some_and(|it| it.starts_with(text)))
    }

    /// The other languages in which the strings differ, those that make them longest first.
    pub(super) fn translations(&self, profile: &Profile) -> Vec<Translation> {
        let folders = self.strings().flat_map(|(_, variants)| variants).map(|it| it.folder.split('-').next());
        let is_locale = |folder: &&str| folder.split('_').next().is_some_and(|it| it.len() == 2 && it != "tv");
        // The base folder serves every language that has none of its own.
        let locales: BTreeSet<&str> = folders.flatten().filter(is_locale).chain(["en_US"]).collect();
        let usual = Configuration::from(profile);
        let mut found: Vec<Translation> = Vec::new();
        for other in locales.into_iter().map(|it| Profile { locale: it.replace('_', "-"), ..profile.clone() }) {
            let configuration = Configuration::from(&other);
            let pairs = self.strings().filter_map(|(name, _)| {
                let [before, after] = [&usual, &configuration].map(|it| self.value(name, it).and_then(Value::as_str));
                (before != after).then_some((before?.to_owned(), after?.to_owned()))
            });
            let texts: FxHashMap<_, _> = pairs.collect();
            if other.language() != profile.language() && !texts.is_empty() && found.iter().all(|it| it.1 != texts) {
                found.push((other.locale, texts));
            }
        }
        found.sort_by_key(|(_, texts)| std::cmp::Reverse(texts.values().map(|it| it.chars().count()).sum::<usize>()));
        found.truncate(MOST_TRANSLATIONS);
        found
    }

    pub(crate) fn id(&self, name: &str) -> Option<u32> {
        if !self.ids.is_empty() {
            return self.ids.get(name).copied();
        }
        self.position(name).map(|position| FIRST_ID + position as u32)
    }

    pub(crate) fn name(&self, id: u32) -> Option<&str> {
        if !self.names.is_empty() {
            return self.names.get(&id).map(String::as_str);
        }
        self.table.get(id.checked_sub(FIRST_ID)? as usize).map(|(name, _)| name.as_str())
    }

    /// Where `inner`, such as `rawfile/a.json`, could lie in the package.
    pub(crate) fn places<'a>(&'a self, inner: &'a str) -> impl Iterator<Item = String> + 'a {
        let inner = join("", inner);
        self.folders
            .iter()
            .filter_map(move |folder| Some(format!("{folder}/{}", inner.as_deref()?).trim_end_matches('/').to_owned()))
    }
}

/// The `(type.name, value)` pairs of an element file.
fn elements(file: &Value) -> impl Iterator<Item = (String, Value)> {
    file.as_object().into_iter().flatten().flat_map(|(kind, entries)| {
        entries.as_array().into_iter().flatten().filter_map(move |entry| {
            let items = || entry["value"].as_array().into_iter().flatten();
            let value = match kind.as_str() {
                "strarray" => items().map(|item| item["value"].clone()).collect(),
                "plural" => {
                    items().map(|item| (item["quantity"].as_str().unwrap_or(""), item["value"].clone())).collect()
                }
                _ => entry["value"].clone(),
            };
            Some((format!("{kind}.{}", entry["name"].as_str()?), value))
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn best<'a>(locale: &str, dark: bool, folders: &[&'a str]) -> &'a str {
        let (locale, device_type) = (locale.to_owned(), "phone".to_owned());
        let configuration = Configuration { width: 1260, height: 2720, density: 3.25, locale, dark, device_type };
        folders.iter().max_by_key(|folder| configuration.fit(folder)).unwrap()
    }

    #[test]
    fn the_best_qualifier_folder_wins() {
        assert_eq!(best("zh-Hans-CN", false, &["zh", "zh_CN", "base", "en_US", "zh_TW"]), "zh_CN");
        assert_eq!(best("zh-Hant-TW", false, &["base", "zh_CN"]), "base");
        assert_eq!(best("en-GB", false, &["en_US", "base"]), "en_US");
        assert_eq!(best("en-GB", false, &["en", "en_US", "base"]), "en");
        assert_eq!(best("fr-FR", true, &["dark", "base", "en_US-dark"]), "dark");
        assert_eq!(best("en-US", true, &["en_US", "dark"]), "en_US");
        assert_eq!(best("en-US", false, &["base", "tablet", "horizontal", "dark"]), "base");
        assert_eq!(best("en-US", false, &["xxldpi", "base", "mdpi"]), "xxldpi");
    }
}
