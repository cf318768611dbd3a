//! Calls another program by JSON-RPC 2.0 over its standard input and output, one message a line.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

const LONGEST_REPLY: u64 = 16 << 20;
/// How long a program that has closed its output is given to end, so that its exit status can be told.
const TIME_TO_END: Duration = Duration::from_millis(500);

#[derive(Deserialize)]
struct Reply {
    /// A notification has none.
    #[serde(default)]
    id: Value,
    #[serde(default)]
    result: Value,
    error: Option<Refusal>,
}

#[derive(Deserialize)]
struct Refusal {
    message: String,
}

/// A running program, which ends when this is dropped.
pub(crate) struct Client {
    child: Child,
    requests: Sender<String>,
    lines: Receiver<Vec<u8>>,
    timeout: Duration,
    calls: u64,
}

impl Client {
    pub fn start(command: &[String], timeout: Duration) -> io::Result<Self> {
        let (program, arguments) = command.split_first().ok_or_else(|| io::Error::other("the command is empty"))?;
        // Windows would not find a launcher such as `npx.cmd` by its bare name.
        let mut command = Command::new(which::which(program).map_err(io::Error::other)?);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        // Ctrl-C is for us: the run must end as interrupted, not as failed by a stage that died first.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        #[cfg(windows)]
        {
            const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
            std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NEW_PROCESS_GROUP);
        }
        let mut child = command.spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take().map(BufReader::new));
        let (mut input, mut output) = pipes.ok_or_else(|| io::Error::other("it has no pipes"))?;
        // A pipe has no time limit, so each has a thread, which ends with the program.
        let ((requests, to_write), (read, lines)) = (mpsc::channel::<String>(), mpsc::sync_channel(1));
        thread::spawn(move || to_write.iter().try_for_each(|line| input.write_all(line.as_bytes())));
        let next_line = move || {
            let mut line = Vec::new();
            (output.by_ref().take(LONGEST_REPLY).read_until(b'\n', &mut line).ok()? > 0).then_some(line)
        };
        thread::spawn(move || std::iter::from_fn(next_line).try_for_each(|line| read.send(line)));
        Ok(Self { child, requests, lines, timeout, calls: 0 })
    }

    /// The result of a method, or what the program did in its place.
    pub fn call<T: DeserializeOwned>(&mut self, method: &str, params: &Value) -> Result<T, String> {
        let (id, started) = (self.calls, Instant::now());
        self.calls += 1;
        // If the program has gone, its output says so.
        let request = json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params });
        let _ = self.requests.send(format!("{request}\n"));
        let wrong_form = |cause| format!("its answer to `{method}` has the wrong form: {cause}");
        while let Some(time) = self.timeout.checked_sub(started.elapsed()) {
            let line = match self.lines.recv_timeout(time) {
                Ok(line) => line,
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(format!("{} before it answered `{method}`", self.end()));
                }
            };
            if !line.trim_ascii().starts_with(b"{") {
                let start: String = String::from_utf8_lossy(line.trim_ascii()).chars().take(80).collect();
                return Err(format!("it printed {start:?}; only replies may go to its standard output"));
            }
            return match serde_json::from_slice(&line).map_err(wrong_form)? {
                Reply { error: Some(error), .. } => {
                    Err(format!("it answered `{method}` with the error {:?}", error.message))
                }
                Reply { id: Value::Null, .. } => continue,
                Reply { id: other, .. } if other != id => Err(format!("it answered call {id} with the id {other}")),
                Reply { result, .. } => T::deserialize(result).map_err(wrong_form),
            };
        }
        Err(format!("it did not answer `{method}` within {:?}", self.timeout))
    }

    fn end(&mut self) -> String {
        let started = Instant::now();
        while started.elapsed() < TIME_TO_END {
            if let Ok(Some(status)) = self.child.try_wait() {
                return format!("it ended ({status})");
            }
            thread::sleep(TIME_TO_END / 50);
        }
        "it closed its output".into()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn answer(script: &str) -> Result<u32, String> {
        let command = ["sh", "-c", &format!("read request; {script}")].map(String::from);
        Client::start(&command, Duration::from_secs(60)).unwrap().call("score", &json!({}))
    }

    #[test]
    fn a_result_is_read_and_anything_else_is_named() {
        assert_eq!(answer(r#"echo '{"method":"note"}'; echo '{"id":0,"result":7}'"#), Ok(7));
        for (script, reason) in [
            ("echo hello", "it printed \"hello\""),
            ("exit 3", "before it answered `score`"),
            (r#"echo '{"id":0,"result":"7"}'"#, "wrong form"),
            (r#"echo '{"id":5,"result":7}'"#, "the id 5"),
            (r#"echo '{"id":0,"error":{"code":1,"message":"no"}}'"#, "the error \"no\""),
        ] {
            let said = answer(script).unwrap_err();
            assert!(said.contains(reason), "{said}");
        }
    }
}
