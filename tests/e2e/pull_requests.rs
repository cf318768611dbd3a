//! Changed lines, and the formats that tell a pull request and a researcher what a run found.

use std::process::Command;

use serde_json::json;

use crate::support::Scratch;

const PAGES: &str = "repo/my app/entry/src/main/ets/pages";

fn page(name: &str, body: &str) -> String {
    format!(
        "import {{ router }} from '@kit.ArkUI';\n@Entry @Component struct {name} {{\n  build() {{\n    Column() {{\n{body}\n    }}\n  }}\n}}\n"
    )
}

fn link(to: &str) -> String {
    format!("Button('{to}').onClick(() => router.pushUrl({{ url: 'pages/{to}' }}))\n")
}

fn git(scratch: &Scratch, line: &str) {
    let mut command = Command::new("git");
    command.current_dir(scratch.path("repo")).args(["-c", "user.name=test", "-c", "user.email=test@example.invalid"]);
    let output = command.args(line.split(' ')).output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

/// An app with eight pages, in a repository whose branch `base` has it as it is.
fn repository(last: &str) -> Scratch {
    let names = Vec::from_iter((1..=8).map(|number| format!("P{number}")));
    let busy: String =
        (0..6).map(|number| format!("Button('b{number}').onClick(() => console.info('{number}'))\n")).collect();
    let mut pages = vec![("Index", page("Index", &names.iter().map(|name| link(name)).collect::<String>()))];
    pages.extend(names.iter().map(|name| (&**name, page(name, if name == "P4" { last } else { &busy }))));
    let scratch = Scratch::new();
    scratch.app("repo/my app", &Vec::from_iter(pages.iter().map(|(name, text)| (*name, &**text))));
    for line in ["init --quiet", "add --all", "commit --quiet --no-gpg-sign --message=first", "branch base"] {
        git(&scratch, line);
    }
    scratch
}

fn explore<'a>(out: &'a str, steps: &'a str, more: &[&'a str]) -> Vec<&'a str> {
    [&["explore", "repo/my app", "-o", out, "--steps", steps, "--json", "--no-report", "--shrink-time=0s"], more]
        .concat()
}

#[test]
fn exploring_goes_to_the_changed_lines_first_and_a_floor_holds_for_them() {
    let scratch = repository("Button('Old')");
    let body =
        "Button('New').onClick(() => {\nconsole.info('new');\nif (Date.now() < 0) {\nconsole.info('never');\n}\n})";
    scratch.write(&format!("{PAGES}/P4.ets"), page("P4", body));
    // Other line breaks are no change.
    scratch.write(&format!("{PAGES}/P1.ets"), scratch.read(&format!("{PAGES}/P1.ets")).replace('\n', "\r\n"));

    let summary = scratch.run(&explore("aimed", "4", &["--changed-since=base"])).exits(0).json();
    assert_eq!(summary["coverage"]["changed_lines"], json!({ "covered": 3, "total": 4 }));
    let plain = scratch.run(&explore("plain", "4", &[])).exits(0).json();
    assert_eq!(plain["coverage"]["changed_lines"], json!(null));
    assert!(
        scratch.read("aimed/steps.jsonl").contains("\"New\"") && !scratch.read("plain/steps.jsonl").contains("\"New\"")
    );

    scratch.run(&["report", "aimed", "-f", "markdown", "--fail-under", "changed_lines=75"]).exits(0);
    let comment = scratch.run(&["report", "aimed", "-f", "markdown", "--fail-under", "changed_lines=80"]).exits(1);
    comment.prints("### hapscope: failed").prints("**3 of 4** ran").prints(&format!("- `{PAGES}/P4.ets`: 8\n"));
}

#[test]
fn a_new_file_is_all_changed_and_a_renamed_one_is_not() {
    let scratch = repository("Button('Old')");
    scratch.write("repo/my app/entry/src/main/ets/Old.ets", "export function old() {\n  return 1;\n}\n");
    for line in ["add --all", "commit --quiet --no-gpg-sign --message=second", "branch --force base"] {
        git(&scratch, line);
    }
    let [old, new] = ["Old", "新"].map(|name| scratch.path(&format!("repo/my app/entry/src/main/ets/{name}.ets")));
    std::fs::rename(old, new).unwrap();
    git(&scratch, "add --all");
    scratch.write("repo/my app/entry/src/main/ets/Added.ets", "export function added() {\n  return 2;\n}\n");
    let summary = scratch.run(&explore("run", "2", &["--changed-since=base"])).exits(0).json();
    assert_eq!(summary["coverage"]["changed_lines"], json!({ "covered": 0, "total": 1 }));
    scratch.run(&explore("none", "2", &["--changed-since=nowhere"])).exits(2).complains("--changed-since nowhere: ");
}

#[test]
fn a_comment_tells_new_faults_from_those_that_are_gone_and_keeps_text_as_text() {
    let scratch = Scratch::new();
    let throwing = |label: &str, message: &str| {
        let body = format!("Button('{label}').onClick(() => {{ throw new Error('{message}') }})");
        scratch.app("repo/my app", &[("Index", &page("Index", &body))]);
    };
    throwing("First", "the earlier one");
    scratch.run(&explore("before", "3", &[])).exits(1);
    throwing("=1+1, \"好\"", "@all `x` <img>\\n# big");
    scratch.write(
        &format!("{PAGES}/Index.ets"),
        scratch.read(&format!("{PAGES}/Index.ets")).replace("Error", "TypeError"),
    );
    scratch.run(&explore("after", "3", &[])).exits(1);

    let comment = scratch.run(&["report", "after", "-f", "markdown", "--compare", "before"]).exits(0);
    let comment = comment.prints("**New problems**\n\n- `` TypeError: @all `x` <img>");
    let comment = comment.prints("**Mended**\n\n- `Error: the earlier one` at `repo/my app/");
    assert!(!comment.stdout.contains("\n# big"));
    scratch.run(&["report", "after", "-f", "junit", "--compare", "before"]).exits(2);

    for _ in 0..2 {
        scratch.run(&["report", "after", "-f", "csv", "-o", "steps.csv"]).exits(0);
    }
    let table = scratch.read("steps.csv");
    assert!(table.starts_with("\u{feff}step,elapsed_ms,event,"), "{table}");
    assert!(table.contains(",Button,\"'=1+1, \"\"好\"\"\",") && table.contains("TypeError: @all"), "{table}");
    assert!(table.lines().nth(1).unwrap().contains(",pages/Index,"), "{table}");
}

/// The fate of each fault of a comparison, by its message.
fn fates(scratch: &Scratch, later: &str, earlier: &str) -> Vec<String> {
    let comparison = scratch.run(&["report", later, "--compare", earlier, "--json"]).exits(0).json();
    let faults = comparison["problems"].as_array().unwrap().iter().filter(|it| it["check"].is_null());
    faults.map(|it| format!("{} {}", it["fate"], it["title"]).replace('"', "")).collect()
}

#[test]
fn a_fault_is_followed_through_edits_and_is_new_or_mended_only_if_an_edit_explains_it() {
    let scratch = Scratch::new();
    let run = |out: &str, steps: &str, handler: &str, other: &str| {
        let index = page("Index", &format!("Button('Go').onClick(() => {{\n{handler}\n}})"));
        scratch.app("repo/my app", &[("Index", &index), ("Other", &page("Other", "Text('other')"))]);
        scratch.write("repo/my app/entry/src/main/ets/Other.ets", format!("export function f() {{\n{other}\n}}\n"));
        scratch.run(&explore(out, steps, &["--exit-zero"]));
    };
    run("broken", "6", "throw new Error('a');", "");
    run("edited", "6", "console.info('first');\nconsole.info('second');\nthrow new Error('b');", "");
    assert_eq!(fates(&scratch, "edited", "broken"), ["kept Error: b"]);
    run("mended", "6", "console.info('fine');", "");
    assert_eq!(fates(&scratch, "mended", "broken"), ["mended Error: a"]);
    assert_eq!(fates(&scratch, "broken", "mended"), ["new Error: a"]);
    // These runs end before the button is tapped.
    run("unreached", "1", "throw new Error('a');", "console.info('an edit elsewhere');");
    assert_eq!(fates(&scratch, "unreached", "broken"), ["not_seen Error: a"]);
    assert_eq!(fates(&scratch, "broken", "unreached"), ["newly_seen Error: a"]);
    run("untried", "1", "console.info('fine');", "");
    assert_eq!(fates(&scratch, "untried", "broken"), ["not_seen Error: a"]);
}

#[test]
fn several_seeds_tell_a_fall_in_coverage_from_chance() {
    let scratch = Scratch::new();
    let run = |out: &str, seed: &str, button: &str| {
        let dice = "Button('Dice').onClick(() => {\nif (DICE) {\nconsole.info('even');\n}\n})\n";
        let index = page("Index", &format!("{dice}{button}")) + "const DICE = Math.random() < 0.5;";
        scratch.app("repo/my app", &[("Index", &index), ("Far", &page("Far", &"Text('far')\n".repeat(8)))]);
        scratch.run(&explore(out, "6", &["--seed", seed])).exits(0);
    };
    ["1", "2", "3"].into_iter().for_each(|seed| run(seed, seed, &link("Far")));
    let compare = |later: &str| {
        scratch.run(&["report", later, "--compare=1", "--compare=2", "--compare=3", "-f", "markdown"]).exits(0).stdout
    };
    run("harmless", "4", &format!("{}Text('more')", link("Far")));
    assert!(!compare("harmless").contains("Coverage fell"));
    run("cut-off", "4", "Button('Far')");
    let comment = compare("cut-off");
    assert!(comment.contains("Coverage fell") && comment.contains("Far.ets`: 4–12"), "{comment}");
    scratch.run(&["report", "1", "--compare=2", "--compare=cut-off"]).exits(2).complains("with another seed");
}
