// Written by hapscope: the counters behind the probes. It imports nothing, so that widgets can load it too.

declare const console: { info(message: string): void };

export const FINGERPRINT = '%FINGERPRINT%';
const PROBES = Number('%PROBES%');

/** One for each thread, shared by the copies of this file in the app's modules. */
interface Counters {
  counts: Float64Array;
  /** The probes whose counts are not 0. Most of a large app's are. */
  hit: number[];
  /** How much of each count the journal has. */
  reported: Float64Array;
  /** How much of each count `_hsOther` has seen. */
  settled: Float64Array;
  /** Calls, total and longest time of each timed site since the last report. */
  timings: Map<number, [number, number, number]>;
  /** When the builds that are under way began. */
  begun: Map<number, number[]>;
  /** Appends to the journal, once that is open. */
  write?: (records: string) => void;
  microseconds: () => number;
}

const shared = globalThis as unknown as Record<string, Counters | undefined>;
const key = `_hapscope${FINGERPRINT}`;

export const counters: Counters = shared[key] ?? {
  counts: new Float64Array(PROBES),
  hit: [],
  reported: new Float64Array(PROBES),
  settled: new Float64Array(PROBES),
  timings: new Map(),
  begun: new Map(),
  microseconds: (): number => Date.now() * 1000,
};
shared[key] = counters;
const counts = counters.counts;

/** Counts a probe. Its first hit is written at once, so that no crash can lose it. Always true. */
export function _hsHit(probe: number): boolean {
  if (counts[probe]++ > 0) return true;
  counters.hit.push(probe);
  if (counters.write) {
    counters.reported[probe] = 1;
    counters.write(`${probe}\n`);
  }
  return true;
}

/** Ends a two-way choice: counts `other`, unless `probe` was hit on the way here. */
export function _hsOther(probe: number, other: number): boolean {
  if (counts[probe] > counters.settled[probe]) {
    counters.settled[probe]++;
    return true;
  }
  return _hsHit(other);
}

/** `_hsOther`, around the value of a logical operator. */
export function _hsValue<T>(probe: number, other: number, value: T): T {
  _hsOther(probe, other);
  return value;
}

export function _hsIfTruthy<T>(probe: number, value: T): T {
  if (value) _hsHit(probe);
  return value;
}

export function _hsIfFalsy<T>(probe: number, value: T): T {
  if (!value) _hsHit(probe);
  return value;
}

export function _hsIfSet<T>(probe: number, value: T): T {
  if (value !== null && value !== undefined) _hsHit(probe);
  return value;
}

/** Counts `some` if a list has items, and `none` if not. */
export function _hsItems<T>(some: number, none: number, items: T): T {
  _hsHit((items as unknown as unknown[] | undefined)?.length ? some : none);
  return items;
}

/** The virtual device offers this to probes, because work takes no time by its own clock. */
const deviceClock = (globalThis as { __hapscopeStopwatch?: () => number }).__hapscopeStopwatch;

export function _hsNow(): number {
  return (deviceClock ?? counters.microseconds)();
}

/** Adds one call to a timed site. */
export function _hsTime(site: number, start: number): boolean {
  const spent = Math.max(0, Math.round(_hsNow() - start));
  const [calls, total, longest] = counters.timings.get(site) ?? [0, 0, 0];
  counters.timings.set(site, [calls + 1, total + spent, Math.max(longest, spent)]);
  return true;
}

/** `_hsBegin` and `_hsEnd` time UI code, where no variable can hold the start. */
export function _hsBegin(site: number): boolean {
  counters.begun.set(site, [...(counters.begun.get(site) ?? []), _hsNow()]);
  return true;
}

export function _hsEnd(site: number): boolean {
  return _hsTime(site, counters.begun.get(site)?.pop() ?? _hsNow());
}

/** Objects are named and not read, because reading one could run the app's code. */
function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 200 ? `${value.slice(0, 200)}...` : value);
  if (typeof value === 'function') return '<function>';
  if (typeof value === 'object' && value !== null) return Array.isArray(value) ? '<array>' : '<object>';
  return String(value);
}

export function _hsLog(message: string, values?: unknown[]): boolean {
  console.info(`hapscope: ${message}${values ? `(${values.map(describe).join(', ')})` : ''}`);
  return true;
}

/** Appends to the journal all that it does not have yet. */
export function _hsFlush(): void {
  if (!counters.write) return;
  const gains: string[] = [];
  for (const probe of counters.hit) {
    if (counts[probe] > counters.reported[probe]) {
      gains.push(`${probe}:${counts[probe] - counters.reported[probe]}`);
      counters.reported[probe] = counts[probe];
    }
  }
  let records = gains.length > 0 ? `+${gains.join(' ')}\n` : '';
  counters.timings.forEach((timing, site) => {
    records += `t${site} ${timing.join(' ')}\n`;
  });
  counters.timings.clear();
  if (records !== '') counters.write(records);
}

/** What `onDump` returns: the app's own lines, then this thread's totals. */
export function _hsDump(own: string[]): string[] {
  _hsFlush();
  let totals = `hapscope-counts ${FINGERPRINT}`;
  for (const probe of counters.hit) totals += ` ${probe}:${counts[probe]}`;
  return Array.isArray(own) ? [...own, totals] : [totals];
}
