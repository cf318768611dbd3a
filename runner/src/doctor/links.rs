//! The programs on this computer, and the services of a device.

use std::time::Instant;

use hapscope_datahub::plural;
use hapscope_executor::tools::{HDC, HVIGORW, OHPM, Tool};
use hapscope_executor::{Device, DeviceInfo, DriverKind};

use super::diagnosis::{Checked, Diagnoses};

const ROUND_TRIPS: u32 = 5;
const SCREENSHOT_WIDTH: u32 = 400;
const LOCK_SCREEN: &str = "hidumper -s ScreenlockService -a -all | grep screenLocked";

pub fn check_tools(diagnoses: &mut Diagnoses<'_>) {
    diagnoses.want(HDC.name, tool(&HDC, "to start an hdc server"));
    for builder in [OHPM, HVIGORW] {
        diagnoses.want(builder.name, tool(&builder, "to build a project for a phone"));
    }
}

fn tool(tool: &Tool, purpose: &str) -> Checked {
    let variable = tool.variable;
    match tool.find() {
        Some(path) if path.is_file() => Ok(path.display().to_string()),
        Some(path) => Err(format!("{variable} names {}, which is no file", path.display())),
        None => Err(format!("needed only {purpose}; put DevEco's command line tools on the PATH, or set {variable}")),
    }
}

pub fn check_device(device: &mut Device, diagnoses: &mut Diagnoses<'_>) {
    let text = |error: hapscope_executor::Error| error.to_string();

    diagnoses.need("shell", round_trip(device));
    diagnoses.need("bundle manager", device.bundles().map(|all| plural(all.len(), "app")).map_err(text));
    diagnoses.want("lock screen", unlocked(device));
    let driver = device.driver().map_err(text).and_then(|kind| match kind {
        DriverKind::Agent => Ok("it answers".to_owned()),
        DriverKind::CommandLine(why) => Err(format!("the slower command line is used, which cannot pinch: {why}")),
    });
    diagnoses.want("uitest agent", driver);
    let screen = device.screen().map(|screen| {
        let (width, height) = (screen.bounds.width(), screen.bounds.height());
        format!("{width}x{height}, {}", plural(screen.components.len(), "component"))
    });
    diagnoses.need("layout", screen.map_err(text));
    let picture = device.screenshot(SCREENSHOT_WIDTH).map(|bytes| plural(bytes.len(), "byte"));
    diagnoses.want("screenshot", picture.map_err(text));
    diagnoses.need("fault logs", device.fault_logs().map(|names| format!("{} listed", names.len())).map_err(text));
}

pub fn describe(info: &DeviceInfo) -> String {
    let DeviceInfo { key, name, software, api_level, abi, uitest_version, .. } = info;
    format!("{key}: {name}, {software}, API {api_level}, {abi}, uitest {uitest_version}")
}

fn round_trip(device: &Device) -> Checked {
    let started = Instant::now();
    for _ in 0..ROUND_TRIPS {
        let said = device.shell("echo '中 ok'").map_err(|error| error.to_string())?;
        if said.trim() != "中 ok" {
            return Err(format!("`echo` answered {said:?}; turn on developer mode and USB debugging"));
        }
    }
    Ok(format!("{:.1} ms a round trip", (started.elapsed() / ROUND_TRIPS).as_secs_f64() * 1000.0))
}

fn unlocked(device: &Device) -> Checked {
    let said = device.shell(LOCK_SCREEN).map_err(|error| error.to_string())?;
    match said.split_whitespace().find(|word| matches!(*word, "true" | "false")) {
        Some("false") => Ok("unlocked".to_owned()),
        Some(_) => Err("locked; a run swipes it away, so remove the screen's password".to_owned()),
        None => Err("the device does not tell; keep the screen on and unlocked during a run".to_owned()),
    }
}
