/** How the inspector writes the value of an attribute. Each format gives nothing for a value that the platform ignores. */
import { enumName } from '../../host/enums';
import { resolve } from '../../host/resources';
import { colour as readColour } from '../../visual/colour';
import { fields, isComposite, numeric } from '../../visual/units';

export type Format = (value: unknown) => unknown;

const QUANTITY = /^\s*([-+]?(?:\d+\.?\d*|\.\d+))\s*(vp|fp|px|lpx|%)?\s*$/;
/** The members of `LengthUnit`, in order. */
const METRIC_UNITS = ['px', 'vp', 'fp', '%', 'lpx'];

function quantity(value: unknown, unit: string): [number, string] | undefined {
  const plain = resolve(value);
  if (typeof plain === 'number') return Number.isFinite(plain) ? [plain, unit] : undefined;
  if (typeof plain === 'string') {
    const match = QUANTITY.exec(plain);
    return match ? [Number(match[1]), match[2] ?? unit] : undefined;
  }
  const { value: amount, unit: index = 1 } = fields(plain);
  const named = METRIC_UNITS[Number(index)];
  return typeof amount === 'number' ? [named === '%' ? amount * 100 : amount, named] : undefined;
}

function measure(unit: string, least: number): Format {
  return (value) => {
    const found = quantity(value, unit);
    return found && found[0] >= least ? `${found[0].toFixed(2)}${found[1]}` : undefined;
  };
}

export const offset = measure('vp', -Infinity);
export const size = measure('vp', 0);
export const fontSize = measure('fp', 0);
export const fontOffset = measure('fp', -Infinity);

export const colour: Format = (value) => {
  const found = readColour(value);
  return found === undefined ? undefined : `#${(found >>> 0).toString(16).toUpperCase().padStart(8, '0')}`;
};

export const words: Format = (value) => {
  const plain = resolve(value);
  return typeof plain === 'string' || typeof plain === 'number' ? String(plain) : undefined;
};

export const truth: Format = (value) => (typeof value === 'boolean' ? value : undefined);
export const truthText: Format = (value) => (typeof value === 'boolean' ? String(value) : undefined);
export const amount: Format = (value) => ((numeric(value) ?? -1) >= 0 ? numeric(value) : undefined);
export const countText: Format = (value) =>
  amount(value) === undefined ? undefined : String(Math.trunc(Number(amount(value))));
export const decimalText: Format = (value) => numeric(value)?.toFixed(6);

export function member(type: string): Format {
  return (value) => {
    const name = value === undefined ? undefined : enumName(type, value);
    return name && `${type}.${name}`;
  };
}

export const weight: Format = (value) => {
  const [plain, named] = [resolve(value), member('FontWeight')(value)];
  if (named !== undefined) return named;
  if (/^[1-9]00$/.test(String(plain))) return String(plain);
  const isName = typeof plain === 'string' && /^(?:bold|bolder|lighter|medium|normal|regular)$/.test(plain);
  return isName ? `FontWeight.${plain[0].toUpperCase()}${plain.slice(1)}` : undefined;
};

/** The format of a value, and what is written when it is not set. */
export type Field = readonly [Format, unknown];

export type Fields = Record<string, Field>;

export const choice = (type: string, unset: string): Field => [member(type), `${type}.${unset}`];
export const flag = (unset: boolean): Field => [truthText, String(unset)];
export const LENGTH: Field = [size, '0.00vp'];
export const BLACK: Field = [colour, '#FF000000'];

export function written([format, unset]: Field, value: unknown): unknown {
  return format(value) ?? unset;
}

/** An options object. With `asText`, it is JSON within a string. */
export function record(parts: Fields, asText = false, rename = (name: string): string => name): Field {
  const format: Format = (value) => {
    const made = Object.entries(parts).map(([name, field]) => [rename(name), written(field, fields(value)[name])]);
    return asText ? JSON.stringify(Object.fromEntries(made)) : Object.fromEntries(made);
  };
  return [format, undefined];
}

/** One value if all four sides have it, and else JSON with each. */
export function sides(field: Field, names = ['top', 'right', 'bottom', 'left']): Field {
  const format: Format = (value) => {
    const each = names.map((name) => written(field, isComposite(value) ? value[name] : value));
    const isEven = each.every((side) => side === each[0]);
    return isEven ? each[0] : JSON.stringify(Object.fromEntries(names.map((name, index) => [name, each[index]])));
  };
  return [format, undefined];
}
