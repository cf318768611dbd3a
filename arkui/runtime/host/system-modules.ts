/** System modules as apps see them: what `system/` models, the SDK's enums and constants, and gaps for the rest. */
import { buildEnum, facts } from './facts';
import type { Declarations } from './facts';
import { gapPrototype, handOut, inert, inertName, inertPackage, reportGap } from './gap';

type Namespace = Record<string, unknown>;
type Override = (name: string) => Namespace | undefined;

/** Older names of modules, and modules that one file serves. */
export const ALIASES: Readonly<Record<string, string>> = {
  '@ohos.application.Ability': '@ohos.app.ability.UIAbility',
  '@ohos.application.AbilityStage': '@ohos.app.ability.AbilityStage',
  '@ohos.application.abilityDelegatorRegistry': '@ohos.app.ability.abilityDelegatorRegistry',
  '@ohos.application.errorManager': '@ohos.app.ability.errorManager',
  '@ohos.application.formBindingData': '@ohos.app.form.formBindingData',
  '@ohos.application.BackupExtensionAbility': '@ohos.app.ability.ExtensionAbility',
  '@ohos.app.form.FormExtensionAbility': '@ohos.app.ability.ExtensionAbility',
  '@ohos.app.ability.AppServiceExtensionAbility': '@ohos.app.ability.ExtensionAbility',
  '@ohos.app.ability.ServiceExtensionAbility': '@ohos.app.ability.ExtensionAbility',
  '@ohos.WorkSchedulerExtensionAbility': '@ohos.app.ability.ExtensionAbility',
  '@hms.core.atomicserviceComponent.atomicserviceUi': '@kit.ScenarioFusionKit',
  '@hms.hds.HdsSideBar': '@kit.UIDesignKit',
  '@ohos.bytrace': '@ohos.hiTraceMeter',
  '@ohos.data.rdb': '@ohos.data.relationalStore',
  '@ohos.data.sendablePreferences': '@ohos.data.preferences',
  '@ohos.notification': '@ohos.notificationManager',
  '@ohos.reminderAgent': '@ohos.reminderAgentManager',
  '@ohos.uitest': '@ohos.UiTest',
  '@ohos.wantAgent': '@ohos.app.ability.wantAgent',
  '@ohos.distributedHardware.deviceManager': '@ohos.distributedDeviceManager',
  '@ohos.systemTime': '@ohos.systemDateTime',
};

/** Packages that so many apps use that a file of `libraries/` stands in for each, if it is not installed. */
const LIBRARIES: Readonly<Record<string, string | undefined>> = {
  '@ohos/axios': 'axios',
  dayjs: 'dayjs',
  '@hview/dayjs': 'dayjs',
  '@pura/harmony-utils': 'harmony-utils',
};

/** Packages that work only with what their build plugin generates, so that they are stood in for even if installed. */
const ROUTERS: Readonly<Record<string, string | undefined>> = {
  '@hadss/hmrouter': 'hmrouter',
  '@hzw/zrouter': 'zrouter',
};

const packageOf = (specifier: string): string => /^(?:@[^/]+\/)?[^/]+/.exec(specifier)?.[0] ?? specifier;

export function needsPlugin(specifier: string): boolean {
  return Object.hasOwn(ROUTERS, packageOf(specifier));
}

const modules = new Map<string, Namespace>();

function declared(declarations: Declarations | undefined, name: string, key: string): unknown {
  const members = declarations?.enums?.[key];
  if (members !== undefined) return buildEnum(members);
  const inner = declarations?.namespaces?.[key];
  if (inner)
    return Object.create(gapPrototype(`${name}.${key}`, (member) => declared(inner, `${name}.${key}`, member)));
  return declarations?.constants?.[key];
}

/** Wraps a module's exports. A file with no default export is its own. */
export function presentModule(name: string, exports: Namespace): Namespace {
  let declarations: Declarations | undefined;
  const sdk = (): Declarations => (declarations ??= facts<Declarations>(`module ${name}`) ?? {});
  const main = exports.default;
  const rest = gapPrototype(name, (key) => {
    const member = typeof main === 'function' && main.name === key ? main : (main as Namespace | undefined)?.[key];
    return member ?? declared(sdk(), name, key);
  });
  const namespace = Object.create(rest, Object.getOwnPropertyDescriptors(exports)) as Namespace;
  if (typeof main === 'object' && main !== null && Object.getPrototypeOf(main) === Object.prototype) {
    const others = gapPrototype(name, (key) => exports[key] ?? declared(sdk(), name, key));
    Object.setPrototypeOf(main, others);
  }
  if (main === undefined) Object.defineProperty(namespace, 'default', { value: namespace, configurable: true });
  return namespace;
}

/** A module that is not modelled: every export is a gap, but for the SDK's enums and constants. */
function missingModule(name: string): Namespace {
  const declarations = facts<Declarations>(`module ${name}`);
  const namespace = Object.create(gapPrototype(name, (key) => declared(declarations, name, key))) as Namespace;
  const main = new Proxy(inert(name) as Namespace, {
    get(gap, key): unknown {
      if (typeof key !== 'string') return Reflect.get(gap, key);
      return known(key) ? namespace[key] : handOut(gap[key], key);
    },
  });
  const known = (key: string): boolean =>
    [declarations?.enums, declarations?.constants, declarations?.namespaces].some(
      (all) => all && Object.hasOwn(all, key),
    );
  const value = declarations?.defaultEnum ? buildEnum(declarations.defaultEnum) : declarations ? main : inert(name);
  return Object.defineProperty(namespace, 'default', { value });
}

let isPackageMissing = false;

/** Whether the app has imported a package that cannot be run. */
export function lacksPackage(): boolean {
  return isPackageMissing;
}

/** A module of the app's or of a library that cannot be run. All that it exports counts as the one gap. */
export function inertModule(specifier: string, gap: string): Namespace {
  isPackageMissing = true;
  const exported = (key: string): unknown => inertPackage(key === 'default' ? specifier : `${specifier}.${key}`, gap);
  return Object.create(gapPrototype(specifier, exported)) as Namespace;
}

/** A library that is not in `oh_modules`, or a native one. */
function missingPackage(specifier: string): Namespace {
  const name = packageOf(specifier);
  const reason = name.endsWith('.so')
    ? 'native library'
    : name.startsWith('.')
      ? 'no such file'
      : 'no source in oh_modules';
  return inertModule(specifier, `${name.startsWith('.') ? specifier : name} (${reason})`);
}

/** The stand-in for a package may differ from the app's version of it, so its use is a gap all the same. */
function library(name: string): Namespace | undefined {
  // The test kit is no part of the app.
  if (/^@ohos\/(?:hypium|hamock)$/.test(name))
    return __host.requireRuntime(`libraries/${name.slice('@ohos/'.length)}.ts`);
  const isRouter = needsPlugin(name);
  if (!isRouter && !Object.hasOwn(LIBRARIES, name)) return undefined;
  const lack = isRouter ? 'needs its build plugin' : 'no source in oh_modules';
  reportGap(`${packageOf(name)} (${lack}; a built-in stand-in ran)`);
  return __host.requireRuntime(`libraries/${ROUTERS[packageOf(name)] ?? LIBRARIES[name]}.ts`);
}

function modelled(name: string): Namespace | undefined {
  const path = `system/${ALIASES[name] ?? name}.ts`;
  return __host.hasRuntimeFile(path) ? __host.requireRuntime(path) : undefined;
}

/** A kit only re-exports. Its table gives `module` or `module export` for each name. */
function kit(name: string, table: Record<string, string>, override: Override): Namespace {
  const extra = modelled(name);
  const lookUp = (key: string): unknown => {
    if (extra && key in extra) return extra[key];
    if (!Object.hasOwn(table, key)) return undefined;
    const [module, exported = 'default'] = table[key].split(' ');
    const namespace = systemModule(module, override);
    return exported === '*' ? namespace : namespace[exported];
  };
  const namespace = Object.create(
    gapPrototype(name, (key) => {
      const value = lookUp(key);
      // Imports are read at each use, so later reads should not come through the proxy.
      if (value !== undefined && inertName(value) === undefined) Object.defineProperty(namespace, key, { value });
      return value;
    }),
  ) as Namespace;
  return namespace;
}

const kitTables = new Map<string, Record<string, string> | undefined>();

/** The module for an import that names no file of the app. `override` gives stand-ins. */
export function systemModule(name: string, override: Override = () => undefined): Namespace {
  if (name.startsWith('@kit.')) {
    if (!kitTables.has(name)) kitTables.set(name, facts(`kit ${name}`));
    const table = kitTables.get(name);
    if (table) return kit(name, table, override);
  }
  const replaced = override(name);
  if (replaced) return replaced;
  let module = modules.get(name);
  if (!module) {
    const isPlatform = /^@(?:ohos|system|kit|hms|arkts)\./.test(name);
    const exports = isPlatform ? modelled(name) : library(name);
    module = exports ? presentModule(name, exports) : isPlatform ? missingModule(name) : missingPackage(name);
    modules.set(name, module);
  }
  return module;
}
