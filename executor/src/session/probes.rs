//! Fetching what the app's probes report.

use hapscope_datahub::{BJC_FILE_PREFIX, BjcCounts, Journal, Measurements};

use crate::error::{Error, Result};
use crate::hdc::Link;
use crate::sandbox::{Route, Sandbox};

/// Calls `onDump` in the app's abilities, which makes the probes write out their full counts.
const DUMP: &str = "aa dump -c -l";
/// What the user is told when there is no other way to the counts.
pub(super) const BY_DUMP: &str = "coverage comes through `aa dump`, which misses workers and the step of a crash";
const NO_PROBES: &str =
    "the app is running but reports no coverage; check that it is a debug build of the instrumented copy";

/// Which probes an app has, with the decoder for what they report.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Probes {
    /// Ours.
    Journal(Journal),
    /// Those of hvigor's coverage mode. They report only when asked, so a crash loses its own step's hits.
    Bjc(BjcCounts),
}

/// What a look into the sandbox found.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Found {
    Hits(Vec<u32>),
    /// `hdc -b` was refused. That is natural until the app has run.
    Refusal(String),
    /// The journal may begin with an earlier run's records.
    Leftovers,
    /// Why there is no journal to read. That too is natural until the app has run.
    NoJournal(String),
}

pub(super) struct Flushed {
    pub hits: Vec<u32>,
    /// What the user should be told, if the app is running.
    pub trouble: Option<String>,
}

pub(super) struct ProbeChannel {
    pub sandbox: Sandbox,
    link: Link,
    probes: Probes,
    /// Where bjc writes its files.
    cache_folder: String,
    /// Whether files of an earlier run may still be in the sandbox.
    maybe_stale: bool,
    /// Hits that have been decoded, but not yet handed over.
    pending: Vec<u32>,
}

impl ProbeChannel {
    pub fn new(link: Link, sandbox: Sandbox, probes: Probes, module: &str, is_fresh_install: bool) -> Self {
        let cache_folder = format!("/data/storage/el2/base/haps/{module}/cache");
        Self { sandbox, link, probes, cache_folder, maybe_stale: !is_fresh_install, pending: Vec::new() }
    }

    /// Whether these probes can report without a way into the sandbox.
    pub fn reports_in_dump(&self) -> bool {
        matches!(self.probes, Probes::Journal(_))
    }

    /// Deletes what an earlier run left, so that it does not count as this one's. The app must be stopped.
    pub async fn clear_leftovers(&mut self) -> Result<()> {
        match self.remove_stale_files().await {
            Err(Error::Refused { .. }) => Ok(()),
            other => other,
        }
    }

    async fn remove_stale_files(&mut self) -> Result<()> {
        if self.maybe_stale {
            let paths = match &self.probes {
                Probes::Journal(journal) => vec![journal.path().to_owned()],
                Probes::Bjc(_) => self.bjc_files().await?,
            };
            for path in paths {
                self.sandbox.remove(&path).await?;
            }
            self.maybe_stale = false;
        }
        Ok(())
    }

    /// The probes hit since the last look.
    pub async fn poll(&mut self) -> Result<Found> {
        let found = if self.reports_in_dump() { self.read_journal().await } else { self.read_bjc().await };
        match found {
            Err(Error::Refused { reason, .. }) if self.sandbox.route() == Some(Route::Hdc) => {
                Ok(Found::Refusal(reason))
            }
            Err(Error::Sandbox(reason)) if self.reports_in_dump() => {
                self.sandbox.distrust(&reason);
                Ok(Found::NoJournal(reason))
            }
            other => other,
        }
    }

    async fn read_journal(&mut self) -> Result<Found> {
        let Probes::Journal(journal) = &mut self.probes else { return Ok(Found::Hits(Vec::new())) };
        if self.sandbox.route().is_none() {
            return Ok(Found::Hits(journal.feed_dump(&self.link.shell(DUMP).await?)?));
        }
        let mut tail = self.sandbox.tail(journal.path(), journal.offset(), journal.recent()).await?;
        if tail.is_another_file {
            tail = self.sandbox.tail(journal.path(), 0, &[]).await?;
            journal.rewind();
        }
        if journal.offset() == 0 && tail.bytes.is_empty() {
            return Ok(Found::NoJournal("it is missing".to_owned()));
        }
        if self.maybe_stale && !tail.bytes.is_empty() {
            // One header is the process that has just started. More may be its workers', or an earlier run's.
            if tail.bytes.split(|&byte| byte == b'\n').filter(|line| line.starts_with(b"@")).count() > 1 {
                return Ok(Found::Leftovers);
            }
            self.maybe_stale = false;
        }
        Ok(Found::Hits(journal.feed(&tail.bytes)?))
    }

    async fn read_bjc(&mut self) -> Result<Found> {
        // This run's files come only with a dump, so any that are there before the first are an earlier run's.
        self.remove_stale_files().await?;
        self.link.shell(&format!("{DUMP} >/dev/null")).await?;
        for path in self.bjc_files().await? {
            let content = self.sandbox.tail(&path, 0, &[]).await?.bytes;
            if let Probes::Bjc(counts) = &mut self.probes {
                self.pending.extend(counts.feed(&content)?);
            }
            self.sandbox.remove(&path).await?;
        }
        Ok(Found::Hits(std::mem::take(&mut self.pending)))
    }

    /// Oldest first.
    async fn bjc_files(&self) -> Result<Vec<String>> {
        let mut names = self.sandbox.list(&self.cache_folder).await?;
        names.retain(|name| name.starts_with(BJC_FILE_PREFIX));
        names.sort();
        Ok(names.iter().map(|name| format!("{}/{name}", self.cache_folder)).collect())
    }

    /// Has the app write out its full counts, and reads them. This comes before anything that ends its process.
    ///
    /// The app also gives its totals directly, which makes up for whatever the journal lacks.
    pub async fn flush(&mut self) -> Result<Flushed> {
        let has_journal = self.reports_in_dump() && self.sandbox.route().is_some();
        let dump = if has_journal { self.link.shell(DUMP).await? } else { String::new() };
        let (mut hits, unread) = match self.poll().await? {
            Found::Hits(hits) => (hits, None),
            Found::NoJournal(why) => (Vec::new(), Some(why)),
            _ => (Vec::new(), None),
        };
        let totals = match &mut self.probes {
            Probes::Journal(journal) => journal.catch_up(&dump),
            Probes::Bjc(_) => None,
        };
        let trouble = unread.map(|why| match totals {
            Some(_) => format!("the probes' journal cannot be read ({why}); {BY_DUMP}"),
            None => NO_PROBES.to_owned(),
        });
        hits.extend(totals.into_iter().flatten());
        Ok(Flushed { hits, trouble })
    }

    pub fn process_ended(&mut self) {
        match &mut self.probes {
            Probes::Journal(journal) => journal.process_ended(),
            Probes::Bjc(counts) => counts.process_ended(),
        }
    }

    pub fn data_cleared(&mut self) {
        if let Probes::Journal(journal) = &mut self.probes {
            journal.rewind();
        }
        self.maybe_stale = false;
    }

    pub fn measurements(&self) -> &Measurements {
        match &self.probes {
            Probes::Journal(journal) => journal.measurements(),
            Probes::Bjc(counts) => counts.measurements(),
        }
    }
}
