/** Rounding on a number's decimal digits, and the plural category of what comes out. */
import type { LocaleData } from './data';
import { Formatter } from './formatter';
import { rangeError } from './locale';

/** `digits` times ten to the `exponent`. */
export interface Decimal {
  isNegative: boolean;
  digits: bigint;
  exponent: number;
}

export function decimalOf(value: number | bigint): Decimal {
  const [, whole, fraction = '', exponent = 0] = /(\d+)(?:\.(\d+))?(?:e(.+))?/.exec(String(value)) ?? [];
  const isNegative = value < 0 || Object.is(value, -0);
  return { isNegative, digits: BigInt(whole + fraction), exponent: Number(exponent) - fraction.length };
}

/** The power of ten of the first digit. */
export const magnitude = ({ digits, exponent }: Decimal): number => (digits ? String(digits).length - 1 + exponent : 0);

function rounded(value: Decimal, exponent: number, mode: string, increment = 1): Decimal {
  const shift = value.exponent - exponent;
  const digits = value.digits * 10n ** BigInt(Math.max(shift, 0));
  const unit = BigInt(increment) * 10n ** BigInt(Math.max(-shift, 0));
  const [count, twice] = [digits / unit, (digits % unit) * 2n];
  const way = mode.replace('half', '').toLowerCase();
  const leans = { ceil: !value.isNegative, floor: value.isNegative, expand: true, even: count % 2n === 1n }[way];
  const isUp = twice > 0n && (mode.startsWith('half') && twice !== unit ? twice > unit : leans);
  return { ...value, digits: (count + (isUp ? 1n : 0n)) * BigInt(increment), exponent };
}

/** Whether a rule such as `n % 10 = 1 and n % 100 != 11` holds for a number as it is written. */
function holds(rule: string, text: string): boolean {
  const [whole, fraction = ''] = text.split('.');
  const tail = fraction.replace(/0+$/, '');
  const operands: Record<string, number> = {
    n: Number(text),
    i: Number(whole),
    v: fraction.length,
    w: tail.length,
    f: Number(fraction),
    t: Number(tail),
  };
  const isTrue = (relation: string): boolean => {
    const [, operand, modulus = Infinity, not, ranges] = /(\w)(?: % (\d+))? (!?)= (.*)/.exec(relation) ?? [];
    const value = (operands[operand] ?? 0) % Number(modulus);
    const within = ([low, high = low]: string[]): boolean => value >= Number(low) && value <= Number(high);
    return (Number.isInteger(value) && ranges.split(',').some((range) => within(range.split('..')))) === !not;
  };
  return rule.split(' or ').some((all) => all.split(' and ').every(isTrue));
}

export function categoryOf(data: LocaleData, text: string, type = 'cardinal'): string {
  return Object.entries(data.plurals[type]).find(([, rule]) => holds(rule, text))?.[0] ?? 'other';
}

const MODES = 'ceil floor expand trunc halfCeil halfFloor halfExpand halfTrunc halfEven';
const INCREMENTS = [1, 2, 5, 10, 20, 25, 50, 100, 200, 250, 500, 1000, 2000, 2500, 5000];

export class Rounding extends Formatter {
  /** The least and the most digits, of the fraction and that are significant. */
  private _fraction: number[] | undefined;
  private _significant: number[] | undefined;
  private _priority = 'auto';

  /** Reads the options that count digits. Compact numbers have two significant ones, unless they are whole. */
  protected _readDigits(usualLeast: number, usualMost: number, isCompact = false): void {
    const { minimumSignificantDigits, maximumSignificantDigits, roundingPriority = 'auto' } = this._given;
    const hasSignificant = (minimumSignificantDigits ?? maximumSignificantDigits) !== undefined;
    this._count('minimumIntegerDigits', 1, 21, 1);
    if (!hasSignificant || roundingPriority !== 'auto') {
      const [least, most] = ['minimum', 'maximum'].map((end) => this._count(`${end}FractionDigits`, 0, 100));
      if (Number(least) > Number(most) && !this._isLenient) throw rangeError('maximumFractionDigits is out of range');
      const fewest = least ?? Math.min(usualLeast, most ?? usualLeast);
      this._fraction = [fewest, Math.max(most ?? usualMost, fewest)];
      [this._options.minimumFractionDigits, this._options.maximumFractionDigits] = this._fraction;
      if (isCompact && (least ?? most) === undefined) [this._significant, this._priority] = [[1, 2], 'morePrecision'];
    }
    if (hasSignificant) {
      const least = this._count('minimumSignificantDigits', 1, 21, 1);
      this._significant = [least, this._count('maximumSignificantDigits', least, 21, 21)];
      this._priority = this._choice('roundingPriority', 'auto morePrecision lessPrecision') ?? 'auto';
    }
    this._choice('roundingMode', MODES);
    this._count('roundingIncrement', 1, 5000);
  }

  protected _round(value: Decimal): [rounded: Decimal, leastDecimals: number] {
    const { roundingMode = 'halfExpand', roundingIncrement } = this._options;
    const [fraction, significant] = [this._fraction, this._significant];
    const exponent = significant ? magnitude(value) + 1 - significant[1] : 0;
    if (fraction && (!significant || exponent <= -fraction[1] !== (this._priority === 'morePrecision'))) {
      const increment = INCREMENTS.find((each) => each === roundingIncrement);
      // A step such as 0.25 shows all its digits.
      const shown = increment && increment > 1 ? fraction[1] - (/0*$/.exec(String(increment))?.[0].length ?? 0) : 0;
      return [rounded(value, -fraction[1], String(roundingMode), increment), Math.max(fraction[0], shown)];
    }
    const result = rounded(value, exponent, String(roundingMode));
    return [result, Math.max((significant?.[0] ?? 1) - 1 - magnitude(result), 0)];
  }

  /** The rounded number in Latin digits, with no sign and no grouping. */
  protected _text(value: Decimal): string {
    const [{ digits, exponent }, least] = this._round(value);
    const all = (String(digits) + '0'.repeat(digits ? Math.max(exponent, 0) : 0)).padStart(1 - exponent, '0');
    const point = all.length + Math.min(exponent, 0);
    const whole = all.slice(0, point).padStart(Number(this._options.minimumIntegerDigits), '0');
    return [whole, all.slice(point).replace(/0+$/, '').padEnd(least, '0')].filter(Boolean).join('.');
  }
}
