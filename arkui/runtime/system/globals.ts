/** The globals that system modules serve. Each module is loaded when it is first needed. */
import { defineLazyGlobals } from '../host/globals';

const inspector = (name: string) => (): unknown => __host.requireRuntime('system/testing/inspector.ts')[name];

defineLazyGlobals({
  getInspectorByKey: inspector('getInspectorByKey'),
  getInspectorTree: inspector('getInspectorTree'),
  sendEventByKey: inspector('sendEventByKey'),
  sendTouchEvent: inspector('sendTouchEvent'),
  canIUse: () => __host.requireRuntime('system/capabilities.ts').canIUse,
  Intl: () => __host.requireRuntime('system/intl/index.ts').Intl,
});

/** QuickJS has no locale data, so these methods load ours when they are first called. */
function localise(prototype: object, method: string, name: string, file = 'methods'): void {
  function value(this: unknown, ...args: unknown[]): unknown {
    return (__host.requireRuntime(`system/intl/${file}.ts`)[name] as (...args: unknown[]) => unknown)(this, ...args);
  }
  Object.defineProperty(prototype, method, { value });
}

localise(Date.prototype, 'toLocaleString', 'dateTimeText');
localise(Date.prototype, 'toLocaleDateString', 'dateText');
localise(Date.prototype, 'toLocaleTimeString', 'timeText');
localise(Number.prototype, 'toLocaleString', 'numberText');
localise(BigInt.prototype, 'toLocaleString', 'numberText');
localise(String.prototype, 'localeCompare', 'compareText', 'collation');

// QuickJS gives the elements no locale.
Object.defineProperty(Array.prototype, 'toLocaleString', {
  value(
    this: ({ toLocaleString(...args: unknown[]): string } | undefined)[],
    locales: unknown,
    options: unknown,
  ): string {
    return Array.from(this, (each) => each?.toLocaleString(locales, options) ?? '').join();
  },
});
