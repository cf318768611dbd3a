//! What can be asked of a session, and what it answers. The comments on [`Request`] are what an MCP client is shown.

use std::path::PathBuf;

use hapscope_runner::{Error, ErrorKind};
use rmcp::schemars::{self, JsonSchema};
use serde::{Deserialize, Serialize};

/// One thing that a session is asked to do.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "verb", rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Request {
    /// Start an OpenHarmony app, in place of any that is running, and show its first screen. No phone is needed.
    Start {
        /// A project's folder (the one with build-profile.json5), a HAP, or the bundle name of an app on a phone.
        app: Option<PathBuf>,
        /// Open this page, Navigation destination or @Preview component directly, such as pages/Cart.
        page: Option<String>,
        /// The screen's pixels and density, such as 1080x2340@3.
        screen: Option<String>,
        /// The system language, such as en-US.
        locale: Option<String>,
        /// Dark mode.
        dark: Option<bool>,
        /// A phone's key from `hdc list targets`, or `virtual`.
        device: Option<String>,
        /// Add a screenshot.
        #[serde(default)]
        screenshot: bool,
    },
    /// Show the screen as an outline: each component with its reference, its words and the source line that makes it.
    Look {
        /// Show only this component, such as ref7, with all that it holds and their bounds.
        within: Option<String>,
        /// Show every component, containers too, with its bounds in pixels.
        #[serde(default)]
        all: bool,
        /// Add a screenshot.
        #[serde(default)]
        screenshot: bool,
    },
    /// Act on the app, and say what changed, what it threw, logged and requested, and which source lines ran.
    /// A target is a reference (ref7), a whole text (Sign in), or keys such as {id: pay}, {contains: Cart} and
    /// {text: Delete, rightOf: Ann}. Steps: `tapOn: TARGET`, `longPressOn: TARGET`, `doubleTapOn: TARGET`,
    /// `inputText: {into: TARGET, text: "tea"}`, `pressKey: Enter`, `hideKeyboard`, `back`, `home`, `scroll`,
    /// `scrollUntilVisible: {element: TARGET}`, `swipe: {direction: left, from: TARGET}`, `wait: 3000`,
    /// `assertVisible: TARGET`, `assertNotVisible: TARGET`, `launchApp`, `openLink: URI`, `setDarkMode: true`,
    /// `setLanguage: en-US`, `setOrientation: LANDSCAPE_LEFT`, `runFlow: FILE`, and `setNetwork: offline` (or timeout,
    /// server-error, unauthorized, empty, normal).
    Do {
        /// One step in YAML, such as `tapOn: ref7`, or a list, such as `[{tapOn: Me}, {tapOn: Sign in}]`.
        steps: String,
        /// Add a screenshot.
        #[serde(default)]
        screenshot: bool,
    },
    /// Show in full what the last start, do, reload or undo threw, logged and requested, and every line that it ran.
    Log {},
    /// After an edit, load the source again and repeat the steps so far, to come back to the same place. It can also
    /// change the screen, the language or the theme.
    Reload {
        /// Another screen, such as 2560x1600@2.
        screen: Option<String>,
        /// Another system language, such as en-US.
        locale: Option<String>,
        /// Turn dark mode on or off.
        dark: Option<bool>,
        /// Add a screenshot.
        #[serde(default)]
        screenshot: bool,
    },
    /// Take back the last steps, and put the app where it was before them.
    Undo {
        /// How many; 1 by default.
        steps: Option<usize>,
    },
    /// Explore automatically, starting from here, and list the faults found, each with a script that shows it again.
    /// The session stays where it is.
    Explore {
        /// How many steps; by default 300, or as many as fit 30 seconds.
        steps: Option<u32>,
    },
    /// Run the project's own Hypium tests on its source as it is now.
    Test {
        /// Only the cases that match: SUITE, SUITE#CASE or #CASE, where * is any text.
        filter: Option<String>,
    },
    /// Draw one picture that shows pages on several screens, in several languages and themes.
    Sheet {
        /// The app; by default the session's.
        app: Option<PathBuf>,
        /// Pages, destinations and @Preview components. By default it is where the session is, or with none all of them.
        #[serde(default)]
        pages: Vec<String>,
        /// Screens, such as 1080x2340@3 and 2560x1600@2.
        #[serde(default)]
        screens: Vec<String>,
        /// System languages, such as zh-Hans-CN and en-US.
        #[serde(default)]
        locales: Vec<String>,
        /// Themes.
        #[serde(default)]
        themes: Vec<Theme>,
    },
    /// Save the steps so far as a script that `hapscope replay` runs as a test.
    Save {
        /// The YAML file to write. Without it, the steps are only shown.
        script: Option<PathBuf>,
        /// Replace a file that exists.
        #[serde(default)]
        force: bool,
    },
    /// End the session, and let go of the device.
    Stop {},
}

/// The system's colours.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
pub enum Theme {
    Light,
    Dark,
}

/// How a request ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Done,
    /// The app had a fault, or a step or a test failed.
    Failed,
    /// The app was not really tested.
    Inconclusive,
    /// The request was wrong, and nothing was done.
    Refused,
    /// The device was lost, or refused the app.
    DeviceTrouble,
}

/// What a session says to a request.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Answer {
    pub outcome: Outcome,
    pub text: String,
    /// A PNG or JPEG picture.
    pub picture: Option<Vec<u8>>,
}

impl Answer {
    pub fn new(outcome: Outcome, text: impl AsRef<str>) -> Self {
        Self { outcome, text: text.as_ref().trim_end().to_owned(), picture: None }
    }
}

impl From<Error> for Answer {
    fn from(error: Error) -> Self {
        let outcome = if error.kind() == ErrorKind::Device { Outcome::DeviceTrouble } else { Outcome::Refused };
        Self::new(outcome, error.to_string())
    }
}
