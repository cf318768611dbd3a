//! What an app reacts to besides touches: links, and the system events that its manifests and its source ask about.

use hapscope_arkts::{Project, list};
use hapscope_datahub::{Event, SystemEvent};
use serde_json::Value;

use super::facts::{Facts, Name};

/// How many addresses of the source's own are tried for each ability.
const MOST_LINKS: usize = 8;
const SCREEN_WORDS: [&str; 6] = ["lg", "tablet", "deviceType", "matchMediaSync", "WidthBreakpoint", "windowSizeChange"];
const LANGUAGE_WORDS: [&str; 5] = [
    "getSystemLanguage",
    "getSystemLocale",
    "getSystemLocaleInstance",
    "getAppPreferredLanguage",
    "getFirstPreferredLanguage",
];

/// In the order in which they are best made.
pub(super) fn of(project: &Project, facts: &Facts) -> Vec<Event> {
    use SystemEvent::*;
    let mentions = |words: &[&str]| words.iter().any(|word| facts.names.find(word).is_some());
    let extensions = project.modules.iter().flat_map(|module| list(&module.manifest["extensionAbilities"]));
    let kinds: Vec<&Value> = extensions.map(|extension| &extension["type"]).collect();
    let has = |kind: &str| kinds.iter().any(|it| **it == kind);
    let devices = project.entry_module().map_or(&[][..], |module| list(&module.manifest["deviceTypes"]));
    let runs_on_tablets = devices.iter().any(|device| device == "tablet" || device == "2in1");
    let (has_widgets, reads_dates) = (has("form"), mentions(&["Date", "dayjs", "systemDateTime"]));
    let events = [
        (has_widgets, &[AddWidgets, TapWidget][..]),
        (runs_on_tablets && mentions(&SCREEN_WORDS), &[OtherScreen]),
        (mentions(&["onDestroy", "onWindowStageDestroy"]), &[Close]),
        (has("backup"), &[BackUp]),
        (mentions(&["wantAgent"]), &[OpenNotification]),
        (mentions(&["onMemoryLevel"]), &[LowMemory]),
        (has("workScheduler"), &[RunWork]),
        (has_widgets, &[UpdateWidgets, TapWidget, TapWidget, TapWidget, RemoveWidgets]),
        (mentions(&LANGUAGE_WORDS), &[OtherLanguage]),
        (reads_dates, &[NextDay, HoursLater, NextWeek, HoursLater, NextMonth]),
    ];
    let wanted = events.into_iter().filter(|(is_wanted, _)| *is_wanted).flat_map(|(_, events)| events);
    links(project, facts).into_iter().chain(wanted.map(|&event| Event::System { event })).collect()
}

/// The address of each skill, and the source's texts that begin with one.
fn links(project: &Project, facts: &Facts) -> Vec<Event> {
    let mut found = Vec::new();
    for ability in project.modules.iter().flat_map(|module| list(&module.manifest["abilities"])) {
        let uris = list(&ability["skills"]).iter().flat_map(|skill| list(&skill["uris"]));
        let declared: Vec<String> = uris.filter_map(address).collect();
        let texts = (0..facts.names.count()).map(|name| facts.text(Name(name)));
        let longer = texts.filter(|text| declared.iter().any(|start| text.starts_with(start) && text != start));
        for uri in declared.iter().map(String::as_str).chain(longer.take(MOST_LINKS)) {
            let link =
                Event::Launch { ability: ability["name"].as_str().map(str::to_owned), uri: Some(uri.to_owned()) };
            found.extend(Some(link).filter(|link| !found.contains(link)));
        }
    }
    found
}

/// None for a skill that takes files, since such an address would name none.
fn address(uri: &Value) -> Option<String> {
    let scheme = uri["scheme"].as_str().filter(|scheme| !scheme.is_empty() && *scheme != "file")?;
    let part = |before: &str, key: &str| uri[key].as_str().map(|it| format!("{before}{}", it.trim_start_matches('/')));
    let path = part("/", "path").or_else(|| part("/", "pathStartWith"));
    let parts = [part("", "host"), part(":", "port"), path];
    Some(format!("{scheme}://{}", parts.into_iter().flatten().collect::<String>()))
}
