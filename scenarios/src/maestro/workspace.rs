//! A folder of flows, and the `config.yaml` that says which of them run and in what order.

use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobMatcher};
use walkdir::WalkDir;

use super::yaml::{Keys, Mistake, Node, Read, documents};
use crate::ScriptError;
use crate::script::read_text;

/// The flows that a folder's Maestro configuration chooses, in order. A folder that has none gives none.
pub fn workspace_flows(dir: &Path) -> Result<Option<Vec<PathBuf>>, ScriptError> {
    let Some(path) = ["config.yaml", "config.yml"].map(|name| dir.join(name)).into_iter().find(|it| it.is_file())
    else {
        return Ok(None);
    };
    let config = documents(&read_text(&path)?).map_err(|cause| ScriptError::of(&path, cause))?;
    let in_file = |Mistake(line, cause)| ScriptError::of(&path, format!("line {line}: {cause}"));
    let mut keys = config.first().unwrap_or(&Node::default()).keys("").map_err(in_file)?;
    // A script may have this name too.
    if keys.take("steps").is_some() {
        return Ok(None);
    }
    let flows = chosen(dir, &mut keys).map_err(in_file)?;
    if flows.is_empty() { Err(ScriptError::of(&path, "it chooses no flow")) } else { Ok(Some(flows)) }
}

fn list(keys: &mut Keys, key: &'static str) -> Read<Vec<String>> {
    keys.take(key).map_or(Ok(Vec::new()), |node| node.texts())
}

fn chosen(dir: &Path, keys: &mut Keys) -> Read<Vec<PathBuf>> {
    let (included, excluded) = (list(keys, "includeTags")?, list(keys, "excludeTags")?);
    let order = list(&mut keys.take("executionOrder").unwrap_or_default().keys("")?, "flowsOrder")?;
    let patterns = Some(list(keys, "flows")?).filter(|patterns| !patterns.is_empty()).unwrap_or(vec!["*".into()]);
    let matcher = |pattern: &String| -> Read<(bool, GlobMatcher)> {
        let glob = pattern.trim_start_matches('!').trim_start_matches("./");
        let glob = GlobBuilder::new(glob).literal_separator(true).build().or_else(|it| keys.refuse(it.to_string()))?;
        Ok((!pattern.starts_with('!'), glob.compile_matcher()))
    };
    let globs: Vec<(bool, GlobMatcher)> = patterns.iter().map(matcher).collect::<Read<_>>()?;
    let mut flows = Vec::new();
    for entry in WalkDir::new(dir).sort_by_file_name().into_iter().flatten() {
        let (path, stem) = (entry.path(), entry.path().file_stem().unwrap_or_default().to_string_lossy());
        let relative = path.strip_prefix(dir).unwrap_or(path);
        let says = |wanted: bool| globs.iter().any(|(includes, glob)| *includes == wanted && glob.is_match(relative));
        let is_yaml = path.extension().is_some_and(|it| it == "yaml" || it == "yml") && path.is_file();
        if !is_yaml || stem == "config" || stem.starts_with('.') || !says(true) || says(false) {
            continue;
        }
        // What is wrong with a flow is said when it is loaded.
        let header = read_text(path).ok().and_then(|text| documents(&text).ok()?.first()?.keys("").ok());
        let tags_and_name = |mut keys: Keys| (list(&mut keys, "tags").ok(), keys.text("name").ok().flatten());
        let (tags, name) = header.map(tags_and_name).unwrap_or_default();
        let has_one_of = |wanted: &[String]| tags.iter().flatten().any(|tag| wanted.contains(tag));
        if (included.is_empty() || has_one_of(&included)) && !has_one_of(&excluded) {
            let place = order.iter().position(|it| *it == stem || Some(it) == name.as_ref());
            flows.push((place.unwrap_or(usize::MAX), path.to_owned()));
        }
    }
    flows.sort_by_key(|(place, _)| *place);
    Ok(flows.into_iter().map(|(_, path)| path).collect())
}
