//! Types.

use swc_ecma_ast::{self as ast, TsKeywordTypeKind as Keyword};

use super::{Reader, name};
use crate::analysis::program::{Constant, Form, Name, Record, TUPLE, Type, TypeParameter};
use crate::hints::Kind;

fn path_of(written: &ast::TsEntityName) -> Vec<Name> {
    match written {
        ast::TsEntityName::Ident(id) => vec![name(&id.sym)],
        ast::TsEntityName::TsQualifiedName(it) => [path_of(&it.left), vec![name(&it.right.sym)]].concat(),
    }
}

impl Reader<'_> {
    fn new_type(&mut self, form: Form) -> Type {
        Type { id: self.next_id(), form }
    }

    pub(super) fn annotation(&mut self, annotation: Option<&ast::TsTypeAnn>) -> Type {
        match annotation {
            Some(annotation) => self.type_of(&annotation.type_ann),
            None => self.new_type(Form::Opaque),
        }
    }

    pub(super) fn type_of(&mut self, written: &ast::TsType) -> Type {
        use ast::TsType::*;
        let form = match written {
            TsKeywordType(keyword) => match keyword.kind {
                Keyword::TsStringKeyword => Form::Plain(Kind::String),
                Keyword::TsNumberKeyword | Keyword::TsBigIntKeyword => Form::Plain(Kind::Number),
                Keyword::TsBooleanKeyword => Form::Plain(Kind::Boolean),
                Keyword::TsNullKeyword | Keyword::TsUndefinedKeyword | Keyword::TsVoidKeyword => {
                    Form::Plain(Kind::Null)
                }
                _ => Form::Opaque,
            },
            TsLitType(literal) => match &literal.lit {
                ast::TsLit::Str(text) => Form::Constant(Constant::Text(name(&text.value.to_string_lossy()))),
                ast::TsLit::Number(number) => Form::Constant(Constant::Number(number.value)),
                ast::TsLit::Bool(truth) => Form::Constant(Constant::Boolean(truth.value)),
                _ => Form::Plain(Kind::String),
            },
            TsFnOrConstructorType(_) => Form::Function,
            TsTypeRef(it) => Form::Named(path_of(&it.type_name), self.type_arguments(&it.type_params)),
            TsTypeLit(it) => Form::Literal(self.listed(Record::default(), &it.members)),
            TsArrayType(it) => Form::Array(Box::new(self.type_of(&it.elem_type))),
            TsTupleType(it) => {
                let places = it.elem_types.iter().map(|element| self.type_of(&element.ty));
                Form::Named(vec![name(TUPLE)], places.collect())
            }
            TsUnionOrIntersectionType(ast::TsUnionOrIntersectionType::TsUnionType(it)) => {
                Form::Union(self.types(&it.types))
            }
            TsUnionOrIntersectionType(ast::TsUnionOrIntersectionType::TsIntersectionType(it)) => {
                Form::Intersection(self.types(&it.types))
            }
            TsParenthesizedType(it) => return self.type_of(&it.type_ann),
            TsTypeOperator(it) if it.op == ast::TsTypeOperatorOp::ReadOnly => return self.type_of(&it.type_ann),
            _ => Form::Opaque,
        };
        self.new_type(form)
    }

    fn types(&mut self, written: &[Box<ast::TsType>]) -> Vec<Type> {
        written.iter().map(|each| self.type_of(each)).collect()
    }

    pub(super) fn type_arguments(&mut self, written: &Option<Box<ast::TsTypeParamInstantiation>>) -> Vec<Type> {
        written.as_ref().map_or_else(Vec::new, |list| self.types(&list.params))
    }

    pub(super) fn type_parameters(&mut self, written: &Option<Box<ast::TsTypeParamDecl>>) -> Vec<TypeParameter> {
        let parameter = |it: &ast::TsTypeParam| TypeParameter {
            name: name(&it.name.sym),
            default: it.constraint.as_ref().or(it.default.as_ref()).map(|default| self.type_of(default)),
        };
        written.iter().flat_map(|list| &list.params).map(parameter).collect()
    }

    /// The type that follows `extends`.
    pub(super) fn reference(&mut self, base: &ast::Expr, args: &Option<Box<ast::TsTypeParamInstantiation>>) -> Type {
        let outer =
            base.as_member().and_then(|member| Some([&member.obj.as_ident()?.sym, &member.prop.as_ident()?.sym]));
        let path: Vec<Name> = base
            .as_ident()
            .map(|id| &id.sym)
            .into_iter()
            .chain(outer.into_iter().flatten())
            .map(|it| name(it))
            .collect();
        let form = if path.is_empty() { Form::Opaque } else { Form::Named(path, self.type_arguments(args)) };
        self.new_type(form)
    }
}
