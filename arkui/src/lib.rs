//! Headless ArkUI: a virtual device that runs an OpenHarmony app's source, lays it out, hit-tests and paints it.
//!
//! [`Device`] is the whole interface. It knows nothing of hdc, of coverage or of runs.

mod blame;
mod caps;
mod device;
mod engine;
mod lower;
mod native;
mod package;
mod profile;
mod records;
mod scene;
mod secrets;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) use device::assets::Assets;
pub use device::{Device, DeviceError, DeviceOptions, PAGE_ADDRESS, TestRequest};
pub use package::InstallError;
pub use profile::Profile;
pub use records::{
    AbilityInfo, AppInfo, Fault, FaultKind, Frame, LogLevel, LogLine, ModuleInfo, ProcessInfo, RESERVED_DOMAIN,
    RESERVED_PREFIX, RunningAbility, START_TIME_MS, Touch, TouchPhase, UTC_OFFSET_MINUTES, Want,
};

pub use scene::{Detail, ImageFormat, font_notice, take_font_notice};

/// An app's thread that panics must not take the device with it, and no lock here guards a half-made change.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
