//! Runs a file, with or without probes, in QuickJS. The real runtime of the probes writes to a pretended journal.

use hapscope_datahub::{Journal, Measurements};
use hapscope_instrument::Instrumented;
use rquickjs::loader::{BuiltinLoader, ImportAttributes, Resolver};
use rquickjs::{CatchResultExt, Context, Ctx, Module, Runtime};
use swc_common::{GLOBALS, Globals, Mark};
use swc_ecma_ast::{Decorator, Pass, Program};
use swc_ecma_transforms_base::{fixer::fixer, resolver};
use swc_ecma_transforms_typescript::{Config, typescript};
use swc_ecma_visit::{VisitMut, VisitMutWith};

use crate::support::CODE;

/// Just enough of ArkUI to run UI code once: each element adds its name to `shown`.
const PRELUDE: &str = "
    globalThis.journal = '';
    globalThis.logged = [];
    globalThis.shown = [];
    globalThis.clock = 0;
    Date.now = () => clock;
    globalThis.console = { info: (line) => logged.push(line), warn: (line) => { throw new Error(line); } };
    const chain = (items) => new Proxy({}, { get: (_, name) => (...given) => {
        if (name === '__children') given[0]();
        if (name === 'each') items.forEach((item) => given[0]({ item }));
        if (name === 'onClick') globalThis.click = given[0];
        if (name === 'stateStyles') Object.values(given[0]).forEach((styles) => styles());
        return chain(items);
    } });
    for (const name of ['Column', 'Row', 'Text', 'Button', 'Scroll', 'List', 'ListItem', 'NavDestination']) {
        globalThis[name] = (label) => (shown.push(label ?? name), chain());
    }
    globalThis.__self = chain();
    globalThis.Repeat = chain;
    globalThis.ForEach = globalThis.LazyForEach = (items, build) => items.forEach(build);
";

const FILE_SYSTEM: &str = "export default { OpenMode: {}, accessSync: () => true, openSync: () => ({ fd: 3 }), writeSync(_, text) { journal += text; } };";

const DRIVER: &str = "
    import * as main from 'Main';
    globalThis.main = main;
    let result;
    try {
        result = await main.run();
    } catch (error) {
        result = `threw ${error.message}`;
    }
    globalThis.result = JSON.stringify(result) ?? 'undefined';
";

/// What `export function run()` did.
pub struct Outcome {
    /// What it returned, as JSON.
    pub result: String,
    pub logged: Vec<String>,
    /// What the journal held when it returned, as after a kill.
    pub unflushed: Measurements,
    pub measurements: Measurements,
}

pub fn run_original(source: &str) -> String {
    execute(source, Vec::new(), |ctx| ctx.globals().get("result").unwrap())
}

/// Runs the instrumented `Main.ets`.
pub fn run(instrumented: &Instrumented) -> Outcome {
    let text = |name: &str| instrumented.text(&format!("{CODE}/{name}"));
    let journal = include_str!("../../runtime/journal.ts");
    let modules =
        vec![("counter", javascript(text("_hapscope/counter.ts").unwrap())), ("journal", javascript(journal))];
    execute(text("Main.ets").unwrap(), modules, |ctx| {
        let read = || {
            let written = ctx.globals().get::<_, String>("journal").unwrap();
            let mut journal = Journal::new(&instrumented.maps.probes);
            journal.feed(written.as_bytes()).unwrap();
            journal.measurements().clone()
        };
        let unflushed = read();
        evaluate(ctx, "flush", "import { _hsFlush } from 'journal'; _hsFlush();");
        let (result, logged) = (ctx.globals().get("result").unwrap(), ctx.globals().get("logged").unwrap());
        Outcome { result, logged, unflushed, measurements: read() }
    })
}

fn execute<T>(main: &str, modules: Vec<(&str, String)>, read: impl FnOnce(&Ctx<'_>) -> T) -> T {
    let has_probes = !modules.is_empty();
    let mut loader = BuiltinLoader::default()
        .with_module("Main", javascript(main))
        .with_module("@ohos.file.fs", FILE_SYSTEM)
        .with_module("@kit.AbilityKit", "export class UIAbility {}")
        .with_module("@kit.BasicServicesKit", "export const pasteboard = { read: (format) => format };");
    for (name, code) in modules {
        loader.add_module(name, code);
    }
    let runtime = Runtime::new().unwrap();
    runtime.set_loader(ByFileName, loader);
    Context::full(&runtime).unwrap().with(|ctx| {
        evaluate(&ctx, "prelude", PRELUDE);
        if has_probes {
            evaluate(&ctx, "ability", "import 'journal';");
        }
        evaluate(&ctx, "driver", DRIVER);
        read(&ctx)
    })
}

fn evaluate(ctx: &Ctx<'_>, name: &str, code: &str) {
    let outcome = Module::evaluate(ctx.clone(), name, code).and_then(|promise| promise.finish::<()>());
    outcome.catch(ctx).unwrap_or_else(|error| panic!("{name}: {error}"));
}

struct ByFileName;

impl Resolver for ByFileName {
    fn resolve<'js>(
        &mut self,
        _: &Ctx<'js>,
        _: &str,
        name: &str,
        _: Option<ImportAttributes<'js>>,
    ) -> rquickjs::Result<String> {
        Ok(name.rsplit('/').next().unwrap().to_owned())
    }
}

fn javascript(source: &str) -> String {
    struct Undecorate;
    impl VisitMut for Undecorate {
        fn visit_mut_decorators(&mut self, decorators: &mut Vec<Decorator>) {
            decorators.clear();
        }
    }
    let lower = || {
        let parsed = hapscope_arkts::parse("a.ets", source).unwrap_or_else(|error| panic!("{error} in\n{source}"));
        let (unresolved, top_level) = (Mark::new(), Mark::new());
        let mut program = Program::Module(parsed.module);
        program.visit_mut_with(&mut Undecorate);
        program.visit_mut_with(&mut resolver(unresolved, top_level, true));
        typescript(Config::default(), unresolved, top_level).process(&mut program);
        program.visit_mut_with(&mut fixer(None));
        swc_ecma_codegen::to_code(&program)
    };
    hapscope_arkts::with_deep_stack(|| GLOBALS.set(&Globals::new(), lower))
}
