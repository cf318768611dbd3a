//! The user's short answers: `[[request]]` in `hapscope.toml`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use hapscope_files::FileError;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::condition::holds;
use crate::message::{Answer, Request, Response, Server, Source, is_method};
use crate::{Condition, Error};

const FILE_MEGABYTES: u64 = 64;
/// The key under which the `toml` crate hands on a date.
const TOML_DATE: &str = "$__toml_private_datetime";

/// What some requests are answered with. `docs/network.md` describes the fields.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Rule {
    pub url: String,
    pub method: Option<String>,
    pub sent: Option<String>,
    pub status: Option<u16>,
    #[serde(default)]
    pub headers: BTreeMap<String, String>,
    pub json: Option<Value>,
    pub text: Option<String>,
    pub file: Option<PathBuf>,
    pub fail: Option<Condition>,
}

impl Rule {
    /// What is wrong with it.
    pub fn mistake(&self) -> Option<&'static str> {
        let bodies = [self.json.is_some(), self.text.is_some(), self.file.is_some(), self.fail.is_some()];
        if bodies.into_iter().filter(|&is_given| is_given).count() > 1 {
            Some("give only one of `json`, `text`, `file` and `fail`")
        } else if self.fail.is_some_and(|condition| condition.failure(&Request::default()).is_none()) {
            Some("`fail` is offline, timeout, unauthorized, server-error or not-json")
        } else if self.fail.is_some() && (self.status.is_some() || !self.headers.is_empty()) {
            Some("a request that fails has no `status` or `headers`")
        } else if self.method.as_deref().is_some_and(|method| !is_method(method)) {
            Some("`method` is a word such as GET or POST; leave it out for any")
        } else if self.json.as_ref().is_some_and(|json| json.to_string().contains(TOML_DATE)) {
            Some("JSON has no dates or times, so put those of `json` in quotes")
        } else if self.status.is_some_and(|status| !(100..600).contains(&status)) {
            Some("a `status` is from 100 to 599")
        } else {
            self.url.trim().is_empty().then_some("`url` is empty; write \"*\" for every request")
        }
    }

    fn response(&self) -> Result<Response, Error> {
        let body = match (&self.json, &self.text, &self.file) {
            (Some(json), ..) => json.to_string().into_bytes(),
            (_, Some(text), _) => text.clone().into_bytes(),
            (.., Some(path)) if path.extension().is_some_and(|ending| ending == "json" || ending == "txt") => {
                hapscope_files::read_text(path, FILE_MEGABYTES)?.into_bytes()
            }
            (.., Some(path)) => {
                if path.metadata().map_err(FileError::at(path))?.len() > FILE_MEGABYTES << 20 {
                    return Err(Error::Invalid(format!("{}: it is larger than {FILE_MEGABYTES} MB", path.display())));
                }
                std::fs::read(path).map_err(FileError::at(path))?
            }
            _ => Vec::new(),
        };
        let media_type = match str::from_utf8(&body) {
            Ok(text) if serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok() => "application/json",
            Ok(_) => "text/plain",
            Err(_) => "application/octet-stream",
        };
        let mut response = Response::new(self.status.unwrap_or(200), media_type, body);
        response.headers.retain(|(name, _)| self.headers.keys().all(|given| !given.eq_ignore_ascii_case(name)));
        response.headers.extend(self.headers.clone());
        Ok(response)
    }
}

/// The first rule that fits a request answers it.
#[derive(Default)]
pub(crate) struct Rules(Vec<(Rule, Response)>);

impl Rules {
    pub fn read(rules: &[Rule]) -> Result<Self, Error> {
        let read = |rule: &Rule| match rule.mistake() {
            Some(cause) => Err(Error::Invalid(format!("the request rule for `{}`: {cause}", rule.url))),
            None => Ok((rule.clone(), rule.response()?)),
        };
        rules.iter().map(read).collect::<Result<_, _>>().map(Self)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Server for Rules {
    fn answer(&mut self, request: &Request) -> Option<Answer> {
        let (rule, response) = self.0.iter().find(|(rule, _)| {
            holds(&request.url, rule.url.trim())
                && rule.method.as_ref().is_none_or(|method| method.trim().eq_ignore_ascii_case(&request.method))
                && rule.sent.as_ref().is_none_or(|part| holds(request.text(), part))
        })?;
        match rule.fail {
            Some(condition) => condition.failure(request),
            None => Some(Answer::new(Source::Rule, Ok(response.clone()))),
        }
    }
}
