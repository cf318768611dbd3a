//! The virtual device's network: who answers an app's requests.
//!
//! A request is first held against the network's [`State`], which may make it fail. Then it goes to the present script's
//! answers, the user's rules, the user's HTTP Archive, and last to a real server or to one that is invented from the app's
//! [`Hints`].

mod analysis;
mod archive;
mod condition;
pub mod hints;
mod journal;
mod live;
mod message;
mod rules;
mod synthetic;
mod words;

use std::path::PathBuf;

use hapscope_files::FileError;

pub use self::analysis::expectations;
use self::archive::Archive;
pub use self::condition::{Condition, State};
pub use self::hints::Hints;
use self::journal::Journal;
pub use self::live::AllowedHost;
use self::live::Live;
use self::message::Server;
pub use self::message::{Answer, Failure, Purpose, Request, Response, Source};
pub use self::rules::Rule;
use self::rules::Rules;
use self::synthetic::Synthetic;

const ARCHIVE_MEGABYTES: u64 = 256;
/// The limit of the platform's HTTP client.
const MOST_REDIRECTS: usize = 30;
/// How long the platform's HTTP client waits, unless it is told otherwise.
const TIMEOUT_MS: u64 = 60_000;

/// Who answers what the user's own answers do not.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Offline,
    Synthetic,
    Live(Vec<AllowedHost>),
}

#[derive(Debug, Clone, Default)]
pub struct Options {
    pub mode: Mode,
    pub har: Option<PathBuf>,
    pub rules: Vec<Rule>,
}

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{0}")]
    Invalid(String),
}

pub struct Network {
    invents: bool,
    state: State,
    script: Option<Archive>,
    rules: Rules,
    archive: Option<Archive>,
    live: Option<Live>,
    journal: Journal,
}

impl Network {
    pub fn new(Options { mode, har, rules }: Options) -> Result<Self, Error> {
        let read = |path: PathBuf| {
            let text = hapscope_files::read_text(&path, ARCHIVE_MEGABYTES)?;
            Archive::parse(&text).map_err(|cause| Error::Invalid(format!("{}: {cause}", path.display())))
        };
        Ok(Self {
            invents: mode == Mode::Synthetic,
            state: State::default(),
            script: None,
            rules: Rules::read(&rules)?,
            archive: har.map(read).transpose()?,
            live: if let Mode::Live(hosts) = mode { Some(Live::new(hosts)) } else { None },
            journal: Journal::default(),
        })
    }

    /// Whether there is a server behind the user's own answers, be it invented or real.
    pub fn has_server(&self) -> bool {
        self.invents || self.live.is_some()
    }

    /// Whether such a server can be reached at present.
    pub fn reaches_servers(&self) -> bool {
        self.has_server() && !self.is_all(Condition::Offline) && !self.is_all(Condition::NoServer)
    }

    /// Whether the device says that it has a connection.
    pub fn is_online(&self) -> bool {
        let has_answers = self.script.is_some() || self.archive.is_some() || !self.rules.is_empty();
        self.reaches_servers() || (has_answers && !self.is_all(Condition::Offline))
    }

    fn is_all(&self, condition: Condition) -> bool {
        self.state.condition == condition && self.state.url.is_none()
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn set_state(&mut self, state: State) {
        self.state = state;
    }

    /// Starts afresh for a script, with the JSON of the answers that it carries.
    pub fn begin_script(&mut self, answers: Option<&[u8]>) -> Result<(), Error> {
        self.script = answers.map(Archive::carried).transpose().map_err(Error::Invalid)?;
        self.state = State::default();
        self.journal.begin_script();
        self.rewind();
        Ok(())
    }

    /// Has the recorded answers begin again, as they must for an app whose data is cleared.
    pub fn rewind(&mut self) {
        self.archive.iter_mut().chain(&mut self.script).for_each(Archive::rewind);
    }

    /// An HTTP Archive of the usual answers so far, and whether it is whole.
    pub fn archive(&self) -> (String, bool) {
        let (exchanges, is_whole) = self.journal.without_credentials(false);
        (archive::write(&exchanges), is_whole)
    }

    /// What servers have answered since the script began, as a script carries it, and whether that is all.
    pub fn recent_answers(&self) -> (String, bool) {
        let (exchanges, is_whole) = self.journal.without_credentials(true);
        (archive::carry(&exchanges), is_whole)
    }

    /// Answers a request, through its redirects. `hints` is called only if an answer has to be invented.
    pub fn answer<'h>(&mut self, mut request: Request, hints: &dyn Fn() -> &'h Hints) -> Answer {
        let ((condition, variant), timeout) = (self.state.of(&request), request.timeout_ms.unwrap_or(TIMEOUT_MS));
        let mut synthetic = Synthetic { hints, condition, variant };
        let mut answer = condition.failure(&request).unwrap_or_else(|| {
            for _ in 0..=MOST_REDIRECTS {
                let answer = self.hop(&request, &mut synthetic);
                match answer.outcome.as_ref().ok().and_then(|response| redirected(&request, response)) {
                    Some(next) => request = next,
                    None => return answer,
                }
            }
            Answer::new(Source::Failed, Err(Failure::TooManyRedirects))
        });
        if condition == Condition::Slow {
            (answer.delay_ms, answer.injected) = (condition::SLOW_MS, Some(condition));
        }
        if answer.delay_ms > timeout || answer.outcome == Err(Failure::TimedOut) {
            (answer.outcome, answer.source, answer.delay_ms) = (Err(Failure::TimedOut), Source::Failed, timeout);
        }
        answer
    }

    fn hop(&mut self, request: &Request, synthetic: &mut Synthetic<'_, '_>) -> Answer {
        let (condition, is_usual) = (synthetic.condition, synthetic.variant == 0);
        let has_server = condition != Condition::NoServer;
        let servers: [Option<&mut dyn Server>; 5] = [
            self.script.as_mut().map(|it| it as _),
            Some(&mut self.rules),
            self.archive.as_mut().map(|it| it as _),
            self.live.as_mut().filter(|_| has_server).map(|it| it as _),
            Some(synthetic as _).filter(|_| has_server && self.invents),
        ];
        let answer = servers.into_iter().flatten().find_map(|server| server.answer(request));
        let answer = answer.unwrap_or_else(|| Answer::new(Source::Failed, Err(Failure::Unanswered)));
        let is_invented = answer.source == Source::Synthetic;
        // An invented picture depends on its address alone, and would only make an archive large.
        if let Ok(response) = &answer.outcome
            && answer.source != Source::Failed
            && !(is_invented && request.purpose == Purpose::Picture)
        {
            let is_usual = !is_invented || (is_usual && matches!(condition, Condition::Normal | Condition::Slow));
            self.journal.add(request, response, answer.source, is_usual);
        }
        answer
    }
}

/// The request that a redirect leads to. As with curl, credentials stay with their host.
fn redirected(request: &Request, response: &Response) -> Option<Request> {
    let is_redirect = matches!(response.status, 301..=303 | 307 | 308) && !request.keeps_redirects;
    let from = url::Url::parse(&request.url).ok().filter(|_| is_redirect)?;
    let to = from.join(response.header("location")?).ok()?;
    let mut next = Request { url: to.to_string(), ..request.clone() };
    if from.origin() != to.origin() {
        next.headers.retain(|(name, _)| !journal::is_credential(name));
    }
    if response.status <= 303 && request.method != "HEAD" {
        (next.method, next.body) = ("GET".to_owned(), Vec::new());
    }
    Some(next)
}
