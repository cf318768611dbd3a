//! The nodes, and who holds whom.

use std::ops::{Index, IndexMut};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::geometry::{Edges, Pair, Rect};
use super::layout::Memo;
use super::paint::Drawing;
use super::props::{Props, Visibility};

pub(super) type Id = u32;

/// Nodes nested deeper than this are not laid out or shown, which bounds every recursion over the tree.
pub(super) const MAX_DEPTH: usize = 256;

pub(super) struct Node {
    pub kind: String,
    /// `path(line:column)` of the UI statement that made it.
    pub debug_line: Option<Rc<str>>,
    pub props: Rc<Props>,
    pub parent: Option<Id>,
    pub children: Rc<[Id]>,
    pub memo: Memo,
    /// Where the border box starts in the parent's, before scrolling.
    pub origin: Pair,
    pub size: Pair,
    pub margin: Edges,
    /// Padding and border.
    pub insets: Edges,
    /// The parent had no room for this node, as with the items beyond a fixed grid's cells.
    pub left_out: bool,
    /// Added by `add_layer`, and kept when its siblings are replaced.
    pub is_layer: bool,
    pub scrolled: f32,
    pub scroll_limit: f32,
    pub drawing: Option<Box<Drawing>>,
}

impl Node {
    fn new(kind: String, props: Rc<Props>) -> Self {
        let (debug_line, parent, children, memo, origin, size, margin, insets, drawing) = Default::default();
        let (left_out, is_layer, scrolled, scroll_limit) = Default::default();
        Self {
            kind,
            debug_line,
            props,
            parent,
            children,
            memo,
            origin,
            size,
            margin,
            insets,
            left_out,
            is_layer,
            scrolled,
            scroll_limit,
            drawing,
        }
    }

    pub fn content_box(&self) -> Rect {
        Rect::sized(self.size).inset(self.insets)
    }

    pub fn type_name(&self) -> &str {
        self.props.r#type.as_deref().unwrap_or(&self.kind)
    }
}

#[derive(Default)]
pub(super) struct Tree {
    nodes: FxHashMap<Id, Box<Node>>,
    last_id: Id,
    /// What a new node has until it is given its own.
    no_props: Rc<Props>,
}

impl Tree {
    pub fn get(&self, id: Id) -> Option<&Node> {
        self.nodes.get(&id).map(Box::as_ref)
    }

    pub fn get_mut(&mut self, id: Id) -> Option<&mut Node> {
        self.nodes.get_mut(&id).map(Box::as_mut)
    }

    /// A tree that is yet to be laid out, of `root` and what it shows, with changed props. None if that is over `most` nodes.
    pub fn copy(&self, root: Id, most: usize, change: &mut dyn FnMut(&Rc<Props>) -> Rc<Props>) -> Option<Self> {
        let (mut copy, mut next) = (Self::default(), vec![root]);
        while let Some(id) = next.pop() {
            let Node { kind, debug_line, props, parent, children, is_layer, scrolled, .. } = &self[id];
            let children = if props.visibility == Visibility::None { Rc::default() } else { children.clone() };
            next.extend(children.iter());
            let (parent, is_layer, scrolled) = (*parent, *is_layer, *scrolled);
            let blank = Node::new(kind.clone(), change(props));
            copy.nodes.insert(
                id,
                Box::new(Node { debug_line: debug_line.clone(), parent, children, is_layer, scrolled, ..blank }),
            );
            if copy.nodes.len() > most {
                return None;
            }
        }
        Some(copy)
    }

    pub fn create(&mut self, kind: String) -> Id {
        self.last_id += 1;
        self.nodes.insert(self.last_id, Box::new(Node::new(kind, self.no_props.clone())));
        self.last_id
    }

    pub fn set(&mut self, id: Id, props: Rc<Props>) {
        if let Some(node) = self.get_mut(id) {
            node.props = props;
            self.invalidate(id);
        }
    }

    /// Unknown ids, repeated ones and those that would close a cycle are left out.
    pub fn set_children(&mut self, id: Id, mut children: Vec<Id>) {
        let Some(old) = self.get(id).map(|node| node.children.clone()) else { return };
        children.extend(old.iter().filter(|&&child| self[child].is_layer));
        if *old == *children {
            return;
        }
        for &child in old.iter() {
            self[child].parent = None;
        }
        let ancestors: Vec<Id> = self.lineage(id).collect();
        children.retain(|&child| {
            if self.get(child).is_none_or(|node| node.parent == Some(id)) || ancestors.contains(&child) {
                return false;
            }
            self.detach(child);
            self[child].parent = Some(id);
            true
        });
        self[id].children = children.into();
        self.invalidate(id);
    }

    pub fn add_layer(&mut self, id: Id, layer: Id) {
        let Some(children) = self.get(id).map(|node| [&node.children[..], &[layer]].concat()) else { return };
        self.set_children(id, children);
        if let Some(node) = self.get_mut(layer) {
            node.is_layer = true;
        }
    }

    pub fn remove(&mut self, id: Id) {
        self.detach(id);
        if let Some(node) = self.nodes.remove(&id) {
            for &child in node.children.iter() {
                self[child].parent = None;
            }
        }
    }

    /// A node and its ancestors, the root last.
    pub fn lineage(&self, id: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(self.get(id).map(|_| id), |&id| self[id].parent)
    }

    /// Forgets the measurements that depend on a node.
    pub fn invalidate(&mut self, id: Id) {
        let mut next = Some(id);
        while let Some(node) = next.and_then(|id| self.get_mut(id)) {
            node.memo.clear();
            next = node.parent;
        }
    }

    /// Forgets the measurements of the nodes that keep clear of the system bars and the keyboard.
    pub fn invalidate_safe_areas(&mut self) {
        let affected: Vec<Id> = self.nodes.iter().filter(|(_, node)| node.props.safe_area).map(|(&id, _)| id).collect();
        for id in affected {
            self.invalidate(id);
        }
    }

    fn detach(&mut self, id: Id) {
        if let Some(parent) = self.get_mut(id).and_then(|node| node.parent.take()) {
            self[parent].children = self[parent].children.iter().copied().filter(|&child| child != id).collect();
            self.invalidate(parent);
        }
    }
}

/// For ids that the tree itself holds, as parents or children; those are always present.
impl Index<Id> for Tree {
    type Output = Node;

    fn index(&self, id: Id) -> &Node {
        &self.nodes[&id]
    }
}

impl IndexMut<Id> for Tree {
    fn index_mut(&mut self, id: Id) -> &mut Node {
        self.get_mut(id).expect("the tree links only to nodes that it holds")
    }
}
