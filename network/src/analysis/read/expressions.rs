//! Expressions. Probes are taken out, and a promise counts as its value.

use hapscope_arkts::byte_range;
use swc_common::{Span, Spanned};
use swc_ecma_ast::{self as ast, BinaryOp as Op};

use super::statements::choice;
use super::{Reader, name};
use crate::analysis::program::{Call, Compare, Constant, Expr, SUPER, THIS};
use crate::words;

type TypeArguments = Option<Box<ast::TsTypeParamInstantiation>>;

fn not(test: Expr) -> Expr {
    Expr::Not(Box::new(test))
}

impl Reader<'_> {
    pub(super) fn optional(&mut self, expr: Option<&ast::Expr>) -> Expr {
        expr.map_or(Expr::Unknown, |expr| self.expr(expr))
    }

    pub(super) fn expr(&mut self, expr: &ast::Expr) -> Expr {
        use ast::Expr as E;
        match expr {
            E::Paren(ast::ParenExpr { expr, .. })
            | E::Await(ast::AwaitExpr { arg: expr, .. })
            | E::TsNonNull(ast::TsNonNullExpr { expr, .. })
            | E::TsConstAssertion(ast::TsConstAssertion { expr, .. })
            | E::TsSatisfies(ast::TsSatisfiesExpr { expr, .. }) => self.expr(expr),
            E::TsAs(ast::TsAsExpr { expr, type_ann, .. })
            | E::TsTypeAssertion(ast::TsTypeAssertion { expr, type_ann, .. }) => {
                Expr::Cast(Box::new(self.expr(expr)), Box::new(self.type_of(type_ann)))
            }
            E::Ident(id) => identifier(&id.sym),
            E::This(_) => Expr::Name(name(THIS)),
            E::Lit(ast::Lit::Str(text)) => self.text(&text.value.to_string_lossy()),
            E::Lit(ast::Lit::Num(number)) => Expr::Constant(Constant::Number(number.value)),
            E::Lit(ast::Lit::Bool(truth)) => Expr::Constant(Constant::Boolean(truth.value)),
            E::Tpl(template) if template.exprs.is_empty() => self.text(&template.quasis[0].raw),
            E::Tpl(template) => {
                let mut parts: Vec<Expr> = template.quasis.iter().map(|text| self.text(&text.raw)).collect();
                parts.extend(template.exprs.iter().map(|part| self.expr(part)));
                Expr::Join(parts)
            }
            E::Array(array) => Expr::Array(array.elems.iter().flatten().map(|it| self.argument(it)).collect()),
            E::Object(object) => Expr::Object(object.props.iter().filter_map(|it| self.property(it)).collect()),
            E::Fn(it) => Expr::Function(self.function(&it.function)),
            E::Arrow(arrow) => Expr::Function(self.arrow(arrow)),
            E::Class(it) => Expr::Class(self.class(it.ident.as_ref(), &it.class)),
            E::Member(member) => self.member(member),
            E::SuperProp(it) => {
                Expr::Name(name(SUPER)).member(Expr::text(it.prop.as_ident().map_or("", |key| &key.sym)))
            }
            E::OptChain(chain) => match &*chain.base {
                ast::OptChainBase::Member(member) => self.member(member),
                ast::OptChainBase::Call(it) => self.call(Some(&it.callee), &it.args, &it.type_args, it.span, false),
            },
            E::Call(it) if it.callee.is_import() => Expr::Unknown,
            E::Call(it) => self.call(it.callee.as_expr().map(|it| &**it), &it.args, &it.type_args, it.span, false),
            E::New(it) => {
                self.call(Some(&it.callee), it.args.as_deref().unwrap_or_default(), &it.type_args, it.span, true)
            }
            E::Cond(it) => choice(self.expr(&it.test), self.expr(&it.cons), self.expr(&it.alt)),
            E::Bin(binary) => self.binary(binary),
            E::Unary(unary) => match (unary.op, self.expr(&unary.arg)) {
                (ast::UnaryOp::Bang, test) => not(test),
                (ast::UnaryOp::Minus, Expr::Constant(Constant::Number(it))) => Expr::Constant(Constant::Number(-it)),
                (ast::UnaryOp::Minus, operand) => Expr::Arithmetic(vec![operand]),
                (ast::UnaryOp::TypeOf, operand) => Expr::KindTest(Box::new(operand)),
                (_, operand) => Expr::Block(vec![operand, Expr::Unknown]),
            },
            E::Update(update) => Expr::Arithmetic(vec![self.expr(&update.arg)]),
            E::Assign(assignment) => self.assignment(assignment),
            E::Seq(sequence) => Expr::Block(sequence.exprs.iter().map(|each| self.expr(each)).collect()),
            _ => Expr::Unknown,
        }
    }

    fn text(&mut self, text: &str) -> Expr {
        self.program.chinese_texts += usize::from(words::is_chinese(text));
        Expr::text(text)
    }

    pub(super) fn key(&mut self, key: &ast::PropName) -> Expr {
        match key {
            ast::PropName::Ident(id) => Expr::text(&id.sym),
            ast::PropName::Str(text) => Expr::text(&text.value.to_string_lossy()),
            ast::PropName::Num(number) => Expr::Constant(Constant::Number(number.value)),
            ast::PropName::Computed(computed) => self.expr(&computed.expr),
            ast::PropName::BigInt(_) => Expr::Unknown,
        }
    }

    fn property(&mut self, property: &ast::PropOrSpread) -> Option<(Expr, Expr)> {
        let property = match property {
            ast::PropOrSpread::Spread(it) => return Some((Expr::Unknown, Expr::Spread(Box::new(self.expr(&it.expr))))),
            ast::PropOrSpread::Prop(property) => &**property,
        };
        match property {
            ast::Prop::Shorthand(id) => Some((Expr::text(&id.sym), identifier(&id.sym))),
            ast::Prop::KeyValue(it) => Some((self.key(&it.key), self.expr(&it.value))),
            ast::Prop::Method(it) => Some((self.key(&it.key), Expr::Function(self.function(&it.function)))),
            _ => None,
        }
    }

    fn member(&mut self, member: &ast::MemberExpr) -> Expr {
        let key = match &member.prop {
            ast::MemberProp::Ident(id) => Expr::text(&id.sym),
            ast::MemberProp::PrivateName(private) => Expr::text(&private.name),
            ast::MemberProp::Computed(computed) => self.expr(&computed.expr),
        };
        self.expr(&member.obj).member(key)
    }

    fn argument(&mut self, argument: &ast::ExprOrSpread) -> Expr {
        let value = self.expr(&argument.expr);
        if argument.spread.is_some() { Expr::Spread(Box::new(value)) } else { value }
    }

    fn is_probe(&self, callee: &ast::Expr) -> bool {
        callee.as_ident().is_some_and(|id| self.probes.iter().any(|probe| **probe == *id.sym))
    }

    /// `probe() && false` or `(probe() || true)`, which changes nothing where it stands.
    fn is_neutral(&self, expr: &ast::Expr) -> bool {
        let Some(ast::BinExpr { left, right, .. }) = expr.unwrap_parens().as_bin() else { return false };
        let callee = left.as_call().and_then(|call| call.callee.as_expr());
        right.as_lit().is_some_and(ast::Lit::is_bool) && callee.is_some_and(|callee| self.is_probe(callee))
    }

    /// Without a callee it is `super(...)`.
    fn call(
        &mut self,
        callee: Option<&ast::Expr>,
        args: &[ast::ExprOrSpread],
        types: &TypeArguments,
        span: Span,
        is_new: bool,
    ) -> Expr {
        if callee.is_some_and(|callee| self.is_probe(callee)) {
            return self.optional(args.last().filter(|_| args.len() > 1).map(|value| &*value.expr));
        }
        let named_at = callee.map_or(span.lo, |callee| callee.span().hi);
        let (start, end) = (byte_range(span.with_lo(named_at)).start, byte_range(span).end);
        Expr::Call(Box::new(Call {
            id: self.next_id(),
            callee: callee.map_or(Expr::Name(name(SUPER)), |callee| self.expr(callee)),
            args: args.iter().map(|argument| self.argument(argument)).collect(),
            types: self.type_arguments(types),
            is_new,
            file: self.file,
            lines: (self.lines.line(start), self.lines.line(end)),
        }))
    }

    pub(super) fn compare(&mut self, is_less: bool, left: Expr, right: Expr) -> Expr {
        Expr::Compare(Box::new(Compare { id: self.next_id(), is_less, left, right }))
    }

    fn binary(&mut self, binary: &ast::BinExpr) -> Expr {
        if binary.op.may_short_circuit() && (self.is_neutral(&binary.left) || self.is_neutral(&binary.right)) {
            return self.expr(if self.is_neutral(&binary.left) { &binary.right } else { &binary.left });
        }
        let (left, right) = (self.expr(&binary.left), self.expr(&binary.right));
        match binary.op {
            Op::LogicalAnd => Expr::And(Box::new(left), Box::new(right)),
            Op::LogicalOr | Op::NullishCoalescing => Expr::Or(Box::new(left), Box::new(right)),
            Op::EqEq | Op::EqEqEq => self.compare(false, left, right),
            Op::NotEq | Op::NotEqEq => not(self.compare(false, left, right)),
            Op::Lt => self.compare(true, left, right),
            Op::Gt => self.compare(true, right, left),
            Op::GtEq => not(self.compare(true, left, right)),
            Op::LtEq => not(self.compare(true, right, left)),
            Op::InstanceOf => Expr::KindTest(Box::new(left)),
            Op::In => Expr::KindTest(Box::new(right.member(left))),
            Op::Add => Expr::Join(vec![left, right]),
            _ => Expr::Arithmetic(vec![left, right]),
        }
    }

    fn assignment(&mut self, assignment: &ast::AssignExpr) -> Expr {
        let value = self.expr(&assignment.right);
        let target = match &assignment.left {
            ast::AssignTarget::Simple(target) => self.expr(&Box::<ast::Expr>::from(target.clone())),
            ast::AssignTarget::Pat(pattern) => {
                let mut declarations = Vec::new();
                self.bind(&pattern.clone().into(), value, &mut declarations);
                return Expr::Block(declarations);
            }
        };
        let value = match assignment.op {
            op if op == ast::AssignOp::Assign || op.may_short_circuit() => value,
            ast::AssignOp::AddAssign => Expr::Join(vec![value]),
            _ => Expr::Arithmetic(vec![value]),
        };
        Expr::Assign(Box::new(target), Box::new(value))
    }
}

/// In a struct, `$name` and `$$this.name` are fields.
fn identifier(written: &str) -> Expr {
    match written {
        "undefined" => Expr::Unknown,
        "$$this" => Expr::Name(name(THIS)),
        "$r" | "$rawfile" | "$" | "$$" => Expr::Name(name(written)),
        _ => match written.strip_prefix('$') {
            Some(field) => Expr::Name(name(THIS)).member(Expr::text(field)),
            None => Expr::Name(name(written)),
        },
    }
}
