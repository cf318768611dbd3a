/** Locks, a cache and JSON for shared objects. */
import { openEnded } from '../host/gap';
import { isLocalFunction, isOrdinary, markSendable } from '../host/sharing';
import { Array as SharedArray, Map as SharedMap } from './@arkts.collections';
import { parse } from './@ohos.util.json';
import { HashMap, HashSet } from './containers/tables';
import { AsyncLock, AsyncLockMode, AsyncLockOptions, ConditionVariable } from './threads/locks';
import { LRUCache } from './util/lru-cache';

export const locks = openEnded({ AsyncLock, AsyncLockMode, AsyncLockOptions, ConditionVariable }, '@arkts.utils.locks');

export class SendableLruCache<K, V> extends LRUCache<K, V> {
  getRemoveCount = this.getRemovalCount;
}

function asShared(value: unknown, wantsMaps: boolean): unknown {
  if (Array.isArray(value)) return SharedArray.from(value as unknown[]);
  const isObject = typeof value === 'object' && value !== null;
  return isObject && wantsMaps ? new SharedMap(Object.entries(value)) : markSendable(value);
}

function asPlain(this: Record<string, unknown>, key: string, converted: unknown): unknown {
  const value = this[key];
  if (value instanceof Map || value instanceof HashMap) return Object.fromEntries(value as Iterable<[string, unknown]>);
  return value instanceof Set || value instanceof HashSet ? [...(value as Iterable<unknown>)] : converted;
}

export const ASON = {
  parse: (text: string, _reviver?: unknown, options?: { bigIntMode?: number; parseReturnType?: number }): unknown =>
    parse(text, (_key, value) => asShared(value, options?.parseReturnType === ASON.ParseReturnType.MAP), options),
  stringify: (value: unknown): string => JSON.stringify(value, asPlain),
  BigIntMode: { DEFAULT: 0, PARSE_AS_BIGINT: 1, ALWAYS_PARSE_AS_BIGINT: 2 },
  ParseReturnType: { OBJECT: 0, MAP: 1 },
};

export const isSendable = (value: unknown): boolean => !isOrdinary(value) && !isLocalFunction(value);
