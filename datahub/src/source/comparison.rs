//! The static graph beside what a run saw.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{NodeKind, StaticGraph};
use crate::{Event, Step};

/// A move from one page or destination to another.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PageEdge {
    pub from: String,
    pub to: String,
}

/// Forward moves between different pages, sorted by who knows of them.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct GraphComparison {
    pub shared: Vec<PageEdge>,
    /// In the source, but never seen.
    pub static_only: Vec<PageEdge>,
    /// Seen, but not found in the source.
    pub dynamic_only: Vec<PageEdge>,
    /// Those of `dynamic_only` that no unresolved call could explain.
    pub missed: Vec<PageEdge>,
}

impl StaticGraph {
    /// Compares with a run, given as its steps in order, each with the name of the node that its screen shows
    /// (see [`node_of`](Self::node_of)), if any.
    ///
    /// A return to a page that is still on the stack is no transition, and neither is a restart. A page that moves on
    /// before it is seen makes one step out of two calls; both then count as shared.
    pub fn compare<'a>(&self, run: impl IntoIterator<Item = (&'a Step, Option<&'a str>)>) -> GraphComparison {
        self.compare_with_hosts(run, |_| false)
    }

    /// In split mode a `Navigation`'s own page stays beside its destination. A step that `touches_host` there is a move
    /// from that page.
    pub(crate) fn compare_with_hosts<'a>(
        &self,
        run: impl IntoIterator<Item = (&'a Step, Option<&'a str>)>,
        touches_host: impl Fn(&Step) -> bool,
    ) -> GraphComparison {
        let known = self.page_edges();
        let mut seen = BTreeSet::new();
        let mut stack: Vec<&str> = Vec::new();
        let mut previous: Option<&str> = None;
        for (step, node) in run {
            if matches!(step.event, Event::Restart { .. } | Event::Stop | Event::ClearData)
                || matches!(step.event, Event::System { event } if event.stops_app())
            {
                stack.clear();
            }
            let is_launch = matches!(step.event, Event::Restart { .. } | Event::Launch { .. } | Event::System { .. });
            let onward =
                known.iter().filter(move |edge| Some(edge.from.as_str()) == previous && step.event != Event::Back);
            let expected = previous.into_iter().chain(onward.map(|edge| edge.to.as_str())).chain(stack.iter().copied());
            let node = node.map(|shown| self.look_alike(shown, expected).unwrap_or(shown));
            let from = std::mem::replace(&mut previous, node).filter(|_| !is_launch);
            let Some(to) = node.filter(|&to| from != Some(to)) else { continue };
            let edge = from.map(|from| PageEdge { from: from.to_owned(), to: to.to_owned() });
            let edge = edge.filter(|_| step.event != Event::Back).map(|edge| {
                if known.contains(&edge) || !touches_host(step) {
                    return edge;
                }
                let host = stack.iter().rfind(|name| self.node(name).is_some_and(|node| node.kind == NodeKind::Page));
                let host = host.filter(|&&host| host != to);
                PageEdge { from: host.map_or(edge.from, |&host| host.to_owned()), to: edge.to }
            });
            match (edge, stack.iter().rposition(|&below| below == to)) {
                (Some(edge), _) if known.contains(&edge) => _ = seen.insert(edge),
                (_, Some(below)) => stack.truncate(below),
                (Some(edge), None) => match through_one_page(&known, &edge) {
                    Some([first, second]) => {
                        stack.push(&first.to);
                        seen.extend([first.clone(), second.clone()]);
                    }
                    None => _ = seen.insert(edge),
                },
                (None, None) => {}
            }
            stack.push(to);
        }
        let dynamic_only: Vec<PageEdge> = seen.difference(&known).cloned().collect();
        let is_open = |moved: &PageEdge| {
            self.edges.iter().any(|edge| edge.to.is_none() && edge.from.as_ref() == Some(&moved.from))
        };
        GraphComparison {
            shared: known.intersection(&seen).cloned().collect(),
            static_only: known.difference(&seen).cloned().collect(),
            missed: dynamic_only.iter().filter(|moved| !is_open(moved)).cloned().collect(),
            dynamic_only,
        }
    }

    /// Destinations that look the same are one state, which has the name of the first that was seen. So if `shown` is
    /// not expected, but one that is has the same title, the app is taken to be there.
    fn look_alike<'a>(&self, shown: &str, expected: impl Iterator<Item = &'a str> + Clone) -> Option<&'a str> {
        if expected.clone().any(|name| name == shown) {
            return None;
        }
        let titles = &self.node(shown).filter(|node| !node.titles.is_empty())?.titles;
        expected.into_iter().find(|name| self.node(name).is_some_and(|node| node.titles == *titles))
    }

    /// The edges between pages and destinations. Starting an ability leads to the pages that it loads.
    fn page_edges(&self) -> BTreeSet<PageEdge> {
        let kind = |name: &str| self.node(name).map(|node| node.kind);
        let is_page = |name: &&str| matches!(kind(name), Some(NodeKind::Page | NodeKind::Destination));
        let mut edges = BTreeSet::new();
        for edge in &self.edges {
            let (Some(from), Some(to)) = (edge.from.as_deref().filter(is_page), edge.to.as_deref()) else { continue };
            let targets = if kind(to) == Some(NodeKind::Ability) { self.successors(to).collect() } else { vec![to] };
            let others = targets.into_iter().filter(is_page).filter(|&to| to != from);
            edges.extend(others.map(|to| PageEdge { from: from.to_owned(), to: to.to_owned() }));
        }
        edges
    }
}

fn through_one_page<'a>(known: &'a BTreeSet<PageEdge>, moved: &PageEdge) -> Option<[&'a PageEdge; 2]> {
    known.iter().filter(|first| first.from == moved.from).find_map(|first| {
        let second = known.get(&PageEdge { from: first.to.clone(), to: moved.to.clone() })?;
        Some([first, second])
    })
}

#[cfg(test)]
mod tests {
    use serde_json::{from_value, json};

    use super::*;

    #[test]
    fn a_tap_beside_a_destination_is_a_move_from_its_host() {
        let node = |name, kind| json!({ "name": name, "kind": kind, "module": "entry" });
        let position = json!({ "file": "a.ets", "line": 1, "column": 1 });
        let edge = |to| json!({ "from": "host", "to": to, "via": "pushPath", "position": position, "expression": "" });
        let nodes = [node("host", "page"), node("a", "destination"), node("b", "destination")];
        let graph: StaticGraph = from_value(json!({ "nodes": nodes, "edges": [edge("a"), edge("b")] })).unwrap();
        let (id, event) = ("0000000000000000", json!({ "kind": "click", "at": { "x": 0, "y": 0 } }));
        let reason = json!({ "summary": "" });
        let step =
            json!({ "number": 1, "elapsed_ms": 0, "event": event, "action": id, "reason": reason, "screen": id });
        let tap: Step = from_value(step).unwrap();
        let compare =
            |is_beside| graph.compare_with_hosts(["host", "a", "b"].map(|it| (&tap, Some(it))), |_| is_beside);
        assert_eq!((compare(true).shared.len(), compare(true).missed.len()), (2, 0));
        assert_eq!(compare(false).missed, [PageEdge { from: "a".into(), to: "b".into() }]);
    }
}
