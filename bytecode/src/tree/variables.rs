//! Gives each use of a register a variable of its own: the values that can reach one read share a variable, and no
//! others do. Then copies and constants are put in the place of their variables, and values that nothing reads go.

use super::graph::Graph;
use super::{Expr, Op, Variable};
use crate::Result;
use crate::error::Budget;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Usage {
    pub writes: u32,
    pub reads: u32,
    /// A handler may read it, so it must have each of its values at its time.
    pub is_watched: bool,
    /// It is assigned in the middle of an expression.
    pub is_set_inline: bool,
}

pub(super) fn separate(graph: &mut Graph<'_>) -> Result<Vec<Usage>> {
    let order = graph.order();
    let live = live_registers(graph, &order)?;
    let mut variables = rename(graph, &live);
    propagate(graph, &order, &mut variables);
    drop_unread(graph, &order, &mut variables);
    Ok(variables)
}

/// For each node, the registers that it or a later one may read before they are written, in order.
fn live_registers(graph: &mut Graph<'_>, order: &[usize]) -> Result<Vec<Vec<usize>>> {
    let mut budget = Budget::new(1 << 25, "a method has too many blocks and registers");
    let (words, accumulator) = (graph.registers.div_ceil(64), graph.registers - 1);
    budget.spend(6 * words * graph.nodes.len())?;
    let mut live = vec![0_u64; words * graph.nodes.len()];
    let mut written = live.clone();
    for (index, node) in graph.nodes.iter_mut().enumerate() {
        let word = |register: usize| index * words + register / 64;
        let mut note = |expr: &mut Expr<'_>| match expr.op {
            Op::Variable(register) => live[word(register)] |= 1 << (register % 64) & !written[word(register)],
            Op::Set(register) => written[word(register)] |= 1 << (register % 64),
            _ => {}
        };
        node.expressions_mut().for_each(|expr| expr.visit_mut(&mut note));
    }
    let mut has_grown = true;
    while std::mem::take(&mut has_grown) {
        budget.spend(words * order.len())?;
        for (&index, word) in order.iter().rev().flat_map(|index| (0..words).map(move |word| (index, word))) {
            let (node, own) = (&graph.nodes[index], index * words + word);
            let after = node.exit.targets().into_iter().flatten().fold(0, |all, next| all | live[next * words + word]);
            let but_error = if word == words - 1 { !(1 << (accumulator % 64)) } else { !0 };
            let for_handler = node.handler.map_or(0, |handler| live[handler * words + word] & but_error);
            let all = live[own] | after & !written[own] | for_handler;
            has_grown |= std::mem::replace(&mut live[own], all) != all;
        }
    }
    budget.spend(8 * live.iter().map(|word| word.count_ones() as usize).sum::<usize>())?;
    let listed = |set: &[u64]| {
        let mut registers = Vec::new();
        for (index, mut word) in set.iter().copied().enumerate() {
            while word != 0 {
                registers.push(64 * index + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
        registers
    };
    Ok(live.chunks(words).map(listed).collect())
}

/// Disjoint sets of values.
struct Values(Vec<usize>);

impl Values {
    fn root(&mut self, mut value: usize) -> usize {
        while self.0[value] != value {
            self.0[value] = self.0[self.0[value]];
            value = self.0[value];
        }
        value
    }

    fn join(&mut self, first: usize, second: usize) {
        let (first, second) = (self.root(first), self.root(second));
        self.0[first.max(second)] = first.min(second);
    }
}

fn rename(graph: &mut Graph<'_>, live: &[Vec<usize>]) -> Vec<Usage> {
    // The first values are those that the live registers have on entry to each node.
    let mut firsts = vec![0];
    live.iter().for_each(|registers| firsts.push(firsts[firsts.len() - 1] + registers.len()));
    let on_entry = |node: usize| live[node].iter().copied().zip(firsts[node]..);
    let find = |node: usize, register| live[node].binary_search(&register).ok().map(|index| firsts[node] + index);
    let mut values = Values((0..firsts[live.len()]).collect());
    let (accumulator, mut current, mut watched) = (graph.registers - 1, vec![0; graph.registers], Vec::new());
    for (index, node) in graph.nodes.iter_mut().enumerate() {
        let handler = node.handler;
        let mut assign = |values: &mut Values, current: &mut [usize], register: usize, value: usize| {
            current[register] = value;
            if let Some(seen) = handler.filter(|_| register != accumulator).and_then(|it| find(it, register)) {
                values.join(seen, value);
                watched.push(seen);
            }
        };
        on_entry(index).for_each(|(register, value)| assign(&mut values, &mut current, register, value));
        let mut renumber = |expr: &mut Expr<'_>| match &mut expr.op {
            Op::Variable(register) => *register = current[*register],
            Op::Set(register) => {
                let value = values.0.len();
                values.0.push(value);
                assign(&mut values, &mut current, std::mem::replace(register, value), value);
            }
            _ => {}
        };
        node.expressions_mut().for_each(|expr| expr.visit_mut(&mut renumber));
        for next in node.exit.targets().into_iter().flatten() {
            on_entry(next).for_each(|(register, value)| values.join(value, current[register]));
        }
    }

    let mut variables = vec![Usage::default(); values.0.len()];
    watched.into_iter().for_each(|value| variables[values.root(value)].is_watched = true);
    // A register that is read before it is written is `undefined`, and a handler is given its error.
    on_entry(0).for_each(|(_, value)| variables[values.root(value)].writes += 2);
    for index in 0..graph.nodes.len() {
        if let Some(handler) = graph.nodes[index].handler.filter(|&it| graph.nodes[it].caught.is_none()) {
            graph.nodes[handler].caught = find(handler, accumulator).map(|value| values.root(value));
            graph.nodes[handler].caught.into_iter().for_each(|variable| variables[variable].writes += 1);
        }
        let mut count = |expr: &mut Expr<'_>| {
            let is_write = matches!(expr.op, Op::Set(_));
            if let Op::Variable(value) | Op::Set(value) = &mut expr.op {
                *value = values.root(*value);
                *(if is_write { &mut variables[*value].writes } else { &mut variables[*value].reads }) += 1;
            }
        };
        graph.nodes[index].expressions_mut().for_each(|expr| expr.visit_mut(&mut count));
    }
    variables
}

/// A variable that is written once is written before all its reads, so `order` meets its value first.
fn propagate<'a>(graph: &mut Graph<'a>, order: &[usize], variables: &mut [Usage]) {
    let mut known: Vec<Option<Op<'a>>> = vec![None; variables.len()];
    for &index in order {
        for expr in graph.nodes[index].expressions_mut() {
            expr.visit_mut(&mut |expr| {
                let Op::Variable(variable) = expr.op else { return };
                let Some(value) = known[variable].clone() else { return };
                variables[variable].reads -= 1;
                if let Op::Variable(source) = value {
                    variables[source].reads += 1;
                }
                expr.op = value;
            });
            let is_fixed = |variable: Variable| variables[variable].writes == 1;
            if let (&Op::Set(variable), [value]) = (&expr.op, &expr.operands[..])
                && is_fixed(variable)
                && (value.is_constant() || matches!(value.op, Op::Variable(source) if is_fixed(source)))
            {
                known[variable] = Some(value.op.clone());
            }
        }
    }
}

fn drop_unread(graph: &mut Graph<'_>, order: &[usize], variables: &mut [Usage]) {
    for &index in order.iter().rev() {
        let statements = &mut graph.nodes[index].statements;
        statements.reverse();
        statements.retain_mut(|statement| {
            if matches!(statement.op, Op::Set(variable) if variables[variable].reads == 0) {
                *statement = statement.operands.remove(0);
            }
            let is_idle = match (&statement.op, statement.operands.first().map(|first| &first.op)) {
                (Op::Support("checkThis"), Some(Op::This)) | (Op::Support("checkNoThis"), Some(Op::Undefined)) => true,
                _ => statement.is_pure(),
            };
            if is_idle {
                statement.visit(&mut |expr| {
                    if let Op::Variable(variable) = expr.op {
                        variables[variable].reads -= 1;
                    }
                });
            }
            !is_idle
        });
        statements.reverse();
    }
}
