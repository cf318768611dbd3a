/** The system modules, by the names that the compiler gives them. */
import { isStruct } from '../core/component';
import { componentKind } from '../core/element';
import { inertName } from '../host/gap';
import { inertModule, systemModule } from '../host/system-modules';
import type { Values } from './draft';
import { platformComponent } from './views';

/** The vendor's modules that are modelled as parts of their kits. */
const VENDOR_KITS: [RegExp, string][] = [
  [/^@hms\.collaboration\.rcp$/, '@kit.RemoteCommunicationKit'],
  [/^@hms\.collaboration\.\w+Share$/, '@kit.ShareKit'],
  [/^@hms\.core\.scan\./, '@kit.ScanKit'],
  [/^@hms\.core\.atomicserviceComponent\./, '@kit.ScenarioFusionKit'],
  [/^@hms\.hds\./, '@kit.UIDesignKit'],
];

/** The modules that export components. */
const HAS_COMPONENTS = /^@ohos\.(?:arkui\.advanced|atomicservice)\.|^@hms\./;

function withComponents(namespace: Values, main?: () => unknown): Values {
  const adapted = new Map<unknown, unknown>();
  const get = (_: object, key: string | symbol): unknown => {
    const value = key === 'default' && main ? main() : namespace[key as string];
    if (typeof key === 'symbol' || inertName(value) !== undefined) return value;
    if (!isStruct(value) && componentKind(key) === undefined) return value;
    if (!adapted.has(key)) adapted.set(key, platformComponent(key, value));
    return adapted.get(key);
  };
  return new Proxy(namespace, { get }) as Values;
}

export function importedBy(path: string, scope: ModuleScope, specifier: string): object {
  if (__host.resolve(path, specifier) !== undefined) return scope.require(specifier);
  const [, inBundle, normalized] = /^@bundle:[^/]+\/([^/]+)|^@normalized:N&([^&]+)/.exec(specifier) ?? [];
  const module = inBundle ?? normalized;
  if (module !== undefined) return inertModule(module, `${module} (a shared library that was not given)`);
  const name = __bytecode.asWritten(specifier);
  if (!HAS_COMPONENTS.test(name)) return scope.require(name);
  const kit = VENDOR_KITS.find(([pattern]) => pattern.test(name))?.[1];
  if (kit === undefined) return withComponents(Object.create(scope.require(name)) as Values);
  const exports = systemModule(kit);
  return withComponents(Object.create(exports) as Values, () => exports[name.slice(name.lastIndexOf('.') + 1)]);
}
