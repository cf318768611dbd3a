//! What a person can do on the page, and the event that each comes to.

use hapscope_datahub::{Choice, Direction, Event, Hub, Point, Screen, ScreenId};
use hapscope_scenarios::{Check, touched_at};
use serde::Deserialize;

#[derive(Debug, Clone, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Action {
    Tap {
        at: Point,
    },
    DoubleTap {
        at: Point,
    },
    LongPress {
        at: Point,
    },
    Swipe {
        from: Point,
        to: Point,
    },
    /// Into the field at a point, or else the one that has the focus.
    Type {
        at: Option<Point>,
        text: String,
        /// It is all that the field is to hold after some more keys.
        #[serde(default)]
        is_more: bool,
    },
    Enter,
    Back,
    Home,
    /// Brings the app to the front, or starts it if it has ended.
    Open,
    /// Stops and starts the app, which keeps its data.
    Restart,
    /// The same with its data cleared, where that is allowed.
    Reset,
    Reload,
    Wait,
    /// The screen is named, as it may have changed while the person was choosing.
    Assert {
        check: Check,
        component: usize,
        screen: ScreenId,
    },
    AssertAbsent {
        text: String,
    },
    Undo,
    Finish,
}

impl Action {
    pub fn choice(self, hub: &Hub, may_clear: bool) -> Option<Choice> {
        let screen = hub.screen();
        let inside = |point: Point| {
            let area = screen.bounds;
            Point::new(point.x.min(area.right - 1).max(area.left), point.y.min(area.bottom - 1).max(area.top))
        };
        let touch = |at: Point, event: fn(Point) -> Event| {
            let (component, at) = touched_at(screen, inside(at));
            (event(at), component)
        };
        let (event, component) = match self {
            Self::Tap { at } => touch(at, |at| Event::Click { at }),
            Self::DoubleTap { at } => touch(at, |at| Event::DoubleClick { at }),
            Self::LongPress { at } => touch(at, |at| Event::LongClick { at }),
            Self::Swipe { from, to } => swipe(screen, inside(from), inside(to)),
            Self::Type { at, text, .. } => {
                let field = field(screen, at)?;
                let (at, text) = (screen.components[field].bounds.center(), hub.secrets().reveal(&text));
                (Event::Text { at, text }, Some(field))
            }
            Self::Enter => (Event::Key { codes: vec![Event::KEY_ENTER] }, None),
            Self::Back => (Event::Back, None),
            Self::Home => (Event::Home, None),
            Self::Open => (Event::LAUNCH, None),
            Self::Restart => (Event::Restart { clean: false }, None),
            Self::Reset => (Event::Restart { clean: may_clear }, None),
            Self::Wait => (Event::Wait { ms: 3_000 }, None),
            Self::Assert { .. } | Self::AssertAbsent { .. } | Self::Undo | Self::Reload | Self::Finish => return None,
        };
        Some(Choice::new(event, "a person's input").on(component))
    }
}

fn fields(screen: &Screen) -> impl Iterator<Item = usize> {
    let is_field = |&index: &usize| screen.components[index].is_editable() && screen.components[index].is_reachable();
    (0..screen.components.len()).filter(is_field)
}

pub(crate) fn focused_field(screen: &Screen) -> Option<usize> {
    fields(screen).find(|&index| screen.subtree(index).any(|inner| screen.components[inner].focused))
}

fn field(screen: &Screen, at: Option<Point>) -> Option<usize> {
    let pointed = fields(screen).find(|&index| at.is_some_and(|at| screen.components[index].bounds.contains(at)));
    pointed.or(focused_field(screen)).or(fields(screen).next().filter(|_| fields(screen).count() == 1))
}

/// Scrolling becomes a plain stroke across what scrolls, which means the same on any screen.
fn swipe(screen: &Screen, from: Point, to: Point) -> (Event, Option<usize>) {
    let event = Event::Swipe { from, to };
    let (touched, _) = touched_at(screen, from);
    let way = event.direction().unwrap_or(Direction::Up);
    let moves_that_way = |index: &usize| match &*screen.components[*index].kind {
        "Swiper" => matches!(way, Direction::Left | Direction::Right),
        "List" | "Grid" | "WaterFlow" | "Scroll" => matches!(way, Direction::Up | Direction::Down),
        _ => false,
    };
    let is_control =
        |index: usize| screen.components[index].kind.contains("Picker") || screen.components[index].kind == "Slider";
    let lineage = touched.into_iter().flat_map(|touched| std::iter::once(touched).chain(screen.ancestors(touched)));
    match lineage.take_while(|&index| !is_control(index)).find(moves_that_way) {
        Some(container) => {
            let (from, to) = way.stroke(screen.components[container].bounds);
            (Event::Swipe { from, to }, Some(container))
        }
        None => (event, touched),
    }
}
