//! uitest's selectors (`On`) and the components that they find, read from the layout dump.

use base64::prelude::{BASE64_STANDARD, Engine};
use hapscope_arkui::{ImageFormat, TouchPhase};
use regex::Regex;
use serde_json::{Value, json};

use super::calls::{Answer, Exception, Object, Params, Session};
use crate::phone::input::{Point, Speed};
use crate::phone::screen::bounds;

const TEXT_ATTRIBUTES: [&str; 6] = ["id", "key", "text", "type", "description", "hint"];
const FLAG_ATTRIBUTES: [&str; 8] =
    ["clickable", "longClickable", "scrollable", "enabled", "focused", "selected", "checked", "checkable"];
const KEY_CTRL: u32 = 2072;
const KEY_A: u32 = 2017;
const KEY_DELETE: u32 = 2055;
/// The share of a component's width that a pinch may use.
const PINCH_SPAN: f32 = 0.9;
/// How often a waiting call looks at the screen.
const POLL_MS: u64 = 100;

#[derive(Clone)]
pub enum Condition {
    Attribute(String, Regex),
    Before(Vec<Condition>),
    After(Vec<Condition>),
    Within(Vec<Condition>),
    InWindow(String),
}

struct Node {
    attributes: Value,
    bundle: String,
    /// The index just past its last descendant.
    end: usize,
}

impl Node {
    fn text(&self, name: &str) -> &str {
        self.attributes[name].as_str().unwrap_or_default()
    }

    fn centre(&self) -> Point {
        let [left, top, right, bottom] = bounds(&self.attributes);
        Point { x: ((left + right) / 2) as f32, y: ((top + bottom) / 2) as f32 }
    }
}

fn flatten(parent: &mut Value, bundle: &str, nodes: &mut Vec<Node>) {
    for child in parent["children"].as_array_mut().into_iter().flatten() {
        let (index, attributes) = (nodes.len(), child["attributes"].take());
        let bundle = attributes["bundleName"].as_str().unwrap_or(bundle).to_owned();
        nodes.push(Node { attributes, bundle: bundle.clone(), end: 0 });
        flatten(child, &bundle, nodes);
        nodes[index].end = nodes.len();
    }
}

/// The indices of the nodes that meet every condition.
fn select(nodes: &[Node], conditions: &[Condition]) -> Vec<usize> {
    let mut found: Vec<usize> = (0..nodes.len()).collect();
    for condition in conditions {
        let anchors = match condition {
            Condition::Before(other) | Condition::After(other) | Condition::Within(other) => select(nodes, other),
            _ => Vec::new(),
        };
        found.retain(|&index| match condition {
            Condition::Attribute(name, pattern) => pattern.is_match(nodes[index].text(name)),
            Condition::InWindow(bundle) => nodes[index].bundle == *bundle,
            Condition::Before(_) => anchors.last().is_some_and(|&anchor| index < anchor),
            Condition::After(_) => anchors.first().is_some_and(|&anchor| index > anchor),
            Condition::Within(_) => anchors.iter().any(|&anchor| (anchor + 1..nodes[anchor].end).contains(&index)),
        });
    }
    found
}

impl Session<'_> {
    fn nodes(&self) -> Vec<Node> {
        let mut nodes = Vec::new();
        flatten(&mut self.phone.layout_tree(), "", &mut nodes);
        nodes
    }

    fn selector(&self, call: &Params) -> Result<Vec<Condition>, Exception> {
        match self.objects.get(&call.get::<String>(0)?)? {
            Object::On(conditions) => Ok(conditions),
            _ => Err(Exception::argument("Check arg0 failed")),
        }
    }

    /// A method of `On`: the same selector with one more condition.
    pub(super) fn narrow(&self, mut conditions: Vec<Condition>, method: &str, call: &Params) -> Answer {
        let attribute = |pattern: String| match Regex::new(&format!("(?s){pattern}")) {
            Ok(pattern) => Ok(Condition::Attribute(method.to_owned(), pattern)),
            Err(_) => Err(Exception::argument("Illegal pattern")),
        };
        conditions.push(match method {
            "isBefore" => Condition::Before(self.selector(call)?),
            "isAfter" => Condition::After(self.selector(call)?),
            "within" => Condition::Within(self.selector(call)?),
            "inWindow" => Condition::InWindow(call.get(0)?),
            _ if FLAG_ATTRIBUTES.contains(&method) => attribute(call.optional(0)?.unwrap_or(true).to_string())?,
            // Our own, for the selectors that start from a component.
            "hashcode" => match self.objects.get(&call.get::<String>(0)?)? {
                Object::Component(hashcode) => attribute(format!("^{}$", regex::escape(&hashcode)))?,
                _ => return Err(Exception::argument("Check arg0 failed")),
            },
            _ if TEXT_ATTRIBUTES.contains(&method) => {
                let value: String = call.get(0)?;
                // `MatchPattern`: equals, contains, starts with, ends with, a regular expression, the same in any case.
                attribute(match call.optional(1)?.unwrap_or(0) {
                    0 => format!("^{}$", regex::escape(&value)),
                    1 => regex::escape(&value),
                    2 => format!("^{}", regex::escape(&value)),
                    3 => format!("{}$", regex::escape(&value)),
                    4 => format!("^(?:{value})$"),
                    _ => format!("(?i)^(?:{value})$"),
                })?
            }
            _ => return Err(Exception::no_handler(&call.api)),
        });
        Ok(self.objects.add("On", Object::On(conditions)))
    }

    /// Looks at the screen until `find` has an answer or the time is up.
    async fn wait_for(&self, ms: u64, find: impl Fn(&[Node]) -> Option<Value>) -> Value {
        for polls_left in (0..=ms / POLL_MS).rev() {
            if let Some(found) = find(&self.nodes()) {
                return found;
            }
            if polls_left > 0 {
                self.phone.pass(POLL_MS).await;
            }
        }
        Value::Null
    }

    /// The methods of `Driver` that search the screen.
    pub(super) async fn search(&self, method: &str, call: &Params) -> Answer {
        let hold = |node: &Node| self.objects.add("Component", Object::Component(node.text("hashcode").to_owned()));
        match method {
            "findComponents" => {
                let nodes = self.nodes();
                Ok(select(&nodes, &self.selector(call)?).into_iter().map(|index| hold(&nodes[index])).collect())
            }
            "findComponent" | "waitForComponent" => {
                let (selector, ms) =
                    (self.selector(call)?, if method == "findComponent" { 0 } else { call.millis(1)? });
                Ok(self.wait_for(ms, |nodes| select(nodes, &selector).first().map(|&index| hold(&nodes[index]))).await)
            }
            // Our own three, of which `@ohos.UiTest` makes its windows, its pictures and its slower gestures.
            "getLayout" => Ok(self.phone.layout().into()),
            "getScreen" => Ok(BASE64_STANDARD.encode(self.phone.screenshot(ImageFormat::Png, 1.0)).into()),
            "touch" => {
                let phase = [TouchPhase::Down, TouchPhase::Move, TouchPhase::Up][call.get::<usize>(0)?.min(2)];
                self.phone.touch(phase, 0, call.get(1)?);
                Ok(Value::Null)
            }
            "uiEventObserverOnce" => Ok(true.into()),
            "getRecentUiEvent" => {
                let toast = |nodes: &[Node]| {
                    let at = nodes.iter().position(|node| node.text("type") == "Toast")?;
                    let text: String = nodes[at..nodes[at].end].iter().map(|node| node.text("text")).collect();
                    Some(json!({ "bundleName": nodes[at].bundle, "text": text, "type": "Toast" }))
                };
                Ok(self.wait_for(call.millis(0)?, toast).await)
            }
            _ => Err(Exception::no_handler(&call.api)),
        }
    }

    fn node(&self, hashcode: &str) -> Result<Node, Exception> {
        let found = self.nodes().into_iter().find(|node| node.text("hashcode") == hashcode);
        found.ok_or_else(|| Exception {
            code: 17_000_004,
            message: "The component does not exist on the current UI".into(),
        })
    }

    pub(super) async fn component(&self, hashcode: &str, method: &str, call: &Params) -> Answer {
        let (phone, node) = (self.phone, self.node(hashcode)?);
        // Our own: what a component shows, by which `@ohos.UiTest` tells that it has been scrolled to its end.
        if method == "getContent" {
            let nodes = self.nodes();
            let inner = nodes[..node.end].iter().skip_while(|it| it.text("hashcode") != hashcode);
            return Ok(inner.flat_map(|it| [it.text("bounds"), it.text("text")]).collect::<String>().into());
        }
        let named = |prefix: &str, names: &[&'static str]| {
            names
                .iter()
                .copied()
                .find(|name| method.strip_prefix(prefix).is_some_and(|it| it.eq_ignore_ascii_case(name)))
        };
        if let Some(name) = named("get", &TEXT_ATTRIBUTES) {
            return Ok(node.text(name).into());
        }
        if let Some(name) = named("is", &FLAG_ATTRIBUTES) {
            return Ok((node.text(name) == "true").into());
        }
        let ([left, top, right, bottom], centre) = (bounds(&node.attributes), node.centre());
        match method {
            "getBounds" => return Ok(json!({ "left": left, "top": top, "right": right, "bottom": bottom })),
            "getBoundsCenter" => return Ok(json!({ "x": centre.x as i32, "y": centre.y as i32 })),
            "click" => phone.click(centre).await,
            "doubleClick" => phone.double_click(centre).await,
            "longClick" => phone.long_click(centre).await,
            "clearText" | "inputText" => {
                let text = if method == "inputText" { call.get(0)? } else { String::new() };
                phone.input_text(centre, "").await;
                phone.keys(&[KEY_CTRL, KEY_A]).await;
                phone.keys(&[KEY_DELETE]).await;
                phone.type_text(&text);
            }
            "pinchIn" | "pinchOut" => {
                let scale: f32 = call.get(0)?;
                if scale <= 0.0 || (scale > 1.0) != (method == "pinchOut") {
                    return Err(Exception::argument("Illegal scale"));
                }
                // The fingers are never further apart than the component is wide.
                let widest = (right - left) as f32 / 2.0 * PINCH_SPAN;
                let (from, to) = if scale > 1.0 { (widest / scale, widest) } else { (widest, widest * scale) };
                phone.pinch(centre, from, to).await;
            }
            "dragTo" => match self.objects.get(&call.get::<String>(0)?)? {
                Object::Component(target) => phone.drag(centre, self.node(&target)?.centre(), Speed::new(None)).await,
                _ => return Err(Exception::argument("Check arg0 failed")),
            },
            _ => return Err(Exception::no_handler(&call.api)),
        }
        Ok(Value::Null)
    }
}
