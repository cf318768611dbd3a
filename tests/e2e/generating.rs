//! `generate` through the binary. Steps and usages match by spelling here; `.ci/checks` has them with the model.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::process::Command;
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use crate::support::{Finished, Scratch, sample};

fn generate(scratch: &Scratch, more: &[&str]) -> Finished {
    scratch.run(&[&["generate", &sample("shop"), "--json", "--literal", "--force"], more].concat())
}

#[test]
fn left_out_steps_are_found_and_a_sentence_that_matches_nothing_is_reported() {
    let scratch = Scratch::new();
    let steps = "\u{feff}1、点击第二个商品\r\n2. Tap Add to cart\r\n\r\n3) 点击 Pocket atlas 右边的 +\r\nCheck that \"¥90.00\" is shown\r\n";
    scratch.write("步骤.txt", steps);
    let run = |more: &[&str]| generate(&scratch, &[&["--steps-file", "步骤.txt", "-o", "made.yaml"], more].concat());
    scratch
        .run(&["explore", &sample("shop"), "--steps", "200", "-o", "run", "--shrink-time", "0s", "--no-report"])
        .exits(1);
    let made = run(&["--from", "run"]).exits(0).json();
    assert_eq!(made["scripts"][0]["replays"], true, "{made}");
    assert!(scratch.read("made.yaml").contains("tapOn: +"));

    let unplanned = run(&["--explore-steps", "0"]).exits(1).json();
    let note = unplanned["scripts"][0]["notes"][2].as_str().unwrap();
    assert!(note.starts_with("line 4, NOT DONE") && note.contains("the closest are"), "{note}");
    assert!(scratch.read("made.yaml").contains("tapOn: Add to cart"));
}

#[test]
fn a_sentence_is_done_as_it_is_written_or_not_at_all() {
    let scratch = Scratch::new();
    let page = "@Entry @Component struct Index {
          @State said: string = 'nothing';
          build() { Column() {
            Text(`Tapped ${this.said}`).margin(40)
            ForEach(['Cancel order 47', 'Unfollow', '不同意', 'Call Bob', '呼叫李娜', 'Black tea', '第二章', 'Not now'], (label: string) => {
              Button(label).onClick(() => { this.said = 'something'; })
            })
            ForEach(['Carol', 'Dave'], (name: string) => {
              Row() { Text(name); Button('Delete').onClick(() => { this.said = `row of ${name}`; }) }.height(60)
            })
            Row() { Text('Reminder'); Toggle({ type: ToggleType.Switch, isOn: true }).onChange(() => { this.said = 'switch'; }) }
          } }
        }";
    scratch.app("app", &[("Index", page)]);
    let undone = "Tap Cancel order 12|Tap Follow|点击同意|Call Alice|呼叫张伟|Choose green tea|打开第三章|Delete Alice|Tap \"Call Ann\"
        Tap Delete next to Alice|Do not tap Unfollow|Unfollow is disabled|Check that \"Call Bob\" is not shown
        验证页面不显示“呼叫李娜”|Check that \"order 4\" is shown|Check that the error message is not shown";
    let done = "Turn on the reminder|Check\u{a0}\"Tapped nothing\"\u{a0}is displayed|I should not see \"order 4\"|验证：页面没有“同意”
        Delete Dave|I should see \"row of Dave\"|Tap Cancel order 47|Not now";
    scratch.write("steps.txt", [undone, done].join("|").replace('|', "\n"));
    let args = [
        "generate",
        "app",
        "--steps-file",
        "steps.txt",
        "-o",
        "made.yaml",
        "--literal",
        "--json",
        "--explore-steps",
        "0",
    ];
    let made = scratch.run(&args).exits(1).json();
    let notes = made["scripts"][0]["notes"].as_array().unwrap().iter().map(|note| note.as_str().unwrap());
    let is_wrong =
        |(line, note): &(usize, &str)| note.contains("NOT DONE") != (*line < undone.split(['|', '\n']).count());
    assert_eq!(notes.enumerate().filter(is_wrong).collect::<Vec<_>>(), []);
    let script = scratch.read("made.yaml");
    assert_eq!((script.matches("assertNotVisible").count(), script.matches("tapOn").count()), (2, 3), "{script}");
    assert_eq!(made["scripts"][0]["replays"], true);
}

#[test]
fn a_usage_is_found_in_two_ways_and_can_be_derived_from_a_script() {
    let scratch = Scratch::new();
    let page = |body: &str| {
        format!(
            "import {{ router }} from '@kit.ArkUI';\n@Entry @Component struct Page {{ build() {{ Column() {{ {body} }}.margin(60) }} }}"
        )
    };
    let link =
        |label: &str, to: &str| format!("Button('{label}').onClick(() => router.pushUrl({{ url: 'pages/{to}' }}))\n");
    let index = page(&(link("Menu", "Drawer") + &link("设置", "Options") + &link("Weather", "Other")));
    let (menu, options) = (
        page(&(link("About us", "Info") + &link("Games", "Other"))),
        page(&(link("关于", "Info") + &link("声音", "Other"))),
    );
    let pages = [
        ("Index", &*index),
        ("Drawer", &menu),
        ("Options", &options),
        ("Info", &page("Text('Version 7')")),
        ("Other", &page("Text('Nothing')")),
    ];
    scratch.app("app", &pages);
    let generate = |usage: &str, more: &[&str]| {
        scratch.run(
            &[
                &[
                    "generate",
                    "app",
                    "--usage",
                    usage,
                    "--literal",
                    "--explore-steps",
                    "0",
                    "--json",
                    "--force",
                    "-o",
                    "made",
                ],
                more,
            ]
            .concat(),
        )
    };
    assert_eq!(generate("about", &[]).exits(0).json()["scripts"].as_array().unwrap().len(), 2);
    let both = scratch.read("made/about-1.yaml") + &scratch.read("made/about-2.yaml");
    assert!(
        both.contains("About us") && both.contains("关于") && both.matches("assertVisible: Version 7").count() == 2,
        "{both}"
    );
    generate("sign-in", &[]).exits(1).complains("no way was found");

    scratch.write("mine.yaml", scratch.run(&["usages", "mine", "--derive-from", "made/about-1.yaml"]).exits(0).stdout);
    generate("mine.yaml", &[]).exits(0);
    assert!(scratch.read("made/mine-1.yaml").contains("assertVisible: Version 7"));

    // A person who takes the second choice first gets the other script first.
    let mut asking = scratch.command(&[
        "generate",
        "app",
        "--usage",
        "about",
        "--literal",
        "--explore-steps",
        "0",
        "--ask",
        "--scripts",
        "1",
        "-o",
        "asked.yaml",
    ]);
    scratch.write("answers", "2\n\n");
    let answers = std::fs::File::open(scratch.path("answers")).unwrap();
    Finished::from(asking.stdin(answers).output().unwrap()).exits(0).complains("Which?");
    assert_eq!(scratch.read("asked.yaml").contains("关于"), scratch.read("made/about-2.yaml").contains("关于"));
}

#[test]
fn a_missing_sentence_model_is_a_clear_error() {
    let scratch = Scratch::new();
    let args = ["generate", &sample("shop"), "--usage", "about", "-o", "made", "--embedding-model", "nowhere"];
    scratch.run(&args).exits(2).complains("is not in nowhere");
}

/// A chat server on loopback that answers as told, and keeps each request's head and body.
struct Server {
    url: String,
    requests: Arc<Mutex<Vec<(String, Value)>>>,
}

fn serve(mut answer: impl FnMut(&Value) -> (u16, Value) + Send + 'static) -> Server {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let server = Server { url: format!("http://{}/v1", listener.local_addr().unwrap()), requests: Arc::default() };
    let requests = server.requests.clone();
    std::thread::spawn(move || {
        for socket in listener.incoming() {
            let mut socket = BufReader::new(socket.unwrap());
            let head: String = socket
                .by_ref()
                .lines()
                .map_while(Result::ok)
                .take_while(|line| !line.is_empty())
                .map(|line| line + "\n")
                .collect();
            let length = head
                .lines()
                .find_map(|line| line.to_lowercase().strip_prefix("content-length: ")?.parse().ok())
                .unwrap_or(0);
            let request: Value = serde_json::from_reader(socket.by_ref().take(length)).unwrap_or_default();
            let (status, body) = answer(&request);
            requests.lock().unwrap().push((head, request));
            let body = body.to_string();
            let head =
                format!("HTTP/1.1 {status} X\r\nRetry-After: 0\r\nConnection: close\r\nContent-Length: {}", body.len());
            write!(socket.get_mut(), "{head}\r\n\r\n{body}").unwrap();
        }
    });
    server
}

fn says(content: impl ToString) -> (u16, Value) {
    let usage = json!({ "prompt_tokens": 100, "completion_tokens": 10 });
    (200, json!({ "choices": [{ "message": { "content": content.to_string() } }], "usage": usage }))
}

fn refuses(status: u16, code: &str, message: &str) -> (u16, Value) {
    (status, json!({ "error": { "code": code, "message": message } }))
}

fn prompt(request: &Value) -> &str {
    let content = &request["messages"][1]["content"];
    content.as_str().or(content[0]["text"].as_str()).unwrap()
}

/// The number of the prompt's last numbered line that holds some words.
fn line(request: &Value, words: &str) -> Option<usize> {
    prompt(request)
        .lines()
        .rev()
        .filter(|line| line.contains(words))
        .find_map(|line| line.split_once(". ")?.0.parse().ok())
}

/// Plays all three roles for the task of signing in.
fn signing_in() -> impl FnMut(&Value) -> (u16, Value) + Send {
    let mut plan =
        ["\"Me\"", "end:", "Button \"Sign in\"", "Phone number", "Password", "Button \"Sign in\""].into_iter();
    move |request| match request["model"].as_str().unwrap() {
        "eyes" => says(
            json!({ "done": line(request, "Hello").is_some(), "evidence": line(request, "Hello"), "advice": "Go on" }),
        ),
        "mind" => says(json!({ "needed": [0, 2], "rule": "Sign in from Me" })),
        _ => says(format!(
            "```json\n{}\n```",
            json!({ "action": line(request, plan.next().unwrap()), "text": "13800138000" })
        )),
    }
}

fn task(scratch: &Scratch, server: &Server, more: &[&str]) -> Finished {
    Finished::from(task_command(scratch, &server.url, more).output().unwrap())
}

fn task_command(scratch: &Scratch, url: &str, more: &[&str]) -> Command {
    let args =
        ["generate", &sample("shop"), "--task", "登录", "-o", "made.yaml", "--force", "--json", "--endpoint", url];
    let models = ["--model", "hands", "--verifier-model", "eyes", "--reflector-model", "mind"];
    let mut command = scratch.command(&[&args[..], &models, more].concat());
    command.env("HAPSCOPE_API_KEY", "sk-private").env("WORD", "hunter22").env_remove("NO_PROXY").env_remove("no_proxy");
    command
}

#[test]
fn a_task_goes_through_all_three_roles_and_keeps_secrets_and_rules() {
    let scratch = Scratch::new();
    scratch.write("hapscope.toml", "[[input]]\nfield = 'Password'\nenv = 'WORD'\n[[avoid]]\ntext = 'coupon'\n");
    let server = serve(signing_in());
    let made = task(&scratch, &server, &["--memory", "memory.yaml", "--learn"]).exits(0).json();
    assert_eq!(made["scripts"][0]["replays"], true);
    let script = scratch.read("made.yaml");
    assert!(script.contains("${WORD}") && script.ends_with("assertVisible: Hello, 138****8000\n"), "{script}");

    let requests = server.requests.lock().unwrap();
    assert_eq!(made["spent"]["prompt_tokens"], 100 * requests.len());
    for (head, request) in requests.iter() {
        assert!(head.contains("Bearer sk-private") && head.starts_with("POST /v1/chat/completions"));
        assert!(!request.to_string().contains("hunter22") && !request.to_string().contains("sk-private"));
        assert_eq!(request.to_string().contains("data:image/"), request["model"] == "eyes");
        assert!(request["model"] != "hands" || line(request, "coupon").is_none(), "an avoided action was offered");
    }
    assert!(requests.iter().any(|(_, request)| prompt(request).contains("refused: the task is not complete")));

    let again = serve(signing_in());
    task(&scratch, &again, &["--memory", "memory.yaml"]).exits(0);
    assert!(prompt(&again.requests.lock().unwrap()[0].1).contains("Sign in from Me"));
}

#[test]
fn passing_errors_are_retried_and_refused_features_are_dropped() {
    let (mut errors, mut play) = (
        vec![refuses(503, "", "loading"), refuses(429, "rate_limit_exceeded", "slow down"), says("Sure!")],
        signing_in(),
    );
    errors.push(refuses(400, "context_length_exceeded", "This model's maximum context length is 2048 tokens"));
    let server = serve(move |request| match errors.pop() {
        Some(error) => error,
        None if request.get("response_format").is_some() => refuses(400, "", "response_format is not supported"),
        None if request.to_string().contains("image_url") => refuses(500, "", "image input is not supported"),
        None => play(request),
    });
    task(&Scratch::new(), &server, &[]).exits(0).complains("takes no pictures");
}

#[test]
fn a_local_model_is_never_reached_through_the_proxy_and_a_failing_proxy_is_named() {
    let (scratch, model, proxy) = (Scratch::new(), serve(signing_in()), serve(|_| refuses(403, "", "Forbidden")));
    let address = proxy.url.trim_start_matches("http://").trim_end_matches("/v1");
    let behind_proxy = |url: &str| {
        let mut command = task_command(&scratch, url, &[]);
        let variables =
            ["http_proxy", "https_proxy", "all_proxy"].map(|name| (name, format!("http://me:sesame@{address}")));
        Finished::from(command.envs(variables).output().unwrap())
    };
    behind_proxy(&model.url).exits(0);
    assert!(proxy.requests.lock().unwrap().is_empty());
    let refused =
        behind_proxy("http://model.invalid/v1").exits(2).complains(&format!("the proxy {address}, which http_proxy"));
    assert!(!refused.stderr.contains("sesame") && proxy.requests.lock().unwrap()[0].0.contains("model.invalid"));
}

#[test]
fn a_model_that_reasons_first_is_given_room_and_one_that_never_stops_is_named() {
    let reasoning = |needs: u64| {
        let mut play = signing_in();
        serve(move |request| match request["max_tokens"].as_u64().unwrap() {
            room if room >= needs => play(request),
            _ => (200, json!({ "choices": [{ "message": { "content": "" }, "finish_reason": "length" }] })),
        })
    };
    let server = reasoning(2_000);
    task(&Scratch::new(), &server, &[]).exits(0);
    assert_eq!(server.requests.lock().unwrap().iter().filter(|(_, it)| it["max_tokens"] == 300).count(), 1);
    task(&Scratch::new(), &reasoning(u64::MAX), &[]).exits(2).complains("had not answered after 16000 tokens");
}

#[test]
fn lasting_errors_and_limits_are_clear_and_keep_what_was_generated() {
    let check = |later: (u16, Value), more: &[&str], code: i32, expected: &str| {
        let (scratch, mut play, mut count) = (Scratch::new(), signing_in(), 0);
        let server = serve(move |request| {
            count += 1;
            if count > 1 { later.clone() } else { play(request) }
        });
        let finished = task(&scratch, &server, more).exits(code);
        let said = finished.stdout + &finished.stderr;
        assert!(said.contains(expected) && !said.contains("sk-private"), "{said}");
        assert!(scratch.read("made.yaml").contains("Me"));
        server.requests.lock().unwrap().len()
    };
    assert_eq!(
        check(refuses(401, "invalid_api_key", "Incorrect API key: sk-private"), &[], 2, "401: Incorrect API key"),
        2
    );
    assert_eq!(check(refuses(429, "insufficient_quota", "No credit"), &[], 2, "No credit"), 2);
    assert_eq!(check(refuses(500, "", "Down"), &[], 2, "500: Down"), 6);
    check((200, json!("<html>")), &[], 2, "no chat completion");
    check(says(json!({ "done": false, "action": 999 })), &[], 2, "there is no action 999");
    check(says(json!({ "done": false })), &["--max-tokens", "200"], 1, "limit of 200 tokens");
    check(says(json!({ "done": false })), &["--max-steps", "1"], 1, "limit of steps");

    let closed = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    task(&Scratch::new(), &Server { url: format!("http://{closed}/v1"), requests: Arc::default() }, &[])
        .exits(2)
        .complains("cannot be reached");
}

#[test]
fn a_stuck_exploration_asks_the_model() {
    let scratch = Scratch::new();
    let page = "@Entry @Component struct Index {
          @State isOpen: boolean = false;
          build() { Column() {
            TextInput({ placeholder: 'Seven times 864015' }).onChange((text: string) => { this.isOpen = Number(text) / 7 === 864015; })
            if (this.isOpen) {
              Text('Open')
            }
          }.margin(60) }
        }";
    scratch.app("app", &[("Index", page)]);
    let server = serve(|request| says(json!({ "action": line(request, "fill"), "text": "6048105" })));
    let missed = |more: &[&str]| {
        let mut command = scratch
            .command(&[&["explore", "app", "-o", "run", "--steps", "100", "--json", "--no-report"], more].concat());
        let lines = &Finished::from(command.output().unwrap()).exits(0).json()["coverage"]["lines"];
        lines["total"].as_u64().unwrap() - lines["covered"].as_u64().unwrap()
    };
    assert_eq!(missed(&[]), 1);
    assert_eq!(missed(&["--endpoint", &server.url, "--model", "any"]), 0);
}

#[test]
fn a_step_is_judged_by_its_effect_and_taken_back_if_a_later_one_cannot_follow() {
    let scratch = Scratch::new();
    let page = "@Entry @Component struct Index {
      @State said: string = 'Nothing yet';
      build() { Column({ space: 8 }) {
        Button('Save')
        Row() { Button('Save').onClick(() => { this.said = 'Kept'; }) }
        Button('Open').onClick(() => { this.said = 'Kitchen'; })
        Row() { Button('Open').onClick(() => { this.said = 'Garden'; }) }
        Button('Rest')
        Text(this.said)
      } }
    }";
    scratch.app("app", &[("Index", page)]);
    let notes = |sentences: &str, code: i32| {
        scratch.write("steps.txt", sentences);
        let flags = ["--steps-file", "steps.txt", "-o", "made.yaml", "--force", "--literal", "--explore-steps", "0"];
        scratch.run(&[&["generate", "app"], &flags[..]].concat()).exits(code)
    };
    notes("Tap Save\nCheck that \"Kept\" is shown\nTap Rest", 0)
        .prints("line 1, done")
        .prints("line 3, UNSURE")
        .prints("nothing changed on the screen");
    notes("Tap Open\nCheck that \"Garden\" is shown", 0).prints("line 1, UNSURE").prints("line 2 could not follow");
    notes("Tap Open\nCheck that \"Cellar\" is shown\nCheck that \"Kitchen\" is shown", 1)
        .prints("line 2, NOT DONE")
        .prints("line 3, done");
}
