//! The commands of a script, and their values.

use std::collections::BTreeMap;
use std::fmt;

use hapscope_datahub::{Direction, NetworkCondition, NetworkState, SystemEvent};
use serde::{Deserialize, Deserializer, Serialize, de};

use super::spelling::{shorthand, unknown};
use super::{Selector, Spot, is_default};

const LONGEST_WAIT_MS: u32 = 600_000;

/// One step of a script.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Command {
    LaunchApp(LaunchApp),
    OpenLink(OpenLink),
    StopApp,
    ClearState,
    TapOn(Selector),
    DoubleTapOn(Selector),
    LongPressOn(Selector),
    InputText(InputText),
    /// Empties the field that has the focus.
    EraseText,
    HideKeyboard,
    /// Shows what lies below.
    Scroll,
    ScrollUntilVisible(ScrollUntilVisible),
    Swipe(Stroke),
    Fling(Stroke),
    Drag(Stroke),
    Pinch(Pinch),
    PressKey(Keys),
    Back,
    Home,
    /// In milliseconds.
    Wait(u32),
    WaitUntil(WaitUntil),
    SetOrientation(Orientation),
    SetDarkMode(bool),
    SetLanguage(String),
    SetNetwork(SetNetwork),
    SystemEvent(SystemEvent),
    SwitchApp(String),
    RevokePermission(String),
    Wake,
    AssertVisible(Selector),
    AssertNotVisible(Selector),
    AssertScreenshot(Screenshot),
    RunFlow(Flow),
    Repeat(Repeat),
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct LaunchApp {
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) clear_state: bool,
    /// Whether a running app is stopped first, as it is unless this says otherwise.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) stop_app: Option<bool>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self", default, deny_unknown_fields)]
pub struct OpenLink {
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) link: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) ability: Option<String>,
}
shorthand!(OpenLink, link, "a link, or the keys link and ability");

impl OpenLink {
    fn mistake(&self) -> Option<&'static str> {
        (*self == Self::default()).then_some("give a `link`, an `ability` or both")
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self", default, deny_unknown_fields)]
pub struct SetNetwork {
    condition: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    url: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    variant: u32,
}
shorthand!(SetNetwork, condition, "a condition such as offline, or the keys condition, url and variant");

impl SetNetwork {
    fn mistake(&self) -> Option<&'static str> {
        self.condition.as_deref().and_then(NetworkCondition::named).is_none().then_some(
            "the network's `condition` is normal, offline, timeout, unauthorized, server-error, not-json, slow, empty, \
             sparse, refused or no-server",
        )
    }

    pub(crate) fn state(&self) -> NetworkState {
        let condition = self.condition.as_deref().and_then(NetworkCondition::named).unwrap_or_default();
        NetworkState { condition, url: self.url.clone(), variant: self.variant }
    }
}

/// Replaces a field's content. Without `into`, the field is the one that has the focus.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self", default, deny_unknown_fields)]
pub struct InputText {
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) into: Option<Selector>,
    pub(crate) text: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) optional: bool,
}
shorthand!(InputText, text, "a text (in quotes, if it looks like a number), or the keys into and text");

impl InputText {
    pub(crate) fn new(into: Selector, text: String) -> Self {
        Self { into: Some(into), text: Some(text), optional: false }
    }

    fn mistake(&self) -> Option<&'static str> {
        self.text.is_none().then_some("give the `text` to type; \"\" empties the field")
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ScrollUntilVisible {
    pub(crate) element: Selector,
    /// Where to look first. Unlike a swipe's direction, `down` is towards the end of the content.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "any_case")]
    pub(crate) direction: Option<Direction>,
}

/// What must be on the screen, and what must not.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Condition {
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) visible: Option<Selector>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) not_visible: Option<Selector>,
}

impl Condition {
    pub(crate) fn holds(&self, screen: &hapscope_datahub::Screen) -> bool {
        self.visible.as_ref().is_none_or(|target| target.find(screen).is_some())
            && self.not_visible.as_ref().is_none_or(|target| target.find(screen).is_none())
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct WaitUntil {
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) visible: Option<Selector>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) not_visible: Option<Selector>,
    /// In milliseconds.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) timeout: Option<u32>,
}

impl WaitUntil {
    pub(crate) fn condition(&self) -> Condition {
        Condition { visible: self.visible.clone(), not_visible: self.not_visible.clone() }
    }

    pub(crate) fn timeout_ms(&self) -> u64 {
        self.timeout.unwrap_or(30_000).into()
    }
}

/// Compares the screen, or one component of it, with a stored picture.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self", default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Screenshot {
    /// From the script's folder.
    pub(crate) path: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) crop_on: Option<Selector>,
    /// How much of the picture must be the same.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) threshold_percentage: Option<f64>,
}
shorthand!(Screenshot, path, "a picture's path, or the keys path, cropOn and thresholdPercentage");

impl Screenshot {
    fn mistake(&self) -> Option<&'static str> {
        let is_share = self.threshold_percentage.is_none_or(|share| (0.0..=100.0).contains(&share));
        let no_path = self.path.is_none().then_some("give the picture's `path`");
        no_path.or((!is_share).then_some("`thresholdPercentage` is from 0 to 100"))
    }
}

/// A sub-script or a group of commands, perhaps under a condition.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self", default, deny_unknown_fields)]
pub struct Flow {
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) when: Option<Condition>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) file: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) env: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) commands: Vec<Command>,
}
shorthand!(Flow, file, "a script's path, or keys among file, commands, env and when");

impl Flow {
    fn mistake(&self) -> Option<&'static str> {
        if self.when == Some(Condition::default()) {
            return Some("`when` needs `visible` or `notVisible`");
        }
        (self.file.is_some() != self.commands.is_empty()).then_some("give either a `file` or `commands`")
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Repeat {
    pub(crate) times: u16,
    pub(crate) commands: Vec<Command>,
}

/// A finger's way: a direction across a component or the screen, or two points of the screen.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Stroke {
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) from: Option<Selector>,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "any_case")]
    pub(crate) direction: Option<Direction>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) start: Option<Spot>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) end: Option<Spot>,
}

fn any_case<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Direction>, D::Error> {
    let word = String::deserialize(deserializer)?;
    let found = Direction::ALL.into_iter().find(|direction| direction.name().eq_ignore_ascii_case(&word));
    found.map(Some).ok_or_else(|| de::Error::unknown_variant(&word, &["up", "down", "left", "right"]))
}

/// Two fingers whose distance apart goes from `start` to `end` pixels.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pinch {
    #[serde(rename = "target")]
    pub(crate) on: Selector,
    pub(crate) start: u16,
    pub(crate) end: u16,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Orientation {
    Portrait,
    LandscapeLeft,
    UpsideDown,
    LandscapeRight,
}

impl Orientation {
    /// By quarter turns.
    pub(crate) const ALL: [Self; 4] = [Self::Portrait, Self::LandscapeLeft, Self::UpsideDown, Self::LandscapeRight];
}

/// Keys by name or code, joined by `+` if held together: `Enter`, `Ctrl+2017`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Keys(pub(crate) Vec<u32>);

#[rustfmt::skip]
const KEY_NAMES: &[(&str, u32)] = &[
    ("Home", 1), ("Back", 2), ("Volume Up", 16), ("Volume Down", 17), ("Power", 18), ("Up", 2012), ("Down", 2013),
    ("Left", 2014), ("Right", 2015), ("Alt", 2045), ("Shift", 2047), ("Tab", 2049), ("Space", 2050), ("Enter", 2054),
    ("Backspace", 2055), ("Escape", 2070), ("Ctrl", 2072),
];

impl TryFrom<String> for Keys {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let code = |key: &str| {
            let named = KEY_NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(key)).map(|&(_, code)| code);
            named
                .or_else(|| key.parse().ok())
                .ok_or_else(|| unknown("key", key, KEY_NAMES.iter().map(|&(name, _)| name)))
        };
        let codes = text.split('+').map(|key| code(key.trim())).collect::<Result<Vec<_>, _>>()?;
        if codes.len() > 3 { Err("at most three keys can be held together".into()) } else { Ok(Self(codes)) }
    }
}

impl From<Keys> for String {
    fn from(Keys(codes): Keys) -> Self {
        let name = |code: u32| KEY_NAMES.iter().find(|key| key.1 == code).map_or(code.to_string(), |key| key.0.into());
        codes.into_iter().map(name).collect::<Vec<_>>().join("+")
    }
}

impl Command {
    /// Stops and starts the app, and with `clean` clears its data in between.
    pub fn restart(clean: bool) -> Self {
        Self::LaunchApp(LaunchApp { clear_state: clean, stop_app: None })
    }

    pub fn set_network(NetworkState { condition, url, variant }: &NetworkState) -> Self {
        let condition = Some(condition.name().to_owned());
        Self::SetNetwork(SetNetwork { condition, url: url.clone(), variant: *variant })
    }

    /// The component that it is about.
    pub(crate) fn target(&self) -> Option<&Selector> {
        match self {
            Self::TapOn(target) | Self::DoubleTapOn(target) | Self::LongPressOn(target) => Some(target),
            Self::AssertVisible(target) | Self::AssertNotVisible(target) => Some(target),
            Self::Pinch(Pinch { on: target, .. }) => Some(target),
            Self::ScrollUntilVisible(scroll) => Some(&scroll.element),
            Self::InputText(input) => input.into.as_ref(),
            Self::Swipe(stroke) | Self::Fling(stroke) | Self::Drag(stroke) => stroke.from.as_ref(),
            Self::WaitUntil(wait) => wait.visible.as_ref().or(wait.not_visible.as_ref()),
            Self::AssertScreenshot(screenshot) => screenshot.crop_on.as_ref(),
            _ => None,
        }
    }

    /// The same action on another component. An assertion stays as it is.
    pub(crate) fn aimed_at(&self, other: Selector) -> Self {
        let mut command = self.clone();
        let target = match &mut command {
            Self::TapOn(target) | Self::DoubleTapOn(target) | Self::LongPressOn(target) => Some(target),
            Self::Pinch(Pinch { on: target, .. }) => Some(target),
            Self::InputText(input) => input.into.as_mut(),
            Self::Swipe(stroke) | Self::Fling(stroke) | Self::Drag(stroke) => stroke.from.as_mut(),
            _ => None,
        };
        if let Some(target) = target {
            *target = Selector { point: target.point, optional: target.optional, ..other };
        }
        command
    }

    pub(crate) fn is_optional(&self) -> bool {
        matches!(self, Self::InputText(input) if input.optional) || self.target().is_some_and(|target| target.optional)
    }

    pub(crate) fn starts_app(&self) -> bool {
        matches!(self, Self::LaunchApp(_) | Self::OpenLink(_))
    }

    /// Whether it moves content, so that where it ends depends on the size of the screen.
    pub(crate) fn is_stroke(&self) -> bool {
        matches!(self, Self::Swipe(_) | Self::Fling(_) | Self::Drag(_) | Self::Pinch(_) | Self::Scroll)
    }

    /// Whether it changes the device in a way that clearing the app does not undo.
    pub(crate) fn changes_device(&self) -> bool {
        matches!(
            self,
            Self::SetOrientation(_)
                | Self::SetDarkMode(_)
                | Self::SetLanguage(_)
                | Self::SetNetwork(_)
                | Self::SystemEvent(_)
        )
    }

    pub(super) fn mistake(&self) -> Option<&'static str> {
        match self {
            Self::Swipe(stroke) | Self::Fling(stroke) | Self::Drag(stroke) => match stroke {
                Stroke { direction: Some(_), start: None, end: None, .. } => None,
                Stroke { direction: None, end: Some(_), from, start } if from.is_some() != start.is_some() => None,
                _ => Some("give a `direction`, or an `end` with either `start` or `from`"),
            },
            Self::AssertVisible(target)
            | Self::AssertNotVisible(target)
            | Self::ScrollUntilVisible(ScrollUntilVisible { element: target, .. })
                if !target.names_component() =>
            {
                Some("a point will not do here; give a text, an id or a type")
            }
            Self::LaunchApp(LaunchApp { clear_state: true, stop_app: Some(false) }) => {
                Some("the state cannot be cleared without stopping the app")
            }
            Self::WaitUntil(_) if self.target().is_none() => Some("give `visible` or `notVisible`"),
            Self::Wait(ms) | Self::WaitUntil(WaitUntil { timeout: Some(ms), .. }) if *ms > LONGEST_WAIT_MS => {
                Some("a wait is in milliseconds, and may be 600000 at most")
            }
            Self::Repeat(repeat) if repeat.commands.is_empty() => Some("there are no `commands`"),
            _ => None,
        }
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())?;
        self.target().map_or(Ok(()), |target| write!(f, " {target}"))
    }
}
