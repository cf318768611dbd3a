//! `hapscope-watch`, which no phone has: it tells what apps do, and how their screens are drawn.

use super::{Call, Outcome};

pub fn run(call: &Call) -> Outcome {
    match call.words()[..] {
        ["begin"] => {
            call.phone.act(|device| device.watch());
            call.say("done")
        }
        [word @ ("impatient" | "patient")] => {
            call.phone.act(|device| device.set_impatient(word == "impatient"));
            call.say("done")
        }
        ["survey"] => call.say(call.phone.act(|device| device.surveys(false))),
        ["survey", "--previews"] => call.say(call.phone.act(|device| device.surveys(true))),
        _ => call.refuse("usage: hapscope-watch begin | impatient | patient | survey [--previews]"),
    }
}
