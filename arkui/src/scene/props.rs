//! What the runtime says about a node. `runtime/visual/props.ts` documents each field.

use std::fmt;

use serde::Deserialize;
use serde::de::{self, DeserializeOwned, Deserializer, SeqAccess, Visitor};
use serde_json::{Map, Value};

/// 0xAARRGGBB.
pub(super) type Colour = u32;

/// No length is taken to be longer, so that sums stay finite.
const LONGEST: f32 = 1e7;

/// A share of some reference length plus a fixed part, in vp.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Length {
    share: f32,
    fixed: f32,
}

impl Length {
    pub fn of(self, reference: f32) -> f32 {
        let relative = if reference.is_finite() { self.share * reference } else { 0.0 };
        (relative + self.fixed).clamp(-LONGEST, LONGEST)
    }
}

impl<'de> Deserialize<'de> for Length {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Parts;
        impl<'de> Visitor<'de> for Parts {
            type Value = Length;
            fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str("a number, or a share and a number")
            }
            fn visit_f64<E: de::Error>(self, value: f64) -> Result<Length, E> {
                Ok(Length { share: 0.0, fixed: (value as f32).clamp(-LONGEST, LONGEST) })
            }
            fn visit_i64<E: de::Error>(self, value: i64) -> Result<Length, E> {
                self.visit_f64(value as f64)
            }
            fn visit_u64<E: de::Error>(self, value: u64) -> Result<Length, E> {
                self.visit_f64(value as f64)
            }
            fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<Length, A::Error> {
                let mut next = || Ok(parts.next_element::<f32>()?.unwrap_or(0.0).clamp(-LONGEST, LONGEST));
                Ok(Length { share: next()?, fixed: next()? })
            }
        }
        deserializer.deserialize_any(Parts)
    }
}

macro_rules! keywords {
    ($($name:ident { $($variant:tt)* })*) => {$(
        #[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq)]
        #[serde(rename_all = "camelCase")]
        pub(super) enum $name { $($variant)* }
    )*};
}

keywords! {
    Layout { #[default] Stack, Row, Column, Flex, List, Grid, WaterFlow, GridRow, Relative }
    MainAlign { #[default] Start, Center, End, Between, Around, Evenly }
    CrossAlign { #[default] Start, Center, End, Stretch }
    Visibility { #[default] Visible, Hidden, None }
    HitTest { #[default] Default, Block, Transparent, None }
    Axis { X, #[default] Y }
    Fit { #[default] Cover, Contain, Fill, None, ScaleDown, Width }
    Decoration { #[default] Underline, LineThrough, Overline }
    KeyboardAvoid { #[default] Offset, Resize, None }
}

impl CrossAlign {
    /// The share of the free room that lies before the child.
    pub fn share(self) -> f32 {
        match self {
            Self::Start | Self::Stretch => 0.0,
            Self::Center => 0.5,
            Self::End => 1.0,
        }
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Props {
    pub r#type: Option<String>,
    pub text: String,
    pub hint: String,
    pub id: String,
    pub description: String,
    pub internal: bool,
    pub clickable: bool,
    pub long_clickable: bool,
    pub checkable: bool,
    pub checked: bool,
    pub scrollable: bool,
    pub selected: bool,
    pub enabled: Option<bool>,
    pub described: bool,
    pub movable: bool,
    pub marquee: bool,

    pub width: Option<Length>,
    pub height: Option<Length>,
    pub min_width: Option<Length>,
    pub max_width: Option<Length>,
    pub min_height: Option<Length>,
    pub max_height: Option<Length>,
    pub fill_width: bool,
    pub fill_height: bool,
    pub confined: bool,
    pub natural: [f32; 2],
    pub aspect_ratio: f32,
    pub padding: [Length; 4],
    pub margin: [Length; 4],
    pub layout_weight: f32,
    pub flex_grow: f32,
    pub flex_shrink: Option<f32>,
    pub flex_basis: Option<Length>,
    pub priority: Option<f32>,
    pub blank: Option<f32>,
    pub align_self: Option<CrossAlign>,
    pub gravity: Option<[f32; 2]>,
    pub position: Option<[Option<Length>; 4]>,
    pub offset: [Length; 2],
    pub mark_anchor: [Length; 2],
    pub translate: [Length; 2],
    pub scale: Option<[f32; 2]>,
    pub rotate: f32,
    pub pivot: Option<[Length; 2]>,
    pub z_index: f32,
    pub visibility: Visibility,
    pub clip: bool,
    pub hit_test: HitTest,
    pub response_region: Vec<[Length; 4]>,
    pub safe_area: bool,
    pub expand: [bool; 2],
    pub cell: Option<[i16; 4]>,
    pub span: Option<[f32; 3]>,
    pub rules: Option<Box<AlignRules>>,

    pub layout: Layout,
    pub align: Option<[f32; 2]>,
    pub justify: MainAlign,
    pub align_items: Option<CrossAlign>,
    pub align_content: MainAlign,
    pub space: f32,
    pub cross_space: f32,
    pub horizontal: bool,
    pub reverse: bool,
    pub wrap: bool,
    pub hug: bool,
    pub overhang: bool,
    pub scroll: Option<Axis>,
    pub columns: String,
    pub rows: String,
    pub lanes: f32,
    pub lane_width: f32,
    pub divider: Option<Divider>,
    pub guides: Vec<Guide>,

    pub background: Colour,
    pub gradient: Option<Box<Gradient>>,
    pub background_image: Option<Box<Picture>>,
    pub border_width: [f32; 4],
    pub border_colour: Option<[Colour; 4]>,
    pub radius: [Length; 4],
    pub shadow: Option<Shadow>,
    pub opacity: Option<f32>,
    pub blur: f32,
    pub backdrop_blur: f32,
    pub frost: Colour,
    pub font: Option<Font>,
    pub spans: Option<Vec<Span>>,
    pub text_align: Option<CrossAlign>,
    pub max_lines: Option<f32>,
    pub min_font_size: Option<f32>,
    pub ellipsis: bool,
    pub image: Option<Box<Picture>>,
    pub figures: Vec<Figure>,
    pub view_box: Option<[f32; 4]>,
}

impl Props {
    pub fn size(&self, axis: usize) -> Option<Length> {
        [self.width, self.height][axis]
    }

    pub fn is_enabled(&self) -> bool {
        self.enabled != Some(false)
    }

    /// The index of the axis along which children follow each other.
    pub fn main_axis(&self) -> usize {
        usize::from(!(self.layout == Layout::Row || self.horizontal && self.layout != Layout::Column))
    }

    pub fn scroll_axis(&self) -> Option<usize> {
        self.scroll.map(|axis| axis as usize)
    }
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Font {
    pub size: Option<f32>,
    pub colour: Option<Colour>,
    pub weight: Option<f32>,
    pub italic: Option<bool>,
    pub line_height: Option<f32>,
    pub letter_spacing: Option<f32>,
    pub decoration: Option<Decoration>,
    pub inline: Option<[f32; 2]>,
    pub max_scale: Option<f32>,
}

impl Font {
    /// This font, with what it leaves open taken from `outer`.
    pub fn within(self, outer: Self) -> Self {
        Self {
            size: self.size.or(outer.size),
            colour: self.colour.or(outer.colour),
            weight: self.weight.or(outer.weight),
            italic: self.italic.or(outer.italic),
            line_height: self.line_height.or(outer.line_height),
            letter_spacing: self.letter_spacing.or(outer.letter_spacing),
            decoration: self.decoration.or(outer.decoration),
            ..self
        }
    }

    pub fn size(&self) -> f32 {
        self.size.unwrap_or(16.0).clamp(0.0, 4096.0)
    }

    pub fn is_bold(&self) -> bool {
        self.weight.is_some_and(|weight| weight >= 600.0)
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Span {
    pub text: String,
    pub font: Font,
}

#[derive(Clone, Debug, Deserialize)]
pub(super) struct Picture {
    pub source: String,
    #[serde(default)]
    pub fit: Fit,
    pub size: Option<[Length; 2]>,
    pub anchor: Option<[f32; 2]>,
    pub tint: Option<Colour>,
}

#[derive(Clone, Debug, Deserialize)]
pub(super) struct Gradient {
    pub angle: Option<f32>,
    pub line: Option<[f32; 4]>,
    pub circle: Option<[Length; 3]>,
    pub stops: Vec<(Colour, f32)>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub(super) struct Shadow {
    pub radius: f32,
    pub colour: Colour,
    pub x: f32,
    pub y: f32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub(super) struct Divider {
    pub width: f32,
    pub colour: Colour,
    pub start: f32,
    pub end: f32,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Figure {
    pub path: Option<String>,
    pub oval: bool,
    pub square: bool,
    pub text: Option<FigureText>,
    pub image: Option<FigureImage>,
    pub fill: Option<Colour>,
    pub stroke: Option<Colour>,
    pub gradient: Option<Gradient>,
    pub stroke_width: Option<f32>,
    pub round: bool,
    pub dash: Vec<f32>,
    pub even_odd: bool,
    pub erase: bool,
    pub alpha: Option<f32>,
    pub transform: Option<[f32; 6]>,
    pub clip: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
pub(super) struct FigureText {
    pub text: String,
    pub x: f32,
    pub y: f32,
    pub font: Font,
}

#[derive(Clone, Debug, Deserialize)]
pub(super) struct FigureImage {
    pub source: String,
    pub to: [f32; 4],
    pub from: Option<[f32; 4]>,
}

/// The id of an anchor, and the place on it from 0 to 1.
pub(super) type Rule = Option<(String, f32)>;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct AlignRules {
    pub left: Rule,
    pub middle: Rule,
    pub right: Rule,
    pub top: Rule,
    pub center: Rule,
    pub bottom: Rule,
    pub bias: Option<[f32; 2]>,
    /// For each axis, the style of the chain that this child heads.
    pub chain: [Option<ChainStyle>; 2],
    pub chain_weight: [f32; 2],
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub(super) enum ChainStyle {
    Spread,
    SpreadInside,
    Packed,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Guide {
    pub id: String,
    pub vertical: bool,
    pub start: Option<Length>,
    pub end: Option<Length>,
    pub of: Vec<String>,
    pub side: f32,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Window {
    pub bundle: String,
    pub ability: String,
    pub page_path: String,
    pub full_screen: bool,
    pub hide_status_bar: bool,
    pub keyboard_avoid: KeyboardAvoid,
}

/// Reads a JSON object, leaving out the fields that make no sense. Apps compute `NaN` lengths and cut strings in
/// the middle of a surrogate pair, and a phone shows the rest of the component all the same.
pub(super) fn lenient<T: DeserializeOwned + Default>(json: &str) -> T {
    serde_json::from_str(json).unwrap_or_else(|_| {
        let mut fields: Map<String, Value> = serde_json::from_str(&without_surrogates(json)).unwrap_or_default();
        fields.retain(|name, value| T::deserialize(Map::from_iter([(name.clone(), value.clone())])).is_ok());
        T::deserialize(fields).unwrap_or_default()
    })
}

/// `JSON.stringify` escapes a surrogate only if it stands alone.
pub(super) fn without_surrogates(json: &str) -> String {
    let mut clean = String::with_capacity(json.len());
    let mut rest = json;
    while let Some((before, after)) = rest.split_once('\\') {
        let unit = after.strip_prefix('u').and_then(|hex| u16::from_str_radix(hex.get(..4)?, 16).ok());
        let alone = unit.is_some_and(|unit| (0xd800..0xe000).contains(&unit));
        let (escape, tail) = after.split_at(if alone { 5 } else { usize::from(after.starts_with('\\')) });
        clean.extend([before, "\\", if alone { "ufffd" } else { escape }]);
        rest = tail;
    }
    clean + rest
}
