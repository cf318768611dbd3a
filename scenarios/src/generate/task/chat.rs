//! The client of an OpenAI-compatible endpoint. It is the only place from which anything about an app is sent.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use base64::Engine;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::generate::{GenerateError, Result, web};

const PATIENCE: Duration = Duration::from_secs(300);
const MOST_RETRIES: u32 = 4;
const LONGEST_PAUSE: Duration = Duration::from_secs(60);
/// The limits on a reply's length. A model that reasons first needs a later one, as its reasoning counts too.
const REPLY_TOKENS: [u64; 3] = [300, 4_800, 16_000];
const MOST_REPLY_BYTES: u64 = 1 << 20;
/// How often a question is put before a malformed reply is an error.
const MOST_ASKINGS: usize = 3;

/// Where the language model is.
#[derive(Clone, Default)]
pub struct Endpoint {
    /// The API's base, such as `http://127.0.0.1:8080/v1`.
    pub url: String,
    pub key: Option<String>,
    /// The model of each role: `executor`, `verifier` and `reflector`.
    pub models: BTreeMap<&'static str, String>,
    pub most_tokens: u64,
    /// How many characters of a screen go into a prompt. It is halved whenever the model's context overflows.
    pub screen_budget: usize,
    pub interrupt: Arc<AtomicBool>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Spending {
    pub requests: u64,
    pub prompt_tokens: u64,
    pub completion_tokens: u64,
}

pub(super) struct Question<'a> {
    pub role: &'static str,
    pub instructions: &'a str,
    /// The prompt, with so many characters for the screen.
    pub prompt: &'a dyn Fn(usize) -> String,
    pub picture: Option<&'a [u8]>,
    /// The JSON Schema of the reply's properties.
    pub properties: Value,
}

pub struct Chat {
    endpoint: Endpoint,
    client: Result<web::Client, String>,
    /// Which of the limits on a reply is in use.
    room: usize,
    /// What the server has said that it does not take.
    refuses: Vec<&'static str>,
    pub spending: Spending,
}

impl Chat {
    pub fn new(endpoint: Endpoint) -> Self {
        // A redirect would take the screen to a host that the user did not name.
        let client = web::Client::new(&endpoint.url, PATIENCE, 0);
        Self { endpoint, client, room: 0, refuses: Vec::new(), spending: Spending::default() }
    }

    pub(super) fn is_blind(&self) -> bool {
        self.refuses.contains(&"image")
    }

    /// Asks until the reply is of the right form and passes the check.
    pub(super) fn ask<T: DeserializeOwned>(
        &mut self,
        question: &Question<'_>,
        check: impl Fn(&T) -> Result<(), String>,
    ) -> Result<T> {
        let (mut complaint, mut askings) = (String::new(), 0);
        while askings < MOST_ASKINGS {
            let (content, is_cut_off) = self.complete(question, &complaint)?;
            // Models like to put words or a code fence around their JSON, and some think aloud first.
            let answer = content.rsplit("</think>").next().unwrap_or_default();
            let first = serde_json::Deserializer::from_str(&answer[answer.find('{').unwrap_or(0)..]).into_iter().next();
            let reply = first.map_or(Err("it is empty".to_owned()), |reply| reply.map_err(|cause| cause.to_string()));
            match reply.and_then(|reply| check(&reply).map(|()| reply)) {
                Ok(reply) => return Ok(reply),
                Err(_) if is_cut_off && self.room + 1 < REPLY_TOKENS.len() => self.room += 1,
                Err(_) if is_cut_off => {
                    let (role, limit) = (question.role, REPLY_TOKENS[self.room]);
                    let cause =
                        format!("the {role} had not answered after {limit} tokens; use a model that reasons less");
                    return Err(GenerateError::Reply(cause));
                }
                Err(cause) => (complaint, askings) = (cause, askings + 1),
            }
        }
        let cause = format!("the {}'s reply could not be used, {MOST_ASKINGS} times: {complaint}", question.role);
        Err(GenerateError::Reply(self.hidden(&cause)))
    }

    fn request(&self, question: &Question<'_>, complaint: &str) -> Value {
        let mut text = (question.prompt)(self.endpoint.screen_budget);
        if !complaint.is_empty() {
            text += &format!("\nYour last reply could not be used: {complaint}. Reply with the JSON object alone.");
        }
        let content = match question.picture.filter(|_| !self.is_blind()) {
            Some(picture) => {
                let kind = if picture.starts_with(b"\x89PNG") { "png" } else { "jpeg" };
                let url = format!("data:image/{kind};base64,{}", base64::prelude::BASE64_STANDARD.encode(picture));
                json!([{ "type": "text", "text": text }, { "type": "image_url", "image_url": { "url": url } }])
            }
            None => json!(text),
        };
        let required: Vec<&String> = question.properties.as_object().into_iter().flat_map(|it| it.keys()).collect();
        let schema = json!({ "type": "object", "properties": question.properties, "required": required, "additionalProperties": false });
        let limit = if self.refuses.contains(&"max_tokens") { "max_completion_tokens" } else { "max_tokens" };
        let mut request = json!({
            "model": self.endpoint.models.get(question.role),
            "messages": [{ "role": "system", "content": question.instructions }, { "role": "user", "content": content }],
            "temperature": 0,
            limit: REPLY_TOKENS[self.room].min(self.tokens_left().max(REPLY_TOKENS[0])),
            "response_format": { "type": "json_schema", "json_schema": { "name": "reply", "strict": true, "schema": schema } },
        });
        request
            .as_object_mut()
            .into_iter()
            .for_each(|fields| fields.retain(|name, _| !self.refuses.contains(&&**name)));
        request
    }

    fn tokens_left(&self) -> u64 {
        self.endpoint.most_tokens.saturating_sub(self.spending.prompt_tokens + self.spending.completion_tokens)
    }

    /// The reply's text, and whether the limit on its length cut it off.
    fn complete(&mut self, question: &Question<'_>, complaint: &str) -> Result<(String, bool)> {
        let mut retries = 0;
        loop {
            if self.tokens_left() == 0 {
                return Err(GenerateError::Tokens(self.endpoint.most_tokens));
            }
            let request = self.request(question, complaint).to_string();
            self.spending.requests += 1;
            let (cause, pause) = match self.post(self.client.as_ref().map_err(|cause| self.failure(cause))?, &request) {
                Ok((200, _, body)) => return self.content(&body, (question.prompt)(self.endpoint.screen_budget).len()),
                Ok((status, pause, body)) => {
                    let cause = format!("it answered {status}: {}", message_of(&body));
                    match status {
                        400 | 413 | 422 | 500 if self.adapt(&body.to_lowercase()) => continue,
                        429 if body.contains("insufficient_quota") => return Err(self.failure(&cause)),
                        408 | 409 | 429 | 500.. => (cause, pause),
                        _ => return Err(self.failure(&cause)),
                    }
                }
                // With no reply ever, the address is more likely wrong than the server busy.
                Err(cause) if self.spending.prompt_tokens == 0 && retries > 0 => {
                    return Err(self.failure(&format!("it cannot be reached: {cause}")));
                }
                Err(cause) => (format!("it cannot be reached: {cause}"), None),
            };
            if retries == MOST_RETRIES || !self.pause(pause.unwrap_or(Duration::from_millis(500 << retries))) {
                return Err(self.failure(&cause));
            }
            retries += 1;
        }
    }

    /// Changes what is sent after a refusal. False if the refusal is of nothing that can be changed.
    fn adapt(&mut self, refusal: &str) -> bool {
        let overflows = ["context_length", "context length", "context size", "context window", "too long", "too large"];
        if overflows.iter().any(|words| refusal.contains(words)) {
            self.endpoint.screen_budget /= 2;
            return self.endpoint.screen_budget >= 200;
        }
        let is_named =
            |part: &&str| refusal.contains(*part) || (*part == "response_format" && refusal.contains("json_schema"));
        let parts = ["response_format", "max_tokens", "temperature", "image"];
        let refused = parts.into_iter().filter(is_named).find(|part| !self.refuses.contains(part));
        self.refuses.extend(refused);
        // A model that wants the newer name for the limit reasons first.
        self.room = self.room.max(usize::from(refused == Some("max_tokens")));
        refused.is_some()
    }

    fn post(&self, client: &web::Client, request: &str) -> Result<(u16, Option<Duration>, String), ureq::Error> {
        let base = self.endpoint.url.trim_end_matches('/').trim_end_matches("/chat/completions");
        let mut post = client.agent.post(format!("{base}/chat/completions")).content_type("application/json");
        if let Some(key) = &self.endpoint.key {
            post = post.header("Authorization", format!("Bearer {key}"));
        }
        let mut response = post.send(request)?;
        let seconds = response.headers().get("retry-after").and_then(|value| value.to_str().ok()?.parse().ok());
        let body = response.body_mut().with_config().limit(MOST_REPLY_BYTES).lossy_utf8(true).read_to_string()?;
        Ok((response.status().as_u16(), seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()), body))
    }

    fn content(&mut self, body: &str, prompt_bytes: usize) -> Result<(String, bool)> {
        let reply: Value = serde_json::from_str(body).unwrap_or_default();
        let message = reply["choices"][0]["message"].as_object();
        let message =
            message.ok_or_else(|| self.failure(&format!("its answer is no chat completion: {}", message_of(body))))?;
        let content = message.get("content").and_then(Value::as_str).unwrap_or_default();
        // A server that does not count is charged by length, so that the limit still holds.
        let count = |name: &str, bytes: usize| reply["usage"][name].as_u64().unwrap_or(bytes as u64 / 3 + 1);
        self.spending.prompt_tokens += count("prompt_tokens", prompt_bytes);
        self.spending.completion_tokens += count("completion_tokens", content.len());
        Ok((self.hidden(content), reply["choices"][0]["finish_reason"] == "length"))
    }

    /// False if it was interrupted.
    fn pause(&self, time: Duration) -> bool {
        let end = Instant::now() + time.min(LONGEST_PAUSE);
        while Instant::now() < end && !self.endpoint.interrupt.load(Ordering::Relaxed) {
            std::thread::sleep(Duration::from_millis(20));
        }
        !self.endpoint.interrupt.load(Ordering::Relaxed)
    }

    /// Servers quote a wrong key back.
    fn hidden(&self, text: &str) -> String {
        self.endpoint.key.as_ref().filter(|key| key.len() > 3).map_or(text.to_owned(), |key| text.replace(key, "[key]"))
    }

    fn failure(&self, cause: &str) -> GenerateError {
        let cause: String = self.hidden(cause).chars().take(400).collect();
        let cause = self.client.as_ref().map_or(cause.clone(), |client| client.explain(&cause));
        GenerateError::Endpoint { endpoint: self.endpoint.url.clone(), cause }
    }
}

fn message_of(body: &str) -> String {
    let reply: Value = serde_json::from_str(body).unwrap_or_default();
    reply["error"]["message"].as_str().or(reply["error"].as_str()).unwrap_or(body).trim().to_owned()
}

impl std::fmt::Display for Spending {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "{} requests, {} prompt tokens and {} completion tokens",
            self.requests, self.prompt_tokens, self.completion_tokens
        )
    }
}
