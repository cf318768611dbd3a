//! `device serve`, `device hdc` and `doctor`.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use serde_json::Value;

use crate::support::{Scratch, sample};

const BINARY: &str = env!("CARGO_BIN_EXE_hapscope");
const START: &str = "aa start -b com.example.tiny -a EntryAbility; sleep 1";
const PAGE: &str = "@Entry @Component struct Index {
  build() {
    Button('Press').width('100%').height('100%').onClick(() => {
      console.info('clicked');
    })
  }
}";

/// A `device serve` that runs until this is dropped.
struct Served {
    child: Child,
    ready: Value,
}

impl Served {
    fn start(scratch: &Scratch, flags: &[&str]) -> Self {
        let mut command =
            scratch.command(&[&["device", "serve", "--port=0", "--json", "--clock=virtual"], flags].concat());
        // It is killed, so its files must lie where the test clears up.
        command.envs(["TMPDIR", "TMP"].map(|name| (name, scratch.path(""))));
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        Self { child, ready: serde_json::from_str(&line).unwrap() }
    }

    fn address(&self) -> &str {
        self.ready["address"].as_str().unwrap()
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// The names of the checks with this status, but for those of the tools, which a machine may or may not have.
fn checks_with(result: &Value, status: &str) -> Vec<String> {
    let tools = ["fonts", "hdc", "ohpm", "hvigorw"];
    let checks = result["checks"].as_array().unwrap().iter().filter(|check| check["status"] == status);
    checks.map(|check| check["check"].as_str().unwrap().to_owned()).filter(|name| !tools.contains(&&**name)).collect()
}

#[test]
fn a_served_app_is_started_with_hdc_and_seen_with_inspect() {
    let scratch = Scratch::new();
    scratch.app("app", &[("Index", PAGE)]);
    let served = Served::start(&scratch, &["--install=app", "--devices=2", "--api-level=12"]);
    let second = served.ready["devices"][1].as_str().unwrap();
    let hdc = |line| scratch.run(&["device", "hdc", "-s", served.address(), "-t", second, "shell", line]).exits(0);
    hdc("param get const.ohos.apiversion").prints("12");
    hdc(START).prints("start ability successfully");
    scratch.run(&["inspect", "--server", served.address(), "-t", second]).exits(0).prints("Button \"Press\"");
    scratch.run(&["doctor", "--server", served.address()]).exits(2).complains("several devices");
    scratch.run(&["device", "serve", &format!("--port={}", served.ready["port"])]).exits(3).complains("--port");
}

#[test]
fn a_command_finds_hdc_on_its_path_and_its_coverage_is_counted() {
    let scratch = Scratch::new();
    scratch.app("app", &[("Index", PAGE)]);
    let covered = |line: &str| {
        let flags = ["device", "serve", "--install=app", "--coverage", "--json", "--clock=virtual"];
        let finished = scratch.run(&[&flags[..], &["--", "hdc", "shell", line]].concat()).exits(0);
        let end: Value = serde_json::from_str(finished.stdout.lines().last().unwrap()).unwrap();
        end["coverage"]["com.example.tiny"]["lines"]["covered"].as_u64().unwrap()
    };
    assert_eq!(covered("true"), 0);
    assert_eq!(covered(&format!("{START}; uitest uiInput click 630 1360; sleep 1")), covered(START) + 1);
    assert_eq!(covered(&format!("{START}; bm clean -n com.example.tiny -d")), covered(START));
}

#[test]
fn serve_refuses_bad_input_and_reports_a_failed_command() {
    let scratch = Scratch::new();
    let serve = |flags: &[&str]| scratch.run(&[&["device", "serve", "--port=0"], flags].concat());
    serve(&["--install=nowhere"]).exits(2).complains("nowhere");
    serve(&["--latency=2h"]).exits(2).complains("up to a minute");
    serve(&["--mishap=flood"]).exits(2).complains("pulled-cable");
    serve(&["--", "no-such-program"]).exits(2).complains("no-such-program");
    serve(&["--", BINARY, "no-such-command"]).exits(1);
}

#[test]
fn the_checkup_passes_on_the_virtual_device() {
    let result =
        Scratch::new().run(&["doctor", "-t", "virtual", "--json", "--checkup", &sample("checkup")]).exits(0).json();
    assert_eq!(checks_with(&result, "limited"), [""; 0], "{result:#}");
    assert!(checks_with(&result, "ok").contains(&"crash".to_owned()));
}

#[test]
fn the_checkup_names_what_a_locked_down_phone_without_an_agent_lacks() {
    let scratch = Scratch::new();
    let served = Served::start(&scratch, &["--locked-down", "--agent=refused", "--api-level=23"]);
    scratch.write("no agents/.keep", "");
    let flags =
        ["doctor", "--json", "--server", served.address(), "--agent=no agents", "--checkup", &sample("checkup")];
    let result = scratch.run(&flags).exits(0).json();
    let lacks = ["uitest agent", "pinch", "rotation", "dark mode", "route ftp", "route ftpget"];
    assert_eq!(checks_with(&result, "limited"), lacks, "{result:#}");
}

#[test]
fn doctor_says_when_there_is_no_server_and_crashes_no_other_app() {
    let scratch = Scratch::new();
    // A listener of our own that hangs up on everyone stands for a port with no hdc server.
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    std::thread::spawn(move || listener.incoming().for_each(drop));
    let finished = scratch.run(&["doctor", "--server", &address]).exits(3);
    finished.prints("ok      virtual device").prints("FAILED  hdc server").prints("No phone is ready");
    scratch.run(&["doctor", "-t", "virtual", "--checkup", &sample("shop")]).exits(2).complains("samples/checkup");
}
