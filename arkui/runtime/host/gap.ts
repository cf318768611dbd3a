/** Gaps: what an app asks for and the runtime does not model. Each is logged, and only a set-up succeeds. */
import { after } from './clock';
import { businessError, callbackOf, soon } from './errors';
import type { BusinessError } from './errors';
import { Use, memberOf } from './invention';
import type { Origin } from './invention';
import { logReserved } from './log';

/** What an inert value stands for. */
interface Lack {
  /** The path by which the app reached it. */
  readonly name: string;
  /** The gap that it is listed under, if that is not its own name. */
  readonly listed?: string;
  readonly origin: 'inert' | 'package';
  /** Whether a call gave it. */
  readonly isResult?: boolean;
  /** How many members lie between it and the last call, or the module. */
  readonly depth: number;
}

const lacks = new WeakMap<object, Lack>();
const gapErrors = new WeakMap<object, string>();

/** A walk such as `node = node.parent` has to end somewhere. */
const DEEPEST_MEMBER = 64;
/** A chain of calls makes the path longer with each. Its end is what matters. */
const LONGEST_NAME = 200;

/** Names that code probes for on any object, and that must stay absent. */
const PROBED = /^(?:_|\$|then$|toJSON$|constructor$|\d)/;
/** A function given to one of these is a listener or a task, not a callback that waits for an answer. */
const TAKES_LISTENER = /\.(?:on|off|once|(?:on|add|remove|register|unregister|set)[A-Z]\w*|use|map|forEach|filter)$/;

/** An app waits for a package's call with such a name before it goes on, and has no use for the answer. */
const SETS_UP = /(?:\.(?:init|setup|setUp|prepare|install|register|config|start)|Init)\w*$/;

let isStarting = true;

/** Until the app loads its first page, no call of a missing package fails, since that could leave it without one. */
export function endStart(): void {
  isStarting = false;
}

/** Logs a gap at the app's line that met it, and marks the outcome of that call as invented. */
export function reportGap(name: string, use = new Use(memberOf(name)), origin: Origin = 'gap'): void {
  logReserved('Gap', name, use.place);
  use.mark(origin, name);
}

/** Logs the limits of the device's own that were reached since the last call, and gives the name of one. */
export function reportCaps(): string | undefined {
  const reached = __host.capsReached();
  for (const name of reached) reportGap(name);
  return reached[0];
}

/** Marks an error that a phone would not raise, since it comes of the gap with this name. */
export function gapError<E extends Error>(error: E, name: string): E {
  gapErrors.set(error, name);
  return error;
}

/** Error 801, as a device without the capability gives it. */
export function unsupported(name: string, gap = name): BusinessError {
  return gapError(businessError(801, `Capability not supported. ${name} is not available on this device.`), gap);
}

const PROMPT_REFUSALS = 20;
const SLOW_REFUSAL_MS = 500;
const refusals = new Map<string, number>();

/** Answers a call with error 801. An app that retries without a pause would spin, so later answers come slowly. */
function refuse({ name, listed }: Lack, answer: (error: BusinessError) => void): void {
  const count = (refusals.get(name) ?? 0) + 1;
  refusals.set(name, count);
  const fail = (): void => answer(unsupported(name, listed));
  if (count > PROMPT_REFUSALS) after(SLOW_REFUSAL_MS, fail);
  else soon(fail);
}

/** The gap that an error comes of, if the runtime made it for one. */
export function gapBehind(error: unknown): string | undefined {
  return typeof error === 'object' && error !== null ? gapErrors.get(error) : undefined;
}

function lackOf(value: unknown): Lack | undefined {
  return typeof value === 'function' ? lacks.get(value) : undefined;
}

/** The name of the gap that `value` stands for, if it is an inert value. */
export function inertName(value: unknown): string | undefined {
  const lack = lackOf(value);
  return lack && (lack.listed ?? lack.name);
}

/** Logs the gap of an inert value that the app has called, constructed or otherwise put to use. */
export function reportUse(value: unknown): void {
  const lack = lackOf(value);
  if (lack) reportGap(lack.listed ?? lack.name, new Use(memberOf(lack.name)), lack.origin);
}

/** Gives back what the app has read as `member`, and marks it if it is inert. To read from a package is to use it. */
export function handOut<T>(value: T, member: string): T {
  const lack = lackOf(value);
  if (!lack) return value;
  const [name, use] = [lack.listed ?? lack.name, new Use(member)];
  if (lack.origin === 'package' && use.place !== undefined) logReserved('Gap', name, use.place);
  use.mark(lack.origin, name, false);
  return value;
}

/**
 * A stand-in for something that is not modelled. It can be called, constructed, extended and read to any depth.
 * Using it logs the gap; awaiting a call's result, or its callback, gives error 801.
 */
export function inert(name: string): unknown {
  return makeInert({ name, origin: 'inert', depth: 0 });
}

/** As `inert`, for a whole package that is missing. All that is read from it counts as the one gap `whole`. */
export function inertPackage(name: string, whole: string): unknown {
  return makeInert({ name, listed: whole, origin: 'package', depth: 0 });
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

/** What a library's last argument expects is only a guess, so a callback that cannot take the error has no fault. */
function offer(callback: (error: unknown) => unknown, error: BusinessError): void {
  try {
    const result = callback(error);
    if (result instanceof Promise) result.catch(() => undefined);
  } catch {
    // The call is in the log as a gap already.
  }
}

/** A set-up call may take an object with a hook for each outcome. */
function reportSuccess(argument: unknown): void {
  const { onSuccess, success = onSuccess } = Object(argument) as Record<string, unknown>;
  if (typeof success === 'function' && success.length === 0 && !lackOf(success)) soon(() => success.call(argument));
}

/** What is read from a call's result, or from an instance, is `listed` under that call, to keep the report short. */
function makeInert(lack: Lack): unknown {
  const { name, origin, isResult, depth } = lack;
  const gap = lack.listed ?? name;
  const inner = (key: string, listed?: string): unknown =>
    makeInert({ name: `${name}.${key}`, listed, origin, depth: depth + 1 });
  const result = (isCall: boolean): unknown =>
    makeInert({ name: name.slice(-LONGEST_NAME), listed: gap, origin, isResult: isCall, depth: 0 });
  const members = new Map<string | symbol, unknown>();
  const touch = (): void => {
    if (!isResult) logReserved('Gap', gap, new Use().place);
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
        const goesOn = origin === 'package' && (isStarting || SETS_UP.test(name));
        const outcome = new Promise((resolve, reject) =>
          goesOn ? soon(() => resolve(result(false))) : refuse(lack, reject),
        );
        return (outcome[key] as (...args: never[]) => unknown)(...handlers);
      };
    }
    return key === 'then' || key.startsWith('__') || depth >= DEEPEST_MEMBER ? undefined : inner(key, lack.listed);
  };
  const target = function (): void {};
  Object.setPrototypeOf(
    target.prototype,
    gapPrototype(name, (key) => inner(key, gap)),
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
      reportUse(proxy);
      const callback = TAKES_LISTENER.test(name) ? undefined : callbackOf(args);
      if (callback) refuse(lack, origin === 'package' ? (error): void => offer(callback, error) : callback);
      if (origin === 'package' && SETS_UP.test(name)) args.forEach(reportSuccess);
      return result(true);
    },
    construct(_, _args, newTarget): object {
      reportUse(proxy);
      return (newTarget === proxy ? result(false) : Object.create(newTarget.prototype)) as object;
    },
  });
  lacks.set(proxy, lack);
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
        return handOut(found.get(key), key);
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
  // The declarations of the vendor's kits are not public, and those of packages are not the SDK's.
  if (type.startsWith('@kit.') || type.includes('/')) return true;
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
      return handOut(lacking.get(name), key);
    },
  },
);

/** The same for the static methods of a class. */
const STATIC_ENDING: object = new Proxy(Object.create(Function.prototype) as object, {
  get(plain, key, receiver: { prototype: object }): unknown {
    const isMethod = typeof key === 'string' && !(key in plain) && !PROBED.test(key) && isDeclaredMethod(key);
    return isMethod
      ? handOut(inert(`${nameOfType(receiver.prototype)}.${key}`), key)
      : Reflect.get(plain, key, receiver);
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
