/** `RdbPredicates`, which builds the clauses of a statement. */
import { demand, demandText } from './refusals';
import { openEnded } from '../../host/gap';

export class RdbPredicates {
  _where = '';
  _args: unknown[] = [];
  _distinct = false;
  _index = '';
  _grouping = '';
  _order: string[] = [];
  _limit = -1;
  _offset = 0;
  /** What joins the next condition to those before it. */
  private _joint = '';

  constructor(readonly _table: string) {
    demandText(_table, 'name');
  }

  private _add(field: string, test: string, ...args: unknown[]): this {
    demandText(field, 'field');
    this._where += `${this._joint}${field} ${test}`;
    this._args.push(...args);
    this._joint = ' AND ';
    return this;
  }

  private _among(field: string, operator: string, values: unknown[]): this {
    demandText(field, 'field');
    demand(Array.isArray(values), 'value', 'a ValueType array');
    // As on a phone, an empty list adds no condition.
    return values.length > 0 ? this._add(field, `${operator} (${values.map(() => '?').join()})`, ...values) : this;
  }

  or(): this {
    if (this._joint) this._joint = ' OR ';
    return this;
  }

  and(): this {
    return this;
  }

  beginWrap(): this {
    this._where += `${this._joint}(`;
    this._joint = '';
    return this;
  }

  endWrap(): this {
    this._where += ')';
    this._joint = ' AND ';
    return this;
  }

  isNull(field: string): this {
    return this._add(field, 'IS NULL');
  }

  isNotNull(field: string): this {
    return this._add(field, 'IS NOT NULL');
  }

  private _range(field: string, operator: string, ends: unknown[]): this {
    demand(ends.length >= 2, 'number of arguments', '3');
    return this._add(field, `${operator} ? AND ?`, ends[0], ends[1]);
  }

  between(field: string, ...ends: unknown[]): this {
    return this._range(field, 'BETWEEN', ends);
  }

  notBetween(field: string, ...ends: unknown[]): this {
    return this._range(field, 'NOT BETWEEN', ends);
  }

  in(field: string, values: unknown[]): this {
    return this._among(field, 'IN', values);
  }

  notIn(field: string, values: unknown[]): this {
    return this._among(field, 'NOT IN', values);
  }

  orderByAsc(field: string): this {
    demandText(field, 'field');
    this._order.push(`${field} ASC`);
    return this;
  }

  orderByDesc(field: string): this {
    demandText(field, 'field');
    this._order.push(`${field} DESC`);
    return this;
  }

  distinct(): this {
    this._distinct = true;
    return this;
  }

  limitAs(limit: number): this {
    demand(typeof limit === 'number', 'value', 'a number');
    this._limit = limit > 0 ? Math.trunc(limit) : -1;
    return this;
  }

  offsetAs(offset: number): this {
    demand(typeof offset === 'number', 'rowOffset', 'a number');
    this._offset = offset > 0 ? Math.trunc(offset) : 0;
    return this;
  }

  groupBy(fields: string[]): this {
    demand(Array.isArray(fields) && fields.every((field) => typeof field === 'string'), 'fields', 'a string array');
    if (fields.length > 0 && !fields.includes('')) this._grouping = ` GROUP BY ${fields.join()}`;
    return this;
  }

  having(conditions: string, args: unknown[] = []): this {
    this._grouping += ` HAVING ${conditions}`;
    this._args.push(...args);
    return this;
  }

  indexedBy(index: string): this {
    demandText(index, 'indexName');
    this._index = ` INDEXED BY ${index}`;
    return this;
  }

  inDevices(): this {
    return this;
  }

  inAllDevices(): this {
    return this;
  }

  static {
    /** The operator, and what stands before and after the value. */
    const comparisons: Record<string, string[]> = {
      equalTo: ['='],
      notEqualTo: ['<>'],
      greaterThan: ['>'],
      lessThan: ['<'],
      greaterThanOrEqualTo: ['>='],
      lessThanOrEqualTo: ['<='],
      like: ['LIKE'],
      notLike: ['NOT LIKE'],
      glob: ['GLOB'],
      contains: ['LIKE', '%', '%'],
      notContains: ['NOT LIKE', '%', '%'],
      beginsWith: ['LIKE', '', '%'],
      endsWith: ['LIKE', '%', ''],
    };
    for (const [name, [operator, before, after]] of Object.entries(comparisons)) {
      Object.defineProperty(this.prototype, name, {
        value(this: RdbPredicates, field: string, ...rest: unknown[]) {
          const [value] = rest;
          demand(rest.length > 0, 'number of arguments', '2');
          demand(typeof value === 'string' || !/LIKE|GLOB/.test(operator), 'value', 'a string');
          return this._add(field, `${operator} ?`, before === undefined ? value : `${before}${value}${after}`);
        },
      });
    }
  }
}
openEnded(RdbPredicates, '@ohos.data.relationalStore.RdbPredicates');

export function whereClause(predicates: RdbPredicates): string {
  demand(predicates instanceof RdbPredicates, 'predicates', 'an RdbPredicates');
  return predicates._where && ` WHERE ${predicates._where}`;
}

export function selection(predicates: RdbPredicates, columns?: string[]): string {
  const where = whereClause(predicates);
  const { _table: table, _distinct: distinct, _index: index, _grouping: grouping, _order: order } = predicates;
  const chosen = `${distinct ? 'DISTINCT ' : ''}${columns?.length ? columns.join() : '*'}`;
  const ordering = order.length > 0 ? ` ORDER BY ${order.join()}` : '';
  return `SELECT ${chosen} FROM ${table}${index}${where}${grouping}${ordering} LIMIT ${predicates._limit} OFFSET ${predicates._offset}`;
}
