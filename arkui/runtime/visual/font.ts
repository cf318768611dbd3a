/** The font attributes that text and most controls share. */
import { profile } from '../host/profile';
import { resolve } from '../host/resources';
import { colour } from './colour';
import type { Attributed } from './common';
import type { Font } from './props';
import { enumName, fields, numeric, vp } from './units';

const WEIGHTS: Record<string, number | undefined> = {
  lighter: 100,
  normal: 400,
  regular: 400,
  medium: 500,
  bold: 700,
  bolder: 900,
};
const DECORATIONS: Record<string, Font['decoration']> = {
  Underline: 'underline',
  LineThrough: 'lineThrough',
  Overline: 'overline',
};

export function fontWeight(value: unknown): number | undefined {
  if (value === undefined) return undefined;
  const name = enumName('FontWeight', value) || (typeof value === 'string' ? value : '');
  const weight = WEIGHTS[name.toLowerCase()] ?? numeric(value);
  return typeof weight === 'number' && weight >= 100 ? Math.min(weight, 900) : undefined;
}

function positive(value: unknown): number | undefined {
  const size = vp(value);
  return size !== undefined && size > 0 ? size : undefined;
}

/** A `Font` object of the platform (`{ size, weight, style }`) over some defaults. */
export function fontOf(value: unknown, defaults: Font = {}): Font {
  const { size, weight, style } = fields(value);
  const font: Font = { ...defaults };
  if (size !== undefined) font.size = positive(size) ?? font.size;
  if (weight !== undefined) font.weight = fontWeight(weight) ?? font.weight;
  if (style !== undefined) font.italic = enumName('FontStyle', style) === 'Italic';
  return font;
}

/** `fontSize`, `fontColor`, `fontWeight`, `font` and the like of an element, over some defaults. */
export function fontProps({ attrs }: Attributed, defaults: Font = {}): Font {
  const font = attrs.font ? fontOf(attrs.font[0], defaults) : { ...defaults };
  if (attrs.fontSize) font.size = positive(attrs.fontSize[0]) ?? font.size;
  if (attrs.maxFontScale) font.maxScale = numeric(resolve(attrs.maxFontScale[0]));
  // Only a size in fp, which a plain number is, follows the system's.
  const size = attrs.fontSize?.[0];
  if (size !== undefined && typeof size !== 'number' && /(?:vp|px)$/.test(String(resolve(size)))) font.maxScale = 1;
  if (attrs.maxFontSize && attrs.minFontSize) font.size = positive(attrs.maxFontSize[0]) ?? font.size;
  if (attrs.fontColor) {
    const [value] = attrs.fontColor;
    font.colour = colour(Array.isArray(value) ? value[0] : value) ?? font.colour;
  }
  font.colour ??= colour(attrs.foregroundColor?.[0]) ?? (profile.dark ? 0xdbffffff : 0xe5000000);
  if (attrs.fontWeight) font.weight = fontWeight(attrs.fontWeight[0]) ?? font.weight;
  if (attrs.fontStyle) font.italic = enumName('FontStyle', attrs.fontStyle[0]) === 'Italic';
  if (attrs.lineHeight) font.lineHeight = positive(attrs.lineHeight[0]);
  if (attrs.letterSpacing) font.letterSpacing = vp(attrs.letterSpacing[0]);
  if (attrs.decoration) font.decoration = DECORATIONS[enumName('TextDecorationType', fields(attrs.decoration[0]).type)];
  return font;
}
