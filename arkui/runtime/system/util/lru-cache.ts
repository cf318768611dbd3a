/** `util.LRUCache`. */

export class LRUCache<K, V> {
  /** The least recently used first. */
  private readonly _map = new Map<K, V>();
  private readonly _counts = { created: 0, missed: 0, removed: 0, matched: 0, put: 0 };

  constructor(private _capacity = 64) {}

  get length(): number {
    return this._map.size;
  }

  getCapacity = (): number => this._capacity;
  getCreateCount = (): number => this._counts.created;
  getMissCount = (): number => this._counts.missed;
  getRemovalCount = (): number => this._counts.removed;
  getMatchCount = (): number => this._counts.matched;
  getPutCount = (): number => this._counts.put;

  /** Subclasses override these two. */
  afterRemoval(_evicted: boolean, _key: K, _value?: V, _newValue?: V): void {}

  createDefault(_key: K): V | undefined {
    return undefined;
  }

  private _use(key: K, value: V): V {
    this._map.delete(key);
    this._map.set(key, value);
    this.updateCapacity(this._capacity);
    return value;
  }

  updateCapacity(capacity: number): void {
    this._capacity = capacity;
    for (const [key, value] of this._map) {
      if (this._map.size <= capacity) break;
      this._map.delete(key);
      this._counts.removed++;
      this.afterRemoval(true, key, value);
    }
  }

  contains(key: K): boolean {
    const found = this._map.has(key);
    this._counts[found ? 'matched' : 'missed']++;
    if (found) this._use(key, this._map.get(key) as V);
    return found;
  }

  get(key: K): V | undefined {
    if (this.contains(key)) return this._map.get(key);
    const made = this.createDefault(key);
    if (made === undefined) return undefined;
    this._counts.created++;
    return this._use(key, made);
  }

  put(key: K, value: V): V {
    this._counts.put++;
    if (this._map.has(key)) this.afterRemoval(false, key, this._map.get(key), value);
    return this._use(key, value);
  }

  remove(key: K): V | undefined {
    const value = this._map.get(key);
    if (this._map.delete(key)) this.afterRemoval(false, key, value);
    return value;
  }

  clear(): void {
    for (const key of this.keys()) this.remove(key);
  }

  isEmpty(): boolean {
    return this._map.size === 0;
  }

  keys(): K[] {
    return [...this._map.keys()];
  }

  values(): V[] {
    return [...this._map.values()];
  }

  entries(): IterableIterator<[K, V]> {
    return [...this._map].values();
  }

  [Symbol.iterator](): IterableIterator<[K, V]> {
    return this.entries();
  }

  protected get _title(): string {
    return 'LRUCache';
  }

  toString(): string {
    const { matched, missed } = this._counts;
    const rate = Math.floor((100 * matched) / (matched + missed || 1));
    return `${this._title}[ maxSize = ${this._capacity}, hits = ${matched}, misses = ${missed}, hitRate = ${rate}% ]`;
  }
}

export class LruBuffer<K, V> extends LRUCache<K, V> {
  protected override get _title(): string {
    return 'Lrubuffer';
  }
}
