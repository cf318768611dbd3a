/** `util.RationalNumber`, and `ScopeHelper` for ranges of comparable values. */
import { libraryError, requireType, wrongType } from './errors';
import { platformError } from '../../host/errors';

export class RationalNumber {
  private mnum = 0;
  private mden = 0;

  constructor(numerator = 0, denominator = 0) {
    const factor =
      denominator === 0
        ? Math.abs(numerator) || 1
        : Math.abs(RationalNumber.getCommonFactor(numerator || denominator, denominator));
    const sign = denominator < 0 ? -1 : 1;
    this.mnum = (sign * numerator) / factor || 0;
    this.mden = (sign * denominator) / factor;
  }

  static parseRationalNumber(numerator: number, denominator: number): RationalNumber {
    for (const part of [numerator, denominator]) requireType(part, 'number');
    return new RationalNumber(numerator, denominator);
  }

  static createRationalFromString(text: string): RationalNumber {
    requireType(text, 'string');
    const parts = text.split(/[:/]/);
    if (parts.length !== 2) throw wrongType(text, 'effective string');
    if (!parts.every((part) => part.trim() !== '' && Number.isFinite(Number(part))))
      throw wrongType(text, 'character string');
    return new RationalNumber(Number(parts[0]), Number(parts[1]));
  }

  static getCommonFactor(first: number, second: number): number {
    for (const each of [first, second]) requireType(each, 'number');
    if (first === 0 || second === 0) throw libraryError(401, 'Parameter error. The Parameter cannot be zero');
    let [a, b] = [first, second];
    while (a % b) [a, b] = [b, a % b];
    return b;
  }

  static getCommonDivisor(first: number, second: number): number {
    return RationalNumber.getCommonFactor(first, second);
  }

  getCommonDivisor(first: number, second: number): number {
    return RationalNumber.getCommonFactor(first, second);
  }

  /** What is not a number is the largest. */
  compare(other: RationalNumber): number {
    if (!(other instanceof RationalNumber)) throw wrongType(other, 'RationalNumber');
    if (this.equals(other)) return 0;
    return this.isNaN() || this.valueOf() > other.valueOf() ? 1 : -1;
  }

  compareTo(other: RationalNumber): number {
    return this.compare(other);
  }

  equals(other: unknown): boolean {
    return other instanceof RationalNumber && this.mnum === other.mnum && this.mden === other.mden;
  }

  valueOf(): number {
    return this.mnum / this.mden;
  }

  getNumerator(): number {
    return this.mnum;
  }

  getDenominator(): number {
    return this.mden;
  }

  isZero(): boolean {
    return this.valueOf() === 0;
  }

  isNaN(): boolean {
    return Number.isNaN(this.valueOf());
  }

  isFinite(): boolean {
    return this.mden !== 0;
  }

  toString(): string {
    return this.isFinite() ? `${this.mnum}/${this.mden}` : String(this.valueOf());
  }
}

interface Comparable {
  /** Whether it is at least `other`. */
  compareTo(other: Comparable): boolean;
}

const larger = (a: Comparable, b: Comparable): Comparable => (a.compareTo(b) ? a : b);
const smaller = (a: Comparable, b: Comparable): Comparable => (b.compareTo(a) ? a : b);

/** The ends of a range, of two values, or of one value. */
function ends(first: Comparable | ScopeHelper, second?: Comparable): [Comparable, Comparable] {
  if (first instanceof ScopeHelper) return [first.getLower(), first.getUpper()];
  for (const end of [first, second ?? first]) requireType(end ?? undefined, 'object');
  return [first, second ?? first];
}

export class ScopeHelper {
  constructor(
    private readonly _lower: Comparable,
    private readonly _upper: Comparable,
  ) {
    ends(_lower, _upper);
    if (_lower.compareTo(_upper)) throw platformError('lower limit must be less than or equal to upper limit');
  }

  getLower(): Comparable {
    return this._lower;
  }

  getUpper(): Comparable {
    return this._upper;
  }

  contains(value: Comparable | ScopeHelper): boolean {
    const [lower, upper] = ends(value);
    return lower.compareTo(this._lower) && this._upper.compareTo(upper);
  }

  clamp(value: Comparable): Comparable {
    return smaller(this._upper, larger(ends(value)[0], this._lower));
  }

  intersect(first: Comparable | ScopeHelper, second?: Comparable): ScopeHelper {
    const [lower, upper] = ends(first, second);
    return new ScopeHelper(larger(this._lower, lower), smaller(this._upper, upper));
  }

  expand(first: Comparable | ScopeHelper, second?: Comparable): ScopeHelper {
    const [lower, upper] = ends(first, second);
    return new ScopeHelper(smaller(this._lower, lower), larger(this._upper, upper));
  }

  toString(): string {
    return `[${String(this._lower)}, ${String(this._upper)}]`;
  }
}
