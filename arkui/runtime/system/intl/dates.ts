/** `Intl.DateTimeFormat` for Chinese and English. Other locales are written as English is. */
import { platformError } from '../../host/errors';
import { reportGap } from '../../host/gap';
import { optionsOf, reportOtherOptions, writtenLocale } from './locale';
import type { Options } from './locale';

type Part = { type: string; value: string };

const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const WEEKDAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');
const CHINESE_MONTHS = '一 二 三 四 五 六 七 八 九 十 十一 十二'.split(' ');
const CHINESE_WEEKDAYS = '日一二三四五六';
const LOCAL_ZONES = /^(?:Asia\/(?:Shanghai|Chongqing|Hong_Kong|Macau|Taipei|Singapore)|PRC)$/;

export const DATE_FIELDS = ['weekday', 'year', 'month', 'day'];
export const TIME_FIELDS = ['hour', 'minute', 'second'];

function styled({ dateStyle, timeStyle }: Options, chinese: boolean): Options {
  const numeric = dateStyle === 'short';
  const month = numeric ? 'numeric' : dateStyle === 'medium' ? 'short' : 'long';
  const year = numeric && !chinese ? '2-digit' : 'numeric';
  return {
    ...(dateStyle && { year, month, day: 'numeric', weekday: dateStyle === 'full' ? 'long' : undefined }),
    ...(timeStyle && { hour: 'numeric', minute: '2-digit', second: timeStyle === 'short' ? undefined : '2-digit' }),
  };
}

function chineseDate({ year, month, day, weekday }: Options): string {
  const inWords =
    (typeof month === 'string' && !/numeric|digit/.test(month)) || [year, month, day].filter(Boolean).length === 1;
  if (month === 'long' && !year && !day) return 'MMMM';
  const [y, m, d] = [year && 'y', month && (month === '2-digit' ? 'MM' : 'M'), day && (day === '2-digit' ? 'dd' : 'd')];
  const date = inWords
    ? `${y ? 'y年' : ''}${m ? `${m}月` : ''}${d ? `${d}日` : ''}`
    : [y, m, d].filter(Boolean).join('/');
  return date + (weekday ? (weekday === 'long' ? 'EEEE' : weekday === 'narrow' ? 'EEEEE' : 'E') : '');
}

function englishDate({ year, month, day, weekday }: Options, dayFirst: boolean): string {
  const widths: Record<string, number> = { numeric: 1, '2-digit': 2, short: 3, long: 4, narrow: 5 };
  const letters = (letter: string, width: unknown): string => letter.repeat(widths[String(width)] ?? 0);
  const [y, m, d] = [letters('y', year), letters('M', month), letters('d', day)];
  const monthAndDay = dayFirst ? [d, m] : [m, d];
  const join = (parts: string[], separator: string): string => parts.filter(Boolean).join(separator);
  const date =
    m.length > 2 ? join([join(monthAndDay, ' '), y], d && !dayFirst ? ', ' : ' ') : join([...monthAndDay, y], '/');
  return join([letters('E', weekday), date], ', ');
}

function timePattern({ hour, minute, second, hour12, hourCycle }: Options, locale: string): string {
  const chinese = locale.startsWith('zh');
  const twelve = hour12 ?? (hourCycle ? /^h1/.test(String(hourCycle)) : !chinese && !locale.includes('GB'));
  const hours = twelve ? (hour === '2-digit' ? 'hh' : 'h') : 'HH';
  const time = [hour && hours, minute && (hour || second ? 'mm' : 'm'), second && (minute ? 'ss' : 's')]
    .filter(Boolean)
    .join(':');
  return !twelve || !hour ? time : chinese ? `a${time}` : `${time} a`;
}

const PART_TYPES: Readonly<Record<string, string>> = {
  y: 'year',
  M: 'month',
  d: 'day',
  E: 'weekday',
  H: 'hour',
  h: 'hour',
  m: 'minute',
  s: 'second',
  S: 'fractionalSecond',
  a: 'dayPeriod',
};

/** `date` holds the wall-clock time as if it were UTC. */
function field(letters: string, date: Date, chinese: boolean): string {
  const width = letters.length;
  const shorten = (name: string): string => (width === 4 ? name : name.slice(0, width === 5 ? 1 : 3));
  const [month, weekday, hour] = [date.getUTCMonth(), date.getUTCDay(), date.getUTCHours()];
  if (letters[0] === 'a') return (chinese ? ['上午', '下午'] : ['AM', 'PM'])[Number(hour >= 12)];
  if (letters[0] === 'E')
    return chinese ? ({ 4: '星期', 5: '' }[width] ?? '周') + CHINESE_WEEKDAYS[weekday] : shorten(WEEKDAYS[weekday]);
  if (letters[0] === 'M' && width > 2)
    return chinese ? `${width === 4 ? CHINESE_MONTHS[month] : month + 1}月` : shorten(MONTHS[month]);
  const numbers: Record<string, number> = {
    y: width === 2 ? date.getUTCFullYear() % 100 : date.getUTCFullYear(),
    M: month + 1,
    d: date.getUTCDate(),
    H: hour,
    h: hour % 12 || 12,
    m: date.getUTCMinutes(),
    s: date.getUTCSeconds(),
    S: date.getUTCMilliseconds(),
  };
  return String(numbers[letters[0]]).padStart(width, '0');
}

/** Writes a time by a Unicode pattern such as `yyyy-MM-dd HH:mm`. */
export function partsOf(
  pattern: string,
  time: number,
  locale: string,
  offsetMinutes = __host.utcOffsetMinutes,
): Part[] {
  if (Number.isNaN(time)) throw platformError(new RangeError('Invalid time value'));
  const date = new Date(time + offsetMinutes * 60_000);
  return [...pattern.matchAll(/([yMdEHhmsSa])\1*|'([^']*)'|[^yMdEHhmsSa']+/g)].map(([text, letter, quoted]) =>
    letter
      ? { type: PART_TYPES[letter], value: field(text, date, locale.startsWith('zh')) }
      : { type: 'literal', value: quoted ?? text },
  );
}

export class DateTimeFormat {
  private readonly _locale: string;
  private readonly _options: Options;
  private readonly _pattern: string;

  /** `defaults` are the fields that are shown if the options ask for none. */
  constructor(locales?: unknown, options?: Options, defaults = DATE_FIELDS.slice(1)) {
    const locale = (this._locale = writtenLocale(locales));
    const chinese = locale.startsWith('zh');
    const wanted = (this._options = { ...optionsOf(locale, options), ...styled(options ?? {}, chinese) });
    const asked =
      defaults.length > 3 || !TIME_FIELDS.includes(defaults[0]) ? [...DATE_FIELDS, ...TIME_FIELDS] : TIME_FIELDS;
    if (!asked.some((name) => wanted[name])) for (const name of defaults) wanted[name] = 'numeric';
    const date = chinese ? chineseDate(wanted) : englishDate(wanted, locale.includes('GB'));
    this._pattern = [date, timePattern(wanted, locale)].filter(Boolean).join(chinese ? ' ' : ', ');
    reportOtherOptions('DateTimeFormat', wanted, {
      calendar: ['gregory'],
      numberingSystem: ['latn'],
      timeStyle: ['short', 'medium'],
      era: [],
      dayPeriod: [],
      timeZoneName: [],
      fractionalSecondDigits: [],
    });
    const { timeZone = 'UTC' } = wanted;
    if (timeZone !== 'UTC' && !LOCAL_ZONES.test(String(timeZone)))
      reportGap('Intl.DateTimeFormat(a foreign time zone)');
  }

  formatToParts(date: Date | number = Date.now()): Part[] {
    return partsOf(this._pattern, Number(date), this._locale, this._options.timeZone === 'UTC' ? 0 : undefined);
  }

  format = (date?: Date | number): string =>
    this.formatToParts(date)
      .map(({ value }) => value)
      .join('');

  formatRange(start: Date, end: Date): string {
    return [...new Set([this.format(start), this.format(end)])].join(' – ');
  }

  resolvedOptions(): Options {
    return {
      locale: this._locale,
      calendar: 'gregory',
      numberingSystem: 'latn',
      timeZone: 'Asia/Shanghai',
      ...this._options,
    };
  }
}
