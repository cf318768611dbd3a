/** The globals that every thread of an app has, apart from the UI's. */
import './date';
import './resources';
import { after } from './clock';
import { defineGlobals } from './globals';
import { Level, log } from './log';

const CONSOLE_DOMAIN = 0x3d00;

/** Ark fills in `%s`, `%d`, `%i`, `%f`, `%j` and `%o`, and joins what is left with spaces. */
function print(level: number): (...args: unknown[]) => void {
  return (first, ...rest) => {
    let text = String(first);
    if (rest.length > 0 && typeof first === 'string') {
      text = first.replace(/%[sdifjoO]/g, (mark) => (rest.length > 0 ? String(rest.shift()) : mark));
    }
    for (const value of rest) text += ` ${String(value)}`;
    log(level, CONSOLE_DOMAIN, 'JSAPP', text);
  };
}

const info = print(Level.info);
const error = print(Level.error);
const counts = new Map<string, number>();
const stopwatches = new Map<string, number>();

function lap(label = 'default'): void {
  info(`${label}: ${Date.now() - (stopwatches.get(label) ?? Date.now())}ms`);
}

const console = {
  log: info,
  debug: print(Level.debug),
  info,
  warn: print(Level.warn),
  error,
  dir: info,
  dirxml: info,
  table: info,
  trace: info,
  traceHybridStack: (): void => info('Tracing hybrid stack'),
  group: info,
  groupCollapsed: info,
  groupEnd: (): void => undefined,
  assert: (holds: unknown, ...args: unknown[]): void => (holds ? undefined : error('Assertion failed:', ...args)),
  count: (label = 'default'): void => info(`${label}: ${counts.set(label, (counts.get(label) ?? 0) + 1).get(label)}`),
  countReset: (label = 'default'): void => void counts.delete(label),
  time: (label = 'default'): void => void stopwatches.set(label, Date.now()),
  timeLog: lap,
  timeEnd: lap,
};

const cancels = new Map<unknown, () => void>();
let nextTimer = 0;

/** Ids start at 0, as Ark's do. A timer takes a millisecond at least, so that a chain of them lets time pass. */
function timer(repeats: boolean): (handler: unknown, delay?: unknown, ...args: unknown[]) => number {
  return (handler, delay, ...args) => {
    const id = nextTimer++;
    if (typeof handler !== 'function') return id;
    const ms = Math.max(1, Math.trunc(Number(delay)) || 0);
    const fire = (): void => {
      if (repeats) cancels.set(id, after(ms, fire));
      else cancels.delete(id);
      (handler as (...args: unknown[]) => void)(...args);
    };
    cancels.set(id, after(ms, fire));
    return id;
  };
}

function clear(id: unknown): void {
  cancels.get(id)?.();
  cancels.delete(id);
}

Math.random = __host.random;

defineGlobals({
  console,
  setTimeout: timer(false),
  setInterval: timer(true),
  clearTimeout: clear,
  clearInterval: clear,
});

// QuickJS has these, and a phone has not.
for (const name of ['performance', 'atob', 'btoa']) Reflect.deleteProperty(globalThis, name);
