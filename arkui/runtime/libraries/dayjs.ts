/** Stands in for the core of `dayjs`, in English. What its plugins and locales add is a gap. */
import { inert, openEnded } from '../host/gap';

type Given = string | number | Date | Dayjs | null | undefined;

/** The fields of a date, largest first, as its constructor takes them. */
const FIELDS = ['year', 'month', 'date', 'hour', 'minute', 'second', 'millisecond'];
const SHORT_UNITS: Readonly<Record<string, string | undefined>> = {
  ...{ y: 'year', M: 'month', w: 'week', d: 'day', D: 'date', Q: 'quarter' },
  ...{ h: 'hour', m: 'minute', s: 'second', ms: 'millisecond' },
};
const MS: Readonly<Record<string, number | undefined>> = {
  week: 6048e5,
  day: 864e5,
  hour: 36e5,
  minute: 6e4,
  second: 1e3,
};
const MONTHS_IN: Readonly<Record<string, number | undefined>> = { year: 12, quarter: 3, month: 1 };
const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const DAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');
/** A date without a zone, which is local time even if it has no time of day. */
const LOCAL = /^(\d{4})[-/]?(\d\d?)?[-/]?(\d\d?)?[T\s]*(\d\d?)?:?(\d\d?)?:?(\d\d?)?(?:[.:](\d{1,3})\d*)?$/i;
const TOKENS = /\[([^\]]*)\]|YYYY|YY|M{1,4}|DD?|d{1,4}|HH?|hh?|mm?|ss?|SSS|ZZ?|[aA]/g;

const unitOf = (unit = 'millisecond'): string => SHORT_UNITS[unit] ?? unit.toLowerCase().replace(/s$/, '');
const padded = (value: number, length: number): string => String(value).padStart(length, '0');
const dateOf = (fields: number[]): Date => new Date(...(fields as [number, number]));

function parse(given: Given): Date {
  if (given === undefined) return new Date();
  const written = typeof given === 'string' ? LOCAL.exec(given) : null;
  if (!written) return new Date(given === null ? NaN : given.valueOf());
  const [year, month = 1, date = 1, ...time] = written
    .slice(1)
    .map((part?: string) => (part ? Number(part) : undefined));
  return dateOf([Number(year), month - 1, date, ...time.map((part) => part ?? 0)]);
}

export class Dayjs {
  /** The original has this name too, and apps that copy dates by JSON or by `@Prop` keep it. */
  readonly $d: Date;

  constructor(given?: Given) {
    this.$d = parse(given);
  }

  private _fields(): number[] {
    const d = this.$d;
    return [
      d.getFullYear(),
      d.getMonth(),
      d.getDate(),
      d.getHours(),
      d.getMinutes(),
      d.getSeconds(),
      d.getMilliseconds(),
    ];
  }

  get(unit: string): number {
    return unitOf(unit) === 'day' ? this.$d.getDay() : this._fields()[FIELDS.indexOf(unitOf(unit))];
  }

  /** A change of year or month keeps to that month's last day. */
  set(unit: string, value: number): Dayjs {
    if (unitOf(unit) === 'day') return this.add(value - this.get('day'), 'day');
    const index = FIELDS.indexOf(unitOf(unit));
    if (index < 0) return this;
    const fields = this._fields().with(index, Number(value));
    if (index < 2) fields[2] = Math.min(fields[2], dateOf([fields[0], fields[1] + 1, 0]).getDate());
    return new Dayjs(dateOf(fields));
  }

  add(amount: number, unit?: string): Dayjs {
    const name = unitOf(unit);
    const months = MONTHS_IN[name];
    if (months) return this.set('month', this.get('month') + amount * months);
    if (name !== 'day' && name !== 'week') return new Dayjs(this.valueOf() + amount * (MS[name] ?? 1));
    return this.set('date', this.get('date') + Math.round(amount * (name === 'week' ? 7 : 1)));
  }

  subtract(amount: number, unit?: string): Dayjs {
    return this.add(-amount, unit);
  }

  startOf(unit?: string): Dayjs {
    const name = unitOf(unit);
    if (name === 'week') return this.set('day', 0).startOf('day');
    const kept = FIELDS.indexOf(name === 'day' ? 'date' : name);
    if (kept < 0) return this;
    return new Dayjs(dateOf(this._fields().map((value, index) => (index <= kept ? value : Number(index === 2)))));
  }

  endOf(unit?: string): Dayjs {
    return this.startOf(unit)
      .add(1, unitOf(unit) === 'date' ? 'day' : unit)
      .add(-1);
  }

  diff(given: Given, unit?: string, exact = false): number {
    const other = new Dayjs(given);
    const months = MONTHS_IN[unitOf(unit)];
    const difference = months ? this._monthsSince(other) / months : (+this - +other) / (MS[unitOf(unit)] ?? 1);
    return exact ? difference : Math.trunc(difference) || 0;
  }

  private _monthsSince(other: Dayjs): number {
    const whole = (this.get('y') - other.get('y')) * 12 + this.get('M') - other.get('M');
    const reached = other.add(whole, 'M');
    const next = other.add(whole + (+this < +reached ? -1 : 1), 'M');
    return whole + (+this - +reached) / Math.abs(+next - +reached);
  }

  isBefore(given: Given, unit?: string): boolean {
    return +this.endOf(unit) < +new Dayjs(given);
  }

  isAfter(given: Given, unit?: string): boolean {
    return +this.startOf(unit) > +new Dayjs(given);
  }

  isSame(given: Given, unit?: string): boolean {
    return +this.startOf(unit) === +new Dayjs(given).startOf(unit);
  }

  isValid(): boolean {
    return !Number.isNaN(this.valueOf());
  }

  daysInMonth(): number {
    return this.endOf('month').get('date');
  }

  utcOffset(): number {
    return -this.$d.getTimezoneOffset();
  }

  format(pattern = 'YYYY-MM-DDTHH:mm:ssZ'): string {
    if (!this.isValid()) return 'Invalid Date';
    return pattern.replace(TOKENS, (token, quoted?: string) => quoted ?? this._written(token));
  }

  private _written(token: string): string {
    const [year, month, date, hour, minute, second, millisecond] = this._fields();
    const { length } = token;
    const day = this.get('day');
    if (token[0] === 'Y') return padded(year, 4).slice(-length);
    if (token[0] === 'M' && length > 2) return length > 3 ? MONTHS[month] : MONTHS[month].slice(0, 3);
    if (token[0] === 'd' && length > 1) return length > 3 ? DAYS[day] : DAYS[day].slice(0, length);
    if (token === 'a') return hour < 12 ? 'am' : 'pm';
    if (token === 'A') return hour < 12 ? 'AM' : 'PM';
    if (token[0] === 'Z') {
      const minutes = Math.abs(this.utcOffset());
      const parts = [padded(Math.floor(minutes / 60), 2), padded(minutes % 60, 2)];
      return `${this.utcOffset() < 0 ? '-' : '+'}${parts.join(length > 1 ? '' : ':')}`;
    }
    const numbers = {
      M: month + 1,
      D: date,
      d: day,
      H: hour,
      h: hour % 12 || 12,
      m: minute,
      s: second,
      S: millisecond,
    };
    return padded(numbers[token[0] as keyof typeof numbers], length);
  }

  clone(): Dayjs {
    return new Dayjs(this);
  }

  valueOf(): number {
    return this.$d.getTime();
  }

  unix(): number {
    return Math.floor(this.valueOf() / 1000);
  }

  toDate(): Date {
    return new Date(this.valueOf());
  }

  toISOString(): string {
    return this.$d.toISOString();
  }

  toJSON(): string | null {
    return this.isValid() ? this.toISOString() : null;
  }

  toString(): string {
    return this.$d.toUTCString();
  }
}

for (const unit of [...FIELDS, 'day']) {
  const value = function (this: Dayjs, next?: number): number | Dayjs {
    return next === undefined ? this.get(unit) : this.set(unit, next);
  };
  Object.defineProperty(Dayjs.prototype, unit, { value });
}
openEnded(Dayjs, 'dayjs.Dayjs');

export default Object.assign((given?: Given): Dayjs => new Dayjs(given), {
  Dayjs,
  isDayjs: (value: unknown): boolean => value instanceof Dayjs,
  unix: (seconds: number): Dayjs => new Dayjs(seconds * 1000),
  ...Object.fromEntries(['extend', 'locale', 'duration', 'utc', 'tz'].map((name) => [name, inert(`dayjs.${name}`)])),
});
