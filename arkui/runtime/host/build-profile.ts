/** The `BuildProfile` that a debug build generates for each module. */
import { manifest } from './manifest';
import type { ModuleManifest } from './manifest';
import { presentModule } from './system-modules';

type Namespace = Record<string, unknown>;

const made = new Map<ModuleManifest, Namespace>();

/** The module that is named before the slash, or else the one that holds the importer. */
function meantModule(importer: string, specifier: string): ModuleManifest {
  const holders = manifest.modules.filter(({ root }) => importer.startsWith(`${root}/`));
  const named = manifest.modules.find(({ name }) => specifier === `${name}/BuildProfile`);
  return named ?? holders.sort((a, b) => b.root.length - a.root.length)[0] ?? manifest.modules[0];
}

/** Undefined if the import names something else. A field that only a build script sets is a gap. */
export function buildProfile(importer: string, specifier: string): Namespace | undefined {
  if (!/(?:^|\/)BuildProfile$/.test(specifier)) return undefined;
  const module = meantModule(importer, specifier);
  const { bundleName, bundleType = 'app', versionCode, versionName } = manifest.app;
  const fields = {
    ...{ BUNDLE_NAME: bundleName, BUNDLE_TYPE: bundleType, VERSION_CODE: versionCode, VERSION_NAME: versionName },
    ...{ HAR_VERSION: versionName, TARGET_NAME: module.target, PRODUCT_NAME: manifest.product },
    ...{ BUILD_MODE_NAME: 'debug', DEBUG: true, ...module.profileFields },
  };
  if (!made.has(module)) made.set(module, presentModule('BuildProfile', fields));
  return made.get(module);
}
