//! The inputs that a device takes.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{NetworkState, Point, SystemEvent};

/// One input to the device, and so one step of a run.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    Click {
        at: Point,
    },
    DoubleClick {
        at: Point,
    },
    LongClick {
        at: Point,
    },
    /// Moves a finger at a steady speed.
    Swipe {
        from: Point,
        to: Point,
    },
    /// A fast swipe, after which content keeps moving.
    Fling {
        from: Point,
        to: Point,
    },
    /// Presses, holds, then moves.
    Drag {
        from: Point,
        to: Point,
    },
    /// Two fingers either side of `at`, whose distance apart goes from `from` to `to` pixels.
    Pinch {
        at: Point,
        from: i32,
        to: i32,
    },
    /// Replaces the content of the field at `at`.
    Text {
        at: Point,
        text: String,
    },
    /// One key, or up to three held together, by OpenHarmony key code.
    Key {
        codes: Vec<u32>,
    },
    Back,
    Home,
    /// Lets time pass.
    Wait {
        ms: u64,
    },
    /// Starts the app, or brings it back to the front. Without an ability, it is the one that the run starts with.
    Launch {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        ability: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        uri: Option<String>,
    },
    /// Ends the app's process.
    Stop,
    /// Stops and starts the app. A clean restart also clears its data, where that is allowed.
    Restart {
        clean: bool,
    },
    /// Stops the app and clears its data, where that is allowed.
    ClearData,
    /// Brings another app to the front.
    SwitchApp {
        bundle: String,
    },
    /// Turns the display to 0 to 3 quarter turns from upright.
    Rotate {
        quarter_turns: u8,
    },
    /// One of the project's own test cases, or what a list of them did outside its cases. No policy chooses it.
    Test {
        name: String,
    },
    /// Wakes and unlocks the screen.
    Wake,
    DarkMode {
        on: bool,
    },
    /// Sets the system language, such as `zh-Hans` or `en-US`.
    Language {
        tag: String,
    },
    RevokePermission {
        permission: String,
    },
    /// Puts the virtual device's network into a state, in which it stays.
    Network(NetworkState),
    /// Makes something happen outside the app's window, and then brings the app to the front.
    System {
        event: SystemEvent,
    },
}

impl Event {
    /// Starts or resumes the ability that the run starts with.
    pub const LAUNCH: Self = Self::Launch { ability: None, uri: None };
    /// The key code of Enter, which submits a field.
    pub const KEY_ENTER: u32 = 2054;

    /// The event's `kind` in JSON.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Click { .. } => "click",
            Self::DoubleClick { .. } => "double_click",
            Self::LongClick { .. } => "long_click",
            Self::Swipe { .. } => "swipe",
            Self::Fling { .. } => "fling",
            Self::Drag { .. } => "drag",
            Self::Pinch { .. } => "pinch",
            Self::Text { .. } => "text",
            Self::Key { .. } => "key",
            Self::Back => "back",
            Self::Home => "home",
            Self::Wait { .. } => "wait",
            Self::Launch { .. } => "launch",
            Self::Stop => "stop",
            Self::Restart { .. } => "restart",
            Self::ClearData => "clear_data",
            Self::SwitchApp { .. } => "switch_app",
            Self::Rotate { .. } => "rotate",
            Self::Test { .. } => "test",
            Self::Wake => "wake",
            Self::DarkMode { .. } => "dark_mode",
            Self::Language { .. } => "language",
            Self::RevokePermission { .. } => "revoke_permission",
            Self::Network(_) => "network",
            Self::System { .. } => "system",
        }
    }

    /// Where the finger first lands, if there is one.
    pub fn point(&self) -> Option<Point> {
        match *self {
            Self::Click { at } | Self::DoubleClick { at } | Self::LongClick { at } => Some(at),
            Self::Pinch { at, .. } | Self::Text { at, .. } => Some(at),
            Self::Swipe { from, .. } | Self::Fling { from, .. } | Self::Drag { from, .. } => Some(from),
            _ => None,
        }
    }

    /// The way that a moving finger mostly goes.
    pub fn direction(&self) -> Option<Direction> {
        let (Self::Swipe { from, to } | Self::Fling { from, to } | Self::Drag { from, to }) = *self else {
            return None;
        };
        Some(match (to.x.abs_diff(from.x) > to.y.abs_diff(from.y), to.x < from.x, to.y < from.y) {
            (true, true, _) => Direction::Left,
            (true, false, _) => Direction::Right,
            (false, _, true) => Direction::Up,
            (false, _, false) => Direction::Down,
        })
    }

    /// Whether it starts or ends the app, so that what follows does not depend on the screen before it.
    pub fn is_lifecycle(&self) -> bool {
        matches!(self, Self::Launch { .. } | Self::Stop | Self::Restart { .. } | Self::ClearData | Self::System { .. })
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name().replace('_', " "))?;
        match self {
            Self::Text { text, .. } if text.chars().count() > 40 => {
                write!(f, " of {} characters", text.chars().count())
            }
            Self::Text { text, .. } => write!(f, " {text:?}"),
            Self::Key { codes } => write!(f, " {codes:?}"),
            Self::Wait { ms } => write!(f, " {ms} ms"),
            Self::Restart { clean: true } => f.write_str(" clean"),
            Self::Rotate { quarter_turns } => write!(f, " to {}°", u32::from(*quarter_turns) * 90),
            Self::DarkMode { on } => f.write_str(if *on { " on" } else { " off" }),
            Self::Network(state) => write!(f, " {state}"),
            Self::System { event } => write!(f, " {}", event.name()),
            Self::Launch { uri: Some(name), .. }
            | Self::Launch { ability: Some(name), .. }
            | Self::Test { name }
            | Self::SwitchApp { bundle: name }
            | Self::Language { tag: name }
            | Self::RevokePermission { permission: name } => write!(f, " {name}"),
            _ => self.direction().map_or(Ok(()), |direction| write!(f, " {}", direction.name())),
        }
    }
}

/// The way that a finger moves. Swiping up shows what lies below.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    pub fn name(self) -> &'static str {
        match self {
            Self::Up => "up",
            Self::Down => "down",
            Self::Left => "left",
            Self::Right => "right",
        }
    }

    /// The way that undoes this one.
    pub fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    /// Whether it is left or right.
    pub fn is_sideways(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }

    /// The two ends of a stroke across an area. It keeps off the edges, where the system's own gestures start.
    pub fn stroke(self, area: crate::Rect) -> (Point, Point) {
        match self {
            Self::Up => (area.at(0.5, 0.8), area.at(0.5, 0.15)),
            Self::Down => (area.at(0.5, 0.2), area.at(0.5, 0.85)),
            Self::Left => (area.at(0.85, 0.5), area.at(0.1, 0.5)),
            Self::Right => (area.at(0.15, 0.5), area.at(0.9, 0.5)),
        }
    }
}
