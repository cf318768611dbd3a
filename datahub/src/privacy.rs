//! Which permissions and which personal data a step used.

use crate::{SignKind, SourcePosition, Step};

/// What all the system's permissions begin with.
pub(crate) const PERMISSION_PREFIX: &str = "ohos.permission.";

/// The permissions whose use the virtual device sees, each with the personal data that it opens, if any.
pub(crate) const WATCHED_PERMISSIONS: [(&str, Option<&str>); 20] = [
    ("ACCELEROMETER", Some("motion sensors")),
    ("ACCESS_BIOMETRIC", None),
    ("ACTIVITY_MOTION", Some("the step count")),
    ("APPROXIMATELY_LOCATION", Some("the location")),
    ("APP_TRACKING_CONSENT", None),
    ("GYROSCOPE", Some("motion sensors")),
    ("INTERNET", None),
    ("KEEP_BACKGROUND_RUNNING", None),
    ("LOCATION", None),
    ("MICROPHONE", Some("the microphone")),
    ("PUBLISH_AGENT_REMINDER", None),
    ("READ_CALENDAR", Some("the calendar")),
    ("READ_CONTACTS", Some("the contacts")),
    ("READ_HEALTH_DATA", Some("the heart rate")),
    ("READ_IMAGEVIDEO", Some("the photos")),
    ("READ_PASTEBOARD", Some("the clipboard")),
    ("VIBRATE", None),
    ("WRITE_CALENDAR", None),
    ("WRITE_CONTACTS", None),
    ("WRITE_IMAGEVIDEO", None),
];

/// The calls that give personal data and that the device simulates or lacks, by the ends of their names.
const CALLS: [(&str, &str); 14] = [
    ("oaid.getOAID", "the advertising identifier"),
    ("deviceInfo.ODID", "the device's identifier"),
    ("AAID.getAAID", "the device's identifier"),
    ("wifiManager.getLinkedInfo", "the Wi-Fi network"),
    ("wifiManager.getScanInfoList", "the Wi-Fi network"),
    ("wifiManager.getDeviceMacAddress", "the device's identifier"),
    ("wifi.getLinkedInfo", "the Wi-Fi network"),
    ("sim.getSimOperatorNumeric", "the SIM card"),
    ("sim.getSimSpn", "the SIM card"),
    ("sim.getSimAccountInfo", "the SIM card"),
    ("radio.getIMEI", "the device's identifier"),
    ("connection.getPairedDevices", "nearby devices"),
    ("ble.startBLEScan", "nearby devices"),
    ("camera.getCameraManager", "the camera"),
];

impl Step {
    /// The personal data that the app read in this step, such as `the location`, each with the line that read it.
    pub fn personal_data(&self) -> impl Iterator<Item = (&'static str, Option<&SourcePosition>)> {
        let permitted = self.signs(SignKind::Permission).filter_map(|sign| {
            let (_, data) = WATCHED_PERMISSIONS.iter().find(|(name, _)| *name == sign.text)?;
            Some(((*data)?, sign.source.as_ref()))
        });
        let simulated = self.simulated.iter().map(|call| (&call.name, &call.source));
        let calls = simulated.chain(self.gaps.iter().map(|gap| (&gap.name, &gap.source)));
        permitted.chain(calls.filter_map(|(name, source)| {
            CALLS.iter().find(|(ending, _)| name.ends_with(ending)).map(|&(_, data)| (data, source.as_ref()))
        }))
    }
}
