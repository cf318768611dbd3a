//! Which screens are worth a survey: those that show something for the first time.

use hapscope_datahub::{Event, Hub, ScreenId, StateId, SystemEvent, stable_hash};
use rustc_hash::{FxHashMap, FxHashSet};

/// A feed shows something new each time that it is scrolled.
const MOST_PER_STATE: u8 = 8;

pub(crate) struct Novelty {
    with_previews: bool,
    screens: FxHashSet<(ScreenId, u64)>,
    /// Each line that has made a component, with the rough length of that component's text.
    contents: FxHashSet<u64>,
    surveys: FxHashMap<(StateId, u64), u8>,
    /// Whether the device is turned, and whether it is dark. Neither is surveyed.
    setting: (bool, bool),
    /// The last event that has given it another screen, font or language.
    change: Option<Event>,
}

impl Novelty {
    pub fn new(with_previews: bool) -> Self {
        let (screens, contents, surveys, setting, change) = Default::default();
        Self { with_previews, screens, contents, surveys, setting, change }
    }

    /// Whether the screen is worth a survey and, if so, whether previews too.
    pub fn look(&mut self, hub: &Hub) -> Option<bool> {
        let (step, screen) = (hub.last_step()?, hub.screen());
        match step.event {
            Event::Rotate { quarter_turns } => self.setting.0 = quarter_turns != 0,
            Event::DarkMode { on } => self.setting.1 = on,
            Event::Restart { clean: true } => (self.setting, self.change) = Default::default(),
            Event::System { event: SystemEvent::UsualDevice } => self.change = None,
            Event::System { event } if !event.changes_device() => {}
            Event::System { .. } | Event::Language { .. } => self.change = Some(step.event.clone()),
            _ => {}
        }
        let is_wide =
            matches!(self.change, Some(Event::System { event: SystemEvent::OtherScreen | SystemEvent::Unfold }));
        let state = hub.state().filter(|_| screen.keyboard.is_none() && self.setting == (false, false) && !is_wide)?;
        let change = stable_hash(&self.change);
        let count = self.surveys.entry((state, change)).or_default();
        if *count >= MOST_PER_STATE || !self.screens.insert((step.screen, change)) {
            return None;
        }
        let before = self.contents.len();
        for (index, node) in screen.components.iter().enumerate().filter(|(_, node)| node.is_reachable()) {
            let length = if node.is_editable() { 0 } else { (node.text.len() / 8 + 1).ilog2() };
            self.contents.insert(match &node.source {
                Some(line) => stable_hash((change, line, length)),
                None => stable_hash((change, &screen.page, hub.outline().family(index), length)),
            });
        }
        let is_new = self.contents.len() > before;
        *count += u8::from(is_new);
        is_new.then_some(self.with_previews)
    }
}
