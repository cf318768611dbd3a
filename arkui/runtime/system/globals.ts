/** The globals that system modules serve. Each module is loaded when it is first needed. */
import { defineLazyGlobals } from '../host/globals';

const intl = (): Record<string, unknown> => __host.requireRuntime('system/intl/index.ts');

const inspector = (name: string) => (): unknown => __host.requireRuntime('system/testing/inspector.ts')[name];

defineLazyGlobals({
  getInspectorByKey: inspector('getInspectorByKey'),
  getInspectorTree: inspector('getInspectorTree'),
  sendEventByKey: inspector('sendEventByKey'),
  sendTouchEvent: inspector('sendTouchEvent'),
  canIUse: () => __host.requireRuntime('system/capabilities.ts').canIUse,
  Intl: () => intl().Intl,
});

/** QuickJS has no locale data, so these methods load ours when they are first called. */
function localise(prototype: object, method: string, name: string): void {
  function value(this: unknown, ...args: unknown[]): unknown {
    return (intl()[name] as (...args: unknown[]) => unknown)(this, ...args);
  }
  Object.defineProperty(prototype, method, { value });
}

localise(Date.prototype, 'toLocaleString', 'dateTimeText');
localise(Date.prototype, 'toLocaleDateString', 'dateText');
localise(Date.prototype, 'toLocaleTimeString', 'timeText');
localise(Number.prototype, 'toLocaleString', 'numberText');
localise(String.prototype, 'localeCompare', 'compareText');
