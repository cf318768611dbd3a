//! `hapscope-system`, which no phone has: it makes happen to an app what a phone's user or its system would.

use super::{Call, Failure, Outcome};

pub fn run(call: &Call) -> Outcome {
    let [event, bundle] = call.words()[..] else { return call.refuse("usage: hapscope-system EVENT BUNDLE") };
    match call.phone.act(|device| device.system_event(bundle, event)) {
        Ok(true) if call.phone.act(|device| device.foreground() == Some(bundle)) => call.say("done, in front"),
        Ok(true) => call.say("done"),
        Ok(false) => Err(Failure::new(format!("there is no event {event}"))),
        Err(error) => Err(Failure::new(error.to_string())),
    }
}
