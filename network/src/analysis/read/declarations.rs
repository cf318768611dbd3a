//! Functions, classes, interfaces and enums.

use swc_ecma_ast as ast;

use super::{Reader, name};
use crate::analysis::program::*;
use crate::hints::Kind;

impl Reader<'_> {
    /// Adds a declaration to the file's own.
    pub(super) fn declaration(&mut self, declaration: &ast::Decl) {
        let (id, item) = match declaration {
            ast::Decl::Class(it) => (&it.ident, Item::Record(self.class(Some(&it.ident), &it.class))),
            ast::Decl::Fn(it) if it.function.body.is_some() => {
                (&it.ident, Item::Variable(None, Expr::Function(self.function(&it.function))))
            }
            ast::Decl::TsInterface(it) => (&it.id, Item::Record(self.interface(it))),
            ast::Decl::TsTypeAlias(it) => {
                (&it.id, Item::Alias(self.type_parameters(&it.type_params), self.type_of(&it.type_ann)))
            }
            ast::Decl::TsEnum(it) => (&it.id, Item::Enum(self.members(it))),
            ast::Decl::TsModule(it) => {
                let (ast::TsModuleName::Ident(id), Some(ast::TsNamespaceBody::TsModuleBlock(block))) =
                    (&it.id, &it.body)
                else {
                    return;
                };
                self.items(&block.body);
                (id, Item::Import(Ok(self.file), None))
            }
            ast::Decl::Var(variables) => {
                for each in self.variables(variables) {
                    if let Expr::Declare(name, declared, value) = each {
                        self.define(name, Item::Variable(declared.map(|it| *it), *value));
                    }
                }
                return;
            }
            _ => return,
        };
        self.define(name(&id.sym), item);
    }

    fn members(&mut self, declaration: &ast::TsEnumDecl) -> Vec<(Name, Constant)> {
        let mut next = 0.0;
        let member = |member: &ast::TsEnumMember| {
            let value = match member.init.as_ref().map(|value| self.expr(value)) {
                Some(Expr::Constant(value)) => value,
                _ => Constant::Number(next),
            };
            next = if let Constant::Number(number) = value { number + 1.0 } else { next };
            let key = match &member.id {
                ast::TsEnumMemberId::Ident(id) => name(&id.sym),
                ast::TsEnumMemberId::Str(text) => name(&text.value.to_string_lossy()),
            };
            (key, value)
        };
        declaration.members.iter().map(member).collect()
    }

    pub(super) fn function(&mut self, function: &ast::Function) -> FunctionId {
        let body = function.body.as_ref().map(|body| self.block(&body.stmts));
        let patterns = function.params.iter().map(|it| &it.pat);
        self.add_function(patterns, &function.type_params, &function.return_type, body, false)
    }

    pub(super) fn arrow(&mut self, arrow: &ast::ArrowExpr) -> FunctionId {
        let body = match &*arrow.body {
            ast::ArrowFunctionBody::FunctionBody(body) => self.block(&body.stmts),
            ast::ArrowFunctionBody::Expr(value) => Expr::Return(Box::new(self.expr(value))),
        };
        self.add_function(arrow.params.iter(), &arrow.type_params, &arrow.return_type, Some(body), true)
    }

    fn add_function<'p>(
        &mut self,
        patterns: impl Iterator<Item = &'p ast::Pat>,
        type_parameters: &Option<Box<ast::TsTypeParamDecl>>,
        returns: &Option<Box<ast::TsTypeAnn>>,
        body: Option<Expr>,
        is_arrow: bool,
    ) -> FunctionId {
        let mut unpacking = Vec::new();
        let parameters = patterns.map(|pattern| self.parameter(pattern, &mut unpacking)).collect();
        let function = Function {
            file: self.file,
            is_arrow,
            type_parameters: self.type_parameters(type_parameters),
            parameters,
            returns: returns.as_ref().map(|it| self.type_of(&it.type_ann)),
            body: body.map(|body| Expr::Block(unpacking.into_iter().chain([body]).collect())),
        };
        self.program.functions.push(function);
        self.program.functions.len() - 1
    }

    fn parameter(&mut self, pattern: &ast::Pat, unpacking: &mut Vec<Expr>) -> Parameter {
        let (inner, default) = match pattern {
            ast::Pat::Assign(it) => (&*it.left, self.expr(&it.right)),
            ast::Pat::Rest(it) => (&*it.arg, Expr::Unknown),
            _ => (pattern, Expr::Unknown),
        };
        let declared =
            self.annotation(super::statements::annotation_of(if pattern.is_rest() { pattern } else { inner }));
        let own = inner.as_ident().map_or_else(|| self.temporary(), |id| name(&id.sym));
        if !inner.is_ident() {
            self.bind(inner, Expr::Name(own.clone()), unpacking);
        }
        Parameter { name: own, declared, default, is_rest: pattern.is_rest() }
    }

    pub(super) fn class(&mut self, id: Option<&ast::Ident>, class: &ast::Class) -> RecordId {
        let base = class.super_class.as_ref().map(|base| self.reference(base, &class.super_type_params));
        let mut record = Record {
            name: name(id.map_or("", |id| &id.sym)),
            is_class: true,
            type_parameters: self.type_parameters(&class.type_params),
            bases: base.into_iter().collect(),
            ..Record::default()
        };
        for member in &class.body {
            match member {
                ast::ClassMember::Constructor(it) => self.constructor(it, &mut record),
                ast::ClassMember::Method(it) if it.function.body.is_some() || it.is_abstract => {
                    let (function, is_getter) = (self.function(&it.function), it.kind == ast::MethodKind::Getter);
                    if it.kind != ast::MethodKind::Setter {
                        record.methods.push(Method { name: name(self.key(&it.key).as_text()), function, is_getter });
                    }
                }
                ast::ClassMember::ClassProp(it) => record.fields.push(self.field(it)),
                ast::ClassMember::TsIndexSignature(it) => record.values = Some(self.annotation(it.type_ann.as_deref())),
                _ => {}
            }
        }
        self.add_record(record)
    }

    fn field(&mut self, field: &ast::ClassProp) -> Field {
        let value = field.value.as_ref().map_or(Expr::Unknown, |value| self.expr(value));
        let mut declared = self.annotation(field.type_ann.as_deref());
        if let (None, Expr::Constant(constant)) = (&field.type_ann, &value) {
            declared.form = Form::Plain(Kind::of(&constant.json()));
        }
        let key_of = |decorator: &ast::Decorator| {
            let call = decorator.expr.as_call()?;
            let text = call.args.first()?.expr.as_lit()?.as_str()?;
            call.callee.as_expr()?.as_ident()?.sym.contains("Storage").then(|| name(&text.value.to_string_lossy()))
        };
        Field {
            name: name(self.key(&field.key).as_text()),
            declared,
            is_optional: field.is_optional,
            is_static: field.is_static,
            value,
            stored_as: field.decorators.iter().find_map(key_of),
        }
    }

    fn constructor(&mut self, constructor: &ast::Constructor, record: &mut Record) {
        let Some(body) = &constructor.body else { return };
        let (mut patterns, mut statements) = (Vec::new(), Vec::new());
        for parameter in &constructor.params {
            let pattern = match parameter {
                ast::ParamOrTsParamProp::Param(it) => it.pat.clone(),
                ast::ParamOrTsParamProp::TsParamProp(it) => match it.param.clone() {
                    ast::TsParamPropParam::Ident(id) => id.into(),
                    ast::TsParamPropParam::Assign(assign) => assign.into(),
                },
            };
            let id = pattern.as_assign().map_or(&pattern, |it| &*it.left).as_ident();
            if let Some(id) = id.filter(|_| parameter.is_ts_param_prop()) {
                let place = Expr::Name(name(THIS)).member(Expr::text(&id.sym));
                statements.push(Expr::Assign(Box::new(place), Box::new(Expr::Name(name(&id.sym)))));
                record.fields.push(self.plain_field(name(&id.sym), id.type_ann.as_deref(), id.optional));
            }
            patterns.push(pattern);
        }
        statements.push(self.block(&body.stmts));
        let function = self.add_function(patterns.iter(), &None, &None, Some(Expr::Block(statements)), false);
        record.methods.push(Method { name: name(CONSTRUCTOR), function, is_getter: false });
    }

    fn plain_field(&mut self, name: Name, annotation: Option<&ast::TsTypeAnn>, is_optional: bool) -> Field {
        let declared = self.annotation(annotation);
        Field { name, declared, is_optional, is_static: false, value: Expr::Unknown, stored_as: None }
    }

    pub(super) fn interface(&mut self, interface: &ast::TsInterfaceDecl) -> RecordId {
        let record = Record {
            name: name(&interface.id.sym),
            type_parameters: self.type_parameters(&interface.type_params),
            bases: interface.extends.iter().map(|base| self.reference(&base.expr, &base.type_args)).collect(),
            ..Record::default()
        };
        self.listed(record, &interface.body.body)
    }

    /// Adds a record with these members.
    pub(super) fn listed(&mut self, mut record: Record, members: &[ast::TsTypeElement]) -> RecordId {
        for member in members {
            match member {
                ast::TsTypeElement::TsPropertySignature(it) => {
                    let key = match self.expr(&it.key) {
                        Expr::Name(key) | Expr::Constant(Constant::Text(key)) => key,
                        _ => continue,
                    };
                    record.fields.push(self.plain_field(key, it.type_ann.as_deref(), it.optional));
                }
                ast::TsTypeElement::TsIndexSignature(it) => {
                    record.values = Some(self.annotation(it.type_ann.as_deref()))
                }
                _ => {}
            }
        }
        self.add_record(record)
    }

    fn add_record(&mut self, record: Record) -> RecordId {
        self.program.records.push(Record { file: self.file, ..record });
        self.program.records.len() - 1
    }
}
