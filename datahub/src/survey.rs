//! How the virtual device drew a screen: what a layout dump leaves out, such as colours and text that was cut.

use serde::{Deserialize, Serialize};

use crate::{Rect, SourcePosition, SystemEvent};

/// A screen as it was drawn, or as it would be on a changed device.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Survey {
    /// The event that makes the device as it is here; none for the device that the run began with.
    pub change: Option<SystemEvent>,
    /// The language's tag, if that is the change.
    pub language: Option<String>,
    /// The device was not really changed: the same components were laid out again, without asking the app.
    pub is_preview: bool,
    /// The system is in dark mode.
    pub is_dark: bool,
    /// Pixels per vp.
    pub density: f32,
    pub bounds: Rect,
    /// In the order in which they are painted, a parent before its children.
    pub shapes: Vec<Shape>,
}

/// One box of a [`Survey`]. Lengths are in pixels, and colours are `0xAARRGGBB`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Shape {
    /// The ArkUI type; empty for a box that only holds or decorates others.
    pub kind: String,
    pub parent: Option<usize>,
    /// Where the app creates it; none for a part of one of the system's components.
    pub source: Option<SourcePosition>,
    /// The whole of it, even where it is cut off.
    pub bounds: Rect,
    /// It cuts off what lies outside it.
    pub clips: bool,
    /// How far its content can still be scrolled into view from the left, top, right and bottom; none if it does not scroll.
    pub scroll_room: Option<[i32; 4]>,
    /// It was given a position of its own.
    pub is_placed: bool,
    /// It has an offset or a translation, which may be 0 for now.
    pub is_movable: bool,
    /// It is rotated or scaled.
    pub is_distorted: bool,
    /// From 0, for a box that is opaque, to 1.
    pub transparency: f32,
    pub background: u32,
    /// It shows a picture, a gradient, a figure or a blur.
    pub has_picture: bool,
    pub is_clickable: bool,
    pub is_disabled: bool,
    /// The box around the areas that take its touches, if the app has set any.
    pub touch_area: Option<Rect>,
    /// The app has told a screen reader what to say for it, or to pass over it.
    pub is_described: bool,
    pub text: Option<DrawnText>,
}

/// The text of a [`Shape`], or the hint of an empty field.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct DrawnText {
    /// Its first 80 characters. What is typed into a field is left out.
    pub words: String,
    /// The box around its letters.
    pub ink: Rect,
    /// In vp.
    pub size: f32,
    pub is_bold: bool,
    /// None if it has several, or is painted in another way.
    pub colour: Option<u32>,
    /// It needs more lines than it may have, even if its letters are a little narrower than we reckon.
    pub is_truncated: bool,
    /// Its lines need more height than its box has.
    pub is_too_tall: bool,
    /// It ends in an ellipsis, or scrolls, where it does not fit.
    pub may_be_shortened: bool,
    /// Answers have been invented for the app, and neither its file nor the resources hold this text.
    pub may_be_invented: bool,
}
