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
        // There may be tens of thousands of endpoints, so the two weightiest measures thin them out first.
        let mut candidates = Vec::from_iter(&self.endpoints);
        let frames = keep_best(&mut candidates, |endpoint| frames_in(endpoint, &request.stack));
        let found = keep_best(&mut candidates, |endpoint| {
            let own = endpoint.words.iter().flat_map(|word| tokens(word));
            BTreeSet::from_iter(own.filter(|token| in_path.contains(token))).len()
        });
        if frames + found == 0 {
            return Vec::new();
        }
        keep_best(&mut candidates, |endpoint| {
            let words = || endpoint.words.iter().map(String::as_str);
            let missing: BTreeSet<&str> = words().flat_map(path_tokens).filter(|it| !in_path.contains(it)).collect();
            let mut methods = words().filter(|word| METHODS.iter().any(|it| it.eq_ignore_ascii_case(word))).peekable();
            let has_method = match methods.peek() {
                Some(_) => methods.any(|word| word.eq_ignore_ascii_case(&request.method)),
                None => request.method == "GET",
            };
            (has_method, Reverse(missing.len()))
        });
        candidates.sort_by_cached_key(|endpoint| {
            let words = || endpoint.words.iter().map(String::as_str);
            let own = BTreeSet::from_iter(words().flat_map(tokens).filter(|token| elsewhere.contains(token)));
            Reverse((words().filter(|word| elsewhere.contains(word)).count() + own.len(), endpoint.calls.len()))
        });
        candidates
    }
}

/// Keeps the endpoints with the highest score, and gives that.
fn keep_best<S: Ord + Copy + Default>(endpoints: &mut Vec<&Endpoint>, score: impl Fn(&Endpoint) -> S) -> S {
    let scores = Vec::from_iter(endpoints.iter().map(|endpoint| score(endpoint)));
    let (best, mut scores) = (scores.iter().copied().max().unwrap_or_default(), scores.iter());
    endpoints.retain(|_| scores.next() == Some(&best));
    best
}
