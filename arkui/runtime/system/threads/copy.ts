/** What becomes of a value that is sent to another thread. */
import { raw } from '../../core/observed';
import { businessError } from '../../host/errors';
import { isLocalFunction, isOrdinary } from '../../host/sharing';

function copy(given: unknown, seen: Map<unknown, unknown>, onFunction?: () => never): unknown {
  const value = raw(given);
  if (seen.has(value)) return seen.get(value);
  if (isLocalFunction(value)) onFunction?.();
  if (typeof value !== 'object' || value === null) return given;
  const inner = (each: unknown): unknown => copy(each, seen, onFunction);
  const made = <Copy>(empty: Copy): Copy => (seen.set(value, empty), empty);
  if (isOrdinary(value)) {
    const fields = made((Array.isArray(value) ? [] : {}) as Record<string, unknown>);
    for (const [key, each] of Object.entries(value)) fields[key] = inner(each);
    return fields;
  }
  const kind: unknown = Object.getPrototypeOf(value);
  if (kind === Map.prototype) {
    const map = made(new Map());
    for (const [key, each] of value as Map<unknown, unknown>) map.set(inner(key), inner(each));
    return map;
  }
  if (kind === Set.prototype) return made(new Set([...(value as Set<unknown>)].map(inner)));
  return value instanceof Date ? new Date(value) : value;
}

/** Copies data. An instance of the app's class loses its methods, unless it is sendable. A native one is shared. */
export function copyAcrossThreads<T>(value: T): T {
  return copy(value, new Map()) as T;
}

/** The same for a worker or a task, which refuse a function. */
export function serialised<T>(value: T): T {
  return copy(value, new Map(), () => {
    throw businessError(10200006, 'An exception occurred during serialization, a function cannot be serialized.');
  }) as T;
}
