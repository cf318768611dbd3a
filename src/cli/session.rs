//! `hapscope session`, `hapscope mcp` and `hapscope sheet`.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use super::flags::TargetFlags;
use super::{Exit, Flags, Global, interrupt, output};
use crate::live::{self, Answer, Outcome, Request, Theme};
use crate::{Error, Result, RunConfig, Session};

/// Set for the process that `session start` leaves in the background.
const IN_BACKGROUND: &str = "HAPSCOPE_IS_SESSION";

#[derive(clap::Args)]
pub(super) struct SessionArgs {
    #[command(subcommand)]
    verb: Verb,
    /// The session's name, for having several at once
    #[arg(long, global = true, value_name = "NAME", default_value = "default", env = "HAPSCOPE_SESSION")]
    name: String,
}

#[derive(clap::Subcommand)]
enum Verb {
    /// Start an app in the background, and show its first screen
    Start {
        /// A project's folder, a HAP, or an installed bundle's name
        app: PathBuf,
        #[command(flatten)]
        picture: Picture,
        #[command(flatten)]
        flags: Box<SessionFlags>,
    },
    /// Show the screen: each component with its reference, its words and its source line
    Look {
        /// Show only this component, such as ref7, with all that it holds and their bounds
        #[arg(value_name = "REFERENCE")]
        within: Option<String>,
        /// Show every component, containers too, with its bounds
        #[arg(long)]
        all: bool,
        #[command(flatten)]
        picture: Picture,
    },
    /// Take steps, and show what changed and what the app threw, logged, requested and ran
    Do {
        /// A step as a script has it, such as 'tapOn: ref7', 'inputText: {into: Search, text: tea}', back or 'wait: 3000'
        #[arg(value_name = "STEP", required = true)]
        steps: Vec<String>,
        #[command(flatten)]
        picture: Picture,
    },
    /// Show in full what the last steps threw, logged, requested and ran
    Log,
    /// Load the source again after an edit, and come back to the same place
    Reload {
        /// Change to this screen, such as 2560x1600@2
        #[arg(long, value_name = "WxH@DENSITY")]
        screen: Option<String>,
        /// Change to this language, such as en-US
        #[arg(long, value_name = "TAG")]
        locale: Option<String>,
        /// Change to this theme
        #[arg(long, value_name = "THEME", value_parser = ["light", "dark"])]
        theme: Option<String>,
        #[command(flatten)]
        picture: Picture,
    },
    /// Take back the last steps, and put the app where it was before them
    Undo {
        /// How many [default: 1]
        steps: Option<usize>,
    },
    /// Explore from here, and list the faults; the session stays where it is
    Explore {
        /// Stop after this many steps [default: 300, or 30 seconds]
        #[arg(long, value_name = "N")]
        steps: Option<u32>,
    },
    /// Run the project's own Hypium tests
    Test {
        /// Run only the cases that match: SUITE, SUITE#CASE or #CASE, where * is any text
        #[arg(long, value_name = "SUITE#CASE")]
        filter: Option<String>,
    },
    /// Draw this screen, or some pages, on several screens and in several languages and themes
    Sheet(SheetFlags),
    /// Save the steps so far as a script
    Save {
        /// The script to write; its screens go into a folder beside it [default: only list the steps]
        script: Option<PathBuf>,
        /// Replace the script if there is one
        #[arg(long)]
        force: bool,
    },
    /// End the session
    Stop,
}

#[derive(clap::Args)]
struct Picture {
    /// Write a screenshot to this .png or .jpg file
    #[arg(long, value_name = "FILE")]
    screenshot: Option<PathBuf>,
}

#[derive(clap::Args)]
struct SessionFlags {
    /// Let go of the app after this long without a request
    #[arg(long, value_name = "TIME", default_value = "30m", value_parser = humantime::parse_duration)]
    idle: Duration,
    /// An environment variable that steps may type as ${NAME}, and whose value is never shown; may be repeated
    #[arg(long = "secret", value_name = "NAME")]
    secrets: Vec<String>,
    #[command(flatten)]
    target: TargetFlags,
}

impl SessionFlags {
    fn session(&self, global: &Global) -> Session {
        global.job(Session::default().secrets(self.secrets.clone()), &self.target).interrupt(interrupt::flag())
    }
}

impl SessionArgs {
    pub fn run(self, global: &Global) -> Result<Exit> {
        let address = live::session_address(&self.name)?;
        let wanted = |picture: &Picture| picture.screenshot.is_some();
        let (request, file) = match self.verb {
            Verb::Start { app, picture, flags } if std::env::var_os(IN_BACKGROUND).is_some() => {
                return Ok(attend(&address, app, wanted(&picture), &flags, global));
            }
            Verb::Start { picture, .. } => {
                picture.screenshot.as_deref().map(live::check_picture_file).transpose()?;
                return show(&start_in_background()?, picture.screenshot.as_deref());
            }
            Verb::Look { within, all, picture } => {
                (Request::Look { within, all, screenshot: wanted(&picture) }, picture.screenshot)
            }
            Verb::Do { steps, picture } => {
                (Request::Do { steps: listed(steps), screenshot: wanted(&picture) }, picture.screenshot)
            }
            Verb::Log => (Request::Log {}, None),
            Verb::Reload { screen, locale, theme, picture } => {
                let dark = theme.map(|theme| theme == "dark");
                (Request::Reload { screen, locale, dark, screenshot: wanted(&picture) }, picture.screenshot)
            }
            Verb::Undo { steps } => (Request::Undo { steps }, None),
            Verb::Explore { steps } => (Request::Explore { steps }, None),
            Verb::Test { filter } => (Request::Test { filter }, None),
            Verb::Sheet(flags) => (flags.request(), Some(flags.output)),
            Verb::Save { script, force } => (Request::Save { script, force }, None),
            Verb::Stop => (Request::Stop {}, None),
        };
        file.as_deref().map(live::check_picture_file).transpose()?;
        show(&address.ask(request)?, file.as_deref())
    }
}

/// Several arguments as one YAML list. A step that a shell has split into words is put together again.
fn listed(steps: Vec<String>) -> String {
    if steps.len() == 1 || steps[0].trim_end().ends_with(':') {
        return steps.join(" ");
    }
    steps.iter().map(|step| format!("- {}\n", step.replace('\n', "\n  "))).collect()
}

/// Runs this very command again as a process that outlives it, and takes that one's first answer.
fn start_in_background() -> Result<Answer> {
    let cannot = |cause: std::io::Error| Error::Input(format!("the session could not be started: {cause}"));
    let mut command = Command::new(std::env::current_exe().map_err(cannot)?);
    command.args(std::env::args_os().skip(1)).env(IN_BACKGROUND, "1");
    detach(command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null()));
    let mut line = String::new();
    if let Some(answers) = command.spawn().map_err(cannot)?.stdout {
        BufReader::new(answers).read_line(&mut line).map_err(cannot)?;
    }
    serde_json::from_str(&line).map_err(|_| Error::NoDevice("the session ended before it had started the app".into()))
}

#[cfg(unix)]
fn detach(command: &mut Command) {
    std::os::unix::process::CommandExt::process_group(command, 0);
}

#[cfg(windows)]
fn detach(command: &mut Command) {
    use std::os::windows::io::{AsRawHandle, RawHandle};
    const NEW_PROCESS_GROUP: u32 = 0x200;
    const NO_WINDOW: u32 = 0x800_0000;
    const INHERIT: u32 = 1;
    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn SetHandleInformation(handle: RawHandle, mask: u32, flags: u32) -> i32;
    }
    // A child inherits these even when it is given others, and whoever reads our output would wait for its end.
    for handle in
        [std::io::stdin().as_raw_handle(), std::io::stdout().as_raw_handle(), std::io::stderr().as_raw_handle()]
    {
        // SAFETY: the call takes no pointer to memory, and only fails for a handle that is not open.
        unsafe { SetHandleInformation(handle, INHERIT, 0) };
    }
    std::os::windows::process::CommandExt::creation_flags(command, NEW_PROCESS_GROUP | NO_WINDOW);
}

/// The life of the process in the background. Its only output is the first answer.
fn attend(address: &live::Address, app: PathBuf, screenshot: bool, flags: &SessionFlags, global: &Global) -> Exit {
    let tell = |answer: Answer| output::print_verbatim(&format!("{}\n", serde_json::json!(answer)));
    let listener = match address.listen() {
        Ok(listener) => listener,
        Err(error) => {
            tell(error.into());
            return Exit::Usage;
        }
    };
    // Opening the page is a step, so that the saved script has it.
    let mut given = RunConfig::default();
    flags.target.apply(&mut given);
    let mut service = flags.session(global).app(app).configure(|config| config.target.page = None).service();
    let (app, page, screen, locale, dark, device) = (None, given.target.page, None, None, None, None);
    let answer = service.answer(Request::Start { app, page, screen, locale, dark, device, screenshot }, Path::new(""));
    let listener = service.is_running().then_some(listener);
    tell(answer);
    listener.into_iter().zip([service]).for_each(|(it, service)| it.serve(service, flags.idle, &interrupt::flag()));
    Exit::Clean
}

/// Prints an answer, and writes its picture.
fn show(answer: &Answer, file: Option<&Path>) -> Result<Exit> {
    match answer.outcome {
        Outcome::Refused | Outcome::DeviceTrouble => output::error(&answer.text),
        _ => output::print(&answer.text),
    }
    if let Some((picture, file)) = answer.picture.as_ref().zip(file) {
        live::write_picture(picture, file)?;
        output::print(format_args!("Picture: {}", file.display()));
    }
    Ok(match answer.outcome {
        Outcome::Done => Exit::Clean,
        Outcome::Failed => Exit::Failed,
        Outcome::Refused => Exit::Usage,
        Outcome::DeviceTrouble => Exit::Device,
        Outcome::Inconclusive => Exit::Inconclusive,
    })
}

#[derive(clap::Args)]
pub(super) struct McpArgs {
    /// The app that the `start` tool runs when it is given none
    app: Option<PathBuf>,
    #[command(flatten)]
    flags: SessionFlags,
}

impl McpArgs {
    pub fn run(self, global: &Global) -> Result<Exit> {
        let session = self.app.into_iter().fold(self.flags.session(global), Session::app);
        live::serve_mcp(session.service(), self.flags.idle, &interrupt::flag()).map(|()| Exit::Clean)
    }
}

#[derive(clap::Args)]
pub(super) struct SheetArgs {
    /// A project's folder, or a HAP
    app: PathBuf,
    #[command(flatten)]
    flags: SheetFlags,
}

#[derive(clap::Args)]
struct SheetFlags {
    /// The .png or .jpg file to write: a new one, or a picture that hapscope made
    #[arg(short, long, value_name = "FILE", default_value = "sheet.png")]
    output: PathBuf,
    /// Pages, destinations and @Preview components [default: all; in a session, where it is]
    #[arg(long = "page", value_name = "NAME", value_delimiter = ',')]
    pages: Vec<String>,
    /// Screens, such as 1080x2340@3,2560x1600@2
    #[arg(long = "screen", value_name = "WxH@DENSITY", value_delimiter = ',')]
    screens: Vec<String>,
    /// Languages, such as zh-Hans-CN,en-US
    #[arg(long = "locale", value_name = "TAG", value_delimiter = ',')]
    locales: Vec<String>,
    /// Themes, such as light,dark
    #[arg(long = "theme", value_name = "THEME", value_delimiter = ',', value_parser = ["light", "dark"])]
    themes: Vec<String>,
}

impl SheetFlags {
    fn request(&self) -> Request {
        let themes = self.themes.iter().map(|theme| if theme == "dark" { Theme::Dark } else { Theme::Light }).collect();
        let (pages, screens, locales) = (self.pages.clone(), self.screens.clone(), self.locales.clone());
        Request::Sheet { app: None, pages, screens, locales, themes }
    }
}

impl SheetArgs {
    pub fn run(self, global: &Global) -> Result<Exit> {
        live::check_picture_file(&self.flags.output)?;
        let mut service = global.job(Session::default().app(self.app), &()).service();
        show(&service.answer(self.flags.request(), Path::new("")), Some(&self.flags.output))
    }
}
