//! Runs assembled records in a bare engine.

use std::rc::Rc;

use hapscope_bytecode::assemble::assemble;
use hapscope_bytecode::{Abc, Layout, MethodId, Role, SUPPORT, Tracing};
use rquickjs::{CatchResultExt, Context, Ctx, Function, Module, Runtime, Value};

/// Loads the records by their names, the first of them first. `out(...)` collects what a case shows.
const LOADER: &str = r#"(link, records, compile, isLazy) => {
  const [shown, loaded] = [[], new Map()];
  const text = (value) => typeof value === 'object' && value !== null ? JSON.stringify(value) : String(value);
  globalThis.out = (...values) => void shown.push(values.map(text).join(' '));
  const require = (name) => {
    if (loaded.has(name)) return loaded.get(name);
    const [namespace, { index, description, blocks }] = [{}, records.find((record) => record.name === name)];
    loaded.set(name, namespace);
    const loader = {
      require, import: async (name) => require(name), settle() {}, sendable() {},
      define: (getters) => Object.entries(getters).forEach(([key, get]) => Object.defineProperty(namespace, key, { get, enumerable: true })),
      reexport: (other) => Object.assign(namespace, other),
      commonJs(body) { const own = { exports: {} }; body(own, own.exports, require); namespace.default = own.exports; },
    };
    const counts = (globalThis.counts = new Uint32Array(blocks));
    link(description, loader, { compile: (method, role) => compile(index, method, role), counts, putsOff: () => isLazy });
    return namespace;
  };
  try { require(records[0].name); } catch (error) { out(`${error.name}: ${error.message}`); }
  return () => shown.join('; ');
}"#;

/// What the program shows, with `; ` between. That is the same whether its functions are compiled early or late.
pub fn run(program: &str) -> String {
    let [early, late] = [false, true].map(|is_lazy| run_once(program, is_lazy));
    if early == late { early } else { format!("{early}, but late: {late}") }
}

fn run_once(program: &str, is_lazy: bool) -> String {
    let abc = Rc::new(Abc::open(assemble(program).unwrap()).unwrap());
    let layouts: Vec<Layout> = abc.records().iter().map(|record| Layout::of(&abc, record).unwrap()).collect();
    let records = abc.records().iter().zip(&layouts).enumerate().map(|(index, (record, layout))| {
        let (name, description, blocks) = (&record.name, abc.describe(record, layout).unwrap(), layout.block_count());
        format!(r#"{{"index":{index},"name":{name:?},"description":{description},"blocks":{blocks}}}"#)
    });
    let records = format!("[{}]", records.collect::<Vec<_>>().join(","));
    let translate = move |record: usize, method: u32, role: usize| {
        let role = [Role::Function, Role::Constructor, Role::DerivedConstructor][role];
        abc.translate(MethodId(method), role, &layouts[record], Tracing::default()).unwrap().code
    };
    let runtime = Runtime::new().unwrap();
    Context::full(&runtime).unwrap().with(|ctx| drive(&ctx, &records, is_lazy, translate).catch(&ctx).unwrap())
}

fn drive<'js>(
    ctx: &Ctx<'js>,
    records: &str,
    is_lazy: bool,
    translate: impl Fn(usize, u32, usize) -> String + 'js,
) -> rquickjs::Result<String> {
    let (support, _) = Module::declare(ctx.clone(), "support", SUPPORT)?.eval()?;
    let compile = move |ctx: Ctx<'js>, record, method, role| ctx.eval::<Value<'js>, _>(translate(record, method, role));
    let arguments =
        (support.get::<_, Value>("link")?, ctx.json_parse(records)?, Function::new(ctx.clone(), compile)?, is_lazy);
    let shown: Function = ctx.eval::<Function, _>(LOADER)?.call(arguments)?;
    assert!(ctx.drain_jobs().is_ok());
    shown.call(())
}
