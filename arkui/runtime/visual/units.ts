/** Lengths, strings and enum members as apps write them, turned into what the scene takes. */
import type { Edges, Length } from '../core/props';
import { enumName as memberName } from '../host/enums';
import { profile } from '../host/profile';
import { resolve } from '../host/resources';

export type { Edges, Length };
export type Fields = Record<string, unknown>;

export const FULL: Length = [1, 0];

const DESIGN_WIDTH = 720;
const QUANTITY = /^\s*([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)\s*(vp|fp|px|lpx|%)?\s*$/i;
/** The members of `LengthUnit`, in order. */
const METRIC_UNITS = ['px', 'vp', 'fp', '%', 'lpx'];
const parsed = new Map<string, Length | undefined>();

/** The fields of an options object; none if the app passed something else. */
export function fields(value: unknown): Fields {
  return typeof value === 'object' && value !== null ? (value as Fields) : {};
}

export function isResource(value: unknown): boolean {
  return typeof value === 'object' && value !== null && 'id' in value && ('params' in value || 'bundleName' in value);
}

/** Whether a value is an object of named parts, such as `{ left: 4 }`, and not one length or colour. */
export function isComposite(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !isResource(value) && !('unit' in value);
}

function inUnit(amount: number, unit: string | undefined): Length {
  switch (unit) {
    case '%':
      return [amount / 100, 0];
    case 'px':
      return amount / profile.density;
    case 'lpx':
      return (amount * profile.width) / DESIGN_WIDTH / profile.density;
    default:
      return amount;
  }
}

/** Evaluates the inside of `calc(...)`. Every value is a `[share, vp]` pair, and a factor is its vp part. */
function calculate(source: string): Length | undefined {
  const tokens = source.match(/[\d.]+(?:[a-z]+|%)?|[-+*/()]/g) ?? [];
  let at = 0;
  const atom = (): [number, number] => {
    const token = tokens[at++] ?? '';
    if (token === '-') return atom().map((part) => -part) as [number, number];
    if (token === '(') {
      const inner = sum();
      at++;
      return inner;
    }
    const value = parse(token) ?? NaN;
    return typeof value === 'number' ? [0, value] : value;
  };
  const product = (): [number, number] => {
    let [share, fixed] = atom();
    while (tokens[at] === '*' || tokens[at] === '/') {
      const divide = tokens[at++] === '/';
      const [otherShare, other] = atom();
      [share, fixed] = divide ? [share / other, fixed / other] : [share * other + otherShare * fixed, fixed * other];
    }
    return [share, fixed];
  };
  const sum = (): [number, number] => {
    let [share, fixed] = product();
    while (tokens[at] === '+' || tokens[at] === '-') {
      const sign = tokens[at++] === '-' ? -1 : 1;
      const other = product();
      [share, fixed] = [share + sign * other[0], fixed + sign * other[1]];
    }
    return [share, fixed];
  };
  const result = sum();
  return result.every(Number.isFinite) ? result : undefined;
}

function parse(source: string): Length | undefined {
  if (source.startsWith('calc')) return calculate(source.replaceAll('calc', ''));
  const match = QUANTITY.exec(source);
  return match ? inUnit(Number(match[1]), match[2]?.toLowerCase()) : undefined;
}

/** A number, a string with a unit, a resource or a `LengthMetrics`. Undefined for `auto` and what is no length. */
export function length(value: unknown): Length | undefined {
  if (typeof value === 'number') return Number.isFinite(value) ? value : undefined;
  if (typeof value === 'string') {
    if (!parsed.has(value)) {
      if (parsed.size > 4096) parsed.clear();
      parsed.set(value, parse(value));
    }
    return parsed.get(value);
  }
  if (typeof value !== 'object' || value === null) return undefined;
  if (isResource(value)) {
    const resolved = resolve(value);
    return typeof resolved === 'object' ? undefined : length(resolved);
  }
  const metrics = value as Fields;
  if (typeof metrics.value !== 'number' || !Number.isFinite(metrics.value)) return undefined;
  const unit = METRIC_UNITS[Number(metrics.unit ?? 1)];
  return unit === '%' ? [metrics.value, 0] : inUnit(metrics.value, unit);
}

/** A length in vp, with percentages taken of `whole`. */
export function vp(value: unknown, whole = 0): number | undefined {
  const result = length(value);
  return typeof result === 'object' ? result[0] * whole + result[1] : result;
}

/** A finite number, from a number, a numeric string or a resource. */
export function numeric(value: unknown): number | undefined {
  const resolved = typeof value === 'object' ? resolve(value) : value;
  const result = typeof resolved === 'string' ? parseFloat(resolved) : resolved;
  return typeof result === 'number' && Number.isFinite(result) ? result : undefined;
}

/** One value for all sides, or `{ top, right, bottom, left }` with `start` and `end`. */
export function sides<T>(value: unknown, read: (side: unknown) => T | undefined, unset: T): [T, T, T, T] {
  if (!isComposite(value)) {
    const all = read(value) ?? unset;
    return [all, all, all, all];
  }
  return [
    read(value.top) ?? unset,
    read(value.right ?? value.end) ?? unset,
    read(value.bottom) ?? unset,
    read(value.left ?? value.start) ?? unset,
  ];
}

export function edges(value: unknown): Edges {
  return sides<Length>(value, length, 0);
}

/** What a `ResourceStr` shows. */
export function text(value: unknown): string {
  if (typeof value === 'string') return value;
  const resolved = isResource(value) ? resolve(value) : value;
  return typeof resolved === 'string' || typeof resolved === 'number' ? String(resolved) : '';
}

/** The name of a member of a global enum: `enumName('FlexAlign', FlexAlign.End)` is `End`. Empty if it is none. */
export function enumName(enumeration: string, value: unknown): string {
  return value === undefined ? '' : (memberName(enumeration, value) ?? '');
}
