/** Time zones, and a moment as a calendar on the wall there shows it. */
import { world } from './data';
import type { LocaleData } from './data';
import { fill } from './formatter';

export const DAY_MS = 86_400_000;
export const SYSTEM_ZONE = 'Asia/Shanghai';

/** The zone in which the formatters and calendars of this app begin. */
export const appZone = { id: SYSTEM_ZONE };

/** Nothing if there is no such zone. `GMT+08:00` and the like are zones too. */
export function zoneAt(id: string, time: number): [name: string, offset: number, isSummer: boolean] | undefined {
  const [, sign, hours, minutes = '00'] = /^(?:GMT)?([+-])(\d\d?)(?::?([0-5]\d))?$/i.exec(id) ?? [];
  if (!sign) return __locale.zone(id, time);
  const offset = Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes)) * 60_000;
  return Number(hours) < 24 ? [`GMT${sign}${hours.padStart(2, '0')}:${minutes}`, offset, false] : undefined;
}

export const offsetAt = (id: string, time: number): number => zoneAt(id, time)?.[1] ?? 0;

/** A date that holds the time on the wall as if it were UTC. */
export const wallClock = (id: string, time: number): Date => new Date(time + offsetAt(id, time));
export const momentOf = (id: string, wall: number): number => wall - offsetAt(id, wall - offsetAt(id, wall));

/** `+08:00`, or `+8` if it is to be short. */
export function offsetText(offset: number, isLong = true): string {
  const [hours, minutes] = new Date(Math.abs(offset)).toISOString().slice(11, 16).split(':');
  const short = minutes === '00' ? `${Number(hours)}` : `${Number(hours)}:${minutes}`;
  return (offset < 0 ? '-' : '+') + (isLong ? `${hours}:${minutes}` : short);
}

export function offsetName({ zones }: LocaleData, offset: number, isLong: boolean): string {
  return offset === 0 ? zones.offsets.zero : fill(zones.offsets.pattern, offsetText(offset, isLong));
}

export function zoneName(data: LocaleData, id: string, isSummer: boolean, isLong: boolean): string | undefined {
  return data.zones[world.metazones[id] ?? '']?.[isLong ? 'long' : 'short']?.[Number(isSummer)] || undefined;
}

export interface LunarDate {
  /** The Gregorian year in which this one began. */
  year: number;
  /** From 0. */
  month: number;
  isLeap: boolean;
  day: number;
  dayOfYear: number;
}

const FIRST_LUNAR_YEAR = 1900;

/** Nothing before 1900 or after 2100. */
export function lunarDate(wall: Date): LunarDate | undefined {
  const today = Math.floor(wall.getTime() / DAY_MS);
  const index = world.lunar.years.findLastIndex(([first]) => first <= today);
  const [first, leap, months = ''] = world.lunar.years[index] ?? [];
  let day = today - first + 1;
  for (const [order, isLong] of [...months].entries()) {
    const [month, isLeap] = [leap && order >= leap ? order - 1 : order, leap > 0 && order === leap];
    if (day <= 29 + Number(isLong))
      return { year: FIRST_LUNAR_YEAR + index, month, isLeap, day, dayOfYear: today - first + 1 };
    day -= 29 + Number(isLong);
  }
  return undefined;
}

/** The first moment of a day of the Chinese calendar, as if it were UTC. */
export function lunarDay({ year, month, isLeap, day }: Omit<LunarDate, 'dayOfYear'>): number | undefined {
  const [first, leap, months] = world.lunar.years[year - FIRST_LUNAR_YEAR] ?? [];
  if (!months) return undefined;
  const order = leap && (month >= leap || (isLeap && month === leap - 1)) ? month + 1 : month;
  return ([...months.slice(0, order)].reduce((sum, isLong) => sum + 29 + Number(isLong), first) + day - 1) * DAY_MS;
}
