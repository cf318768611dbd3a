//! Reads source files into the [`Program`].

mod declarations;
mod expressions;
mod statements;
mod types;

use hapscope_arkts::{LineIndex, Project, is_installed};
use swc_ecma_ast as ast;

use super::program::{EXPORTED, Expr, File, FileId, Item, Name, Program};

/// Files beyond this number are not read.
const MOST_FILES: usize = 20_000;

/// Reads the modules' own sources, and what they import of libraries that come as ArkTS or TypeScript.
pub fn project(project: &Project) -> Program {
    let mut program = Program::default();
    let mut ids = rustc_hash::FxHashMap::default();
    for path in project.modules.iter().flat_map(|module| project.sources(module).unwrap_or_default()) {
        file_id(&mut program, &mut ids, path);
    }
    let mut file = 0;
    while let Some(path) = program.files.get(file).filter(|_| file < MOST_FILES).map(|file| file.path.clone()) {
        let text = project.read_text(&path).unwrap_or_default();
        if let Ok(parsed) = hapscope_arkts::parse(&path, &text) {
            let lines = LineIndex::new(&text);
            let mut reader = Reader { program: &mut program, ids: &mut ids, project, file, lines, probes: Vec::new() };
            reader.items(&parsed.module.body);
        }
        file += 1;
    }
    program
}

type FileIds = rustc_hash::FxHashMap<String, FileId>;

fn file_id(program: &mut Program, ids: &mut FileIds, path: String) -> FileId {
    *ids.entry(path).or_insert_with_key(|path| {
        program.files.push(File { path: path.clone(), ..File::default() });
        program.files.len() - 1
    })
}

struct Reader<'a> {
    program: &'a mut Program,
    ids: &'a mut FileIds,
    project: &'a Project,
    file: FileId,
    lines: LineIndex,
    /// The names of the probes that have been spliced into the file.
    probes: Vec<Name>,
}

fn name(text: &str) -> Name {
    text.into()
}

fn export_name(written: &ast::ModuleExportName) -> Name {
    name(&written.atom())
}

impl Reader<'_> {
    fn next_id(&mut self) -> u32 {
        self.program.last_id += 1;
        self.program.last_id
    }

    fn define(&mut self, name: Name, item: Item) {
        let file = &mut self.program.files[self.file];
        file.names.entry(name.clone()).or_insert(file.items.len());
        file.items.push((name, item));
    }

    fn export(&mut self, exported: &str, item: Item) {
        self.define(format!("{EXPORTED}{exported}").into(), item);
    }

    /// Gives a name of this file another one for those who import it.
    fn export_as(&mut self, local: Name, exported: &str) {
        if *local != *exported {
            self.export(exported, Item::Import(Ok(self.file), Some(local)));
        }
    }

    /// An HTTP client is known by its name, wherever its code lies.
    fn module(&mut self, source: &ast::Str) -> Result<FileId, Name> {
        let specifier = source.value.to_string_lossy();
        let path = self.project.resolve_import(&self.program.files[self.file].path, &specifier);
        let is_read = |path: &String| !(path.ends_with(".json") || (is_installed(path) && path.ends_with("js")));
        match path.filter(|path| is_read(path) && specifier != "@ohos/axios") {
            Some(path) => Ok(file_id(self.program, self.ids, path)),
            None => Err(name(&specifier)),
        }
    }

    fn items(&mut self, items: &[ast::ModuleItem]) {
        for item in items {
            match item {
                ast::ModuleItem::ModuleDecl(declaration) => self.module_declaration(declaration),
                ast::ModuleItem::Stmt(ast::Stmt::Decl(declaration)) => self.declaration(declaration),
                ast::ModuleItem::Stmt(statement) => {
                    let statement = self.statement(statement);
                    self.program.files[self.file].body.push(statement);
                }
            }
        }
    }

    fn module_declaration(&mut self, declaration: &ast::ModuleDecl) {
        match declaration {
            ast::ModuleDecl::Import(import) => self.import(import),
            ast::ModuleDecl::ExportDecl(export) => self.declaration(&export.decl),
            ast::ModuleDecl::ExportAll(export) => {
                let module = self.module(&export.src);
                self.program.files[self.file].reexports.extend(module);
            }
            ast::ModuleDecl::ExportNamed(export) => self.export_list(export),
            ast::ModuleDecl::ExportDefaultExpr(export) => match self.expr(&export.expr) {
                Expr::Name(local) => self.export_as(local, "default"),
                value => self.export("default", Item::Variable(None, value)),
            },
            ast::ModuleDecl::ExportDefaultDecl(export) => {
                let (id, item) = match &export.decl {
                    ast::DefaultDecl::Class(it) => {
                        (it.ident.as_ref(), Item::Record(self.class(it.ident.as_ref(), &it.class)))
                    }
                    ast::DefaultDecl::Fn(it) => {
                        (it.ident.as_ref(), Item::Variable(None, Expr::Function(self.function(&it.function))))
                    }
                    ast::DefaultDecl::TsInterfaceDecl(it) => (Some(&it.id), Item::Record(self.interface(it))),
                };
                let local = name(id.map_or("default", |id| &id.sym));
                self.define(local.clone(), item);
                self.export_as(local, "default");
            }
            _ => {}
        }
    }

    fn import(&mut self, import: &ast::ImportDecl) {
        if import.src.value.to_string_lossy().contains("_hapscope/") {
            return self.probes.extend(import.specifiers.iter().map(|it| name(&it.local().sym)));
        }
        let module = self.module(&import.src);
        for specifier in &import.specifiers {
            let imported = match specifier {
                ast::ImportSpecifier::Named(it) => Some(it.imported.as_ref().map_or(name(&it.local.sym), export_name)),
                ast::ImportSpecifier::Default(_) => Some(name("default")),
                ast::ImportSpecifier::Namespace(_) => None,
            };
            self.define(name(&specifier.local().sym), Item::Import(module.clone(), imported));
        }
    }

    fn export_list(&mut self, export: &ast::NamedExport) {
        let module = export.src.as_ref().map(|source| self.module(source));
        for specifier in &export.specifiers {
            let (local, exported) = match specifier {
                ast::ExportSpecifier::Named(it) => {
                    (Some(export_name(&it.orig)), it.exported.as_ref().unwrap_or(&it.orig))
                }
                ast::ExportSpecifier::Namespace(it) => (None, &it.name),
                ast::ExportSpecifier::Default(_) => continue,
            };
            match (module.clone(), local) {
                (Some(module), local) => self.export(&export_name(exported), Item::Import(module, local)),
                (None, Some(local)) => self.export_as(local, &export_name(exported)),
                (None, None) => {}
            }
        }
    }
}
