//! `aa test`: starts a test process, serves it, and prints what it prints until it ends.

use std::collections::BTreeMap;
use std::rc::Rc;

use hapscope_arkui::TestRequest;
use serde_json::json;

use super::{Call, Outcome};
use crate::Clock;
use crate::agent::{Objects, call_from_test};
use crate::phone::files::View;
use crate::phone::{Life, Phone};
use crate::shell::{self, Pipe};

/// The most time that passes between two looks at the test process, under the virtual clock and the wall clock.
const SLICE_MS: (u64, u64) = (1000, 10);

/// The arguments as the runner gets them: `-s class X` is under `-s class`.
fn parameters(mut words: &[&str]) -> Option<BTreeMap<String, String>> {
    let mut found = BTreeMap::new();
    loop {
        let (key, value, rest) = match words {
            [] => return Some(found),
            ["-s", name, value, rest @ ..] => (format!("-s {name}"), *value, rest),
            [option @ ("-b" | "-p" | "-m" | "-w"), value, rest @ ..] => ((*option).to_owned(), *value, rest),
            _ => return None,
        };
        found.insert(key, value.to_owned());
        words = rest;
    }
}

pub fn run(call: &mut Call, words: &[&str]) -> Outcome {
    let Some(given) = parameters(words).filter(|it| it.contains_key("-b") && it.contains_key("-s unittest")) else {
        return call.refuse("error: failed to start user test.\nusage: aa test -b BUNDLE -m MODULE -s unittest RUNNER");
    };
    let (phone, bundle) = (Rc::clone(call.phone), given["-b"].clone());
    let pid = match phone.start_test(&bundle, &given) {
        Ok(pid) => pid,
        Err(error) => return call.refuse(format!("error: failed to start user test.\nError cause: {error}")),
    };
    let (output, life) = (Pipe::default(), Life::default());
    let task = tokio::task::spawn_local(life.bound({
        let output = output.clone();
        async move {
            let (code, message) = serve(&phone, pid, &output).await;
            // The system ends a process whose tests are over.
            let _ = phone.act(|device| device.stop(&bundle));
            output.line(format!("TestFinished-ResultCode: {code}\nTestFinished-ResultMsg: {message}"));
            output.line("user test finished.");
        }
    }));
    call.follower = Some(Box::new(move |_| {
        // The test is served for as long as its client listens.
        let _ = &life;
        let news = output.take();
        (!news.is_empty() || !task.is_finished()).then(|| String::from_utf8_lossy(&news).into_owned())
    }));
    Ok(())
}

/// Gives the code and the message with which the process ended.
async fn serve(phone: &Rc<Phone>, pid: u32, output: &Pipe) -> (i64, String) {
    let objects = Objects::default();
    loop {
        let requests = phone.act(|device| device.take_test_requests());
        if requests.is_empty() {
            match phone.options.clock {
                _ if phone.process(pid).is_none() => return (-1, "App died".to_owned()),
                Clock::Virtual => phone.act(|device| device.advance_test(pid, SLICE_MS.0)),
                Clock::Wall => phone.pass(SLICE_MS.1).await,
            }
        }
        for request in requests {
            let (id, answer) = match request {
                TestRequest::Print { text } => {
                    output.line(text);
                    continue;
                }
                TestRequest::Finish { message, code } => return (code, message),
                TestRequest::Shell { id, line } => {
                    (id, json!(String::from_utf8_lossy(&shell::run(phone, View::new(None), &line).await.bytes)))
                }
                TestRequest::Ui { id, call } => (id, call_from_test(phone, &objects, call).await),
            };
            phone.act(|device| device.answer_test(pid, id, &answer));
        }
        tokio::task::yield_now().await;
    }
}
