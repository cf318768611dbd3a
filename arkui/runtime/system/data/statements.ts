/** The statements that a relational store and a transaction on it have in common. */
import { businessError, isPlatformError, makeAsynchronous } from '../../host/errors';
import { selection, whereClause } from './predicates';
import type { RdbPredicates } from './predicates';
import { closedError, demand, demandText } from './refusals';
import { ResultSet } from './result-set';
import { toSql } from './values';

type Bucket = Record<string, unknown>;

export const CONFLICTS = ['', ' OR ROLLBACK', ' OR ABORT', ' OR FAIL', ' OR IGNORE', ' OR REPLACE'];

/** By SQLite's result code. */
const ERRORS: Readonly<Record<number, [number, string]>> = {
  1: [14800021, 'SQLite: Generic error.'],
  11: [14800011, 'The current operation failed because the database is corrupted.'],
  13: [14800029, 'SQLite: The database is full.'],
  14: [14800030, 'SQLite: Unable to open the database file.'],
  18: [14800031, 'SQLite: TEXT or BLOB exceeds size limit.'],
  19: [14800032, 'SQLite: Abort due to constraint violation.'],
  20: [14800033, 'SQLite: Data type mismatch.'],
  26: [14800011, 'The current operation failed because the database is corrupted.'],
};

/** The tokenizers that a phone adds to full-text search. Ours splits at spaces and punctuation. */
const PHONE_TOKENIZER = /tokenize\s*=\s*(['"]?)(?:icu|customtokenizer)[\w ]*\1/i;

/** Called with the table that a statement has changed, by the store's path. */
export const changeListeners = new Map<string, (table: string) => void>();

function columnsOf(bucket: Bucket): [string[], unknown[]] {
  demand(typeof bucket === 'object' && bucket !== null, 'values', 'a ValuesBucket');
  const names = Object.keys(bucket).filter((name) => bucket[name] !== undefined);
  demand(names.length > 0, 'values', 'not empty');
  return [names, names.map((name) => bucket[name])];
}

export class Statements {
  _closed = false;

  constructor(
    readonly _path: string,
    readonly _isReadOnly: boolean,
  ) {}

  protected _checkWritable(): void {
    if (this._isReadOnly) throw businessError(801, 'Capability not supported. The store is read-only.');
  }

  _run(sql: string, args?: unknown[]): ReturnType<typeof __sql.run> {
    if (this._closed) throw closedError();
    demandText(sql, 'sql');
    const values = Array.isArray(args) ? args.map(toSql) : [];
    try {
      return __sql.run(this._path, sql, values);
    } catch (error) {
      const [, result, cause] = /^(\d*) ?(.*)$/s.exec((error as Error).message) ?? [];
      const [code, message] = ERRORS[Number(result)] ?? ERRORS[1];
      throw businessError(code, `${message} ${cause}`);
    }
  }

  private _change(table: string, sql: string, args: unknown[]): ReturnType<typeof __sql.run> {
    demandText(table, 'table');
    this._checkWritable();
    const result = this._run(sql, args);
    if (result.changes > 0) changeListeners.get(this._path)?.(table);
    return result;
  }

  insertSync(table: string, bucket: Bucket, conflict = 0): number {
    const [names, values] = columnsOf(bucket);
    const sql = `INSERT${CONFLICTS[conflict] ?? ''} INTO ${table} (${names.join()}) VALUES (${names.map(() => '?').join()})`;
    const { changes, lastRowId } = this._change(table, sql, values);
    return changes > 0 ? lastRowId : -1;
  }

  batchInsertWithConflictResolutionSync(table: string, buckets: Bucket[], conflict: number): number {
    demandText(table, 'table');
    demand(Array.isArray(buckets), 'values', 'a ValuesBucket array');
    demand(conflict in CONFLICTS, 'conflict', 'a ConflictResolution');
    this._checkWritable();
    this._run('SAVEPOINT batch');
    try {
      const inserted = buckets.filter((bucket) => this.insertSync(table, bucket, conflict) !== -1).length;
      this._run('RELEASE batch');
      return inserted;
    } catch (error) {
      // `OR ROLLBACK` has already ended the transaction.
      if (conflict !== 1) for (const sql of ['ROLLBACK TO batch', 'RELEASE batch']) this._run(sql);
      throw error;
    }
  }

  /** It replaces on a conflict, and answers -1 where SQLite refuses. */
  batchInsertSync(table: string, buckets: Bucket[]): number {
    try {
      return this.batchInsertWithConflictResolutionSync(table, buckets, CONFLICTS.indexOf(' OR REPLACE'));
    } catch (error) {
      if (isPlatformError(error) && (error as { code: number }).code > 14800014) return -1;
      throw error;
    }
  }

  updateSync(bucket: Bucket, predicates: RdbPredicates, conflict = 0): number {
    const [names, values] = columnsOf(bucket);
    const rest = `SET ${names.map((name) => `${name}=?`).join()}${whereClause(predicates)}`;
    const { _table: table, _args: args } = predicates;
    return this._change(table, `UPDATE${CONFLICTS[conflict] ?? ''} ${table} ${rest}`, [...values, ...args]).changes;
  }

  deleteSync(predicates: RdbPredicates): number {
    const where = whereClause(predicates);
    return this._change(predicates._table, `DELETE FROM ${predicates._table}${where}`, predicates._args).changes;
  }

  querySqlSync(sql: string, args?: unknown[]): ResultSet {
    try {
      const { columns, rows } = this._run(sql, args);
      return new ResultSet(columns, rows);
    } catch (error) {
      if ((error as { code?: number }).code !== ERRORS[1][0]) throw error;
      return new ResultSet([], undefined);
    }
  }

  querySync(predicates: RdbPredicates, columns?: string[]): ResultSet {
    return this.querySqlSync(selection(predicates, columns), predicates._args);
  }

  queryWithoutRowCountSync(predicates: RdbPredicates, columns?: string[]): ResultSet {
    return this.querySync(predicates, columns);
  }

  querySqlWithoutRowCountSync(sql: string, args?: unknown[]): ResultSet {
    return this.querySqlSync(sql, args);
  }

  queryByStep(what: string | RdbPredicates, rest?: string[]): ResultSet {
    return typeof what === 'string' ? this.querySqlSync(what, rest) : this.querySync(what, rest);
  }

  /** An insert gives its row's id, an update or a delete the number of rows, and a pragma its value. */
  executeSync(sql: string, ...rest: unknown[]): SqlValue {
    if (/^\s*SELECT\b/i.test(sql)) throw businessError(14800021, 'SQLite: Generic error. Use querySql for a query.');
    return this._execute(sql, rest);
  }

  private _execute(sql: string, rest: unknown[]): SqlValue {
    this._checkWritable();
    const portable = typeof sql === 'string' ? sql.replace(PHONE_TOKENIZER, 'tokenize=unicode61') : sql;
    const { rows, changes, lastRowId } = this._run(portable, rest.find(Array.isArray));
    const [, verb, table] = /^\s*(INSERT|REPLACE|UPDATE|DELETE)\b(?:\s+(?:OR \w+|INTO|FROM))*\s+(\w+)/i.exec(sql) ?? [];
    if (verb === undefined) return rows[0]?.[0] ?? null;
    if (changes > 0) changeListeners.get(this._path)?.(table);
    return /^[IR]/i.test(verb) ? lastRowId : changes;
  }

  executeSql(sql: string, args?: unknown[]): void {
    this._execute(sql, [args]);
  }
}
makeAsynchronous(
  Statements,
  'insert batchInsert batchInsertWithConflictResolution update delete query querySql queryWithoutRowCount ' +
    'querySqlWithoutRowCount queryByStep execute executeSql',
);
