/** Elliptic curves over prime fields, with ECDSA and ECDH. */
import { check, failure } from './arguments';
import type { Domain, Item } from './domain';
import { signDigest, verifyDigest } from './groups';
import { NAMED_CURVES } from './named-curves';
import {
  Tag,
  bitLength,
  der,
  derIdentifier,
  derInteger,
  divide,
  randomBelow,
  readSequence,
  reduce,
  squareRoot,
  toBytes,
  toNumber,
} from './numbers';
import { concat } from '../../core/bytes';

/** `x` and `y`, or nothing for the point at infinity. */
export type Point = bigint[];
type Jacobian = [x: bigint, y: bigint, z: bigint];

export interface Constants {
  p: bigint;
  a: bigint;
  b: bigint;
  g: Point;
  n: bigint;
  h: number;
}

export function namedConstants(name: string): Constants {
  check(Object.hasOwn(NAMED_CURVES, name), 'There is no such curve.');
  const [, p, a, x, y, n] = NAMED_CURVES[name];
  return { p, a: reduce(a, p), b: reduce(y * y - x * x * x - a * x, p), g: [x, y], n, h: 1 };
}

export class Curve implements Domain {
  readonly bareFormat = 'EC';
  readonly name: string | undefined;
  /** The bytes of a coordinate. */
  readonly size: number;

  constructor(
    readonly constants: Constants,
    readonly family = 'ECC',
  ) {
    const { p, g, n } = constants;
    const isIt = ([, prime, , x, , order]: unknown[]): boolean => prime === p && x === g[0] && order === n;
    this.name = Object.keys(NAMED_CURVES).find((name) => isIt(NAMED_CURVES[name]));
    this.size = (bitLength(p) + 7) >> 3;
  }

  private _double([x, y, z]: Jacobian): Jacobian {
    const { p, a } = this.constants;
    const [yy, zz] = [(y * y) % p, (z * z) % p];
    const [s, m] = [(4n * x * yy) % p, (3n * x * x + a * zz * zz) % p];
    const next = (m * m - 2n * s) % p;
    return [next, (m * (s - next) - 8n * yy * yy) % p, (2n * y * z) % p];
  }

  private _add(sum: Jacobian, [otherX, otherY]: Point): Jacobian {
    const [{ p }, [x, y, z]] = [this.constants, sum];
    if (z === 0n) return [otherX, otherY, 1n];
    const zz = (z * z) % p;
    const [h, r] = [(otherX * zz - x) % p, (otherY * zz * z - y) % p];
    if (h === 0n && r === 0n) return this._double(sum);
    const hh = (h * h) % p;
    const next = (r * r - hh * (h + 2n * x)) % p;
    return [next, (r * (x * hh - next) - y * hh * h) % p, (z * h) % p];
  }

  /** The sum of so many times each point. */
  combine(...terms: [factor: bigint, point: Point][]): Point {
    const { p } = this.constants;
    const length = Math.max(...terms.map(([factor]) => bitLength(factor)));
    const digits = terms.map(([factor]) => factor.toString(2).padStart(length, '0'));
    let sum: Jacobian = [0n, 1n, 0n];
    for (let at = 0; at < length; at++) {
      sum = this._double(sum);
      for (const [index, [, point]] of terms.entries()) if (digits[index][at] === '1') sum = this._add(sum, point);
    }
    if (sum[2] === 0n) return [];
    const factor = divide(1n, sum[2], p);
    return [reduce(sum[0] * factor ** 2n, p), reduce(sum[1] * factor ** 3n, p)];
  }

  private _squareAt(x: bigint): bigint {
    const { p, a, b } = this.constants;
    return (x * x * x + a * x + b) % p;
  }

  holds([x, y]: Point): boolean {
    return x < this.constants.p && (y * y) % this.constants.p === this._squareAt(x);
  }

  bytesOf(numbers: bigint[]): Uint8Array {
    return concat(numbers.map((each) => toBytes(each, this.size)));
  }

  private get _parameters(): Uint8Array {
    if (this.name) return derIdentifier(NAMED_CURVES[this.name][0]);
    const { p, a, b, g, n, h } = this.constants;
    const field = der(Tag.sequence, derIdentifier('2a8648ce3d0101'), derInteger(p));
    const equation = der(Tag.sequence, ...[a, b].map((each) => der(Tag.octets, this.bytesOf([each]))));
    const base = der(Tag.octets, this.writePublic(g));
    return der(Tag.sequence, derInteger(1n), field, equation, base, derInteger(n), derInteger(BigInt(h)));
  }

  get identifier(): Uint8Array {
    return der(Tag.sequence, derIdentifier('2a8648ce3d0201'), this._parameters);
  }

  bits(): number {
    return bitLength(this.constants.p);
  }

  generate(): bigint[] {
    return [randomBelow(this.constants.n - 1n)];
  }

  publicOf([secret]: bigint[]): Point {
    return this.combine([secret, this.constants.g]);
  }

  writePublic([x, y]: Point, isCompressed = false): Uint8Array {
    return concat([Uint8Array.of(isCompressed ? 2 + Number(y & 1n) : 4), this.bytesOf(isCompressed ? [x] : [x, y])]);
  }

  readPublic(bytes: Uint8Array): Point {
    const [form, { p }, x] = [bytes[0], this.constants, toNumber(bytes.subarray(1, 1 + this.size))];
    const isCompressed = form === 2 || form === 3;
    if ((!isCompressed && form !== 4) || bytes.length !== 1 + this.size * (isCompressed ? 1 : 2)) throw failure();
    const y = isCompressed ? squareRoot(this._squareAt(x), p) : toNumber(bytes.subarray(1 + this.size));
    if (y === undefined || !this.holds([x, y])) throw failure();
    return [x, isCompressed && Number(y & 1n) !== form - 2 ? p - y : y];
  }

  writePrivate(key: bigint[], ...more: Uint8Array[]): Uint8Array {
    return der(Tag.sequence, derInteger(1n), der(Tag.octets, this.bytesOf(key)), ...more);
  }

  writeBare(key: bigint[]): Uint8Array {
    return this.writePrivate(key, der(Tag.first, this._parameters));
  }

  readPrivate(bytes: Uint8Array): bigint[] {
    const [, [tag, secret] = []] = readSequence(bytes);
    if (tag !== Tag.octets || !secret) throw failure();
    return [toNumber(secret)];
  }

  items(key: bigint[], isPrivate: boolean): Record<number, Item> {
    const { p, a, b, g, n, h } = this.constants;
    const shared = { 201: p, 202: a, 203: b, 204: g[0], 205: g[1], 206: n, 207: h, 211: 'Fp', 212: this.bits() };
    return { ...shared, 213: this.name, ...(isPrivate ? { 208: key[0] } : { 209: key[0], 210: key[1] }) };
  }

  sign([secret]: bigint[], digest: Uint8Array): Uint8Array {
    return signDigest(this.constants.n, secret, digest, (once) => this.publicOf([once])[0]);
  }

  verify(key: Point, digest: Uint8Array, signature: Uint8Array): boolean {
    const { g, n } = this.constants;
    return verifyDigest(n, digest, signature, (ofBase, ofKey) => this.combine([ofBase, g], [ofKey, key]).at(0));
  }

  agree([secret]: bigint[], open: Point): Uint8Array {
    const shared = this.holds(open) ? this.combine([secret, open]) : [];
    if (shared.length === 0) throw failure();
    return this.bytesOf([shared[0]]);
  }
}
