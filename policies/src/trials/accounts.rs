//! Signs in as somebody else, since an app may show other pages to another role.

use std::collections::VecDeque;

use hapscope_datahub::ui::words::mentions;
use hapscope_datahub::{Event, Step};

const SIGN_IN: &[&str] = &["login", "signin", "sign in", "auth", "authenticate", "session", "sessions"];
/// An account is used up once so many steps have brought less than this share of all that has been covered.
const WINDOW: usize = 120;
const LEAST_GAIN: f64 = 0.02;
/// The variants of invented answers that take turns as the usual one.
const VARIANTS: u32 = 3;

#[derive(Default)]
pub(super) struct Accounts {
    /// The variant of invented answers that the present account has.
    pub variant: u32,
    /// Whether an invented server has been asked to sign somebody in since the app's data was cleared.
    has_signed_in: bool,
    /// The new probes of each of the last steps since then, and of all steps.
    gains: VecDeque<usize>,
    covered: usize,
}

impl Accounts {
    pub fn learn(&mut self, step: &Step) {
        if matches!(step.event, Event::Restart { clean: true } | Event::ClearData) {
            self.has_signed_in = false;
            self.gains.clear();
        }
        let mut posts = step.requests.iter().filter(|it| it.is_invented() && it.method == "POST");
        self.has_signed_in |= posts.any(|it| it.url.split('/').skip(3).any(|part| mentions(part, SIGN_IN)));
        self.covered += step.new_probes.len();
        self.gains.push_back(step.new_probes.len());
        self.gains.drain(..self.gains.len().saturating_sub(WINDOW));
    }

    pub fn is_used_up(&self) -> bool {
        let gained: usize = self.gains.iter().sum();
        self.has_signed_in && self.gains.len() == WINDOW && (gained as f64) < LEAST_GAIN * self.covered as f64
    }

    /// The app's data is about to be cleared, so the next sign-in may be another's.
    pub fn leave(&mut self) {
        self.variant = (self.variant + u32::from(std::mem::take(&mut self.has_signed_in))) % VARIANTS;
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    /// Whether the account is used up after a request, and then steps that each bring some probes.
    fn is_used_up(url: &str, idle_steps: usize, probes: usize) -> bool {
        let step = |probes: usize, requests| {
            let event = json!({ "kind": "back" });
            let step = json!({ "number": 1, "elapsed_ms": 0, "event": event, "action": "0", "screen": "0",
                "reason": { "summary": "" }, "new_probes": vec![0; probes], "requests": requests });
            serde_json::from_value::<Step>(step).unwrap()
        };
        let mut accounts = Accounts::default();
        accounts.learn(&step(1000, json!([{ "method": "POST", "url": url, "answer": "synthetic" }])));
        (0..idle_steps).for_each(|_| accounts.learn(&step(probes, json!([]))));
        accounts.is_used_up()
    }

    #[test]
    fn an_account_is_used_up_once_it_has_long_brought_little() {
        assert!(is_used_up("https://x.test/user/signIn", WINDOW, 0));
        assert!(!is_used_up("https://x.test/user/signIn", WINDOW - 1, 0));
        assert!(!is_used_up("https://x.test/user/signIn", WINDOW, 1));
        assert!(!is_used_up("https://login.test/authors", WINDOW, 0));
    }
}
