//! Candidates that only the source reveals.

use hapscope_datahub::{Direction, Event, Hub, Point, Rect};

use super::Shared;
use super::code::chance_of_calling;
use crate::stages::widgets::free_point;
use crate::{Candidate, Dice, PolicyError, Source};

/// The share of its likelihood that a guess keeps when no handler in the source backs it.
const UNBACKED_GUESS: f64 = 0.3;
/// The chance that a stroke goes a way that its handler reacts to.
const RIGHT_DIRECTION: f64 = 0.6;

/// Proposes the gestures that a component's handlers wait for, and plays down guesses that no handler backs.
pub(super) struct Gestures(pub Shared);

impl Source for Gestures {
    fn propose(&mut self, hub: &Hub, dice: &mut Dice, candidates: &mut Vec<Candidate>) -> Result<(), PolicyError> {
        let mut model = self.0.borrow_mut();
        let Some(code) = model.code(hub) else { return Ok(()) };
        let screen = hub.screen();
        for candidate in candidates.iter_mut().filter(|candidate| candidate.is_guess()) {
            let is_stroke = matches!(candidate.event, Event::Swipe { .. } | Event::Fling { .. });
            if candidate.component.is_some_and(|index| !is_stroke || !screen.components[index].scrollable) {
                candidate.likelihood *= UNBACKED_GUESS;
            }
        }
        for (index, node) in
            screen.components.iter().enumerate().filter(|(_, node)| node.is_reachable() && !node.disabled)
        {
            let elements = code.locate(hub, index);
            let handlers = || elements.iter().flat_map(|&element| &code.element(element).handlers);
            let is_hidden =
                |name: &str| ["Gesture", "Touch", "Drag", "swipeAction", "Menu"].iter().any(|part| name.contains(part));
            if !handlers().any(|handler| is_hidden(&handler.name)) {
                continue;
            }
            let inner = screen.components[screen.subtree(index)].iter().skip(1).filter(|inner| inner.clickable);
            let free = free_point(node.bounds, inner.map(|inner| inner.bounds));
            let rows: Vec<Rect> = screen.children(index).map(|child| screen.components[child].bounds).collect();
            for event in gestures(node.bounds, free.unwrap_or(node.bounds.center()), &rows, screen.bounds, dice) {
                let backing = handlers().filter(|handler| is_hidden(&handler.name));
                let chance = backing.map(|handler| chance_of_calling(&event, handler, &node.kind)).fold(0.0, f64::max);
                let likelihood = chance * if event.direction().is_some() { RIGHT_DIRECTION } else { 1.0 }
                    / (elements.len() as f64).sqrt();
                let new = Candidate::new(hub, event, Some(index)).with_likelihood(likelihood);
                match candidates.iter_mut().find(|known| known.action == new.action) {
                    Some(known) => known.likelihood = known.likelihood.max(likelihood),
                    None if likelihood > 0.0 => candidates.push(new),
                    None => {}
                }
            }
        }
        Ok(())
    }
}

/// Each gesture once: the taps, a pinch each way across most of the component, a swipe each way, and a drag.
fn gestures(bounds: Rect, at: Point, rows: &[Rect], display: Rect, dice: &mut Dice) -> Vec<Event> {
    let span = bounds.width().min(bounds.height());
    let mut events = vec![Event::Click { at }, Event::DoubleClick { at }, Event::LongClick { at }];
    events.push(Event::Pinch { at: bounds.center(), from: span / 5, to: span * 4 / 5 });
    events.push(Event::Pinch { at: bounds.center(), from: span * 4 / 5, to: span / 5 });
    for way in Direction::ALL {
        // A small handle is dragged well beyond its own bounds.
        let (start, end) = way.stroke(bounds);
        let (_, far) = way.stroke(display);
        let short = start.x.abs_diff(end.x) + start.y.abs_diff(end.y) < display.width().unsigned_abs() / 4;
        let to = match way {
            _ if !short => end,
            Direction::Up | Direction::Down => Point::new(start.x, far.y),
            Direction::Left | Direction::Right => Point::new(far.x, start.y),
        };
        let swipe = Event::Swipe { from: start, to };
        events.extend((swipe.direction() == Some(way)).then_some(swipe));
    }
    // A list's drag handlers move its rows; any other component is itself carried off, to clear of the edges.
    events.push(match rows {
        [first, .., last] => Event::Drag { from: first.center(), to: last.center() },
        _ => Event::Drag { from: at, to: display.at(0.1 + 0.8 * dice.unit(), 0.2 + 0.7 * dice.unit()) },
    });
    events
}
