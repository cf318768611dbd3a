/** `Date` on the virtual clock and in the device's time zone, whatever the host's are. */
import { observedNow } from './clock';
import { defineGlobals } from './globals';
import type * as Parsing from './date-parsing';

const OFFSET_MS = __host.utcOffsetMinutes * 60_000;
const Native = Date;
const getTime = Native.prototype.getTime;
const setTime = Native.prototype.setTime;
/** Holds local time as if it were UTC. */
const shifted = new Native(0);
const shift = setTime.bind(shifted);
/** The time that it holds, if that is known. */
let shiftedTo = NaN;

type Method = (this: Date, ...args: unknown[]) => unknown;
const methods = Native.prototype as unknown as Record<string, Method>;

function local(date: Date): Date {
  shift(getTime.call(date) + OFFSET_MS);
  shiftedTo = NaN;
  return shifted;
}

for (const field of ['FullYear', 'Month', 'Date', 'Day', 'Hours', 'Minutes', 'Seconds']) {
  const get = methods[`getUTC${field}`];
  const set = methods[`setUTC${field}`];
  // Calendars call these in tight loops, so each makes as few calls as it can.
  const read = get.bind(shifted);
  methods[`get${field}`] = function () {
    const time = getTime.call(this) + OFFSET_MS;
    if (time !== shiftedTo) shift((shiftedTo = time));
    return read();
  };
  if (field === 'Day') continue;
  methods[`set${field}`] = function (...args) {
    const numbers = args.map(Number);
    return setTime.call(this, (set.apply(local(this), numbers) as number) - OFFSET_MS);
  };
}

const ZONE = `GMT+${String((__host.utcOffsetMinutes / 60) * 100).padStart(4, '0')}`;

/** Rearranges `Mon, 16 Jun 2025 10:00:00 GMT`. */
function text(write: (day: string, time: string) => string): Method {
  return function () {
    if (Number.isNaN(getTime.call(this))) return 'Invalid Date';
    const [weekday, day, month, year, time] = local(this).toUTCString().split(/,? /);
    return write(`${weekday} ${month} ${day} ${year}`, `${time} ${ZONE}`);
  };
}

methods.toString = text((day, time) => `${day} ${time}`) as () => string;
methods.toDateString = text((day) => day);
methods.toTimeString = text((_, time) => time);
methods.getTimezoneOffset = () => -__host.utcOffsetMinutes;
methods.getYear = function () {
  return this.getFullYear() - 1900;
};

function parse(value: unknown): number {
  return (__host.requireRuntime('host/date-parsing.ts') as typeof Parsing).parseDate(String(value), OFFSET_MS);
}

function timeOf(args: unknown[]): number {
  if (args.length === 0) return observedNow();
  if (args.length > 1) return Native.UTC.apply(undefined, args as [number, number]) - OFFSET_MS;
  const value = args[0];
  if (typeof value === 'number') return value;
  if (value instanceof Native) return value.getTime();
  return typeof value === 'string' ? parse(value) : Number(value);
}

const Virtual = function Date(...args: unknown[]): unknown {
  if (new.target === undefined) return new Native(observedNow()).toString();
  const time = timeOf(args);
  return (new.target as unknown) === Virtual ? new Native(time) : Reflect.construct(Native, [time], new.target);
};

Object.assign(Virtual, { prototype: Native.prototype, now: observedNow, parse, UTC: Native.UTC });
Native.prototype.constructor = Virtual;
defineGlobals({ Date: Virtual });
