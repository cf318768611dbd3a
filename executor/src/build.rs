//! Building a project into packages, with the user's `ohpm` and `hvigorw`.

use std::ffi::OsStr;
use std::fs;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use hapscope_files::{JSON_MEGABYTES, parse_json5, read_text, replace};
use serde_json::Value;
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::app::Package;
use crate::error::{Error, Result};
use crate::tools::{HVIGORW, OHPM, environment};

const PROFILE: &str = "build-profile.json5";
const TOOL_TIME: Duration = Duration::from_secs(3600);
/// A tool's reason for failing is at the end of what it printed.
const SHOWN_LINES: usize = 40;

/// A module that is built into a package of its own.
#[derive(Debug, Clone)]
pub struct BuildModule {
    /// Its name in the build profile.
    pub name: String,
    /// The target that the product takes of it.
    pub target: String,
    /// Its folder, from the copy's root.
    pub folder: PathBuf,
    /// Whether it is a shared library, an HSP.
    pub is_shared: bool,
}

/// A debug build of a copy of a project.
#[derive(Debug, Clone)]
pub struct Build {
    /// The copy, which is written to.
    pub folder: PathBuf,
    /// The project itself, from which the relative paths of its signing settings start.
    pub original: PathBuf,
    /// The product to build.
    pub product: String,
    /// The modules to build.
    pub modules: Vec<BuildModule>,
    /// The modules whose tests are built too, each into a package of its own. Any library counts as shared here.
    pub tested: Vec<BuildModule>,
    /// Raised to end the build.
    pub interrupt: Arc<AtomicBool>,
}

impl Build {
    /// A folder to build in, which is deleted when it is dropped.
    pub fn temporary_folder() -> Result<TempDir> {
        let temp = std::env::temp_dir();
        let drive = std::env::var_os("SystemDrive").map(|drive| Path::new(&drive).join(std::path::MAIN_SEPARATOR_STR));
        let parents = if cfg!(windows) { short_parents(&temp, std::env::home_dir(), drive) } else { Vec::new() };
        let make = |parent: &PathBuf| tempfile::Builder::new().prefix("hs-").rand_bytes(4).tempdir_in(parent);
        let short = parents.iter().find_map(|parent| make(parent).ok());
        short.map_or_else(|| make(&temp).map_err(|error| Error::file(&temp, error)), Ok)
    }

    /// Fetches the dependencies and builds. Gives each module's package, signed if the project signs.
    pub fn run(&self) -> Result<Vec<Package>> {
        let (ohpm, hvigorw) = (OHPM.require()?, HVIGORW.require()?);
        let path = self.folder.join(PROFILE);
        let as_copied = fs::read(&path).map_err(|error| Error::file(self.original.join(PROFILE), error))?;
        self.adapt_profile()?;
        let built = self.build(&ohpm, &hvigorw);
        // Left as it is, it would pass for an edit of the user's when the copy is next written.
        replace(&path, as_copied)?;
        built
    }

    fn build(&self, ohpm: &Path, hvigorw: &Path) -> Result<Vec<Package>> {
        self.execute(ohpm, &["install", "--all"])?;
        let product = format!("product={}", self.product);
        // One call takes modules of one type.
        for (is_shared, task) in [(true, "assembleHsp"), (false, "assembleHap")] {
            let modules = self.modules.iter().filter(|module| module.is_shared == is_shared);
            let targets = Vec::from_iter(modules.map(|module| format!("{}@{}", module.name, module.target)));
            let modules = format!("module={}", targets.join(","));
            let mut arguments = vec!["--mode", "module", "-p", &product, "-p", &modules];
            arguments.extend(["-p", "buildMode=debug", "-p", "debugLine=true", task, "--no-daemon"]);
            if !targets.is_empty() {
                self.execute(hvigorw, &arguments)?;
            }
        }
        let outputs = self.modules.iter().map(|module| self.output_of(module, false));
        let mut packages = outputs.map(|file| Package::open(&file?)).collect::<Result<Vec<_>>>()?;
        for module in &self.tested {
            let target = format!("module={}@ohosTest", module.name);
            let mut arguments = vec!["--mode", "module", "-p", &product, "-p", &target, "-p", "isOhosTest=true"];
            let task = if module.is_shared { "genOnDeviceTestHap" } else { "assembleHap" };
            arguments.extend(["-p", "buildMode=test", task, "--no-daemon"]);
            self.execute(hvigorw, &arguments)?;
            packages.push(Package::open(&self.output_of(module, true)?)?);
        }
        for shared in self.dependencies_hsps() {
            let shared = Package::open(&shared)?;
            let is_own = packages.first().is_some_and(|main| main.app.bundle == shared.app.bundle);
            if is_own && packages.iter().all(|package| package.app.modules != shared.app.modules) {
                packages.push(shared);
            }
        }
        Ok(packages)
    }

    /// The HSPs that came with dependencies, which hvigor has signed for this app. The best of each module comes first.
    fn dependencies_hsps(&self) -> Vec<PathBuf> {
        let owners = [Path::new("")].into_iter().chain(self.modules.iter().chain(&self.tested).map(|it| &*it.folder));
        let builds = owners.map(|owner| self.folder.join(owner).join("build"));
        let caches = builds.flat_map(|build| [build.join("cache").join(&self.product), build.join(&self.product)]);
        let files = caches.flat_map(|cache| WalkDir::new(cache).max_depth(6)).flatten().map(|entry| entry.into_path());
        let is_remote = |file: &PathBuf| file.iter().any(|name| name == "remote_hsp") && file.is_file();
        let mut files = Vec::from_iter(files.filter(|file| file.extension() == Some("hsp".as_ref())).filter(is_remote));
        // A folder that is kept between builds may still hold an older version.
        let age = |file: &PathBuf| std::cmp::Reverse(fs::metadata(file).and_then(|it| it.modified()).ok());
        files.sort_by_cached_key(|file| (!file.to_string_lossy().ends_with("-signed.hsp"), age(file)));
        files
    }

    /// Checks the product's name, and points the signing settings at the original's keys, which may lie outside it.
    fn adapt_profile(&self) -> Result<()> {
        let (path, shown) = (self.folder.join(PROFILE), self.original.join(PROFILE));
        let mut profile =
            parse_json5(&read_text(&path, JSON_MEGABYTES)?).map_err(|error| Error::file(&shown, error))?;
        let products = profile["app"]["products"].as_array().into_iter().flatten();
        let products: Vec<&str> = products.filter_map(|product| product["name"].as_str()).collect();
        if !products.is_empty() && !products.contains(&self.product.as_str()) {
            let cause = format!("there is no product `{}`; the products are {}", self.product, products.join(", "));
            return Err(Error::file(shown, cause));
        }
        let Some(configs) = profile.pointer_mut("/app/signingConfigs").and_then(Value::as_array_mut) else {
            return Ok(());
        };
        for config in configs {
            for key in ["/material/storeFile", "/material/profile", "/material/certpath"] {
                if let Some(Value::String(file)) = config.pointer_mut(key) {
                    *file = self.original.join(&*file).to_string_lossy().into_owned();
                }
            }
        }
        Ok(replace(&path, format!("{profile:#}\n"))?)
    }

    fn execute(&self, tool: &Path, arguments: &[&str]) -> Result<()> {
        let tool = std::path::absolute(tool).map_err(|error| Error::file(tool, error))?;
        let failed = |error| Error::file(&tool, error);
        // A file, not a pipe: a daemon that the tool leaves behind would hold a pipe open.
        let mut log = tempfile::tempfile().map_err(failed)?;
        let mut command = Command::new(&tool);
        command.args(arguments).envs(environment(&tool)).current_dir(&self.folder).stdin(Stdio::null());
        command.stdout(log.try_clone().map_err(failed)?).stderr(log.try_clone().map_err(failed)?);
        let (mut child, began) = (command.spawn().map_err(failed)?, Instant::now());
        let ending = loop {
            let status = child.try_wait().map_err(failed)?;
            let is_interrupted = self.interrupt.load(Ordering::Relaxed);
            match status {
                Some(status) if status.success() => return Ok(()),
                Some(status) if !is_interrupted => break status.to_string(),
                None if !is_interrupted && began.elapsed() < TOOL_TIME => std::thread::sleep(Duration::from_millis(50)),
                _ => {
                    let _ = child.kill().and_then(|()| child.wait());
                    if is_interrupted {
                        return Err(Error::Interrupted);
                    }
                    break "it was stopped after an hour".to_owned();
                }
            }
        };
        let mut printed = Vec::new();
        log.rewind().and_then(|()| log.read_to_end(&mut printed)).map_err(failed)?;
        let name = tool.file_stem().unwrap_or_default().to_string_lossy();
        let output = format!("{}\n({ending})", last_lines(&String::from_utf8_lossy(&printed)));
        Err(Error::Build { command: format!("{name} {}", arguments.join(" ")), output })
    }

    /// Packages lie in `build/<product>/outputs/<target>/`.
    fn output_of(&self, module: &BuildModule, is_test: bool) -> Result<PathBuf> {
        let outputs = self.folder.join(&module.folder).join("build").join(&self.product).join("outputs");
        let outputs = outputs.join(if is_test { "ohosTest" } else { &module.target });
        let extension = OsStr::new(if module.is_shared && !is_test { "hsp" } else { "hap" });
        let files = fs::read_dir(&outputs).into_iter().flatten().flatten().map(|entry| entry.path());
        let rank = |file: &PathBuf| {
            (file.file_stem().is_some_and(|it| it.to_string_lossy().ends_with("-unsigned")), file.clone())
        };
        let best = files.filter(|file| file.extension() == Some(extension)).min_by_key(rank);
        best.ok_or_else(|| Error::file(outputs, format!("hvigor left no package of the module `{}`", module.name)))
    }
}

/// Where to build on Windows, best first: there hvigor refuses a path of over 259 characters, or with Chinese in it.
///
/// The drive's root comes last, since other users can read what lies there.
fn short_parents(temp: &Path, home: Option<PathBuf>, drive: Option<PathBuf>) -> Vec<PathBuf> {
    let mut parents = Vec::from_iter(home.into_iter().chain([temp.to_owned()]));
    parents.sort_by_key(|parent| parent.as_os_str().len());
    parents.into_iter().chain(drive).filter(|parent| parent.as_os_str().is_ascii()).collect()
}

/// The end of a tool's output, without its colours.
fn last_lines(printed: &str) -> String {
    let mut pieces = printed.split('\u{1b}');
    let first = pieces.next().unwrap_or_default();
    let rest = pieces.map(|piece| piece.split_once(|c: char| c.is_ascii_alphabetic()).map_or("", |(_, text)| text));
    let plain: String = std::iter::once(first).chain(rest).collect();
    let lines: Vec<&str> = plain.lines().filter(|line| !line.trim().is_empty()).collect();
    lines[lines.len().saturating_sub(SHOWN_LINES)..].join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_windows_a_build_goes_to_a_short_path_without_chinese() {
        let best = |user: &str| {
            let home = format!(r"C:\Users\{user}");
            let temp = format!(r"{home}\AppData\Local\Temp");
            short_parents(temp.as_ref(), Some(home.into()), Some(r"C:\".into())).remove(0)
        };
        assert_eq!([best("mei"), best("李梅")], [r"C:\Users\mei", r"C:\"].map(PathBuf::from));
    }
}
