/** The relational store, on SQLite. */
import { after } from '../host/clock';
import { Emitter, emit } from '../core/emitter';
import type { Listener } from '../core/emitter';
import { asynchronous, businessError, makeAsynchronous } from '../host/errors';
import { openEnded, reportGap } from '../host/gap';
import { closedError, demand, demandText } from './data/refusals';
import { Statements, changeListeners } from './data/statements';
import { attempt, folderOf, readAll, sizeOf, writeAll } from './files/access';

export { RdbPredicates } from './data/predicates';

interface Config {
  name: string;
  customDir?: string;
  rootDir?: string;
  isReadOnly?: boolean;
  /** False for a store in memory. */
  persist?: boolean;
}

const SUBSCRIBE_LOCAL_DETAILS = 3;
/** A store in memory is a file that no later process finds. */
const MEMORY = `/data/storage/el2/base/temp/.memory-${__host.pid}`;

/** How deep each database is in transactions, and who listens to it. All handles on one file share that. */
const depths = new Map<string, number>();
const sources = new Map<string, Emitter>();

function begin(store: Statements): void {
  store._run('SAVEPOINT nested');
  depths.set(store._path, (depths.get(store._path) ?? 0) + 1);
}

function end(store: Statements, keepsChanges: boolean): void {
  const depth = depths.get(store._path) ?? 0;
  if (depth === 0) return;
  depths.set(store._path, depth - 1);
  if (!keepsChanges) store._run('ROLLBACK TO nested');
  store._run('RELEASE nested');
}

function close(path: string): void {
  __sql.close(path);
  depths.delete(path);
}

function sourceOf({ _path: path }: Statements): Emitter {
  const source = sources.get(path) ?? new Emitter();
  sources.set(path, source);
  return source;
}

class Transaction extends Statements {
  private _end(keepsChanges: boolean): void {
    if (this._closed) throw closedError();
    end(this, keepsChanges);
    this._closed = true;
  }

  commit(): void {
    this._end(true);
  }

  rollback(): void {
    this._end(false);
  }
}
makeAsynchronous(Transaction, 'commit rollback');

class RdbStore extends Statements {
  rebuilt = 0;

  get version(): number {
    return this._run('PRAGMA user_version').rows[0][0] as number;
  }

  set version(version: number) {
    this._run(`PRAGMA user_version = ${Math.trunc(version)}`);
  }

  beginTransaction(): void {
    begin(this);
  }

  commit(): void {
    end(this, true);
  }

  rollBack(): void {
    end(this, false);
  }

  createTransaction(): Transaction {
    // A phone gives each a connection of its own, so that one locks the other out.
    if (depths.get(this._path)) reportGap('@ohos.data.relationalStore(two transactions at once)');
    begin(this);
    return new Transaction(this._path, this._isReadOnly);
  }

  private _requireFile(): void {
    if (this._path.startsWith(MEMORY)) throw businessError(801, 'Capability not supported. The store is in memory.');
  }

  private _beside(name: string): string {
    demandText(name, 'name');
    this._requireFile();
    const path = name.includes('/') ? name : `${folderOf(this._path)}/${name}`;
    if (path === this._path) throw businessError(14800010, 'Invalid database path.');
    return path;
  }

  backup(name: string): void {
    writeAll(this._beside(name), readAll(this._path));
  }

  restore(name: string): void {
    if (sizeOf(this._beside(name)) === undefined) throw businessError(14800010, 'Invalid database path.');
    close(this._path);
    writeAll(this._path, readAll(this._beside(name)));
  }

  close(): void {
    this._closed = true;
  }

  setDistributedTables(): void {
    this._requireFile();
  }

  /** The outcome for each other device. */
  sync(): object[] {
    this._requireFile();
    return [];
  }

  /** There is no other device, so only local changes and the app's own events are ever told. */
  on(event: string, kind: unknown, listener?: Listener): void {
    if (event === 'dataChange' && kind !== SUBSCRIBE_LOCAL_DETAILS) return;
    const source = sourceOf(this);
    source.on(event, listener ?? kind);
    changeListeners.set(this._path, (table) => {
      after(1, () => emit(source, 'dataChange', [{ table, type: 0, inserted: [], updated: [], deleted: [] }]));
    });
  }

  off(event: string, ...rest: unknown[]): void {
    sourceOf(this).off(event, rest.find((each) => typeof each === 'function') as Listener);
  }

  emit(event: string): void {
    after(1, () => emit(sourceOf(this), event));
  }
}
makeAsynchronous(RdbStore, 'createTransaction backup restore close setDistributedTables sync');
openEnded(Statements, '@ohos.data.relationalStore.RdbStore');

function pathOf(context: { databaseDir?: unknown } | undefined, config: Config | string): string {
  const { name, customDir, rootDir, persist } =
    typeof config === 'string' ? ({ name: config } as Config) : (config ?? {});
  demand(typeof context?.databaseDir === 'string', 'context', 'a Context');
  demandText(name, 'StoreConfig.name');
  demand(!name.includes('/'), 'StoreConfig.name', 'a file name without path');
  if (persist === false) return `${MEMORY}/${name}`;
  return [rootDir || `${context.databaseDir}/rdb`, customDir, name].filter(Boolean).join('/');
}

export function getRdbStoreSync(context: object, config: Config): RdbStore {
  const store = new RdbStore(pathOf(context, config), config.isReadOnly === true);
  attempt(() => __files.makeFolder(folderOf(store._path), true));
  store._run('PRAGMA user_version');
  return store;
}

export const getRdbStore = asynchronous(getRdbStoreSync);

export const deleteRdbStore = asynchronous((context: object, config: Config | string) => {
  const path = pathOf(context, config);
  close(path);
  if (sizeOf(path) !== undefined) attempt(() => __files.remove(path));
});

export const isVectorSupported = (): boolean => false;
export const isTokenizerSupported = (): boolean => true;

const describing =
  (name: string) =>
  (...args: unknown[]): unknown =>
    (__host.requireRuntime('system/data/sql-info.ts')[name] as (...args: unknown[]) => unknown)(...args);

export const getInsertSqlInfo = describing('getInsertSqlInfo');
export const getUpdateSqlInfo = describing('getUpdateSqlInfo');
export const getDeleteSqlInfo = describing('getDeleteSqlInfo');
export const getQuerySqlInfo = describing('getQuerySqlInfo');
