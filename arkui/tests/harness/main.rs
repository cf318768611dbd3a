//! Runs the specs in `tests/specs`. `tests/README.md` gives their format.

mod app;
mod compiled;
mod modelled;
mod screen;
mod session;
mod spec;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use self::session::Session;
use self::spec::Case;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let outcome = match args.as_slice() {
        [flag, project, steps @ ..] if flag == "--project" => run_project(Path::new(project), steps),
        [flag] if flag == "--write-docs" => modelled::write(),
        _ if args.iter().any(|arg| arg == "--list") => Ok(()),
        _ => run_specs(args.iter().filter(|arg| !arg.starts_with('-')).collect()),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run_project(project: &Path, steps: &[String]) -> Outcome {
    let files = app::read_project(project)?;
    Session::launch(&files, &serde_json::Value::Null)?.run(steps.iter().map(String::as_str))
}

fn run_case(case: &Case) -> Outcome {
    let mut session = Session::launch(&app::files(case)?, &case.json("device")?)?;
    if case.section("main").is_some() {
        session.finish_main()?;
    } else if case.section("steps").is_none() {
        return Err("the case has neither `main` nor `steps`".into());
    }
    session.run(["before", "steps"].into_iter().flat_map(|name| case.section(name).unwrap_or_default().lines()))
}

fn run_specs(wanted: Vec<&String>) -> Outcome {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/specs");
    let (given, filters): (Vec<&String>, Vec<&String>) = wanted.iter().partition(|arg| Path::new(arg).is_file());
    let mut paths: Vec<PathBuf> = given.iter().map(PathBuf::from).collect();
    if paths.is_empty() {
        let entries = walkdir::WalkDir::new(&folder).sort_by_file_name().into_iter().flatten();
        paths =
            entries.map(|entry| entry.into_path()).filter(|path| path.extension() == Some("spec".as_ref())).collect();
    }
    let (mut passed, mut failed) = (0, 0);
    let mut run = |name: &str, test: &dyn Fn() -> Outcome| {
        if !filters.is_empty() && !filters.iter().any(|filter| name.contains(*filter)) {
            return;
        }
        match test() {
            Ok(()) => passed += 1,
            Err(error) => {
                println!("FAILED {name}\n{error}\n");
                failed += 1;
            }
        }
    };
    for path in paths {
        let file = path.strip_prefix(&folder).unwrap_or(&path).to_string_lossy().replace('\\', "/");
        for case in spec::parse(&std::fs::read_to_string(&path)?) {
            run(&format!("{file}: {}", case.name), &|| run_case(&case));
        }
    }
    if given.is_empty() {
        run(modelled::NAME, &modelled::check);
    }
    println!("specs: {passed} passed, {failed} failed");
    match (passed, failed) {
        (0, 0) => Err("no spec matches".into()),
        (_, 0) => Ok(()),
        _ => Err("some specs failed".into()),
    }
}
