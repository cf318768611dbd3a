/** What threads may share: concurrent functions, and sendable functions, classes and objects. */
import { platformError } from './errors';

type Constructor = new (...args: unknown[]) => object;

/** The functions that the task pool takes. */
export const concurrent = new WeakSet<object>();
const sendable = new WeakSet<object>();
/** By file and name. Each thread runs the declaration, and all get the class of the first. */
const sendableClasses = new Map<string, Constructor>();

/** Marks a function or an object as one that threads share. Any other value is given back as it is. */
export function markSendable<T>(value: T): T {
  if (Object(value) === value) sendable.add(value as object);
  return value;
}

const fileOf = (code: unknown): string => String(Reflect.get(Object(code), 'fileName'));

/** Only ArkTS source is sure to bear its marks. The runtime's classes stand for native ones, which threads share. */
const isArkTs = (code: unknown): boolean => typeof code === 'function' && fileOf(code).endsWith('.ets');

/** Whether this is a function of the app that no other thread can have. */
export function isLocalFunction(value: unknown): boolean {
  return isArkTs(value) && !sendable.has(value as object) && !concurrent.has(value as object);
}

/** Whether this is an array, a plain object or an instance of the app's own classes, and not sendable. */
export function isOrdinary(value: unknown): boolean {
  if (typeof value !== 'object' || value === null || sendable.has(value)) return false;
  let kind = Object.getPrototypeOf(value) as object | null;
  if (kind === Array.prototype) return true;
  while (kind !== null && isArkTs(kind.constructor)) kind = Object.getPrototypeOf(kind) as object | null;
  return kind === Object.prototype;
}

const SENDABLE_FIELDS: ProxyHandler<object> = {
  set(target, key, value, receiver): boolean {
    if (isOrdinary(value)) throw platformError(new TypeError('Cannot set sendable property with mismatched type'));
    return Reflect.set(target, key, value, receiver);
  },
};

/** `@Sendable`: the fields of an instance refuse what threads cannot share. */
export function sendableClass(base: Constructor): Constructor {
  const key = `${fileOf(base)} ${base.name}`;
  const made = class extends base {
    constructor(...args: unknown[]) {
      super(...args);
      if (!sendable.has(this)) return markSendable(new Proxy(this, SENDABLE_FIELDS));
    }
  };
  if (!sendableClasses.has(key)) sendableClasses.set(key, Object.defineProperty(made, 'name', { value: base.name }));
  return sendableClasses.get(key) as Constructor;
}
