//! From a command and its component to the event that carries it out.

use hapscope_datahub::{Direction, Event, Hub, Point, Rect, Screen};

use crate::recording::Memory;
use crate::script::{LaunchApp, Orientation, Stroke};
use crate::{Command, Selector};

/// The event of a command that acts. `middle` is where to touch the component, unless the command says.
pub(crate) fn event_of(command: &Command, component: Option<usize>, middle: Option<Point>, hub: &Hub) -> Option<Event> {
    let screen = hub.screen();
    let area: Rect = component.map_or(screen.bounds, |index| screen.components[index].bounds);
    let middle = middle.unwrap_or(area.center());
    let at = |target: &Selector| target.point.map_or(middle, |spot| spot.within(area));
    let ends = |stroke: &Stroke| -> (Point, Point) {
        let start = stroke.from.as_ref().map(at).or(stroke.start.map(|spot| spot.within(screen.bounds)));
        let given = start.zip(stroke.end.map(|spot| spot.within(screen.bounds)));
        stroke.direction.map(|direction| direction.stroke(area)).or(given).unwrap_or_default()
    };
    Some(match command {
        Command::LaunchApp(LaunchApp { stop_app: Some(false), .. }) => Event::LAUNCH,
        Command::LaunchApp(launch) => Event::Restart { clean: launch.clear_state },
        Command::OpenLink(open) => Event::Launch { ability: open.ability.clone(), uri: open.link.clone() },
        Command::StopApp => Event::Stop,
        Command::ClearState => Event::ClearData,
        Command::TapOn(target) => Event::Click { at: at(target) },
        Command::DoubleTapOn(target) => Event::DoubleClick { at: at(target) },
        Command::LongPressOn(target) => Event::LongClick { at: at(target) },
        Command::InputText(input) => Event::Text {
            at: input.into.as_ref().map_or(middle, at),
            text: hub.secrets().reveal(input.text.as_deref().unwrap_or_default()),
        },
        Command::EraseText => Event::Text { at: middle, text: String::new() },
        Command::HideKeyboard => screen.keyboard.map(|_| Event::Back)?,
        Command::Scroll => {
            let (from, to) = Direction::Up.stroke(area);
            Event::Swipe { from, to }
        }
        Command::Swipe(stroke) | Command::Fling(stroke) | Command::Drag(stroke) => match (command, ends(stroke)) {
            (Command::Swipe(_), (from, to)) => Event::Swipe { from, to },
            (Command::Fling(_), (from, to)) => Event::Fling { from, to },
            (_, (from, to)) => Event::Drag { from, to },
        },
        Command::Pinch(pinch) => Event::Pinch { at: at(&pinch.on), from: pinch.start.into(), to: pinch.end.into() },
        Command::PressKey(keys) => Event::Key { codes: keys.0.clone() },
        Command::Back => Event::Back,
        Command::Home => Event::Home,
        Command::Wait(ms) => Event::Wait { ms: (*ms).into() },
        Command::SetOrientation(orientation) => Event::Rotate {
            quarter_turns: Orientation::ALL.iter().position(|other| other == orientation).unwrap_or(0) as u8,
        },
        Command::SetDarkMode(on) => Event::DarkMode { on: *on },
        Command::SetNetwork(network) => Event::Network(network.state()),
        Command::SystemEvent(event) => Event::System { event: *event },
        Command::SetLanguage(tag) => Event::Language { tag: tag.clone() },
        Command::SwitchApp(bundle) => Event::SwitchApp { bundle: bundle.clone() },
        Command::RevokePermission(permission) => Event::RevokePermission { permission: permission.clone() },
        Command::Wake => Event::Wake,
        _ => return None,
    })
}

/// A recorded touch at the same shares of the screen's width and height.
pub(super) fn at_recorded_points(memory: &Memory, hub: &Hub) -> Option<Event> {
    let (then, now) = (memory.before.bounds, hub.screen().bounds);
    let moved = |point: Point| {
        let share = |offset: i32, length: i32| (f64::from(offset) + 0.5) / f64::from(length.max(1));
        now.at(share(point.x, then.width()), share(point.y, then.height()))
    };
    let mut event = memory.event.clone()?;
    match &mut event {
        Event::Click { at } | Event::DoubleClick { at } | Event::LongClick { at } | Event::Pinch { at, .. } => {
            *at = moved(*at);
        }
        Event::Text { at, text } => (*at, *text) = (moved(*at), hub.secrets().reveal(text)),
        Event::Swipe { from, to } | Event::Fling { from, to } | Event::Drag { from, to } => {
            (*from, *to) = (moved(*from), moved(*to));
        }
        _ => return None,
    }
    Some(event)
}

/// The field that has the focus, or the only one that there is.
pub(crate) fn field_in_use(screen: &Screen) -> Option<usize> {
    let is_field = |&index: &usize| screen.components[index].is_editable() && screen.components[index].is_reachable();
    let is_outermost = |&index: &usize| !screen.ancestors(index).any(|outer| screen.components[outer].is_editable());
    let fields: Vec<usize> = (0..screen.components.len()).filter(is_field).filter(is_outermost).collect();
    let has_focus = |&field: &usize| screen.subtree(field).any(|index| screen.components[index].focused);
    fields.iter().copied().find(has_focus).or(fields.first().copied().filter(|_| fields.len() == 1))
}

/// A point of a component at which no other control lies over it, as near to its middle as may be.
pub(crate) fn free_point(screen: &Screen, component: usize) -> Option<Point> {
    const SHARES: [f64; 5] = [0.5, 0.3, 0.7, 0.1, 0.9];
    let bounds = screen.components[component].bounds;
    let points = SHARES.into_iter().flat_map(|down| SHARES.map(|across| bounds.at(across, down)));
    points.into_iter().find(|&point| is_free(screen, component, point))
}

/// Whether a touch at a point goes to a component or to a control around it.
pub(super) fn is_free(screen: &Screen, component: usize, point: Point) -> bool {
    let mut later = screen.components[component + 1..].iter();
    !later.any(|node| (node.clickable || node.is_editable()) && node.is_reachable() && node.bounds.contains(point))
}
