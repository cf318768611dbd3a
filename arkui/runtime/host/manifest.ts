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
  deviceTypes?: string[];
  metadata?: Metadata[];
  abilities?: AbilityManifest[];
  extensionAbilities?: { name: string }[];
  requestPermissions?: { name: string; reason?: string }[];
  /** The router's pages, such as `pages/Index`. */
  pageNames: string[];
  /** The route map; each `file` is a path from the project's root. */
  routes: { name: string; file: string; buildFunction: string; data?: Record<string, string> }[];
}

export interface Manifest {
  app: {
    bundleName: string;
    vendor?: string;
    versionCode?: number;
    versionName?: string;
    label?: string;
    icon?: string;
  };
  /** The entry module first. */
  modules: ModuleManifest[];
  targetApi?: number | null;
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
