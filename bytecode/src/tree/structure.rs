//! Turns jumps into `if`, loops, `try` and labelled blocks.
//!
//! The result is a tree of sequences. Nodes are taken in an order in which each follows all that jump forward to it.
//! Each goes to the end of the innermost sequence that holds all those jumps, or further out if that sequence lies in a
//! loop or a `try` that the node is no part of. A forward jump then leaves a labelled block that ends before its target.

use super::graph::{Exit, Graph};
use super::{Label, Statement};

/// Past this, the engine's parser and our own walks would need too much stack.
const MAX_DEPTH: usize = 160;

#[derive(Clone, Copy, PartialEq)]
enum Region {
    /// With its first node.
    Loop(usize),
    /// With its handler.
    Try(usize),
}

/// The numbers are those of sequences, but for a node's own.
enum Item {
    /// A jump to a node.
    Jump(usize),
    /// A node, with the two arms of its branch.
    Node(usize, Option<[usize; 2]>),
    Loop(usize, usize),
    /// The handler's node, the attempt, and the `catch`.
    Try(usize, usize, usize),
}

struct Sequence {
    parent: usize,
    depth: usize,
    region: Option<Region>,
    /// The handler of the innermost `try` around it.
    handler: Option<usize>,
    /// Each with the node that starts it, if jumps lead there.
    items: Vec<(Option<usize>, Item)>,
}

/// The nodes from the first of a loop to its last, and the handler of the innermost `try` around them all.
#[derive(Clone, Copy)]
struct Extent {
    first: usize,
    last: usize,
    handler: Option<usize>,
}

struct Builder<'g, 'a> {
    graph: &'g Graph<'a>,
    rank: Vec<usize>,
    loops: Vec<Option<Extent>>,
    sequences: Vec<Sequence>,
    /// For each node, the innermost sequence that holds all forward jumps to it so far.
    origins: Vec<Option<usize>>,
    /// How many `break`s to each node are not yet inside its block.
    open_breaks: Vec<usize>,
    open_loops: Vec<usize>,
}

/// None if the jumps do not nest, or nest too deeply.
pub(super) fn statements<'a>(graph: &Graph<'a>) -> Option<Vec<Statement<'a>>> {
    let (order, count) = (graph.order(), graph.nodes.len());
    let mut builder = Builder {
        graph,
        rank: vec![0; count],
        loops: vec![None; count],
        sequences: vec![Sequence { parent: 0, depth: 0, region: None, handler: None, items: Vec::new() }],
        origins: vec![None; count],
        open_breaks: vec![0; count],
        open_loops: Vec::new(),
    };
    order.iter().enumerate().for_each(|(rank, &node)| builder.rank[node] = rank);
    if order.iter().any(|&node| builder.handlers(graph.nodes[node].handler).count() > MAX_DEPTH) {
        return None;
    }
    builder.find_loops(&order)?;
    builder.origins[0] = Some(0);
    order.iter().try_for_each(|&node| builder.place(node))?;
    let (body, _) = builder.sequence(0)?;
    builder.open_breaks.iter().all(|&count| count == 0).then_some(body)
}

impl<'a> Builder<'_, 'a> {
    /// A handler, the one that catches its errors, and so on.
    fn handlers(&self, innermost: Option<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(innermost, |&handler| self.graph.nodes[handler].handler).take(MAX_DEPTH + 1)
    }

    fn is_under(&self, innermost: Option<usize>, handler: usize) -> bool {
        self.handlers(innermost).any(|each| each == handler)
    }

    fn find_loops(&mut self, order: &[usize]) -> Option<()> {
        let (nodes, mut work) = (&self.graph.nodes, 0);
        let mut sources = vec![Vec::new(); nodes.len()];
        for &node in order {
            nodes[node].successors().into_iter().flatten().for_each(|next| sources[next].push(node));
        }
        let mut seen_by = vec![usize::MAX; nodes.len()];
        for &head in order {
            let mut open: Vec<usize> =
                sources[head].iter().copied().filter(|&it| self.rank[it] >= self.rank[head]).collect();
            let mut extent =
                (!open.is_empty()).then_some(Extent { first: head, last: head, handler: nodes[head].handler });
            seen_by[head] = head;
            while let (Some(node), Some(extent)) = (open.pop(), &mut extent) {
                work += 1;
                // A loop that can be entered other than through its head has no form in JavaScript.
                if self.rank[node] < self.rank[head] || work > MAX_DEPTH * nodes.len() {
                    return None;
                }
                if std::mem::replace(&mut seen_by[node], head) != head {
                    (extent.first, extent.last) = (extent.first.min(node), extent.last.max(node));
                    let handler = self.handlers(extent.handler).find(|&it| self.is_under(nodes[node].handler, it));
                    extent.handler = handler;
                    open.extend(&sources[node]);
                }
            }
            self.loops[head] = extent;
        }
        Some(())
    }

    fn inner(&mut self, parent: usize, region: Option<Region>) -> Option<usize> {
        let Sequence { depth, handler, .. } = self.sequences[parent];
        let handler = if let Some(Region::Try(own)) = region { Some(own) } else { handler };
        self.sequences.push(Sequence { parent, depth: depth + 1, region, handler, items: Vec::new() });
        (depth < MAX_DEPTH).then_some(self.sequences.len() - 1)
    }

    /// Notes that a jump to `target` stands in a sequence.
    fn leads(&mut self, mut sequence: usize, target: usize) {
        let mut other = self.origins[target].unwrap_or(sequence);
        while other != sequence {
            let is_deeper = self.sequences[sequence].depth > self.sequences[other].depth;
            let deeper = if is_deeper { &mut sequence } else { &mut other };
            *deeper = self.sequences[*deeper].parent;
        }
        self.origins[target] = Some(sequence);
    }

    /// A new sequence that starts as a jump.
    fn arm(&mut self, parent: usize, target: usize) -> Option<usize> {
        let arm = self.inner(parent, None)?;
        self.sequences[arm].items.push((None, Item::Jump(target)));
        self.leads(arm, target);
        Some(arm)
    }

    fn place(&mut self, node: usize) -> Option<()> {
        let (own, extent) = (self.graph.nodes[node].handler, self.loops[node]);
        let around = extent.map_or(own, |extent| extent.handler);
        let mut sequence = self.origins[node]?;
        let mut outer = sequence;
        while outer != 0 {
            let is_part = match self.sequences[outer].region {
                Some(Region::Try(handler)) => self.is_under(around, handler),
                Some(Region::Loop(head)) => self.loops[head].is_some_and(|it| (it.first..=it.last).contains(&node)),
                None => true,
            };
            outer = self.sequences[outer].parent;
            sequence = if is_part { sequence } else { outer };
        }

        let open = self.sequences[sequence].handler;
        let mut regions: Vec<Region> = self.handlers(own).take_while(|&it| Some(it) != open).map(Region::Try).collect();
        if extent.is_some() {
            regions.insert(self.handlers(own).take_while(|&it| Some(it) != around).count(), Region::Loop(node));
        }
        let mut start = Some(node);
        for region in regions.into_iter().rev() {
            let body = self.inner(sequence, Some(region))?;
            let item = match region {
                Region::Loop(head) => Item::Loop(head, body),
                Region::Try(handler) => Item::Try(handler, body, self.arm(sequence, handler)?),
            };
            self.sequences[sequence].items.push((start.take(), item));
            sequence = body;
        }
        let arms = match self.graph.nodes[node].exit {
            Exit::Branch(_, holds, fails) => Some([self.arm(sequence, holds)?, self.arm(sequence, fails)?]),
            _ => None,
        };
        self.sequences[sequence].items.push((start, Item::Node(node, arms)));
        if let Exit::Goto(target) = self.graph.nodes[node].exit {
            self.sequences[sequence].items.push((None, Item::Jump(target)));
            self.leads(sequence, target);
        }
        Some(())
    }

    /// The statements of a sequence, and how deeply they nest.
    fn sequence(&mut self, index: usize) -> Option<(Vec<Statement<'a>>, usize)> {
        let (mut out, mut depths) = (Vec::new(), Vec::new());
        for (start, item) in std::mem::take(&mut self.sequences[index].items) {
            if let Some(node) = start {
                self.open_breaks[node] -=
                    drop_last_jumps(&mut out, &|it| matches!(it, &Statement::Break(to) if to == node));
                depths.truncate(out.len());
                let mut first = out.len();
                while self.open_breaks[node] > 0 {
                    first = first.checked_sub(1)?;
                    self.open_breaks[node] -= breaks(&out[first..=first], node);
                }
                if let Some(depth) = depths.drain(first..).max() {
                    let block = Statement::Block(node, out.split_off(first));
                    out.push(block);
                    depths.push(Some(depth + 1).filter(|&depth| depth < MAX_DEPTH)?);
                }
            }
            let (statement, depth) = self.item(item, &mut out)?;
            depths.resize(out.len(), 0);
            depths.extend(statement.is_some().then_some(depth + 1));
            out.extend(statement);
        }
        Some((out, depths.into_iter().max().unwrap_or(0)))
    }

    /// Adds an item's plain statements to `out`, and gives the one that it ends in.
    fn item(&mut self, item: Item, out: &mut Vec<Statement<'a>>) -> Option<(Option<Statement<'a>>, usize)> {
        let nodes = &self.graph.nodes;
        Some(match item {
            Item::Jump(target) if self.open_loops.contains(&target) => (Some(Statement::Continue(target)), 0),
            Item::Jump(target) => {
                self.open_breaks[target] += 1;
                (Some(Statement::Break(target)), 0)
            }
            Item::Loop(head, body) => {
                self.open_loops.push(head);
                let (mut body, depth) = self.sequence(body)?;
                self.open_loops.pop();
                drop_last_jumps(&mut body, &|it| matches!(it, &Statement::Continue(to) if to == head));
                (Some(Statement::Loop(head, nodes[head].start, body)), depth)
            }
            Item::Try(handler, attempt, catch) => {
                let (attempt, catch) = (self.sequence(attempt)?, self.sequence(catch)?);
                (Some(Statement::Try(attempt.0, nodes[handler].caught, catch.0)), attempt.1.max(catch.1))
            }
            Item::Node(node, arms) => {
                out.extend(nodes[node].statements.iter().cloned().map(Statement::Do));
                match (&nodes[node].exit, arms) {
                    (Exit::Return(value), _) => (Some(Statement::Return(value.clone())), 0),
                    (Exit::Throw(value), _) => (Some(Statement::Throw(value.clone())), 0),
                    (Exit::Branch(test, holds, fails), Some([first, second])) => {
                        let (first, second) = (self.sequence(first)?, self.sequence(second)?);
                        let statement = match holds < fails {
                            true => Statement::If(test.clone(), first.0, second.0),
                            false => Statement::If(test.clone().negated(), second.0, first.0),
                        };
                        (Some(statement), first.1.max(second.1))
                    }
                    _ => (None, 0),
                }
            }
        })
    }
}

/// Removes the jumps that lead to where the statements would go anyway, and counts them.
fn drop_last_jumps(statements: &mut Vec<Statement<'_>>, is_idle: &dyn Fn(&Statement<'_>) -> bool) -> usize {
    match statements.last_mut() {
        Some(Statement::If(_, first, second) | Statement::Try(first, _, second)) => {
            drop_last_jumps(first, is_idle) + drop_last_jumps(second, is_idle)
        }
        Some(Statement::Block(_, body)) => drop_last_jumps(body, is_idle),
        _ => usize::from(statements.pop_if(|last| is_idle(last)).is_some()),
    }
}

fn breaks(statements: &[Statement<'_>], label: Label) -> usize {
    let count = |statement: &Statement<'_>| match statement {
        Statement::If(_, first, second) | Statement::Try(first, _, second) => {
            breaks(first, label) + breaks(second, label)
        }
        Statement::Block(.., body) | Statement::Loop(.., body) => breaks(body, label),
        other => usize::from(matches!(other, &Statement::Break(target) if target == label)),
    };
    statements.iter().map(count).sum()
}
