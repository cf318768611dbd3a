//! A script as a test for another tool.
//!
//! The test carries a few lines that find a target as a script does, since no other tool's selectors can say all that
//! ours can. It has no recording, so it matches by the script's words alone.

mod hmdriver2;
mod hypium;

use std::fmt::Write;
use std::str::FromStr;

use hapscope_datahub::{Direction, Rect};
use serde_json::{Value, json};

use crate::plan::Work;
use crate::script::{Orientation, Spot, Stroke};
use crate::{Command, Plan, ScriptError, Selector};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tool {
    /// A Python test.
    Hmdriver2,
    /// An ArkTS test for a module's `ohosTest` folder.
    Hypium,
}

impl FromStr for Tool {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name.to_lowercase().as_str() {
            "hmdriver2" => Ok(Self::Hmdriver2),
            "hypium" => Ok(Self::Hypium),
            _ => Err("write hmdriver2 or hypium"),
        }
    }
}

/// How one tool's language spells a test. Both have the same helper functions.
struct Dialect {
    /// With `__BUNDLE__`, `__SECRETS__`, `__NAME__`, and a line that ends in `__STEPS__`.
    template: &'static str,
    indent: &'static str,
    /// The statement that calls a helper, whose name is given in camel case.
    call: fn(&str, &[Value]) -> String,
    /// The lines that open and close a block under the condition `shows(visible, notVisible)`.
    guard: fn(&[Value]) -> (String, Option<&'static str>),
    /// The helpers that it cannot have.
    lacks: &'static [&'static str],
}

/// The source of a test that does what the plan does to the app `bundle`.
pub fn export(plan: &Plan, bundle: &str, tool: Tool) -> Result<String, ScriptError> {
    let dialect = match tool {
        Tool::Hmdriver2 => hmdriver2::DIALECT,
        Tool::Hypium => hypium::DIALECT,
    };
    let (head, tail) = dialect.template.split_once("__STEPS__").unwrap_or_default();
    let (head, margin) = head.rsplit_once('\n').unwrap_or_default();
    let margin = &margin[..margin.len() - margin.trim_start().len()];
    let mut lines: Vec<(usize, String)> = Vec::new();
    if !plan.command(0).is_some_and(Command::starts_app) {
        lines.push((0, (dialect.call)("launchApp", &[json!(false)])));
    }
    // The open blocks: where each ends, and its closing line.
    let mut blocks: Vec<(usize, Option<&str>)> = Vec::new();
    for (index, step) in plan.steps.iter().enumerate() {
        match &step.work {
            Work::Maestro(_) => plan.refuse_flows("exported")?,
            Work::Guard { end, .. } if *end == index + 1 => {}
            Work::Guard { condition, end } => {
                let (opening, closing) = (dialect.guard)(&[&condition.visible, &condition.not_visible].map(maybe));
                lines.push((blocks.len(), opening));
                blocks.push((*end, closing));
            }
            Work::Do(command) => {
                let Some((helper, arguments)) = call_of(command).filter(|call| !dialect.lacks.contains(&call.0)) else {
                    let cause = format!("`{}` has no counterpart in {tool:?}", command.name());
                    return Err(plan.sources[step.source].refuse(Some(step.position), cause));
                };
                lines.push((blocks.len(), (dialect.call)(helper, &arguments)));
            }
        }
        while let Some((_, closing)) = blocks.pop_if(|(end, _)| *end == index + 1) {
            lines.extend(closing.map(|closing| (blocks.len(), closing.to_owned())));
        }
    }
    let stem = plan.path().and_then(|path| path.file_stem()).unwrap_or_default().to_string_lossy();
    let name: String = stem.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect();
    let secrets: Vec<&str> = plan.secret_names().collect();
    let name = format!("script_{}", name.trim_matches('_'));
    let mut test = head
        .replace("__NAME__", &name)
        .replace("[\"__SECRETS__\"]", &json!(secrets).to_string())
        .replace("\"__BUNDLE__\"", &json!(bundle).to_string());
    for (depth, line) in lines {
        let _ = write!(test, "\n{margin}{}{line}", dialect.indent.repeat(depth));
    }
    Ok(test + &tail.replace("__NAME__", &name))
}

/// A selector in its long form, with its point as two shares.
fn target(selector: &Selector) -> Value {
    let mut fields = Selector::serialize(selector, serde_json::value::Serializer).unwrap_or_default();
    for (key, inner) in selector.neighbours() {
        fields[key] = target(inner);
    }
    if let Some(point) = selector.point {
        fields["point"] = shares(point);
    }
    fields
}

fn maybe(selector: &Option<Selector>) -> Value {
    selector.as_ref().map_or(Value::Null, target)
}

fn shares(spot: Spot) -> Value {
    const UNIT: i32 = 10_000;
    let point = spot.within(Rect::new(0, 0, UNIT, UNIT));
    json!([point.x, point.y].map(|length| f64::from(length) / f64::from(UNIT)))
}

/// Where a stroke starts and ends: each a target, with a point in it.
fn ends(stroke: &Stroke) -> Vec<Value> {
    let area = Rect::new(0, 0, 100, 100);
    let from = stroke.from.clone().unwrap_or_default();
    let (start, end) = match stroke.direction.map(|direction| direction.stroke(area)) {
        Some((start, end)) => {
            let within = |point| Selector { point: Some(Spot::of(point, area)), ..from.clone() };
            (within(start), within(end))
        }
        None => (
            Selector { point: from.point.or(stroke.start), ..from },
            Selector { point: stroke.end, ..Selector::default() },
        ),
    };
    vec![target(&start), target(&end)]
}

/// The helper that does a command, and its arguments.
fn call_of(command: &Command) -> Option<(&'static str, Vec<Value>)> {
    let field = |into: Option<&Selector>, optional: bool| {
        let focused = Selector { focused: Some(true), ..Selector::default() };
        let into = into.cloned().unwrap_or(focused);
        target(&Selector { optional: optional || into.optional, ..into })
    };
    let arguments = match command {
        Command::LaunchApp(launch) if launch.stop_app == Some(false) => return Some(("resumeApp", vec![])),
        Command::LaunchApp(launch) => vec![json!(launch.clear_state)],
        Command::StopApp | Command::Back | Command::Home | Command::HideKeyboard => vec![],
        Command::TapOn(it) | Command::DoubleTapOn(it) | Command::LongPressOn(it) => vec![target(it)],
        Command::AssertVisible(it) | Command::AssertNotVisible(it) => vec![target(it)],
        Command::InputText(input) => vec![field(input.into.as_ref(), input.optional), json!(input.text)],
        Command::EraseText => return Some(("inputText", vec![field(None, false), json!("")])),
        Command::Swipe(stroke) | Command::Fling(stroke) | Command::Drag(stroke) => ends(stroke),
        Command::Scroll => {
            return Some(("swipe", ends(&Stroke { direction: Some(Direction::Up), ..Stroke::default() })));
        }
        Command::ScrollUntilVisible(scroll) => {
            vec![target(&scroll.element), json!(scroll.direction.unwrap_or(Direction::Down).name())]
        }
        Command::PressKey(keys) => vec![json!(keys.0)],
        Command::Wait(ms) => vec![json!(ms)],
        Command::WaitUntil(wait) => vec![maybe(&wait.visible), maybe(&wait.not_visible), json!(wait.timeout_ms())],
        Command::SetOrientation(turned) => vec![json!(Orientation::ALL.iter().position(|other| other == turned))],
        _ => return None,
    };
    Some((command.name(), arguments))
}
