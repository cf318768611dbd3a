//! Builds expressions back up. Nothing here changes the order in which effects happen.

use std::mem::take;

use super::graph::{Exit, Graph, Node};
use super::variables::Usage;
use super::{Expr, Op, Variable};
use crate::isa::Definition;

/// An expression grows no deeper, so that each walk over it, and the engine's parser, has stack enough.
const MAX_DEPTH: u16 = 48;
/// An expression with more operands is not searched, which keeps the work linear.
const MAX_SEARCHED: usize = 512;
/// Each round finds the choices that lie directly around those of the last.
const MAX_ROUNDS: usize = 32;

struct Folder<'f, 'a> {
    nodes: &'f mut [Node<'a>],
    variables: &'f mut Vec<Usage>,
    /// How many jumps lead to each node. A handler counts as having many.
    entries: Vec<usize>,
}

/// How the search for a variable among an expression's operands ended.
#[derive(PartialEq)]
enum Search {
    Replaced,
    /// The expression has no effect, and none bears on it, so the search goes on after it.
    Passed,
    Blocked,
}

pub(super) fn fold(graph: &mut Graph<'_>, variables: &mut Vec<Usage>) {
    let (order, mut entries) = (graph.order(), vec![0; graph.nodes.len()]);
    for node in &graph.nodes {
        node.exit.targets().into_iter().flatten().for_each(|target| entries[target] += 1);
        node.handler.into_iter().for_each(|handler| entries[handler] += 2);
    }
    let mut folder = Folder { nodes: &mut graph.nodes, variables, entries };
    for &index in &order {
        let node = &mut folder.nodes[index];
        let (statements, exit) = (take(&mut node.statements), take(&mut node.exit));
        folder.extend(index, statements, exit);
    }
    for _ in 0..MAX_ROUNDS {
        let mut has_changed = false;
        for &index in &order {
            while folder.join(index).or_else(|| folder.condition(index)).or_else(|| folder.choice(index)).is_some() {
                has_changed = true;
            }
        }
        if !has_changed {
            break;
        }
    }
}

/// The simplest expression that holds when this one does.
fn as_test(mut test: Expr<'_>) -> Expr<'_> {
    match test.op {
        Op::Truthy => as_test(test.operands.remove(0)),
        Op::NonZero if test.operands[0].is_boolean() => as_test(test.operands.remove(0)),
        Op::Unary("!") => as_test(test.operands.remove(0)).negated(),
        _ => test,
    }
}

impl<'a> Folder<'_, 'a> {
    /// Adds statements to a node, and gives it its exit.
    fn extend(&mut self, index: usize, statements: impl IntoIterator<Item = Expr<'a>>, mut exit: Exit<'a>) {
        for mut statement in statements {
            self.absorb(index, &mut statement);
            if !self.complete_last(index, &mut statement) {
                self.nodes[index].statements.push(statement);
            }
        }
        exit.value_mut().into_iter().for_each(|value| self.absorb(index, value));
        if let Exit::Branch(test, ..) = &mut exit {
            *test = as_test(test.take());
        }
        self.nodes[index].exit = exit;
    }

    /// The variable that a node's last statement sets, if nothing else does.
    fn last_set(&self, index: usize) -> Option<Variable> {
        match self.nodes[index].statements.last()? {
            &Expr { op: Op::Set(variable), depth: ..MAX_DEPTH, .. } if self.variables[variable].writes == 1 => {
                Some(variable)
            }
            _ => None,
        }
    }

    /// Moves the values that a node has just computed for this expression alone into it.
    fn absorb(&mut self, index: usize, user: &mut Expr<'a>) {
        while let Some(variable) = self.last_set(index).filter(|&variable| self.variables[variable].reads == 1) {
            let Some(mut last) = self.nodes[index].statements.pop() else { return };
            if user.depth > 2 * MAX_DEPTH || self.replace(user, variable, &mut last.operands[0]) != Search::Replaced {
                return self.nodes[index].statements.push(last);
            }
        }
    }

    /// Moves a node's last assignment into a test that reads its variable first, as in `(a = f()) == null`.
    fn set_inline(&mut self, index: usize, test: &mut Expr<'a>) -> Option<()> {
        let variable = self.last_set(index)?;
        let mut last = self.nodes[index].statements.pop()?;
        if self.replace(test, variable, &mut last) != Search::Replaced {
            self.nodes[index].statements.push(last);
            return None;
        }
        self.variables[variable].is_set_inline = true;
        Some(())
    }

    /// Puts `value` in the place of a variable, if that is read before anything else happens.
    fn replace(&mut self, expr: &mut Expr<'a>, variable: Variable, value: &mut Expr<'a>) -> Search {
        let searched = match expr.op {
            Op::Variable(read) if read == variable => {
                *expr = value.take();
                self.variables[variable].reads -= 1;
                return Search::Replaced;
            }
            Op::Variable(other) if !self.variables[other].is_set_inline => return Search::Passed,
            Op::Home => return Search::Passed,
            _ if expr.is_constant() => return Search::Passed,
            Op::And | Op::Or | Op::Choice => 1,
            Op::Count(_) => 0,
            _ => Some(expr.operands.len()).filter(|&count| count <= MAX_SEARCHED).unwrap_or(0),
        };
        for index in 0..searched {
            let operand = &mut expr.operands[index];
            let outcome = match expr.op {
                // The target of a store is not read; only its own operands are.
                Op::Store if index == 0 => {
                    let outcome = operand.operands.iter_mut().map(|part| self.replace(part, variable, value));
                    let outcome = { outcome }.find(|outcome| *outcome != Search::Passed);
                    operand.depth = operand.operands.iter().map(|part| part.depth + 1).max().unwrap_or(0);
                    outcome.unwrap_or(Search::Passed)
                }
                _ => self.replace(operand, variable, value),
            };
            if outcome == Search::Replaced {
                expr.depth = expr.depth.max(operand.depth + 1);
                self.call_as_method(expr);
            }
            if outcome != Search::Passed {
                return outcome;
            }
        }
        if expr.op == Op::Array && searched == expr.operands.len() { Search::Passed } else { Search::Blocked }
    }

    /// `a.f` called on `a` is `a.f()`, which reads `a` once.
    fn call_as_method(&mut self, call: &mut Expr<'a>) {
        let (Op::CallOn, [callee, this, ..]) = (&call.op, &call.operands[..]) else { return };
        let is_simple = this.is_constant() || matches!(this.op, Op::Variable(_));
        if is_simple && matches!(callee.op, Op::Member(_) | Op::Index) && callee.operands[0].op == this.op {
            if let Op::Variable(variable) = call.operands.remove(1).op {
                self.variables[variable].reads -= 1;
            }
            call.op = Op::CallMethod;
        }
    }

    /// Makes a statement a part of the last one, if it checks that one's value or adds to its literal.
    fn complete_last(&mut self, index: usize, statement: &mut Expr<'a>) -> bool {
        let Some(last) = self.nodes[index].statements.last_mut() else { return false };
        let (&Op::Set(variable), [subject, rest @ ..]) = (&last.op, &mut statement.operands[..]) else { return false };
        let mut is_circular = false;
        rest.iter().for_each(|part| part.visit(&mut |expr| is_circular |= expr.op == Op::Variable(variable)));
        let is_deep = statement.depth >= MAX_DEPTH;
        if subject.op != Op::Variable(variable) || self.variables[variable].is_watched || is_circular || is_deep {
            return false;
        }
        let value = &mut last.operands[0];
        let at_end = Op::Number(value.operands.len() as f64);
        let has_places = || value.operands.last().is_none_or(|item| item.op != Op::Spread);
        match (&statement.op, &value.op, rest) {
            // An import throws by itself if it is not initialised.
            (Op::Initialised(_), Op::Import(_) | Op::Initialised(_), _) => {}
            (Op::Support("checkThis"), Op::Support("superCall" | "checkThis"), _) => {}
            (Op::Initialised(_) | Op::Support("checkThis"), ..) if value.depth < MAX_DEPTH => {
                *value = Expr::new(statement.op.clone(), vec![value.take()], statement.at);
            }
            (Op::Define(_), Op::Array, [key, item]) if key.op == at_end && has_places() => {
                value.operands.push(item.take())
            }
            (Op::Support("spread"), Op::Array, [key, items]) if key.op == at_end && has_places() => {
                value.operands.push(items.take().inside(Op::Spread));
            }
            (Op::Support("copyProperties"), Op::Object, [source]) => {
                value.operands.extend([Expr::leaf(Op::Hole, statement.at), source.take()]);
            }
            (Op::Define(Definition::Field | Definition::Own), Op::Object, [key, item]) if key.op != Op::Hole => {
                add_entry(&mut value.operands, key.take(), item.take());
            }
            _ => return false,
        }
        value.depth = value.depth.max(statement.depth + 1);
        last.depth = value.depth + 1;
        self.variables[variable].reads -= 1;
        true
    }

    /// Whether only one jump leads to a node, and an error in it goes where one in `from` does.
    fn belongs_to(&self, node: usize, from: usize) -> bool {
        node != from && self.entries[node] == 1 && self.nodes[node].handler == self.nodes[from].handler
    }

    /// Takes in the node that only this one leads to.
    fn join(&mut self, index: usize) -> Option<()> {
        let Exit::Goto(next) = self.nodes[index].exit else { return None };
        let next = self.belongs_to(next, index).then(|| take(&mut self.nodes[next]))?;
        let mut statements = next.statements.into_iter().peekable();
        // A value that is on its way into the next statement must stay the last thing before that.
        if self.last_set(index).is_some_and(|variable| self.variables[variable].reads == 1)
            && let Some(&Op::Count(block)) = statements.peek().map(|first| &first.op)
        {
            let last = self.nodes[index].statements.last_mut()?;
            last.operands[0] = last.operands[0].take().inside(Op::CountAfter(block));
            last.depth += 1;
            statements.next();
        }
        self.extend(index, statements, next.exit);
        Some(())
    }

    /// Makes `&&` or `||` of two tests in a row that share a target.
    fn condition(&mut self, index: usize) -> Option<()> {
        let Exit::Branch(Expr { depth: ..MAX_DEPTH, .. }, holds, fails) = self.nodes[index].exit else { return None };
        [(holds, fails), (fails, holds)].into_iter().find_map(|(inner, shared)| {
            let Exit::Branch(Expr { depth: ..MAX_DEPTH, .. }, first, second) = self.nodes[inner].exit else {
                return None;
            };
            let onward = [(first, second), (second, first)].into_iter().find(|pair| pair.1 == shared)?.0;
            if !self.belongs_to(inner, index) || self.nodes[inner].statements.len() > 2 || onward == shared {
                return None;
            }
            let mut right = self.nodes[inner].exit.value_mut()?.take();
            if self.nodes[inner].statements.len() == 2 && self.set_inline(inner, &mut right).is_none() {
                *self.nodes[inner].exit.value_mut()? = right;
                return None;
            }
            let (count, left) =
                (take(&mut self.nodes[inner]).statements.pop()?, self.nodes[index].exit.value_mut()?.take());
            let left = if inner == holds { left } else { left.negated() };
            let right = if onward == first { right } else { right.negated() }.inside(count.op);
            self.entries[shared] -= 1;
            let at = right.at;
            self.nodes[index].exit = Exit::Branch(Expr::new(Op::And, vec![left, right], at), onward, shared);
            Some(())
        })
    }

    /// The variable that a node sets and the node that it goes on to, if that is all that it does.
    fn arm(&self, node: usize, from: usize) -> Option<(Variable, usize)> {
        match (&self.nodes[node].statements[..], &self.nodes[node].exit) {
            ([_count, Expr { op: Op::Set(variable), depth: ..MAX_DEPTH, .. }], &Exit::Goto(next)) => {
                self.belongs_to(node, from).then_some((*variable, next))
            }
            _ => None,
        }
    }

    fn take_arm(&mut self, node: usize) -> Expr<'a> {
        let mut statements = take(&mut self.nodes[node]).statements;
        statements[1].operands[0].take().inside(statements[0].op.clone())
    }

    /// Makes `?:` of a branch whose arms give one variable its value.
    fn choice(&mut self, index: usize) -> Option<()> {
        let Exit::Branch(Expr { depth: ..MAX_DEPTH, at, .. }, holds, fails) = self.nodes[index].exit else {
            return None;
        };
        let is_preset = |variable: Variable| {
            let last = self.nodes[index].statements.last();
            last.is_some_and(|last| last.op == Op::Set(variable)) && !self.variables[variable].is_watched
        };
        let (variable, next) = match (self.arm(holds, index), self.arm(fails, index)) {
            (Some(first), Some(second)) if first == second => first,
            (Some((variable, next)), _) if next == fails && is_preset(variable) => (variable, next),
            (_, Some((variable, next))) if next == holds && is_preset(variable) => (variable, next),
            _ => return None,
        };
        let mut operands = vec![self.nodes[index].exit.value_mut()?.take()];
        for arm in [holds, fails] {
            operands.push(if arm == next { Expr::leaf(Op::Variable(variable), at) } else { self.take_arm(arm) });
        }
        let mut choice = Expr::new(Op::Choice, operands, at);
        if [holds, fails].contains(&next) {
            self.variables[variable].reads += 1;
            self.rename_preset(index, variable, &mut choice);
        }
        self.variables[variable].writes -= 1;
        self.entries[next] -= 1;
        self.absorb(index, &mut choice);
        self.set_inline(index, &mut choice);
        self.extend(index, [choice.inside(Op::Set(variable))], Exit::Goto(next));
        Some(())
    }

    /// In `a = x; a = test ? y : a`, only the choice reads the first value, which so gets a variable of its own.
    fn rename_preset(&mut self, index: usize, variable: Variable, choice: &mut Expr<'a>) {
        let Some(mut preset) = self.nodes[index].statements.pop() else { return };
        let (is_constant, fresh, mut reads) = (preset.operands[0].is_constant(), self.variables.len(), 0);
        choice.visit_mut(&mut |expr| {
            if expr.op == Op::Variable(variable) {
                expr.op = if is_constant { preset.operands[0].op.clone() } else { Op::Variable(fresh) };
                reads += 1;
            }
        });
        self.variables[variable].reads -= reads;
        self.variables.push(Usage { writes: 1, reads, ..Usage::default() });
        preset.op = Op::Set(fresh);
        self.nodes[index].statements.extend((!is_constant).then_some(preset));
    }
}

/// A literal keeps a place for each of its keys. Its values are computed in the order of those places.
fn add_entry<'a>(entries: &mut Vec<Expr<'a>>, key: Expr<'a>, value: Expr<'a>) {
    let is_plain = |entry: &&mut [Expr<'a>]| entry.iter().all(Expr::is_constant) && entry[0].op != Op::Hole;
    let mut unfilled = entries.chunks_mut(2).rev().take(MAX_SEARCHED).take_while(is_plain);
    match unfilled.find(|entry| entry[0].op == key.op) {
        Some(entry) => entry[1] = value,
        None => entries.extend([key, value]),
    }
}
