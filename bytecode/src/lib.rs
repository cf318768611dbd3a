//! Reads compiled packages and their Ark bytecode of versions 9 to 24, and translates it to JavaScript by the method.
//!
//! A file is hostile input: whatever it holds, the answer is a result or an [`Error`], in time and memory that its size
//! bounds. Nothing here knows of devices, of runs or of an engine.

pub mod assemble;
mod decompile;
mod error;
mod file;
mod flow;
mod isa;
mod layout;
mod package;
mod translate;
mod tree;

pub use decompile::Decompiled;
pub use error::{Error, Result};
pub use file::{
    Abc, Export, Import, Links, MAX_FILE_BYTES, Method, MethodId, Position, Positions, Record, RecordKind, Request,
    Text,
};
pub use layout::Layout;
pub use package::{App, CODE_FILE, File, Hap, JOURNAL_PATH, Program, Resource, Unit, as_written};
pub use translate::{Origin, SUPPORT, Tracing, Translation};
pub use tree::Role;
