//! The uitest daemon and the RPC server that its `agent.so` holds on a phone.
//!
//! An agent file is never run. The version written in it decides which socket the daemon listens on.

mod calls;
mod components;
mod framing;

use std::io;
use std::rc::Rc;
use std::time::Duration;

use hapscope_arkui::ImageFormat;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::time::Instant;

use crate::hdc::forward::Stream;
use crate::phone::files::{FileError, TEMP_FOLDER, View};
use crate::phone::mishaps::Delivery;
use crate::phone::processes::Role;
use crate::phone::{Life, Phone};
use crate::{Agent, Clock};
use calls::Session;
pub use calls::{Objects, call_from_test};
use framing::Envelope;

const MARKER: &str = "UITEST_AGENT_LIBRARY@";
const DAEMON: &str = "uitest start-daemon singleness";
/// How often a screen capture looks for a change.
const FRAME_INTERVAL: Duration = Duration::from_millis(100);
/// The least time from a plain reply to the layout that follows it.
const LAYOUT_TIME: Duration = Duration::from_millis(200);
/// Only a layout is longer.
const SHORT_REPLY_BYTES: usize = 1024;

pub fn uitest_version(phone: &Phone) -> &'static str {
    match phone.api_level() {
        ..=17 => "5.0.1.0",
        18..=19 => "5.1.1.3",
        20..=21 => "6.0.1.0",
        22.. => "6.0.2.2",
    }
}

/// Leaves the device as hypium would: with the agent that fits its uitest, and the daemon running.
pub fn preinstall(phone: &Phone) -> Result<(), FileError> {
    if phone.options.agent != Agent::Running {
        return Ok(());
    }
    let version = match phone.api_level() {
        ..=17 => "v1.1.3",
        18..=19 => "v1.1.5",
        20..=21 => "v1.1.10",
        22.. => "v0.0.0#1.2.2",
    };
    let file = format!("\x7fELF\n{MARKER}{version}\n");
    phone.write_file(&View::new(None), &format!("{TEMP_FOLDER}/agent.so"), file.as_bytes(), false)?;
    start_daemon(phone, "agent.so");
    Ok(())
}

/// Starts the daemon. As on a phone, nothing is said if the agent does not load.
pub fn start_daemon(phone: &Phone, file: &str) {
    let bytes = phone.read_file(&View::new(None), &format!("{TEMP_FOLDER}/{file}")).unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    let Some((_, rest)) = text.split_once(MARKER).filter(|_| phone.options.agent != Agent::Refused) else { return };
    let written = rest.split(|c: char| !c.is_ascii_digit() && !"v.#".contains(c)).next().unwrap_or_default();
    let numbers = written.rsplit(['#', 'v']).next().unwrap_or_default().split('.');
    let version: Vec<u32> = numbers.map_while(|number| number.parse().ok()).collect();
    let socket = if version[..] >= [1, 2][..] { "localabstract:uitest_socket" } else { "tcp:8012" };
    phone.start_service(DAEMON.to_owned(), socket.to_owned(), Role::Agent(Rc::default()), Life::default());
}

/// A running `startCaptureScreen`.
struct Capture {
    envelope: Envelope,
    scale: f32,
    /// The layout of the last frame; `None` before the first.
    shown: Option<String>,
}

impl Capture {
    /// A frame, if the screen has changed since the last.
    fn frame(&mut self, phone: &Phone) -> Option<Vec<u8>> {
        let layout = Some(phone.layout());
        (layout != self.shown).then(|| {
            self.shown = layout;
            self.envelope.wrap_binary(&phone.screenshot(ImageFormat::Jpeg, self.scale))
        })
    }
}

/// Answers one client's calls, in order.
pub async fn serve(phone: Rc<Phone>, objects: Rc<Objects>, mut stream: Stream) -> io::Result<()> {
    let mut session = Session { phone: &phone, objects: &objects, capture: None };
    let mut received = Vec::with_capacity(4096);
    let mut replied = Instant::now();
    let mut unsent = Vec::new();
    loop {
        while let Some((envelope, body)) = framing::take_request(&mut received)? {
            let delivery = phone.request().await;
            let mut reply = envelope.wrap_json(session.answer(envelope, &body).await);
            // The next call is here already, and takes no time. One write then wakes the client once.
            let may_wait = phone.options.clock == Clock::Virtual && session.capture.is_none();
            if may_wait && delivery == Delivery::Whole && framing::holds_frame(&received) {
                unsent.append(&mut reply);
            } else if !unsent.is_empty() {
                reply.splice(..0, unsent.drain(..));
            }
            if envelope == Envelope::Plain && reply.len() > SHORT_REPLY_BYTES {
                // A phone takes a while over a layout. HapTest asks for one while a click is still unanswered, and
                // can tell the two replies apart only if they come in separate reads.
                tokio::time::sleep_until(replied + LAYOUT_TIME).await;
            }
            if reply.len() > SHORT_REPLY_BYTES {
                crate::hdc::let_others_answer().await;
            }
            match delivery {
                Delivery::Whole => stream.write_all(&reply).await?,
                Delivery::Cut => return stream.write_all(&reply[..reply.len() / 2]).await,
                Delivery::Lost => return tokio::io::copy(&mut stream, &mut tokio::io::sink()).await.map(drop),
            }
            replied = Instant::now();
            let starting = session.capture.as_mut().filter(|capture| capture.shown.is_none());
            if let Some(frame) = starting.and_then(|capture| capture.frame(&phone)) {
                if envelope == Envelope::Plain {
                    // Clients of the plain form tell the reply from the first image by the read that brings it.
                    tokio::time::sleep(FRAME_INTERVAL).await;
                }
                stream.write_all(&frame).await?;
            }
        }
        tokio::select! {
            biased;
            read = stream.read_buf(&mut received) => if read? == 0 { return Ok(()) },
            () = tokio::time::sleep(FRAME_INTERVAL), if session.capture.is_some() => {
                if let Some(frame) = session.capture.as_mut().and_then(|capture| capture.frame(&phone)) {
                    stream.write_all(&frame).await?;
                }
            }
        }
    }
}
