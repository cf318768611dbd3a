//! Compiled packages on their way to the virtual device, which counts the blocks of their bytecode.

use std::collections::BTreeMap;
use std::sync::Arc;

use hapscope_datahub::{RunSource, SourceMaps};
use hapscope_executor::Package;
use hapscope_instrument::{CompiledApp, CompiledModule};

/// The error says why the virtual device cannot run them.
fn open(packages: &[Package]) -> Result<CompiledApp, String> {
    let open = |package: &Package| {
        let bytes = package.read().map_err(|error| error.to_string())?;
        CompiledModule::open(bytes).map_err(|cause| format!("{}: {cause}", package.name()))
    };
    let modules = packages.iter().map(open).collect::<Result<Vec<_>, _>>()?;
    CompiledApp::new(modules).map_err(|cause| format!("{}: {cause}", packages[0].name()))
}

/// Adds to a package what the code in its file tells.
pub(in crate::library) fn describe(package: &mut Package) {
    let all = Package::open_all(&package.path).map_err(|error| error.to_string());
    match all.and_then(|packages| open(&packages)) {
        Ok(app) => (package.system_modules, package.libraries) = app.dependencies(),
        Err(why) => package.obstacle = Some(why),
    }
}

/// What a run knows of the packages' code. `texts` is their source.
pub(super) fn read(packages: &[Package], mut texts: BTreeMap<String, String>) -> Result<RunSource, String> {
    let maps = open(packages)?.maps(&texts);
    texts.retain(|path, _| maps.probes.file(path).is_some_and(|file| !file.statements.is_empty()));
    Ok(RunSource { maps, files: texts })
}

/// The static graph and the code map, for a device that counts no blocks. Any element may then have made a component.
pub(super) fn guide(RunSource { maps, .. }: &RunSource) -> Arc<SourceMaps> {
    let (bundle, mut code, graph) = (maps.bundle.clone(), maps.code.clone(), maps.graph.clone());
    code.elements.iter_mut().for_each(|element| element.probe = None);
    Arc::new(SourceMaps { bundle, code, graph, ..SourceMaps::default() })
}
