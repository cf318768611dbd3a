//! A file that was saved from a device, told by its content.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use hapscope_datahub::{Fault, Screen};
use serde_json::{Value, json};

use crate::listings::{Ports, Running};
use crate::{Package, parse_fault_log, parse_layout};

/// A phone keeps 20 MiB of fault logs in all, and dumps are far smaller. Packages are not read whole.
const MAX_MEGABYTES: u64 = 64;

/// What a file from a device holds.
#[derive(Debug)]
pub enum Capture {
    /// A layout dump.
    Screen(Screen),
    /// A fault log.
    Fault(Fault),
    /// A HAP, an HSP, or the modules of an `.app` as one.
    Package(Package),
    /// The output of `aa dump`.
    Running(Running),
    /// The output of `netstat`.
    Ports(Ports),
}

impl Capture {
    /// Tells a file's kind by its content, since logs and dumps are saved under any name. An error names the file.
    pub fn read(path: &Path) -> Result<Self, String> {
        let refuse = |cause: &dyn std::fmt::Display| format!("{}: {cause}", path.display());
        if path.is_dir() {
            return Err(refuse(&"this is a folder; name a file in it, or use `hapscope graph` for a project"));
        }
        let mut start = [0; 2];
        if path.is_file()
            && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && start == *b"PK"
        {
            let mut modules = Package::open_all(path).map_err(|error| error.to_string())?;
            modules.sort_by_key(|module| module.kind != "entry");
            let whole = modules.into_iter().reduce(|mut whole, Package { app, pages, .. }| {
                whole.app.modules.extend(app.modules);
                whole.app.abilities.extend(app.abilities);
                whole.app.permissions.extend(app.permissions);
                whole.pages.extend(pages);
                whole
            });
            return Ok(Self::Package(whole.unwrap_or_default()));
        }
        let text = hapscope_files::read_text(path, MAX_MEGABYTES).map_err(|error| error.to_string())?;
        let text = text.replace("\r\n", "\n");
        if text.trim_start().starts_with(['{', '[']) {
            return parse_layout(&text).map(Self::Screen).map_err(|cause| refuse(&cause));
        }
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let capture = parse_fault_log(&name, &text)
            .map(Self::Fault)
            .or_else(|| Running::parse(&text).map(Self::Running))
            .or_else(|| Ports::parse(&text).map(Self::Ports));
        capture.ok_or_else(|| refuse(&"this is no layout dump, fault log, HAP, or output of `aa dump` or `netstat`"))
    }

    /// What `hapscope inspect --json` prints.
    pub fn to_json(&self) -> Value {
        let (kind, content) = match self {
            Self::Screen(screen) => ("screen", json!(screen)),
            Self::Package(package) => ("package", json!(package)),
            Self::Running(running) => ("running", json!(running)),
            Self::Ports(ports) => ("ports", json!(ports)),
            Self::Fault(fault) => {
                let context: serde_json::Map<_, _> =
                    fault.context.iter().map(|(name, value)| (name.clone(), json!(value))).collect();
                let content = json!({
                    "kind": fault.kind, "name": fault.name, "message": fault.message, "cause": fault.cause(),
                    "location": fault.culprit().map(ToString::to_string), "frames": fault.frames, "context": context,
                });
                ("fault", content)
            }
        };
        json!({ "format": 1, "kind": kind, kind: content })
    }
}

impl Package {
    /// What a person would ask of a package, each with its label.
    pub fn facts(&self) -> Vec<(&'static str, String)> {
        let app = &self.app;
        let build = if app.debug { "debug build" } else { "release build: on a phone it has no code coverage" };
        let abilities: Vec<_> = app.abilities.iter().map(|ability| ability.name.as_str()).collect();
        vec![
            ("App", format!("{} {} ({build})", app.bundle, app.version)),
            ("Module", format!("{} ({})", app.modules.join(", "), self.kind)),
            ("Abilities", abilities.join(", ")),
            ("Pages", self.pages.join(", ")),
            ("Permissions", app.permissions.join(", ")),
            ("Code", if self.has_bytecode { "bytecode" } else { "no bytecode" }.to_owned()),
            ("System APIs", self.system_modules.join(", ")),
            ("Libraries", self.libraries.join(", ")),
            ("Needs a phone", self.obstacle.clone().unwrap_or_default()),
        ]
    }
}
