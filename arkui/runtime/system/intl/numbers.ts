/** `Intl.NumberFormat`. */
import { dataOf, world } from './data';
import type { Counted } from './data';
import { fill, filled, inDigits, joined, literal, merged } from './formatter';
import type { Part } from './formatter';
import { rangeError } from './locale';
import type { Options } from './locale';
import { Rounding, categoryOf, decimalOf, magnitude } from './rounding';
import type { Decimal } from './rounding';
import { platformError } from '../../host/errors';
import { reportGap } from '../../host/gap';

/** A number in layers: its digits, the signs and symbols beside them, and the words around those. */
interface Laid {
  before: Part[];
  digits: Part[];
  after: Part[];
  category: string;
}

const byCount = (texts: Counted | undefined, category: string): string | undefined => texts?.[category] ?? texts?.other;

/** Words as a part of this type, with the spaces around them apart. */
const words =
  (type: string) =>
  (text: string): Part[] => {
    const [, before, value, after] = /^(\s*)(.*?)(\s*)$/s.exec(text) ?? [];
    return [...literal(before), ...(value ? [{ type, value }] : []), ...literal(after)];
  };

export class NumberFormat extends Rounding {
  private readonly _symbols: Readonly<Record<string, string>>;

  constructor(locales?: unknown, options?: Options) {
    super(locales, options);
    const [{ symbols }, system] = [this._locale.data, this._numberingSystem()];
    this._symbols = symbols[system] ?? (system === 'arab' ? dataOf('ar').symbols.arab : symbols.latn) ?? {};
    const style = this._choice('style', 'decimal percent currency unit', 'decimal');
    if (style === 'currency' || style === 'unit') this._readMeasure(style);
    const decimals = Number(world.decimals[String(this._options.currency)] ?? 2);
    const isCompact = this._given.notation === 'compact';
    const [least, most] =
      isCompact || style === 'percent' ? [0, 0] : this._options.currency ? [decimals, decimals] : [0, 3];
    this._readDigits(least, most, isCompact);
    this._options.useGrouping = this._given.useGrouping ?? true;
    this._choice('notation', 'standard scientific engineering compact', 'standard');
    if (isCompact) this._choice('compactDisplay', 'short long', 'short');
    this._choice('signDisplay', 'auto never always exceptZero negative', 'auto');
  }

  private _readMeasure(style: string): void {
    const given = this._given[style];
    if (given === undefined || (style === 'currency' && !/^[a-z]{3}$/i.test(String(given)))) {
      if (this._isLenient) return void (this._options.style = 'decimal');
      throw given === undefined
        ? platformError(new TypeError(`style is ${style} but ${style} is undefined`))
        : rangeError('not a wellformed code');
    }
    this._options[style] = style === 'unit' ? String(given) : String(given).toUpperCase();
    if (style === 'unit') return void this._choice('unitDisplay', 'short narrow long', 'short');
    this._choice('currencyDisplay', 'symbol narrowSymbol code name', 'symbol');
    this._choice('currencySign', 'standard accounting', 'standard');
  }

  private _symbol(type: string, name = type): Part {
    return { type, value: this._symbols[name] };
  }

  private _digits(text: string, pattern: string): Part[] {
    const { useGrouping, notation, numberingSystem } = this._options;
    const part = (type: string, value: string): Part => ({ type, value: inDigits(value, String(numberingSystem)) });
    const [whole, fraction] = text.split('.');
    const size = /,(#+),/.exec(pattern)?.[1].length ?? 3;
    const usual = notation === 'compact' || useGrouping === 'min2' ? 2 : this._locale.data.numbers.leastGrouped;
    const isGrouped = useGrouping && whole.length >= 3 + (useGrouping === 'always' ? 1 : usual);
    const groups = isGrouped ? whole.split(new RegExp(`(?=(?:\\d{${size}})*\\d{3}$)`)) : [whole];
    return [
      ...groups.flatMap((group) => [this._symbol('group'), part('integer', group)]).slice(1),
      ...(fraction ? [this._symbol('decimal'), part('fraction', fraction)] : []),
    ];
  }

  /** The power of ten that the notation takes out of a number of this magnitude, and the compact patterns for it. */
  private _scale(size: number): [number, Counted?] {
    const { notation, compactDisplay } = this._options;
    if (notation !== 'compact')
      return [{ scientific: size, engineering: Math.floor(size / 3) * 3 }[String(notation)] ?? 0];
    const all = this._locale.data.numbers[compactDisplay as 'short'];
    const [patterns, top] = [all[Math.min(size - 3, all.length - 1)], Math.min(size, all.length + 2)];
    return !patterns || patterns.other === '0'
      ? [0]
      : [top + 1 - (/0+/.exec(patterns.other ?? '')?.[0].length ?? 1), patterns];
  }

  private _scaled(value: Decimal, pattern: string): [Part[], string] {
    const shifted = (by: number): Decimal => ({ ...value, exponent: value.exponent - by });
    const [first] = this._scale(magnitude(value));
    const [power, patterns] = this._scale(magnitude(this._round(shifted(first))[0]) + first);
    const text = this._text(shifted(power));
    const digits = this._digits(text, pattern);
    if (patterns) {
      const chosen = byCount(patterns, categoryOf(this._locale.data, text)) ?? '';
      return [
        filled(chosen.replace(/0+/, '{0}').replaceAll("'", ''), [digits], words('compact')),
        String(Number(text) * 10 ** power),
      ];
    }
    if (!/scientific|engineering/.test(String(this._options.notation))) return [digits, text];
    const sign =
      power < 0
        ? [this._symbol('exponentMinusSign', 'minusSign')]
        : this._given.exponentSign
          ? [this._symbol('exponentPlusSign', 'plusSign')]
          : [];
    const exponent = { type: 'exponentInteger', value: joined(this._digits(String(Math.abs(power)), '')) };
    return [[...digits, this._symbol('exponentSeparator', 'exponential'), ...sign, exponent], text];
  }

  private _currency(): string {
    const { currency, currencyDisplay } = this._options;
    const { symbol = String(currency), narrow = symbol } = this._locale.data.currencies[String(currency)] ?? {};
    return currencyDisplay === 'code' ? String(currency) : currencyDisplay === 'narrowSymbol' ? narrow : symbol;
  }

  private _lay(given: unknown, isApproximate = false): Laid {
    const { style, currencyDisplay, currencySign, signDisplay } = this._options;
    const { numbers } = this._locale.data;
    const value = typeof given === 'bigint' ? given : Number(given);
    const money = currencyDisplay === 'name' ? 'decimal' : currencySign === 'accounting' ? 'accounting' : 'currency';
    const [plain, negative = `-${plain}`] =
      numbers[{ percent: 'percent', currency: money }[String(style)] ?? 'decimal'].split(';');
    let [digits, text] = [
      [Number.isNaN(value) ? this._symbol('nan') : this._symbol('infinity')],
      Number.isNaN(value) ? '0' : '9',
    ];
    if (typeof value === 'bigint' || Number.isFinite(value)) {
      const decimal = decimalOf(value);
      [digits, text] = this._scaled({ ...decimal, exponent: decimal.exponent + (style === 'percent' ? 2 : 0) }, plain);
    }
    const isHidden = signDisplay === 'never' || (Number(text) === 0 && /exceptZero|negative/.test(String(signDisplay)));
    const isNegative = value < 0 || Object.is(value, -0);
    const plus = !/always|exceptZero/.test(String(signDisplay))
      ? plain
      : negative.includes('-')
        ? negative.replace('-', '+')
        : `+${plain}`;
    const pattern = (isApproximate ? '~' : '') + (isHidden ? plain : isNegative ? negative : plus);
    const names: Record<string, string> = {
      '-': 'minusSign',
      '+': 'plusSign',
      '%': 'percentSign',
      '~': 'approximatelySign',
    };
    const affix = (piece: string): Part[] =>
      names[piece]
        ? [this._symbol(names[piece])]
        : piece === '¤'
          ? [{ type: 'currency', value: this._currency() }]
          : literal(piece);
    // A currency that ends in a letter is kept apart from the digits.
    const spaced = /\p{L}$/u.test(this._currency()) ? pattern.replace(/¤(?=[#0])/, '¤\u00a0') : pattern;
    const [before, after] = spaced.split(/[#0,.]+/).map((side) => side.split(/([-+%~¤])/).flatMap(affix));
    return { before, digits, after, category: categoryOf(this._locale.data, text) };
  }

  private _unitPattern(category: string): string {
    const [unit, units] = [
      String(this._options.unit),
      this._locale.data[`${this._options.unitDisplay as 'short'}Units`],
    ];
    const [top, bottom, ...more] = unit.split('-per-').map((name) => units[name]);
    const [whole, pattern] = [units[unit], top].map((texts) => byCount(texts, category));
    if (whole || (pattern && bottom?.per && more.length === 0)) return whole ?? fill(bottom?.per ?? '', pattern ?? '');
    const under = byCount(bottom, 'one')?.replace('{0}', '').trim();
    if (pattern && under && more.length === 0) return fill(units.per?.other ?? '', pattern, under);
    reportGap(`Intl.NumberFormat(unit ${unit})`);
    return `{0} ${unit}`;
  }

  private _named(parts: Part[], category: string): Part[] {
    const [{ style, currency, currencyDisplay }, { data }] = [this._options, this._locale];
    if (style === 'unit') return merged(filled(this._unitPattern(category), [parts], words('unit')));
    if (currencyDisplay !== 'name') return merged(parts);
    const names = data.currencies[String(currency)];
    const value = names?.[category] ?? names?.other ?? names?.name ?? String(currency);
    return merged(filled(data.numbers.named ?? '{0} {1}', [parts, [{ type: 'currency', value }]]));
  }

  formatToParts(value?: unknown): Part[] {
    const { before, digits, after, category } = this._lay(value);
    return this._named([...before, ...digits, ...after], category);
  }

  readonly format = (value?: unknown): string => joined(this.formatToParts(value));

  /** The two ends share their signs and symbols if those are the same, and more than one character. */
  formatRangeToParts(from: unknown, to: unknown): Part[] {
    if (Number.isNaN(Number(from)) || Number.isNaN(Number(to))) throw rangeError('The range must be of numbers');
    const [start, end] = [this._lay(from), this._lay(to)];
    const whole = ({ before, digits, after }: Laid): Part[] => [...before, ...digits, ...after];
    if (joined(whole(start)) === joined(whole(end))) return this._named(whole(this._lay(from, true)), start.category);
    const [one, other] = [start, end].map(({ before, after }) => joined([...before, ...after]));
    const { range } = this._locale.data.numbers;
    if (one === other && [...one].length > 1)
      return this._named([...start.before, ...filled(range, [start.digits, end.digits]), ...start.after], end.category);
    return this._named(
      filled(one ? range.replace(/\}(\S+)\{/, '} $1 {') : range, [whole(start), whole(end)]),
      end.category,
    );
  }

  formatRange(from: unknown, to: unknown): string {
    return joined(this.formatRangeToParts(from, to));
  }
}
