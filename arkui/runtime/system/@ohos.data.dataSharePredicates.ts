/** The conditions of a search in the gallery. Brackets among them are a gap. */
import { openEnded } from '../host/gap';

type Row = Record<string, unknown>;
type Key = string | number;

export class DataSharePredicates {
  /** A row must pass all the tests of one of these. */
  private _alternatives: ((row: Row) => boolean)[][] = [[]];
  private _order: [field: string, direction: number][] = [];
  private _window = [0, Infinity];

  private _where(field: string, test: (value: Key) => boolean): this {
    this._alternatives.at(-1)?.push((row) => test(row[field] as Key));
    return this;
  }

  equalTo = (field: string, value: unknown): this => this.in(field, [value]);
  notEqualTo = (field: string, value: unknown): this => this.notIn(field, [value]);
  in = (field: string, values: unknown[]): this => this._where(field, (own) => values.some((it) => same(own, it)));
  notIn = (field: string, values: unknown[]): this => this._where(field, (own) => !values.some((it) => same(own, it)));
  greaterThan = (field: string, value: Key): this => this._where(field, (own) => own > value);
  lessThan = (field: string, value: Key): this => this._where(field, (own) => own < value);
  greaterThanOrEqualTo = (field: string, value: Key): this => this._where(field, (own) => own >= value);
  lessThanOrEqualTo = (field: string, value: Key): this => this._where(field, (own) => own <= value);
  between = (field: string, low: Key, high: Key): this => this._where(field, (own) => own >= low && own <= high);
  contains = (field: string, part: string): this => this._where(field, (own) => String(own).includes(part));
  and = (): this => this;
  or = (): this => (this._alternatives.push([]), this);
  orderByAsc = (field: string): this => (this._order.push([field, 1]), this);
  orderByDesc = (field: string): this => (this._order.push([field, -1]), this);
  limit = (total: number, offset = 0): this => ((this._window = [offset, offset + total]), this);

  _select<T>(items: T[], rowOf: (item: T) => Row): T[] {
    const passes = (item: T): boolean => this._alternatives.some((tests) => tests.every((test) => test(rowOf(item))));
    const compare = (a: T, b: T): number => {
      const [field, direction = 0] = this._order.find(([key]) => rowOf(a)[key] !== rowOf(b)[key]) ?? [''];
      return (rowOf(a)[field] as Key) < (rowOf(b)[field] as Key) ? -direction : direction;
    };
    const found = items.filter(passes).sort(compare);
    return found.slice(...this._window);
  }
}
openEnded(DataSharePredicates, '@ohos.data.dataSharePredicates.DataSharePredicates');

/** As in a database, where a number equals its text and true is 1. */
function same(one: unknown, other: unknown): boolean {
  const text = (value: unknown): string => String(typeof value === 'boolean' ? Number(value) : value);
  return text(one) === text(other);
}
