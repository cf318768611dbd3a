//! The form that fits any jumps: a loop around a `switch` on the number of the next node.

use super::graph::{Exit, Graph};
use super::{Expr, Op, Statement};

/// It takes two more variables.
pub(super) fn statements<'a>(graph: &Graph<'a>, variables: &mut usize) -> Vec<Statement<'a>> {
    const LOOP: usize = 0;
    let (next, error) = (*variables, *variables + 1);
    *variables += 2;
    let set = |variable, value| Statement::Do(Expr::leaf(value, 0).inside(Op::Set(variable)));
    let go = |node: usize| vec![set(next, Op::Number(node as f64)), Statement::Continue(LOOP)];
    let case = |index: usize| {
        let node = &graph.nodes[index];
        let mut body: Vec<Statement<'a>> = node.statements.iter().cloned().map(Statement::Do).collect();
        match node.exit.clone() {
            Exit::Goto(target) => body.extend(go(target)),
            Exit::Branch(test, holds, fails) => body.push(Statement::If(test, go(holds), go(fails))),
            Exit::Return(value) => body.push(Statement::Return(value)),
            Exit::Throw(value) => body.push(Statement::Throw(value)),
            Exit::Merged => {}
        }
        let Some(handler) = node.handler else { return (index, body) };
        let passed = graph.nodes[handler].caught.map(|caught| set(caught, Op::Variable(error)));
        (index, vec![Statement::Try(body, Some(error), passed.into_iter().chain(go(handler)).collect())])
    };
    let cases = graph.order().into_iter().map(case).collect();
    vec![set(next, Op::Number(0.0)), Statement::Loop(LOOP, 0, vec![Statement::Switch(next, cases)])]
}
