// What V1 state sees of an object: writes to its own properties, and only those made through the proxy.

import { businessError } from '../host/errors';
import { sourcesOfUi } from './reactive';

/** A state variable that holds the object. */
export interface Holder {
  objectChanged(): void;
}

const ARRAY_WRITERS = new Set(['push', 'pop', 'shift', 'unshift', 'splice', 'copyWithin', 'fill', 'reverse', 'sort']);
const COLLECTION_WRITERS = new Set(['set', 'add', 'delete', 'clear']);
/** On a prototype: the names marked `@Track`. Where there are any, only they are observed. */
export const TRACKED = Symbol('tracked');
/** On a prototype: the class is `@ObservedV2`, and watches its own fields. */
export const OBSERVED_V2 = Symbol('observedV2');

type Method = (...args: unknown[]) => unknown;
type Indexed = Record<PropertyKey, unknown>;

/** Whether calling this method changes an array, a map, a set or a date. */
export function isWriter(target: object, key: PropertyKey): boolean {
  if (typeof key !== 'string') return false;
  if (Array.isArray(target)) return ARRAY_WRITERS.has(key);
  return target instanceof Date ? key.startsWith('set') : COLLECTION_WRITERS.has(key);
}

/** Whether the object keeps its content in internal slots, which a proxy does not pass on. */
export function hasSlots(value: object): boolean {
  return value instanceof Date || value instanceof Map || value instanceof Set;
}

/** Built-in objects whose methods refuse a proxy, and whose changes state never sees. */
export function isOpaque(value: object): boolean {
  return (
    value instanceof ArrayBuffer ||
    ArrayBuffer.isView(value) ||
    value instanceof Promise ||
    value instanceof RegExp ||
    value instanceof WeakMap ||
    value instanceof WeakSet
  );
}

class ObjectWatch implements ProxyHandler<object> {
  readonly holders = new Set<Holder>();

  constructor(readonly target: object) {}

  protected notify(): void {
    if (this.holders.size > 0) for (const holder of [...this.holders]) holder.objectChanged();
  }

  set(target: object, key: string | symbol, value: unknown): boolean {
    const object = target as Indexed;
    if (object[key] === value) return true;
    object[key] = value;
    if ((object[TRACKED] as Set<PropertyKey> | undefined)?.has(key) ?? true) this.notify();
    return true;
  }
}

/** Of a class with `@Track`, UI code may read only the tracked fields through a state variable. */
class TrackedWatch extends ObjectWatch {
  get(target: object, key: string | symbol, proxy: object): unknown {
    const value: unknown = Reflect.get(target, key, proxy);
    const isField = typeof key === 'string' && typeof value !== 'function' && Object.hasOwn(target, key);
    if (!isField || ((target as Indexed)[TRACKED] as Set<string>).has(key)) return value;
    if (!sourcesOfUi().some((source) => this.holders.has(source as Holder))) return value;
    throw businessError(140110, `Illegal usage of not @Track'ed property '${key}' on UI!`);
  }
}

/** A method that writes counts as one change, however many elements it moves. */
class CollectionWatch extends ObjectWatch {
  get(target: object, key: string | symbol, proxy: object): unknown {
    const value = (target as Indexed)[key];
    if (typeof value !== 'function' || key === 'constructor') return value;
    if (!isWriter(target, key)) return hasSlots(target) ? (value as Method).bind(target) : value;
    return (...args: unknown[]): unknown => {
      const result = (value as Method).apply(target, args);
      this.notify();
      return result === target ? proxy : result;
    };
  }
}

const watches = new WeakMap<object, ObjectWatch>();

function watchOf(value: unknown): ObjectWatch | undefined {
  return typeof value === 'object' && value !== null ? watches.get(value) : undefined;
}

/** The variables that hear of changes to `value`, if it is observed. */
export function holdersOf(value: unknown): Set<Holder> | undefined {
  return watchOf(value)?.holders;
}

/** The object behind a V1 proxy; any other value as it is. */
export function raw<T>(value: T): T {
  return (watchOf(value)?.target as T | undefined) ?? value;
}

/** A new proxy for an object that has none around it. Each state variable that is given a raw object makes its own. */
export function observe<T>(value: T): T {
  if (typeof value !== 'object' || value === null || watches.has(value)) return value;
  if (isOpaque(value) || (value as Indexed)[OBSERVED_V2] === true) return value;
  const isCollection = Array.isArray(value) || hasSlots(value);
  const watch = new (isCollection ? CollectionWatch : TRACKED in value ? TrackedWatch : ObjectWatch)(value);
  const proxy = new Proxy(value, watch);
  watches.set(proxy, watch);
  return proxy as T;
}

export type Constructor = new (...args: unknown[]) => object;

/** `@Observed`: instances leave the constructor inside a proxy. Within it, `this` is still the raw object. */
export function observedClass(base: Constructor): Constructor {
  const observed = class extends base {
    constructor(...args: unknown[]) {
      super(...args);
      return observe(this);
    }
  };
  return Object.defineProperty(observed, 'name', { value: base.name });
}

/** The copy that a `@Prop` keeps: deep, with classes, collections, cycles and observed parts preserved. */
export function deepCopy<T>(value: T, copies = new Map<object, object>()): T {
  if (typeof value !== 'object' || value === null || isOpaque(value)) return value;
  const known = copies.get(value);
  if (known !== undefined) return known as T;
  const source: object = raw(value);
  const copy = emptyLike(source);
  Object.setPrototypeOf(copy, Object.getPrototypeOf(source) as object | null);
  const result = source === value ? copy : observe(copy);
  copies.set(value, result);
  if (source instanceof Map) for (const [key, item] of source) (copy as typeof source).set(key, deepCopy(item, copies));
  if (source instanceof Set) for (const item of source) (copy as typeof source).add(deepCopy(item, copies));
  for (const key of Object.keys(source)) (copy as Indexed)[key] = deepCopy((source as Indexed)[key], copies);
  return result as T;
}

function emptyLike(source: object): object {
  if (Array.isArray(source)) return [];
  if (source instanceof Map) return new Map();
  if (source instanceof Set) return new Set();
  return source instanceof Date ? new Date(source.getTime()) : {};
}
