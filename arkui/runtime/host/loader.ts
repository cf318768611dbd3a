/** Loads the app's modules, and finds the system modules, kits and packages that they import. */
import { buildProfile } from './build-profile';
import { platformError, soon } from './errors';
import { logReserved, placeOf } from './log';
import { manifest, moduleNamed } from './manifest';
import type { Route } from './manifest';
import { concurrent, markSendable } from './sharing';
import { inertModule, needsPlugin, systemModule } from './system-modules';

type Namespace = Record<string, unknown>;

/** The file that stands for an import, or for another file, in a test process. */
const mocks = new Map<string, string>();
/** The modules that say `use shared`. */
const shared = new Map<string, Namespace>();
/** The modules of the pool's thread, while it starts a task. */
let starting: Modules | undefined;

/** One thread's modules. A worker has its own, and so has the task pool. */
export class Modules {
  private readonly loaded = new Map<string, Namespace>();
  private readonly failures = new Map<string, unknown>();

  /** `own` gives the system modules that differ in this thread. */
  constructor(private readonly own: (name: string) => Namespace | undefined = () => undefined) {}

  /** Evaluates the file at `path`, from the project's root, once. */
  load(path: string): Namespace {
    if (this.failures.has(path)) throw this.failures.get(path);
    const known = this.loaded.get(path) ?? shared.get(path);
    if (known) return known;
    const [scope, namespace] = __host.link(
      (specifier) => this.require(path, specifier),
      (specifier) => this.import(path, specifier),
    );
    this.loaded.set(path, namespace);
    let body: ModuleBody;
    try {
      body = __bytecode.has(path) ? __bytecode.bodyOf(path) : __host.compile(path, false);
    } catch (error) {
      // Whoever packed the file tells of its syntax. What follows from its absence here is no fault of its own.
      const gap = `unreadable source: ${(error as Error).message}`;
      logReserved('Gap', gap, `${path}:1`);
      this.loaded.set(path, inertModule(path, gap));
      return this.load(path);
    }
    try {
      body({ ...scope, ...this.threadScope(path, namespace) }, ...__host.stamps(path));
    } catch (error) {
      this.failures.set(path, error);
      throw error;
    }
    return namespace;
  }

  private threadScope(path: string, namespace: Namespace): ThreadScope {
    return {
      share: () => shared.set(path, namespace),
      concurrent: (work) => (concurrent.add(work), work),
      sendable: markSendable,
      thread: () => {
        const modules = starting ?? this;
        // A task may read an import in a tight loop, and finding a module's file is slow.
        const found: Record<string, Namespace> = {};
        return (specifier) => (found[specifier] ??= modules.require(path, specifier));
      },
    };
  }

  /** Calls a concurrent function, whose imports are then this thread's. */
  start<T>(task: () => T): T {
    // eslint-disable-next-line @typescript-eslint/no-this-alias -- see threadScope
    starting = this;
    try {
      return task();
    } finally {
      starting = undefined;
    }
  }

  /** A file that is imported by a variable is in the app only if the build profile lists it under `runtimeOnly`. */
  private async import(importer: string, specifier: string): Promise<Namespace> {
    const { unbuilt } = manifest;
    const isLeftOut = unbuilt.includes(__host.resolve(importer, specifier) ?? '') && !unbuilt.includes(importer);
    const error = isLeftOut ? platformError(new ReferenceError(`Cannot find module '${specifier}'`)) : undefined;
    await new Promise<void>((resolve) => soon(resolve));
    if (error) throw error;
    return this.require(importer, specifier);
  }

  require(importer: string, written: string): Namespace {
    const own = mocks.size === 0 && written.startsWith('.') ? __host.resolve(importer, written) : undefined;
    if (own !== undefined && own !== importer) return this.load(own);
    // The compiler's own spellings also turn up in source.
    const specifier = written.replace(/^@ohos:/, '@ohos.');
    const [, module, inner] = /^@bundle:[^/]+\/([^/]+)\/(.+)$/.exec(specifier) ?? [];
    const path = __host.resolve(importer, specifier) ?? (inner === undefined ? undefined : sourceFile(module, inner));
    const mock = mocks.get(path ?? specifier) ?? mocks.get(specifier);
    if (mock !== undefined && mock !== importer) return this.load(mock);
    // A stand-in that imports the module that it stands for gets the built-in one.
    // A compiled app has no annotations, and holds all that the plugin generated.
    const isStoodIn = needsPlugin(specifier) && manifest.annotations.length > 0;
    const runs = (file: string | undefined): file is string =>
      file !== undefined && file !== importer && !(isStoodIn && file.includes('oh_modules/'));
    if (runs(path)) return this.load(path);
    return (
      buildProfile(importer, specifier) ??
      systemModule(specifier, (name) => {
        const standIn = mocks.get(name) ?? __host.resolve(importer, name);
        return runs(standIn) ? this.load(standIn) : this.own(name);
      })
    );
  }
}

export const mainModules = new Modules();

/** The file that a manifest names, relative to a module's source set, with or without its extension. */
export function sourceFile(moduleName: string | undefined, relative: string): string | undefined {
  const { root, sourceSet } = moduleNamed(moduleName) ?? manifest.modules[0];
  const find = (path: string): string | undefined => __host.resolve(`${root}/${sourceSet}/module.json5`, `./${path}`);
  // A release build has the `.ts` that the `.ets` was turned into.
  return find(relative) ?? find(relative.replace(/\.e?ts$/, ''));
}

/**
 * The file of a router page: `pages/Index` of the given module, or `@bundle:<bundle>/<module>/ets/pages/Index`.
 * As on a phone, a page that `main_pages.json` does not list is not found.
 */
export function pageFile(url: string, moduleName?: string): string | undefined {
  const other = /^@bundle:[^/]+\/([^/]+)\/ets\/(.+)$/.exec(url);
  const module = other ? moduleNamed(other[1]) : (moduleNamed(moduleName) ?? manifest.modules[0]);
  const page = other ? other[2] : url.replace(/^\//, '');
  return module?.pageNames.includes(page) ? sourceFile(module.name, `ets/${page}`) : undefined;
}

/** The script of a worker: `entry/ets/workers/a.ets`, `@library/ets/workers/a.ets`, or a path from the caller. */
export function workerFile(script: string): string | undefined {
  const bare = script.replace(/\.(?:ets|ts|js)$/, '');
  const [, module, inner] = /^(?:@bundle:[^/]+\/|@)?([^/]+)\/(?:src\/main\/)?(ets\/.+)$/.exec(bare) ?? [];
  if (inner !== undefined) return sourceFile(module, inner);
  const caller = placeOf(new Error().stack)?.replace(/:\d+$/, '') ?? '';
  return __host.resolve(caller, `./${bare}`) ?? sourceFile(undefined, `ets/${bare}`);
}

/** Takes up a `mock-config.json5`, which names imports and files below `src/main/ets`, and gives each a file. */
export function useMocks(moduleName: string | undefined, sources: Record<string, string>): void {
  const { root } = moduleNamed(moduleName) ?? manifest.modules[0];
  const file = (path: string): string | undefined => __host.resolve(`${root}/oh-package.json5`, `./${path}`);
  for (const [name, source] of Object.entries(sources)) {
    const mock = file(source);
    if (mock !== undefined) mocks.set(file(`src/main/ets/${name}`) ?? name, mock);
  }
}

/** Evaluates a file of the app, once, and gives its exports. */
export function loadFile(path: string): Namespace {
  return mainModules.load(path);
}

const routes = manifest.modules.flatMap((module) => module.routes);

/** Adds a route after those of the route maps. */
export function addRoute(route: Route): void {
  routes.push(route);
}

/** The builder that a route names, which its file need not export. */
export function routeBuilder({ name, file, buildFunction = '', builder }: Route): unknown {
  if (builder) return builder;
  const exports = loadFile(file);
  const registered = (exports.__routes as Namespace | undefined)?.[name];
  return registered ?? exports[buildFunction] ?? (exports.__builders as Namespace | undefined)?.[buildFunction];
}

/** The route maps of all modules, the entry module's first. */
export function routeNamed(name: string): Route | undefined {
  return routes.find((route) => route.name === name);
}
