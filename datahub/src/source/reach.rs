//! Which code can run at all, and from where.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::is_default;

/// A function, a class, a method or a file's top level, which runs only when other code uses it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Declaration {
    /// The probes of its outermost [`Region`](super::Region)s.
    pub probes: Vec<u32>,
    /// The probes of a few of the places that use it.
    #[serde(skip_serializing_if = "is_default")]
    pub used_by: Vec<u32>,
    /// A method's class, as an index into [`Reach::declarations`].
    #[serde(skip_serializing_if = "is_default")]
    pub class: Option<usize>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Reach {
    /// The probes that nothing leads to, as sorted ranges.
    pub unreachable: Vec<Range<u32>>,
    /// Those that something leads to.
    pub declarations: Vec<Declaration>,
}

impl Reach {
    pub fn is_unreachable(&self, probe: u32) -> bool {
        let next = self.unreachable.get(self.unreachable.partition_point(|range| range.end <= probe));
        next.is_some_and(|range| range.contains(&probe))
    }
}
