//! The folder that a report is written to: its pages, its script and style sheet, its data and its pictures.

use std::borrow::Cow;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use minijinja::value::{Serde, Value};
use rust_embed::Embed;
use serde::Serialize;

use super::words::{self, LANGUAGES};
use crate::error::{Error, Result, io_at};

/// It is written first, and marks the folder as a report.
const STYLE: &str = "hapscope.css";
const SCRIPT: &str = "hapscope.js";
const DATA: &str = "data";
const PICTURES: &str = "pictures";
/// The folders of the two reports in a comparison.
pub(super) const COMPARED: [&str; 2] = ["before", "after"];

#[derive(Embed)]
#[folder = "web"]
struct Web;

/// A file of the `web` folder.
pub(super) fn asset(name: &str) -> Option<String> {
    Web::get(name).map(|file| String::from_utf8_lossy(&file.data).into_owned())
}

pub(super) struct Site {
    dir: PathBuf,
}

impl Site {
    /// Starts a report in `dir`, which must be new, empty, an earlier report, or the report's own place, `home`.
    pub fn create(dir: &Path, home: &Path) -> Result<Self> {
        if hapscope_files::is_occupied(dir) && dir != home && !dir.join(STYLE).is_file() {
            return Err(Error::Occupied(dir.to_owned()));
        }
        fs::create_dir_all(dir).map_err(io_at(dir))?;
        if dir.join(STYLE).is_file() {
            // A comparison holds two reports, which could not be known for ours once their pages had gone.
            let inner = COMPARED.map(|name| dir.join(name)).into_iter().filter(|inner| inner.join(STYLE).is_file());
            inner.chain([dir.to_owned()]).try_for_each(|dir| hapscope_datahub::clear_report(&dir))?;
        }
        let site = Self { dir: dir.to_owned() };
        site.write(STYLE, joined("style/", ".css").as_bytes())?;
        site.write(SCRIPT, script().as_bytes())?;
        for folder in [DATA, PICTURES].map(|name| dir.join(name)) {
            fs::create_dir_all(&folder).map_err(io_at(&folder))?;
        }
        Ok(site)
    }

    /// Writes a piece of data for the page to load when it needs it. A page from disk can load only scripts.
    pub fn data(&self, name: &str, value: &impl Serialize) -> Result<()> {
        let file = format!("{DATA}/{name}.js");
        let mut script = format!("hapscopeData('{name}',").into_bytes();
        serde_json::to_writer(&mut script, value)
            .map_err(|cause| io_at(&self.dir.join(&file))(io::Error::from(cause)))?;
        script.extend(b");\n");
        self.write(&file, &script)
    }

    /// Brings in a picture, so that the report can be moved by itself, and gives its address. A link takes no room.
    pub fn picture(&self, from: &Path, name: &str) -> Option<String> {
        let extension = if from.extension().is_some_and(|it| it == "png") { "png" } else { "jpeg" };
        let address = format!("{PICTURES}/{name}.{extension}");
        let to = self.dir.join(&address);
        fs::symlink_metadata(from).ok().filter(fs::Metadata::is_file)?;
        fs::hard_link(from, &to).or_else(|_| fs::copy(from, &to).map(drop)).ok()?;
        Some(address)
    }

    /// Fills in a template once for each language, and gives the path of the first page.
    pub fn pages(&self, template: &str, context: &serde_json::Value) -> Result<PathBuf> {
        let context = Value::from(Serde(context));
        for language in &LANGUAGES {
            let page = words::environment(language).get_template(template)?.render(context.clone())?;
            self.write(language.page, page.as_bytes())?;
        }
        Ok(self.dir.join(LANGUAGES[0].page))
    }

    fn write(&self, name: &str, content: &[u8]) -> Result<()> {
        let path = self.dir.join(name);
        fs::write(&path, content).map_err(io_at(&path))
    }
}

/// The files of a folder of `web`, by name, as one.
fn joined(folder: &str, extension: &str) -> String {
    let mut names: Vec<Cow<'_, str>> =
        Web::iter().filter(|name| name.starts_with(folder) && name.ends_with(extension)).collect();
    names.sort();
    names.iter().filter_map(|name| asset(name)).collect()
}

/// The script's modules as one plain script, since a page from disk may not load modules. They then share one scope,
/// so their top-level names must differ, and at the top level they may only declare; `start` runs last.
fn script() -> String {
    let mut script = String::from("(() => {\n'use strict';\n");
    let mut in_import = false;
    for line in joined("script/", ".js").lines() {
        in_import |= line.starts_with("import ");
        if !in_import {
            script.extend([line.strip_prefix("export ").unwrap_or(line), "\n"]);
        }
        in_import &= !line.ends_with(';');
    }
    script + "start();\n})();\n"
}
