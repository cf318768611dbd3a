//! Tells whether something that the device invented led to a fault.
//!
//! While the app runs, each statement only notes when it last ran, and each gap or simulated call notes the place that
//! it answered ([`history`]). Once there is a fault, the source is read ([`read`], [`program`]) and searched backwards
//! from the failing expression ([`search`]): through the values that it was computed from, the conditions that led to
//! it, and the assignments that would have given it another value, had they not been skipped.

mod history;
mod program;
mod read;
mod search;

use std::sync::{Arc, Mutex};

use rquickjs::{Ctx, TypedArray};
use rustc_hash::FxHashMap;

pub(crate) use self::history::{Given, Tick};
use self::history::{History, INJECTED, Origin, Stamps};
use self::program::Program;
use self::search::Search;
use crate::Frame;
use crate::package::Package;

/// An answer is used, and shown in the next frame, within this time.
const FRESH_MS: i64 = 40;

/// The causes of an error that does not end the app are sought so many times for one line. The last answer then stands.
const MOST_SEARCHES: u8 = 3;

/// How a process came to fail.
#[derive(Clone, Copy)]
pub(crate) enum Symptom<'a> {
    /// An error with this message was thrown.
    Error(&'a str),
    /// It ran out of time or of memory.
    Exhaustion,
}

/// What is known of one installed app. Its processes share it.
pub(crate) struct Blame {
    package: Arc<Package>,
    history: History,
    program: Program,
    /// For each such line: how often that was done, and what it gave.
    searched: FxHashMap<(String, u32), (u8, Vec<String>)>,
}

pub(crate) type SharedBlame = Arc<Mutex<Blame>>;

impl Blame {
    pub(crate) fn new(package: Arc<Package>) -> SharedBlame {
        let (history, program, searched) = Default::default();
        Arc::new(Mutex::new(Self { package, history, program, searched }))
    }

    /// Forgets what the app has done, as its data is cleared.
    pub(crate) fn forget(&mut self) {
        self.history = History::default();
    }

    pub(crate) fn begin_process(&mut self) {
        self.history.begin_process();
    }

    pub(crate) fn now(&self) -> Tick {
        self.history.now()
    }

    /// The stamps of a compiled file's statements, and the clock that they are set from.
    pub(crate) fn stamps<'js>(&mut self, ctx: &Ctx<'js>, path: &str) -> rquickjs::Result<Vec<TypedArray<'js, f64>>> {
        let count = self.package.stamp_count(path);
        if count == 0 {
            return Ok(Vec::new());
        }
        let stamps = self.history.files.entry(path.to_owned()).or_insert_with(|| Stamps::new(count));
        Ok(vec![stamps.share(ctx)?, self.history.clock.share(ctx)?])
    }

    pub(crate) fn note(&mut self, given: Given) {
        self.history.note(given);
    }

    /// The statement that began last, if that was after `since`.
    pub(crate) fn last_statement(&self, since: Tick) -> Option<Frame> {
        let latest = self.history.files.iter().filter_map(|(path, stamps)| Some((stamps.latest()?, path))).max();
        let ((_, slot), path) = latest.filter(|((tick, _), _)| *tick > since.max(self.history.born))?;
        let (line, column) = self.package.stamped(path)[slot].position;
        Some(Frame { function: "anonymous".to_owned(), file: path.clone(), line, column })
    }

    /// The names of the gaps, simulated calls and injected failures that led to a fault with these frames, in order.
    pub(crate) fn suspects(&mut self, symptom: Symptom<'_>, frames: &[Frame], now_ms: i64) -> Vec<String> {
        let last = self.last_statement(0);
        let frames = if frames.is_empty() { last.as_slice() } else { frames };
        let mut names = self.search(now_ms, true, |search| search.suspects(symptom, frames)).unwrap_or_default();
        // Many requests pass one line, and only the last is seen there. A fault that does not follow a failure at once
        // may come of an earlier answer instead.
        let is_fresh =
            |it: &history::Invention| it.given.origin == Origin::Injected && now_ms - it.given.time <= FRESH_MS;
        if names.iter().any(|name| name.starts_with(INJECTED)) && !self.history.inventions.values().any(is_fresh) {
            let earlier = self.search(now_ms, false, |search| search.suspects(symptom, frames)).unwrap_or_default();
            names.extend(earlier.into_iter().filter(|name| !names.contains(name)).collect::<Vec<_>>());
        }
        names
    }

    /// The same for an error that the app lives through, and so may meet at every step.
    pub(crate) fn causes(&mut self, message: &str, frames: &[Frame], now_ms: i64) -> Vec<String> {
        let Some(place) = frames.first().map(|frame| (frame.file.clone(), frame.line)) else { return Vec::new() };
        let (searches, mut names) = self.searched.get(&place).cloned().unwrap_or_default();
        if searches == 0 || (searches < MOST_SEARCHES && !names.is_empty()) {
            names = self.suspects(Symptom::Error(message), frames, now_ms);
            self.searched.insert(place, (searches + 1, names.clone()));
        }
        names
    }

    /// Whether a server's answer has been made up since the app's data was cleared.
    pub(crate) fn has_invented_answers(&self) -> bool {
        self.history.inventions.values().any(|invention| invention.given.origin == Origin::Answer)
    }

    /// Ends the loop that is running, if only a gap keeps it going. Gives the gap's name, and the loop's `file:line`.
    pub(crate) fn end_loop_on_gap(&mut self, now_ms: i64) -> Option<(String, String)> {
        let (name, statement) = self.search(now_ms, false, |search| search.loop_on_gap())??;
        let statement = &self.program.statements[statement];
        let file = &self.program.files[statement.file];
        self.history.files.get(&file.path)?.end_loop(statement.slot?);
        Some((name, format!("{}:{}", file.path, self.package.stamped(&file.path)[statement.slot?].position.0)))
    }

    /// Reads the files that have been loaded since the last search. Where nothing was invented, there is no search.
    fn search<T>(&mut self, now_ms: i64, sees_failures: bool, ask: impl FnOnce(&Search<'_>) -> T) -> Option<T> {
        self.history.inventions.values().find(|invention| invention.given.origin != Origin::Real)?;
        let Self { package, history, program, .. } = self;
        hapscope_arkts::with_deep_stack(|| {
            let mut unread: Vec<_> =
                history.files.keys().filter(|path| !program.file_ids.contains_key(*path)).collect();
            unread.sort();
            for path in unread {
                let (text, stamped) = (package.files.text(path)?, package.stamped(path));
                read::file(program, path, &text, &stamped, &|specifier| package.resolve(path, specifier));
                if let Some((&file, decompiled)) = program.file_ids.get(path).zip(package.decompiled(path)) {
                    let places = decompiled.places.iter().rev();
                    program.files[file].shown = places.map(|&(offset, it)| ((it.line, it.column), offset)).collect();
                }
            }
            Some(ask(&Search::new(program, history, now_ms, sees_failures)))
        })
    }
}
