//! Maestro's commands, and the keys that each takes.

use hapscope_datahub::Direction;

use super::element::Element;
use super::yaml::{Keys, Node, Read};
use super::{Action, Condition, Permissions, Random, Touch, Way};
use crate::{Command, script};

/// Each command that is carried out, and the key that a plain text after it stands for.
#[rustfmt::skip]
pub(super) const COMMANDS: &[(&str, &str)] = &[
    ("launchApp", "appId"), ("stopApp", "appId"), ("killApp", "appId"), ("clearState", "appId"), ("clearKeychain", ""),
    ("setPermissions", ""), ("openLink", "link"), ("openBrowser", "link"), ("tapOn", "text"), ("doubleTapOn", "text"),
    ("longPressOn", "text"), ("assertVisible", "text"), ("assertNotVisible", "text"), ("assertTrue", "condition"),
    ("extendedWaitUntil", ""), ("waitForAnimationToEnd", ""), ("inputText", "text"), ("inputRandomText", ""),
    ("inputRandomNumber", ""), ("inputRandomEmail", ""), ("inputRandomPersonName", ""), ("inputRandomCityName", ""),
    ("inputRandomCountryName", ""), ("inputRandomColorName", ""), ("eraseText", "charactersToErase"),
    ("copyTextFrom", "text"), ("setClipboard", "text"), ("pasteText", ""), ("hideKeyboard", ""), ("back", ""),
    ("pressKey", "key"), ("scroll", ""), ("swipe", ""), ("scrollUntilVisible", ""), ("setOrientation", "orientation"),
    ("setAirplaneMode", "value"), ("toggleAirplaneMode", ""), ("takeScreenshot", "path"), ("startRecording", "path"),
    ("stopRecording", ""), ("evalScript", "script"), ("runScript", "file"), ("runFlow", "file"), ("repeat", ""),
    ("retry", ""),
];

/// The commands that are refused, and why.
pub(super) const REFUSED: &[(&str, &str)] = &[
    ("setLocation", "it cannot move the device"),
    ("travel", "it cannot move the device"),
    ("addMedia", "it cannot add to the device's gallery"),
    ("assertWithAI", "it sends no screen to a model"),
    ("assertNoDefectsWithAI", "it sends no screen to a model"),
    ("extractTextWithAI", "it sends no screen to a model"),
    ("assertScreenshot", "the picture is of another system; compare pictures in a hapscope script"),
];

pub(super) fn condition(node: &Node) -> Read<Condition> {
    let mut keys = node.keys("")?;
    let is_for_another_platform = match keys.text("platform")?.map(|name| name.to_lowercase()).as_deref() {
        None | Some("android") => false,
        Some("ios" | "web") => true,
        Some(_) => return node.refuse("the `platform` is Android, iOS or Web"),
    };
    let condition = Condition { is_for_another_platform, is_true: keys.text("true")?, ..sight(&mut keys)? };
    keys.pass_over(&["label", "optional"]);
    keys.finish().map(|()| condition)
}

fn sight(keys: &mut Keys) -> Read<Condition> {
    let [visible, not_visible] = ["visible", "notVisible"].map(|key| keys.take(key).map(|it| Element::read(&it)));
    Ok(Condition { visible: visible.transpose()?, not_visible: not_visible.transpose()?, ..Condition::default() })
}

fn element(keys: &mut Keys) -> Read<Element> {
    Element::take(keys)?.map_or_else(|| keys.refuse(Element::NAMELESS), Ok)
}

fn direction(keys: &mut Keys) -> Read<Option<Direction>> {
    let Some(word) = keys.text("direction")? else { return Ok(None) };
    let found = Direction::ALL.into_iter().find(|direction| direction.name().eq_ignore_ascii_case(&word));
    found.map_or_else(|| keys.refuse("the `direction` is UP, DOWN, LEFT or RIGHT"), |found| Ok(Some(found)))
}

fn permissions(node: Option<Node>) -> Read<Permissions> {
    node.map_or(Ok(vec![("all".into(), "allow".into())]), |node| node.pairs())
}

fn point(keys: &mut Keys, key: &'static str) -> Read<Option<String>> {
    let point = keys.text(key)?;
    let plain = point.as_deref().filter(|point| !point.contains("${"));
    plain.map(|point| super::actions::point_in(point, Default::default())).transpose().or_else(|it| keys.refuse(it))?;
    Ok(point)
}

pub(super) fn action(name: &str, keys: &mut Keys) -> Read<Action> {
    let assert = |condition: Condition| Action::Assert { condition, timeout: None };
    let random = |sort: Random, keys: &mut Keys| {
        let length = keys.count("length")?.filter(|&length| length > 0).unwrap_or(8).into();
        Ok(Action::TypeRandom { sort, length })
    };
    keys.pass_over(&["waitToSettleTimeoutMs"]);
    Ok(match name {
        "launchApp" => {
            if keys.take("arguments").is_some() {
                return keys.refuse("hapscope cannot pass `arguments` to an app; start it with `openLink`");
            }
            keys.pass_over(&["clearKeychain"]);
            Action::Launch {
                app: keys.text("appId")?,
                clears: keys.flag("clearState")?.unwrap_or(false),
                stops: keys.flag("stopApp")?.unwrap_or(true),
                permissions: permissions(keys.take("permissions"))?,
            }
        }
        "stopApp" | "killApp" | "clearState" => Action::Stop { app: keys.text("appId")?, clears: name == "clearState" },
        "setPermissions" => {
            keys.pass_over(&["appId"]);
            Action::SetPermissions(keys.need("permissions")?.pairs()?)
        }
        "openLink" | "openBrowser" => {
            keys.pass_over(&["autoVerify", "browser"]);
            Action::OpenLink(keys.need("link")?.text()?)
        }
        "tapOn" | "doubleTapOn" | "longPressOn" => touch(name, keys)?,
        "assertVisible" => assert(Condition { visible: Some(element(keys)?), ..Condition::default() }),
        "assertNotVisible" => assert(Condition { not_visible: Some(element(keys)?), ..Condition::default() }),
        "assertTrue" => assert(Condition { is_true: Some(keys.need("condition")?.text()?), ..Condition::default() }),
        "extendedWaitUntil" => match (sight(keys)?, keys.amount("timeout")?) {
            (Condition { visible: None, not_visible: None, .. }, _) => keys.refuse("give `visible` or `notVisible`")?,
            (condition, timeout) => Action::Assert { condition, timeout },
        },
        "inputText" => Action::Type(keys.need("text")?.text()?),
        "inputRandomText" => random(Random::Text, keys)?,
        "inputRandomNumber" => random(Random::Number, keys)?,
        "inputRandomEmail" => random(Random::Email, keys)?,
        "inputRandomPersonName" => random(Random::PersonName, keys)?,
        "inputRandomCityName" => random(Random::CityName, keys)?,
        "inputRandomCountryName" => random(Random::CountryName, keys)?,
        "inputRandomColorName" => random(Random::ColorName, keys)?,
        "eraseText" => Action::Erase(keys.amount("charactersToErase")?),
        "copyTextFrom" => Action::Copy(element(keys)?),
        "setClipboard" => Action::SetClipboard(keys.need("text")?.text()?),
        "pasteText" => Action::Paste,
        "hideKeyboard" => Action::Plain(Command::HideKeyboard),
        "back" => Action::Plain(Command::Back),
        "pressKey" => key(&keys.need("key")?)?,
        "scroll" => Action::Swipe { way: Way::Across(Direction::Up, None), duration: None },
        "swipe" => swipe(keys)?,
        "scrollUntilVisible" => {
            keys.pass_over(&["speed", "visibilityPercentage"]);
            Action::ScrollTo {
                element: Element::read(&keys.need("element")?)?,
                direction: direction(keys)?.unwrap_or(Direction::Down),
                timeout: keys.amount("timeout")?,
                centers: keys.flag("centerElement")?.unwrap_or_default(),
            }
        }
        "setOrientation" => {
            let named = serde_json::from_value(keys.need("orientation")?.text()?.to_uppercase().into());
            let choices = "write PORTRAIT, LANDSCAPE_LEFT, LANDSCAPE_RIGHT or UPSIDE_DOWN";
            Action::Plain(Command::SetOrientation(named.or_else(|_| keys.refuse(choices))?))
        }
        "setAirplaneMode" => match keys.need("value")?.text()?.as_str() {
            value @ ("enabled" | "disabled") => Action::Airplane(Some(value == "enabled")),
            _ => keys.refuse("write enabled or disabled")?,
        },
        "toggleAirplaneMode" => Action::Airplane(None),
        "takeScreenshot" => {
            keys.pass_over(&["cropOn"]);
            Action::Picture(keys.need("path")?.text()?)
        }
        "evalScript" => Action::Evaluate(keys.need("script")?.text()?),
        "startRecording" => {
            keys.pass_over(&["path"]);
            Action::Nothing(Some("made no video; the report has a picture of each step"))
        }
        // Each step waits for the screen to come to rest, and Android has no keychain either.
        _ => {
            keys.pass_over(&["timeout"]);
            Action::Nothing(None)
        }
    })
}

fn touch(name: &str, keys: &mut Keys) -> Read<Action> {
    let (element, point) = (Element::take(keys)?, point(keys, "point")?);
    if element.is_none() && point.is_none() {
        return keys.refuse(Element::NAMELESS);
    }
    let touch = match name {
        "doubleTapOn" => Touch::Double,
        "longPressOn" => Touch::Long,
        _ => Touch::Tap,
    };
    keys.pass_over(&["delay"]);
    let (times, retries) = (keys.count("repeat")?.unwrap_or(1).into(), keys.flag("retryTapIfNoChange")?);
    Ok(Action::Touch { touch, element, point, times, retries: retries.unwrap_or_default() })
}

fn swipe(keys: &mut Keys) -> Read<Action> {
    let from = keys.take("from").map(|from| Element::read(&from).map(Box::new)).transpose()?;
    let way = match (direction(keys)?, point(keys, "start")?, point(keys, "end")?) {
        (Some(direction), None, None) => Way::Across(direction, from),
        (None, Some(start), Some(end)) => Way::Between(start, end),
        _ => return keys.refuse("give either a `direction`, or a `start` and an `end`"),
    };
    Ok(Action::Swipe { way, duration: keys.amount("duration")? })
}

fn key(node: &Node) -> Read<Action> {
    let written = node.text()?;
    let name = match written.to_lowercase().as_str() {
        "back" => return Ok(Action::Plain(Command::Back)),
        "home" => return Ok(Action::Plain(Command::Home)),
        "lock" => "power".to_owned(),
        "remote dpad center" => "enter".to_owned(),
        other => other.trim_start_matches("remote dpad ").to_owned(),
    };
    let keys = script::Keys::try_from(name).or_else(|_| node.refuse(format!("hapscope cannot press `{written}`")))?;
    Ok(Action::Plain(Command::PressKey(keys)))
}

impl Action {
    /// The elements that it is about.
    pub(super) fn elements(&self) -> Vec<&Element> {
        match self {
            Self::Touch { element, .. } => element.iter().collect(),
            Self::Assert { condition, .. } => condition.visible.iter().chain(&condition.not_visible).collect(),
            Self::Copy(element) | Self::ScrollTo { element, .. } => vec![element],
            Self::Swipe { way: Way::Across(_, Some(element)), .. } => vec![element],
            _ => Vec::new(),
        }
    }
}
