//! Why a report cannot be written.

use std::io;
use std::path::{Path, PathBuf};

/// Why a report cannot be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("{}: {source}", path.display())]
    Io { path: PathBuf, source: io::Error },
    #[error("{} already holds something else, and is left as it is; name a new or empty folder with -o", .0.display())]
    Occupied(PathBuf),
    #[error("{} has no coverage: its app ran without probes", .0.display())]
    NoCoverage(PathBuf),
    #[error(transparent)]
    Run(#[from] hapscope_datahub::RunError),
    #[error("a chart could not be drawn: {0}")]
    Drawing(String),
    #[error("the page could not be filled in: {0:#}")]
    Template(#[from] minijinja::Error),
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

pub(crate) fn io_at(path: &Path) -> impl FnOnce(io::Error) -> Error + '_ {
    move |source| Error::Io { path: path.to_owned(), source }
}
