/** What becomes of a value that is sent to another thread. */
import { threadError } from './errors';
import { raw } from '../../core/observed';
import { isLocalFunction, isOrdinary } from '../../host/sharing';

/** Whether a buffer moves to the other thread, and is empty on this one from then on. */
export type Moves = (buffer: ArrayBuffer) => boolean;

type View = new (buffer: ArrayBufferLike, offset: number, length: number) => unknown;
const VIEWS = /^(?:(?:Big)?(?:Int|Uint|Float)\d+(?:Clamped)?Array|DataView)$/;

function isPrimitive(value: unknown): boolean {
  return typeof value === 'object' ? value === null : typeof value !== 'function' && typeof value !== 'symbol';
}

function copy(given: unknown, seen: Map<unknown, unknown>, onRefusal?: () => never): unknown {
  if (isPrimitive(given)) return given;
  const value = raw(given);
  if (seen.has(value)) return seen.get(value);
  if (isLocalFunction(value) || typeof value === 'symbol') onRefusal?.();
  if (typeof value !== 'object' || value === null) return given;
  const inner = (each: unknown): unknown => copy(each, seen, onRefusal);
  const made = <Copy>(empty: Copy): Copy => (seen.set(value, empty), empty);
  if (isOrdinary(value)) {
    const fields = made((Array.isArray(value) ? [] : {}) as Record<string, unknown>);
    for (const key of Object.keys(value)) {
      const each = (value as Record<string, unknown>)[key];
      fields[key] = isPrimitive(each) ? each : inner(each);
    }
    return fields;
  }
  const kind: unknown = Object.getPrototypeOf(value);
  if (kind === Map.prototype) {
    const map = made(new Map());
    for (const [key, each] of value as Map<unknown, unknown>) map.set(inner(key), inner(each));
    return map;
  }
  if (kind === Set.prototype) return made(new Set([...(value as Set<unknown>)].map(inner)));
  if (kind === ArrayBuffer.prototype) {
    if ((value as ArrayBuffer).detached) onRefusal?.();
    return made((value as ArrayBuffer).slice(0));
  }
  if (
    ArrayBuffer.isView(value) &&
    VIEWS.test(value.constructor.name) &&
    value.constructor === Reflect.get(globalThis, value.constructor.name)
  ) {
    const length = value instanceof DataView ? value.byteLength : (value as Uint8Array).length;
    return made(new (value.constructor as View)(inner(value.buffer) as ArrayBuffer, value.byteOffset, length));
  }
  return value instanceof Date ? new Date(value) : value;
}

/** Copies data. An instance of the app's class loses its methods, unless it is sendable. A native one is shared. */
export function copyAcrossThreads<T>(value: T): T {
  return copy(value, new Map()) as T;
}

/** The same for a worker or a task, which refuse a function, a symbol and a buffer that has moved already. */
export function serialised<T>(value: T, moves?: Moves, complaint = 'failed to serialize message.'): T {
  const seen = new Map<unknown, unknown>();
  const result = copy(value, seen, () => {
    throw threadError(10200006, complaint);
  });
  for (const each of seen.keys()) if (each instanceof ArrayBuffer && moves?.(each)) each.transfer(0);
  return result as T;
}
