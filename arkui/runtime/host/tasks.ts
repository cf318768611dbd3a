/** Tasks, and what becomes of an exception that nothing catches. */
import { now } from './clock';
import { isPlatformError } from './errors';
import { isGapError, reportGap } from './gap';
import { logReserved, placeOf } from './log';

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
  const place = placeOf(error.stack);
  if (EXHAUSTED.test(error.message) && place !== undefined) return false;
  const origin = __host.runtimeOrigin(error.stack);
  if (origin !== undefined) reportGap(`runtime defect: ${error.message} (${origin})`, place);
  return origin !== undefined;
}

function describe(thrown: unknown): { name: string; message: string; code?: string; stack: string } {
  if (typeof thrown !== 'object' || thrown === null) return { name: 'Error', message: String(thrown), stack: '' };
  const { name, message, code, stack } = thrown as Record<string, unknown>;
  return {
    name: typeof name === 'string' ? name : 'Error',
    message: typeof message === 'string' ? message : Object.prototype.toString.call(thrown),
    code: typeof code === 'number' || typeof code === 'string' ? String(code) : undefined,
    stack: typeof stack === 'string' ? stack : '',
  };
}

let observing = false;

/** Ends the process, unless the error is our own defect or the app observes its errors. */
export function uncaught(thrown: unknown): void {
  if (reportDefect(thrown)) return;
  const { name, message, code, stack } = describe(thrown);
  if (observers.error.size === 0 || observing) {
    __host.crash(name, message, code, stack);
  }
  observing = true;
  for (const observer of [...observers.error]) {
    guard(() => observer(thrown instanceof Error ? thrown : new Error(message)));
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

const rejected = new Map<Promise<unknown>, unknown>();

__host.trackRejection = (promise, reason, handled) => {
  if (handled) rejected.delete(promise);
  else rejected.set(promise, reason);
};

function reportRejection(promise: Promise<unknown>, reason: unknown): void {
  if (reportDefect(reason)) return;
  const { name, message, stack } = describe(reason);
  // A gap's error 801 is already listed as the gap.
  if (!isGapError(reason)) logReserved('Rejection', `${name}: ${message}`, placeOf(stack));
  for (const observer of [...observers.rejection]) guard(() => observer(reason, promise));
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

/** Runs `run`, then the promise jobs that follow from it, all within one work budget. */
export function runTask<T>(run: () => T): T | undefined {
  __host.beginTask(now());
  const result = guard(run);
  runJobs();
  for (const [promise, reason] of rejected) {
    rejected.delete(promise);
    reportRejection(promise, reason);
  }
  return result;
}
