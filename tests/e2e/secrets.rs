//! A secret reaches nothing that is stored or printed. Each test first shows that an ordinary value does.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::Stdio;

use hapscope_datahub::{Screen, Step};
use serde_json::{Value, json};

use crate::rig::stored;
use crate::support::{Finished, Scratch};

/// Every encoding that leaves letters alone keeps the first word.
const VALUE: &str = "zebra \"b@se\"/64?";
const TRACES: [&str; 2] = ["zebra", "emVicmEg"];

const PAGE: &str = "import { http } from '@kit.NetworkKit';
import { util } from '@kit.ArkTS';
@Entry @Component struct Index {
  @State typed: string = '';
  build() { Column({ space: 20 }) {
    TextInput({ placeholder: 'First' }).type(KIND).onChange((text: string) => { this.typed = text; })
    Button('Send').onClick(() => {
      const json = JSON.stringify({ key: this.typed });
      const base64 = new util.Base64Helper().encodeToStringSync(new util.TextEncoder().encodeInto(this.typed));
      console.info(`${json} ${JSON.stringify(json)} ${encodeURI(this.typed)} ${base64}`);
      console.info('x'.repeat(4088) + this.typed);
      http.createHttp().request(`https://example.invalid/${encodeURIComponent(this.typed)}`).catch(() => {});
      Promise.reject(new Error('x'.repeat(585) + this.typed));
    })
    Button('Fail').onClick(() => { throw new Error(`bad key ${JSON.stringify(this.typed)}`); })
  }.margin(60) }
}";

fn files_below(path: &Path) -> Vec<Vec<u8>> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files_below(&entry.unwrap().path())).collect(),
        Err(_) => vec![fs::read(path).unwrap()],
    }
}

fn traces_in(texts: &[Vec<u8>]) -> Vec<&'static str> {
    let is_left = |trace: &&str| texts.iter().any(|text| String::from_utf8_lossy(text).contains(*trace));
    TRACES.into_iter().filter(is_left).collect()
}

/// Replays a script that types `${KEY}`, and then takes these steps.
fn replay(scratch: &Scratch, value: &str, is_secret: bool, steps: &str, more: &[&str]) -> Finished {
    let source = if is_secret { "secrets: [KEY]".to_owned() } else { format!("env: {}", json!({ "KEY": value })) };
    let steps = format!("[{{ tapOn: First }}, {{ inputText: '${{KEY}}' }}, {steps}]");
    scratch.write("s.yaml", format!("version: 1\n{source}\nsteps: {steps}"));
    let args = [&["replay", "s.yaml", "app", "-o", "run", "--screenshots", "all"], more].concat();
    scratch.command(&args).env("KEY", value).output().unwrap().into()
}

fn with_field(kind: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.app("app", &[("Index", &PAGE.replace("KIND", kind))]);
    scratch
}

#[test]
fn a_secret_that_the_app_logs_sends_or_throws_is_hidden_in_every_form() {
    for (is_secret, expected) in [(false, &TRACES[..]), (true, &[])] {
        let scratch = with_field("InputType.Normal");
        scratch.write("none.har", r#"{ "log": { "entries": [] } }"#);
        let finished = replay(&scratch, VALUE, is_secret, "{ tapOn: Send }, { tapOn: Fail }", &["--har", "none.har"]);
        let finished = finished.exits(1).prints("bad key");
        let mut texts = files_below(&scratch.path("run"));
        let steps: Vec<(Step, Screen)> = stored(&scratch, "run").whole_steps().map(Result::unwrap).collect();
        texts.extend([finished.stdout, finished.stderr, json!(steps).to_string()].map(String::into_bytes));
        assert_eq!(traces_in(&texts), expected);
    }
}

#[test]
fn pictures_of_two_secrets_cannot_be_told_apart() {
    for is_secret in [false, true] {
        let [first, second] = ["open sesame", "WWWW iiii 1"].map(|value| {
            let scratch = with_field("InputType.Normal");
            replay(&scratch, value, is_secret, "{ assertScreenshot: whole }", &["--update"]).exits(0);
            let run = stored(&scratch, "run");
            let mut kept = files_below(&scratch.path("s.screens"));
            kept.retain(|file| !file.starts_with(b"{"));
            kept.sort();
            let last = fs::read(run.screenshots().max().unwrap().1).unwrap();
            [vec![last], kept, vec![fs::read(scratch.path("whole.png")).unwrap()]]
        });
        assert!(first.iter().zip(second).all(|(first, second)| (*first == second) == is_secret), "secret: {is_secret}");
    }
}

/// Records these actions of a person on the page, into `out/s.yaml`.
fn record(scratch: &Scratch, actions: &[Value]) {
    let mut command = scratch.command(&["record", "app", "-o", "out/s.yaml"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut url = String::new();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut url).unwrap();
    let (host, key) = url.trim().trim_start_matches("http://").split_once('/').unwrap();
    for action in actions.iter().chain([&json!({ "kind": "finish" })]).map(Value::to_string) {
        let mut socket = TcpStream::connect(host).unwrap();
        let head = format!("POST /{key}action HTTP/1.1\r\nHost: {host}\r\nContent-Type: application/json");
        write!(socket, "{head}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{action}", action.len()).unwrap();
        socket.read_to_end(&mut Vec::new()).unwrap();
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_password_that_is_typed_while_recording_becomes_a_named_secret() {
    let actions = [json!({ "kind": "type", "text": VALUE }), json!({ "kind": "assert_absent", "text": "Send" })];
    let plain = with_field("InputType.Normal");
    record(&plain, &actions);
    assert_eq!(traces_in(&files_below(&plain.path("out"))), ["zebra"]);
    assert!(!plain.read("out/s.yaml").contains("assertNotVisible"), "what is on the screen is not absent");

    for kind in ["InputType.Password", "InputType.Password).showPassword(true"] {
        let scratch = with_field(kind);
        record(&scratch, &actions);
        assert_eq!(traces_in(&files_below(&scratch.path("out"))), [""; 0]);
        assert!(scratch.read("out/s.yaml").contains("set these environment variables: PASSWORD"));
        let replay = || scratch.command(&["replay", "out/s.yaml", "app", "--no-report"]);
        Finished::from(replay().env_remove("PASSWORD").output().unwrap()).exits(2).complains("PASSWORD");
        Finished::from(replay().env("PASSWORD", VALUE).output().unwrap()).exits(0);
    }
}
