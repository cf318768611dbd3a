/** The `toLocale…` methods of dates and numbers. */
import { DATE_FIELDS, DateTimeFormat, TIME_FIELDS } from './dates';
import type { Options } from './locale';
import { NumberFormat } from './numbers';
import { appZone } from './zones';
import { profile } from '../../host/profile';

type Method<T> = (value: T, locales?: unknown, options?: Options) => string;

/** A list calls these for each of its rows, and to find a pattern takes far longer than to write by it. */
function remembering<T>(make: (locales: unknown, options?: Options) => { format(value: T): string }): Method<T> {
  const made = new Map<string, ReturnType<typeof make>>();
  return (value, locales, options) => {
    const key = JSON.stringify([profile.locale, appZone.id, String(locales), options]);
    const formatter = made.get(key) ?? make(locales, options);
    made.set(key, formatter);
    return formatter.format(value);
  };
}

function dateWriter(defaults: string[]): Method<Date> {
  const write = remembering((locales, options) => new DateTimeFormat(locales, options, defaults));
  return (date, ...rest) => (Number.isNaN(Number(date)) ? 'Invalid Date' : write(date, ...rest));
}

export const dateText = dateWriter(DATE_FIELDS);
export const timeText = dateWriter(TIME_FIELDS);
export const dateTimeText = dateWriter([...DATE_FIELDS, ...TIME_FIELDS]);

const writeNumber = remembering((locales, options) => new NumberFormat(locales, options));

export const numberText: Method<number | bigint> = (value, ...rest) => writeNumber(value.valueOf(), ...rest);
