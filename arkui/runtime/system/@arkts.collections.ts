/** The containers that threads can share. All threads have one heap here, so the ordinary ones serve, with checks. */
import { isLocalFunction, isOrdinary } from '../host/sharing';
import { libraryError } from './util/errors';

const Plain = { Array: globalThis.Array, Map: globalThis.Map, Set: globalThis.Set };

function sendable<T>(value: T): T {
  if (!isOrdinary(value) && !isLocalFunction(value)) return value;
  throw libraryError(401, 'Parameter error. Only accept sendable value.');
}

function validLength(length: number): number {
  if (Number.isInteger(length) && length >= 0) return length;
  throw libraryError(401, 'Parameter error. Invalid array length.');
}

/** The language's methods grow an array by writing past its end, which the app may not do. */
let isGrowing = false;

function growing<T>(work: () => T): T {
  isGrowing = true;
  try {
    return work();
  } finally {
    isGrowing = false;
  }
}

function refuseIndex(key: string | symbol): void {
  if (!isGrowing && typeof key === 'string' && /^-?\d+$/.test(key))
    throw libraryError(10200001, 'The value of index is out of range.');
}

const shared = <T>(items: T[]): SharedArray<T> => Object.setPrototypeOf(items, SharedArray.prototype) as SharedArray<T>;

class SharedArray<T> extends Plain.Array<T> {
  /** What `slice`, `filter` and their like make their results with. */
  static override get [Symbol.species](): ArrayConstructor {
    return function (length: number) {
      return shared(new Plain.Array<unknown>(length));
    } as unknown as ArrayConstructor;
  }

  /** One number is an item, and not a length. */
  constructor(...items: T[]) {
    super();
    this.push(...items);
  }

  static create<T>(length: number, initial: T): SharedArray<T> {
    return shared(new Plain.Array<T>(validLength(length)).fill(sendable(initial)));
  }

  static override from<T>(
    items: Iterable<T> | ArrayLike<T>,
    change = (item: T, _at: number): T => item,
  ): SharedArray<T> {
    return shared(Plain.Array.from(items, (item, at) => sendable(change(item, at))));
  }

  static override of<T>(...items: T[]): SharedArray<T> {
    return SharedArray.from(items);
  }

  static override isArray(value: unknown): value is SharedArray<unknown> {
    return value instanceof SharedArray;
  }

  override push(...items: T[]): number {
    return growing(() => super.push(...items.map(sendable)));
  }

  override unshift(...items: T[]): number {
    return growing(() => super.unshift(...items.map(sendable)));
  }

  override splice(start: number, count = Infinity, ...items: T[]): T[] {
    return growing(() => super.splice(start, count, ...items.map(sendable)));
  }

  override fill(value: T, start?: number, end?: number): this {
    return super.fill(sendable(value), start, end);
  }

  override map<U>(change: (item: T, at: number, all: T[]) => U): U[] {
    return super.map((item, at) => sendable(change(item, at, this)));
  }

  shrinkTo(length: number): void {
    this.length = Math.min(this.length, validLength(length));
  }

  extendTo(length: number, initial: T): void {
    for (let missing = validLength(length) - this.length; missing > 0; missing--) this.push(initial);
  }

  containsAll(items: T[]): boolean {
    return items.every((item) => this.includes(item));
  }

  retainAll(wanted: T[] | ((item: T) => boolean)): boolean {
    const kept = this.filter((item) => (typeof wanted === 'function' ? wanted(item) : wanted.includes(item)));
    return this.splice(0, Infinity, ...kept).length > kept.length;
  }
}

// Only an index that an array lacks is looked for this far up.
Object.setPrototypeOf(
  SharedArray.prototype,
  new Proxy(Object.create(Plain.Array.prototype) as object, {
    get: (above, key, array): unknown => (refuseIndex(key), Reflect.get(above, key, array)),
    set: (above, key, value, array) => (refuseIndex(key), Reflect.set(above, key, value, array)),
  }),
);

class SharedMap<K, V> extends Plain.Map<K, V> {
  override set(key: K, value: V): this {
    return super.set(sendable(key), sendable(value));
  }

  put(key: K, value: V): V | undefined {
    return [this.get(key), this.set(key, value)][0] as V | undefined;
  }

  putAll(other: Iterable<[K, V]>): void {
    for (const [key, value] of other) this.set(key, value);
  }

  remove(key: K): V | undefined {
    return [this.get(key), this.delete(key)][0] as V | undefined;
  }

  containsValue(value: V): boolean {
    return [...this.values()].includes(value);
  }
}

class SharedSet<T> extends Plain.Set<T> {
  override add(value: T): this {
    return super.add(sendable(value));
  }
}

export { SharedArray as Array, SharedMap as Map, SharedSet as Set };
export const { ArrayBuffer, Int8Array, Uint8Array, Uint8ClampedArray, Int16Array } = globalThis;
export const { Uint16Array, Int32Array, Uint32Array, Float32Array } = globalThis;
