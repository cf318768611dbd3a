//! Secrets that are written to the system's log.

use std::collections::BTreeSet;

use hapscope_datahub::{Advice, Event, Finding, Hub, SignKind};

use crate::{Check, from_signs};

/// A shorter text, or one of digits alone, turns up in a log by chance.
const SHORTEST: usize = 8;

/// Reports a log line that holds a password, a token or an identifier. On a phone it knows only typed passwords.
#[derive(Debug, Clone, Default)]
pub struct SecretInLog {
    /// What has been typed into fields that show dots.
    passwords: BTreeSet<String>,
    /// Whether the device has told of a secret in the log, which it does with the line that wrote it.
    is_told: bool,
}

impl Check for SecretInLog {
    fn name(&self) -> &str {
        "secret-in-log"
    }

    fn after_step(&mut self, hub: &Hub) -> Vec<Finding> {
        let Some(step) = hub.last_step() else { return Vec::new() };
        let told = from_signs(hub, SignKind::Logged, |sign| format!("The app logged {}", sign.text));
        self.is_told |= !told.is_empty();
        if let Event::Text { text, .. } = &step.event
            && text.len() >= SHORTEST
            && text.contains(|c: char| c.is_ascii_alphabetic())
            && hub.screen().components.iter().any(|node| node.focused && node.is_masked())
        {
            self.passwords.insert(text.clone());
        }
        let holds_one = |message: &str| self.passwords.iter().any(|password| message.contains(password));
        match step.logs.iter().find(|line| hub.is_on_phone() && !self.is_told && holds_one(&line.message)) {
            Some(line) => vec![Finding::new(format!("The app logged a password under the tag “{}”", line.tag))],
            None => told,
        }
    }

    fn advice(&self) -> Option<Advice> {
        Some(Advice::new(
            [
                "Logs go into bug reports, and anybody who connects the phone can read them.",
                "日志会随故障报告上传，任何连接这台手机的人也都能读到。",
            ],
            [
                "Leave the value out of the line, or log it through hilog with %{private}s.",
                "不要记录该值，或通过 hilog 以 %{private}s 记录。",
            ],
        ))
    }
}
