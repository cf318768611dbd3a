//! What the user asked of a run, beyond having no faults.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::CoverageSummary;
use crate::{Ratio, is_default};

/// The run folder keeps these, so that every report of a run gives the verdict that its command gave.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Criteria {
    /// The causes of the faults and findings that the baseline lists.
    #[serde(skip_serializing_if = "is_default")]
    pub known: BTreeSet<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub fail_under: Vec<Floor>,
    /// The checks whose findings fail the run.
    #[serde(skip_serializing_if = "is_default")]
    pub fail_on: Vec<String>,
}

const MEASURES: [&str; 8] =
    ["lines", "changed_lines", "statements", "branches", "functions", "blocks", "pages", "abilities"];

/// The least coverage that passes, written as `60` for lines or as `branches=40`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
#[non_exhaustive]
pub struct Floor {
    pub measure: String,
    pub percent: f64,
}

impl Floor {
    /// The coverage that this is a floor for, if it was measured.
    pub fn measured(&self, all: &CoverageSummary) -> Option<Ratio> {
        let ratios = [
            all.lines,
            all.changed_lines,
            all.statements,
            all.branches,
            all.functions,
            all.blocks,
            all.pages.ratio(),
            all.abilities.ratio(),
        ];
        MEASURES.into_iter().zip(ratios).find(|(name, _)| *name == self.measure)?.1
    }

    /// What was not measured does not meet a floor.
    pub fn is_met(&self, coverage: &CoverageSummary) -> bool {
        self.measured(coverage).is_some_and(|ratio| ratio.percent().is_none_or(|reached| reached >= self.percent))
    }
}

impl FromStr for Floor {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, number) = text.split_once('=').unwrap_or(("lines", text));
        let measure = MEASURES.into_iter().find(|measure| *measure == name.trim());
        let percent = number.trim().trim_end_matches('%').parse().ok().filter(|share| (0.0..=100.0).contains(share));
        Ok(Self {
            measure: measure.ok_or_else(|| format!("{name:?} is not one of {}", MEASURES.join(", ")))?.to_owned(),
            percent: percent.ok_or_else(|| format!("{number:?} is not a percentage from 0 to 100"))?,
        })
    }
}

impl fmt::Display for Floor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.measure, self.percent)
    }
}

impl TryFrom<String> for Floor {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Floor> for String {
    fn from(floor: Floor) -> Self {
        floor.to_string()
    }
}
