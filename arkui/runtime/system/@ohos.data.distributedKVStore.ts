/** The key-value store, on a device that has no other to synchronise with. */
import { after } from '../host/clock';
import { Emitter, emit } from '../core/emitter';
import { businessError, makeAsynchronous, parameterError } from '../host/errors';
import { openEnded } from '../host/gap';
import { detached, keep, recall } from './data/kept';

interface Entry {
  key: string;
  value: { type: number; value: unknown };
}

const ValueType = { string: 0, integer: 1, bytes: 3, boolean: 4, double: 5 };
const SUBSCRIBE_REMOTE = 1;
const NAMES = 'kv stores';

function entry(key: string, value: unknown): Entry {
  const number = Number.isInteger(value) ? ValueType.integer : ValueType.double;
  const types: Record<string, number> = { string: ValueType.string, boolean: ValueType.boolean, number };
  return { key, value: { type: types[typeof value] ?? ValueType.bytes, value: detached(value) } };
}

/** Conditions on the fields of a schema are gaps. */
export class Query {
  _prefix = '';
  _page = [0, Infinity];

  prefixKey(prefix: string): this {
    this._prefix = prefix;
    return this;
  }

  limit(total: number, offset: number): this {
    this._page = [offset, offset + total];
    return this;
  }

  deviceId(): this {
    return this;
  }

  reset(): this {
    return Object.assign(this, new Query());
  }
}
openEnded(Query, '@ohos.data.distributedKVStore.Query');

class KVStoreResultSet {
  private _at = -1;

  constructor(private readonly _entries: Entry[]) {}

  getCount = (): number => this._entries.length;
  getPosition = (): number => this._at;
  getEntry = (): Entry => this._entries[this._at];
  isFirst = (): boolean => this._at === 0;
  isLast = (): boolean => this._at === this._entries.length - 1;
  isBeforeFirst = (): boolean => this._at < 0;
  isAfterLast = (): boolean => this._at >= this._entries.length;
  move = (offset: number): boolean => this.moveToPosition(this._at + offset);
  moveToFirst = (): boolean => this.moveToPosition(0);
  moveToLast = (): boolean => this.moveToPosition(this._entries.length - 1);
  moveToNext = (): boolean => this.move(1);
  moveToPrevious = (): boolean => this.move(-1);

  moveToPosition(position: number): boolean {
    this._at = Math.min(Math.max(position, -1), this._entries.length);
    return position in this._entries;
  }
}

class KVStore extends Emitter {
  private _values: Map<string, unknown>;
  private _beforeTransaction: Map<string, unknown> | undefined;

  constructor(private readonly _key: string) {
    super();
    this._values = new Map(recall(_key, []));
  }

  private _apply(written: [string, unknown][], removed: string[]): void {
    if ([...written.map(([key]) => key), ...removed].some((key) => typeof key !== 'string' || key === '')) {
      throw parameterError('The key must be a non empty string.');
    }
    const described = (had: boolean): Entry[] =>
      written.filter(([key]) => this._values.has(key) === had).map(([key, value]) => entry(key, value));
    const deleteEntries = removed
      .filter((key) => this._values.has(key))
      .map((key) => entry(key, this._values.get(key)));
    const change = { insertEntries: described(false), updateEntries: described(true), deleteEntries, deviceId: '' };
    for (const [key, value] of written) this._values.set(key, detached(value));
    for (const key of removed) this._values.delete(key);
    if (!this._beforeTransaction) keep(this._key, [...this._values]);
    after(1, () => emit(this, 'dataChange', change));
  }

  /** A device's id may come before the prefix or the query. */
  private _select(args: unknown[]): Entry[] {
    const wanted = args.at(-1);
    const query = wanted instanceof Query ? wanted : new Query().prefixKey(String(wanted));
    const keys = [...this._values.keys()].filter((key) => key.startsWith(query._prefix)).sort();
    return keys.slice(...query._page).map((key) => entry(key, this._values.get(key)));
  }

  put(key: string, value: unknown): void {
    this._apply([[key, value]], []);
  }

  putBatch(entries: Entry[]): void {
    this._apply(
      entries.map(({ key, value }) => [key, value.value]),
      [],
    );
  }

  delete(key: string): void {
    this._apply([], [key]);
  }

  deleteBatch(keys: string[]): void {
    this._apply([], keys);
  }

  get(...args: string[]): unknown {
    const key = args[args.length - 1];
    if (!this._values.has(key)) throw businessError(15100004, 'Not found.');
    return detached(this._values.get(key));
  }

  getEntries(...args: unknown[]): Entry[] {
    return this._select(args);
  }

  getResultSet(...args: unknown[]): KVStoreResultSet {
    return new KVStoreResultSet(this._select(args));
  }

  getResultSize(...args: unknown[]): number {
    return this._select(args).length;
  }

  startTransaction(): void {
    this._beforeTransaction = new Map(this._values);
  }

  commit(): void {
    this._beforeTransaction = undefined;
    keep(this._key, [...this._values]);
  }

  rollback(): void {
    this._values = this._beforeTransaction ?? this._values;
    this._beforeTransaction = undefined;
  }

  override on(type: string, ...rest: unknown[]): void {
    if (rest[0] !== SUBSCRIBE_REMOTE) super.on(type, ...rest);
  }

  closeResultSet(): void {}
  enableSync(): void {}
  setSyncRange(): void {}
  setSyncParam(): void {}
  removeDeviceData(): void {}
  sync(): void {}
}
makeAsynchronous(
  KVStore,
  'put putBatch delete deleteBatch get getEntries getResultSet getResultSize startTransaction commit rollback ' +
    'closeResultSet enableSync setSyncRange setSyncParam removeDeviceData',
);
openEnded(KVStore, '@ohos.data.distributedKVStore.SingleKVStore');

const stores = new Map<string, KVStore>();

class KVManager extends Emitter {
  getKVStore(name: string): KVStore {
    keep(NAMES, [...new Set([...this.getAllNames(), name])]);
    const store = stores.get(name) ?? new KVStore(`kv ${name}`);
    stores.set(name, store);
    return store;
  }

  private getAllNames(): string[] {
    return recall(NAMES, []);
  }

  getAllKVStoreId(): string[] {
    return this.getAllNames();
  }

  closeKVStore(_app: string, name: string): void {
    stores.delete(name);
  }

  deleteKVStore(_app: string, name: string): void {
    if (!this.getAllNames().includes(name)) throw businessError(15100004, 'Not found.');
    keep(
      NAMES,
      this.getAllNames().filter((each) => each !== name),
    );
    keep(`kv ${name}`, undefined);
    stores.delete(name);
  }
}
makeAsynchronous(KVManager, 'getKVStore getAllKVStoreId closeKVStore deleteKVStore');
openEnded(KVManager, '@ohos.data.distributedKVStore.KVManager');

export const createKVManager = (): KVManager => new KVManager();
