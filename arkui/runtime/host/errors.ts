/** Errors that the platform raises on purpose, and the promise-or-callback form of its asynchronous calls. */
import { after } from './clock';
import { gapError, inertName, reportCaps } from './gap';
import { elsewhere } from './tasks';

export interface BusinessError extends Error {
  code: number;
  data?: unknown;
}

const deliberate = new WeakSet<object>();

/**
 * Marks an error that a phone would raise too. Any other error that starts in the runtime is taken for a defect
 * of ours, and is never the app's crash.
 */
export function platformError<E extends Error>(error: E): E;
export function platformError(message: string): Error;
export function platformError(error: Error | string): Error {
  const made = typeof error === 'string' ? new Error(error) : error;
  deliberate.add(made);
  return made;
}

export function isPlatformError(error: unknown): boolean {
  return typeof error === 'object' && error !== null && deliberate.has(error);
}

/** If a limit of the device's own has just been reached, the error comes of that. */
export function businessError(code: number, message: string): BusinessError {
  const error = platformError(Object.assign(new Error(message), { code }));
  const cap = reportCaps();
  return cap === undefined ? error : gapError(error, cap);
}

/** Error 401, which every system call gives for an argument of the wrong type. */
export function parameterError(detail: string): BusinessError {
  return businessError(401, `Parameter error. ${detail}`);
}

const early = new WeakSet<object>();

/** Marks an error that a phone finds while it reads the arguments. An asynchronous call throws it, and does not answer. */
export function atOnce<E extends Error>(error: E): E {
  early.add(error);
  return error;
}

/** Error 201. */
export function permissionError(): BusinessError {
  return businessError(
    201,
    'Permission verification failed. The application does not have the permission required to call the API.',
  );
}

type Callback = (error: unknown, value?: unknown) => void;

let pending = 0;

/** Whether a system call has yet to answer. */
export function callsPending(): boolean {
  return pending > 0;
}

/** Runs `work` as a later task. A system call takes a millisecond, so that two in a row see different times. */
export function soon(work: () => void): void {
  pending++;
  after(1, () => {
    pending--;
    work();
  });
}

/** The function that ends `args`. An inert value and a class are functions too, and stand for other arguments. */
export function callbackOf(args: readonly unknown[]): Callback | undefined {
  const last = args[args.length - 1];
  if (typeof last !== 'function' || inertName(last) !== undefined) return undefined;
  return Object.getOwnPropertyDescriptor(last, 'prototype')?.writable === false ? undefined : (last as Callback);
}

/** Hands an outcome to the callback that ends `args`, or else to a promise. `success` is the callback's first value. */
function deliver<T>(
  args: readonly unknown[],
  success: unknown,
  start: (resolve: (value: T) => void, reject: (error: unknown) => void) => void,
): Promise<T> | undefined {
  const callback = callbackOf(args);
  if (!callback) return new Promise<T>(start);
  // The callback runs outside any promise job, so an exception in it is uncaught.
  start(
    (value) => after(0, () => callback(success, value)),
    (error) => after(0, () => callback(error)),
  );
  return undefined;
}

function settle<T>(work: () => T | Promise<T>, resolve: (value: T) => void, reject: (error: unknown) => void): void {
  let result: T | Promise<T>;
  try {
    result = elsewhere(work);
  } catch (error) {
    reject(error);
    if (!isPlatformError(error)) throw error;
    return;
  }
  if (result instanceof Promise) result.then(resolve, reject);
  else resolve(result);
}

/**
 * Answers an asynchronous call: through the callback if the last of `args` is a function, else through a promise.
 * `work` runs in a later task. It may throw a business error, or return a promise to answer later still.
 */
export function answer<T>(
  args: readonly unknown[],
  work: () => T | Promise<T>,
  success?: unknown,
): Promise<T> | undefined {
  const caller = new Error();
  return deliver<T>(args, success, (resolve, reject) => {
    const fail = (error: unknown): void => {
      // The place to show is the call that asked, not the task that answered.
      if (error instanceof Error) error.stack = `${error.stack ?? ''}${caller.stack ?? ''}`;
      reject(error);
    };
    soon(() => settle(work, resolve, fail));
  });
}

type Twin<This, T> = (this: This, ...args: unknown[]) => Promise<T> | undefined;

function withoutCallback(args: unknown[]): unknown[] {
  return callbackOf(args) ? args.slice(0, -1) : args;
}

/**
 * The asynchronous twin of a function: it takes the same arguments, and maybe a callback after them. A phone does
 * such work on another thread, which starts at once; so it is done at once here, and only the answer waits.
 */
export function asynchronous<This, A extends unknown[], T>(
  work: (this: This, ...args: A) => T | Promise<T>,
): Twin<This, T> {
  return function (this: This, ...args: unknown[]) {
    let outcome: () => T | Promise<T>;
    try {
      const result = elsewhere(() => work.apply(this, withoutCallback(args) as A));
      // It is passed on a task later, and must not count as unhandled until then.
      if (result instanceof Promise) result.catch(() => undefined);
      outcome = () => result;
    } catch (error) {
      if (early.has(error as object)) throw error;
      outcome = () => {
        throw error;
      };
    }
    return deliver<T>(args, undefined, (resolve, reject) => soon(() => settle(outcome, resolve, reject)));
  };
}

/** Calls on abilities, windows and displays tell a callback of success with an error whose code is 0. */
export const NO_ERROR = Object.freeze({ code: 0 });

/** As `asynchronous`, for their calls, which wait their turn on the main thread. */
export function queued<This, A extends unknown[], T>(work: (this: This, ...args: A) => T | Promise<T>): Twin<This, T> {
  return function (this: This, ...args: unknown[]) {
    return answer(args, () => work.apply(this, withoutCallback(args) as A), NO_ERROR);
  };
}

/**
 * Gives a class its asynchronous methods. Each of `names` is made from the method `<name>Sync` if there is one,
 * and otherwise replaces the synchronous method of its own name.
 */
export function makeAsynchronous(type: { prototype: object }, names: string, twin = asynchronous): void {
  const methods = type.prototype as Record<string, (...args: unknown[]) => unknown>;
  for (const name of names.split(' ')) {
    const work = methods[Object.hasOwn(methods, `${name}Sync`) ? `${name}Sync` : name];
    Object.defineProperty(methods, name, { value: twin(work), writable: true, configurable: true });
  }
}

/** An asynchronous call whose effect no app can see, such as a vibration. */
export const acknowledged = asynchronous((): void => undefined);
