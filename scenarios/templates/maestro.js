// What the JavaScript of a Maestro flow finds in its global scope.
Object.assign(globalThis, {
  output: {},
  maestro: { copiedText: '', platform: 'android' },
  json: JSON.parse,
  console: { log() {} },
  relativePoint: (x, y) => `${Math.ceil(x * 100)}%,${Math.ceil(y * 100)}%`,
  __flow: {
    /** For each open scope, the values that its variables hide. */
    scopes: [],
    /** Stands in for every name that is not defined. */
    missing: new Proxy(
      {},
      {
        has: (_, name) => !(name in globalThis),
        get: () => undefined,
        set: (_, name, value) => Reflect.set(globalThis, name, value),
      },
    ),
    enter() {
      this.scopes.push([]);
    },
    define(name, value) {
      this.scopes.at(-1)?.unshift([name, globalThis[name]]);
      globalThis[name] = value;
    },
    leave() {
      Object.assign(globalThis, Object.fromEntries(this.scopes.pop()));
    },
    copy(text) {
      globalThis.maestro.copiedText = text;
    },
    /** Each look at the clock moves it by a millisecond, so that names made from it differ. */
    steady(now, seed) {
      const RealDate = Date;
      RealDate.now = () => now++;
      globalThis.Date = new Proxy(RealDate, {
        construct: (_, parts) => new RealDate(...(parts.length > 0 ? parts : [RealDate.now()])),
      });
      Math.random = () => {
        seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
        return (Math.imul(seed ^ (seed >>> 15), 0x2c1b3c6d) >>> 0) / 2 ** 32;
      };
    },
  },
});
