/** Gaps: what an app asks for and the runtime does not model. Each is logged, and none fakes success. */
import { after } from './clock';
import { businessError, callbackOf, soon } from './errors';
import type { BusinessError } from './errors';
import { logReserved, placeOf } from './log';

const reported = new Set<string>();
const inertNames = new WeakMap<object, string>();
const gapErrors = new WeakSet<object>();

/** Names that code probes for on any object, and that must stay absent. */
const PROBED = /^(?:_|\$|then$|toJSON$|constructor$|\d)/;
/** A function given to one of these is a listener or a task, not a callback that waits for an answer. */
const TAKES_LISTENER = /\.(?:on|off|once|(?:on|add|remove|register|unregister|set)[A-Z]\w*|use|map|forEach|filter)$/;

/** Logs a gap with the app's line that met it, once for each place and input. */
export function reportGap(name: string, place: string | undefined = placeOf(new Error().stack)): void {
  const key = `${name} ${place}`;
  if (reported.has(key)) return;
  reported.add(key);
  logReserved('Gap', name, place);
}

/** Called at each input, so that every step that meets a gap says so. */
export function forgetGaps(): void {
  if (reported.size > 0) reported.clear();
}

/** Error 801, as a device without the capability gives it. */
export function unsupported(name: string): BusinessError {
  const error = businessError(801, `Capability not supported. ${name} is not available on this device.`);
  gapErrors.add(error);
  return error;
}

const PROMPT_REFUSALS = 20;
const SLOW_REFUSAL_MS = 500;
const refusals = new Map<string, number>();

/** Answers a call with error 801. An app that retries without a pause would spin, so later answers come slowly. */
function refuse(name: string, answer: (error: BusinessError) => void): void {
  const count = (refusals.get(name) ?? 0) + 1;
  refusals.set(name, count);
  const fail = (): void => answer(unsupported(name));
  if (count > PROMPT_REFUSALS) after(SLOW_REFUSAL_MS, fail);
  else soon(fail);
}

export function isGapError(error: unknown): boolean {
  return typeof error === 'object' && error !== null && gapErrors.has(error);
}

/** The name of the gap that `value` stands for, if it is an inert value. */
export function inertName(value: unknown): string | undefined {
  return typeof value === 'function' ? inertNames.get(value) : undefined;
}

/**
 * A stand-in for something that is not modelled. It can be called, constructed, extended and read to any depth.
 * Using it logs the gap; awaiting a call's result, or its callback, gives error 801.
 */
export function inert(name: string): unknown {
  return makeInert(name, false, undefined);
}

/** As `inert`, for a whole package that is missing. All that is read from it counts as the one gap `whole`. */
export function inertPackage(name: string, whole: string): unknown {
  return makeInert(name, false, whole);
}

/** A stand-in for what only chooses a look that is not painted. Whatever is done with it gives it back, and is no gap. */
export const cosmetic: unknown = new Proxy(function (): void {}, {
  get(plain, key): unknown {
    if (key === Symbol.toPrimitive) return () => 0;
    return typeof key === 'symbol' || key === 'prototype' || PROBED.test(key) ? Reflect.get(plain, key) : cosmetic;
  },
  apply: (): unknown => cosmetic,
  construct: (): object => cosmetic as object,
});

/** What is read from a call's result, or from an instance, is `listed` under that call, to keep the report short. */
function makeInert(name: string, isResult: boolean, listed: string | undefined): unknown {
  const gap = listed ?? name;
  const members = new Map<string | symbol, unknown>();
  const touch = (): void => {
    if (!isResult) reportGap(gap);
  };
  const member = (key: string | symbol): unknown => {
    if (key === Symbol.toPrimitive) return (hint: string) => (touch(), hint === 'number' ? 0 : '');
    if (key === Symbol.iterator) return () => (touch(), [][Symbol.iterator]());
    if (key === Symbol.hasInstance) return () => false;
    if (typeof key === 'symbol') return undefined;
    if (key === 'length') return 0;
    if (key === 'toString' || key === 'valueOf' || key === 'toJSON') return () => (touch(), '');
    if (isResult && (key === 'then' || key === 'catch' || key === 'finally')) {
      return (...handlers: never[]): unknown => {
        const failure = new Promise((_, reject) => refuse(name, reject));
        return (failure[key] as (...args: never[]) => unknown)(...handlers);
      };
    }
    return key === 'then' || key.startsWith('__') ? undefined : makeInert(`${name}.${key}`, false, listed);
  };
  const target = function (): void {};
  Object.setPrototypeOf(
    target.prototype,
    gapPrototype(name, (key) => makeInert(`${name}.${key}`, false, gap)),
  );
  const proxy: object = new Proxy(target, {
    get(_, key): unknown {
      if (key === 'prototype') return target.prototype;
      if (!members.has(key)) members.set(key, member(key));
      return members.get(key);
    },
    set(_, key, value): boolean {
      members.set(key, value);
      return true;
    },
    apply(_, _this, args: unknown[]): unknown {
      reportGap(gap);
      const callback = callbackOf(args);
      if (callback && !TAKES_LISTENER.test(name)) refuse(name, callback);
      return makeInert(name, true, gap);
    },
    construct(_, _args, newTarget): object {
      reportGap(gap);
      return newTarget === proxy
        ? (makeInert(name, false, gap) as object)
        : (Object.create(newTarget.prototype) as object);
    },
  });
  inertNames.set(proxy, name);
  return proxy;
}

/** A prototype on which every member that is missing is a gap named `<name>.<member>`. */
export function gapPrototype(name: string, lookUp?: (key: string) => unknown): object {
  const found = new Map<string, unknown>();
  return new Proxy(
    {},
    {
      get(plain, key, receiver): unknown {
        if (typeof key === 'symbol' || key in plain || PROBED.test(key)) return Reflect.get(plain, key, receiver);
        if (!found.has(key)) found.set(key, lookUp?.(key) ?? inert(`${name}.${key}`));
        return found.get(key);
      },
    },
  );
}

const openNames = new WeakMap<object, string>();

function nameOfType(instance: object | null): string | undefined {
  return instance === null ? undefined : (openNames.get(instance) ?? nameOfType(Object.getPrototypeOf(instance)));
}

/** False for a name that the SDK gives to no method and to no member of this type: it is the app's own, or absent. */
function mayBeDeclared(type: string, key: string): boolean {
  // The declarations of the vendor's kits are not public.
  if (type.startsWith('@kit.')) return true;
  const members = __host.facts(`type ${type.slice(type.lastIndexOf('.') + 1)}`);
  return members === undefined || members.includes(` ${key} `) || isDeclaredMethod(key);
}

function isDeclaredMethod(key: string): boolean {
  return __host.facts('methods')?.includes(` ${key} `) === true;
}

const lacking = new Map<string, unknown>();

/** The last prototype of every open-ended type. Types share base classes, so it asks the instance for its name. */
const ENDING: object = new Proxy(
  {},
  {
    get(plain, key, receiver): unknown {
      if (typeof key === 'symbol' || key in plain || PROBED.test(key)) return Reflect.get(plain, key, receiver);
      const type = nameOfType(receiver) ?? receiver.constructor.name;
      const name = `${type}.${key}`;
      if (!lacking.has(name)) lacking.set(name, mayBeDeclared(type, key) ? inert(name) : undefined);
      return lacking.get(name);
    },
  },
);

/** The same for the static methods of a class. */
const STATIC_ENDING: object = new Proxy(Object.create(Function.prototype) as object, {
  get(plain, key, receiver: { prototype: object }): unknown {
    const isMethod = typeof key === 'string' && !(key in plain) && !PROBED.test(key) && isDeclaredMethod(key);
    return isMethod ? inert(`${nameOfType(receiver.prototype)}.${key}`) : Reflect.get(plain, key, receiver);
  },
});

/**
 * Makes each member that a class (or a plain object) lacks a gap, where it would be the app's `TypeError`.
 * `name` ends in the type's name in the SDK. For controllers and services, not for records: a declared field that was
 * never set no longer reads as `undefined`.
 */
export function openEnded<T extends object>(type: T, name: string): T {
  let root: object = typeof type === 'function' ? (type as { prototype: object }).prototype : type;
  openNames.set(root, name);
  if (Object.getPrototypeOf(type) === Function.prototype) Object.setPrototypeOf(type, STATIC_ENDING);
  for (;;) {
    const parent = Object.getPrototypeOf(root) as object | null;
    if (parent === ENDING) return type;
    if (parent === null || parent === Object.prototype) break;
    root = parent;
  }
  Object.setPrototypeOf(root, ENDING);
  return type;
}
