//! The manual says what the program does: its guides' commands run, and its reference has every flag.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use regex::Regex;

use crate::support::{Finished, Scratch};

fn page(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

/// The blocks of a page: each one's language, the file that the page says to put it in, and its text.
fn blocks(text: &str) -> Vec<(String, Option<String>, String)> {
    let block = Regex::new(r"(?s)(?:<!-- file: (\S+) -->\n)?```(\w+)\n(.*?)```").unwrap();
    let parts = |it: regex::Captures| (it[2].to_owned(), it.get(1).map(|it| it.as_str().to_owned()), it[3].to_owned());
    block.captures_iter(text).map(parts).collect()
}

/// Follows a guide in a copy of what it uses of the repository. Its `text` blocks need a phone or a build.
fn follow(name: &str) {
    let (scratch, english) = (Scratch::new(), blocks(&page(&format!("docs/guides/{name}.md"))));
    assert_eq!(blocks(&page(&format!("docs/zh-CN/{name}.md")).replace("# 退出码", "# exit code")), english);
    for folder in ["samples", "examples"] {
        let files = walkdir::WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).into_iter().flatten();
        for file in files.filter(|file| file.file_type().is_file()) {
            let path = file.path().strip_prefix(env!("CARGO_MANIFEST_DIR")).unwrap();
            scratch.write(path.to_str().unwrap(), fs::read(file.path()).unwrap());
        }
    }
    let mut commands = 0;
    for (language, file, text) in english {
        file.iter().for_each(|file| scratch.write(file, &text));
        // The tests of `cargo test` need no Python. The second tier runs the stage.
        for line in text.lines().filter(|line| language == "sh" && !line.contains("python3")) {
            let (command, code) = line.split_once("# exit code ").unwrap_or((line, "0"));
            let program = |word: String| if word == "hapscope" { env!("CARGO_BIN_EXE_hapscope").into() } else { word };
            let words = Vec::from_iter(hapscope::config::split_command(command).unwrap().into_iter().map(program));
            Finished::from(scratch.command(&words[1..]).output().unwrap()).exits(code.parse().unwrap());
            commands += 1;
        }
    }
    assert!(commands > 0, "{name} has no command");
}

#[test]
fn the_first_guide_works() {
    follow("first-run");
}

#[test]
fn the_guide_for_developers_works() {
    follow("developers");
}

#[test]
fn the_guide_for_testers_works() {
    follow("testers");
}

#[test]
fn the_guide_for_researchers_works() {
    follow("researchers");
}

#[test]
fn the_reference_has_every_command_and_flag_in_both_languages() {
    let (scratch, flag) = (Scratch::new(), Regex::new(r"(?m)(?:^ +(?:-\w, )?|`)(--[a-z][a-z-]*)").unwrap());
    let flags = |text: &str| BTreeSet::from_iter(flag.captures_iter(text).map(|it| it[1].to_owned()));
    let help = scratch.run(&["-h"]).exits(0).stdout;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands = listed.filter_map(|line| line.split_whitespace().next()).filter(|name| *name != "help");
    let verbs = ["start", "look", "do", "log", "reload", "undo", "explore", "test", "sheet", "save", "stop"];
    let commands = Vec::from_iter(commands.flat_map(|name| match name {
        "device" => vec![vec![name, "serve"]],
        "session" => verbs.map(|verb| vec![name, verb]).to_vec(),
        _ => vec![vec![name]],
    }));
    let mut real =
        BTreeSet::from_iter(commands.iter().flat_map(|it| flags(&scratch.run(&[it, &["--help"][..]].concat()).stdout)));
    real.remove("--help");
    assert!(real.contains("--steps"));
    for text in ["docs/commands.md", "docs/zh-CN/commands.md"].map(page) {
        assert_eq!(Vec::from_iter(flags(&text).symmetric_difference(&real)), [""; 0]);
        let is_there = |name: String| text.contains(&format!("## {name}")) || text.contains(&format!("| `{name}"));
        commands.iter().for_each(|words| assert!(is_there(words.join(" ")), "{words:?}"));
    }
}
