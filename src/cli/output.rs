//! Where results go: standard output, standard error, the browser and the exit code.

use std::ffi::OsStr;
use std::fmt::Display;
use std::io::{self, Write};
use std::process;

use console::style;
use serde::Serialize;

use crate::text::printable;
use crate::{Error, ErrorKind, Result};

/// How a command ended. The numbers are the program's exit codes, and never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Exit {
    Clean = 0,
    Failed = 1,
    Usage = 2,
    Device = 3,
    Inconclusive = 4,
    Interrupted = 130,
}

impl Exit {
    /// Of several runs, one that failed says more than one that could not be judged.
    pub fn gravity(self) -> (bool, u8) {
        (!matches!(self, Self::Clean | Self::Inconclusive), self as u8)
    }
}

impl From<ErrorKind> for Exit {
    fn from(kind: ErrorKind) -> Self {
        match kind {
            ErrorKind::Input => Self::Usage,
            ErrorKind::Device => Self::Device,
            ErrorKind::App => Self::Inconclusive,
            ErrorKind::Interrupted => Self::Interrupted,
        }
    }
}

/// Prints an error, and gives its exit code.
pub(super) fn fail(cause: &Error) -> Exit {
    error(cause);
    cause.kind().into()
}

/// Opens a page in the browser.
pub(super) fn open(page: impl AsRef<OsStr>) {
    if let Err(cause) = open::that_detached(&page) {
        warn(format_args!("no browser could be started ({cause}); open {} yourself", page.as_ref().display()));
    }
}

/// Prints a line of the result, for people. Control characters in it are shown, not sent to the terminal.
pub(super) fn print(text: impl Display) {
    print_verbatim(&format!("{}\n", printable(&text.to_string())));
}

/// Prints the result as JSON.
pub(super) fn print_json(value: &impl Serialize) -> Result<()> {
    let json = serde_json::to_string_pretty(value).map_err(Error::input)?;
    print_verbatim(&format!("{json}\n"));
    Ok(())
}

/// Prints exactly `text`. A reader that has gone away, as `head` does, is no error.
pub(super) fn print_verbatim(text: &str) {
    let mut out = io::stdout().lock();
    if let Err(cause) = out.write_all(text.as_bytes()).and_then(|()| out.flush())
        && cause.kind() != io::ErrorKind::BrokenPipe
    {
        error(format_args!("cannot write to standard output: {cause}"));
        process::exit(Exit::Usage as i32);
    }
}

/// Prints a line of progress on standard error.
pub(super) fn note(text: impl Display) {
    to_stderr("", text);
}

/// Prints a warning on standard error.
pub(super) fn warn(text: impl Display) {
    to_stderr(style("warning: ").for_stderr().yellow().bold(), text);
}

/// Prints an error on standard error.
pub(super) fn error(text: impl Display) {
    to_stderr(style("error: ").for_stderr().red().bold(), text);
}

/// Prints a line on standard error, after a label that may have a colour.
pub(super) fn to_stderr(label: impl Display, text: impl Display) {
    // With standard error closed there is nowhere left to complain.
    let _ = writeln!(io::stderr(), "{label}{}", printable(&text.to_string()));
}
