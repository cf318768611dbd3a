/** The globals that every thread of an app has, apart from the UI's. */
import './date';
import './resources';
import { after } from './clock';
import { defineGlobals } from './globals';
import { type Handle, type Owner, closeHandle, currentOwner, openHandle } from './handles';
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

/** An interval, or a line of timeouts of which each sets the next. */
interface Series {
  length: number;
  handle?: Handle;
  /** Whose the first of the line was. */
  owner?: Owner;
}

/** A line of this many timeouts stands for an interval. */
const LONG_SERIES = 3;

const timers = new Map<unknown, { cancel: () => void; series: Series }>();
let nextTimer = 0;
/** The series whose timer is running, and whether that has been given a successor. */
let firing: { series: Series; goesOn: boolean } | undefined;

function seriesFor(repeats: boolean): Series {
  if (repeats) return { length: 0, handle: openHandle('timers') };
  if (firing === undefined || firing.goesOn) return { length: 1, owner: currentOwner() };
  firing.goesOn = true;
  const { series } = firing;
  if (++series.length === LONG_SERIES) series.handle = openHandle('timers', undefined, '', series.owner);
  return series;
}

/** Ids start at 0, as Ark's do. A timer takes a millisecond at least, so that a chain of them lets time pass. */
function timer(repeats: boolean): (handler: unknown, delay?: unknown, ...args: unknown[]) => number {
  return (handler, delay, ...args) => {
    const id = nextTimer++;
    if (typeof handler !== 'function') return id;
    const ms = Math.max(1, Math.trunc(Number(delay)) || 0);
    const set = { cancel: after(ms, fire), series: seriesFor(repeats) };
    function fire(): void {
      if (repeats) set.cancel = after(ms, fire);
      else timers.delete(id);
      const turn = (firing = { series: set.series, goesOn: repeats });
      try {
        (handler as (...args: unknown[]) => void)(...args);
      } finally {
        firing = undefined;
        if (!turn.goesOn) closeHandle(set.series.handle);
      }
    }
    timers.set(id, set);
    return id;
  };
}

function clear(id: unknown): void {
  const set = timers.get(id);
  set?.cancel();
  closeHandle(set?.series.handle, set?.series === firing?.series);
  timers.delete(id);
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
