//! In the UI code of a `@Component`, `a.b(this.object)` hands over the object behind the state variable's proxy, as the UI
//! compiler has it do. So what `b` writes to it updates no UI.

use rustc_hash::FxHashSet;
use swc_common::Spanned;
use swc_ecma_ast::*;
use swc_ecma_visit::{VisitMut, VisitMutWith};

use super::declarations::is_builder;
use super::make::{self, find_decorator, key_name};

/// The platform's functions that are about the proxy itself.
const TAKES_PROXY: [&str; 3] = ["enableV2Compatibility", "makeV1Observed", "canBeObserved"];

/// The names of a struct's state variables.
struct Variables(FxHashSet<String>);

pub fn unwrap_arguments(class: &mut Class) {
    let fields = class.body.iter().filter_map(ClassMember::as_class_prop);
    let state =
        fields.filter(|it| !it.decorators.is_empty() && find_decorator(&it.decorators, &["BuilderParam"]).is_none());
    let mut variables = Variables(state.filter_map(|field| key_name(&field.key)).map(str::to_owned).collect());
    for method in class.body.iter_mut().filter_map(ClassMember::as_mut_method) {
        if key_name(&method.key) == Some("build") || is_builder(&method.function) {
            method.function.visit_mut_with(&mut variables);
        }
    }
}

fn member_name(member: &MemberExpr) -> Option<&str> {
    member.prop.as_ident().map(|name| name.sym.as_str())
}

/// Whether a chain of calls begins with a component. An attribute writes to nothing, and its arguments are lowered by shape.
fn is_attribute(call: &CallExpr) -> bool {
    match call.callee.as_expr().map(|callee| &**callee) {
        Some(Expr::Ident(component)) => component.sym.starts_with(char::is_uppercase),
        Some(Expr::Member(MemberExpr { obj, .. })) => {
            obj.as_call().is_some_and(is_attribute) || obj.as_ident().is_some_and(|id| id.sym == hapscope_arkts::SELF)
        }
        _ => false,
    }
}

impl VisitMut for Variables {
    fn visit_mut_call_expr(&mut self, call: &mut CallExpr) {
        call.visit_mut_children_with(self);
        let method = call.callee.as_expr().and_then(|callee| callee.as_member()).and_then(member_name);
        if method.is_none_or(|name| TAKES_PROXY.contains(&name)) || is_attribute(call) {
            return;
        }
        for argument in call.args.iter_mut().filter(|argument| argument.spread.is_none()) {
            let field = argument.expr.as_member().filter(|member| member.obj.is_this()).and_then(member_name);
            if field.is_some_and(|name| self.0.contains(name)) {
                *argument.expr = make::ui(argument.expr.span(), "raw", [(*argument.expr).clone()]);
            }
        }
    }
}
