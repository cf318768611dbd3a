//! Which source line made each component, from the ArkUI inspector of a debug build.
//!
//! The layout dump does not tell, and the inspector's answer is heavy. So it is asked once for each state, the two
//! trees are joined on type and rectangle, and later screens of that state take their lines from what was learnt. Only
//! where scrolling brings out controls whose lines the answer held but the screen did not show, it is asked again.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet, VecDeque};
use std::io;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use hapscope_datahub::{Component, Outline, Rect, Screen, SourcePosition, stable_hash, steady_label};
use serde::Deserialize;
use serde_json::value::RawValue;
use tokio::net::TcpStream;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;

use crate::error::{Error, Result, within};
use crate::faultlog::source_position;
use crate::hdc::{Forward, Link};
use crate::layout::{Layout, rect};

const ANSWER_TIME: Duration = Duration::from_secs(5);
/// After so many useless answers in a row, the app is taken to have no lines to tell.
const FAILURE_LIMIT: u8 = 3;
/// The dump cuts fractions of a pixel off; the inspector keeps them.
const TOLERANCE: u32 = 2;

/// A state is not asked about again after so many answers in a row that placed no new line.
const IDLE_LIMIT: u8 = 3;

/// What has been learnt of one state.
#[derive(Default)]
struct Lines {
    /// By each of a component's [`keys`]. `None` is ambiguous.
    by_key: HashMap<u64, Option<SourcePosition>>,
    /// The lines of the last answer that were not on its screen.
    out_of_sight: HashSet<SourcePosition>,
    idle_answers: u8,
}

pub(crate) struct Inspector {
    link: Link,
    bundle: String,
    forward: Option<Forward>,
    /// The connection, and the process that it leads to.
    socket: Option<(u32, WebSocketStream<TcpStream>)>,
    states: HashMap<u64, Lines>,
    /// The lines that have been seen on some screen.
    placed: HashSet<SourcePosition>,
    failures: u8,
}

impl Inspector {
    pub(crate) fn new(link: Link, bundle: &str) -> Self {
        let (states, placed) = Default::default();
        Self { link, bundle: bundle.to_owned(), forward: None, socket: None, states, placed, failures: 0 }
    }

    /// Whether the inspector has been given up.
    pub(crate) fn is_useless(&self) -> bool {
        self.failures >= FAILURE_LIMIT
    }

    /// Fills in the components' sources, as far as they can be had. Policies work without them, so nothing fails.
    pub(crate) async fn annotate(&mut self, layout: &mut Layout, pid: u32) {
        let state = stable_hash((Outline::of(&layout.screen).state(), destination_buttons(&layout.screen)));
        let keys = keys(&layout.screen);
        if let Some(lines) = self.states.get(&state) {
            let nodes = &mut layout.screen.components;
            for (node, keys) in nodes.iter_mut().zip(&keys) {
                node.source = keys.iter().find_map(|key| lines.by_key.get(key)?.clone());
            }
            let is_unknown = |(node, keys): (&Component, &Keys)| node.clickable && !lines.by_key.contains_key(&keys[0]);
            let may_tell = || !lines.out_of_sight.is_subset(&self.placed);
            if !(lines.idle_answers < IDLE_LIMIT && nodes.iter().zip(&keys).any(is_unknown) && may_tell()) {
                return;
            }
        }
        if self.is_useless() {
            return;
        }
        let limit = ANSWER_TIME.min(self.link.patience);
        let elements = within(limit, "the inspector", self.ask(pid)).await.unwrap_or_default();
        if elements.is_empty() {
            self.socket = None;
            self.failures += 1;
            return;
        }
        self.failures = 0;
        let (lines, placed_before) = (self.states.entry(state).or_default(), self.placed.len());
        lines.out_of_sight = join(layout, elements);
        for (node, keys) in layout.screen.components.iter().zip(keys) {
            self.placed.extend(node.source.clone());
            for key in &keys[..if node.source.is_some() { keys.len() } else { 1 }] {
                let known = lines.by_key.entry(*key).or_insert_with(|| node.source.clone());
                known.take_if(|known| Some(&*known) != node.source.as_ref());
            }
        }
        lines.idle_answers = if self.placed.len() > placed_before { 0 } else { lines.idle_answers + 1 };
    }

    /// Forgets the connection, which has died with the link or with the process.
    pub(crate) fn disconnect(&mut self) {
        self.socket = None;
    }

    async fn ask(&mut self, pid: u32) -> Result<Vec<Element>> {
        let broken = |error| Error::Connection(io::Error::other(error));
        let mut socket = match self.socket.take().filter(|(connected, _)| *connected == pid) {
            Some((_, socket)) => socket,
            None => {
                let old = self.forward.take();
                let remove_old = async {
                    if let Some(old) = &old {
                        self.link.unforward(old).await
                    }
                };
                let node = format!("ark:{pid}@{}", self.bundle);
                let ((), forward) = tokio::join!(remove_old, self.link.forward(&node));
                let address = self.forward.insert(forward?).address;
                let stream = TcpStream::connect(address).await?;
                stream.set_nodelay(true)?;
                tokio_tungstenite::client_async(format!("ws://{address}"), stream).await.map_err(broken)?.0
            }
        };
        let question = if self.link.is_built_in { r#"{"type":"tree","lean":true}"# } else { r#"{"type":"tree"}"# };
        socket.send(Message::text(question)).await.map_err(broken)?;
        // The picture that follows each tree is passed over at the next question.
        while let Some(message) = socket.next().await {
            if let Some(elements) = message.map_err(broken)?.to_text().ok().and_then(elements) {
                self.socket = Some((pid, socket));
                return Ok(elements);
            }
        }
        Err(Error::CutOff("the inspector".to_owned()))
    }
}

/// The labels of the top destination's fixed buttons. They tell apart destinations of one title and one structure.
fn destination_buttons(screen: &Screen) -> u64 {
    let top = screen.components.iter().rposition(|node| node.kind == "NavDestination");
    let is_fixed = |index: usize| screen.ancestors(index).all(|at| !screen.components[at].scrolls());
    let inside = top.into_iter().flat_map(|top| screen.subtree(top));
    let buttons = inside.filter(|&index| screen.components[index].kind == "Button" && is_fixed(index));
    buttons.fold(0, |hash, index| stable_hash((hash, steady_label(&screen.components[index].text))))
}

/// A node of the inspector's tree that has a source line.
#[derive(Debug)]
struct Element {
    kind: String,
    bounds: Rect,
    source: SourcePosition,
}

/// The elements in document order, if the message is a tree.
fn elements(message: &str) -> Option<Vec<Element>> {
    #[derive(Deserialize)]
    struct Envelope<'a> {
        #[serde(rename = "type")]
        kind: &'a str,
        #[serde(borrow)]
        content: &'a RawValue,
    }
    /// Children stay unparsed until their turn, so that depth costs no stack.
    #[derive(Deserialize, Default)]
    #[serde(default)]
    struct Node<'a> {
        #[serde(rename = "$type")]
        kind: String,
        #[serde(rename = "$rect")]
        bounds: &'a str,
        #[serde(rename = "$debugLine")]
        line: String,
        #[serde(rename = "$children", borrow)]
        children: Vec<&'a RawValue>,
    }
    let envelope = serde_json::from_str::<Envelope<'_>>(message).ok().filter(|envelope| envelope.kind == "root")?;
    let content = envelope.content.get();
    let content = serde_json::from_str::<String>(content).map_or(Cow::Borrowed(content), Cow::Owned);
    let (mut found, mut pending) = (Vec::new(), vec![&*content]);
    while let Some(json) = pending.pop() {
        let Ok(node) = serde_json::from_str::<Node<'_>>(json) else { continue };
        found.extend(debug_line(&node.line).map(|source| Element {
            kind: node.kind,
            bounds: rect(node.bounds),
            source,
        }));
        pending.extend(node.children.iter().rev().map(|child| child.get()));
    }
    Some(found)
}

/// Finds `path(line:column)`, alone or in whichever member of a JSON object holds it.
fn debug_line(text: &str) -> Option<SourcePosition> {
    let read = |text: &str| {
        let (path, place) = text.strip_suffix(')')?.rsplit_once('(')?;
        source_position(&format!("{path}:{place}"))
    };
    read(text).or_else(|| {
        let members: serde_json::Map<String, serde_json::Value> = serde_json::from_str(text).ok()?;
        members.values().find_map(|value| read(value.as_str()?))
    })
}

/// Gives each component the first unused element of its type and rectangle, so that nested twins keep their order.
/// Returns the lines of the elements that are left.
fn join(layout: &mut Layout, elements: Vec<Element>) -> HashSet<SourcePosition> {
    let mut by_kind: HashMap<String, VecDeque<(Rect, SourcePosition)>> = HashMap::new();
    for element in elements {
        by_kind.entry(element.kind).or_default().push_back((element.bounds, element.source));
    }
    let close =
        |a: Rect, b: Rect| <[i32; 4]>::from(a).iter().zip(<[i32; 4]>::from(b)).all(|(a, b)| a.abs_diff(b) <= TOLERANCE);
    for (node, &whole) in layout.screen.components.iter_mut().zip(&layout.whole_bounds) {
        let Some(unused) = by_kind.get_mut(&node.kind) else { continue };
        let found = unused.iter().position(|(bounds, _)| close(*bounds, whole) || close(*bounds, node.bounds));
        node.source = found.and_then(|index| unused.remove(index)).map(|(_, source)| source);
    }
    by_kind.into_values().flatten().map(|(_, source)| source).collect()
}

/// What a component is known by, surest first: its place and the last text up to it; its own text; its place alone.
type Keys = [u64; 3];

/// All rows of a list, and all pages of a swiper, share a place.
fn keys(screen: &Screen) -> Vec<Keys> {
    let mut keys: Vec<Keys> = Vec::with_capacity(screen.components.len());
    let mut siblings: HashMap<(Option<usize>, &str), u32> = HashMap::new();
    // The last text, and how many components have followed it.
    let mut heading = (0, 0);
    for node in &screen.components {
        let before = siblings.entry((node.parent, &node.kind)).or_default();
        let is_row = matches!(&*node.kind, "ListItem" | "ListItemGroup" | "GridItem" | "FlowItem");
        let scrolls = node.parent.is_some_and(|parent| screen.components[parent].scrollable);
        let [_, path, place] = node.parent.map_or([0; 3], |parent| keys[parent]);
        let place = stable_hash((place, &node.kind, if is_row || scrolls { 0 } else { *before }));
        let path = stable_hash((path, &node.kind, &node.id, &node.text, &node.hint));
        let is_mute = node.text.is_empty() || node.is_editable();
        heading = if is_mute { (heading.0, heading.1 + 1) } else { (stable_hash(steady_label(&node.text)), 0) };
        keys.push([stable_hash((place, heading)), path, place]);
        *before += 1;
    }
    keys
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn buttons_get_their_own_lines_by_rectangle() {
        let element = |kind: &str, bounds: &str, line: u32, children: serde_json::Value| {
            let line = json!({ "$line": format!("entry/页 (1).ets({line}:5)"), "$packageName": "entry" });
            json!({ "$type": kind, "$rect": bounds, "$debugLine": line.to_string(), "$children": children })
        };
        let buttons = json!([
            element("Button", "[0.00, 0.00],[100.50, 49.70]", 7, json!([])),
            element("Button", "[0.00, 50.00],[100.50, 100.00]", 9, json!([])),
        ]);
        let tree = json!({ "$type": "root", "$children": [element("Column", "[0,0],[9,9]", 6, buttons)] });
        let whole_bounds = vec![Rect::new(0, 50, 100, 100), Rect::new(0, 0, 100, 49), Rect::new(0, 200, 100, 250)];
        let button = |&bounds| Component { kind: "Button".into(), bounds, ..Component::default() };
        let screen = Screen { components: whole_bounds.iter().map(button).collect(), ..Screen::default() };
        let mut layout = Layout { screen, whole_bounds, secure_keyboard: false };

        join(&mut layout, elements(&json!({ "type": "root", "content": tree }).to_string()).unwrap());
        let lines: Vec<_> =
            layout.screen.components.iter().map(|node| node.source.as_ref().map(|at| at.line)).collect();
        assert_eq!(lines, [Some(9), Some(7), None]);
        assert_eq!(layout.screen.components[0].source.as_ref().unwrap().file, "entry/页 (1).ets");
        assert!(elements(r#"{"type":"snapShot","pixelMapBase64":""}"#).is_none());
    }
}
