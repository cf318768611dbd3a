//! What the name of a record says of its file, and which record an import names.

use hapscope_arkts::{join, parent};

/// Whose file a record is, and its path there without an extension.
pub(super) enum Origin<'a> {
    /// Of the module that was compiled.
    Own(String),
    /// Of a package that was merged in. Older builds give no version for a package of the project's own.
    Merged { package: &'a str, version: &'a str, inner: String },
    /// Below `oh_modules`, in an older build.
    Installed(&'a str),
}

/// Splits `@scope/name/inner` after the package's name.
fn split_package(path: &str) -> (&str, &str) {
    let end = path.match_indices('/').nth(usize::from(path.starts_with('@')));
    end.map_or((path, ""), |(at, _)| (&path[..at], &path[at + 1..]))
}

/// `own` has the names that the compiled module goes by.
pub(super) fn origin<'a>(record: &'a str, own: &[&str]) -> Origin<'a> {
    if let [_bundle, path, version] = record.split('&').collect::<Vec<_>>()[..] {
        return match split_package(path) {
            (package, inner) if version.is_empty() || own.contains(&package) => Origin::Own(inner.into()),
            (package, inner) => Origin::Merged { package, version, inner: inner.into() },
        };
    }
    let parts: Vec<&str> = record.splitn(3, '/').collect();
    let from_root =
        |inner: &str| if inner.starts_with("ets/") { format!("src/main/{inner}") } else { inner.to_owned() };
    match parts[..] {
        [first, ..] if first.starts_with("pkg_modules") || first == "node_modules" => {
            Origin::Installed(record[first.len()..].trim_start_matches('/'))
        }
        [_bundle, module, inner] => match module.split_once('@') {
            Some((_, package)) => Origin::Merged { package, version: "", inner: from_root(inner) },
            None => Origin::Own(from_root(inner)),
        },
        _ => Origin::Own(record.to_owned()),
    }
}

/// A record's name without a bundle or a version around it.
pub(super) fn plain(record: &str) -> &str {
    record.split('&').nth(1).unwrap_or(record)
}

/// The name of the record that the compiler has written a specifier for.
pub(super) fn record_of(specifier: &str) -> Option<&str> {
    let normalized = || Some(specifier.strip_prefix("@normalized:N&")?.split_once('&')?.1);
    specifier.strip_prefix("@bundle:").or(specifier.strip_prefix("@package:")).or_else(normalized)
}

/// A specifier of the compiler's as people write it: `@ohos.router`, `libentry.so` or `@scope/name/Index`.
pub fn as_written(specifier: &str) -> String {
    if let Some(record) = record_of(specifier) {
        return plain(record).to_owned();
    }
    match specifier.split_once(':') {
        Some(("@ohos", name)) if name.starts_with("arkts.") => format!("@{name}"),
        Some((kind @ ("@ohos" | "@hms" | "@system"), name)) => format!("{kind}.{name}"),
        Some(("@native", name)) => format!("@{name}"),
        Some(("@app", path)) => format!("lib{}.so", path.rsplit('/').next().unwrap_or(path)),
        Some(("@normalized", fields)) => fields.split('&').nth(3).unwrap_or(specifier).to_owned(),
        _ => specifier.to_owned(),
    }
}

/// The name of the installed package that a file is in, and its path there.
pub(super) fn installed(path: &str) -> Option<(&str, &str)> {
    let (package, inner) = split_package(path.rsplit_once("oh_modules/")?.1);
    let name = package.rsplit_once('@').filter(|(name, _)| !name.is_empty()).map_or(package, |(name, _)| name);
    Some((name, inner))
}

/// The same name, if the file is the package's main one.
pub(super) fn package_led_by(path: &str) -> Option<&str> {
    let (name, inner) = installed(path)?;
    inner.split_once('.')?.0.eq_ignore_ascii_case("index").then_some(name)
}

/// The plain names that a specifier may stand for if it is as people write it, which one in a variable is.
pub(super) fn guesses(importer: &str, specifier: &str) -> Vec<String> {
    let bare = [".ets", ".ts", ".js"].iter().find_map(|ending| specifier.strip_suffix(ending)).unwrap_or(specifier);
    let base = if bare.starts_with('.') { join(parent(plain(importer)), bare) } else { Some(bare.to_owned()) };
    base.iter().flat_map(|base| ["", "/Index", "/index"].map(|ending| format!("{base}{ending}"))).collect()
}
