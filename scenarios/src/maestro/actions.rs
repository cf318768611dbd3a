//! From each of a flow's commands to its events.

use hapscope_datahub::ui::{Prompt, words::mentions};
use hapscope_datahub::{
    Choice, Direction, Event, Hub, NetworkCondition, NetworkState, Point, Rect, Screen, stable_hash,
};
use serde_json::json;

use super::element::Element;
use super::player::{Halt, PATIENCE_MS, Player, SHORT_PATIENCE_MS};
use super::{Action, Permissions, Random, Touch, Way};
use crate::replay::{event_of, field_in_use};

const SCROLL_TIMEOUT_MS: i64 = 20_000;
/// What a swipe and the look after it count as, against a `timeout`.
const SWIPE_MS: i64 = 1_000;
/// A swipe that is this short is a fling.
const FLING_MS: i64 = 200;
const ERASED: i64 = 50;
const MOST_PROMPTS: usize = 10;

/// Maestro's name for a permission, and the words by which the system's prompt asks for it.
const PERMISSIONS: [(&str, &[&str]); 9] = [
    ("camera", &["camera", "相机"]),
    ("location", &["location", "位置"]),
    ("microphone", &["microphone", "麦克风"]),
    ("notifications", &["notification", "notifications", "通知"]),
    ("contacts", &["contacts", "通讯录", "联系人"]),
    ("calendar", &["calendar", "日历"]),
    ("bluetooth", &["bluetooth", "蓝牙"]),
    ("medialibrary", &["media", "photos", "图片", "媒体"]),
    ("storage", &["files", "文件"]),
];

impl Player {
    /// Carries an action on. When it is over, it gives its last event, if it has one.
    pub(super) fn act(&mut self, action: &Action, hub: &Hub) -> Result<Option<Choice>, Halt> {
        let event = match action {
            Action::Plain(command) => event_of(command, None, None, hub),
            Action::Launch { app, clears, stops, permissions } => Some(match self.other_app(app, hub)? {
                Some(bundle) => Event::SwitchApp { bundle },
                None => {
                    self.permissions.clear();
                    self.set_permissions(permissions)?;
                    if *clears || *stops { Event::Restart { clean: *clears } } else { Event::LAUNCH }
                }
            }),
            Action::Stop { app, clears } => match self.other_app(app, hub)? {
                Some(other) => return Err(format!("{other} is not the app under test").into()),
                None => Some(if *clears { Event::ClearData } else { Event::Stop }),
            },
            Action::SetPermissions(permissions) => self.set_permissions(permissions).map(|()| None)?,
            Action::OpenLink(link) => Some(Event::Launch { ability: None, uri: Some(self.fill(link)?) }),
            Action::Touch { touch, element, point, times, retries } => {
                let is_ignored = *retries && self.effort.events == *times && self.effort.before == hub.screen().id();
                if self.effort.events >= *times && !is_ignored {
                    return Ok(None);
                }
                return Err(Halt::After(self.touch(*touch, element.as_ref(), point.as_deref(), hub)?));
            }
            Action::Assert { condition, timeout } => {
                let ms = timeout.as_ref().map(|ms| self.number(ms)).transpose()?;
                let unmet = self.wait_for(condition, ms.map_or(PATIENCE_MS, |ms| ms.max(0) as u64), hub)?;
                unmet.map_or(Ok(None), Err)?
            }
            Action::Type(text) => return self.fill(text).map_err(Halt::from).and_then(|it| self.edit(0, &it, hub)),
            Action::TypeRandom { sort, length } => return self.edit(0, &self.random(*sort, *length)?, hub),
            Action::Paste => return self.edit(0, &self.engine.evaluate("maestro.copiedText")?, hub),
            Action::Erase(count) => {
                let count = count.as_ref().map_or(Ok(ERASED), |count| self.number(count))?;
                return self.edit(count.max(0) as usize, "", hub);
            }
            Action::Copy(element) => {
                let words = hub.screen().components[self.find(element, hub)?].words();
                let text = Some(hub.secrets().reveal(words)).filter(|text| !text.is_empty());
                self.engine.call("copy", json!([text.ok_or("it has no text to copy".to_owned())?])).map(|()| None)?
            }
            Action::SetClipboard(text) => {
                let text = self.fill(text)?;
                self.engine.call("copy", json!([text])).map(|()| None)?
            }
            Action::Swipe { way, duration } => {
                let (from, to) = self.stroke(way, hub)?;
                let duration = duration.as_ref().map(|ms| self.number(ms)).transpose()?;
                let is_fast = duration.is_some_and(|ms| ms <= FLING_MS);
                Some(if is_fast { Event::Fling { from, to } } else { Event::Swipe { from, to } })
            }
            Action::ScrollTo { element, direction, timeout, centers } => {
                let timeout = timeout.as_ref().map_or(Ok(SCROLL_TIMEOUT_MS), |ms| self.number(ms))?;
                self.scroll_to(element, *direction, timeout, *centers, hub).map(|()| None)?
            }
            Action::Airplane(wanted) => {
                let is_on = NetworkState::after(hub.steps()).condition == NetworkCondition::Offline;
                let condition =
                    if wanted.unwrap_or(!is_on) { NetworkCondition::Offline } else { NetworkCondition::Normal };
                Some(Event::Network(condition.into()))
            }
            Action::Evaluate(code) => self.engine.fill(code).map(|_| None)?,
            Action::RunProgram { source } => self.engine.evaluate(&format!("{source}\n;undefined")).map(|_| None)?,
            Action::Picture(name) => {
                let (name, step) = (self.fill(name)?, hub.steps().len());
                self.note(match hub.picture() {
                    Some(_) => format!("the picture {name:?} is that of step {step} in the report"),
                    None => "took no picture, as this run takes none".into(),
                });
                None
            }
            Action::Nothing(why) => {
                why.iter().for_each(|why| self.note((*why).to_owned()));
                None
            }
        };
        // Whatever is no assertion gives the next element its full time.
        self.idle_ms *= u64::from(matches!(action, Action::Assert { .. } | Action::Picture(_)));
        Ok(event.map(|event| self.choice(event, hub)))
    }

    fn other_app(&mut self, app: &Option<String>, hub: &Hub) -> Result<Option<String>, String> {
        let id = app.as_ref().map(|id| self.engine.fill(id)).transpose()?;
        Ok(id.filter(|id| !self.is_own_app(id, hub)))
    }

    fn set_permissions(&mut self, permissions: &Permissions) -> Result<(), String> {
        for (name, answer) in permissions {
            let answer = self.fill(answer)?;
            self.permissions.push((name.to_lowercase(), answer));
        }
        Ok(())
    }

    /// Maestro grants and denies before the app asks. Here the system's prompt is answered when it comes.
    pub(super) fn answer_prompt(&mut self, hub: &Hub) -> Option<Choice> {
        let screen = hub.screen();
        let prompt = Prompt::on(screen).filter(|_| self.prompts_answered < MOST_PROMPTS)?;
        let asks_for =
            |words: &[&str]| screen.components[prompt.components.clone()].iter().any(|it| mentions(&it.text, words));
        let names = PERMISSIONS.iter().filter(|(_, words)| asks_for(words)).map(|&(name, _)| name).chain(["all"]);
        let setting = |name: &str| self.permissions.iter().rfind(|(written, _)| written.contains(name));
        let button = match names.into_iter().find_map(setting)?.1.as_str() {
            "unset" => return None,
            "deny" | "never" => prompt.refuse?,
            _ if self.may_grant => prompt.allow,
            _ => prompt.refuse?,
        };
        self.prompts_answered += 1;
        self.note(format!("answered a permission prompt with {:?}", screen.label(button)));
        let at = screen.components[button].bounds.center();
        Some(Choice::new(Event::Click { at }, "dismissing a prompt").on(button))
    }

    fn find(&mut self, element: &Element, hub: &Hub) -> Result<usize, Halt> {
        if let Some(component) = self.look(element, hub)? {
            return Ok(component);
        }
        self.wait(if self.current.optional { SHORT_PATIENCE_MS } else { PATIENCE_MS })?;
        Err("it is not visible".to_owned().into())
    }

    fn touch(
        &mut self,
        touch: Touch,
        element: Option<&Element>,
        point: Option<&str>,
        hub: &Hub,
    ) -> Result<Choice, Halt> {
        // A repeated tap stays where it is, though the element may change under it.
        let again = hub.steps().iter().rfind(|step| crate::Replay::is_own(step)).filter(|_| self.effort.events > 0);
        if let Some(step) = again {
            let component = step.event.point().and_then(|at| hub.screen().component_at(at));
            return Ok(self.choice(step.event.clone(), hub).on(component));
        }
        let component = element.map(|element| self.find(element, hub)).transpose()?;
        let area = component.map_or(hub.screen().bounds, |index| hub.screen().components[index].bounds);
        let at = point.map_or(Ok(area.center()), |point| point_in(&self.fill(point)?, area))?;
        let event = match touch {
            Touch::Tap => Event::Click { at },
            Touch::Double => Event::DoubleClick { at },
            Touch::Long => Event::LongClick { at },
        };
        Ok(self.choice(event, hub).on(component))
    }

    /// Takes some characters from the end of the focused field, and adds a text.
    fn edit(&mut self, erased: usize, added: &str, hub: &Hub) -> Result<Option<Choice>, Halt> {
        let screen = hub.screen();
        let Some(field) = field_in_use(screen) else {
            if added.is_empty() {
                return Ok(None);
            }
            self.wait(SHORT_PATIENCE_MS)?;
            return Err("no field has the focus; tap one first".to_owned().into());
        };
        let node = &screen.components[field];
        let place = screen.components[..field].iter().filter(|other| other.is_editable()).count();
        let (key, shown) = (stable_hash((&screen.page, &node.id, &node.hint, place)), hub.secrets().reveal(&node.text));
        let length = shown.chars().count();
        let content = match self.typed.get(&key) {
            _ if erased >= length || !node.is_masked() => &shown,
            Some(typed) if typed.chars().count() == length => typed,
            _ => {
                return Err("the field hides what it holds, so nothing can be added; erase it first".to_owned().into());
            }
        };
        let text = String::from_iter(content.chars().take(length.saturating_sub(erased))) + added;
        if text == shown {
            return Ok(None);
        }
        self.typed.insert(key, text.clone());
        Ok(Some(self.choice(Event::Text { at: node.bounds.center(), text }, hub).on(field)))
    }

    fn random(&self, sort: Random, length: usize) -> Result<String, String> {
        let pick = |choices: &str, between: &str, count: usize| {
            let (choices, between) = (json!(choices), json!(between));
            self.engine.evaluate(&format!(
                "Array.from({{ length: {count} }}, () => {choices}.split({between}))
                    .map((all) => all[Math.floor(Math.random() * all.length)]).join('')"
            ))
        };
        let letters = "abcdefghijklmnopqrstuvwxyz";
        Ok(match sort {
            Random::Text => pick(letters, "", length)?,
            Random::Number => pick("123456789", "", 1)? + &pick("0123456789", "", length - 1)?,
            Random::Email => pick(letters, "", length)? + "@example.com",
            Random::PersonName => {
                pick("Ann Ben Cara Dan Eva Finn", " ", 1)? + " " + &pick("Li Moss Ortiz Park Shah", " ", 1)?
            }
            Random::CityName => pick("Chengdu Lima Lyon Nairobi Osaka Perth", " ", 1)?,
            Random::CountryName => pick("Brazil China France India Kenya Norway", " ", 1)?,
            Random::ColorName => pick("blue green orange purple red yellow", " ", 1)?,
        })
    }

    fn stroke(&mut self, way: &Way, hub: &Hub) -> Result<(Point, Point), Halt> {
        let screen = hub.screen();
        Ok(match way {
            Way::Between(start, end) => {
                (point_in(&self.fill(start)?, screen.bounds)?, point_in(&self.fill(end)?, screen.bounds)?)
            }
            Way::Across(direction, Some(element)) => {
                towards_edge(screen.components[self.find(element, hub)?].bounds.center(), *direction, screen)
            }
            Way::Across(direction, None) => {
                let (across, down) = match direction {
                    Direction::Up => (0.5, 0.5),
                    Direction::Down => (0.5, 0.2),
                    Direction::Left => (0.9, 0.5),
                    Direction::Right => (0.1, 0.5),
                };
                towards_edge(screen.bounds.at(across, down), *direction, screen)
            }
        })
    }

    fn scroll_to(
        &mut self,
        element: &Element,
        direction: Direction,
        ms: i64,
        centers: bool,
        hub: &Hub,
    ) -> Result<(), Halt> {
        let (screen, found) = (hub.screen(), self.look(element, hub)?);
        let has_time = i64::from(self.effort.events) * SWIPE_MS < ms.min(600_000);
        let has_moved = self.effort.events == 0 || self.effort.before != screen.id();
        match found {
            Some(found) if !has_time || !has_moved || is_well_in_sight(screen, found, direction, centers) => Ok(()),
            None if !has_time => Err("scrolling did not bring it into sight".to_owned().into()),
            _ => {
                let (from, to) = towards_edge(screen.bounds.center(), direction.opposite(), screen);
                Err(Halt::After(self.choice(Event::Swipe { from, to }, hub)))
            }
        }
    }
}

/// Whether a component has come whole into what scrolls it, or with `centers` near to the middle of the screen.
fn is_well_in_sight(screen: &Screen, component: usize, direction: Direction, centers: bool) -> bool {
    let along = |point: Point| match direction {
        Direction::Down => point.y,
        Direction::Up => -point.y,
        Direction::Right => point.x,
        Direction::Left => -point.x,
    };
    let far_edge = |area: Rect| along(Point::new(area.left, area.top)).max(along(Point::new(area.right, area.bottom)));
    let (bounds, whole) = (screen.components[component].bounds, screen.bounds);
    let margin = if direction.is_sideways() { whole.width() } else { whole.height() } / 5;
    let scroller = screen.ancestors(component).map(|outer| &screen.components[outer]).find(|outer| outer.scrolls());
    // A component's bounds are cut to what scrolls it. A swipe must not carry it out at the other side.
    along(bounds.center()) < along(whole.center()) + margin
        || (!centers && scroller.is_none_or(|scroller| far_edge(bounds) < far_edge(scroller.bounds)))
}

fn towards_edge(from: Point, direction: Direction, screen: &Screen) -> (Point, Point) {
    let (near, far) = (screen.bounds.at(0.1, 0.1), screen.bounds.at(0.9, 0.9));
    let to = match direction {
        Direction::Up => Point::new(from.x, near.y),
        Direction::Down => Point::new(from.x, far.y),
        Direction::Left => Point::new(near.x, from.y),
        Direction::Right => Point::new(far.x, from.y),
    };
    (from, to)
}

/// `50%,25%` of an area, or `100,200` pixels from its corner.
pub(super) fn point_in(text: &str, area: Rect) -> Result<Point, String> {
    if text.contains('%') {
        return Ok(crate::script::Spot::try_from(text.to_owned())?.within(area));
    }
    let pixels = |part: &str| part.trim().parse::<u16>().ok().map(i32::from);
    let point = text.split_once(',').and_then(|(x, y)| Some(Point::new(area.left + pixels(x)?, area.top + pixels(y)?)));
    point.ok_or_else(|| format!("{text:?} is not a point, such as \"50%,25%\" or \"100,200\""))
}
