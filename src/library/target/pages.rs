//! What the virtual device can open directly: pages, destinations and `@Preview` components.

use hapscope_datahub::{NodeKind, RunSource};

use crate::{Error, Result};

/// Each one's name, and what the device knows it by. A component is `FILE#STRUCT`, or `STRUCT` if that is clear.
fn all(source: Option<&RunSource>) -> Vec<(String, String)> {
    let nodes = source.iter().flat_map(|source| &source.maps.graph.nodes);
    let pages = nodes.filter(|node| matches!(node.kind, NodeKind::Page | NodeKind::Destination));
    let mut all = Vec::from_iter(pages.map(|node| (node.name.clone(), node.name.clone())));
    let mut previews = Vec::new();
    for (path, text) in source.iter().flat_map(|source| &source.files) {
        previews.extend(hapscope_arkts::previews(path, text).into_iter().map(|it| (format!("{path}#{it}"), it)));
    }
    for (whole, name) in &previews {
        let is_clear = previews.iter().filter(|it| it.1 == *name).count() == 1 && all.iter().all(|it| it.0 != *name);
        all.push((if is_clear { name } else { whole }.clone(), whole.clone()));
    }
    all
}

pub fn names(source: Option<&RunSource>) -> Vec<String> {
    all(source).into_iter().map(|(name, _)| name).collect()
}

/// What has the virtual device open one of them after it has started the app.
pub fn address(source: Option<&RunSource>, name: &str, is_phone: bool) -> Result<String> {
    if is_phone {
        return Err(Error::input("--page needs the virtual device; on a phone, use --uri or a --setup script"));
    }
    let found = all(source).into_iter().find(|(short, whole)| short == name || whole == name);
    if source.is_some() && found.is_none() {
        return Err(Error::Input(format!("the app has no page `{name}`; it has {}", names(source).join(", "))));
    }
    Ok(format!("{}{}", hapscope_hdc_shim::PAGE_ADDRESS, found.as_ref().map_or(name, |(_, whole)| whole)))
}
