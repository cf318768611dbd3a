//! Splits a spec file into cases and their sections.

use crate::Outcome;

#[derive(Clone, Default)]
pub struct Case {
    pub name: String,
    /// A later section replaces an earlier one of the same name.
    pub sections: Vec<(String, String)>,
}

impl Case {
    pub fn section(&self, name: &str) -> Option<&str> {
        self.sections.iter().rfind(|(known, _)| known == name).map(|(_, text)| text.as_str())
    }

    pub fn json(&self, name: &str) -> Outcome<serde_json::Value> {
        hapscope_files::parse_json5(self.section(name).unwrap_or("{}"))
            .map_err(|error| format!("section {name}: {error}").into())
    }
}

pub fn parse(text: &str) -> Vec<Case> {
    let mut cases = vec![Case::default()];
    let mut in_section = false;
    for line in text.lines() {
        if let Some(name) = line.strip_prefix("=== ") {
            cases.push(Case { name: name.to_owned(), sections: cases[0].sections.clone() });
            in_section = false;
            continue;
        }
        let sections = &mut cases.last_mut().expect("there is a first case").sections;
        if let Some(name) = line.strip_prefix("--- ") {
            sections.push((name.trim().to_owned(), String::new()));
            in_section = true;
        } else if let Some((_, text)) = sections.last_mut().filter(|_| in_section) {
            text.extend([line, "\n"]);
        }
    }
    // The first holds only what the others share.
    cases.split_off(usize::from(cases.len() > 1))
}
