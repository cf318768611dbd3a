//! The network as an app meets it: what is invented, what the user gives, and what is kept.

mod given;
mod invented;
mod kept;

use std::fs;

use hapscope_arkts::Project;
use hapscope_network::{Answer, Condition, Hints, Mode, Network, Options, Request, State};
use serde_json::Value;

/// `line` is a method, an address and perhaps a body, with spaces between them.
fn request(line: &str) -> Request {
    let mut parts = line.splitn(3, ' ').map(str::to_owned);
    let mut next = || parts.next().unwrap_or_default();
    Request { method: next(), url: next(), body: next().into_bytes(), time_ms: 1_750_000_000_000, ..Request::default() }
}

fn body(answer: &Answer) -> &str {
    str::from_utf8(&answer.outcome.as_ref().unwrap().body).unwrap()
}

/// A network, and what one app expects of it.
struct App {
    network: Network,
    hints: Hints,
}

impl App {
    fn with(options: Options) -> Self {
        Self { network: Network::new(options).unwrap(), hints: Hints::default() }
    }

    /// An app of one file, whose server is invented.
    fn of(source: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (path, text) in [
            ("AppScope/app.json5", "{ app: { bundleName: 'com.example.tiny' } }"),
            ("build-profile.json5", "{ modules: [{ name: 'entry', srcPath: './entry' }] }"),
            ("entry/src/main/module.json5", "{ module: { name: 'entry', type: 'entry' } }"),
            ("entry/src/main/ets/Api.ets", source),
        ] {
            let path = folder.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        let hints = hapscope_network::expectations(&Project::open(folder.path()).unwrap());
        Self { hints, ..Self::with(Options { mode: Mode::Synthetic, ..Options::default() }) }
    }

    fn send(&mut self, request: Request) -> Answer {
        self.network.answer(request, &|| &self.hints)
    }

    fn ask(&mut self, line: &str) -> Answer {
        self.send(request(line))
    }

    fn text(&mut self, line: &str) -> String {
        body(&self.ask(line)).to_owned()
    }

    fn json(&mut self, line: &str) -> Value {
        serde_json::from_str(&self.text(line)).unwrap()
    }

    fn set(&mut self, condition: Condition, variant: u32) -> &mut Self {
        self.network.set_state(State { condition, variant, url: None });
        self
    }
}
