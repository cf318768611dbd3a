/** Decimal arithmetic and rounding. Roots, logarithms and trigonometry are right to 15 digits. NaN and the infinities are gaps. */
import { parameterError } from '../host/errors';
import { openEnded, reportGap } from '../host/gap';

type Value = Decimal | string | number;

const NUMBER = /^([+-]?)(\d*)\.?(\d*)(?:e([+-]?\d{1,4}))?$/i;
const ROUNDINGS = 'UP DOWN CEILING FLOOR HALF_UP HALF_DOWN HALF_EVEN HALF_CEILING HALF_FLOOR'.split(' ');
const [DOWN, CEILING, FLOOR, HALF_UP] = [1, 2, 3, 4];

const MOST_EXACT_POWER = 300;
const FUNCTIONS = 'sqrt cbrt exp ln log2 log10 sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh'.split(' ');

const config = { precision: 20, rounding: HALF_UP };

const magnitude = (value: bigint): bigint => (value < 0n ? -value : value);
const power = (exponent: number): bigint => 10n ** BigInt(exponent);

function notFinite(): Decimal {
  reportGap('@arkts.math.Decimal(not a finite number)');
  return new Decimal(0);
}

/** Divides by a positive number. */
function rounded(value: bigint, divisor: bigint, rounding: number): bigint {
  const [quotient, twice, negative] = [value / divisor, magnitude(value % divisor) * 2n, value < 0n];
  const directed = [true, false, !negative, negative];
  const onTie = [true, false, quotient % 2n !== 0n, !negative, negative][rounding - HALF_UP];
  const away = twice > 0n && (directed[rounding] ?? (twice === divisor ? onTie : twice > divisor));
  return away ? quotient + (negative ? -1n : 1n) : quotient;
}

export class Decimal {
  /** The value is `_digits` times ten to `_exponent`. The digits end in no zero. */
  private readonly _digits: bigint;
  private readonly _exponent: number;

  constructor(value: Value) {
    const text = /^(?:NaN|-?Infinity)$/.test(String(value)) ? String(notFinite()) : String(value);
    const [, sign, whole, fraction, exponent = '0'] = NUMBER.exec(text) ?? [];
    if (!whole && !fraction) throw parameterError(`The type of "${text}" must be a number.`);
    const digits = (whole + fraction).replace(/0+$/, '');
    this._digits = BigInt(`${sign}0${digits}`);
    this._exponent = this._digits === 0n ? 0 : Number(exponent) + whole.length - digits.length;
  }

  static set(changes: Partial<typeof config>): void {
    Object.assign(config, changes);
  }

  private static _of(digits: bigint, exponent: number): Decimal {
    return new Decimal(`${digits}e${exponent}`).toSignificantDigits();
  }

  /** The digits of both at one exponent, and that exponent. */
  private _aligned(value: Value): [bigint, bigint, number] {
    const other = new Decimal(value);
    const exponent = Math.min(this._exponent, other._exponent);
    const [one, two] = [this, other].map((each) => each._digits * power(each._exponent - exponent));
    return [one, two, exponent];
  }

  add(value: Value): Decimal {
    const [one, other, exponent] = this._aligned(value);
    return Decimal._of(one + other, exponent);
  }

  sub(value: Value): Decimal {
    return this.add(new Decimal(value).negate());
  }

  mul(value: Value): Decimal {
    const other = new Decimal(value);
    return Decimal._of(this._digits * other._digits, this._exponent + other._exponent);
  }

  div(value: Value): Decimal {
    const [one, other] = this._aligned(value);
    if (other === 0n) return notFinite();
    const places = config.precision + String(other).length + 1;
    const scaled = one * power(places);
    // A last digit stands for the remainder, so that it is not mistaken for a tie.
    const rest = scaled % other === 0n ? 0n : one < 0n === other < 0n ? 1n : -1n;
    return Decimal._of((scaled / other) * 10n + rest, -places - 1);
  }

  mod(value: Value): Decimal {
    const [one, other, exponent] = this._aligned(value);
    return other === 0n ? notFinite() : Decimal._of(one % other, exponent);
  }

  pow(value: Value): Decimal {
    const count = Number(value);
    if (!Number.isInteger(count) || Math.abs(count) > MOST_EXACT_POWER) return approximate(Math.pow, this, value);
    const exact = new Decimal(`${this._digits ** BigInt(Math.abs(count))}e${this._exponent * Math.abs(count)}`);
    return count < 0 ? new Decimal(1).div(exact) : exact.toSignificantDigits();
  }

  precision(): number {
    return String(magnitude(this._digits)).length;
  }

  toPrecision(count = this.precision(), rounding?: number): string {
    const near = this.toSignificantDigits(count, rounding);
    const whole = near.precision() + near._exponent;
    return whole > count || whole < -5 ? this.toExponential(count - 1, rounding) : near.toFixed(count - whole);
  }

  toExponential(places = this.precision() - 1, rounding?: number): string {
    const near = this.toSignificantDigits(places + 1, rounding);
    const exponent = near.precision() + near._exponent - 1;
    const scaled = new Decimal(`${near._digits}e${near._exponent - exponent}`);
    return `${scaled.toFixed(places)}e${exponent < 0 ? '' : '+'}${exponent}`;
  }

  clamp(least: Value, most: Value): Decimal {
    return new Decimal(this.comparedTo(least) < 0 ? least : this.comparedTo(most) > 0 ? most : this);
  }

  comparedTo(value: Value): number {
    const [one, other] = this._aligned(value);
    return Math.sign(Number(one - other));
  }

  toDecimalPlaces(places = -this._exponent, rounding = config.rounding): Decimal {
    const dropped = -places - this._exponent;
    return dropped <= 0 ? this : new Decimal(`${rounded(this._digits, power(dropped), rounding)}e${-places}`);
  }

  toSignificantDigits(count = config.precision, rounding?: number): Decimal {
    return this.toDecimalPlaces(count - String(magnitude(this._digits)).length - this._exponent, rounding);
  }

  toFixed(places = this.decimalPlaces(), rounding?: number): string {
    const { _digits: digits, _exponent: exponent } = this.toDecimalPlaces(places, rounding);
    const text = String(magnitude(digits) * power(exponent + places)).padStart(places + 1, '0');
    return (this.isNegative() ? '-' : '') + (places > 0 ? `${text.slice(0, -places)}.${text.slice(-places)}` : text);
  }

  decimalPlaces(): number {
    return Math.max(-this._exponent, 0);
  }

  negate(): Decimal {
    return new Decimal(`${-this._digits}e${this._exponent}`);
  }

  abs(): Decimal {
    return this.isNegative() ? this.negate() : this;
  }

  isNegative(): boolean {
    return this._digits < 0n;
  }

  toString(): string {
    return this.toFixed();
  }

  toNumber(): number {
    return Number(this.toFixed());
  }
}

function approximate(work: (...numbers: number[]) => number, ...values: Value[]): Decimal {
  return new Decimal(work(...values.map(Number)).toPrecision(15));
}

const DERIVED: Record<string, (self: Decimal, other: Value) => unknown> = {
  floor: (self) => self.toDecimalPlaces(0, FLOOR),
  ceil: (self) => self.toDecimalPlaces(0, CEILING),
  trunc: (self) => self.toDecimalPlaces(0, DOWN),
  round: (self) => self.toDecimalPlaces(0),
  dividedToIntegerBy: (self, other) => self.div(other).toDecimalPlaces(0, DOWN),
  equals: (self, other) => self.comparedTo(other) === 0,
  greaterThan: (self, other) => self.comparedTo(other) > 0,
  greaterThanOrEqualTo: (self, other) => self.comparedTo(other) >= 0,
  lessThan: (self, other) => self.comparedTo(other) < 0,
  lessThanOrEqualTo: (self, other) => self.comparedTo(other) <= 0,
  log: (self, base = 10) => approximate((one, other) => Math.log(one) / Math.log(other), self, base),
  isZero: (self) => self.comparedTo(0) === 0,
  isPositive: (self) => !self.isNegative(),
  isInteger: (self) => self.decimalPlaces() === 0,
  isFinite: () => true,
  isNaN: () => false,
  valueOf: (self: Decimal) => self.toString(),
  toJSON: (self) => self.toString(),
};

for (const name of FUNCTIONS) {
  DERIVED[name] = (self): Decimal => approximate(Math[name === 'ln' ? 'log' : (name as 'sqrt')], self);
}

const methods = Decimal.prototype as unknown as Record<string, (this: Decimal, other: Value) => unknown>;
for (const [name, work] of Object.entries(DERIVED)) {
  methods[name] = function (other) {
    return work(this, other);
  };
}
for (const name of [...FUNCTIONS, ...'abs floor ceil trunc round add sub mul div mod pow log'.split(' ')]) {
  Object.assign(Decimal, { [name]: (one: Value, other: Value) => methods[name].call(new Decimal(one), other) });
}
Object.assign(Decimal, Object.fromEntries(ROUNDINGS.map((name, index) => [`ROUND_${name}`, index])), {
  sum: (...values: Value[]) => values.reduce((sum: Decimal, value) => sum.add(value), new Decimal(0)),
  max: (...values: Value[]) =>
    values.map((value) => new Decimal(value)).reduce((a, b) => (b.comparedTo(a) > 0 ? b : a)),
  min: (...values: Value[]) =>
    values.map((value) => new Decimal(value)).reduce((a, b) => (b.comparedTo(a) < 0 ? b : a)),
  sign: (value: Value) => new Decimal(value).comparedTo(0),
  random: (places = 15) => new Decimal(Math.random()).toDecimalPlaces(places, DOWN),
});
Object.setPrototypeOf(Decimal, openEnded({}, '@arkts.math.Decimal'));
openEnded(Decimal, '@arkts.math.Decimal');

export default Decimal;
