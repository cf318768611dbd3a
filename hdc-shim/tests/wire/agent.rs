//! uitest's daemon and the agent's RPC.

use std::io::{Read, Write};
use std::time::{Duration, Instant};

use hapscope_hdc_shim::{Agent, Options};
use serde_json::{Value, json};

use crate::support::{BUNDLE, Phone, Rpc, assert_has, at_api, find};

const SOCKETS: [&str; 2] = ["tcp:8012", "localabstract:uitest_socket"];

fn answering(phone: &Phone) -> [bool; 2] {
    SOCKETS.map(|socket| Rpc::new(phone.dial(socket)).answers())
}

#[test]
fn the_agents_version_decides_its_socket() {
    assert_eq!(answering(&Phone::new(at_api(12))), [true, false]);
    assert_eq!(answering(&Phone::new(at_api(23))), [false, true]);
}

#[test]
fn an_absent_agent_can_be_sent_and_a_refused_one_never_loads() {
    for (agent, loads) in [(Agent::Absent, true), (Agent::Refused, false)] {
        let phone = Phone::new(Options { agent, ..Options::default() });
        assert_eq!(phone.shell("uitest start-daemon singleness"), "");
        assert_eq!(answering(&phone), [false, false]);
        phone.shell("echo UITEST_AGENT_LIBRARY@v1.1.10 >/data/local/tmp/agent.so; uitest start-daemon singleness");
        assert_eq!(answering(&phone), [loads, false]);
        phone.shell("kill -9 $(pidof uitest)");
        assert_eq!(answering(&phone), [false, false]);
    }
}

#[test]
fn calls_drive_the_app() {
    let phone = Phone::running(Options::default());
    let mut rpc = phone.agent();
    let ((x, y), (field_x, field_y)) = (phone.centre("count"), phone.centre("field"));
    assert_eq!(rpc.driver("click", json!([x, y])), json!({ "result": null }));
    for text in ["'\"$(id)\n", "中😀"] {
        rpc.driver("inputText", json!([{ "x": field_x, "y": field_y }, text]));
    }
    assert_eq!(rpc.driver("waitForIdle", json!([100, 5000]))["result"], true);
    let layout: Value = serde_json::from_str(&rpc.raw("Captures", json!({ "api": "captureLayout" }))).unwrap();
    assert_eq!(find(&layout["result"], "count").unwrap()["text"], "Count 1");
    assert_eq!(phone.text("field"), "'\"$(id)\n中😀", "typing adds to what a field holds");
    rpc.driver("setDisplayRotation", json!([1]));
    assert_eq!(rpc.driver("getDisplaySize", json!([]))["result"], json!({ "x": 2720, "y": 1260 }));
}

#[test]
fn a_plain_layout_does_not_follow_on_the_heels_of_another_reply() {
    let phone = Phone::running(Options::default());
    let mut rpc = phone.agent();
    let started = Instant::now();
    rpc.driver("click", json!([1, 1]));
    rpc.raw("Captures", json!({ "api": "captureLayout" }));
    assert!(started.elapsed() >= Duration::from_millis(200));
}

#[test]
fn waiting_for_idle_counts_from_the_last_change_and_not_from_the_call() {
    let phone = Phone::running(Options::default());
    let mut rpc = phone.agent();
    rpc.driver("delayMs", json!([1000]));
    assert_eq!(rpc.driver("waitForIdle", json!([500, 20]))["result"], true);
    rpc.driver("click", json!(phone.centre("count")));
    assert_eq!(rpc.driver("waitForIdle", json!([500, 20]))["result"], false);
}

#[test]
fn components_are_found_by_selector_until_they_are_gone() {
    let phone = Phone::running(Options::default());
    let mut rpc = phone.agent();
    let starts_with = 2;
    let selector = rpc.call("On.text", "On#seed".into(), json!(["Cou", starts_with]))["result"].clone();
    let button = rpc.driver("findComponent", json!([selector]))["result"].clone();
    rpc.call("Component.click", button.clone(), json!([]));
    rpc.driver("waitForIdle", json!([100, 5000]));
    assert_eq!(rpc.call("Component.getText", button.clone(), json!([]))["result"], "Count 1");
    phone.shell(&format!("aa force-stop {BUNDLE}"));
    assert_eq!(rpc.call("Component.getText", button, json!([]))["exception"]["code"], 17_000_004);
}

#[test]
fn bad_calls_get_uitests_error_codes() {
    let phone = Phone::new(Options::default());
    let mut rpc = phone.agent();
    let point = json!({ "x": 5, "y": 5 });
    assert_eq!(rpc.driver("click", json!([1]))["exception"]["code"], 401);
    assert_eq!(rpc.driver("fling", json!([point, point, 10, 600]))["exception"]["code"], 401);
    assert_eq!(rpc.call("PointerMatrix.create", Value::Null, json!([11, 1]))["exception"]["code"], 401);
    assert_eq!(rpc.driver("fly", json!([]))["exception"]["code"], 17_000_006);
    assert_has(&rpc.call("Driver.click", "Driver#9".into(), json!([1, 1])).to_string(), "Bad object ref");
    assert!(rpc.answers());
}

#[test]
fn a_framed_capture_sends_its_pictures_under_the_requests_id() {
    let phone = Phone::running(Options::default());
    let mut stream = phone.dial(SOCKETS[1]);
    let (head, tail) = (&b"_uitestkit_rpc_message_head_\x01\0\0\x07"[..], &b"_uitestkit_rpc_message_tail_"[..]);
    let params = json!({ "api": "startCaptureScreen", "args": { "options": { "scale": 0.1 } } });
    let body = json!({ "method": "Captures", "params": params }).to_string();
    stream.write_all(&[head, &(body.len() as u32).to_be_bytes(), body.as_bytes(), tail].concat()).unwrap();
    let mut frame = || {
        let mut start = [0; 36];
        stream.read_exact(&mut start).unwrap();
        let mut rest = vec![0; u32::from_be_bytes(start[32..].try_into().unwrap()) as usize + tail.len()];
        stream.read_exact(&mut rest).unwrap();
        assert!(start.starts_with(head));
        rest.strip_suffix(tail).unwrap().to_vec()
    };
    assert_eq!(frame(), br#"{"result":true}"#);
    assert!(frame().starts_with(&[0xff, 0xd8]));
}

#[test]
fn the_inspector_gives_source_lines_and_a_snapshot() {
    let phone = Phone::running(Options::default());
    let pid = phone.shell(&format!("pidof {BUNDLE}"));
    let stream = phone.dial(&format!("ark:{}@{BUNDLE}", pid.trim()));
    let (mut socket, _) = tokio_tungstenite::tungstenite::client("ws://127.0.0.1/", stream).unwrap();
    socket.send(r#"{"type":"tree"}"#.into()).unwrap();
    let mut next = || serde_json::from_str::<Value>(socket.read().unwrap().to_text().unwrap()).unwrap();
    let (tree, snapshot) = (next(), next());
    assert_eq!([&tree["type"], &snapshot["type"]], ["root", "snapShot"]);
    assert_has(&tree["content"].to_string(), "entry/src/main/ets/pages/Index.ets(7:");
}
