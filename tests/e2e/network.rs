//! Apps that talk to a server. The only real servers here are those that a test starts on loopback.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use crate::support::Scratch;

/// Its list comes from `ADDRESS`. With `CATCH` empty, a body that is not JSON is a fault.
const FEED: &str = "import { http } from '@kit.NetworkKit';
interface Song { id: number; name: string; kind: string }
interface Reply { code: number; songs: Song[] }
@Entry @Component struct Index {
  @State songs: Song[] = [];
  @State note: string = 'Loading';
  aboutToAppear() { this.load(); }
  load() {
    http.createHttp().request('ADDRESS', (error, answer) => {
      if (error) {
        this.note = 'No connection';
        return;
      }
      CATCH
      const reply = JSON.parse(answer.result as string) as Reply;
      if (reply.code !== 0) {
        this.note = 'Refused';
        return;
      }
      this.note = 'Loaded';
      this.songs = reply.songs;
    });
  }
  build() { Column({ space: 12 }) {
    Text(this.note)
    if (this.songs.length === 0) {
      Text('Nothing yet')
    }
    ForEach(this.songs, (song: Song) => {
      if (song.kind === 'live') {
        Text('On stage')
      }
      Text(song.name)
    })
    Button('Reload').onClick(() => this.load())
  }.margin(60) }
}";
const CATCH: &str = "if (!(answer.result as string).startsWith('{')) return;";
const ADDRESS: &str = "https://songs.invalid/top";

fn app(page: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.app("app", &[("Index", page)]);
    let mut manifest: Value = serde_json::from_str(&scratch.read("app/entry/src/main/module.json5")).unwrap();
    manifest["module"]["requestPermissions"] = json!([{ "name": "ohos.permission.INTERNET" }]);
    scratch.write("app/entry/src/main/module.json5", manifest.to_string());
    scratch
}

fn feed(address: &str, catch: &str) -> Scratch {
    app(&FEED.replace("ADDRESS", address).replace("CATCH", catch))
}

/// Replays a script that looks for a text, and gives the exit code.
fn sees(scratch: &Scratch, version: u32, text: &str, more: &[&str]) -> Option<i32> {
    scratch.write("s.yaml", format!("version: {version}\nsteps: [launchApp, {{ assertVisible: {text} }}]"));
    scratch.run(&[&["replay", "s.yaml", "app", "-o", "replayed", "--no-report"], more].concat()).code
}

/// A server on loopback with one answer. Gives its host, and the first lines of the requests that it has had.
fn serve(answer: String) -> (String, Arc<Mutex<Vec<String>>>) {
    let (listener, asked) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::new(Mutex::new(Vec::new())));
    let (host, log) = (listener.local_addr().unwrap().to_string(), asked.clone());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let head = BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
            log.lock().unwrap().extend(Vec::from_iter(head).into_iter().next());
            let _ = stream.write_all(answer.as_bytes());
        }
    });
    (host, asked)
}

fn songs(name: &str) -> String {
    let body = json!({ "code": 0, "token": "server-token", "songs": [{ "id": 1, "name": name, "kind": "" }] });
    format!("HTTP/1.1 200 OK\r\nconnection: close\r\n\r\n{body}")
}

#[test]
fn with_no_set_up_every_outcome_runs_and_the_summary_says_who_answered() {
    let scratch = feed(ADDRESS, CATCH);
    let summary = scratch.run(&["explore", "app", "-o", "run", "--steps", "200", "--json"]).exits(0).json();
    let coverage = &summary["coverage"];
    assert_eq!(coverage["lines"]["covered"], coverage["lines"]["total"], "{}", summary["uncovered"]);
    assert!(coverage["invented_lines"]["with_answer"].as_u64().unwrap() > 0);
    let brief = |it: &Value| json!([it["url"], it["answer"], it["location"]]);
    let place = "entry/src/main/ets/pages/Index.ets:9";
    assert_eq!(
        Vec::from_iter(summary["requests"].as_array().unwrap().iter().map(brief)),
        [json!([ADDRESS, "synthetic", place]), json!([ADDRESS, "failed", place])]
    );
    assert!(scratch.read("run/report/index.html").contains("Made to fail"));
}

#[test]
fn a_request_that_a_splash_screen_sends_late_is_made_to_fail_too() {
    let page =
        FEED.replace("aboutToAppear() { this.load(); }", "aboutToAppear() { setTimeout(() => this.load(), 2500); }");
    let page = page.replace("Button('Reload').onClick(() => this.load())", "");
    let scratch = app(&page.replace("ADDRESS", ADDRESS).replace("CATCH", CATCH));
    let summary = scratch.run(&["explore", "app", "-o", "run", "--steps", "100", "--no-report", "--json"]).json();
    assert_eq!(summary["requests"][1]["injected"][0], "offline", "{}", summary["requests"]);
}

#[test]
fn each_role_that_a_sign_in_may_give_is_taken_in_turn() {
    let scratch = app("import { http } from '@kit.NetworkKit';
        interface Account { role: string }
        PersistentStorage.persistProp('role', '');
        @Entry @Component struct Index {
          @StorageLink('role') role: string = '';
          build() { Column() {
            if (this.role === '') {
              Button('Enter').onClick(async () => {
                const answer = await http.createHttp().request('https://school.invalid/user/login', { method: http.RequestMethod.POST });
                this.role = (JSON.parse(answer.result as string) as Account).role;
              })
            } else if (this.role === 'teacher') {
              Text('Marks')
            } else if (this.role === 'pupil') {
              Text('Homework')
            }
          }.margin(60) }
        }");
    let uncovered = |share: f64| {
        scratch.write("hapscope.toml", format!("[guided]\nnetwork_share = {share:?}"));
        let summary = scratch.run(&["explore", "app", "-o", "run", "--steps", "100", "--no-report", "--json"]).json();
        summary["uncovered"].as_array().unwrap().len()
    };
    assert_eq!([uncovered(0.0) > 0, uncovered(0.001) > 0], [true, false]);
}

#[test]
fn only_a_request_that_always_failed_holds_lines_back() {
    let scratch = feed(ADDRESS, CATCH);
    let entry = |status| {
        let response = json!({ "status": status, "content": { "text": "busy" } });
        json!({ "request": { "method": "GET", "url": ADDRESS }, "response": response })
    };
    let page = "import { http } from '@kit.NetworkKit';
        @Entry @Component struct Index { build() { Button('Ask').onClick(async () => {
          const answer = await http.createHttp().request('ADDRESS');
          if (answer.responseCode === 204) {
            console.info('nothing');
          }
        }) } }";
    scratch.write("app/entry/src/main/ets/pages/Index.ets", page.replace("ADDRESS", ADDRESS));
    for (second, cause) in [(503, "request"), (200, "condition")] {
        scratch.write("a.har", json!({ "log": { "entries": [entry(503), entry(second)] } }).to_string());
        let args = ["explore", "app", "-o", "run", "--steps", "30", "--har", "a.har", "--network", "offline", "--json"];
        assert_eq!(scratch.run(&args).json()["uncovered"][0]["cause"], cause);
    }
}

#[test]
fn a_crash_after_a_failure_is_true_names_it_and_replays() {
    let scratch = feed(ADDRESS, "");
    let summary = scratch.run(&["explore", "app", "-o", "run", "--steps", "200", "--json"]).exits(1).json();
    let fault = &summary["faults"][0];
    assert_eq!([&fault["name"], &fault["suspect"]], [&json!("SyntaxError"), &json!(false)], "{fault}");
    assert!(fault["injected"][0].as_str().unwrap().ends_with(&format!(" GET {ADDRESS}")), "{fault}");
    assert!(scratch.read("run/faults/1/repro.yaml").contains("setNetwork"));
    scratch.run(&["replay", "run/faults/1/repro.yaml", "-o", "again"]).exits(1).prints("SyntaxError");
}

#[test]
fn a_failure_beside_an_invented_answer_is_blamed_only_for_its_own_crash() {
    let page = "import { http } from '@kit.NetworkKit';
        interface Story { tags: string[] }
        async function ask<T>(path: string): Promise<T> {
          const host = await Promise.resolve('https://news.invalid');
          return JSON.parse((await http.createHttp().request(host + path)).result as string) as T;
        }
        @Entry @Component struct Index {
          @State stories: Story[] = [];
          async load() { this.stories = await ask<Story[]>('/stories'); }
          async advertise() { try { await ask<string[]>('/ads'); } ENDING {} }
          build() { Column() {
            Button('Go').onClick(() => { this.load(); this.advertise(); })
            ForEach(this.stories, (story: Story) => { Text(story.tags.find((tag) => tag.length > LENGTH)!.trim()) })
          } }
        }";
    for (ending, length, is_suspect) in [("catch (error)", "99", true), ("finally", "0", false)] {
        let scratch = app(&page.replace("ENDING", ending).replace("LENGTH", length));
        let steps = "[{ setNetwork: { condition: not-json, url: /ads } }, launchApp, { tapOn: Go }]";
        scratch.write("s.yaml", format!("version: 2\nsteps: {steps}"));
        let summary = scratch.run(&["replay", "s.yaml", "app", "-o", "run", "--no-report", "--json"]).json();
        assert_eq!(summary["faults"][0]["suspect"], is_suspect, "{}", summary["faults"]);
    }
}

#[test]
fn a_script_of_version_1_has_no_server_unless_one_is_asked_for() {
    let scratch = feed(ADDRESS, CATCH);
    assert_eq!(sees(&scratch, 1, "No connection", &[]), Some(0));
    assert_eq!(sees(&scratch, 2, "No connection", &[]), Some(1));
    assert_eq!(sees(&scratch, 2, "Loaded", &[]), Some(0));
    assert_eq!(sees(&scratch, 1, "Loaded", &["--network", "synthetic"]), Some(0));
}

#[test]
fn saved_answers_can_be_edited_and_a_rule_comes_before_them() {
    let scratch = feed(ADDRESS, CATCH);
    let save = ["explore", "app", "-o", "run", "--steps", "3", "--no-report", "--save-har", "a.har"];
    scratch.run(&save).exits(0);
    let edited = scratch.read("a.har").replace(r#"\"code\":0"#, r#"\"code\":5"#);
    scratch.write("a.har", &edited);
    scratch.run(&save).exits(2).complains("a.har exists");
    assert_eq!(scratch.read("a.har"), edited);
    assert_eq!(sees(&scratch, 2, "Refused", &["--har", "a.har"]), Some(0));
    scratch.write("hapscope.toml", "[[request]]\nurl = '/top'\njson = { day = 2024-05-01 }");
    scratch.run(&["explore", "app"]).exits(2).complains("number 1: JSON has no dates");
    scratch.write("hapscope.toml", "[[request]]\nurl = '/top'\njson = { code = 0, songs = [{ name = '茉莉花' }] }");
    assert_eq!(sees(&scratch, 2, "茉莉花", &["--har", "a.har"]), Some(0));
}

#[test]
fn a_real_server_is_reached_only_if_it_is_allowed() {
    let (other, other_asked) = serve(songs("Elsewhere"));
    let (host, asked) = serve(songs("Greensleeves"));
    let scratch = feed(&format!("http://{host}/top"), CATCH);
    assert_eq!(sees(&scratch, 2, "Loaded", &[]), Some(0));
    assert_eq!(sees(&scratch, 2, "No connection", &["--network", "live", "--allow-host", &other]), Some(0));
    scratch.write("live.toml", format!("[device]\nnetwork = 'live'\nallow_hosts = ['{host}']"));
    assert_eq!(sees(&scratch, 2, "Loaded", &["--config", "live.toml"]), Some(2));
    assert_eq!(asked.lock().unwrap().len(), 0);

    let live = ["--network", "live", "--allow-host", &host, "--save-har", "a.har"];
    assert_eq!(sees(&scratch, 2, "Greensleeves", &live), Some(0));
    assert!(!scratch.read("a.har").contains("server-token"));
    assert_eq!(sees(&scratch, 1, "Greensleeves", &["--har", "a.har"]), Some(0));
    assert_eq!(*asked.lock().unwrap(), ["GET /top HTTP/1.1"]);

    let (moved, _) = serve(format!("HTTP/1.1 302 Found\r\nlocation: http://{other}/\r\ncontent-length: 0\r\n\r\n"));
    let scratch = feed(&format!("http://{moved}/top"), CATCH);
    let live = ["--network", "live", "--allow-host", &moved, "--allow-host", &other];
    assert_eq!(sees(&scratch, 2, "No connection", &live[..4]), Some(0));
    assert_eq!(other_asked.lock().unwrap().len(), 0);
    assert_eq!(sees(&scratch, 2, "Elsewhere", &live), Some(0));
}

#[test]
fn a_faults_script_carries_what_a_real_server_answered() {
    let (host, asked) = serve(songs("Odd one"));
    let throws = "if ((answer.result as string).includes('Odd one')) throw new Error('an odd song');";
    let scratch = feed(&format!("http://{host}/top"), &format!("{CATCH} {throws}"));
    let live = ["explore", "app", "-o", "run", "--steps", "4", "--network", "live", "--allow-host", &host];
    scratch.run(&live).exits(1).prints("an odd song");
    let (script, before) = (scratch.read("run/faults/1/repro.yaml"), asked.lock().unwrap().len());
    assert!(script.contains("Odd one") && !script.contains("server-token"), "{script}");
    scratch.run(&["replay", "run/faults/1/repro.yaml", "-o", "again"]).exits(1).prints("an odd song");
    assert_eq!(asked.lock().unwrap().len(), before);
}

#[test]
fn a_secret_reaches_neither_the_archive_nor_the_list_of_requests() {
    let scratch = app("import { http } from '@kit.NetworkKit';
        interface Echo { motto: string }
        @Entry @Component struct Index { build() {
          TextInput({ placeholder: 'Motto' }).margin(60).onChange(async (motto: string) => {
            const [part, extraData] = [encodeURIComponent(motto), JSON.stringify({ motto })];
            const url = `https://notes.invalid/${part}/${motto}?q=${part}`;
            const answer = await http.createHttp().request(url, { method: http.RequestMethod.POST, extraData });
            console.info((JSON.parse(answer.result as string) as Echo).motto);
          })
        } }");
    for (source, is_kept) in [("env: { KEY: x }", true), ("secrets: [KEY]", false)] {
        let steps = "[{ inputText: { into: Motto, text: '${KEY}' } }]";
        scratch.write("s.yaml", format!("version: 2\n{source}\nsteps: {steps}"));
        let args = ["replay", "s.yaml", "app", "-o", "run", "--save-har", "a.har", "--force", "--json"];
        let summary = scratch.run(&[&args[..], &["-e", "KEY=zebra \"?斑马#"]].concat()).exits(0).json();
        for text in [summary["requests"].to_string(), scratch.read("a.har"), scratch.read("run/report/index.html")] {
            assert!(text.contains("notes.invalid"));
            assert_eq!(text.contains("zebra"), is_kept, "{text:.2000}");
        }
    }
}
