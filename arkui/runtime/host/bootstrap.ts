/** The first file to run: it links modules, and loads the rest of the runtime. It can import nothing. */

type Namespace = Record<string, unknown>;

function expose(namespace: Namespace, name: string, get: () => unknown): void {
  Object.defineProperty(namespace, name, { get, enumerable: true, configurable: true });
}

__host.link = (require, load) => {
  const namespace: Namespace = {};
  const scope: ModuleScope = {
    require,
    import: load,
    exports: namespace,
    define(getters) {
      for (const name in getters) expose(namespace, name, getters[name]);
    },
    reexport(other) {
      for (const name of Object.keys(other)) {
        if (name === 'default' || Object.hasOwn(namespace, name)) continue;
        Object.defineProperty(namespace, name, Object.getOwnPropertyDescriptor(other, name) ?? {});
      }
      // A system module finds most of its exports only when they are asked for.
      if (Object.getPrototypeOf(other) !== Object.prototype) Object.setPrototypeOf(namespace, other);
    },
    settle(names) {
      for (const name of names) Object.defineProperty(namespace, name, { value: namespace[name] });
    },
    commonJs(body) {
      const module = { exports: {} as Namespace };
      const flagged = (): boolean => module.exports?.__esModule === true;
      expose(namespace, 'default', () => (flagged() ? module.exports.default : module.exports));
      Object.defineProperty(namespace, '__commonJs', { get: () => module.exports });
      body.call(module.exports, module, module.exports, (specifier) => {
        const other = require(specifier) as Namespace;
        return other.__commonJs ?? other;
      });
      for (const name of Object.keys(module.exports ?? {})) {
        if (name !== 'default') expose(namespace, name, () => module.exports[name]);
      }
    },
  };
  return [scope, namespace];
};

const loaded = new Map<string, Namespace>();

__host.requireRuntime = (path) => {
  const known = loaded.get(path);
  if (known) return known;
  const require = (specifier: string): Namespace => {
    const file = __host.resolveRuntime(path, specifier);
    if (file === undefined) throw new Error(`${path} imports ${specifier}, which does not exist`);
    return __host.requireRuntime(file);
  };
  const [scope, namespace] = __host.link(require, (specifier) => Promise.resolve(require(specifier)));
  loaded.set(path, namespace);
  __host.compile(path, true)(scope);
  return namespace;
};

__host.requireRuntime('main.ts');

export {};
