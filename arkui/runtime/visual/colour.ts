/** Colours as apps write them. */
import type { Colour } from '../core/props';
import { resolve } from '../host/resources';
import { isResource } from './units';

export type { Colour };

const OPAQUE = 0xff000000;
const NAMED: Record<string, Colour | undefined> = {
  black: 0xff000000,
  blue: 0xff0000ff,
  brown: 0xffa52a2a,
  gray: 0xff808080,
  green: 0xff008000,
  grey: 0xff808080,
  orange: 0xffffa500,
  pink: 0xffffc0cb,
  purple: 0xff800080,
  red: 0xffff0000,
  transparent: 0,
  white: 0xffffffff,
  yellow: 0xffffff00,
};
const parsed = new Map<string, Colour | undefined>();

function parse(source: string): Colour | undefined {
  const hex = /^(?:#|0x)([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/.exec(source)?.[1];
  if (hex !== undefined) {
    const digits = hex.length <= 4 ? hex.replace(/./g, '$&$&') : hex;
    return parseInt(digits.padStart(8, 'f'), 16);
  }
  const parts = /^rgba?\((.*)\)$/.exec(source)?.[1]?.split(',');
  if (parts) {
    const [red = 0, green = 0, blue = 0, alpha = 1] = parts.map(parseFloat);
    const bytes = [alpha * 255, red, green, blue].map((part) => Math.max(0, Math.min(255, Math.round(part) || 0)));
    return bytes.reduce((packed, byte) => packed * 256 + byte, 0);
  }
  return /^\d+$/.test(source) ? colour(Number(source)) : Object.hasOwn(NAMED, source) ? NAMED[source] : undefined;
}

/** A `ResourceColor` or `ColorMetrics`. Undefined if it is none. A number without alpha is opaque. */
export function colour(value: unknown): Colour | undefined {
  if (typeof value === 'number') return (value >>> 24 === 0 ? value | OPAQUE : value) >>> 0;
  if (typeof value === 'string') {
    if (!parsed.has(value)) {
      if (parsed.size > 4096) parsed.clear();
      parsed.set(value, parse(value.trim().toLowerCase()));
    }
    return parsed.get(value);
  }
  if (typeof value !== 'object' || value === null) return undefined;
  const inner = isResource(value) ? resolve(value) : (value as { color?: unknown }).color;
  return typeof inner === 'object' ? undefined : colour(inner);
}
