/** The formatters of `Intl` that choose words: plurals, relative times, lists and names. */
import { Formatter, filled, joined, literal, merged } from './formatter';
import type { Part } from './formatter';
import { canonicalTags, rangeError } from './locale';
import type { Options } from './locale';
import { NumberFormat } from './numbers';
import { Rounding, categoryOf, decimalOf } from './rounding';
import { platformError } from '../../host/errors';
import { reportGap } from '../../host/gap';

const WIDTHS = 'long short narrow';
const suffixOf = (style: unknown): string => (style === 'long' ? '' : `-${String(style)}`);

export class PluralRules extends Rounding {
  constructor(locales?: unknown, options?: Options) {
    super(locales, options);
    this._options.locale = this._locale.language;
    this._choice('type', 'cardinal ordinal', 'cardinal');
    this._readDigits(0, 3);
  }

  select(given: unknown): string {
    const count = Number(given);
    if (!Number.isFinite(count)) return 'other';
    return categoryOf(this._locale.data, this._text(decimalOf(count)), String(this._options.type));
  }

  override resolvedOptions(): object {
    const categories = Object.keys(this._locale.data.plurals[String(this._options.type)]);
    return { ...this._options, pluralCategories: [...categories.sort(), 'other'] };
  }
}

export class RelativeTimeFormat extends Formatter {
  constructor(locales?: unknown, options?: Options) {
    super(locales, options);
    this._choice('style', WIDTHS, 'long');
    this._choice('numeric', 'always auto', 'always');
    this._numberingSystem();
  }

  formatToParts(given: unknown, units: unknown): Part[] {
    const [value, unit, { data, tag }] = [Number(given), String(units).replace(/s$/, ''), this._locale];
    const { style, numeric, numberingSystem } = this._options;
    const field =
      /^(?:second|minute|hour|day|week|month|quarter|year)$/.test(unit) && data.fields[unit + suffixOf(style)];
    if (!field || !Number.isFinite(value)) {
      if (this._isLenient) return [];
      throw rangeError(field ? 'value is not finite' : 'invalid unit');
    }
    if (numeric === 'auto' && field.words[value]) return literal(field.words[value]);
    const patterns = value < 0 || Object.is(value, -0) ? field.past : field.future;
    const digits = new NumberFormat(tag, { numberingSystem }).formatToParts(Math.abs(value));
    const pattern = patterns?.[categoryOf(data, String(Math.abs(value)))] ?? patterns?.other ?? '';
    return filled(pattern, [digits.map((part) => ({ ...part, unit }))]);
  }

  format(value: unknown, unit: unknown): string {
    return joined(this.formatToParts(value, unit));
  }
}

export class ListFormat extends Formatter {
  constructor(locales?: unknown, options?: Options) {
    super(locales, options);
    this._choice('type', 'conjunction disjunction unit', 'conjunction');
    this._choice('style', WIDTHS, 'long');
  }

  formatToParts(list: Iterable<unknown> = []): Part[] {
    const { type, style } = this._options;
    const patterns =
      this._locale.data.lists[
        ({ conjunction: 'standard', disjunction: 'or' }[String(type)] ?? 'unit') + suffixOf(style)
      ];
    const items = Array.from(list, (value) => {
      if (typeof value !== 'string') throw platformError(new TypeError('The list must hold only strings'));
      return [{ type: 'element', value }];
    });
    const place = (at: number): string =>
      items.length === 2 ? '2' : at === 0 ? 'start' : at === items.length - 2 ? 'end' : 'middle';
    return merged(
      items.length === 0 ? [] : items.reduceRight((rest, item, at) => filled(patterns[place(at)], [item, rest])),
    );
  }

  format(list?: Iterable<unknown>): string {
    return joined(this.formatToParts(list));
  }
}

const CODES: Readonly<Record<string, RegExp | undefined>> = {
  region: /^(?:[a-z]{2}|\d{3})$/i,
  script: /^[a-z]{4}$/i,
  currency: /^[a-z]{3}$/i,
  dateTimeField: /^(?:era|year|quarter|month|weekOfYear|weekday|day|dayPeriod|hour|minute|second|timeZoneName)$/,
};
/** CLDR's own names for some of the codes. */
const SPELLINGS: Readonly<Record<string, string | undefined>> = {
  weekOfYear: 'week',
  dayPeriod: 'dayperiod',
  timeZoneName: 'zone',
  gregory: 'gregorian',
  ethioaa: 'ethiopic-amete-alem',
};

export class DisplayNames extends Formatter {
  constructor(locales?: unknown, options?: Options) {
    super(locales, options);
    this._choice('style', WIDTHS, 'long');
    const type = this._choice('type', 'language region script currency calendar dateTimeField');
    if (!type) throw platformError(new TypeError('type is undefined'));
    this._choice('fallback', 'code none', 'code');
    if (type === 'language') this._choice('languageDisplay', 'dialect standard', 'dialect');
  }

  of(given: unknown): string | undefined {
    const [{ type, style, fallback }, { names, currencies, fields }] = [this._options, this._locale.data];
    if (CODES[String(type)]?.test(String(given)) === false) throw rangeError(`invalid ${type}`);
    let code = SPELLINGS[String(given)] ?? String(given);
    if (type === 'language') [code] = canonicalTags(code);
    if (type === 'region' || type === 'currency') code = code.toUpperCase();
    if (type === 'script') code = code[0].toUpperCase() + code.slice(1).toLowerCase();
    if (type === 'dateTimeField') return fields[code + suffixOf(style)]?.name;
    const name = type === 'currency' ? currencies[code]?.name : names[String(type)][code];
    // The data names the languages, scripts and currencies that are in common use.
    if (!name && /^(?:language|script|currency)$/.test(String(type)) && !code.includes('-'))
      reportGap(`Intl.DisplayNames(the ${type} ${code})`);
    return name ?? (fallback === 'code' ? code : undefined);
  }
}
