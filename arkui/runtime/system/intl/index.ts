/** `Intl`, and the `toLocale…` methods of the built-in types. */
import { openEnded } from '../../host/gap';
import { Collator } from './collation';
import { DATE_FIELDS, DateTimeFormat, TIME_FIELDS } from './dates';
import { Locale, reportOtherOptions, writtenLocale } from './locale';
import type { Options } from './locale';
import { NumberFormat } from './numbers';

const CHINESE_UNITS: Readonly<Record<string, string>> = {
  second: '秒钟',
  minute: '分钟',
  hour: '小时',
  day: '天',
  week: '周',
  month: '个月',
  quarter: '个季度',
  year: '年',
};

/** The words for a distance in each unit, where there are any. */
type Words = Readonly<Record<string, Record<number, string> | undefined>>;
const around = (last: string, present: string, next: string): Record<number, string> => ({
  [-1]: last,
  0: present,
  1: next,
});
const CHINESE_WORDS: Words = {
  second: { 0: '现在' },
  minute: { 0: '此刻' },
  day: { [-2]: '前天', ...around('昨天', '今天', '明天'), 2: '后天' },
  week: around('上周', '本周', '下周'),
  month: around('上个月', '本月', '下个月'),
  quarter: around('上季度', '本季度', '下季度'),
  year: around('去年', '今年', '明年'),
};
const ENGLISH_WORDS: Words = {
  second: { 0: 'now' },
  minute: { 0: 'this minute' },
  hour: { 0: 'this hour' },
  day: around('yesterday', 'today', 'tomorrow'),
  ...Object.fromEntries(
    ['week', 'month', 'quarter', 'year'].map((unit) => [unit, around(`last ${unit}`, `this ${unit}`, `next ${unit}`)]),
  ),
};

export class RelativeTimeFormat {
  private readonly _chinese: boolean;

  constructor(
    locales?: unknown,
    private readonly _options?: Options,
  ) {
    this._chinese = writtenLocale(locales).startsWith('zh');
    if (!this._chinese) reportOtherOptions('RelativeTimeFormat', { ..._options }, { style: ['long'] });
  }

  format(value: number, units: string): string {
    const [unit, count] = [units.replace(/s$/, ''), Math.abs(value)];
    const word =
      this._options?.numeric === 'auto' ? (this._chinese ? CHINESE_WORDS : ENGLISH_WORDS)[unit]?.[value] : '';
    if (word) return word;
    if (this._chinese) return `${count}${CHINESE_UNITS[unit]}${value < 0 ? '前' : '后'}`;
    const span = `${count} ${unit}${count === 1 ? '' : 's'}`;
    return value < 0 ? `${span} ago` : `in ${span}`;
  }
}

export class PluralRules {
  private readonly _locale: string;

  constructor(
    locales?: unknown,
    private readonly _options?: Options,
  ) {
    this._locale = writtenLocale(locales);
  }

  select(count: number): string {
    const size = Math.abs(count);
    if (/^(?:zh|ja|ko)/.test(this._locale)) return 'other';
    if (this._options?.type !== 'ordinal') return size === 1 ? 'one' : 'other';
    return Math.floor((size % 100) / 10) === 1 ? 'other' : (['other', 'one', 'two', 'few'][size % 10] ?? 'other');
  }
}

for (const type of [Collator, DateTimeFormat, NumberFormat, PluralRules, RelativeTimeFormat])
  openEnded(type, `Intl.${type.name}`);

/** These three may be called without `new`. */
function callable<T extends new (...args: never[]) => object>(type: T): T {
  return new Proxy(type, { apply: (target, _, args) => Reflect.construct(target, args) });
}

export const Intl = openEnded(
  {
    Collator: callable(Collator),
    DateTimeFormat: callable(DateTimeFormat),
    NumberFormat: callable(NumberFormat),
    Locale,
    PluralRules,
    RelativeTimeFormat,
  },
  'Intl',
);

function dateWriter(defaults: string[]): (date: Date, locales?: unknown, options?: Options) => string {
  return (date, locales, options) =>
    Number.isNaN(Number(date)) ? 'Invalid Date' : new DateTimeFormat(locales, options, defaults).format(date);
}

export const dateText = dateWriter(DATE_FIELDS.slice(1));
export const timeText = dateWriter(TIME_FIELDS);
export const dateTimeText = dateWriter([...DATE_FIELDS.slice(1), ...TIME_FIELDS]);

export function numberText(value: number, locales?: unknown, options?: Options): string {
  return new NumberFormat(locales, options).format(value);
}

export function compareText(one: string, other: string, locales?: unknown, options?: Options): number {
  return new Collator(locales, options).compare(one, other);
}
