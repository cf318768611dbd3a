//! Reads OpenHarmony projects and parses ArkTS. Knows nothing of devices or runs.

mod lines;
mod project;
mod syntax;

pub use lines::LineIndex;
pub use project::{
    Ability, Annotation, Archive, ArchiveError, Module, ModuleKind, Page, Project, ProjectError, Route, UNBUILT_LIST,
    is_installed, is_outside, is_source, join, list, normalise, parent, text,
};
pub use syntax::{
    CHILDREN, Cause, MAX_BRACKETS, MAX_DEPTH, MAX_FILE_BYTES, ParseError, Parsed, SELF, Structs, byte_range, parse,
    previews, with_deep_stack,
};
