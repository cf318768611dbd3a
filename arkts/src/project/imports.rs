//! Which file an import names.

use std::collections::BTreeMap;

use super::{Project, ProjectError, join, parent};

const PACKAGE_MANIFEST: &str = "oh-package.json5";

impl Project {
    /// The file of this project that `specifier` names when the file `from` imports it.
    ///
    /// None for platform modules, installed packages, and whatever does not exist.
    pub fn resolve_import(&self, from: &str, specifier: &str) -> Option<String> {
        if specifier.starts_with('.') {
            return self.source_at(&join(parent(from), specifier)?);
        }
        if ["@ohos.", "@kit.", "@system.", "@arkts.", "@hms."].iter().any(|prefix| specifier.starts_with(prefix)) {
            return None;
        }
        let own = self.module_of(from);
        let declared = own.into_iter().flat_map(|module| &module.dependencies).chain(&self.dependencies);
        let by_name = self.modules.iter().map(|module| (&module.package, &module.dir));
        let in_package =
            declared.chain(by_name).find_map(|(name, dir)| match specifier.strip_prefix(name.as_str())? {
                "" => self.package_main(dir),
                rest => self.source_at(&join(dir, rest.strip_prefix('/')?)?),
            });
        in_package.or_else(|| self.source_at(&join(&own?.path("src/main"), specifier)?))
    }

    /// The source file at a path that may lack its extension, or name a folder with an index.
    pub(super) fn source_at(&self, path: &str) -> Option<String> {
        let endings = [".ets", ".ts", ".js", "", "/index.ets", "/index.ts", "/index.js"];
        endings.iter().find_map(|ending| self.file_at([path, ending].concat().trim_start_matches('/')))
    }

    pub(super) fn package_main(&self, dir: &str) -> Option<String> {
        let main = match self.modules.iter().find(|module| module.dir == dir) {
            Some(module) => module.main.clone(),
            None => self.package_field(dir, "main").ok()?,
        };
        main.and_then(|main| self.source_at(&join(dir, &main)?)).or_else(|| self.source_at(dir))
    }

    pub(super) fn package_field(&self, dir: &str, field: &str) -> Result<Option<String>, ProjectError> {
        let manifest = self.optional_json(&format!("{dir}/{PACKAGE_MANIFEST}"))?;
        Ok(manifest[field].as_str().filter(|value| !value.is_empty()).map(str::to_owned))
    }

    /// The packages that a folder's manifest takes from other folders of the project.
    pub(super) fn local_dependencies(&self, dir: &str) -> Result<BTreeMap<String, String>, ProjectError> {
        let manifest = self.optional_json(&format!("{dir}/{PACKAGE_MANIFEST}"))?;
        let sections = ["dependencies", "dynamicDependencies"].map(|section| manifest[section].as_object());
        let local = sections.into_iter().flatten().flatten().filter_map(|(name, source)| {
            let source = source.as_str()?;
            let path = source.strip_prefix("file:").or(source.starts_with('.').then_some(source))?;
            Some((name.clone(), join(dir, path)?))
        });
        Ok(local.collect())
    }

    /// The folders of all local packages, whether or not the build profile lists them as modules.
    pub fn local_packages(&self) -> impl Iterator<Item = &str> {
        let of_modules = self.modules.iter().flat_map(|module| module.dependencies.values());
        of_modules.chain(self.dependencies.values()).map(String::as_str)
    }
}
