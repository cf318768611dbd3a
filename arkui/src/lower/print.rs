//! Prints the lowered statements, and remembers where each piece came from.

use hapscope_arkts::LineIndex;
use swc_common::sync::Lrc;
use swc_common::{DUMMY_SP, FileName, SourceMap};
use swc_ecma_ast::{EsVersion, Expr, ParenExpr, Script, Stmt};
use swc_ecma_codegen::text_writer::JsWriter;
use swc_ecma_codegen::{Config, Emitter};
use swc_ecma_transforms_base::fixer::fixer;
use swc_ecma_visit::VisitMutWith;

use super::stamps::{CLOCK, STAMPS, Stamped};
use super::{make, modules};

/// A 1-based line and column.
type Position = (u32, u32);

/// A module as a script whose value is `function (__module, __ran, __clock) { ... }`.
#[derive(Debug, Clone)]
pub struct Lowered {
    pub code: String,
    /// The statements that note when they run, by their slots in `__ran`.
    pub stamped: std::sync::Arc<[Stamped]>,
    /// Positions in `code`, in order, each with the position in the source.
    origins: Vec<(Position, Position)>,
}

impl Lowered {
    /// The source position of a position in `code`: that of the nearest token before it on its line, else after it.
    pub fn original(&self, line: u32, column: u32) -> Position {
        let next = self.origins.partition_point(|(printed, _)| *printed <= (line, column));
        let before = next.checked_sub(1).map(|index| &self.origins[index]);
        let on_line = [before, self.origins.get(next)].into_iter().flatten().find(|(printed, _)| printed.0 == line);
        on_line.or(before).map_or((1, 1), |(_, source)| *source)
    }
}

pub fn script(body: Vec<Stmt>, stamped: Vec<Stamped>, text: &str, lines: &LineIndex) -> std::io::Result<Lowered> {
    let function = Box::new(make::function(&[modules::LOADER, STAMPS, CLOCK], body));
    let value = make::statement(DUMMY_SP, Expr::Paren(ParenExpr { span: DUMMY_SP, expr: function }));
    let mut script = Script { body: vec![value], ..Script::default() };
    script.visit_mut_with(&mut fixer(None));

    let sources: Lrc<SourceMap> = Lrc::default();
    let (mut code, mut marks) = (Vec::with_capacity(text.len()), Vec::new());
    sources.new_source_file(FileName::Anon.into(), text.to_owned());
    let mut writer = JsWriter::new(sources.clone(), "\n", &mut code, Some(&mut marks));
    writer.set_indent_str("");
    // In ASCII, a column is the same whether it is counted in bytes, characters or UTF-16 units.
    let cfg = Config::default().with_target(EsVersion::Es2022).with_ascii_only(true);
    Emitter { cfg, cm: sources, comments: None, wr: writer }.emit_script(&script)?;

    let origins = marks.into_iter().filter_map(|(position, printed)| {
        let offset = (position.0 as usize).checked_sub(1).filter(|offset| text.is_char_boundary(*offset))?;
        Some(((printed.line + 1, printed.col + 1), lines.position(offset)))
    });
    Ok(Lowered {
        code: String::from_utf8(code).map_err(std::io::Error::other)?,
        stamped: stamped.into(),
        origins: origins.collect(),
    })
}
