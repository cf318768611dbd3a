/** Asynchronous locks, and JSON for shared objects. */
import { openEnded } from '../host/gap';
import { isLocalFunction, isOrdinary, markSendable } from '../host/sharing';
import { HashMap, HashSet } from './containers/tables';

const named = new Map<string, AsyncLock>();

/** A shared lock is taken as an exclusive one, which is a schedule that a phone may also choose. */
class AsyncLock {
  private _free: Promise<unknown> = Promise.resolve();

  constructor(readonly name = 'anonymousLock') {}

  static request(name: string): AsyncLock {
    if (!named.has(name)) named.set(name, new AsyncLock(name));
    return named.get(name) as AsyncLock;
  }

  lockAsync<T>(work: () => T | Promise<T>): Promise<T> {
    const done = this._free.then(work);
    this._free = done.catch(() => undefined);
    return done.then((value) => value);
  }
}

openEnded(AsyncLock, '@arkts.utils.locks.AsyncLock');

export const locks = openEnded(
  { AsyncLock, AsyncLockMode: { SHARED: 1, EXCLUSIVE: 2 }, AsyncLockOptions: class {} },
  '@arkts.utils.locks',
);

function asMap(_key: string, value: unknown): unknown {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
    ? new Map(Object.entries(value))
    : markSendable(value);
}

const asSendable = (_key: string, value: unknown): unknown => markSendable(value);

function asPlain(this: Record<string, unknown>, key: string, converted: unknown): unknown {
  const value = this[key];
  if (value instanceof Map || value instanceof HashMap) return Object.fromEntries(value as Iterable<[string, unknown]>);
  return value instanceof Set || value instanceof HashSet ? [...(value as Iterable<unknown>)] : converted;
}

export const ASON = {
  parse: (text: string, _reviver?: unknown, options?: { parseReturnType?: number }): unknown =>
    JSON.parse(text, options?.parseReturnType === ASON.ParseReturnType.MAP ? asMap : asSendable),
  stringify: (value: unknown): string => JSON.stringify(value, asPlain),
  BigIntMode: { DEFAULT: 0, PARSE_AS_BIGINT: 1, ALWAYS_PARSE_AS_BIGINT: 2 },
  ParseReturnType: { OBJECT: 0, MAP: 1 },
};

export const isSendable = (value: unknown): boolean => !isOrdinary(value) && !isLocalFunction(value);
