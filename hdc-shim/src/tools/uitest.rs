//! The `uitest` command line and `snapshot_display`, which work without an agent.

use hapscope_arkui::ImageFormat;
use serde_json::Value;

use super::{Call, Failure, Outcome, after};
use crate::phone::files::TEMP_FOLDER;
use crate::phone::input::{KEY_BACK, KEY_HOME, KEY_POWER, Point, Speed};
use crate::phone::processes::Role;
use crate::phone::record::RECORD_FILE;

const BAD_POINT: &str = "Please confirm that the coordinate values are correct. ";
const BAD_ARGUMENTS: &str = "Invalid parameters. \nUSAGE: uitest uiInput click | doubleClick | longClick | swipe | \
    drag | fling | dircFling | inputText | text | keyEvent";

pub async fn run(call: &mut Call<'_>) -> Outcome {
    let words = call.words();
    let path = |stem: &str, extension: &str| {
        let numbered = || format!("{TEMP_FOLDER}/{stem}_{}.{extension}", call.phone.now_ms() * 1000);
        after(&words, "-p").map_or_else(numbered, str::to_owned)
    };
    match words[..] {
        ["--version"] => call.say(crate::agent::uitest_version(call.phone)),
        ["start-daemon", "singleness", ..] => {
            crate::agent::start_daemon(call.phone, after(&words, "--extension-name").unwrap_or("agent.so"));
            Ok(())
        }
        ["dumpLayout", ..] => {
            let path = path("layout", "json");
            match call.phone.write_file(call.view, &path, layout(call, &words).as_bytes(), false) {
                Ok(()) => call.say(format!("DumpLayout saved to:{path}")),
                Err(error) => call.refuse(format!("DumpLayout failed:Error opening file {path}: {error}")),
            }
        }
        ["screenCap", ..] => {
            let path = path("screenCap", "png");
            // uitest writes over an existing file without truncating it.
            let mut image = call.phone.screenshot(ImageFormat::Png, 1.0);
            image.extend(call.phone.read_file(call.view, &path).unwrap_or_default().into_iter().skip(image.len()));
            match call.phone.write_file(call.view, &path, &image, false) {
                Ok(()) => call.say(format!("ScreenCap saved to {path}")),
                Err(error) => call.refuse(format!("ScreenCap failed: {error}")),
            }
        }
        ["uiRecord", "read"] => {
            call.print(call.phone.read_file(call.view, RECORD_FILE).unwrap_or_default());
            Ok(())
        }
        ["uiRecord", "record", ref options @ ..] if needs_link(call, options) && is_link_taken(call) => {
            call.refuse("Can not connect to AAMS, RET_ERR_CONNECTION_EXIST")
        }
        ["uiRecord", "record", ..] => {
            let output = call.phone.start_recording().map_err(|error| Failure::file(RECORD_FILE, error))?;
            call.follower = Some(Box::new(move |_| Some(output.take())));
            call.say(format!("The result will be written in csv file at location: {RECORD_FILE}"))?;
            call.say("Started Recording Successfully...")
        }
        ["uiInput", action, ref arguments @ ..] => match input(call, action, arguments).await {
            Ok(()) => call.say("No Error"),
            Err(text) => call.refuse(text),
        },
        _ => call
            .refuse("usage: uitest screenCap | dumpLayout | start-daemon singleness | uiInput | uiRecord | --version"),
    }
}

/// Whether the recorder looks for widgets. System 6.0 brought `-W`, and only 6.1 heeds `point`.
fn needs_link(call: &Call, options: &[&str]) -> bool {
    match call.phone.api_level() {
        ..=19 => true,
        23.. if options.first() == Some(&"point") => false,
        _ => after(options, "-W").is_none_or(|widgets| widgets == "true"),
    }
}

fn is_link_taken(call: &Call) -> bool {
    call.phone.services().iter().any(|service| matches!(&service.role, Role::Agent(objects) if objects.holds_link()))
}

fn layout(call: &Call, words: &[&str]) -> String {
    let (bundle, unmerged) = (after(words, "-b"), words.contains(&"-i"));
    if bundle.is_none() && !unmerged {
        return call.phone.layout();
    }
    let mut tree = call.phone.layout_tree();
    if let (Value::Array(windows), Some(bundle)) = (&mut tree["children"], bundle) {
        windows.retain(|window| window["attributes"]["bundleName"] == bundle);
    }
    if unmerged { tree["children"].to_string() } else { tree.to_string() }
}

async fn input(call: &Call<'_>, action: &str, arguments: &[&str]) -> Result<(), &'static str> {
    let phone = call.phone;
    let number = |index: usize| arguments.get(index).and_then(|text| text.parse::<i32>().ok());
    let speed = |index: usize| Speed::new(number(index).map(|speed| speed as f32));
    let point = |index: usize| match (number(index), number(index + 1)) {
        (Some(x @ 1..), Some(y @ 1..)) => Ok(Point { x: x as f32, y: y as f32 }),
        _ => Err(BAD_POINT),
    };
    match (action, arguments) {
        ("click", _) => phone.click(point(0)?).await,
        ("doubleClick", _) => phone.double_click(point(0)?).await,
        ("longClick", _) => phone.long_click(point(0)?).await,
        ("swipe" | "fling", _) => phone.swipe(point(0)?, point(2)?, speed(4)).await,
        ("drag", _) => phone.drag(point(0)?, point(2)?, speed(4)).await,
        ("dircFling", _) => match number(0) {
            Some(direction @ 0..=3) => phone.fling_towards(direction as u32, speed(1)).await,
            _ => return Err(BAD_ARGUMENTS),
        },
        ("inputText", [_, _, text]) => phone.input_text(point(0)?, text).await,
        ("text", [text]) if phone.api_level() >= 18 => phone.type_text(text),
        ("keyEvent", [_] | [_, _] | [_, _, _]) => {
            let code = |key: &&str| match *key {
                "Home" => Ok(KEY_HOME),
                "Back" => Ok(KEY_BACK),
                "Power" => Ok(KEY_POWER),
                code => code.parse().map_err(|_| BAD_ARGUMENTS),
            };
            phone.keys(&arguments.iter().map(code).collect::<Result<Vec<_>, _>>()?).await;
        }
        _ => return Err(BAD_ARGUMENTS),
    }
    Ok(())
}

pub fn snapshot_display(call: &Call) -> Outcome {
    let words = call.words();
    let dated = crate::phone::local_time(call.phone.now_ms(), "snapshot_%Y-%m-%d_%H-%M-%S.jpeg");
    let path = after(&words, "-f").map_or_else(|| format!("{TEMP_FOLDER}/{dated}"), str::to_owned);
    let (kind, format) = match after(&words, "-t") {
        Some("png") => ("png", ImageFormat::Png),
        _ => ("jpeg", ImageFormat::Jpeg),
    };
    if !path.ends_with(&format!(".{kind}")) {
        return call.refuse(format!("error: fileName {path} invalid, suffix must be .{kind}"));
    }
    let (full_width, full_height) = call.phone.profile().screen();
    let width = after(&words, "-w").and_then(|width| width.parse().ok()).unwrap_or(full_width).clamp(1, full_width);
    let scale = width as f32 / full_width as f32;
    let size = format!("width: {width}, height: {}", (full_height as f32 * scale).round());
    match call.phone.write_file(call.view, &path, &call.phone.screenshot(format, scale), false) {
        Ok(()) => call.say(format!(
            "process: display 0, file type: {kind}, {size}\n\n\
             success: snapshot display 0 , write to {path} as {kind}, {size}"
        )),
        Err(error) => call.refuse(format!("error: fileName {path} invalid, {error}")),
    }
}
