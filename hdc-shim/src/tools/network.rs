//! `hapscope-network`, which no phone has: it sets the device's network, and gives out what has been answered.

use hapscope_network::Network;

use super::{Call, Failure, Outcome};

const USAGE: &str = "usage: hapscope-network offer BUNDLE | set STATE | begin [FILE] | answers FILE | har FILE";

pub fn run(call: &Call) -> Outcome {
    let with = |work: &dyn Fn(&mut Network) -> (String, bool)| call.phone.act(|device| device.with_network(work));
    let save = |path: &str, (text, is_whole): (String, bool)| {
        call.phone.write_file(call.view, path, text.as_bytes(), false).map_err(|error| Failure::file(path, error))?;
        call.say(if is_whole { "done" } else { "done, but for what did not fit" })
    };
    match call.words()[..] {
        ["offer", bundle] => {
            let is_for_app = call.phone.app(bundle).is_some_and(|app| app.uses_network());
            let has_server = call.phone.act(|device| device.with_network(|network| network.has_server()));
            call.say(if is_for_app && has_server { "server" } else { "conditions" })
        }
        ["set", state] => {
            let state = serde_json::from_str(state).map_err(|cause| Failure::new(cause.to_string()))?;
            call.phone.act(|device| device.with_network(|network| network.set_state(state)));
            call.say("done")
        }
        ["begin", ref file @ ..] if file.len() <= 1 => {
            let read = |path: &&str| call.phone.read_file(call.view, path).map_err(|error| Failure::file(path, error));
            let answers = file.first().map(read).transpose()?;
            let begun =
                call.phone.act(|device| device.with_network(|network| network.begin_script(answers.as_deref())));
            begun.map_err(|cause| Failure::new(cause.to_string()))?;
            call.say("done")
        }
        ["answers", path] => save(path, with(&|network| network.recent_answers())),
        ["har", path] => save(path, with(&|network| network.archive())),
        _ => call.refuse(USAGE),
    }
}
