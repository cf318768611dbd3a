//! What the checks of looks need to know of a survey: what can be seen of each shape, and what lies over and under it.

use std::cell::OnceCell;
use std::ops::{Index, Range};

use hapscope_datahub::ui::Role;
use hapscope_datahub::{Finding, Hub, Point, Rect, RectIndex, Shape, SourcePosition, Survey};

use crate::quoted;

/// What follows for a shape from its ancestors.
#[derive(Clone, Copy)]
pub(crate) struct Setting {
    /// The area that it can show in.
    pub clip: Rect,
    pub opacity: f32,
    pub is_disabled: bool,
    pub is_distorted: bool,
    /// The nearest ancestor that scrolls, or that lies over the page as a dialog does.
    pub plane: usize,
    /// One past its last descendant.
    end: usize,
}

/// A survey, whose shapes are named by their indices.
pub(crate) struct Drawing<'a> {
    pub survey: &'a Survey,
    pub settings: Vec<Setting>,
    /// What can be seen of each shape.
    places: OnceCell<RectIndex>,
}

impl Index<usize> for Drawing<'_> {
    type Output = Shape;

    fn index(&self, index: usize) -> &Shape {
        &self.survey.shapes[index]
    }
}

impl<'a> Drawing<'a> {
    pub fn of(survey: &'a Survey) -> Self {
        let whole =
            Setting { clip: survey.bounds, opacity: 1.0, is_disabled: false, is_distorted: false, plane: 0, end: 0 };
        let mut settings: Vec<Setting> = Vec::with_capacity(survey.shapes.len());
        for (index, shape) in survey.shapes.iter().enumerate() {
            let parent = shape.parent.filter(|&parent| parent < index);
            let mut setting = parent.map_or(whole, |parent| settings[parent]);
            if let Some((parent, outer)) = parent.map(|parent| (parent, &survey.shapes[parent])) {
                let is_plane = outer.scroll_room.is_some()
                    || matches!(Role::of(&outer.kind), Role::Scroller | Role::Overlay | Role::Toast)
                    || outer.kind == "NavDestination";
                setting.clip = if outer.clips { setting.clip.intersection(outer.bounds) } else { setting.clip };
                setting.plane = if is_plane { parent } else { setting.plane };
            }
            setting.opacity *= 1.0 - shape.transparency;
            setting.is_disabled |= shape.is_disabled;
            setting.is_distorted |= shape.is_distorted;
            settings.push(Setting { end: index + 1, ..setting });
        }
        for (index, shape) in survey.shapes.iter().enumerate().rev() {
            if let Some(parent) = shape.parent.filter(|&parent| parent < index) {
                settings[parent].end = settings[parent].end.max(settings[index].end);
            }
        }
        Self { survey, settings, places: OnceCell::new() }
    }

    /// The hub's screen, if it has been surveyed on the device that the run began with.
    pub fn usual(hub: &'a Hub) -> Option<Self> {
        hub.surveys().first().filter(|survey| survey.change.is_none() && !survey.is_dark).map(Self::of)
    }

    /// The shapes that the app itself has made, and that are not see-through.
    pub fn own(&self) -> impl Iterator<Item = usize> {
        (0..self.settings.len()).filter(|&index| self[index].source.is_some() && self.settings[index].opacity > 0.1)
    }

    pub fn subtree(&self, index: usize) -> Range<usize> {
        index..self.settings[index].end
    }

    /// Nearest first.
    pub fn ancestors(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(index), |&child| self[child].parent.filter(|&parent| parent < child)).skip(1)
    }

    pub fn role(&self, index: usize) -> Role {
        Role::of(&self[index].kind)
    }

    pub fn visible(&self, index: usize) -> Rect {
        self[index].bounds.intersection(self.settings[index].clip)
    }

    /// The shapes of which something can be seen in an area, in the order in which they are painted.
    pub fn shapes_in(&self, area: Rect) -> Vec<usize> {
        let index = || RectIndex::new((0..self.settings.len()).map(|index| self.visible(index)));
        self.places.get_or_init(index).meeting(area)
    }

    pub fn vp(&self, pixels: i32) -> f32 {
        pixels as f32 / self.survey.density
    }

    /// Whether it paints something behind its content.
    pub fn is_painted(&self, index: usize) -> bool {
        (self[index].background >> 24 != 0 || self[index].has_picture) && self.settings[index].opacity > 0.1
    }

    /// Whether some of it is on the screen, with no dialog, mask or large panel over that.
    pub fn is_in_view(&self, index: usize) -> bool {
        !self.visible(index).is_empty() && !self.is_covered(index, self.visible(index))
    }

    /// Whether a dialog, a mask or a large panel is painted later than a shape, and over the middle of an area.
    pub fn is_covered(&self, index: usize, area: Rect) -> bool {
        let (large, Point { x, y }) = (self.survey.bounds.area() / 8, area.center());
        self.shapes_in(Rect::new(x, y, x + 1, y + 1)).into_iter().any(|over| {
            let covers = over >= self.settings[index].end && self.visible(over).area() >= large;
            covers && (self.is_painted(over) || self.role(over) == Role::Overlay)
        })
    }

    /// The first words in a shape.
    pub fn words(&self, index: usize) -> Option<&str> {
        self.subtree(index).find_map(|inner| self[inner].text.as_ref()).map(|text| text.words.as_str())
    }

    /// Such as `Button “Pay”`.
    pub fn name(&self, index: usize) -> String {
        let kind = Some(self[index].kind.as_str()).filter(|kind| *kind != "__Common__").unwrap_or("A component");
        self.words(index).map_or_else(|| kind.to_owned(), |words| format!("{kind} {}", quoted(words)))
    }

    /// A finding at a shape's line, which marks it. A package that has no lines gives all its shapes line 0.
    pub fn finding(&self, index: usize, message: String) -> Finding {
        let line: Option<SourcePosition> = self[index].source.clone().filter(|at| at.line > 0);
        Finding::new(message).at(line).marking(self[index].bounds, self.survey.bounds)
    }
}

/// Whether a text is words or numbers, and no emoji or sign that serves as an icon.
pub(crate) fn is_readable(words: &str) -> bool {
    words.contains(char::is_alphanumeric)
}

/// How much of `area` lies in `other`, from 0 to 1.
pub(crate) fn share_in(area: Rect, other: Rect) -> f32 {
    area.intersection(other).area() as f32 / area.area().max(1) as f32
}
