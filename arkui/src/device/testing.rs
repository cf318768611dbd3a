//! A test process, as `aa test` starts it: what it asks of the system, and the answers.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Device, DeviceError};

/// What a test process asks for through its ability delegator, or through UiTest.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum TestRequest {
    Print {
        text: String,
    },
    Finish {
        message: String,
        code: i64,
    },
    /// A line for the shell. The answer is what it printed.
    Shell {
        id: u32,
        line: String,
    },
    /// A call of uitest's, in the form of its RPC. So is the answer.
    Ui {
        id: u32,
        call: Value,
    },
}

impl Device {
    /// Starts a new process of an app, and in it the runner that the `parameters` name. Gives the process's id.
    pub fn start_test(&mut self, bundle: &str, parameters: &BTreeMap<String, String>) -> Result<u32, DeviceError> {
        self.stop(bundle)?;
        self.test_requests.clear();
        let pid = self.spawn(bundle)?;
        self.call(pid, "test", json!(["start", parameters]));
        Ok(pid)
    }

    /// Lets up to `ms` pass, and less if the test process asks for something before that.
    pub fn advance_test(&mut self, pid: u32, ms: u64) {
        self.call(pid, "test", json!(["advance", self.now.saturating_add_unsigned(ms)]));
        self.advance_to(self.now, Some(pid));
    }

    /// What has been asked for since the last call, also by a process that has ended since.
    pub fn take_test_requests(&mut self) -> Vec<TestRequest> {
        std::mem::take(&mut self.test_requests)
    }

    pub fn answer_test(&mut self, pid: u32, id: u32, answer: &Value) {
        self.call(pid, "test", json!(["answer", id, answer]));
    }
}
