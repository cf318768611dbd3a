use std::time::Duration;

use serde_json::Value;

use super::*;
use crate::{Choice, Component, Event, Fault, Hub, LogLine, Observation, Screen, StopReason};

const APP: &str = "com.example.tiny";

/// Records steps that go round three pages. Every fourth logs a lot, and every fifth crashes.
fn record(writer: &mut RunWriter, hub: &mut Hub, count: usize) {
    for _ in 0..count {
        let number = hub.steps().len() + 1;
        let label = Component { kind: "Text".into(), text: format!("第 {number}"), ..Component::default() };
        let page = format!("pages/{}", number % 3);
        let line = LogLine { message: format!("line of step {number}"), ..LogLine::default() };
        let seen = Observation {
            screen: Screen { bundle: APP.into(), page, components: vec![label], ..Screen::default() },
            logs: vec![line; if number.is_multiple_of(4) { 30 } else { 1 }],
            faults: Vec::from_iter(number.is_multiple_of(5).then(Fault::default)),
            probes: vec![number as u32],
            ..Observation::default()
        };
        let event = if number == 1 { Event::LAUNCH } else { Event::Back };
        let step = hub.record(Choice::new(event, "test"), seen, Duration::from_millis(number as u64)).clone();
        writer.append(&step, hub.screen()).unwrap();
    }
}

fn started(dir: &Path, steps: usize) -> (RunWriter, Hub) {
    let mut writer = RunWriter::create(dir, RunInfo { app: APP.into(), ..RunInfo::default() }, false).unwrap();
    let mut hub = Hub::new(APP);
    record(&mut writer, &mut hub, steps);
    (writer, hub)
}

fn finished(dir: &Path, steps: usize) -> RunFolder {
    let ending = Ending { reason: StopReason::Steps, detail: None, steps, seconds: 1.0 };
    started(dir, steps).0.finish(ending, |_| Criteria::default()).unwrap()
}

#[test]
fn a_stored_run_rebuilds_its_hub() {
    let dir = tempfile::tempdir().unwrap();
    let (_writer, hub) = started(dir.path(), 12);
    let run = RunFolder::open(dir.path()).unwrap();
    assert_eq!(run.restore(Hub::new(APP)).unwrap().steps(), hub.steps());

    let summary = run.summary();
    assert_eq!((summary.graph.states, summary.graph.transitions), (3, hub.graph().transition_count()));
    assert_eq!((summary.faults[0].count, summary.faults[0].first_step), (2, 5));
    assert_eq!((summary.stop_reason, summary.coverage.lines, summary.coverage.pages.total), (None, None, None));
}

#[test]
fn a_run_cut_at_any_byte_resumes_to_the_same_steps() {
    let dir = tempfile::tempdir().unwrap();
    let expected = started(dir.path(), 6).1;
    let lines = fs::read(dir.path().join(STEPS)).unwrap();
    for cut in (0..lines.len()).step_by(37) {
        fs::write(dir.path().join(STEPS), &lines[..cut]).unwrap();
        let run = RunFolder::open(dir.path()).unwrap();
        assert_eq!(run.steps().len(), lines[..cut].iter().filter(|&&byte| byte == b'\n').count());

        let mut hub = run.restore(Hub::new(APP)).unwrap();
        record(&mut RunWriter::resume(&run).unwrap(), &mut hub, 6 - run.steps().len());
        let resumed = RunFolder::open(dir.path()).unwrap();
        assert_eq!(resumed.damage(), [""; 0]);
        assert_eq!(resumed.restore(Hub::new(APP)).unwrap().steps(), expected.steps());
    }
}

#[test]
fn damage_to_any_file_is_a_warning_that_names_it() {
    for name in [INFO, STEPS, SCREENS, SOURCE, MEASUREMENTS] {
        let dir = tempfile::tempdir().unwrap();
        finished(dir.path(), 6);
        fs::write(dir.path().join(name), b"{\"\xff").unwrap();
        let warnings = RunFolder::open(dir.path()).unwrap().summary().warnings;
        assert!(warnings[0].contains(name), "{name}: {warnings:?}");
    }
}

#[test]
fn a_newer_format_is_refused() {
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join(INFO), r#"{ "format": 2, "app": { "bundle": "x" } }"#).unwrap();
    assert!(matches!(RunFolder::open(dir.path()), Err(RunError::Newer { found: 2, .. })));
}

#[test]
fn only_a_runs_own_files_are_ever_replaced() {
    let dir = tempfile::tempdir().unwrap();
    let notes = dir.path().join("notes.txt");
    fs::write(&notes, "mine").unwrap();
    assert!(matches!(RunWriter::create(dir.path(), RunInfo::default(), true), Err(RunError::Occupied(_))));
    assert!(matches!(RunWriter::create(&notes, RunInfo::default(), true), Err(RunError::Occupied(_))));

    fs::remove_file(&notes).unwrap();
    finished(dir.path(), 6);
    fs::write(&notes, "mine").unwrap();
    let again = finished(dir.path(), 2);
    assert_eq!((again.steps().len(), notes.exists(), dir.path().join(FAULTS).exists()), (2, true, false));
}

#[test]
fn a_second_writer_is_refused() {
    let dir = tempfile::tempdir().unwrap();
    let _first = started(dir.path(), 2);
    assert!(matches!(RunWriter::create(dir.path(), RunInfo::default(), true), Err(RunError::Busy(_))));
    assert_eq!(RunFolder::open(dir.path()).unwrap().steps().len(), 2);
}

#[test]
fn merging_adds_steps_and_faults_but_not_states() {
    let dir = tempfile::tempdir().unwrap();
    let [first, second] = [("a", 6), ("b", 10)].map(|(name, steps)| finished(&dir.path().join(name), steps));
    let merged = merge_runs(&first, &[second.dir()], &dir.path().join("both"), false).unwrap();
    let summary = merged.summary();
    assert_eq!((summary.steps, summary.graph.states, summary.faults[0].count), (16, 3, 3));
    assert_eq!(merged.steps().iter().flat_map(|step| &step.new_probes).count(), 10);
}

#[test]
fn merging_names_the_files_that_differ() {
    let dir = tempfile::tempdir().unwrap();
    let [first, crlf, changed] = [("a", "x\ny"), ("b", "x\r\ny"), ("c", "x\nz")].map(|(name, text)| {
        let source = RunSource { files: [("Cart.ets".into(), text.into())].into(), ..RunSource::default() };
        started(&dir.path().join(name), 1).0.save_source(&source).unwrap();
        RunFolder::open(dir.path().join(name)).unwrap()
    });
    check_same_source(&first, &crlf).unwrap();
    assert!(first.source_key() == crlf.source_key() && first.source_key() != changed.source_key());
    assert!(check_same_source(&first, &changed).unwrap_err().to_string().contains("differ in Cart.ets"));
}

/// Fields may be added to a summary, but none may change or go.
fn assert_kept(then: &Value, now: &Value) {
    match then {
        Value::Object(fields) => fields.iter().for_each(|(name, value)| assert_kept(value, now.get(name).expect(name))),
        Value::Array(items) => {
            assert_eq!(Some(items.len()), now.as_array().map(Vec::len));
            items.iter().enumerate().for_each(|(index, item)| assert_kept(item, &now[index]));
        }
        _ => assert_eq!(then, now),
    }
}

#[test]
fn a_folder_of_format_1_gives_the_summary_that_it_was_written_with() {
    let dir = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/run-1");
    let run = RunFolder::open(&dir).unwrap();
    assert_eq!(run.damage(), [""; 0]);
    assert_kept(&read_versioned(&dir.join(SUMMARY)).unwrap(), &serde_json::to_value(run.summary()).unwrap());

    let steps: Vec<_> = run.whole_steps().map(|whole| whole.unwrap()).collect();
    assert!(steps[0].1.components.iter().any(|component| component.text == "Crash"));
    assert!(steps.iter().any(|(step, _)| run.has_packed_logs(step) && !step.logs.is_empty()));
    assert!(run.measurements().is_some() && run.screenshots().count() > 0 && run.repro(1).is_some());
}

#[test]
fn a_campaign_of_format_1_opens() {
    let campaign = Campaign::open(&Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures")).unwrap();
    let folders: Vec<_> =
        campaign.entries.iter().map(|entry| (entry.folder.as_deref(), entry.error.is_some())).collect();
    assert_eq!(folders, [(Some("run-1"), false), (None, true)]);
}
