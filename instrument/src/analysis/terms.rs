//! Reduces expressions to terms, noting their calls, assignments and comparisons on the way.

use hapscope_arkts::byte_range;
use swc_common::{Span, Spanned};
use swc_ecma_ast::*;
use swc_ecma_visit::VisitWith;

use super::collect::Collector;
use super::facts::{Call, NOTHING, NavigationCall, Term, TermId, UNKNOWN};
use super::navigation::Route;
use crate::syntax::{Body, BodyKind, bare, callee, dotted, ident_name, key_name, last_name, member, start, string};

/// Longer strings are data, not names or labels.
const MAX_TEXT: usize = 200;

impl Collector<'_> {
    pub fn term(&mut self, expr: &Expr) -> TermId {
        let term = match bare(expr) {
            Expr::This(_) => return self.this,
            Expr::Ident(ident) if ident.sym == "undefined" => return NOTHING,
            Expr::Ident(ident) => return self.variable(&ident.sym),
            Expr::Lit(literal) => return self.literal(literal),
            Expr::Tpl(template) => return self.template(template),
            Expr::Member(access) => return self.access(access),
            Expr::Call(call) => return self.call(call.span, callee(call), &call.args),
            Expr::OptChain(chain) => match &*chain.base {
                OptChainBase::Member(access) => return self.access(access),
                OptChainBase::Call(call) => return self.call(call.span, Some(&call.callee), &call.args),
            },
            Expr::New(new) => return self.construction(new),
            Expr::Await(waiting) => return self.term(&waiting.arg),
            Expr::Bin(binary) => return self.binary(binary),
            Expr::Assign(assignment) => return self.assignment(assignment),
            Expr::Class(class) => return self.class(class.ident.as_ref(), &class.class),
            Expr::Cond(choice) => {
                self.term(&choice.test);
                Term::Either([self.term(&choice.cons), self.term(&choice.alt)].into())
            }
            Expr::Array(array) => Term::Array(array.elems.iter().flatten().map(|item| self.item(item)).collect()),
            Expr::Object(object) => return self.object(object),
            Expr::Arrow(_) | Expr::Fn(_) => return self.callback(expr, BodyKind::Code, None),
            other => {
                other.visit_children_with(self);
                return UNKNOWN;
            }
        };
        self.facts.add(term)
    }

    /// A function expression whose first argument may be known, or else any term.
    pub fn callback(&mut self, expr: &Expr, kind: BodyKind, first: Option<TermId>) -> TermId {
        let unit = match bare(expr) {
            Expr::Arrow(arrow) => self.in_unit(true, Some(arrow.span), |collector| {
                collector.body(arrow.params.iter(), Body::of_arrow(arrow), kind, first);
            }),
            Expr::Fn(function) => self.function(&function.function, kind, true, first),
            _ => return self.term(expr),
        };
        self.facts.add(Term::Function(unit))
    }

    pub fn either(&mut self, terms: Vec<TermId>) -> TermId {
        self.facts.add(Term::Either(terms.into()))
    }

    pub fn variable(&mut self, name: &str) -> TermId {
        let key = (self.unit, self.facts.intern(name));
        if let Some(&term) = self.mentioned.get(&key) {
            return term;
        }
        let term = self.facts.add(Term::Variable(key.0, key.1));
        self.mentioned.insert(key, term);
        self.this_unit().mentions.push(term);
        term
    }

    pub fn member(&mut self, object: TermId, name: &str) -> TermId {
        if object == NOTHING {
            return NOTHING;
        }
        let name = self.facts.intern(name);
        self.facts.add(Term::Member(object, name))
    }

    fn text(&mut self, text: &str) -> TermId {
        if text.len() > MAX_TEXT {
            return UNKNOWN;
        }
        let name = self.facts.intern(text);
        self.facts.add(Term::Text(name))
    }

    fn literal(&mut self, literal: &Lit) -> TermId {
        match literal {
            Lit::Str(text) => self.text(&text.value.to_string_lossy()),
            Lit::Num(number) => self.facts.add(Term::Number(number.value)),
            Lit::Regex(pattern) => {
                self.this_file().patterns.push(pattern.exp.to_string());
                UNKNOWN
            }
            _ => NOTHING,
        }
    }

    fn template(&mut self, template: &Tpl) -> TermId {
        let piece = |quasi: &TplElement| {
            quasi.cooked.as_ref().map(|text| text.to_string_lossy().into_owned()).unwrap_or_default()
        };
        let mut joined = self.text(&template.quasis.first().map(piece).unwrap_or_default());
        for (expr, quasi) in template.exprs.iter().zip(template.quasis.iter().skip(1)) {
            for part in [self.term(expr), self.text(&piece(quasi))] {
                joined = self.facts.add(Term::Concat(joined, part));
            }
        }
        joined
    }

    fn access(&mut self, access: &MemberExpr) -> TermId {
        let object = self.term(&access.obj);
        let term = match &access.prop {
            MemberProp::Ident(name) => self.member(object, &name.sym),
            MemberProp::PrivateName(_) => return UNKNOWN,
            MemberProp::Computed(key) => match key.expr.as_lit() {
                Some(Lit::Str(name)) => self.member(object, &string(name)),
                _ => {
                    self.term(&key.expr);
                    self.facts.add(Term::Item(object))
                }
            },
        };
        self.this_unit().mentions.push(term);
        term
    }

    fn item(&mut self, item: &ExprOrSpread) -> TermId {
        let term = self.term(&item.expr);
        if item.spread.is_some() { self.facts.add(Term::Item(term)) } else { term }
    }

    fn object(&mut self, object: &ObjectLit) -> TermId {
        let (mut fields, mut spread) = (Vec::new(), Vec::new());
        for property in &object.props {
            match property.as_prop().map(|property| &**property) {
                Some(Prop::KeyValue(field)) => {
                    fields.push((self.facts.intern(&key_name(&field.key)), self.term(&field.value)))
                }
                Some(Prop::Shorthand(name)) => fields.push((self.facts.intern(&name.sym), self.variable(&name.sym))),
                Some(other) => other.visit_children_with(self),
                None => spread.extend(property.as_spread().map(|other| self.term(&other.expr))),
            }
        }
        let literal = self.facts.add(Term::Object(fields.into()));
        if spread.is_empty() { literal } else { self.either([spread, vec![literal]].concat()) }
    }

    fn binary(&mut self, binary: &BinExpr) -> TermId {
        use BinaryOp::*;
        if matches!(binary.op, EqEq | NotEq | EqEqEq | NotEqEq | Lt | LtEq | Gt | GtEq) {
            for (side, other) in [(&binary.left, &binary.right), (&binary.right, &binary.left)] {
                match bare(other) {
                    Expr::Unary(UnaryExpr { op: UnaryOp::TypeOf, .. }) => self.term(side),
                    _ => self.compared(side, last_name(other) == Some("length")),
                };
            }
            return UNKNOWN;
        }
        let (left, right) = (self.term(&binary.left), self.term(&binary.right));
        match binary.op {
            Add => self.facts.add(Term::Concat(left, right)),
            LogicalOr | NullishCoalescing => self.either(vec![left, right]),
            LogicalAnd => right,
            _ => UNKNOWN,
        }
    }

    /// Notes one side of a comparison, if it looks like a constant.
    pub fn compared(&mut self, side: &Expr, with_length: bool) -> TermId {
        let term = self.term(side);
        let is_named_constant = |names: Vec<&str>| names.iter().any(|name| name.starts_with(char::is_uppercase));
        if bare(side).is_lit() || dotted(side).is_some_and(is_named_constant) {
            self.this_file().compared.push((term, with_length));
        }
        term
    }

    fn assignment(&mut self, assignment: &AssignExpr) -> TermId {
        let target = match assignment.left.as_simple() {
            Some(SimpleAssignTarget::Ident(name)) => self.variable(&name.sym),
            Some(SimpleAssignTarget::Member(access)) => self.access(access),
            _ => UNKNOWN,
        };
        let right = self.term(&assignment.right);
        let value =
            if assignment.op == AssignOp::Assign || assignment.op.may_short_circuit() { right } else { UNKNOWN };
        match *self.facts.term(target) {
            Term::Item(array) => self.put(array, value),
            _ => self.facts.assignments.push((target, value)),
        }
        value
    }

    /// Notes that an item was put into an array or a map.
    fn put(&mut self, collection: TermId, item: TermId) {
        let array = self.facts.add(Term::Array([item].into()));
        self.facts.assignments.push((collection, array));
    }

    fn construction(&mut self, new: &NewExpr) -> TermId {
        let class = self.term(&new.callee);
        let written = new.args.as_deref().unwrap_or_default();
        let arguments: Box<[TermId]> = written.iter().map(|argument| self.item(argument)).collect();
        let term = match (ident_name(&new.callee), written.first().and_then(|first| first.expr.as_lit())) {
            (Some("NavPathInfo"), _) => {
                Term::Object([(self.facts.intern("name"), arguments.first().copied().unwrap_or(UNKNOWN))].into())
            }
            (Some("Array" | "Map"), _) if written.is_empty() => Term::Array([].into()),
            (Some("Map"), _) => {
                // Of each `[key, value]` only the value is kept, as `set` does.
                let pairs =
                    if let Term::Array(pairs) = self.facts.term(arguments[0]) { &pairs[..] } else { &[UNKNOWN] };
                let value = |&pair: &TermId| match self.facts.term(pair) {
                    Term::Array(pair) if pair.len() == 2 => pair[1],
                    _ => UNKNOWN,
                };
                Term::Array(pairs.iter().map(value).collect())
            }
            (Some("RegExp"), Some(Lit::Str(pattern))) => {
                self.this_file().patterns.push(string(pattern));
                Term::Unknown
            }
            _ => Term::InstanceOf(class),
        };
        self.facts.calls.push(Call { unit: self.unit, callee: class, arguments });
        self.facts.add(term)
    }

    /// `function` is none for `super(...)` and `import(...)`.
    pub fn call(&mut self, span: Span, function: Option<&Expr>, written: &[ExprOrSpread]) -> TermId {
        let name = function.and_then(last_name).unwrap_or_default();
        let first_text = written.first().and_then(|first| first.expr.as_lit()?.as_str()).map(string);
        if name == "$r" || name == "$rawfile" {
            written.iter().skip(usize::from(first_text.is_some())).for_each(|argument| _ = self.term(&argument.expr));
            let name = first_text
                .as_deref()
                .and_then(|path| path.split_once(".string."))
                .map(|(_, name)| self.facts.intern(name));
            return name.map_or(UNKNOWN, |name| self.facts.add(Term::Resource(name)));
        }
        let target = match function {
            Some(function) => self.term(function),
            None => self.member(self.this, "super"),
        };
        let receiver = match *self.facts.term(target) {
            Term::Member(receiver, _) if function.and_then(member).is_some() => Some(receiver),
            _ => None,
        };
        let visits_items = matches!(name, "forEach" | "map" | "filter" | "find" | "some" | "every" | "findIndex");
        let item = receiver.filter(|_| visits_items).map(|items| self.facts.add(Term::Item(items)));
        let searches = matches!(name, "includes" | "indexOf" | "startsWith" | "endsWith");
        let argument = |argument: &ExprOrSpread| match argument.spread {
            Some(_) => self.item(argument),
            None if searches => self.compared(&argument.expr, false),
            None => self.callback(&argument.expr, BodyKind::Code, item),
        };
        let arguments: Box<[TermId]> = written.iter().map(argument).collect();
        match (name, receiver, &*arguments) {
            ("push" | "unshift", Some(array), items) => items.iter().for_each(|&item| self.put(array, item)),
            ("set", Some(map), &[_, value]) => self.put(map, value),
            _ => {}
        }
        // These are mostly an array's or a string's, so only a call that looks like the router's is kept.
        let is_plausible = !matches!(name, "push" | "replace")
            || written.first().is_some_and(|first| first.expr.is_object() || first.expr.is_ident());
        let of_router = function.and_then(|function| router_call(function, name, written));
        if let Some(via) = of_router.as_deref().or(Route::of(name).filter(|_| is_plausible).map(|_| name)) {
            let at = function.and_then(|function| bare(function).as_member()).map_or(span, |access| access.prop.span());
            self.navigation(via, at, target, written.first().map(|first| &*first.expr), arguments.first().copied());
        }
        if !arguments.is_empty() {
            self.facts.calls.push(Call { unit: self.unit, callee: target, arguments: arguments.clone() });
        }
        match (name, arguments.first()) {
            ("wrapBuilder", Some(&builder)) => {
                let field = (self.facts.intern("builder"), builder);
                self.facts.add(Term::Object([field].into()))
            }
            ("bind", _) => receiver.unwrap_or(UNKNOWN),
            ("map", Some(&mapper)) => {
                let item = self.facts.add(Term::Result(mapper));
                self.facts.add(Term::Array([item].into()))
            }
            _ => self.facts.add(Term::Result(target)),
        }
    }

    pub fn navigation(
        &mut self,
        via: &str,
        at: Span,
        callee: TermId,
        written: Option<&Expr>,
        argument: Option<TermId>,
    ) {
        let field = Route::of(via).and_then(Route::field);
        let shown = written.map(|written| field.and_then(|field| property(written, field)).unwrap_or(written));
        let words = shown.map_or("", |expr| &self.source.text[byte_range(expr.span())]).split_whitespace();
        let expression = words.take(20).collect::<Vec<_>>().join(" ").chars().take(100).collect();
        let place = self.source.lines.position(start(&at));
        let (via, argument) = (via.to_owned(), argument.unwrap_or(NOTHING));
        self.facts.navigation_calls.push(NavigationCall { unit: self.unit, via, callee, argument, place, expression });
    }
}

/// `ZRouter.push` for `ZRouter.getInstance().push(page)`: the name of a call, if it is one by which a router navigates.
fn router_call(function: &Expr, name: &str, arguments: &[ExprOrSpread]) -> Option<String> {
    fn before<'a>(link: &&'a Expr) -> Option<&'a Expr> {
        match bare(link) {
            Expr::Call(call) => callee(call),
            other => other.as_member().map(|access| &*access.obj),
        }
    }
    let class = ident_name(std::iter::successors(Some(function), before).last()?)?;
    let via = matches!(class, "HMRouterMgr" | "ZRouter").then(|| format!("{class}.{name}"))?;
    // In `HMRouterMgr.to(page).push()` it is the first call that names the target.
    Route::of(&via).filter(|route| *route == Route::Back || !arguments.is_empty()).map(|_| via)
}

/// The value of a property, if the expression is an object literal that has it.
pub(super) fn property<'a>(object: &'a Expr, name: &str) -> Option<&'a Expr> {
    let mut fields = bare(object).as_object()?.props.iter().filter_map(|property| property.as_prop()?.as_key_value());
    fields.find(|field| key_name(&field.key) == name).map(|field| &*field.value)
}
