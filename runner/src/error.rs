//! Why a job could not be done.

use std::fmt::Display;

use hapscope_checks::BaselineError;
use hapscope_datahub::RunError;
use hapscope_files::FileError;
use hapscope_policies::PolicyError;
use hapscope_scenarios::ScriptError;

/// Why a job could not be done. The text of each names what is wrong, and what to try.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A setting or a file is wrong.
    #[error("{0}")]
    Input(String),
    /// A file could not be read or written.
    #[error(transparent)]
    File(#[from] FileError),
    /// A run folder could not be read or written.
    #[error(transparent)]
    Folder(#[from] RunError),
    /// A script or a usage is wrong.
    #[error(transparent)]
    Script(#[from] ScriptError),
    /// The baseline could not be read or written.
    #[error(transparent)]
    Baseline(#[from] BaselineError),
    /// The policy could not be made, or could not decide.
    #[error(transparent)]
    Policy(#[from] PolicyError),
    /// The device was lost, refused the app, or runs another build of it.
    #[error(transparent)]
    Device(#[from] hapscope_executor::Error),
    /// No device could be reached.
    #[error("{0}")]
    NoDevice(String),
    /// The app with this bundle name never showed a page, so no script could be made on it.
    #[error("{0} never showed a page")]
    NoPage(String),
    /// Ctrl-C came before there was a run to save.
    #[error("interrupted")]
    Interrupted,
}

/// Whose trouble an [`Error`] is. The command line's exit code goes by it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ErrorKind {
    /// A flag, a setting or a file.
    Input,
    /// The device, or the link to it.
    Device,
    /// The app, which could not be tested.
    App,
    /// Nobody's: the user stopped the job.
    Interrupted,
}

impl Error {
    /// Bad input, from any error that names its own file and cause: `.map_err(Error::input)`.
    pub fn input(cause: impl Display) -> Self {
        Self::Input(cause.to_string())
    }

    /// Whose trouble this is.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::Interrupted | Self::Device(hapscope_executor::Error::Interrupted) => ErrorKind::Interrupted,
            Self::Device(error) if !error.is_bad_input() => ErrorKind::Device,
            Self::NoDevice(_) => ErrorKind::Device,
            Self::NoPage(_) => ErrorKind::App,
            _ => ErrorKind::Input,
        }
    }
}

/// The result of a job.
pub type Result<T, E = Error> = std::result::Result<T, E>;
