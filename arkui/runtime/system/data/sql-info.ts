/** The statements that a store would run, for an app that wants to look at them. */
import { selection, whereClause } from './predicates';
import type { RdbPredicates } from './predicates';
import { CONFLICTS } from './statements';
import { codeAsText } from '../../host/codes';
import { businessError } from '../../host/errors';

type Bucket = Record<string, unknown>;

const LONGEST_NAME = 256;
const MOST_COLUMNS = 1000;

function require(holds: unknown, complaint: string): asserts holds {
  if (!holds) throw codeAsText(businessError(14800001, `Invalid args. ${complaint}`));
}

function checkNames(names: unknown[], what: string): void {
  const isName = (name: unknown): boolean => typeof name === 'string' && name !== '' && name.length <= LONGEST_NAME;
  require(names.length <= MOST_COLUMNS && names.every(isName), `${what} is empty or too long.`);
}

/** The columns in the order of their names, their values, and the words for a conflict. */
function partsOf(bucket: Bucket, conflict = 0): [string[], unknown[], string] {
  const names = Object.keys(bucket ?? {}).sort();
  require(typeof bucket === 'object' && names.length > 0, 'Bucket must not be empty.');
  require(typeof conflict === 'number' && conflict in CONFLICTS, 'ConflictResolution is invalid.');
  checkNames(names, 'ValuesBucket');
  return [names, names.map((name) => bucket[name]), CONFLICTS[conflict]];
}

/** The platform ends each condition with a space. */
function conditionOf(predicates: RdbPredicates): string {
  require(predicates?._table, 'Predicates is empty.');
  checkNames([predicates._table], 'Table');
  require(predicates._where.length < LONGEST_NAME, 'Columns in predicates is too much.');
  return predicates._where && `${whereClause(predicates)} `;
}

export function getInsertSqlInfo(table: string, bucket: Bucket, conflict?: number): object {
  checkNames([table], 'Table');
  const [names, args, clause] = partsOf(bucket, conflict);
  return { sql: `INSERT${clause} INTO ${table}(${names.join()}) VALUES (${names.map(() => '?').join()})`, args };
}

export function getUpdateSqlInfo(predicates: RdbPredicates, bucket: Bucket, conflict?: number): object {
  const [where, [names, values, clause]] = [conditionOf(predicates), partsOf(bucket, conflict)];
  const sql = `UPDATE${clause} ${predicates._table} SET ${names.map((name) => `${name}=?`).join()}${where}`;
  return { sql, args: [...values, ...predicates._args] };
}

export function getDeleteSqlInfo(predicates: RdbPredicates): object {
  const where = conditionOf(predicates);
  return { sql: `DELETE FROM ${predicates._table}${where}`, args: [...predicates._args] };
}

export function getQuerySqlInfo(predicates: RdbPredicates, columns: string[] = []): object {
  const where = conditionOf(predicates);
  require(Array.isArray(columns), 'Columns is not a string array.');
  checkNames(columns, 'Columns');
  const sql = selection(predicates, columns)
    .replace(where.trimEnd(), () => where)
    .replace(/(?: LIMIT -1)? OFFSET 0$/, '');
  return { sql, args: [...predicates._args] };
}
