//! Lowers one ArkTS, TypeScript or JavaScript module to a script that QuickJS can run.
//!
//! The passes, in order: UI syntax becomes calls of the runtime's `__ui` ([`declarations`], [`statements`],
//! [`arguments`]); SWC strips the types; imports and exports become calls of the loader's `__module` ([`modules`]);
//! decorators and fields get the meaning that the ArkTS compiler gives them ([`classes`]); marks for other threads
//! reach the loader ([`threads`]); and each statement of an app notes when it runs ([`stamps`]).

mod arguments;
mod classes;
mod declarations;
mod make;
mod modules;
mod print;
mod raw_arguments;
mod stamps;
mod statements;
#[cfg(test)]
mod tests;
mod threads;

use hapscope_arkts::{LineIndex, ParseError};
use swc_common::{GLOBALS, Globals, Mark};
use swc_ecma_ast::{Pass, Program};
use swc_ecma_transforms_base::resolver;
use swc_ecma_transforms_typescript::{Config, typescript};
use swc_ecma_visit::VisitMutWith;

use crate::engine::runtime_files::RUNTIME_ROOT;
use crate::engine::stack::PROBE_FOLDER;

pub use self::declarations::is_builder;
pub use self::modules::declared_names;
pub use self::print::Lowered;
pub use self::stamps::Stamped;

/// Why a file could not be lowered.
#[derive(Debug, thiserror::Error)]
pub enum LowerError {
    #[error(transparent)]
    Parse(#[from] ParseError),
    #[error("{path}: cannot be printed as JavaScript: {source}")]
    Print { path: String, source: std::io::Error },
}

/// What a class field without an initialiser means.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BareFields {
    /// It does not exist until it is assigned, as the ArkTS compiler has it.
    Absent,
    /// It is `undefined`, as in standard JavaScript.
    Defined,
}

/// Lowers the file at `path`, a path from the project's root that ends up in each element's `debugLine`.
pub fn module(path: &str, text: &str, bare_fields: BareFields) -> Result<Lowered, LowerError> {
    hapscope_arkts::with_deep_stack(|| GLOBALS.set(&Globals::new(), || lower(path, text, bare_fields)))
}

fn lower(path: &str, text: &str, bare_fields: BareFields) -> Result<Lowered, LowerError> {
    let parsed = hapscope_arkts::parse(path, text)?;
    let lines = LineIndex::new(text);
    let (unresolved, top_level) = (Mark::new(), Mark::new());
    let mut module = parsed.module;
    module.visit_mut_with(&mut resolver(unresolved, top_level, true));
    let has_marks = threads::may_have_marks(text);
    if has_marks {
        module.visit_mut_with(&mut threads::Directives);
    }
    if path.ends_with(".ets") {
        declarations::lower(&mut module, path, &lines, &parsed.structs, unresolved);
    }

    let mut program = Program::Module(module);
    typescript(Config { no_empty_export: true, ..Config::default() }, unresolved, top_level).process(&mut program);

    let mut body = modules::lower(program.expect_module(), path.starts_with(RUNTIME_ROOT));
    if has_marks {
        body.visit_mut_with(&mut threads::Calls);
    }
    body.visit_mut_with(&mut classes::Classes { unresolved, bare_fields });
    let stamped = if is_apps(path) { stamps::add(&mut body, &lines) } else { Vec::new() };
    print::script(body, stamped, text, &lines).map_err(|source| LowerError::Print { path: path.to_owned(), source })
}

/// Whether a file is source that people wrote for the app. A library in JavaScript is mostly a tool's output.
fn is_apps(path: &str) -> bool {
    let is_built_library = path.contains("oh_modules/") && path.ends_with("js");
    !path.starts_with(RUNTIME_ROOT) && !path.contains(PROBE_FOLDER) && !is_built_library
}
