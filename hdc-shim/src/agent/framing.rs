//! The agent's two framings, which share one socket: lines of JSON, and frames with an id.

use std::io;

use serde::de::IgnoredAny;

const HEAD: &[u8] = b"_uitestkit_rpc_message_head_";
const TAIL: &[u8] = b"_uitestkit_rpc_message_tail_";
/// The agent answers a frame with a lower id as if it were plain.
const FIRST_FRAMED_ID: u32 = 0x0100_0000;
const MAX_REQUEST_BYTES: usize = 16 << 20;

/// How a request is to be answered.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Envelope {
    Plain,
    Framed(u32),
}

impl Envelope {
    pub fn wrap_json(self, json: String) -> Vec<u8> {
        match self {
            Self::Plain => (json + "\n").into_bytes(),
            Self::Framed(_) => self.wrap_binary(json.as_bytes()),
        }
    }

    pub fn wrap_binary(self, body: &[u8]) -> Vec<u8> {
        match self {
            Self::Plain => body.to_vec(),
            Self::Framed(id) => [HEAD, &id.to_be_bytes(), &(body.len() as u32).to_be_bytes(), body, TAIL].concat(),
        }
    }
}

/// Whether what has been received is whole frames.
pub fn holds_frame(received: &[u8]) -> bool {
    received.starts_with(HEAD) && received.ends_with(TAIL)
}

/// Removes the first request from what has been received, if all of it is there.
pub fn take_request(received: &mut Vec<u8>) -> io::Result<Option<(Envelope, Vec<u8>)>> {
    received.drain(..received.len() - received.trim_ascii_start().len());
    if received.len() > MAX_REQUEST_BYTES {
        return Err(io::ErrorKind::InvalidData.into());
    }
    if HEAD.starts_with(received) {
        return Ok(None);
    }
    let Some(frame) = received.strip_prefix(HEAD) else {
        let mut values = serde_json::Deserializer::from_slice(received).into_iter::<IgnoredAny>();
        let length = match values.next() {
            Some(Ok(_)) => Some(values.byte_offset()),
            Some(Err(error)) if !error.is_eof() => received.iter().position(|&byte| byte == b'\n'),
            _ => None,
        };
        return Ok(length.map(|length| (Envelope::Plain, received.drain(..length).collect())));
    };
    let Some((id, rest)) = frame.split_first_chunk() else { return Ok(None) };
    let Some((length, rest)) = rest.split_first_chunk() else { return Ok(None) };
    let (id, length) = (u32::from_be_bytes(*id), u32::from_be_bytes(*length) as usize);
    let Some((body, rest)) = rest.split_at_checked(length).filter(|(_, rest)| rest.len() >= TAIL.len()) else {
        return Ok(None);
    };
    let left = rest.strip_prefix(TAIL).ok_or(io::ErrorKind::InvalidData)?.len();
    let body = body.to_vec();
    received.drain(..received.len() - left);
    Ok(Some((if id < FIRST_FRAMED_ID { Envelope::Plain } else { Envelope::Framed(id) }, body)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn requests_are_found_wherever_the_reads_are_cut() {
        let framed = Envelope::Framed(FIRST_FRAMED_ID + 10);
        let wire =
            [&b"{\"a\":\"}\\n\"}\n"[..], &framed.wrap_binary(b"{}"), &Envelope::Framed(7).wrap_binary(b"[]")].concat();
        for size in 1..wire.len() {
            let (mut received, mut found) = (Vec::new(), Vec::new());
            for read in wire.chunks(size) {
                received.extend(read);
                found.extend(std::iter::from_fn(|| take_request(&mut received).unwrap()));
            }
            let plain = |body: &[u8]| (Envelope::Plain, body.to_vec());
            assert_eq!(found, [plain(b"{\"a\":\"}\\n\"}"), (framed, b"{}".to_vec()), plain(b"[]")]);
        }
    }
}
