//! Tells how the screen is drawn, in the form of `Survey` in the `datahub` crate.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::Scene;
use super::geometry::{Pair, Rect, pair};
use super::props::{Colour, Length, Props};
use super::text::Paragraph;
use super::tree::{Id, Node};
use super::view::{Placed, View};
use crate::Profile;

/// The widths of letters are reckoned from a table, so a text gets this much more room before it counts as cut.
const LENIENCE: f32 = 1.08;
const MOST_CHARACTERS: usize = 80;
/// A larger tree is not laid out again for a preview.
const MOST_NODES: usize = 4000;

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Serialize)]
pub(crate) struct Shape {
    #[serde(skip_serializing_if = "is_default")]
    kind: String,
    parent: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
    bounds: [i32; 4],
    #[serde(skip_serializing_if = "is_default")]
    clips: bool,
    #[serde(skip_serializing_if = "is_default")]
    scroll_room: Option<[i32; 4]>,
    #[serde(skip_serializing_if = "is_default")]
    is_placed: bool,
    #[serde(skip_serializing_if = "is_default")]
    is_movable: bool,
    #[serde(skip_serializing_if = "is_default")]
    is_distorted: bool,
    #[serde(skip_serializing_if = "is_default")]
    transparency: f32,
    #[serde(skip_serializing_if = "is_default")]
    background: Colour,
    #[serde(skip_serializing_if = "is_default")]
    has_picture: bool,
    #[serde(skip_serializing_if = "is_default")]
    is_clickable: bool,
    #[serde(skip_serializing_if = "is_default")]
    is_disabled: bool,
    #[serde(skip_serializing_if = "is_default")]
    touch_area: Option<[i32; 4]>,
    #[serde(skip_serializing_if = "is_default")]
    is_described: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<DrawnText>,
}

#[derive(Serialize)]
pub(crate) struct Source {
    pub file: String,
    line: u32,
}

#[derive(Serialize)]
pub(crate) struct DrawnText {
    pub words: String,
    ink: [i32; 4],
    size: f32,
    is_bold: bool,
    colour: Option<Colour>,
    #[serde(skip_serializing_if = "is_default")]
    is_truncated: bool,
    #[serde(skip_serializing_if = "is_default")]
    is_too_tall: bool,
    #[serde(skip_serializing_if = "is_default")]
    may_be_shortened: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub may_be_invented: bool,
}

impl Source {
    /// Reads `path(line:column)`.
    fn of(debug_line: &str) -> Option<Self> {
        let (file, place) = debug_line.rsplit_once('(')?;
        Some(Self { file: file.to_owned(), line: place.split([':', ')']).next()?.parse().ok()? })
    }
}

impl Props {
    /// The same, for a user who has chosen a larger font.
    pub(super) fn with_font_scale(mut self, scale: f32) -> Self {
        let Some(font) = self.font.as_mut().filter(|_| scale != 1.0) else { return self };
        let scale = scale.min(font.max_scale.unwrap_or(scale));
        font.size = Some(font.size());
        for font in std::iter::once(font).chain(self.spans.iter_mut().flatten().map(|span| &mut span.font)) {
            [&mut font.size, &mut font.line_height].into_iter().flatten().for_each(|length| *length *= scale);
        }
        self
    }
}

impl Scene {
    /// The boxes of the front window, in the order in which they are painted.
    pub fn survey(&mut self) -> Vec<Shape> {
        self.layout();
        let mut shapes = Vec::new();
        self.front.into_iter().for_each(|root| self.add_shapes(root, self.screen_view(), None, &mut shapes));
        shapes
    }

    /// The same as they would lie on another device and with other texts, if the app did not react to that. None if
    /// nothing would change.
    pub fn preview(&mut self, profile: &Profile, texts: &FxHashMap<String, String>) -> Option<Vec<Shape>> {
        let usual = (self.screen, self.density, self.dark);
        let mut has_changed = false;
        let copy = self.tree.copy(self.front?, MOST_NODES, &mut |props: &Rc<Props>| {
            let other = texts.get(&props.text).filter(|_| props.spans.is_none());
            if props.font.is_none() || (other.is_none() && profile.font_scale == 1.0) {
                return props.clone();
            }
            has_changed = true;
            let text = other.unwrap_or(&props.text).clone();
            Rc::new(Props { text, ..Props::clone(props) }.with_font_scale(profile.font_scale))
        })?;
        let (tree, lifted) = (std::mem::replace(&mut self.tree, copy), self.lifted);
        self.set_profile(profile);
        let shapes = (has_changed || self.screen != usual.0).then(|| self.survey());
        (self.tree, self.lifted, (self.screen, self.density, self.dark)) = (tree, lifted, usual);
        shapes
    }

    fn pixels(&self, rect: Rect) -> [i32; 4] {
        [rect.min[0], rect.min[1], rect.max[0], rect.max[1]].map(|vp| (vp * self.density).round() as i32)
    }

    fn add_shapes(&self, id: Id, view: View, parent: Option<usize>, shapes: &mut Vec<Shape>) {
        let (node, placed, index) = (&self.tree[id], self.place(id, view), shapes.len());
        let props = &node.props;
        let is_set = |lengths: &[Length]| lengths.iter().any(|length| *length != Length::default());
        let region = props.response_region.iter().map(|area| {
            let side = |first: usize| pair(|axis| area[axis + first].of(node.size[axis]));
            Rect::new(side(0), side(2)).mapped(placed.transform)
        });
        let scroll_room = props.scroll_axis().map(|axis| {
            let mut room = [0; 4];
            let lengths = [node.scroll_offset(), node.scroll_limit - node.scroll_offset()];
            [room[axis], room[axis + 2]] = lengths.map(|vp| (vp * self.density).ceil() as i32);
            room
        });
        shapes.push(Shape {
            kind: if props.internal { String::new() } else { node.type_name().to_owned() },
            parent,
            source: node.debug_line.as_deref().and_then(Source::of),
            bounds: self.pixels(placed.bounds),
            clips: props.clip,
            scroll_room,
            is_placed: props.position.is_some() || is_set(&props.mark_anchor),
            is_movable: props.movable || is_set(&props.offset) || is_set(&props.translate),
            is_distorted: props.rotate % 360.0 != 0.0 || props.scale.is_some_and(|scale| scale != [1.0; 2]),
            transparency: 1.0 - props.opacity.unwrap_or(1.0).clamp(0.0, 1.0),
            background: props.background,
            has_picture: node.has_picture(),
            is_clickable: props.clickable,
            is_disabled: !props.is_enabled(),
            touch_area: region.reduce(Rect::union).map(|area| self.pixels(area)),
            is_described: props.described || !props.description.is_empty(),
            text: self.drawn_text(node, placed),
        });
        for child in self.stacked_children(id, placed.inside) {
            self.add_shapes(child, placed.inside, Some(index), shapes);
        }
    }

    fn drawn_text(&self, node: &Node, placed: Placed) -> Option<DrawnText> {
        let (props, content) = (&node.props, node.content_box());
        let is_field = matches!(node.type_name(), "TextInput" | "TextArea" | "Search" | "SearchField" | "RichEditor");
        let words = if is_field { &props.hint } else { &props.text }.trim();
        if words.is_empty() || (props.font.is_none() && !is_field) {
            return None;
        }
        let room: Pair = content.size();
        let paragraph = Paragraph::fitted(props, room);
        let pieces = paragraph.arranged(props, room);
        let written: Vec<_> =
            pieces.iter().filter(|it| it.font.inline.is_none() && !it.text.trim().is_empty()).collect();
        let font = written.first().map_or(props.font.unwrap_or_default(), |piece| *piece.font);
        let painted = written.iter().enumerate().filter(|(index, piece)| *index == 0 || piece.bounds.min[1] < room[1]);
        let letters = painted.map(|(_, piece)| Rect {
            min: [piece.bounds.min[0], piece.baseline - piece.font.size() * 0.75],
            max: [piece.bounds.max[0], piece.baseline + piece.font.size() * 0.1],
        });
        let is_too_tall = |it: &Paragraph| it.lines.len() > 1 && it.size()[1] > room[1] + it.lines[0].height * 0.6;
        let lenient = (paragraph.truncated || is_too_tall(&paragraph))
            .then(|| Paragraph::fitted(props, [room[0] * LENIENCE + 1.0, room[1]]));
        Some(DrawnText {
            words: words.chars().take(MOST_CHARACTERS).collect(),
            ink: self
                .pixels(letters.reduce(Rect::union).unwrap_or_default().shifted(content.min).mapped(placed.transform)),
            size: font.size(),
            is_bold: font.weight.is_some_and(|weight| weight >= 500.0),
            colour: font.colour.filter(|_| written.iter().all(|piece| piece.font.colour == font.colour)),
            is_truncated: lenient.as_ref().is_some_and(|it| it.truncated),
            is_too_tall: lenient.as_ref().is_some_and(is_too_tall),
            may_be_shortened: props.ellipsis || props.marquee,
            may_be_invented: false,
        })
    }
}

impl Node {
    fn has_picture(&self) -> bool {
        let props = &self.props;
        let is_blurred = props.blur > 0.0 || props.backdrop_blur > 0.0;
        let is_drawn = self.drawing.is_some() || !props.figures.is_empty();
        is_blurred || is_drawn || props.image.is_some() || props.background_image.is_some() || props.gradient.is_some()
    }
}
