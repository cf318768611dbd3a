//! Turns a run's steps into a script's commands.

use hapscope_datahub::{Direction, Event, Point, Screen, Step};

use crate::script::{InputText, Keys, LaunchApp, OpenLink, Orientation, Pinch, Spot, Stroke};
use crate::{Command, Selector};

/// The command that makes a step's event again. `screen` is the one on which it was made.
pub fn transcribe(step: &Step, screen: &Screen) -> Option<Command> {
    let command = command_of(&step.event, step.target.as_ref().map(|target| target.index), screen)?;
    // The script may be cut short, or run at another time.
    Some(command.target().map_or(command.clone(), |target| command.aimed_at(target.at_any_count(screen))))
}

/// The command that makes an event on a screen, aimed at the component with this index.
pub fn command_of(event: &Event, touched: Option<usize>, screen: &Screen) -> Option<Command> {
    let touched = touched.filter(|&index| index < screen.components.len());
    // A window's root says no more than a point of the screen does.
    let touched = touched.filter(|&index| screen.components[index].parent.is_some());
    let target = |at: Point| match touched.map(|index| (index, screen.components[index].bounds)) {
        Some((index, bounds)) if bounds.contains(at) => {
            let is_plain = at == bounds.center() || matches!(event, Event::Text { .. });
            Selector { point: (!is_plain).then(|| Spot::of(at, bounds)), ..Selector::naming(screen, index) }
        }
        _ => Selector { point: Some(Spot::of(at, screen.bounds)), ..Selector::default() },
    };
    let stroke = |start: Point, end: Point| {
        let area = touched.map_or(screen.bounds, |index| screen.components[index].bounds);
        let direction = Direction::ALL.into_iter().find(|direction| direction.stroke(area) == (start, end));
        let (from, end) = (target(start), Some(Spot::of(end, screen.bounds)));
        match direction {
            Some(_) => {
                Stroke { from: touched.map(|index| Selector::naming(screen, index)), direction, ..Stroke::default() }
            }
            None if from.names_component() => Stroke { from: Some(from), end, ..Stroke::default() },
            None => Stroke { start: from.point, end, ..Stroke::default() },
        }
    };
    Some(match event.clone() {
        Event::Click { at } => Command::TapOn(target(at)),
        Event::DoubleClick { at } => Command::DoubleTapOn(target(at)),
        Event::LongClick { at } => Command::LongPressOn(target(at)),
        Event::Swipe { from, to } => Command::Swipe(stroke(from, to)),
        Event::Fling { from, to } => Command::Fling(stroke(from, to)),
        Event::Drag { from, to } => Command::Drag(stroke(from, to)),
        Event::Pinch { at, from, to } => {
            Command::Pinch(Pinch { on: target(at), start: from.try_into().ok()?, end: to.try_into().ok()? })
        }
        Event::Text { at, text } => Command::InputText(InputText::new(target(at), text)),
        Event::Key { codes } => Command::PressKey(Keys(codes)),
        Event::Back if screen.keyboard.is_some() => Command::HideKeyboard,
        Event::Back => Command::Back,
        Event::Home => Command::Home,
        Event::Wait { ms } => Command::Wait(ms.try_into().ok()?),
        Event::Launch { ability: None, uri: None } => {
            Command::LaunchApp(LaunchApp { clear_state: false, stop_app: Some(false) })
        }
        Event::Launch { ability, uri } => Command::OpenLink(OpenLink { link: uri, ability }),
        Event::Stop => Command::StopApp,
        Event::Restart { clean } => Command::restart(clean),
        Event::ClearData => Command::ClearState,
        Event::SwitchApp { bundle } => Command::SwitchApp(bundle),
        Event::Rotate { quarter_turns } => Command::SetOrientation(Orientation::ALL[usize::from(quarter_turns % 4)]),
        Event::Wake => Command::Wake,
        Event::DarkMode { on } => Command::SetDarkMode(on),
        Event::Network(state) => Command::set_network(&state),
        Event::System { event } => Command::SystemEvent(event),
        Event::Language { tag } => Command::SetLanguage(tag),
        Event::RevokePermission { permission } => Command::RevokePermission(permission),
        _ => return None,
    })
}

/// The component that a person means by touching a point, and the point that a script should touch.
///
/// That is its middle, unless the very point matters or another control lies there.
pub fn touched_at(screen: &Screen, point: Point) -> (Option<usize>, Point) {
    let holds = |index: &usize, point: Point| {
        screen.components[*index].is_reachable() && screen.components[*index].bounds.contains(point)
    };
    let control_at = |point: Point| {
        let is_control = |index: &usize| screen.components[*index].clickable || screen.components[*index].is_editable();
        (0..screen.components.len()).rev().filter(is_control).find(|index| holds(index, point))
    };
    let control = control_at(point);
    let inside = control.map_or(0..screen.components.len(), |control| screen.subtree(control));
    let is_thing = |index: &usize| Some(*index) == control || screen.subtree(*index).len() == 1;
    let things = inside.filter(|index| holds(index, point)).filter(is_thing);
    let smallest = things.min_by_key(|&index| screen.components[index].bounds.area());
    // An icon with a label beside it goes by the label.
    let labelled = control.filter(|&control| {
        let bounds = screen.components[control].bounds;
        let is_small = bounds.area() * 4 < screen.bounds.area();
        is_small && !screen.label(control).is_empty() && smallest.is_some_and(|it| screen.label(it).is_empty())
    });
    let Some(touched) = labelled.or(smallest) else { return (None, point) };
    let node = &screen.components[touched];
    let is_surface = |index: usize| screen.components[index].is_surface();
    let point_matters = is_surface(touched) || screen.ancestors(touched).any(is_surface);
    let middle = node.bounds.center();
    (Some(touched), if point_matters || control_at(middle) != control { point } else { middle })
}
