use std::io;
use std::path::{Path, PathBuf};

use hapscope_arkts::ProjectError;
use hapscope_files::FileError;

/// Why a project could not be instrumented or written out. A syntax error is no such reason.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum InstrumentError {
    #[error(transparent)]
    Project(#[from] ProjectError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error("`{pattern}` in instrument.{setting} is not a valid pattern: {reason}")]
    Pattern { setting: &'static str, pattern: String, reason: String },
    #[error("{} is already an instrumented copy; name the original project", .0.display())]
    AlreadyInstrumented(PathBuf),
    #[error("{} has no module with an ability, so there is nothing to start", .0.display())]
    NoAbility(PathBuf),
    #[error("{}: {reason}", path.display())]
    BadCopy { path: PathBuf, reason: String },
}

impl InstrumentError {
    pub(crate) fn io<E: Into<io::Error>>(path: &Path) -> impl Fn(E) -> Self + '_ {
        move |source| FileError::at(path)(source.into()).into()
    }
}
