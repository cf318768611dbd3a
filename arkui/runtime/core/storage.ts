// `LocalStorage`, and the `AppStorage` that the whole app shares.

import { type Cell, PropCell, StateCell, checkedValue } from './cell';

const stored = (key: string, value: unknown): unknown => checkedValue(`in storage '${key}'`, value);

/** What `link`, `prop` and `ref` give: a handle on one key. */
class StorageProperty {
  constructor(
    private readonly key: string,
    private readonly cell: Cell<unknown>,
    readonly aboutToBeDeleted: () => void,
  ) {}

  get(): unknown {
    return this.cell.get();
  }

  set(value: unknown): void {
    this.cell.set(stored(this.key, value));
  }

  info(): string {
    return this.key;
  }
}

let shared: LocalStorage | undefined;

/** The storage that the ability in front gave to `loadContent`. */
export function sharedStorage(): LocalStorage | undefined {
  return shared;
}

export function setSharedStorage(storage: LocalStorage | undefined): void {
  shared = storage;
}

export class LocalStorage {
  private readonly cells = new Map<string, Cell<unknown>>();

  constructor(initial?: object) {
    for (const [key, value] of Object.entries(initial ?? {})) this.cellOrCreate(key, value);
  }

  static getShared(): LocalStorage | undefined {
    return shared;
  }

  static GetShared(): LocalStorage | undefined {
    return shared;
  }

  cellOrCreate(key: string, value: unknown): Cell<unknown> {
    let cell = this.cells.get(key);
    if (cell === undefined) this.cells.set(key, (cell = new StateCell(stored(key, value))));
    return cell;
  }

  has(key: string): boolean {
    return this.cells.has(key);
  }

  keys(): IterableIterator<string> {
    return this.cells.keys();
  }

  size(): number {
    return this.cells.size;
  }

  get(key: string): unknown {
    return this.cells.get(key)?.get();
  }

  set(key: string, value: unknown): boolean {
    this.cells.get(key)?.set(stored(key, value));
    return this.has(key);
  }

  setOrCreate(key: string, value: unknown): boolean {
    if (!this.set(key, value)) this.cellOrCreate(key, value);
    return true;
  }

  ref(key: string): StorageProperty | undefined {
    return this.has(key) ? this.setAndRef(key, undefined) : undefined;
  }

  setAndRef(key: string, value: unknown): StorageProperty {
    return new StorageProperty(key, this.cellOrCreate(key, value), () => {});
  }

  link(key: string): StorageProperty | undefined {
    return this.has(key) ? this.setAndLink(key, undefined) : undefined;
  }

  setAndLink(key: string, value: unknown): StorageProperty {
    const cell = this.cellOrCreate(key, value);
    const unlink = cell.watch(() => {});
    return new StorageProperty(key, cell, unlink);
  }

  prop(key: string): StorageProperty | undefined {
    return this.has(key) ? this.setAndProp(key, undefined) : undefined;
  }

  setAndProp(key: string, value: unknown): StorageProperty {
    const copy = new PropCell(this.cellOrCreate(key, value), false);
    return new StorageProperty(key, copy, () => copy.release());
  }

  /** A key that something is still linked to stays. */
  delete(key: string): boolean {
    const cell = this.cells.get(key);
    if (cell === undefined || cell.watcherCount > 0) return false;
    cell.release();
    return this.cells.delete(key);
  }

  clear(): boolean {
    if ([...this.cells.values()].some((cell) => cell.watcherCount > 0)) return false;
    for (const key of [...this.keys()]) this.delete(key);
    return true;
  }
}

export const appStorage = new LocalStorage();

/** Adds each method again under the capitalised name that it had before API 10. */
export function withOldNames<T extends object>(methods: T): T {
  for (const [name, method] of Object.entries(methods)) {
    Reflect.set(methods, name[0].toUpperCase() + name.slice(1), method);
  }
  return methods;
}

const SHARED_METHODS = [
  ...(['has', 'keys', 'size', 'get', 'set', 'setOrCreate', 'delete', 'clear'] as const),
  ...(['ref', 'setAndRef', 'link', 'setAndLink', 'prop', 'setAndProp'] as const),
];

export const AppStorage = withOldNames({
  ...Object.fromEntries(SHARED_METHODS.map((name) => [name, appStorage[name].bind(appStorage)])),
  isMutable: (): boolean => true,
  staticClear: (): boolean => appStorage.clear(),
});
