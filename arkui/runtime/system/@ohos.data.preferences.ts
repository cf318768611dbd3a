/** Preferences. What was not flushed is lost with the process, as on a phone. */
import { after } from '../host/clock';
import { Emitter, emit } from '../core/emitter';
import type { Listener } from '../core/emitter';
import { asynchronous, makeAsynchronous } from '../host/errors';
import { openEnded } from '../host/gap';
import { markSendable } from '../host/sharing';
import { here, sign, whenClosed } from '../host/signs';
import { detached, keep, recall } from './data/kept';
import { demand } from './data/refusals';

export const MAX_KEY_LENGTH = 1024;
export const MAX_VALUE_LENGTH = 16 << 20;

/** This storage type writes through. */
const GSKV = 1;
/** An app that flushes each change has done so within this time. */
const FLUSH_MS = 200;
const EVENTS = ['change', 'multiProcessChange', 'dataChange'];

type Options = string | { name: string; storageType?: number };

interface Store {
  readonly key: string;
  readonly values: Map<string, unknown>;
  /** Each key that has changed since the last flush, with the app's line that changed it. */
  readonly unflushed: Map<string, string | undefined>;
  readonly writesThrough: boolean;
}

/** Kept apart from the instances, which apps put into state variables. */
const stores = new Map<string, Store>();

function checked(key: unknown): string {
  demand(typeof key === 'string', 'type of key', 'string');
  demand(key.length <= MAX_KEY_LENGTH, 'key', 'less than 1024 bytes');
  return key;
}

function own(preferences: Preferences): Store {
  return stores.get(preferences._key) as Store;
}

function changed(preferences: Preferences, key: string): void {
  const { unflushed, writesThrough } = own(preferences);
  if (!unflushed.has(key)) {
    unflushed.set(key, here());
    after(FLUSH_MS, () => unflushed.has(key) && sign('unflushed', key, unflushed.get(key)));
  }
  if (writesThrough) preferences.flushSync();
}

whenClosed.add(() => {
  for (const { unflushed } of stores.values()) unflushed.forEach((place, key) => sign('unsaved', key, place));
});

class Preferences extends Emitter {
  constructor(readonly _key: string) {
    super();
  }

  /** A phone keeps all of it in native code. */
  toJSON(): object {
    return {};
  }

  getSync(key: string, otherwise: unknown): unknown {
    const { values } = own(this);
    // The sendable kind of preferences is served by this class too.
    return values.has(checked(key)) ? markSendable(detached(values.get(key))) : otherwise;
  }

  getAllSync(): object {
    return detached(Object.fromEntries(own(this).values));
  }

  hasSync(key: string): boolean {
    return own(this).values.has(checked(key));
  }

  putSync(key: string, value: unknown): void {
    demand(value !== undefined, 'type of value', 'ValueType');
    demand(typeof value !== 'string' || value.length <= MAX_VALUE_LENGTH, 'value', 'less than 16 * 1024 * 1024 bytes');
    if (own(this).values.get(checked(key)) === value) return;
    own(this).values.set(key, detached(value));
    changed(this, key);
  }

  deleteSync(key: string): void {
    if (own(this).values.delete(checked(key))) changed(this, key);
  }

  clearSync(): void {
    for (const key of [...own(this).values.keys()]) this.deleteSync(key);
  }

  flushSync(): void {
    const { key, values, unflushed } = own(this);
    if (unflushed.size === 0) return;
    keep(key, [...values]);
    const names = [...unflushed.keys()];
    unflushed.clear();
    after(1, () => {
      for (const name of names) for (const type of ['change', 'multiProcessChange']) emit(this, type, name);
      emit(this, 'dataChange', Object.fromEntries(names.map((name) => [name, values.get(name) ?? null])));
    });
  }

  override on(type: string, ...rest: unknown[]): void {
    const [keys, listener] = rest as [string[], (changes: object) => void];
    demand(EVENTS.includes(type), 'type', 'change, multiProcessChange or dataChange');
    demand(typeof rest.at(-1) === 'function', 'callback', 'a function');
    if (type !== 'dataChange') return super.on(type, ...rest);
    super.on(type, (changes: object) => {
      const wanted = Object.entries(changes).filter(([name]) => keys.includes(name));
      if (wanted.length > 0) listener(Object.fromEntries(wanted));
    });
  }

  override off(type: string, listener?: Listener): void {
    demand(EVENTS.includes(type), 'type', 'change, multiProcessChange or dataChange');
    super.off(type, type === 'dataChange' ? undefined : listener);
  }
}
makeAsynchronous(Preferences, 'get getAll has put delete clear flush');
openEnded(Preferences, '@ohos.data.preferences.Preferences');

const cache = new Map<string, Preferences>();

function keyOf(context: { preferencesDir?: unknown } | undefined, options: Options): string {
  const name = typeof options === 'string' ? options : options?.name;
  demand(typeof context?.preferencesDir === 'string', 'context', 'a Context');
  demand(typeof name === 'string', 'type of name', 'string');
  return `preferences ${context.preferencesDir}/${name}`;
}

export function getPreferencesSync(context: object, options: Options): Preferences {
  const key = keyOf(context, options);
  if (!cache.has(key)) {
    const writesThrough = typeof options === 'object' && options.storageType === GSKV;
    stores.set(key, { key, values: new Map(recall(key, [])), unflushed: new Map(), writesThrough });
    cache.set(key, new Preferences(key));
  }
  return cache.get(key) as Preferences;
}

export function removePreferencesFromCacheSync(context: object, options: Options): void {
  cache.delete(keyOf(context, options));
}

export const getPreferences = asynchronous(getPreferencesSync);
export const removePreferencesFromCache = asynchronous(removePreferencesFromCacheSync);
export const deletePreferences = asynchronous((context: object, options: Options) => {
  removePreferencesFromCacheSync(context, options);
  keep(keyOf(context, options), undefined);
});
export const isStorageTypeSupported = (): boolean => true;
