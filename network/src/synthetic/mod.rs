//! A server that is invented from what the app expects.
//!
//! It keeps no state. An answer depends only on the request, the day, and the network's condition and variant, so
//! leaving a step out of a script changes none of the other answers.

mod body;
mod choices;
mod demand;
mod meaning;
mod picture;
mod query;
mod texts;
mod values;

use serde_json::{Value, json};

use self::body::Builder;
use self::demand::Demand;
use self::query::Query;
pub(crate) use self::values::is_invented;
use crate::hints::{Endpoint, Hints, Kind, Relation, ShapeId};
use crate::message::{Answer, Purpose, Request, Response, Server, Source};
use crate::{Condition, words};

const PICTURES: &str = "png jpg jpeg gif webp bmp svg ico";
/// The fields in which servers most often say that all is well.
const USUAL_CODES: [(&str, i64); 3] = [("code", 200), ("errorCode", 0), ("status", 200)];

pub(crate) struct Synthetic<'a, 'h> {
    pub hints: &'a dyn Fn() -> &'h Hints,
    pub condition: Condition,
    pub variant: u32,
}

impl Server for Synthetic<'_, '_> {
    fn answer(&mut self, request: &Request) -> Option<Answer> {
        let name = request.path().splitn(4, '/').nth(3).unwrap_or_default();
        let ending = name.rsplit_once('.').unwrap_or_default().1.to_lowercase();
        let response = match request.purpose {
            Purpose::Picture => picture::of(&request.url),
            _ if words::is_among(&ending, PICTURES) && request.method == "GET" => picture::of(&request.url),
            _ => self.data(request, &ending),
        };
        Some(Answer::new(Source::Synthetic, Ok(response)))
    }
}

impl Synthetic<'_, '_> {
    fn data(&self, request: &Request, ending: &str) -> Response {
        let hints = (self.hints)();
        let endpoints = hints.endpoints_of(request);
        let part = |of: fn(&Endpoint) -> Option<ShapeId>| endpoints.iter().filter_map(|it| of(it)).collect::<Vec<_>>();
        let (bodies, query) = (part(|it| Some(it.body)), Query::of(request));
        let mut builder = Builder::new(hints, &query, self.condition, self.variant);
        let body = Demand::of_body(hints, &bodies);
        let is_event = |part: &Value| part.as_str().is_some_and(|part| part.starts_with("data:"));
        let has_events = body.constants(Relation::Part).iter().any(|it| is_event(&it.value));
        let mut response = match (request.purpose, body.kind()) {
            (Purpose::Socket, _) => {
                Response::new(101, "text/plain", lines(builder.messages(&bodies, !request.body.is_empty()), "", "\n"))
            }
            _ if has_events => events(builder.messages(&bodies, false), &body),
            (_, Some(Kind::Object | Kind::Array | Kind::Number | Kind::Boolean)) => {
                Response::json(200, &builder.body(&bodies))
            }
            (Purpose::Stream, _) => events(vec![builder.sentence().into()], &body),
            (Purpose::Bytes, _) if ending.is_empty() => picture::of(&request.url),
            (Purpose::Bytes, _) => Response::new(200, "application/octet-stream", builder.sentence().repeat(64)),
            _ => match body.constants(Relation::Equal).into_iter().filter(|it| it.is_text()).max_by_key(|it| it.vote) {
                Some(expected) if expected.vote >= 0 => Response::new(200, "text/plain", expected.text()),
                _ if words::is_among(ending, "html htm") => {
                    Response::new(200, "text/html", format!("<html><body><p>{}</p></body></html>", builder.sentence()))
                }
                _ if words::is_among(ending, "txt md lrc")
                    || (request.purpose == Purpose::Json && body.is_declared_text()) =>
                {
                    Response::new(200, "text/plain", builder.sentence())
                }
                _ => Response::json(200, &unread()),
            },
        };
        if response.status == 200 {
            response.status = status(&Demand::of(hints, &part(|it| it.status), 0));
        }
        response.headers.extend(builder.headers(&part(|it| it.headers)));
        response
    }
}

/// An answer of which the code was not seen to read anything.
fn unread() -> Value {
    let mut body = json!({ "success": true, "message": "OK", "data": {} });
    USUAL_CODES.into_iter().for_each(|(name, code)| body[name] = code.into());
    body
}

/// 200, unless the code takes only another status of success.
fn status(demand: &Demand<'_>) -> u16 {
    let taken = demand.constants(Relation::Equal).into_iter().filter(|it| it.vote >= 0);
    let taken = taken.filter_map(|it| u16::try_from(it.value.as_u64()?).ok()).filter(|it| (200..300).contains(it));
    let has_range = !demand.constants(Relation::Bound).is_empty();
    taken.filter(|&status| status != 204 && !has_range).min().unwrap_or(200)
}

fn lines(messages: Vec<Value>, before: &str, after: &str) -> String {
    let line =
        |message: Value| format!("{before}{}{after}", message.as_str().map_or(message.to_string(), str::to_owned));
    messages.into_iter().map(line).collect()
}

/// Server-sent events, with the usual last one if the code looks for it.
fn events(mut messages: Vec<Value>, body: &Demand<'_>) -> Response {
    let sought = [Relation::Equal, Relation::Part].into_iter().flat_map(|relation| body.constants(relation));
    messages.extend(sought.into_iter().any(|it| it.text().contains("[DONE]")).then(|| "[DONE]".into()));
    Response::new(200, "text/event-stream", lines(messages, "data: ", "\n\n"))
}
