/** The maps and sets. The hashed ones keep the order of insertion, where a phone's order is that of its hashes. */
import { checkCallable, checkIndex, checkInteger, refuseOtherReceivers, wrongArgument } from './checks';

/** True, or a negative number, puts the first before the second. */
type Before<K> = (one: K, other: K) => boolean | number;

const ascending = <K>(one: K, other: K): boolean => one < other;

class Table<K, V> {
  protected readonly _map = new Map<K, V>();
  /** The keys in order, if the table has one. */
  private readonly _sorted: K[] = [];

  constructor(private readonly _before?: Before<K>) {
    if (_before !== undefined) checkCallable('comparefn', _before);
  }

  toJSON(): object {
    return {};
  }

  get length(): number {
    return this._map.size;
  }

  private _precedes(one: K, other: K): boolean {
    const answer = this._before?.(one, other);
    return typeof answer === 'number' ? answer < 0 : answer === true;
  }

  /** How many keys come before this one. */
  private _rank(key: K): number {
    let [low, high] = [0, this._sorted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this._precedes(this._sorted[middle], key)) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  protected _keys(): K[] {
    return this._before ? this._sorted : [...this._map.keys()];
  }

  protected _put(key: K, value: V): void {
    if (this._before && !this._map.has(key)) this._sorted.splice(this._rank(key), 0, key);
    this._map.set(key, value);
  }

  protected _take(key: K): V | undefined {
    const value = this._map.get(key);
    if (this._map.delete(key) && this._before) this._sorted.splice(this._sorted.indexOf(key), 1);
    return value;
  }

  protected _lower(key: K): K | undefined {
    return this._sorted.findLast((each) => each !== key && this._precedes(each, key));
  }

  protected _higher(key: K): K | undefined {
    return this._sorted.find((each) => each !== key && this._precedes(key, each));
  }

  isEmpty(): boolean {
    return this._map.size === 0;
  }

  clear(): void {
    this._map.clear();
    this._sorted.length = 0;
  }

  entries(): IterableIterator<[K, V]> {
    return this._keys()
      .map((key): [K, V] => [key, this._map.get(key) as V])
      .values();
  }

  values(): IterableIterator<V> {
    return this._keys()
      .map((key) => this._map.get(key) as V)
      .values();
  }

  forEach(visit: (value: V, key: K, all: unknown) => void, self?: unknown): void {
    checkCallable('callbackfn', visit);
    for (const [key, value] of this.entries()) visit.call(self, value, key, this);
  }

  removeAt(index: number): unknown {
    checkInteger('index', index);
    const keys = this._keys();
    if (!(index in keys)) return false;
    this._take(keys[index]);
    return true;
  }

  increaseCapacityTo(capacity: number): void {
    checkInteger('minimumCapacity', capacity);
  }

  /** Refuses what is no container of this one's kind. */
  protected _checkAlike(name: string, other: unknown, type: abstract new () => object): void {
    if (!(other instanceof type)) throw wrongArgument(name, type.name, other);
  }
}

export class HashMap<K, V> extends Table<K, V> {
  hasKey(key: K): boolean {
    return this._map.has(key);
  }

  hasValue(value: V): boolean {
    return [...this._map.values()].includes(value);
  }

  get(key: K): V | undefined {
    return this._map.get(key);
  }

  set(key: K, value: V): this {
    this._put(key, value);
    return this;
  }

  setAll(other: HashMap<K, V>): void {
    this._checkAlike('map', other, [TreeMap, LightWeightMap].find((type) => this instanceof type) ?? HashMap);
    for (const [key, value] of other) this._put(key, value);
  }

  replace(key: K, value: V): boolean {
    if (this.hasKey(key)) this._put(key, value);
    return this.hasKey(key);
  }

  remove(key: K): V | undefined {
    return this._take(key);
  }

  keys(): IterableIterator<K> {
    return [...this._keys()].values();
  }

  [Symbol.iterator](): IterableIterator<[K, V]> {
    return this.entries();
  }
}

export class TreeMap<K, V> extends HashMap<K, V> {
  constructor(before?: Before<K>) {
    super(before ?? ascending);
  }

  getFirstKey(): K | undefined {
    return this._keys()[0];
  }

  getLastKey(): K | undefined {
    return this._keys().at(-1);
  }

  getLowerKey(key: K): K | undefined {
    return this._lower(key);
  }

  getHigherKey(key: K): K | undefined {
    return this._higher(key);
  }
}

export class LightWeightMap<K, V> extends HashMap<K, V> {
  hasAll(other: LightWeightMap<K, V>): boolean {
    this._checkAlike('map', other, LightWeightMap);
    return [...other].every(([key, value]) => this.hasKey(key) && this.get(key) === value);
  }

  getIndexOfKey(key: K): number {
    return this._keys().indexOf(key);
  }

  getIndexOfValue(value: V): number {
    return [...this.values()].indexOf(value);
  }

  getKeyAt(index: number): K {
    return this._keys()[checkIndex(index, this.length)];
  }

  getValueAt(index: number): V | undefined {
    return this._map.get(this._keys()[checkIndex(index, this.length)]);
  }

  setValueAt(index: number, value: V): boolean {
    return this.replace(this._keys()[checkIndex(index, this.length)], value);
  }

  override toString(): string {
    return [...this].map(([key, value]) => `${key}:${value}`).join();
  }
}

export class PlainArray<V> extends LightWeightMap<number, V> {
  constructor() {
    super(ascending);
  }

  add(key: number, value: V): void {
    checkInteger('key', key);
    this._put(key, value);
  }

  has(key: number): boolean {
    checkInteger('key', key);
    return this.hasKey(key);
  }

  override get(key: number): V | undefined {
    checkInteger('key', key);
    return super.get(key);
  }

  override remove(key: number): V | undefined {
    checkInteger('key', key);
    return super.remove(key);
  }

  override getIndexOfKey(key: number): number {
    checkInteger('key', key);
    return super.getIndexOfKey(key);
  }

  override getKeyAt(index: number): number {
    checkInteger('index', index);
    return this._keys()[index];
  }

  clone(): PlainArray<V> {
    const copy = new PlainArray<V>();
    copy.setAll(this);
    return copy;
  }

  override removeAt(index: number): V | undefined {
    return this._take(this.getKeyAt(index));
  }

  removeRangeFrom(index: number, size: number): number {
    checkInteger('size', size);
    return this._keys()
      .slice(checkIndex(index, this.length), index + size)
      .map((key) => this._take(key)).length;
  }
}

export class HashSet<T> extends Table<T, T> {
  has(value: T): boolean {
    return this._map.has(value);
  }

  add(value: T): boolean {
    const isNew = !this.has(value);
    this._put(value, value);
    return isNew;
  }

  remove(value: T): unknown {
    const had = this.has(value);
    this._take(value);
    return had;
  }

  [Symbol.iterator](): IterableIterator<T> {
    return this.values();
  }
}

export class TreeSet<T> extends HashSet<T> {
  constructor(before?: Before<T>) {
    super(before ?? ascending);
  }

  getFirstValue(): T {
    return this._keys()[0];
  }

  getLastValue(): T {
    return this._keys()[this.length - 1];
  }

  getLowerValue(value: T): T | undefined {
    return this._lower(value);
  }

  getHigherValue(value: T): T | undefined {
    return this._higher(value);
  }

  popFirst(): T | undefined {
    return this._take(this.getFirstValue());
  }

  popLast(): T | undefined {
    return this._take(this.getLastValue());
  }
}

export class LightWeightSet<T> extends HashSet<T> {
  addAll(other: LightWeightSet<T>): boolean {
    this._checkAlike('set', other, LightWeightSet);
    return [...other].filter((value) => this.add(value)).length > 0;
  }

  hasAll(other: LightWeightSet<T>): boolean {
    this._checkAlike('set', other, LightWeightSet);
    return [...other].every((value) => this.has(value));
  }

  equal(other: Iterable<T>): boolean {
    const values = [...other];
    return values.length === this.length && values.every((value) => this.has(value));
  }

  getIndexOf(value: T): number {
    return this._keys().indexOf(value);
  }

  getValueAt(index: number): T {
    checkInteger('index', index);
    return this._keys()[index];
  }

  override remove(value: T): T | undefined {
    return this._take(value);
  }

  toArray(): T[] {
    return this._keys();
  }

  override toString(): string {
    return this._keys().join();
  }
}

refuseOtherReceivers(Table, HashMap, TreeMap, LightWeightMap, PlainArray, HashSet, TreeSet, LightWeightSet);
