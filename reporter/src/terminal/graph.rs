//! The pages of a project and the ways between them, from its source alone.

use std::collections::BTreeMap;

use hapscope_datahub::{NodeKind, StaticEdge, StaticGraph};

/// Each page, with where it leads. It is not yet [`printable`](super::printable).
pub fn static_graph(graph: &StaticGraph) -> String {
    let mut by_source: BTreeMap<Option<&str>, Vec<&StaticEdge>> = BTreeMap::new();
    for edge in &graph.edges {
        by_source.entry(edge.from.as_deref()).or_default().push(edge);
    }
    let edges = |from| {
        let line = |edge: &&StaticEdge| {
            let target = edge.to.clone().unwrap_or_else(|| format!("unresolved `{}`", edge.expression));
            format!("  -> {target}  ({}, {})\n", edge.via, edge.position)
        };
        by_source.get(&from).into_iter().flatten().map(line).collect::<String>()
    };
    let mut text = String::new();
    for node in &graph.nodes {
        let kind = match node.kind {
            NodeKind::Ability => "ability",
            NodeKind::Page => "page",
            NodeKind::Destination => "destination",
            _ => "not declared in the project",
        };
        text += &format!("{} [{kind}]\n{}", node.name, edges(Some(&node.name)));
    }
    if by_source.contains_key(&None) {
        text += &format!("In code that no page is known to run\n{}", edges(None));
    }
    let calls = graph.resolved_calls();
    text + &format!("\nNavigation calls resolved: {} of {}", calls.covered, calls.total)
}

/// The same for Graphviz.
pub fn static_graph_dot(graph: &StaticGraph) -> String {
    let quoted = |name: &str| format!("\"{}\"", name.replace('\\', "\\\\").replace('"', "\\\""));
    let nodes = graph.nodes.iter().map(|node| {
        let shape = match node.kind {
            NodeKind::Ability => "ellipse",
            NodeKind::Page | NodeKind::Destination => "box",
            _ => "plaintext",
        };
        format!("  {} [shape={shape}];\n", quoted(&node.name))
    });
    let edges = graph.edges.iter().filter_map(|edge| {
        let (to, style) = edge.to.as_deref().map_or(("unresolved", " [style=dashed]"), |to| (to, ""));
        Some(format!("  {} -> {}{style};\n", quoted(edge.from.as_deref()?), quoted(to)))
    });
    format!("strict digraph pages {{\n{}}}", nodes.chain(edges).collect::<String>())
}
