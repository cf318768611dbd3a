//! Parses ArkTS with SWC.
//!
//! A pass over the tokens rewrites what ArkTS adds into TypeScript, SWC parses that, and the spans are then moved back
//! onto the original text (`BytePos` = byte offset + 1). In the tree:
//!
//! | Source | Tree |
//! | --- | --- |
//! | `struct X {}` | a class for which [`Parsed::is_struct`] holds |
//! | `Row(a) { ... }.width(1)` | `Row(a).__children(() => { ... }).width(1)`; the body's span is the braces |
//! | `.fontSize(n)` opening a `@Styles` or `@Extend` body | `__self.fontSize(n)` |
//! | `pressed: { .opacity(1) }` in `stateStyles` | `pressed: () => { __self.opacity(1) }` |
//! | `import lazy` | `ImportPhase::Defer` |
//! | `@interface`, uses of annotations declared in the file, decorators of types | nothing |

mod depth;
mod previews;
mod rewrite;
mod scan;
#[cfg(test)]
mod tests;

use std::ops::Range;

use swc_common::{BytePos, Span, Spanned};
use swc_ecma_ast::{Class, EsVersion, ImportDecl, ImportPhase, Module};
use swc_ecma_parser::error::{Error as SwcError, SyntaxError};
use swc_ecma_parser::{Lexer, Parser, StringInput, Syntax, TsSyntax};
use swc_ecma_visit::{VisitMut, VisitMutWith};

pub use self::previews::previews;
use crate::LineIndex;
use rewrite::Rewritten;

/// The method that stands for a child block or a trailing closure.
pub const CHILDREN: &str = "__children";
/// The identifier that stands before a leading dot.
pub const SELF: &str = "__self";

/// The largest source file, in bytes.
pub const MAX_FILE_BYTES: usize = 16 << 20;
/// The most brackets that may be open at once.
pub const MAX_BRACKETS: usize = 200;
/// The most links (operators, calls, member accesses, `if`s) along one path through a statement.
pub const MAX_DEPTH: usize = 4000;

/// A parsed file.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Parsed {
    pub module: Module,
    pub structs: Structs,
    /// The byte ranges of the comments, delimiters included, in order.
    pub comments: Vec<Range<usize>>,
    /// The most links and brackets along one path through a statement; at most [`MAX_DEPTH`].
    pub depth: usize,
}

impl Parsed {
    /// Whether a class of this file was written as a `struct`.
    pub fn is_struct(&self, class: &Class) -> bool {
        self.structs.contains(class)
    }
}

/// Which classes of a file are structs; apart from the tree so that it can be asked while the tree is changed.
#[derive(Debug, Clone, Default)]
pub struct Structs {
    /// The position after each struct's closing brace, in order.
    ends: Vec<BytePos>,
}

impl Structs {
    pub fn contains(&self, class: &Class) -> bool {
        self.ends.binary_search(&class.span.hi).is_ok()
    }
}

/// Why a file was not parsed, and where.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{path}:{line}:{column}: {cause}")]
#[non_exhaustive]
pub struct ParseError {
    pub path: String,
    pub line: u32,
    pub column: u32,
    pub cause: Cause,
}

/// The reason for a [`ParseError`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    #[error("{0}")]
    Syntax(String),
    #[error("the file is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20)]
    TooLarge,
    #[error("brackets are nested deeper than the limit of {MAX_BRACKETS}")]
    TooManyBrackets,
    #[error("one statement chains more operators, calls or branches than the limit of {MAX_DEPTH}")]
    TooDeep,
}

struct Failure {
    offset: usize,
    cause: Cause,
}

impl Failure {
    fn syntax(offset: usize, message: impl Into<String>) -> Self {
        Self { offset, cause: Cause::Syntax(message.into()) }
    }
}

/// Runs `work` with enough stack to walk any tree that [`parse`] accepts. Nested calls cost nothing.
pub fn with_deep_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(96 << 20, 128 << 20, work)
}

/// The byte range of a span in the original text.
pub fn byte_range(span: Span) -> Range<usize> {
    (span.lo.0 as usize).saturating_sub(1)..(span.hi.0 as usize).saturating_sub(1)
}

/// Parses a module. A `path` that ends in `.ets` is ArkTS; anything else is TypeScript or JavaScript.
///
/// Walk the result inside [`with_deep_stack`].
pub fn parse(path: &str, text: &str) -> Result<Parsed, ParseError> {
    with_deep_stack(|| parse_text(path, text)).map_err(|Failure { offset, cause }| {
        let (line, column) = if offset == 0 { (1, 1) } else { LineIndex::new(text).position(offset) };
        ParseError { path: path.to_owned(), line, column, cause }
    })
}

fn parse_text(path: &str, text: &str) -> Result<Parsed, Failure> {
    if text.len() > MAX_FILE_BYTES {
        return Err(Failure { offset: 0, cause: Cause::TooLarge });
    }
    let tokens = scan::scan(text)?;
    let depth = depth::check(&tokens)?;
    let rewritten = rewrite::rewrite(text, &tokens);
    let comments = tokens.comments;
    drop(tokens.list);

    let dts = path.ends_with(".d.ts") || path.ends_with(".d.ets");
    let syntax = Syntax::Typescript(TsSyntax { decorators: true, dts, ..TsSyntax::default() });
    let input = StringInput::new(&rewritten.text, BytePos(1), BytePos(rewritten.text.len() as u32 + 1));
    let mut parser = Parser::new_from(Lexer::new(syntax, EsVersion::latest(), input, None));
    let outcome = parser.parse_typescript_module();
    let failure =
        |error: SwcError| Failure::syntax(rewritten.original(byte_range(error.span()).start), error.kind().msg());
    if let Some(error) = parser.take_errors().into_iter().find(is_grammar_error) {
        return Err(failure(error));
    }
    let mut module = outcome.map_err(failure)?;

    let mut restorer = Restorer { rewritten: &rewritten, structs: Structs::default() };
    module.visit_mut_with(&mut restorer);
    restorer.structs.ends.sort_unstable();
    Ok(Parsed { module, structs: restorer.structs, comments, depth })
}

/// SWC also reports, and recovers from, breaches of TypeScript's rules that ArkTS does not share.
fn is_grammar_error(error: &SwcError) -> bool {
    use SyntaxError::{Expected, ExpectedSemiForExprStmt, TS1003, TS1005, TS1109, Unexpected};
    matches!(error.kind(), Expected(..) | Unexpected { .. } | ExpectedSemiForExprStmt { .. } | TS1003 | TS1005 | TS1109)
}

/// Makes the tree of the rewritten text describe the original.
struct Restorer<'a> {
    rewritten: &'a Rewritten,
    structs: Structs,
}

impl VisitMut for Restorer<'_> {
    fn visit_mut_span(&mut self, span: &mut Span) {
        for position in [&mut span.lo, &mut span.hi] {
            if position.0 > 0 {
                position.0 = self.rewritten.original(position.0 as usize - 1) as u32 + 1;
            }
        }
    }

    fn visit_mut_class(&mut self, class: &mut Class) {
        class.visit_mut_children_with(self);
        let range = byte_range(class.span);
        let header_end = class.body.first().map_or(range.end, |member| byte_range(member.span()).start);
        let keywords = &self.rewritten.structs;
        if keywords.get(keywords.partition_point(|&at| at < range.start)).is_some_and(|&at| at < header_end) {
            self.structs.ends.push(class.span.hi);
        }
    }

    fn visit_mut_import_decl(&mut self, import: &mut ImportDecl) {
        import.visit_mut_children_with(self);
        if self.rewritten.lazy_imports.binary_search(&byte_range(import.span).start).is_ok() {
            import.phase = ImportPhase::Defer;
        }
    }
}
