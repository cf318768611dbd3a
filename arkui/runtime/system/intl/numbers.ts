/** `Intl.NumberFormat`, with the separators that Chinese and English share. */
import { optionsOf, reportOtherOptions, writtenLocale } from './locale';
import type { Options } from './locale';

const CURRENCIES: Readonly<Record<string, string>> = { CNY: '¥', USD: '$', EUR: '€', GBP: '£', JPY: '¥', HKD: 'HK$' };
/** The power of ten from which each short name is used. */
const COMPACT: Readonly<Record<string, [number, string][]>> = {
  zh: [
    [4, '万'],
    [8, '亿'],
    [12, '万亿'],
  ],
  en: [
    [3, 'K'],
    [6, 'M'],
    [9, 'B'],
    [12, 'T'],
  ],
};

/** Halves go away from zero, on the decimal digits as they are written, which `toFixed` does not do. */
function fixed(value: number, digits: number): string {
  const shifted = Math.round(Number(`${value}e${digits}`));
  return (Number.isSafeInteger(shifted) ? Number(`${shifted}e-${digits}`) : value).toFixed(digits);
}

export class NumberFormat {
  private readonly _locale: string;
  private readonly _options: Options;

  constructor(locales?: unknown, options?: Options) {
    this._locale = writtenLocale(locales);
    this._options = optionsOf(this._locale, options);
    reportOtherOptions('NumberFormat', this._options, {
      style: ['decimal', 'percent', 'currency'],
      notation: ['standard', 'compact'],
      compactDisplay: ['short'],
      currencyDisplay: ['symbol'],
      currencySign: ['standard'],
      numberingSystem: ['latn'],
      minimumSignificantDigits: [1],
      roundingMode: ['halfExpand'],
      roundingIncrement: [1],
      roundingPriority: ['auto'],
    });
  }

  private _digits(value: number, usual: [number, number]): string {
    const {
      minimumFractionDigits,
      maximumFractionDigits,
      maximumSignificantDigits,
      minimumIntegerDigits = 1,
      useGrouping,
    } = this._options;
    const most = Number(maximumFractionDigits ?? Math.max(usual[1], Number(minimumFractionDigits ?? 0)));
    const least = Number(minimumFractionDigits ?? Math.min(usual[0], most));
    const text = maximumSignificantDigits
      ? String(Number(value.toPrecision(Number(maximumSignificantDigits))))
      : fixed(value, most);
    const [whole, fraction = ''] = text.split('.');
    const padded = whole.padStart(Number(minimumIntegerDigits), '0');
    const grouped = useGrouping === false ? padded : padded.replace(/\B(?=(?:\d{3})+$)/g, ',');
    return [grouped, fraction.replace(/0+$/, '').padEnd(least, '0')].filter(Boolean).join('.');
  }

  private _magnitude(value: number): string {
    const { style, currency, notation, unit } = this._options;
    const chinese = this._locale.startsWith('zh');
    if (!Number.isFinite(value)) return Number.isNaN(value) ? 'NaN' : '∞';
    if (style === 'percent') return `${this._digits(value * 100, [0, 0])}%`;
    if (style === 'currency') {
      const region = currency === (chinese ? 'USD' : 'CNY') ? currency.slice(0, 2) : '';
      return (
        region +
        (CURRENCIES[String(currency)] ?? `${currency}\u00a0`) +
        this._digits(value, currency === 'JPY' ? [0, 0] : [2, 2])
      );
    }
    if (notation === 'compact') {
      const [power, name] = COMPACT[chinese ? 'zh' : 'en'].findLast(([from]) => value >= 10 ** from) ?? [0, ''];
      return this._digits(value / 10 ** power, [0, value / 10 ** power < 10 ? 1 : 0]) + name;
    }
    return this._digits(value, [0, 3]) + (style === 'unit' ? ` ${unit}` : '');
  }

  format = (given: number | bigint): string => {
    const value = Number(given);
    const { signDisplay } = this._options;
    const plus = signDisplay === 'always' || (signDisplay === 'exceptZero' && value > 0) ? '+' : '';
    return (value < 0 && signDisplay !== 'never' ? '-' : plus) + this._magnitude(Math.abs(value));
  };

  resolvedOptions(): Options {
    return { locale: this._locale, numberingSystem: 'latn', style: 'decimal', ...this._options };
  }
}
