//! Faults that several apps of a campaign have in common, because they come from one library.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Summary;
use crate::{Fault, FaultKind};

/// Where in a library a fault arose, spelled alike in every app and for every version of the library.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct LibraryPlace {
    /// A package such as `@ohos/axios`, or a native library such as `libijkplayer.so`.
    pub name: String,
    /// The file in the package and the function, or else the line; for native code, the symbol.
    pub place: String,
}

impl LibraryPlace {
    /// None if the innermost code that is not the system's is the app's own.
    pub fn of(fault: &Fault) -> Option<Self> {
        if fault.kind == FaultKind::CppCrash {
            let mut native = fault.frames.iter().filter_map(|frame| Some((frame.library.as_deref()?, &frame.function)));
            let (path, symbol) = native.find(|(path, _)| path.starts_with("/data/"))?;
            // Every app that DevEco Studio's template made calls its own code so.
            let name = path.rsplit('/').next().filter(|name| *name != "libentry.so")?;
            return Some(Self { name: name.to_owned(), place: symbol.clone() });
        }
        let (at, function) = fault.frames.iter().find_map(|frame| Some((frame.source.as_ref()?, &*frame.function)))?;
        let (_, path) = at.file.rsplit_once("oh_modules/")?;
        let (end, _) = path.match_indices('/').nth(usize::from(path.starts_with('@')))?;
        let (package, file) = (&path[..end], &path[end + 1..]);
        let name = package.rsplit_once('@').map(|(name, _version)| name).filter(|name| !name.is_empty());
        let is_named = !function.is_empty() && !function.contains("anonymous");
        let place = if is_named { format!("{file} {function}") } else { format!("{file}:{}", at.line) };
        Some(Self { name: name.unwrap_or(package).to_owned(), place })
    }
}

/// One library's fault, and the apps that it struck.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SharedFault {
    pub library: LibraryPlace,
    /// The fault on one line, as the first of the apps had it.
    pub title: String,
    /// Their bundle names.
    pub apps: Vec<String>,
}

/// Collects the libraries' faults, a run at a time.
#[derive(Default)]
pub struct SharedFaults(BTreeMap<(LibraryPlace, String), SharedFault>);

impl SharedFaults {
    /// Suspect faults are left out.
    pub fn add(&mut self, run: &Summary) {
        for fault in run.faults.iter().filter(|fault| !fault.suspect) {
            let Some(library) = fault.library.clone() else { continue };
            let key = (library.clone(), fault.name.clone());
            let shared = self.0.entry(key).or_insert(SharedFault { library, title: fault.title(), apps: Vec::new() });
            if !shared.apps.contains(&run.app) {
                shared.apps.push(run.app.clone());
            }
        }
    }

    /// Those of two apps or more, the most widespread first.
    pub fn finish(self) -> Vec<SharedFault> {
        let mut shared = Vec::from_iter(self.0.into_values().filter(|fault| fault.apps.len() > 1));
        shared.sort_by_key(|fault| std::cmp::Reverse(fault.apps.len()));
        shared
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Frame, SourcePosition};

    fn described(kind: FaultKind, frames: Vec<Frame>) -> Option<String> {
        LibraryPlace::of(&Fault { kind, frames, ..Fault::default() }).map(|it| format!("{} {}", it.name, it.place))
    }

    #[test]
    fn a_package_is_the_same_wherever_and_in_whichever_version_it_is_installed() {
        let thrown_in = |files: &[&str]| {
            let frame = |file: &&str| Frame {
                function: "parse".into(),
                ..Frame::at(SourcePosition { file: (*file).into(), line: file.len() as u32, column: 1 })
            };
            described(FaultKind::ArktsCrash, files.iter().map(frame).collect())
        };
        for file in [
            "oh_modules/@acme/dates/src/Day.ets",
            "entry/oh_modules/@acme/dates/src/Day.ets",
            "oh_modules/.ohpm/@acme+dates@1.2.0/oh_modules/@acme/dates/src/Day.ets",
            "oh_modules/@acme/dates@2.0.1/src/Day.ets",
        ] {
            assert_eq!(thrown_in(&[file, "entry/A.ets"]).as_deref(), Some("@acme/dates src/Day.ets parse"), "{file}");
        }
        assert_eq!(thrown_in(&["oh_modules/dates@1.0/Day.js"]).as_deref(), Some("dates Day.js parse"));
        assert_eq!(thrown_in(&["entry/A.ets", "oh_modules/dates/Day.js"]), None);
    }

    #[test]
    fn a_native_crash_goes_by_the_first_library_that_the_app_brought() {
        let crashed_in = |paths: &[&str]| {
            let frame =
                |path: &&str| Frame { function: "read".into(), library: Some((*path).into()), ..Frame::default() };
            described(FaultKind::CppCrash, paths.iter().map(frame).collect())
        };
        let (system, own) = ("/system/lib/ld-musl-aarch64.so.1", "/data/storage/el1/bundle/libs/arm64/libentry.so");
        let player = "/data/storage/el1/bundle/libs/arm64/libplayer.so";
        assert_eq!(crashed_in(&[system, player, own]).as_deref(), Some("libplayer.so read"));
        assert_eq!(crashed_in(&[system, own]), None);
    }
}
