//! Expressions.

use swc_common::Spanned;
use swc_ecma_ast::*;

use super::Reader;
use crate::blame::program::{Call, Key, Place, Role, StoreKind, TermId, TermKind};
use crate::engine::stack::PROBE_FOLDER;

pub(super) fn key_text(key: &PropName) -> String {
    match key {
        PropName::Ident(id) => id.sym.to_string(),
        PropName::Str(text) => text.value.to_string_lossy().into_owned(),
        PropName::Num(number) => number.value.to_string(),
        PropName::Computed(_) | PropName::BigInt(_) => String::new(),
    }
}

/// Whether this is `anything && false`, which is how a probe stands before a value.
fn is_never(expr: &Expr) -> bool {
    let is_false = |expr: &Expr| matches!(expr, Expr::Lit(Lit::Bool(Bool { value: false, .. })));
    expr.as_bin().is_some_and(|both| both.op == BinaryOp::LogicalAnd && is_false(&both.right))
}

impl Reader<'_> {
    pub(super) fn expr(&mut self, expr: &Expr) -> TermId {
        self.at(expr.span(), |reader| reader.value(expr))
    }

    pub(super) fn optional(&mut self, expr: Option<&Expr>) -> TermId {
        match expr {
            Some(expr) => self.expr(expr),
            None => self.term(TermKind::Nothing),
        }
    }

    pub(super) fn operation<'e>(&mut self, operands: impl IntoIterator<Item = &'e Expr>) -> TermId {
        let operands = operands.into_iter().map(|operand| self.expr(operand)).collect();
        self.term(TermKind::Operation(operands))
    }

    fn value(&mut self, expr: &Expr) -> TermId {
        match expr {
            Expr::Paren(ParenExpr { expr, .. })
            | Expr::TsAs(TsAsExpr { expr, .. })
            | Expr::TsNonNull(TsNonNullExpr { expr, .. })
            | Expr::TsTypeAssertion(TsTypeAssertion { expr, .. })
            | Expr::TsConstAssertion(TsConstAssertion { expr, .. })
            | Expr::TsSatisfies(TsSatisfiesExpr { expr, .. })
            | Expr::TsInstantiation(TsInstantiation { expr, .. }) => self.expr(expr),
            Expr::Ident(id) => self.name(id),
            Expr::This(_) => self.this(),
            Expr::Lit(Lit::Null(_)) => self.term(TermKind::Nothing),
            Expr::Lit(Lit::Str(text)) => self.term(TermKind::Constant((*text.value.to_string_lossy()).into())),
            Expr::Lit(Lit::Num(number)) => self.term(TermKind::Constant(number.value.to_string().into())),
            Expr::Tpl(Tpl { exprs, quasis, .. }) if exprs.is_empty() => {
                self.term(TermKind::Constant((*quasis[0].raw).into()))
            }
            Expr::Tpl(template) => self.operation(template.exprs.iter().map(AsRef::as_ref)),
            Expr::Array(array) => self.array(array),
            Expr::Object(object) => self.object(object),
            Expr::Fn(FnExpr { ident, function }) => {
                let term = self.function(function, Role::Plain);
                ident.iter().for_each(|id| self.declare(id, term));
                term
            }
            Expr::Arrow(arrow) => self.arrow(arrow),
            Expr::Class(ClassExpr { ident, class }) => self.class(ident.as_ref(), class),
            Expr::Member(member) => self.property(member),
            Expr::SuperProp(SuperPropExpr { prop: SuperProp::Ident(name), .. }) => {
                let this = self.this();
                self.member(this, &name.sym)
            }
            Expr::OptChain(chain) => match &*chain.base {
                OptChainBase::Member(member) => self.property(member),
                OptChainBase::Call(call) => self.call_of(&call.callee, &call.args, false),
            },
            Expr::Call(CallExpr { callee: Callee::Expr(callee), args, .. }) => self.call_of(callee, args, false),
            Expr::Call(CallExpr { callee: Callee::Super(_), args, .. }) => {
                let base = self.this.and_then(|this| self.program.classes[this.class].base);
                let callee = self.term(TermKind::Choice { test: None, options: base.into_iter().collect() });
                self.call(callee, args, false)
            }
            Expr::Call(CallExpr { args, .. }) => match args.first().and_then(|arg| arg.expr.as_lit()?.as_str()) {
                Some(source) => self.term(TermKind::Module(self.imported(source))),
                None => self.operation([]),
            },
            Expr::New(new) => self.call_of(&new.callee, new.args.as_deref().unwrap_or_default(), true),
            Expr::Await(AwaitExpr { arg, .. }) => {
                let promise = self.expr(arg);
                self.term(TermKind::Await(promise))
            }
            Expr::Cond(choice) => {
                let (test, options) = (self.expr(&choice.test), vec![self.expr(&choice.cons), self.expr(&choice.alt)]);
                self.term(TermKind::Choice { test: Some(test), options })
            }
            Expr::Bin(BinExpr { op: BinaryOp::LogicalOr, left, right, .. }) if is_never(left) => self.expr(right),
            Expr::Bin(BinExpr { op, left, right, .. }) if op.may_short_circuit() => {
                let (left, right) = (self.expr(left), self.expr(right));
                let options = if *op == BinaryOp::LogicalAnd { vec![right] } else { vec![left, right] };
                self.term(TermKind::Choice { test: Some(left), options })
            }
            Expr::Bin(binary) => self.operation([&*binary.left, &binary.right]),
            Expr::Unary(unary) => self.operation([&*unary.arg]),
            Expr::Update(update) => {
                let target = self.expr(&update.arg);
                let value = self.term(TermKind::Operation(vec![target]));
                self.assign(target, value)
            }
            Expr::Assign(assignment) => self.assignment(assignment),
            Expr::Seq(sequence) => sequence.exprs.iter().fold(0, |_, each| self.expr(each)),
            _ => self.operation([]),
        }
    }

    pub(super) fn this(&mut self) -> TermId {
        self.term(match self.this {
            Some(this) if this.is_static => TermKind::Class(this.class),
            Some(this) => TermKind::This(this.class, this.method),
            None => TermKind::Global("this".into()),
        })
    }

    pub(super) fn name(&mut self, id: &Ident) -> TermId {
        if let Some((module, name)) = self.imports.get(&id.to_id()).cloned() {
            let module = self.term(TermKind::Module(module));
            return name.map_or(module, |name| self.member(module, &name));
        }
        if id.ctxt.outer() != self.unresolved {
            let variable = self.variable(id.to_id());
            return self.term(TermKind::Variable(variable));
        }
        match &*id.sym {
            "undefined" => self.term(TermKind::Nothing),
            "$$this" => self.this(),
            name if name.starts_with('$') && !matches!(name, "$r" | "$rawfile") => {
                let this = self.this();
                self.member(this, &name[1..])
            }
            name => self.term(TermKind::Global(name.into())),
        }
    }

    fn property(&mut self, member: &MemberExpr) -> TermId {
        let owner = self.expr(&member.obj);
        let key = match &member.prop {
            MemberProp::Ident(name) => Key::Name((*name.sym).into()),
            MemberProp::PrivateName(private) => Key::Name((*private.name).into()),
            MemberProp::Computed(computed) => Key::Computed(self.expr(&computed.expr)),
        };
        let term = self.term(TermKind::Member { owner, key });
        self.platform_property(term)
    }

    fn array(&mut self, array: &ArrayLit) -> TermId {
        let items = array.elems.iter().flatten();
        let spreads: Vec<TermId> =
            items.clone().filter(|it| it.spread.is_some()).map(|it| self.expr(&it.expr)).collect();
        let has_places = spreads.is_empty();
        let literal = self.literal(spreads);
        for (index, item) in items.filter(|item| item.spread.is_none()).enumerate() {
            let key = if has_places { Key::Name(index.to_string().into()) } else { Key::Element };
            let value = self.expr(&item.expr);
            self.store(Place::Property(literal, key), value, StoreKind::Initial);
        }
        literal
    }

    fn object(&mut self, object: &ObjectLit) -> TermId {
        let spreads = object.props.iter().filter_map(PropOrSpread::as_spread).map(|it| self.expr(&it.expr)).collect();
        let literal = self.literal(spreads);
        for prop in object.props.iter().filter_map(PropOrSpread::as_prop) {
            let (key, value) = match &**prop {
                Prop::Shorthand(id) => (&PropName::Ident(id.clone().into()), self.name(id)),
                Prop::KeyValue(pair) => (&pair.key, self.expr(&pair.value)),
                Prop::Method(method) => (&method.key, self.function(&method.function, Role::Plain)),
                Prop::Getter(getter) => (&getter.key, self.function(&getter.function, Role::Accessor)),
                Prop::Setter(_) | Prop::Assign(_) => continue,
            };
            let key = match key {
                PropName::Computed(computed) => Key::Computed(self.expr(&computed.expr)),
                written => Key::Name(key_text(written).into()),
            };
            self.store(Place::Property(literal, key), value, StoreKind::Initial);
        }
        literal
    }

    /// A probe gives back its last argument.
    fn call_of(&mut self, callee: &Expr, args: &[ExprOrSpread], is_new: bool) -> TermId {
        let import = callee.as_ident().and_then(|id| self.imports.get(&id.to_id()));
        if import.is_some_and(|(module, _)| module.as_ref().is_ok_and(|file| file.contains(PROBE_FOLDER))) {
            return self.optional(args.last().map(|arg| &*arg.expr));
        }
        let callee = self.expr(callee);
        self.call(callee, args, is_new)
    }

    fn call(&mut self, callee: TermId, args: &[ExprOrSpread], is_new: bool) -> TermId {
        let argument = |arg: &ExprOrSpread| {
            let value = self.expr(&arg.expr);
            if arg.spread.is_some() { self.element(value, Key::Element) } else { value }
        };
        let args: Vec<TermId> = args.iter().map(argument).collect();
        let call = self.term(TermKind::Call(Call { callee, args: args.clone(), is_new }));
        self.platform_call(call, callee, &args)
    }

    fn assignment(&mut self, assignment: &AssignExpr) -> TermId {
        let target = match &assignment.left {
            AssignTarget::Simple(target) => self.expr(&Box::<Expr>::from(target.clone())),
            AssignTarget::Pat(pattern) => {
                let value = self.expr(&assignment.right);
                self.bind(&pattern.clone().into(), value, StoreKind::Assign);
                return value;
            }
        };
        let right = self.expr(&assignment.right);
        let value = match assignment.op {
            AssignOp::Assign => right,
            op if op.may_short_circuit() => self.either(target, right),
            _ => self.term(TermKind::Operation(vec![target, right])),
        };
        self.assign(target, value)
    }

    /// Stores a value in the place that the term `target` reads, and gives the value.
    pub(super) fn assign(&mut self, target: TermId, value: TermId) -> TermId {
        let place = match &self.program.terms[target].kind {
            TermKind::Variable(variable) => Place::Variable(*variable),
            TermKind::Member { owner, key } => Place::Property(*owner, key.clone()),
            TermKind::Choice { options, .. } if !options.is_empty() => return self.assign(options[0], value),
            _ => return value,
        };
        self.store(place, value, StoreKind::Assign);
        value
    }
}
