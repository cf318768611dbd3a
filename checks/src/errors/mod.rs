//! Errors that the app lives through.

mod missing;
mod rejection;
mod swallowed;

use hapscope_datahub::{SignKind, SourcePosition, Step};

pub use self::missing::{DeadRoute, MissingResource};
pub use self::rejection::UnhandledRejection;
pub use self::swallowed::SwallowedError;

/// Whether a gap or an invented value led to what went wrong at a place. With no place, any such in the step may have.
fn is_suspect(step: &Step, place: Option<&SourcePosition>) -> bool {
    match place {
        Some(place) => step.signs(SignKind::Suspect).any(|sign| sign.source.as_ref() == Some(place)),
        None => !step.gaps.is_empty() || step.requests.iter().any(|request| request.is_invented()),
    }
}
