//! The RPC of uitest's agent, in its framed form.
//!
//! It is not JSON-RPC 2.0. Frames are used because they carry an id: a late answer, or a picture from a capture that
//! has been stopped, is then never taken for the answer to the next call.

use std::net::SocketAddr;
use std::time::Duration;

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;

use crate::error::{Error, Result, within};

const HEAD: &[u8; 28] = b"_uitestkit_rpc_message_head_";
const TAIL: &[u8; 28] = b"_uitestkit_rpc_message_tail_";
/// The agent answers smaller ids without a frame.
const FIRST_ID: u32 = 0x0100_0000;
const HYPIUM: &str = "callHypiumApi";
const BODY_LIMIT: usize = 64 << 20;
const JPEG_START: [u8; 2] = [0xff, 0xd8];

/// A connection to the agent, with a driver made.
pub(crate) struct Rpc {
    stream: BufReader<TcpStream>,
    last_id: u32,
    driver: Value,
    patience: Duration,
    /// A call that has been put off, to go out with the next.
    unsent: Vec<u8>,
    /// Its id and name until it is answered, and then its error if it has one.
    put_off: Option<(u32, &'static str)>,
    late_error: Option<Error>,
}

#[derive(Deserialize)]
struct Reply<'a> {
    #[serde(borrow)]
    result: Option<&'a RawValue>,
    exception: Option<Value>,
}

impl Rpc {
    pub(crate) async fn connect(address: SocketAddr, patience: Duration) -> Result<Self> {
        let stream = within(patience, "uitest", async { Ok(TcpStream::connect(address).await?) }).await?;
        stream.set_nodelay(true)?;
        let stream = BufReader::with_capacity(64 << 10, stream);
        let (unsent, put_off, late_error) = Default::default();
        let mut rpc = Self { stream, last_id: FIRST_ID, driver: Value::Null, patience, unsent, put_off, late_error };
        rpc.driver = rpc.call_on(Value::Null, "Driver.create", json!([]), Duration::ZERO).await?;
        Ok(rpc)
    }

    pub(crate) fn patience(&self) -> Duration {
        self.patience
    }

    /// Calls a method of the driver. `takes` is how long the call is meant to last.
    pub(crate) async fn call(&mut self, api: &str, args: Value, takes: Duration) -> Result<Value> {
        self.call_on(self.driver.clone(), api, args, takes).await
    }

    /// Has a call of the driver go out with the next one, which saves a round trip. See [`Self::take_late_error`].
    pub(crate) fn put_off(&mut self, api: &'static str, args: &Value) {
        self.unsent = self.frame(HYPIUM, call_params(&self.driver, api, args));
        self.put_off = Some((self.last_id, api));
    }

    /// What was wrong with a call that was put off, once a later one has been answered.
    pub(crate) fn take_late_error(&mut self) -> Option<Error> {
        self.late_error.take()
    }

    /// Calls a method of any object that the agent has handed out.
    pub(crate) async fn call_on(&mut self, this: Value, api: &str, args: Value, takes: Duration) -> Result<Value> {
        let body = within(self.patience + takes, api, self.exchange(HYPIUM, call_params(&this, api, &args))).await?;
        serde_json::from_str(result(api, &body)?).map_err(|error| Error::unreadable(api, error))
    }

    /// Calls two methods of the driver in one round trip, and gives the second's result. That is `None` unless the
    /// agent carried out both, one after the other.
    pub(crate) async fn call_both(&mut self, calls: [(&str, Value); 2], takes: Duration) -> Result<Option<Value>> {
        let api = calls[1].0;
        let frames = calls.map(|(api, args)| self.frame(HYPIUM, call_params(&self.driver, api, &args))).concat();
        within(self.patience + takes, api, async {
            self.stream.write_all(&frames).await?;
            let ids = [self.last_id.wrapping_sub(1), self.last_id];
            let ((_, first), (last_id, second)) = (self.answer_to(&ids).await?, self.answer_to(&ids).await?);
            let second = result(api, &first).and(result(api, &second)).ok().filter(|_| last_id == ids[1]);
            Ok(second.and_then(|text| serde_json::from_str(text).ok()))
        })
        .await
    }

    /// The layout dump, as JSON text. Only the virtual device knows a lean one.
    pub(crate) async fn layout(&mut self, is_lean: bool) -> Result<String> {
        let (api, args) = ("captureLayout", is_lean.then_some("lean"));
        let params = json!({ "api": api, "args": args.as_slice() });
        let body = within(self.patience, api, self.exchange("Captures", params)).await?;
        // A layout is long and its reader checks it, so it is not scanned here only to find its end.
        let layout = body.strip_prefix(br#"{"result":"#).and_then(|rest| rest.trim_ascii_end().strip_suffix(b"}"));
        match layout.filter(|layout| layout.ends_with(b"]}")) {
            Some(layout) => Ok(crate::shell::text(layout.to_vec())),
            None => Ok(result(api, &body)?.to_owned()),
        }
    }

    /// The first picture of a screen capture, or `None` if the agent sends none within `limit`.
    pub(crate) async fn picture(&mut self, scale: f64, limit: Duration) -> Result<Option<Vec<u8>>> {
        let api = "startCaptureScreen";
        let params = json!({ "api": api, "args": { "options": { "scale": scale } } });
        let mut body = within(self.patience, api, self.exchange("Captures", params)).await?;
        if !body.starts_with(&JPEG_START) {
            result(api, &body)?;
            // Waiting for the first byte leaves the stream whole if the time runs out.
            let arrived = tokio::time::timeout(limit, tokio::io::AsyncBufReadExt::fill_buf(&mut self.stream)).await;
            if arrived.is_ok() {
                body = within(self.patience, api, self.answer()).await?;
            }
        }
        // Its answer is skipped by whichever call comes next.
        self.send("Captures", json!({ "api": "stopCaptureScreen", "args": [] })).await?;
        Ok(body.starts_with(&JPEG_START).then_some(body))
    }

    async fn exchange(&mut self, method: &str, params: Value) -> Result<Vec<u8>> {
        self.send(method, params).await?;
        self.answer().await
    }

    async fn send(&mut self, method: &str, params: Value) -> Result<()> {
        let frame = self.frame(method, params);
        Ok(self.stream.write_all(&frame).await?)
    }

    /// The next request, after any that was put off.
    fn frame(&mut self, method: &str, params: Value) -> Vec<u8> {
        self.last_id = self.last_id.checked_add(1).unwrap_or(FIRST_ID);
        let body = json!({ "module": "com.ohos.devicetest.hypiumApiHelper", "method": method, "params": params });
        let body = body.to_string();
        let length = u32::try_from(body.len()).unwrap_or(u32::MAX);
        let unsent = std::mem::take(&mut self.unsent);
        [&unsent[..], HEAD, &self.last_id.to_be_bytes(), &length.to_be_bytes(), body.as_bytes(), TAIL].concat()
    }

    /// The body of the next frame that answers the last request.
    async fn answer(&mut self) -> Result<Vec<u8>> {
        Ok(self.answer_to(&[self.last_id]).await?.1)
    }

    /// The id and the body of the next frame that answers one of these requests.
    async fn answer_to(&mut self, ids: &[u32]) -> Result<(u32, Vec<u8>)> {
        loop {
            let mut mark = [0; HEAD.len()];
            self.stream.read_exact(&mut mark).await?;
            if &mark != HEAD {
                return Err(Error::unreadable("uitest's answer", "it is not a frame"));
            }
            let id = self.stream.read_u32().await?;
            let length = self.stream.read_u32().await? as usize;
            if length > BODY_LIMIT {
                return Err(Error::unreadable("uitest's answer", "it is longer than 64 MiB"));
            }
            let mut body = vec![0; length];
            self.stream.read_exact(&mut body).await?;
            self.stream.read_exact(&mut mark).await?;
            if &mark != TAIL {
                return Err(Error::CutOff("a uitest call".to_owned()));
            }
            if let Some((_, api)) = self.put_off.take_if(|(put_off, _)| *put_off == id) {
                self.late_error = result(api, &body).err();
            }
            if ids.contains(&id) {
                return Ok((id, body));
            }
        }
    }
}

fn call_params(this: &Value, api: &str, args: &Value) -> Value {
    json!({ "api": api, "this": this, "args": args, "message_type": "hypium" })
}

/// The JSON text of a reply's result. It is not parsed here, since a layout may nest deeper than a `Value` can.
fn result<'a>(api: &str, body: &'a [u8]) -> Result<&'a str> {
    let reply: Reply<'_> = serde_json::from_slice(body).map_err(|error| Error::unreadable(api, error))?;
    let Some(exception) = reply.exception else { return Ok(reply.result.map_or("null", RawValue::get)) };
    let message = exception.as_str().or(exception["message"].as_str());
    Err(Error::Uitest { call: api.to_owned(), message: message.map_or_else(|| exception.to_string(), str::to_owned) })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What two calls at once give with an agent that answers so: for the first or the second, a body.
    fn both(answers: [(u32, &str); 2]) -> Option<Value> {
        crate::hdc::runtime().unwrap().block_on(async {
            let agent = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
            let serve = async {
                let (mut stream, _) = agent.accept().await.unwrap();
                let created = (FIRST_ID + 1, r#"{"result":"Driver#0"}"#);
                for (id, body) in [created].into_iter().chain(answers.map(|(call, body)| (FIRST_ID + 1 + call, body))) {
                    let frame =
                        [&HEAD[..], &id.to_be_bytes(), &(body.len() as u32).to_be_bytes(), body.as_bytes(), TAIL];
                    stream.write_all(&frame.concat()).await.unwrap();
                }
                stream
            };
            let (_stream, rpc) =
                tokio::join!(serve, Rpc::connect(agent.local_addr().unwrap(), Duration::from_secs(60)));
            rpc.unwrap().call_both([("a", json!([])), ("b", json!([]))], Duration::ZERO).await.unwrap()
        })
    }

    #[test]
    fn two_calls_at_once_count_only_if_the_agent_made_them_in_turn() {
        let (done, idle, refused) = (r#"{"result":null}"#, r#"{"result":true}"#, r#"{"exception":"concurrent"}"#);
        assert_eq!(both([(1, done), (2, idle)]), Some(true.into()));
        assert_eq!(both([(2, idle), (1, done)]), None);
        assert_eq!(both([(1, done), (2, refused)]), None);
        assert_eq!(both([(1, refused), (2, idle)]), None);
    }

    #[test]
    fn an_exception_is_an_object_or_a_string() {
        let message = |body: &str| result("Driver.click", body.as_bytes()).unwrap_err().to_string();
        assert!(message(r#"{"exception":{"code":401,"message":"Illegal count"}}"#).ends_with(": Illegal count"));
        assert!(message(r#"{"result":null,"exception":"Can not connect to AAMS"}"#).ends_with("AAMS"));
        assert_eq!(result("x", br#"{"result":null}"#).unwrap(), "null");
        assert_eq!(result("x", b"{\"result\":\"Driver#0\"}\n").unwrap(), "\"Driver#0\"");
    }
}
