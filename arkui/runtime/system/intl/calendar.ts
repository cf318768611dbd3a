/** The `Calendar` and the `TimeZone` of `i18n`. */
import { world } from './data';
import { isTag, writtenLocale } from './locale';
import {
  DAY_MS,
  appZone,
  lunarDate,
  lunarDay,
  momentOf,
  offsetAt,
  offsetName,
  wallClock,
  zoneAt,
  zoneName,
} from './zones';
import type { LunarDate } from './zones';
import { codeAsText } from '../../host/codes';
import { businessError, parameterError } from '../../host/errors';
import { openEnded, reportGap } from '../../host/gap';

export const invalid = (what: string): Error =>
  codeAsText(businessError(890001, `Invalid parameter. The ${what} is not valid.`));

/** The locale that a call of `i18n` names, or else the app's. */
export const localeNamed = (tag: unknown): ReturnType<typeof writtenLocale> =>
  writtenLocale([String(tag ?? '').replaceAll('_', '-')].filter(isTag));

const WEEKDAYS = ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat'];
const HOUR_MS = 3_600_000;
/** What one more of each field adds: days on the wall, or milliseconds. */
const DAYS: Readonly<Record<string, number | undefined>> = {
  date: 1,
  day_of_year: 1,
  day_of_week: 1,
  week_of_year: 7,
  week_of_month: 7,
};
const SPANS: Readonly<Record<string, number | undefined>> = {
  hour: HOUR_MS,
  hour_of_day: HOUR_MS,
  minute: 60_000,
  second: 1000,
  millisecond: 1,
};
/** The Chinese calendar counts cycles of 60 years from 2637 BC. */
const LUNAR_EPOCH = -2636;
const UNIX_JULIAN_DAY = 2_440_588;

export class Calendar {
  private _time = Date.now();
  private _zone = appZone.id;
  private _firstDay: number;
  private _minimalDays: number;

  constructor(
    region: string,
    private readonly _type: 'gregory' | 'chinese',
  ) {
    // The platform's data begins the week in China on Sunday, as CLDR once did.
    this._firstDay = WEEKDAYS.indexOf(region === 'CN' ? 'sun' : (world.firstDay[region] ?? 'mon')) + 1;
    this._minimalDays = Number(world.firstWeek[region] ?? 1);
  }

  setTime = (time: Date | number): void => void (this._time = Number(time));
  getTimeInMillis = (): number => this._time;
  setTimeZone = (zone: string): void => void (this._zone = zoneAt(zone, 0)?.[0] ?? 'Etc/Unknown');
  getTimeZone = (): string => this._zone;
  setFirstDayOfWeek = (day: number): void => void (day >= 1 && day <= 7 && (this._firstDay = day));
  getFirstDayOfWeek = (): number => this._firstDay;
  setMinimalDaysInFirstWeek = (days: number): void => void (this._minimalDays = Math.min(Math.max(days, 1), 7));
  getMinimalDaysInFirstWeek = (): number => this._minimalDays;
  isWeekend = (date: Date | number = this._time): boolean => wallClock(this._zone, Number(date)).getUTCDay() % 6 === 0;

  compareDays(date: Date): number {
    const days = (Number(date) - this._time) / DAY_MS;
    return days > 0 ? Math.ceil(days) : Math.floor(days);
  }

  getDisplayName(locale: string): string {
    return localeNamed(locale).data.names.calendar[this._type === 'gregory' ? 'gregorian' : this._type] ?? '';
  }

  private get _wall(): Date {
    return wallClock(this._zone, this._time);
  }

  private get _lunar(): LunarDate | undefined {
    const date = this._type === 'chinese' ? lunarDate(this._wall) : undefined;
    if (!date && this._type === 'chinese') reportGap('the Chinese calendar before 1900 or after 2100');
    return date;
  }

  set(year: number, month: number, day: number, hour?: number, minute?: number, second?: number): void {
    const [wall, lunar] = [this._wall, this._lunar];
    const inCycle = lunar && lunar.year - ((lunar.year - LUNAR_EPOCH) % 60) + year - 1;
    const start = new Date((inCycle && lunarDay({ year: inCycle, month, day, isLeap: false })) ?? 0);
    if (lunar) wall.setUTCFullYear(start.getUTCFullYear(), start.getUTCMonth(), start.getUTCDate());
    else wall.setUTCFullYear(year, month, day);
    wall.setUTCHours(hour ?? wall.getUTCHours(), minute ?? wall.getUTCMinutes(), second ?? wall.getUTCSeconds());
    this._time = momentOf(this._zone, wall.getTime());
  }

  /** The week in which a day lies, from 0, counted in a month or a year that began `day - 1` days before this one. */
  private _week(day: number): number {
    const lead = (((this._wall.getUTCDay() + 2 - this._firstDay - day) % 7) + 7) % 7;
    return Math.floor((day + lead - 1) / 7) + Number(7 - lead >= this._minimalDays);
  }

  private _weekOfYear(): [year: number, week: number] {
    const [time, year] = [this._wall.getTime(), this._wall.getUTCFullYear()];
    const weekIn = (each: number): number => this._week(Math.floor((time - Date.UTC(each, 0, 0)) / DAY_MS));
    const counted = [year + 1, year].find((each) => weekIn(each) > 0) ?? year - 1;
    return [counted, weekIn(counted)];
  }

  get(field: string): number {
    const [wall, lunar, [weekYear, week]] = [this._wall, this._lunar, this._weekOfYear()];
    const [year, hour, weekday] = [wall.getUTCFullYear(), wall.getUTCHours(), wall.getUTCDay()];
    const [day, offset, raw] = [
      lunar?.day ?? wall.getUTCDate(),
      offsetAt(this._zone, this._time),
      rawOffset(this._zone, this._time),
    ];
    const elapsed = lunar && lunar.year - LUNAR_EPOCH;
    const fields: Record<string, number | undefined> = {
      era: elapsed ? Math.floor(elapsed / 60) + 1 : Number(year > 0),
      year: elapsed ? (elapsed % 60) + 1 : year > 0 ? year : 1 - year,
      extended_year: elapsed ? elapsed + 1 : year,
      month: lunar?.month ?? wall.getUTCMonth(),
      is_leap_month: Number(lunar?.isLeap ?? 0),
      date: day,
      day_of_year: lunar?.dayOfYear ?? Math.floor((wall.getTime() - Date.UTC(year, 0, 0)) / DAY_MS),
      day_of_week: weekday + 1,
      dow_local: ((weekday + 8 - this._firstDay) % 7) + 1,
      day_of_week_in_month: Math.ceil(day / 7),
      week_of_month: this._week(day),
      week_of_year: week,
      year_woy: weekYear,
      am_pm: Number(hour >= 12),
      hour: hour % 12,
      hour_of_day: hour,
      minute: wall.getUTCMinutes(),
      second: wall.getUTCSeconds(),
      millisecond: wall.getUTCMilliseconds(),
      milliseconds_in_day: ((wall.getTime() % DAY_MS) + DAY_MS) % DAY_MS,
      zone_offset: raw,
      dst_offset: offset - raw,
      julian_day: Math.floor(wall.getTime() / DAY_MS) + UNIX_JULIAN_DAY,
    };
    return fields[field] ?? 0;
  }

  /** A step of months or years stops at the month's end. */
  add(field: string, amount: number): void {
    if (typeof field !== 'string' || typeof amount !== 'number')
      throw parameterError('A field and an amount are needed.');
    const [span, days, months] = [SPANS[field], DAYS[field], { month: 1, year: 12 }[field]];
    if (span) return void (this._time += span * amount);
    if (!days && !months) throw invalid('field');
    if (months && this._lunar) reportGap(`@ohos.i18n.Calendar.add(a Chinese ${field})`);
    const [wall, day] = [this._wall, this._wall.getUTCDate()];
    wall.setUTCMonth(wall.getUTCMonth() + (months ?? 0) * amount, day + (days ?? 0) * amount);
    if (months && wall.getUTCDate() !== day) wall.setUTCDate(0);
    this._time = momentOf(this._zone, wall.getTime());
  }
}
openEnded(Calendar, '@ohos.i18n.Calendar');

/** The offset of standard time. */
function rawOffset(id: string, time: number): number {
  const rules = [0, 1, 2, 3].map((season) => zoneAt(id, time - season * 91 * DAY_MS));
  return (rules.find((rule) => !rule?.[2]) ?? rules[0])?.[1] ?? 0;
}

export class TimeZone {
  private readonly _id: string;

  constructor(id: string) {
    this._id = zoneAt(id, 0)?.[0] ?? 'Etc/Unknown';
  }

  static getAvailableIDs(): string[] {
    return __locale.zones();
  }

  static getAppDefaultTimeZone(): TimeZone {
    return new TimeZone(appZone.id);
  }

  static setAppDefaultTimeZoneById(id: string): void {
    if (!zoneAt(String(id), 0)) throw businessError(8900001, 'Invalid parameter. The zoneID is not valid.');
    appZone.id = new TimeZone(id).getID();
  }

  getID = (): string => this._id;
  getRawOffset = (): number => rawOffset(this._id, Date.now());
  getOffset = (time = Date.now()): number => offsetAt(this._id, time);
  isDaylightSavingTime = (date: Date): boolean => zoneAt(this._id, Number(date))?.[2] ?? false;

  getDisplayName(locale?: string | boolean, isSummer = locale === true): string {
    const { data } = localeNamed(typeof locale === 'string' ? locale : undefined);
    return zoneName(data, this._id, isSummer, true) ?? offsetName(data, this.getRawOffset(), true);
  }

  getZoneRules(): object {
    return {
      nextTransition: (after = Date.now()): object => {
        const time = __locale.transition(this._id, after);
        const offset = (shift: number) => (): number => (time === undefined ? 0 : offsetAt(this._id, time + shift));
        return { getMilliseconds: () => time ?? 0, getOffsetBefore: offset(-1000), getOffsetAfter: offset(0) };
      },
    };
  }
}
openEnded(TimeZone, '@ohos.i18n.TimeZone');
