/** Tasks, and what becomes of an exception that nothing catches. */
import { now } from './clock';
import { isPlatformError } from './errors';
import { gapBehind, reportCaps, reportGap } from './gap';
import { reportLeaks } from './handles';
import { Use } from './invention';
import { isNews, logReserved, placeOf } from './log';
import { isWatched, sign, signIfSuspect } from './signs';

/** What `errorManager` has registered. An observer of errors keeps the process alive. */
export const observers = {
  error: new Set<(error: Error) => void>(),
  rejection: new Set<(reason: unknown, promise: Promise<unknown>) => void>(),
};

/** Exhaustion shows wherever the last straw fell, so its innermost frame says nothing about the cause. */
const EXHAUSTED = /^(?:Stack overflow|string too long)/;

/** Reports an error as a defect of the runtime if it is one. */
export function reportDefect(error: unknown): boolean {
  if (!(error instanceof Error) || isPlatformError(error) || typeof error.stack !== 'string') return false;
  const use = new Use('', error.stack);
  if (EXHAUSTED.test(error.message) && use.place !== undefined) return false;
  const origin = __host.runtimeOrigin(error.stack);
  if (origin !== undefined) reportGap(`runtime defect: ${error.message} (${origin})`, use);
  return origin !== undefined;
}

interface Described {
  name: string;
  message: string;
  code?: string;
  stack: string;
}

function describe(thrown: unknown): Described {
  if (typeof thrown !== 'object' || thrown === null) return { name: 'Error', message: String(thrown), stack: '' };
  const { name, message, code, stack } = thrown as Record<string, unknown>;
  return {
    name: typeof name === 'string' ? name : 'Error',
    message: typeof message === 'string' ? message : Object.prototype.toString.call(thrown),
    code: typeof code === 'number' || typeof code === 'string' ? String(code) : undefined,
    stack: typeof stack === 'string' ? stack : '',
  };
}

/** An error as the device takes it, with the names of the gaps and simulated calls that led to it. */
function accuse(thrown: unknown): string {
  const described = describe(thrown);
  const gap = gapBehind(thrown) ?? gapBehind((thrown as Error | undefined)?.cause);
  const suspectOf = gap === undefined ? __host.suspects(described.message, described.stack) : [gap];
  return JSON.stringify({ ...described, suspectOf }, (_, value: unknown) =>
    typeof value === 'string' ? value.replace(/\p{Surrogate}/gu, '\ufffd') : value,
  );
}

let observing = false;

/** Ends the process, unless the error is our own defect or the app observes its errors. */
export function uncaught(thrown: unknown): void {
  if (reportDefect(thrown)) return;
  if (observers.error.size === 0 || observing) __host.crash(accuse(thrown));
  observing = true;
  for (const observer of [...observers.error]) {
    guard(() => observer(thrown instanceof Error ? thrown : new Error(describe(thrown).message)));
  }
  observing = false;
}

/** Calls the app as the framework does: an exception is uncaught, even if a promise job or a `try` is beneath. */
export function guard<T>(run: () => T): T | undefined {
  try {
    return run();
  } catch (error) {
    uncaught(error);
    return undefined;
  }
}

/** The errors of the language itself. They come of a mistake in the code, where others come of circumstances. */
const ENGINE_ERRORS = new Set<unknown>(
  [TypeError, ReferenceError, RangeError, SyntaxError, URIError].map((type) => type.prototype),
);

/** How long an app may keep a rejected promise before it adds a handler. */
const HANDLER_PATIENCE_MS = 5000;

interface Unhandled {
  readonly promise: WeakRef<Promise<unknown>>;
  readonly since: number;
  readonly report: () => void;
}

/** The promises that the present task has rejected, with their reasons. */
const rejected = new Map<Promise<unknown>, unknown>();
const origins = new Map<unknown, string>();
const unhandled = new Set<Unhandled>();
const unhandledOf = new WeakMap<Promise<unknown>, Unhandled>();

__host.trackRejection = (promise, reason, handled) => {
  // What is no error has no trace of its own. The promises that pass it on are rejected outside the app's code.
  if (!handled && !(reason instanceof Error) && !origins.has(reason)) origins.set(reason, new Error().stack ?? '');
  if (!handled) rejected.set(promise, reason);
  else if (!rejected.delete(promise)) unhandled.delete(unhandledOf.get(promise) as Unhandled);
};

/** What to do if nobody comes to handle a rejection. The cause of an error is sought now, while its traces are fresh. */
function reporter(reason: unknown): (() => void) | undefined {
  // A gap's error 801 is already listed as the gap.
  if (gapBehind(reason) !== undefined) return undefined;
  const { name, message, code, stack } = describe(reason);
  const isMistake = reason instanceof Error && ENGINE_ERRORS.has(Object.getPrototypeOf(reason)) && code === undefined;
  if (!isMistake) {
    const origin = stack || origins.get(reason);
    signIfSuspect(message, origin);
    return () => logReserved('Rejection', `${name}: ${message}`, placeOf(origin));
  }
  const accusation = isNews(`${name} ${stack}`) ? accuse(reason) : undefined;
  return accusation === undefined ? undefined : (): void => __host.asyncError(accusation);
}

function noteRejection(promise: Promise<unknown>, reason: unknown): void {
  if (reportDefect(reason)) return;
  const report = reporter(reason);
  if (report) {
    const entry = { promise: new WeakRef(promise), since: now(), report };
    unhandled.add(entry);
    unhandledOf.set(promise, entry);
  }
  for (const observer of [...observers.rejection]) guard(() => observer(reason, promise));
}

/** Ends a call of the device's. A rejected promise that the app no longer holds can never be handled. */
export function endCall(): void {
  reportCaps();
  reportLeaks();
  if (unhandled.size === 0) return;
  for (const each of unhandled) {
    if (each.promise.deref() !== undefined && now() - each.since < HANDLER_PATIENCE_MS) continue;
    unhandled.delete(each);
    each.report();
  }
}

let draining = false;

/**
 * Runs the promise jobs that are waiting, unless one is running already. A phone does so whenever a call from the
 * framework into the app returns: so what a hook does after awaiting a settled promise precedes the next hook.
 */
export function runJobs(): void {
  if (draining) return;
  draining = true;
  try {
    for (;;) {
      try {
        return __host.drainJobs();
      } catch (error) {
        uncaught(error);
      }
    }
  } finally {
    draining = false;
  }
}

const MOST_MISTAKES = 16;
/** The engine's errors of the present task. Those that neither end the app nor reject a promise have been caught. */
const mistakes = new Set<Error>();

if (isWatched) __host.noteMistake = (error) => void (mistakes.size < MOST_MISTAKES && mistakes.add(error));

function reportCaught(error: Error): void {
  const { name, message, stack } = describe(error);
  if (!ENGINE_ERRORS.has(Object.getPrototypeOf(error)) || !isNews(`caught ${stack}`)) return;
  if (__host.runtimeOrigin(stack) === undefined && __host.causes(message, stack).length === 0)
    sign('caught', `${name}: ${message}`, placeOf(stack));
}

/** Sorts out the errors that the present task has left. */
function noteErrors(): void {
  for (const [promise, reason] of rejected) {
    rejected.delete(promise);
    mistakes.delete(reason as Error);
    noteRejection(promise, reason);
  }
  mistakes.forEach(reportCaught);
  mistakes.clear();
  origins.clear();
}

/** So much work in one task costs a phone several frames. Probes count too, and about double the app's own. */
const HEAVY_WORK = 1_500_000;
/** The work so far that a phone would do on other threads. */
let workElsewhere = 0;

/** Runs code whose work a phone does not do on the main thread. */
export function elsewhere<T>(run: () => T): T {
  const [before, counted] = [__host.work(), workElsewhere];
  try {
    return run();
  } finally {
    workElsewhere = counted + __host.work() - before;
  }
}

/** Runs `run`, then the promise jobs that follow from it, all within one work budget. */
export function runTask<T>(run: () => T): T | undefined {
  __host.beginTask(now());
  const before = __host.work() - workElsewhere;
  const result = guard(run);
  runJobs();
  const work = __host.work() - workElsewhere - before;
  const spot = work >= HEAVY_WORK && isWatched ? __host.hotSpot() : undefined;
  if (spot) sign('work', spot[0], spot[1], work);
  if (rejected.size + origins.size + mistakes.size > 0) noteErrors();
  return result;
}
