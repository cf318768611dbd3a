//! The permissions, personal data and hosts that a run used.

use std::collections::BTreeMap;

use serde::Serialize;

use super::RunFolder;
use crate::privacy::{PERMISSION_PREFIX, WATCHED_PERMISSIONS};
use crate::{SignKind, SourcePosition};

/// What the app used in a run. Only the virtual device tells.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PrivacySummary {
    /// The permissions that calls needed, such as `ohos.permission.INTERNET`.
    pub permissions: Vec<Usage>,
    /// Those that the app declares and no call needed. Code that did not run may need them.
    pub unused_permissions: Vec<String>,
    /// Those that the app declares and whose use the device cannot see.
    pub unwatched_permissions: Vec<String>,
    /// What was read, such as `the location`.
    pub personal_data: Vec<Usage>,
    /// With their schemes, such as `https://example.com`.
    pub hosts: Vec<Usage>,
}

/// One row of a [`PrivacySummary`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Usage {
    pub name: String,
    /// Uses at one line in one step count once.
    pub count: usize,
    pub first_step: usize,
    /// `file:line` of the first.
    pub location: Option<String>,
    #[serde(skip)]
    pub source: Option<SourcePosition>,
}

#[derive(Default)]
struct Rows(BTreeMap<String, Usage>);

impl Rows {
    fn add(&mut self, name: &str, first_step: usize, source: Option<&SourcePosition>) {
        let first = |name: &String| Usage {
            name: name.clone(),
            count: 0,
            first_step,
            location: source.map(ToString::to_string),
            source: source.cloned(),
        };
        self.0.entry(name.to_owned()).or_insert_with_key(first).count += 1;
    }
}

impl PrivacySummary {
    pub(super) fn of(run: &RunFolder) -> Option<Self> {
        let declared = run.info().permissions.as_ref()?;
        let [mut permissions, mut data, mut hosts] = <[Rows; 3]>::default();
        for step in run.steps() {
            let needed = step.signs(SignKind::Permission).map(|sign| (&*sign.text, &sign.source));
            for (name, source) in needed.chain(step.requests.iter().map(|request| ("INTERNET", &request.source))) {
                permissions.add(&format!("{PERMISSION_PREFIX}{name}"), step.number, source.as_ref());
            }
            step.personal_data().for_each(|(name, source)| data.add(name, step.number, source));
            for request in &step.requests {
                let end = request.url.match_indices('/').nth(2).map_or(request.url.len(), |(at, _)| at);
                hosts.add(&request.url[..end], step.number, request.source.as_ref());
            }
        }
        let is_watched = |name: &String| {
            WATCHED_PERMISSIONS.iter().any(|(watched, _)| name.strip_prefix(PERMISSION_PREFIX) == Some(watched))
        };
        let (unused_permissions, unwatched_permissions) =
            declared.iter().filter(|name| !permissions.0.contains_key(*name)).cloned().partition(is_watched);
        let [permissions, personal_data, hosts] = [permissions, data, hosts].map(|it| it.0.into_values().collect());
        Some(Self { permissions, unused_permissions, unwatched_permissions, personal_data, hosts })
    }
}
