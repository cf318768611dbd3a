//! Reads uitest's layout JSON into a flat list of nodes, borrowing its text.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};

use crate::error::{Error, Result};

/// The deepest tree that is read. Shipping apps reach about 60 levels.
const DEPTH_LIMIT: usize = 512;

/// The attributes that matter here. The device writes every value as a string.
#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Attributes<'a> {
    #[serde(borrow, rename = "type")]
    pub kind: Cow<'a, str>,
    #[serde(borrow)]
    pub text: Cow<'a, str>,
    #[serde(borrow)]
    pub hint: Cow<'a, str>,
    #[serde(borrow)]
    pub description: Cow<'a, str>,
    #[serde(borrow)]
    pub id: Cow<'a, str>,
    #[serde(borrow)]
    pub key: Cow<'a, str>,
    #[serde(borrow)]
    pub bundle_name: Cow<'a, str>,
    #[serde(borrow)]
    pub ability_name: Cow<'a, str>,
    #[serde(borrow)]
    pub page_path: Cow<'a, str>,
    pub bounds: &'a str,
    pub orig_bounds: &'a str,
    pub z_index: &'a str,
    pub hit_test_behavior: &'a str,
    pub background_color: &'a str,
    pub visible: &'a str,
    pub clip: &'a str,
    pub enabled: &'a str,
    pub focused: &'a str,
    pub selected: &'a str,
    pub clickable: &'a str,
    pub long_clickable: &'a str,
    pub scrollable: &'a str,
    pub checkable: &'a str,
    pub checked: &'a str,
}

/// A node; its descendants are the nodes after it, up to `end`.
#[derive(Debug, Default)]
pub(super) struct Node<'a> {
    pub attributes: Attributes<'a>,
    pub parent: Option<usize>,
    pub end: usize,
}

/// The nodes in document order. The first is the synthetic top node, whose children are the windows.
pub(super) fn nodes(json: &str) -> Result<Vec<Node<'_>>> {
    let json = json.trim_start();
    let mut reader = serde_json::Deserializer::from_str(json);
    reader.disable_recursion_limit();
    let mut nodes = Vec::with_capacity(json.len() / 400);
    let read = if json.starts_with('[') {
        // `dumpLayout -i` lists the windows with no node above them.
        nodes.push(Node::default());
        Children(Place { nodes: &mut nodes, parent: Some(0), depth: 1 }).deserialize(&mut reader)
    } else {
        Place { nodes: &mut nodes, parent: None, depth: 0 }.deserialize(&mut reader)
    };
    read.and_then(|()| reader.end()).map_err(|error| Error::unreadable("the layout dump", error))?;
    nodes[0].end = nodes.len();
    Ok(nodes)
}

/// Where the next node goes.
struct Place<'list, 'a> {
    nodes: &'list mut Vec<Node<'a>>,
    parent: Option<usize>,
    depth: usize,
}

#[derive(Deserialize)]
#[serde(field_identifier, rename_all = "lowercase")]
enum Member {
    Attributes,
    Children,
    #[serde(other)]
    Other,
}

impl<'a> DeserializeSeed<'a> for Place<'_, 'a> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'a>>(self, reader: D) -> Result<(), D::Error> {
        if self.depth > DEPTH_LIMIT {
            return Err(de::Error::custom(format_args!("it nests more than {DEPTH_LIMIT} components deep")));
        }
        reader.deserialize_map(self)
    }
}

impl<'a> Visitor<'a> for Place<'_, 'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a node with `attributes` and `children`")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut members: M) -> Result<(), M::Error> {
        let index = add_node(self.nodes, self.parent);
        let mut described = false;
        while let Some(member) = members.next_key()? {
            match member {
                Member::Attributes => {
                    read_attributes(&mut members, &mut self.nodes[index])?;
                    described = true;
                }
                Member::Children => {
                    let below = Place { nodes: self.nodes, parent: Some(index), depth: self.depth + 1 };
                    members.next_value_seed(Children(below))?;
                }
                Member::Other => members.next_value::<IgnoredAny>().map(drop)?,
            }
        }
        self.nodes[index].end = self.nodes.len();
        if described { Ok(()) } else { Err(de::Error::missing_field("attributes")) }
    }
}

// These two hold large values, which must stay out of the frames that recurse.
#[inline(never)]
fn add_node(nodes: &mut Vec<Node<'_>>, parent: Option<usize>) -> usize {
    nodes.push(Node { parent, ..Node::default() });
    nodes.len() - 1
}

#[inline(never)]
fn read_attributes<'a, M: MapAccess<'a>>(members: &mut M, node: &mut Node<'a>) -> Result<(), M::Error> {
    node.attributes = members.next_value()?;
    Ok(())
}

struct Children<'list, 'a>(Place<'list, 'a>);

impl<'a> DeserializeSeed<'a> for Children<'_, 'a> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'a>>(self, reader: D) -> Result<(), D::Error> {
        reader.deserialize_seq(self)
    }
}

impl<'a> Visitor<'a> for Children<'_, 'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of nodes")
    }

    fn visit_seq<S: SeqAccess<'a>>(self, mut items: S) -> Result<(), S::Error> {
        let Place { nodes, parent, depth } = self.0;
        while items.next_element_seed(Place { nodes, parent, depth })?.is_some() {}
        Ok(())
    }
}
