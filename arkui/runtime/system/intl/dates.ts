/** `Intl.DateTimeFormat`, in the Gregorian and the Chinese calendar. */
import { Formatter, filled, joined, merged } from './formatter';
import type { Part } from './formatter';
import { rangeError } from './locale';
import type { Options } from './locale';
import {
  bothHalves,
  halvesOf,
  hourLetterIn,
  isField,
  kindOf,
  nearest,
  partsOf,
  patternFor,
  piecesOf,
  widened,
} from './patterns';
import type { Setting } from './patterns';
import { appZone, wallClock, zoneAt } from './zones';
import { reportGap } from '../../host/gap';

const TEXT = { narrow: 5, short: 3, long: 4 };
const NUMBER = { numeric: 1, '2-digit': 2 };
const STYLES = 'full long medium short';
const CYCLES: Readonly<Record<string, string>> = { h11: 'K', h12: 'h', h23: 'H', h24: 'k' };
const ZONE_NAMES: Readonly<Record<string, string>> = {
  short: 'z',
  long: 'zzzz',
  shortOffset: 'O',
  longOffset: 'OOOO',
  shortGeneric: 'v',
  longGeneric: 'vvvv',
};

/** Each option's letter, and how many of it each of its values stands for. */
const FIELDS: Readonly<Record<string, [string, Record<string, number>]>> = {
  weekday: ['E', TEXT],
  era: ['G', TEXT],
  year: ['y', NUMBER],
  month: ['M', { ...NUMBER, ...TEXT }],
  day: ['d', NUMBER],
  dayPeriod: ['B', TEXT],
  hour: ['j', NUMBER],
  minute: ['m', NUMBER],
  second: ['s', NUMBER],
};
export const DATE_FIELDS = ['year', 'month', 'day'];
export const TIME_FIELDS = ['hour', 'minute', 'second'];

function timeOf(date: unknown = Date.now()): number {
  if (Number.isNaN(new Date(Number(date)).getTime())) throw rangeError('Invalid time value');
  return Number(date);
}

export class DateTimeFormat extends Formatter {
  private readonly _setting: Setting;
  private readonly _skeleton: string;
  private readonly _pattern: string;

  /** `defaults` are the fields that are shown if the options ask for none of that kind. */
  constructor(locales?: unknown, options?: Options, defaults = DATE_FIELDS) {
    super(locales, options);
    const [{ data, language, region }, given] = [this._locale, this._given];
    const calendar = (this._options.calendar = String(given.calendar ?? (region === 'TH' ? 'buddhist' : 'gregory')));
    const isLunar = calendar === 'chinese';
    if (!/^(?:gregory|iso8601)$/.test(calendar) && !(isLunar && language === 'zh'))
      reportGap(`Intl.DateTimeFormat(calendar ${calendar})`);
    const [system, zone] = [this._numberingSystem(), zoneAt(String(given.timeZone ?? appZone.id), 0)?.[0]];
    if (!zone && !this._isLenient) throw rangeError('invalid timeZone');
    this._setting = { data, system, isLunar, zone: (this._options.timeZone = zone ?? appZone.id) };

    const cycle = this._choice('hourCycle', Object.keys(CYCLES).join(' '));
    const hour = given.hour12 === undefined ? (CYCLES[cycle ?? ''] ?? hourLetterIn(region)) : given.hour12 ? 'h' : 'H';
    const [dateStyle, timeStyle] = [this._choice('dateStyle', STYLES), this._choice('timeStyle', STYLES)];
    this._pattern = dateStyle || timeStyle ? this._styled(dateStyle, timeStyle, hour) : '';
    const fields = (): string => piecesOf(this._pattern).filter(isField).join('');
    this._skeleton = this._pattern ? fields() : this._readFields(defaults).replaceAll('j', hour);
    this._pattern ||= patternFor(this._setting, this._skeleton);
    if (this._skeleton.includes(hour)) {
      this._options.hourCycle = Object.keys(CYCLES).find((name) => CYCLES[name] === hour);
      this._options.hour12 = /[hK]/.test(hour);
    }
  }

  private _styled(dateStyle: string | undefined, timeStyle: string | undefined, hour: string): string {
    const { data, isLunar } = this._setting;
    const lunar: Record<string, string> = {
      full: 'rU年MMMdddEEEE',
      long: 'rU年MMMddd',
      medium: 'r年MMMddd',
      short: 'r/M/d',
    };
    const [date = '', time = ''] = [
      (isLunar ? lunar : data.calendar.dates)[dateStyle ?? ''],
      data.calendar.times[timeStyle ?? ''],
    ];
    const runs = piecesOf(time).filter((run) => isField(run) && kindOf(run) !== 'a');
    const recycled = runs.map((run) => (kindOf(run) === 'h' ? hour : run)).join('');
    const hasCycle = runs.some((run) => run[0] === hour);
    return bothHalves(data, dateStyle ?? '', date, hasCycle ? time : patternFor(this._setting, recycled));
  }

  private _readFields(defaults: string[]): string {
    const dateAsks = defaults === TIME_FIELDS ? [] : ['weekday', ...DATE_FIELDS];
    for (const [name, [, widths]] of Object.entries(FIELDS))
      if (name !== 'dayPeriod' || !this._isLenient) this._choice(name, Object.keys(widths).join(' '));
    if (![...dateAsks, 'dayPeriod', ...TIME_FIELDS].some((name) => this._options[name]))
      for (const name of defaults) this._options[name] = 'numeric';
    const runs = Object.entries(FIELDS).map(([name, [letter, widths]]) =>
      letter.repeat(widths[String(this._options[name])] ?? 0),
    );
    const fraction = 'S'.repeat(this._count('fractionalSecondDigits', 1, 3) ?? 0);
    return (
      runs.join('') +
      fraction +
      (ZONE_NAMES[this._choice('timeZoneName', Object.keys(ZONE_NAMES).join(' ')) ?? ''] ?? '')
    );
  }

  formatToParts(date?: unknown): Part[] {
    return partsOf(this._pattern, timeOf(date), this._setting);
  }

  readonly format = (date?: unknown): string => joined(this.formatToParts(date));

  /** A locale's pattern for a range writes the fields that differ twice, and the others once. */
  private _interval(runs: string[], differing: string, times: number[]): Part[] | undefined {
    const { intervals } = this._setting.data;
    const skeleton = this._setting.isLunar ? undefined : nearest(Object.keys(intervals), runs);
    const patterns = intervals[skeleton ?? ''];
    const pattern = patterns?.[differing] ?? (/[ah]/.test(differing) ? patterns?.H : undefined);
    if (!skeleton || !pattern) return undefined;
    const pieces = piecesOf(widened(pattern, skeleton, runs));
    const kinds = pieces.map((piece) => isField(piece) && kindOf(piece));
    const turn = kinds.findIndex((kind, at) => kind && kinds.indexOf(kind) < at);
    return [pieces.slice(0, turn), pieces.slice(turn)].flatMap((half, at) =>
      partsOf(half.join(''), times[at], this._setting),
    );
  }

  formatRangeToParts(start: unknown, end: unknown): Part[] {
    const [times, setting] = [[timeOf(start), timeOf(end)], this._setting];
    const both = (pattern: string): Part[][] => times.map((time) => partsOf(pattern, time, setting));
    const whole = both(this._pattern);
    if (joined(whole[0]) === joined(whole[1])) return whole[0];
    const [one, other] = times
      .map((time) => wallClock(setting.zone, time))
      .map((wall) => {
        const hour = wall.getUTCHours();
        return [wall.getUTCFullYear(), wall.getUTCMonth(), wall.getUTCDate(), hour < 12, hour, wall.getUTCMinutes()];
      });
    const differing = 'yMdahm'[one.findIndex((field, at) => field !== other[at])] ?? 's';
    const [{ calendar }, [date, time, style]] = [setting.data, halvesOf(this._skeleton)];
    const between = setting.isLunar ? '{0}–{1}' : calendar.between;
    if (/[yMd]/.test(differing))
      return merged((time.length === 0 && this._interval(date, differing, times)) || filled(between, whole));
    const span = this._interval(time, differing, times) ?? filled(between, both(patternFor(setting, time.join(''))));
    const [day] = both(patternFor(setting, date.join('')));
    return merged(date.length > 0 ? filled(calendar.joins[style].replaceAll("'", ''), [span, day]) : span);
  }

  formatRange(start: unknown, end: unknown): string {
    return joined(this.formatRangeToParts(start, end));
  }
}
