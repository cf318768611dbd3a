//! Finds the endpoints that a request comes from.
//!
//! The stack trace tells, as far as it goes. It ends at the last `await` before the request, so among the endpoints
//! that fit it equally well, those win whose constants make up most of the request.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::{Endpoint, Hints};
use crate::Request;

const METHODS: [&str; 6] = ["GET", "POST", "PUT", "DELETE", "PATCH", "HEAD"];

/// The runs of letters in a text. Numbers are mostly ids and pages, which differ from one request to the next.
fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|token| !token.bytes().all(|c| c.is_ascii_digit()))
}

/// The part of a constant that names a path, without placeholders such as `{id}` and `:id`.
fn path_tokens(word: &str) -> impl Iterator<Item = &str> {
    let path = word.split('?').next().filter(|path| path.contains('/')).unwrap_or_default();
    path.split('/').filter(|segment| !segment.starts_with(['{', ':', '%', '$'])).flat_map(tokens)
}

/// How many of a trace's frames lie in an endpoint's calls, in their order.
fn frames_in(endpoint: &Endpoint, stack: &[(String, u32)]) -> usize {
    let mut calls = &endpoint.calls[..];
    let is_found = |(file, line): &&(String, u32)| {
        let at = calls.iter().position(|call| (call.lines.0..=call.lines.1).contains(line) && call.file == *file);
        at.inspect(|at| calls = &calls[at + 1..]).is_some()
    };
    stack.iter().filter(is_found).count()
}

impl Hints {
    /// The endpoints that fit best. The code may use one answer in many ways, so there may be several.
    pub(crate) fn endpoints_of(&self, request: &Request) -> Vec<&Endpoint> {
        let (path, query) = request.url.split_once('?').unwrap_or((&request.url, ""));
        let body = request.text();
        let in_path: BTreeSet<&str> = tokens(path).collect();
        let values = [query, body].into_iter().flat_map(|text| text.split(|c: char| !c.is_ascii_alphanumeric()));
        let elsewhere: BTreeSet<&str> = values.collect();
        let rank = |endpoint: &Endpoint| {
            let words = || endpoint.words.iter().map(String::as_str);
            let own: BTreeSet<&str> = words().flat_map(tokens).collect();
            let missing: BTreeSet<&str> = words().flat_map(path_tokens).filter(|it| !in_path.contains(it)).collect();
            let mut methods = words().filter(|word| METHODS.iter().any(|it| it.eq_ignore_ascii_case(word))).peekable();
            let has_method = match methods.peek() {
                Some(_) => methods.any(|word| word.eq_ignore_ascii_case(&request.method)),
                None => request.method == "GET",
            };
            let found = own.intersection(&in_path).count();
            let rest = words().filter(|word| elsewhere.contains(word)).count() + own.intersection(&elsewhere).count();
            ((frames_in(endpoint, &request.stack), found, has_method, Reverse(missing.len())), rest)
        };
        let mut ranked: Vec<_> = self.endpoints.iter().map(|endpoint| (rank(endpoint), endpoint)).collect();
        let best = ranked.iter().map(|((rank, _), _)| *rank).max().filter(|(frames, found, ..)| frames + found > 0);
        ranked.retain(|((rank, _), _)| Some(*rank) == best);
        ranked.sort_by_key(|((_, rest), endpoint)| Reverse((*rest, endpoint.calls.len())));
        ranked.into_iter().map(|(_, endpoint)| endpoint).collect()
    }
}
