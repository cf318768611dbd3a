//! Secrets that are sent without encryption.

use hapscope_datahub::{Advice, Finding, Hub, SignKind};

use crate::{Check, from_signs};

/// Reports a request over `http:` or `ws:` that holds a password, a token, an identifier or the location.
#[derive(Debug, Clone, Copy, Default)]
pub struct Cleartext;

impl Check for Cleartext {
    fn name(&self) -> &str {
        "cleartext"
    }

    fn after_step(&mut self, hub: &Hub) -> Vec<Finding> {
        from_signs(hub, SignKind::Cleartext, |sign| format!("The app sent {} without encryption", sign.text))
    }

    fn advice(&self) -> Option<Advice> {
        Some(Advice::new(
            [
                "Anybody on the same network can read it, and use it as the user.",
                "同一网络中的任何人都能读到它，并冒充用户使用。",
            ],
            ["Use https: or wss: for this server.", "对这台服务器改用 https: 或 wss:。"],
        ))
    }

    fn needs_virtual_device(&self) -> bool {
        true
    }
}
