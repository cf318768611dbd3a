//! The two trees that a phone gives out: uitest's layout dump, and the inspector's, which has source lines.

use std::io::Write;

use serde_json::{Value, json};

use super::Scene;
use super::geometry::Rect;
use super::props::{HitTest, Props, Window};
use super::system_ui::{Part, SystemWindow};
use super::tree::Id;
use super::view::View;

/// App windows are numbered from here, above the system's.
const FIRST_APP_WINDOW: u32 = 100;

/// The top node has every attribute but its bounds empty.
const BLANK_ATTRIBUTES: &str = "accessibilityId backgroundColor backgroundImage blur checkable checked clickable \
    description enabled focused hitTestBehavior hostWindowId id key longClickable opacity origBounds scrollable \
    selected text type zIndex";

/// How much a layout dump says of each node.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// All that a phone's says.
    Full,
    /// What a driver needs, without empty and usual values.
    Lean,
}

struct Entry<'a> {
    number: u32,
    kind: &'a str,
    props: &'a Props,
    visible: Rect,
    whole: Rect,
    focused: bool,
    scrollable: bool,
    /// Set on the root of a window.
    window: Option<&'a Window>,
}

/// Writes JSON straight to bytes, since a dump follows every step. Writing to a `Vec` cannot fail.
struct Writer {
    out: Vec<u8>,
    density: f32,
    detail: Detail,
    window_id: u32,
    /// `ROOT100,0,2` for the node being written.
    path: Vec<u8>,
}

fn push_number(out: &mut Vec<u8>, number: i64) {
    let _ = serde_json::to_writer(out, &number);
}

impl Writer {
    fn raw(&mut self, text: &str) -> &mut Self {
        self.out.extend_from_slice(text.as_bytes());
        self
    }

    fn number(&mut self, number: impl Into<i64>) -> &mut Self {
        push_number(&mut self.out, number.into());
        self
    }

    fn key(&mut self, name: &str) -> &mut Self {
        self.raw(",\"").raw(name).raw("\":")
    }

    fn text(&mut self, name: &str, value: &str) -> &mut Self {
        if self.detail == Detail::Full || !value.is_empty() {
            let _ = serde_json::to_writer(&mut self.key(name).out, value);
        }
        self
    }

    fn flag(&mut self, name: &str, value: bool) -> &mut Self {
        match (value, self.detail) {
            (true, _) => self.key(name).raw("\"true\""),
            (false, Detail::Full) => self.key(name).raw("\"false\""),
            (false, Detail::Lean) => self,
        }
    }

    fn rect(&mut self, name: &str, rect: Rect) -> &mut Self {
        let [[left, top], [right, bottom]] =
            [rect.min, rect.max].map(|at| at.map(|vp| (vp * self.density).round() as i32));
        self.key(name)
            .raw("\"[")
            .number(left)
            .raw(",")
            .number(top)
            .raw("][")
            .number(right)
            .raw(",")
            .number(bottom)
            .raw("]\"")
    }

    fn start_window(&mut self, id: u32) {
        self.window_id = id;
        self.path = format!("ROOT{id}").into_bytes();
    }

    /// Writes a node up to its list of children. Returns what `close` needs.
    fn open(&mut self, entry: &Entry<'_>, index: usize) -> usize {
        let outer_path = self.path.len();
        if entry.window.is_none() {
            self.path.push(b',');
            push_number(&mut self.path, index as i64);
        }
        if self.out.last() == Some(&b'}') {
            self.raw(",");
        }
        self.raw("{\"attributes\":{\"accessibilityId\":\"").number(entry.number).raw("\"");
        if let Some(window) = entry.window {
            self.text("abilityName", &window.ability)
                .text("bundleName", &window.bundle)
                .text("pagePath", &window.page_path);
        }
        self.main_attributes(entry);
        if self.detail == Detail::Full {
            self.other_attributes(entry);
        }
        self.raw("},\"children\":[");
        outer_path
    }

    /// What a node is, where, and what can be done with it.
    fn main_attributes(&mut self, entry: &Entry<'_>) {
        let (props, is_full) = (entry.props, self.detail == Detail::Full);
        self.text("type", entry.kind).rect("bounds", entry.visible);
        if is_full || entry.whole != entry.visible {
            self.rect("origBounds", entry.whole);
        }
        self.text("text", &props.text).text("hint", &props.hint).text("description", &props.description);
        self.text("id", &props.id).flag("clickable", props.clickable).flag("longClickable", props.long_clickable);
        self.flag("checkable", props.checkable).flag("checked", props.checked).flag("selected", props.selected);
        self.flag("focused", entry.focused).flag("scrollable", entry.scrollable);
        if is_full || !props.is_enabled() {
            self.text("enabled", if props.is_enabled() { "true" } else { "false" });
        }
        if is_full || props.background != 0 {
            let _ = write!(self.key("backgroundColor").out, "\"#{:08X}\"", props.background);
        }
        let hit_test = match props.hit_test {
            _ if entry.kind == "root" => "",
            HitTest::Default if !is_full => "",
            HitTest::Default => "HitTestMode.Default",
            HitTest::Block => "HitTestMode.Block",
            HitTest::Transparent => "HitTestMode.Transparent",
            HitTest::None => "HitTestMode.None",
        };
        self.text("hitTestBehavior", hit_test);
        if is_full || props.z_index != 0.0 {
            self.key("zIndex").raw("\"").number(props.z_index as i32).raw("\"");
        }
    }

    /// What follows from the tree itself, repeats another attribute, or is only for the eye.
    fn other_attributes(&mut self, entry: &Entry<'_>) {
        let (props, window) = (entry.props, self.window_id);
        self.key("hashcode").raw("\"").number(window).raw(":").number(entry.number).raw("\"");
        self.key("hostWindowId").raw("\"").number(window).raw("\"").key("hierarchy").raw("\"");
        self.out.extend_from_slice(&self.path);
        self.raw("\"").text("key", &props.id).flag("visible", true).text("blur", "");
        self.text("backgroundImage", props.background_image.as_ref().map_or("empty source", |image| &image.source));
        let _ = match props.opacity {
            None => self.out.write_all(b",\"opacity\":\"1.000000\""),
            Some(opacity) => write!(self.out, ",\"opacity\":\"{:.6}\"", opacity.clamp(0.0, 1.0)),
        };
    }

    fn close(&mut self, outer_path: usize) {
        self.path.truncate(outer_path);
        self.raw("]}");
    }

    fn part(&mut self, part: &Part, window: Option<&Window>, index: usize, count: &mut u32) {
        let props = Props { id: part.id.into(), text: part.text.into(), clickable: part.clickable, ..Props::default() };
        let (visible, whole) = (part.bounds, part.bounds);
        let entry = Entry {
            number: *count,
            kind: part.kind,
            props: &props,
            visible,
            whole,
            focused: false,
            scrollable: false,
            window,
        };
        *count += 1;
        let outer = self.open(&entry, index);
        for (index, child) in part.children.iter().enumerate() {
            self.part(child, None, index, count);
        }
        self.close(outer);
    }
}

impl Scene {
    /// What `uitest dumpLayout` gives for this screen.
    pub fn dump(&mut self, detail: Detail) -> String {
        self.layout();
        let mut writer =
            Writer { out: Vec::with_capacity(1 << 16), density: self.density, detail, window_id: 0, path: Vec::new() };
        writer.raw("{\"attributes\":{");
        for (index, name) in BLANK_ATTRIBUTES.split_whitespace().enumerate() {
            writer.raw(if index == 0 { "\"" } else { ",\"" }).raw(name).raw("\":\"\"");
        }
        writer.rect("bounds", Rect::sized(self.screen)).raw("},\"children\":[");
        if let Some(root) = self.front {
            writer.start_window(FIRST_APP_WINDOW + self.windows.keys().filter(|&&other| other < root).count() as u32);
            let focus: Vec<Id> = self.focus.iter().flat_map(|&id| self.tree.lineage(id)).collect();
            self.write(&mut writer, root, View { clip: self.uncovered(), ..self.screen_view() }, &focus, &mut 0);
        }
        for SystemWindow { id, bundle, root } in self.system_windows() {
            writer.start_window(id);
            writer.part(&root, Some(&Window { bundle: bundle.into(), ..Window::default() }), 0, &mut 0);
        }
        writer.raw("]}");
        String::from_utf8(writer.out).unwrap_or_default()
    }

    /// Writes a node, if it or a descendant can be seen. `index` counts the siblings written so far.
    fn write(&self, writer: &mut Writer, id: Id, view: View, focus: &[Id], index: &mut usize) {
        let (node, placed) = (&self.tree[id], self.place(id, view));
        let children = self.shown_children(id, placed.inside);
        let window = self.windows.get(&id).filter(|_| view.depth == 0);
        if node.props.internal && window.is_none() {
            return children.into_iter().for_each(|child| self.write(writer, child, placed.inside, focus, index));
        }
        let visible = placed.bounds.intersect(view.clip);
        let unseen = visible.size().iter().any(|length| (length * self.density).round() < 1.0);
        if unseen && children.is_empty() {
            return;
        }
        let entry = Entry {
            number: if window.is_some() { 0 } else { id },
            kind: if window.is_some() { "root" } else { node.type_name() },
            props: &node.props,
            visible: if unseen { Rect::default() } else { visible },
            whole: placed.bounds,
            focused: window.is_some() || focus.contains(&id),
            scrollable: node.props.scrollable && (node.props.scroll.is_none() || node.scroll_limit > 0.0),
            window,
        };
        let (start, mut written) = (writer.out.len(), 0);
        let outer = writer.open(&entry, *index);
        for child in children {
            self.write(writer, child, placed.inside, focus, &mut written);
        }
        writer.close(outer);
        if unseen && written == 0 {
            writer.out.truncate(start);
        } else {
            *index += 1;
        }
    }

    /// The `content` of the inspector's `root` message.
    pub fn inspector(&mut self) -> String {
        self.layout();
        let mut children = Vec::new();
        if let Some(root) = self.front {
            let inside = self.place(root, self.screen_view()).inside;
            self.shown_children(root, inside).into_iter().for_each(|child| self.inspect(child, inside, &mut children));
        }
        let [width, height] = self.screen.map(|vp| format!("{:.6}", (vp * self.density).round()));
        let resolution = format!("{:.6}", self.density);
        json!({ "$type": "root", "width": width, "height": height, "$resolution": resolution, "$children": children })
            .to_string()
    }

    fn inspect(&self, id: Id, view: View, siblings: &mut Vec<Value>) {
        let (node, placed) = (&self.tree[id], self.place(id, view));
        let mut children = Vec::new();
        for child in self.shown_children(id, placed.inside) {
            self.inspect(child, placed.inside, &mut children);
        }
        if node.props.internal {
            return siblings.append(&mut children);
        }
        let [[left, top], [right, bottom]] =
            [placed.bounds.min, placed.bounds.max].map(|at| at.map(|vp| (vp * self.density).round()));
        let line = match node.debug_line.as_deref().unwrap_or_default() {
            "" => String::new(),
            line => json!({ "$line": line }).to_string(),
        };
        let mut entry = json!({
            "$type": node.type_name(),
            "$ID": id,
            "$rect": format!("[{left:.2}, {top:.2}],[{right:.2},{bottom:.2}]"),
            "$debugLine": line,
            "$attrs": { "id": node.props.id, "content": node.props.text, "enabled": node.props.is_enabled() },
        });
        entry["$children"] = Value::Array(children);
        siblings.push(entry);
    }
}
