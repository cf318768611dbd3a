//! What happens to an app from outside its window. Only the virtual device can make these happen.

use serde::{Deserialize, Serialize};

/// Something that the system does to the app, or that the user does elsewhere on the device.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum SystemEvent {
    /// The user swipes the app out of the recent tasks, so that its abilities are destroyed.
    Close,
    LowMemory,
    /// The user taps the app's latest notification or reminder.
    OpenNotification,
    /// The user puts each of the app's widgets on the home screen, in each of its sizes.
    AddWidgets,
    UpdateWidgets,
    /// The user taps a control of a widget; each time another.
    TapWidget,
    RemoveWidgets,
    /// The app is backed up and restored.
    BackUp,
    /// The work that the app has scheduled falls due.
    RunWork,
    /// Five hours pass while the app is not running.
    HoursLater,
    NextDay,
    NextWeek,
    /// 31 days pass.
    NextMonth,
    /// A phone becomes a tablet, or a tablet a phone.
    OtherScreen,
    /// The system's language becomes English, or else Chinese.
    OtherLanguage,
    /// The screen becomes 320 vp wide, as that of a phone is at its largest display size.
    SmallScreen,
    /// The system's font becomes 1.75 times as large, for an app that follows it.
    LargeFont,
    /// The phone is unfolded while the app runs.
    Unfold,
    /// The screen, the font and the language are again those that the device began with.
    UsualDevice,
}

impl SystemEvent {
    /// As scripts and the wire spell it, such as `next-day`.
    pub fn name(self) -> String {
        serde_json::to_value(self).ok().and_then(|name| name.as_str().map(str::to_owned)).unwrap_or_default()
    }

    /// Whether the app's process is ended first.
    pub fn stops_app(self) -> bool {
        !matches!(self, Self::Close | Self::LowMemory | Self::OpenNotification | Self::Unfold)
    }

    /// Whether it lasts until [`UsualDevice`](Self::UsualDevice), or until a clean restart.
    pub fn changes_device(self) -> bool {
        matches!(self, Self::OtherScreen | Self::OtherLanguage | Self::SmallScreen | Self::LargeFont | Self::Unfold)
    }

    pub fn passes_time(self) -> bool {
        matches!(self, Self::HoursLater | Self::NextDay | Self::NextWeek | Self::NextMonth)
    }
}
