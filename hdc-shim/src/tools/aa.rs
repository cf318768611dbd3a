//! `aa`, the ability assistant: starts, stops and dumps apps.

use std::fmt::Write;

use hapscope_arkui::{DeviceError, ProcessInfo, Want};
use serde_json::Value;

use super::{Call, Outcome, after};

/// bftpd is unusable from this API level on.
const FIRST_API_WITHOUT_FTP: u32 = 23;

pub fn run(call: &mut Call) -> Outcome {
    match call.words()[..] {
        ["start", ref words @ ..] => start(call, words),
        ["force-stop", bundle, ..] => match call.phone.act(|device| device.stop(bundle)) {
            Ok(()) => call.say("force stop process successfully."),
            Err(_) => fail(call, "force stop process", 10_104_002, "Failed to retrieve specified package information"),
        },
        ["process", ref words @ ..] => process(call, words),
        ["dump", ref words @ ..] => dump(call, words),
        ["test", ref words @ ..] => super::aa_test::run(call, words),
        _ => call.refuse("usage: aa start | force-stop | process | dump | test"),
    }
}

fn fail(call: &Call, what: &str, code: u32, message: &str) -> Outcome {
    call.refuse(format!("error: failed to {what}.\nError Code:{code}  Error Message:{message}"))
}

fn start(call: &Call, words: &[&str]) -> Outcome {
    let text = |option| after(words, option).map(str::to_owned);
    let parameters = words.windows(3).filter_map(|triple| {
        let value = match triple[0] {
            "--ps" => Value::from(triple[2]),
            "--pi" => Value::from(triple[2].parse::<i64>().ok()?),
            "--pb" => Value::from(matches!(triple[2], "true" | "t")),
            _ => return None,
        };
        Some((triple[1].to_owned(), value))
    });
    let want = Want {
        bundle: text("-b").unwrap_or_default(),
        ability: text("-a").unwrap_or_default(),
        module: text("-m"),
        uri: text("-U"),
        action: text("-A"),
        parameters: parameters.collect(),
    };
    let refuse = |code, message: &str| fail(call, "start ability", code, message);
    if call.phone.is_locked() {
        return refuse(10_106_102, "The device screen is locked during the application launch, unlock screen failed.");
    }
    let modules = call.phone.app(&want.bundle).unwrap_or_default().modules;
    let hidden = modules.iter().flat_map(|module| &module.abilities).any(|it| it.name == want.ability && !it.exported);
    if hidden && call.phone.options.locked_down {
        return refuse(10_103_001, "Failed to verify the visibility of the target ability.");
    }
    match call.phone.start(&want) {
        Ok(()) => call.say("start ability successfully."),
        Err(error @ (DeviceError::NoSuchBundle(_) | DeviceError::NoSuchAbility { .. })) => {
            refuse(10_104_001, &format!("The specified ability does not exist\nError cause: {error}"))
        }
        Err(error) => refuse(16_000_050, &format!("Internal error.\nError cause: {error}")),
    }
}

/// Runs a program as an app. `aa` reports success once it is started, whatever then becomes of it.
fn process(call: &Call, words: &[&str]) -> Outcome {
    let app = after(words, "-b").and_then(|bundle| call.phone.app(bundle));
    let (Some(app), Some(line)) = (app, after(words, "-p")) else {
        return call.refuse("error: failed to start native process.");
    };
    let program: Vec<_> = line.split_whitespace().collect();
    match program[..] {
        ["/system/bin/bftpd" | "bftpd", ..] => {
            let allowed = call.phone.api_level() < FIRST_API_WITHOUT_FTP
                && app.permissions.iter().any(|permission| permission == "ohos.permission.INTERNET");
            if let Some(port) = after(&program, "-p").and_then(|port| port.parse().ok()).filter(|_| allowed) {
                let _ = crate::ftp::start(call.phone, &app, line, port);
            }
        }
        ["kill", .., pid] => drop(pid.parse().map(|pid| call.phone.kill(pid, app.uid))),
        _ => {}
    }
    call.print("start native process successfully.");
    Ok(())
}

fn state(foreground: bool) -> &'static str {
    if foreground { "FOREGROUND" } else { "BACKGROUND" }
}

fn in_front(app: &ProcessInfo) -> bool {
    app.abilities.iter().any(|ability| ability.foreground)
}

fn dump(call: &Call, words: &[&str]) -> Outcome {
    let has = |option| words.contains(&option);
    let only = after(words, "-i").and_then(|id| id.parse().ok());
    if !(has("-a") || has("-l") || has("-r") || only.is_some()) {
        return call.refuse("usage: aa dump -a | -l | -r | -i ID [-c]");
    }
    let answers = if has("-c") { call.phone.act(|device| device.dump_abilities(only, &[])) } else { Vec::new() };
    let mut apps = call.phone.act(|device| device.processes());
    apps.sort_by_key(|app| !in_front(app));
    let mut text = "User ID #100\n".to_owned();
    if !has("-r") {
        text += "  current mission lists:{\n";
        for app in &apps {
            for ability in app.abilities.iter().filter(|ability| only.is_none_or(|id| id == ability.id)) {
                let (bundle, id, name, module) = (&app.bundle, ability.id, &ability.name, &ability.module);
                let _ = write!(
                    text,
                    "    Mission ID #{id}  mission name #[#{bundle}:{module}:{name}]  lockedState #0  \
                     mission affinity #[]\n      AbilityRecord ID #{id}\n"
                );
                let fields = [
                    format!("app name [{bundle}]\nmain name [{name}]\nbundle name [{bundle}]\nability type [PAGE]"),
                    format!(
                        "state #{}  start time [0]\napp state #{}",
                        state(ability.foreground),
                        state(in_front(app))
                    ),
                    "ready #1  window attached #0  launcher #0\ncallee connections: \nisKeepAlive: false".to_owned(),
                ];
                text.extend(fields.iter().flat_map(|field| field.lines()).map(|line| format!("        {line}\n")));
                let dumped = answers.iter().filter(|(answered, _)| *answered == id).flat_map(|(_, lines)| lines);
                text.extend(dumped.map(|line| format!("{line}\n")));
            }
        }
        text += " }\n";
    }
    if has("-a") || has("-r") {
        text += "  AppRunningRecords:\n";
        for (index, app) in apps.iter().enumerate() {
            let ProcessInfo { bundle, pid, uid, .. } = app;
            let _ = writeln!(text, "    AppRunningRecord ID #{index}\n      process name [{bundle}]");
            let _ = writeln!(text, "      pid #{pid}  uid #{uid}\n      state #{}", state(in_front(app)));
        }
    }
    call.print(text);
    Ok(())
}
