//! What a campaign says of its apps together. None of it is yet [`printable`](super::printable).

use hapscope_datahub::{Shard, SharedFault, plural};

use super::fault_line;

const MAX_LISTED: usize = 10;

/// A line for each of the most widespread faults of libraries.
pub fn shared_faults(faults: &[SharedFault]) -> String {
    let line = |SharedFault { library, title, apps, .. }: &SharedFault| {
        format!("{} crash in {} ({}): {}\n", plural(apps.len(), "app"), library.name, library.place, fault_line(title))
    };
    faults.iter().take(MAX_LISTED).map(line).collect()
}

/// Says which shards a merged campaign lacks, if any.
pub fn missing_shards(shards: &[Shard]) -> Option<String> {
    let named = Vec::from_iter(shards.iter().take(MAX_LISTED).map(|&shard| String::from(shard))).join(", ");
    let more = if shards.len() > MAX_LISTED { ", ..." } else { "" };
    (!shards.is_empty()).then(|| format!("the campaign lacks {}: {named}{more}", plural(shards.len(), "shard")))
}
