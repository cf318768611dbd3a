//! Where things are and how they look: the tree of boxes behind the screen.
//!
//! The runtime describes nodes through `__scene` (`runtime/native/scene.d.ts`). This module lays them out, finds what
//! a touch reaches, writes the dumps of a phone, and paints screenshots. It knows layouts, not components. Lengths are
//! in vp until they are dumped or painted.

mod binding;
mod dump;
mod geometry;
mod images;
mod layout;
mod paint;
mod props;
mod survey;
mod system_ui;
#[cfg(test)]
mod tests;
mod text;
mod tree;
mod view;

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub(crate) use self::binding::install;
pub use self::dump::Detail;
use self::geometry::Pair;
use self::images::Images;
use self::layout::{Constraint, Pass};
pub use self::paint::{ImageFormat, font_notice, take_font_notice};
use self::props::{KeyboardAvoid, Props, Window, lenient};
pub(crate) use self::survey::Shape;
use self::system_ui::{Keyboard, NAVIGATION_BAR, STATUS_BAR};
use self::tree::{Id, Tree};
use crate::{Assets, Profile};

/// The room left between a focused field and the keyboard.
const KEYBOARD_CLEARANCE: f32 = 16.0;

const MOST_KNOWN_PROPS: usize = 4096;
const LONGEST_KNOWN_PROPS: usize = 1024;

/// The windows of one app process, and the system's around them. Without a front window it is the home screen.
pub(crate) struct Scene {
    tree: Tree,
    /// By their JSON. Rows, and pages that are opened again, have the same ones.
    known_props: FxHashMap<String, Rc<Props>>,
    images: Images,
    screen: Pair,
    density: f32,
    dark: bool,
    /// It stays as it was when the process began.
    font_scale: f32,
    windows: FxHashMap<Id, Window>,
    front: Option<Id>,
    focus: Option<Id>,
    keyboard: Keyboard,
    /// The safe area of the latest layout.
    safe_area: Pair,
    /// The page that has moved up to keep the focus clear of the keyboard, and how far.
    lifted: Option<(Id, f32)>,
}

impl Scene {
    pub fn new(profile: &Profile, assets: Arc<dyn Assets>) -> Self {
        let mut scene = Self {
            tree: Tree::default(),
            known_props: FxHashMap::default(),
            images: Images::new(assets),
            screen: [0.0; 2],
            density: 1.0,
            dark: false,
            font_scale: profile.font_scale,
            windows: FxHashMap::default(),
            front: None,
            focus: None,
            keyboard: Keyboard::Hidden,
            safe_area: [0.0; 2],
            lifted: None,
        };
        scene.set_profile(profile);
        scene
    }

    /// Follows a rotation or a change of colour mode.
    pub fn set_profile(&mut self, profile: &Profile) {
        let (width, height) = profile.screen();
        self.screen = [width, height].map(|pixels| pixels as f32 / profile.density);
        (self.density, self.dark) = (profile.density, profile.dark);
    }

    fn front_window(&self) -> Option<&Window> {
        self.windows.get(&self.front?)
    }

    fn set(&mut self, id: Id, json: String, debug_line: Option<String>) {
        if self.known_props.len() >= MOST_KNOWN_PROPS {
            self.known_props.clear();
        }
        let read = |json: &String| Rc::new(lenient::<Props>(json).with_font_scale(self.font_scale));
        let is_long = json.len() > LONGEST_KNOWN_PROPS;
        let props = if is_long { read(&json) } else { self.known_props.entry(json).or_insert_with_key(read).clone() };
        self.tree.set(id, props);
        if let (Some(node), Some(line)) = (self.tree.get_mut(id), debug_line) {
            node.debug_line = Some(line.into());
        }
    }

    fn remove(&mut self, id: Id) {
        self.tree.remove(id);
        self.windows.remove(&id);
        self.front.take_if(|front| *front == id);
    }

    /// Lays out what has changed in the front window. True if anything had.
    fn layout(&mut self) -> bool {
        let (Some(root), Some(window)) = (self.front, self.front_window()) else { return false };
        let avoid = window.keyboard_avoid;
        let mut safe_area = if window.full_screen { [0.0; 2] } else { [self.status_bar_height(), NAVIGATION_BAR] };
        if avoid == KeyboardAvoid::Resize {
            safe_area[1] = safe_area[1].max(self.keyboard_height());
        }
        if safe_area != self.safe_area {
            self.safe_area = safe_area;
            self.tree.invalidate_safe_areas();
        }
        let changed = !self.tree[root].memo.is_fresh() || self.tree[root].size != self.screen;
        let mut pass = Pass { tree: &mut self.tree, images: &mut self.images, safe_area, depth: 0 };
        pass.measure(root, Constraint::exactly(self.screen));
        self.lifted = None;
        if avoid == KeyboardAvoid::Offset {
            self.lifted = self.lift();
        }
        changed
    }

    /// The size that a node would have in so much room. Its parent lays it out anew afterwards.
    fn measure(&mut self, id: Id, room: Pair) -> Option<Pair> {
        let parent = self.tree.get(id)?.parent;
        let mut pass = Pass { tree: &mut self.tree, images: &mut self.images, safe_area: self.safe_area, depth: 0 };
        let size = pass.measure(id, Constraint::at_most(room.map(|side| side.max(0.0)), self.screen));
        if let Some(parent) = parent {
            self.tree.invalidate(parent);
        }
        Some(size)
    }

    fn lift(&self) -> Option<(Id, f32)> {
        let focus = self.focus.filter(|_| self.keyboard != Keyboard::Hidden)?;
        let page = self.tree.lineage(focus).filter(|&id| self.tree[id].props.safe_area).last()?;
        let field = self.rect(focus)?;
        let covered = field.max[1] + KEYBOARD_CLEARANCE - (self.screen[1] - self.keyboard_height());
        // A field taller than the room above the keyboard keeps its top in sight.
        Some((page, covered.min(field.min[1] - STATUS_BAR).clamp(0.0, self.keyboard_height())))
    }
}
