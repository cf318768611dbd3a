//! The copy that is written for DevEco Studio, and written again.

use std::fs::{self, File};
use std::path::Path;
use std::time::{Duration, SystemTime};

use hapscope_instrument::{Counting, Instrumenter, Project, Settings, Source};

use crate::support::{App, CODE, constructs};

const PROFILE: &str = "build-profile.json5";
const SIGNED: &str = "{ app: { signingConfigs: [{ name: 'mine' }] } }";
const NOTES: &str = "entry/notes.txt";

#[test]
fn a_copy_is_opened_again_only_while_it_is_whole() {
    let (instrumented, copy) = (constructs(), tempfile::tempdir().unwrap());
    instrumented.write_copy(copy.path()).unwrap();
    let open = || Source::open(copy.path(), &Settings::default());
    let source = open().unwrap();
    assert!(source.counting == Counting::Journal && source.maps == instrumented.maps);
    assert!(source.sources().eq(instrumented.sources()));

    let project = Project::open(copy.path()).unwrap();
    assert!(project.modules[0].requests_permission("ohos.permission.INTERNET"));
    let again = Instrumenter::new(&Settings::default()).run(&project).unwrap_err();
    assert!(again.to_string().contains("is already an instrumented copy"));

    fs::write(copy.path().join(".hapscope/originals.json"), "{}").unwrap();
    assert!(open().unwrap_err().to_string().contains("is not the file that was instrumented"));
}

/// A project and its copy, in which the user has since signed and built.
fn signed_copy(has_list: bool) -> (App, tempfile::TempDir) {
    let (app, copy) = (App::of("export const a = 1"), tempfile::tempdir().unwrap());
    app.code("Gone.ets", "export const b = 1");
    app.write(PROFILE, "{}");
    app.write(NOTES, "first");
    app.instrument().write_copy(copy.path()).unwrap();
    // The file system's clock is too coarse to tell these moments apart.
    for (root, hours) in [(app.root(), 2), (copy.path(), 1)] {
        for path in Project::open(root).unwrap().files("").unwrap() {
            let time = SystemTime::now() - Duration::from_secs(hours * 3600);
            File::options().write(true).open(root.join(path)).unwrap().set_modified(time).unwrap();
        }
    }
    if !has_list {
        fs::remove_file(copy.path().join("hapscope-files.txt")).unwrap();
    }
    for (path, text) in [(PROFILE, SIGNED), (".git/HEAD", "mine"), ("key.p12", "mine"), ("entry/build/a.hap", "mine")] {
        hapscope_files::replace(&copy.path().join(path), text).unwrap();
    }
    (app, copy)
}

fn read(copy: &Path, path: &str) -> String {
    fs::read_to_string(copy.join(path)).unwrap_or_default()
}

#[test]
fn writing_a_copy_again_updates_it_and_keeps_what_is_the_users() {
    for has_list in [true, false] {
        let (app, copy) = signed_copy(has_list);
        app.code("Main.ets", "export const a = 2");
        app.write(NOTES, "second");
        fs::remove_file(app.root().join(CODE).join("Gone.ets")).unwrap();
        for _ in 0..2 {
            assert_eq!(app.instrument().write_copy(copy.path()).unwrap(), [PROFILE]);
        }
        let found = [PROFILE, ".git/HEAD", "key.p12", "entry/build/a.hap", NOTES].map(|path| read(copy.path(), path));
        assert_eq!(found, [SIGNED, "mine", "mine", "mine", "second"]);
        assert!(read(copy.path(), &format!("{CODE}/Main.ets")).ends_with("a = 2"));
        assert!(!copy.path().join(CODE).join("Gone.ets").exists());
    }
}

#[test]
fn a_file_that_has_changed_on_both_sides_stops_the_writing() {
    let main = format!("{CODE}/Main.ets");
    for (has_list, path) in [(true, PROFILE), (false, PROFILE), (true, &main), (false, &main)] {
        let (app, copy) = signed_copy(has_list);
        fs::write(copy.path().join(path), "// mine").unwrap();
        app.write(path, "{ /* theirs */ }");
        let error = app.instrument().write_copy(copy.path()).unwrap_err().to_string();
        assert!(error.starts_with(&format!("{} has changes", copy.path().join(path).display())), "{error}");
        assert_eq!(read(copy.path(), path), "// mine");
    }
}

#[test]
fn a_folder_of_something_else_is_refused() {
    let other = App::new();
    assert!(constructs().write_copy(other.root()).unwrap_err().to_string().contains("holds something else"));
}
