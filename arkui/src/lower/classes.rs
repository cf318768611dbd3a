//! Gives classes the meaning that they have in ArkTS: a field without a value does not exist until it is assigned,
//! and decorators are TypeScript's legacy ones.

use std::convert::identity;
use std::mem::take;

use swc_common::{DUMMY_SP, Mark};
use swc_ecma_ast::*;
use swc_ecma_visit::{VisitMut, VisitMutWith};

use super::{BareFields, make};

pub struct Classes {
    pub unresolved: Mark,
    pub bare_fields: BareFields,
}

/// An array with `["Name", ...args]` for each of ArkUI's decorators, which are undeclared names, and the value of any
/// other. `wrap` is applied to each of the arguments.
pub fn describe_decorators(decorators: Vec<Decorator>, unresolved: Mark, wrap: fn(Expr) -> Expr) -> Expr {
    make::array(decorators.into_iter().map(|decorator| match make::decorator_parts(&decorator) {
        Some((id, args)) if id.ctxt.outer() == unresolved => {
            make::array([make::string(&id.sym)].into_iter().chain(args.iter().map(|arg| wrap((*arg.expr).clone()))))
        }
        _ => *decorator.expr,
    }))
}

/// A decorator may have put an accessor on the prototype, so a decorated field is assigned, not defined. A private
/// field keeps the assignment at its place among the initialisers.
fn assigning_member(index: usize, prop: &ClassProp, name: &str, value: Expr) -> ClassMember {
    let assignment = make::assign(prop.span, make::member_at(prop.span, make::this(), name).into(), value);
    if prop.is_static {
        return make::static_block(prop.span, assignment);
    }
    let key = PrivateName { span: DUMMY_SP, name: format!("__field{index}").into() };
    let discarded = UnaryExpr { span: DUMMY_SP, op: UnaryOp::Void, arg: Box::new(assignment) };
    ClassMember::PrivateProp(PrivateProp { key, value: Some(discarded.into()), ..PrivateProp::default() })
}

impl Classes {
    /// Lowers the members, and gives the call that applies the decorators, if there are any.
    fn lower(&mut self, name: &str, class: &mut Class) -> Option<Expr> {
        class.visit_mut_children_with(self);
        let mut decorated = Vec::new();
        let mut describe = |name: &str, is_static: bool, decorators: &mut Vec<Decorator>| {
            let decorators = describe_decorators(take(decorators), self.unresolved, identity);
            decorated.push(make::array([make::string(name), make::boolean(is_static), decorators]));
        };
        for (index, mut member) in take(&mut class.body).into_iter().enumerate() {
            match &mut member {
                ClassMember::ClassProp(prop) => {
                    let name = make::key_name(&prop.key).filter(|_| !prop.decorators.is_empty()).map(str::to_owned);
                    if let Some(name) = &name {
                        describe(name, prop.is_static, &mut prop.decorators);
                    }
                    match (prop.value.take(), name) {
                        (None, _) if self.bare_fields == BareFields::Absent => continue,
                        (Some(value), Some(name)) => member = assigning_member(index, prop, &name, *value),
                        (value, _) => prop.value = value,
                    }
                }
                ClassMember::Method(method) if !method.function.decorators.is_empty() => {
                    let name = make::key_name(&method.key).unwrap_or_default();
                    describe(name, method.is_static, &mut method.function.decorators);
                }
                _ => {}
            }
            class.body.push(member);
        }
        if decorated.is_empty() && class.decorators.is_empty() {
            return None;
        }
        let own = describe_decorators(take(&mut class.decorators), self.unresolved, identity);
        Some(make::ui(class.span, "decorate", [make::this(), make::string(name), make::array(decorated), own]))
    }
}

impl VisitMut for Classes {
    fn visit_mut_class_expr(&mut self, expr: &mut ClassExpr) {
        let name = expr.ident.as_ref().map_or("", |id| &id.sym);
        if let Some(decorate) = self.lower(name, &mut expr.class) {
            expr.class.body.insert(0, make::static_block(DUMMY_SP, decorate));
        }
    }

    /// A decorator may replace its class, also for the code inside it: `let A; (class { static { A = ... } });`.
    fn visit_mut_stmts(&mut self, stmts: &mut Vec<Stmt>) {
        for mut stmt in take(stmts) {
            if let Stmt::Decl(Decl::Class(ClassDecl { ident, class, .. })) = &mut stmt {
                if let Some(decorate) = self.lower(&ident.sym, class) {
                    let bind = make::assign(DUMMY_SP, SimpleAssignTarget::Ident(ident.clone().into()), decorate);
                    class.body.insert(0, make::static_block(DUMMY_SP, bind));
                    stmts.push(make::variable(VarDeclKind::Let, ident.clone(), None));
                    stmt = make::statement(class.span, Expr::Class(ClassExpr { ident: None, class: take(class) }));
                }
            } else {
                stmt.visit_mut_with(self);
            }
            stmts.push(stmt);
        }
    }

    fn visit_mut_param(&mut self, param: &mut Param) {
        param.decorators.clear();
        param.visit_mut_children_with(self);
    }

    fn visit_mut_fn_decl(&mut self, decl: &mut FnDecl) {
        decl.function.decorators.clear();
        decl.visit_mut_children_with(self);
    }
}
