/** The installed app, as its `app.json5` and `module.json5` files describe it. */
import { profile } from './profile';

export interface Metadata {
  name: string;
  value?: string;
  resource?: string;
}

export interface AbilityManifest {
  name: string;
  srcEntry?: string;
  srcEntrance?: string;
  label?: string;
  icon?: string;
  description?: string;
  exported?: boolean;
  launchType?: string;
  orientation?: string;
  metadata?: Metadata[];
  skills?: { actions?: string[]; entities?: string[]; uris?: { scheme?: string; host?: string }[] }[];
}

export interface ExtensionManifest extends AbilityManifest {
  type: string;
}

export interface ModuleManifest {
  name: string;
  type: string;
  /** The module's folder from the project's root, such as `entry` or `features/cart`. */
  root: string;
  /** The folder in that which holds its code: `src/main`, or `src/ohosTest` for a test module. */
  sourceSet: string;
  mainElement?: string;
  srcEntry?: string;
  srcEntrance?: string;
  description?: string;
  /** The profile that lists the start-up tasks. */
  appStartup?: string;
  /** The profile that lists the destinations. */
  routerMap?: string;
  deviceTypes?: string[];
  metadata?: Metadata[];
  abilities?: AbilityManifest[];
  extensionAbilities?: ExtensionManifest[];
  requestPermissions?: { name: string; reason?: string }[];
  /** The router's pages, such as `pages/Index`. */
  pageNames: string[];
  routes: Route[];
  /** The target that is built, and what the build profiles add to the module's `BuildProfile`. */
  target: string;
  profileFields: Record<string, unknown>;
}

/** An entry of a route map. One that a build plugin would have written has a `builder`, and no `buildFunction`. */
export interface Route {
  name: string;
  /** A path from the project's root. */
  file: string;
  buildFunction?: string;
  builder?: () => void;
  data?: Record<string, string>;
}

/** One use of a router's decorator, as `Annotation` in the `arkts` crate describes it. */
export interface Annotation {
  kind: string;
  file: string;
  /** `path(line:column)`. */
  site: string;
  class: string;
  method: string | null;
  destination: string | null;
  options: Record<string, unknown>;
}

export interface Manifest {
  app: {
    bundleName: string;
    bundleType?: string;
    vendor?: string;
    versionCode?: number;
    versionName?: string;
    label?: string;
    icon?: string;
  };
  /** The entry module first. */
  modules: ModuleManifest[];
  targetApi?: number | null;
  product: string;
  annotations: Annotation[];
  /** The sources that a build leaves out, since nothing names them. */
  unbuilt: string[];
}

export const manifest = JSON.parse(__host.manifest()) as Manifest;

export const bundleName = manifest.app.bundleName;

/** A default that changed in some API level stays as it was for an app that targets an earlier one. */
export const targetApi = Math.min(manifest.targetApi ?? Infinity, profile.apiLevel);

export function moduleNamed(name: string | undefined): ModuleManifest | undefined {
  return manifest.modules.find((module) => module.name === name);
}

export function isRequested(permission: string): boolean {
  return manifest.modules.some((module) => module.requestPermissions?.some(({ name }) => name === permission));
}
