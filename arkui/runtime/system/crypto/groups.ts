/** Powers modulo a prime: Diffie-Hellman, and DSA, whose signatures ECDSA shares. */
import { failure } from './arguments';
import type { Domain, Item } from './domain';
import {
  Tag,
  bitLength,
  der,
  derIdentifier,
  derInteger,
  derIntegers,
  divide,
  power,
  randomBelow,
  randomBits,
  randomPrime,
  readDer,
  readIntegers,
  toBytes,
  toNumber,
} from './numbers';
import { isPlatformError } from '../../host/errors';

function leftmost(digest: Uint8Array, order: bigint): bigint {
  return toNumber(digest) >> BigInt(Math.max(digest.length * 8 - bitLength(order), 0));
}

export function signDigest(
  order: bigint,
  secret: bigint,
  digest: Uint8Array,
  raise: (once: bigint) => bigint,
): Uint8Array {
  const once = randomBelow(order);
  const r = raise(once) % order;
  return derIntegers(r, divide(leftmost(digest, order) + r * secret, once, order));
}

/** The two numbers of a signature, if it is one and they are in range. */
export function signedNumbers(signature: Uint8Array, order: bigint): bigint[] | undefined {
  try {
    const numbers = readIntegers(signature);
    return numbers.length === 2 && numbers.every((each) => each > 0n && each < order) ? numbers : undefined;
  } catch (error) {
    if (isPlatformError(error)) return undefined;
    throw error;
  }
}

export function verifyDigest(
  order: bigint,
  digest: Uint8Array,
  signature: Uint8Array,
  combine: (ofBase: bigint, ofKey: bigint) => bigint | undefined,
): boolean {
  const [r, s] = signedNumbers(signature, order) ?? [];
  return (
    r !== undefined && (combine(divide(leftmost(digest, order), s, order), divide(r, s, order)) ?? 0n) % order === r
  );
}

const readInteger = (bytes: Uint8Array): bigint[] => {
  const [[tag, digits] = []] = readDer(bytes);
  if (tag !== Tag.integer || !digits) throw failure();
  return [toNumber(digits)];
};

/** With `q` it is DSA's. Without, it is Diffie-Hellman's, and a secret has `length` bits unless that is 0. */
export class Group implements Domain {
  readonly family: string;
  readonly readPublic = readInteger;
  readonly readPrivate = readInteger;

  constructor(
    readonly p: bigint,
    readonly g: bigint,
    readonly q?: bigint,
    readonly length = 0,
  ) {
    this.family = q ? 'DSA' : 'DH';
  }

  get identifier(): Uint8Array {
    const { p, g, q, length } = this;
    const numbers = q ? [p, q, g] : length ? [p, g, BigInt(length)] : [p, g];
    return der(Tag.sequence, derIdentifier(q ? '2a8648ce380401' : '2a864886f70d010301'), derIntegers(...numbers));
  }

  bits(): number {
    return bitLength(this.p);
  }

  generate(): bigint[] {
    // OpenSSL, too, takes a secret of twice the group's strength.
    const bits = this.length || Math.min(this.bits() - 1, 400);
    return [this.q ? randomBelow(this.q) : randomBits(bits) | (1n << BigInt(bits - 1))];
  }

  publicOf([secret]: bigint[]): bigint[] {
    return [power(this.g, secret, this.p)];
  }

  writePublic([number]: bigint[]): Uint8Array {
    return derInteger(number);
  }

  writePrivate(key: bigint[]): Uint8Array {
    return this.writePublic(key);
  }

  items([key]: bigint[], isPrivate: boolean): Record<number, Item> {
    const { p, q, g, length } = this;
    return q
      ? { 101: p, 102: q, 103: g, [isPrivate ? 104 : 105]: key }
      : { 401: p, 402: g, 403: length, [isPrivate ? 404 : 405]: key };
  }

  sign([secret]: bigint[], digest: Uint8Array): Uint8Array {
    return signDigest(this.q ?? 0n, secret, digest, (once) => power(this.g, once, this.p));
  }

  verify([key]: bigint[], digest: Uint8Array, signature: Uint8Array): boolean {
    const { p, q = 0n, g } = this;
    return verifyDigest(q, digest, signature, (ofBase, ofKey) => (power(g, ofBase, p) * power(key, ofKey, p)) % p);
  }

  agree([secret]: bigint[], [open]: bigint[]): Uint8Array {
    if (open <= 1n || open >= this.p - 1n) throw failure();
    return toBytes(power(open, secret, this.p));
  }
}

export function newDsaGroup(bits: number): Group {
  const q = randomPrime(bits < 2048 ? 160 : 224);
  const p = randomPrime(bits, 2n * q);
  return new Group(p, power(2n, (p - 1n) / q, p), q);
}

/** RFC 3526 and RFC 7919 make their primes of the digits of π and of e, plus these. */
const OFFSETS: Readonly<Record<string, Record<number, number | undefined>>> = {
  modp: { 1536: 741804, 2048: 124476, 3072: 1690314, 4096: 240904, 6144: 929484, 8192: 4743158 },
  ffdhe: { 2048: 560316, 3072: 2625351, 4096: 5736041, 6144: 15705020, 8192: 10965728 },
};

function scaledE(one: bigint): bigint {
  let sum = 0n;
  for (let term = one, count = 1n; term > 0n; term /= count++) sum += term;
  return sum;
}

function scaledPi(one: bigint): bigint {
  const arctangent = (inverse: bigint): bigint => {
    let sum = 0n;
    for (let term = one / inverse, odd = 1n; term !== 0n; term /= -inverse * inverse, odd += 2n) sum += term / odd;
    return sum;
  };
  return 16n * arctangent(5n) - 4n * arctangent(239n);
}

/** `kind` is `modp` or `ffdhe`. */
export function namedPrime(kind: string, bits: number): bigint | undefined {
  const [offset, size, guard] = [OFFSETS[kind][bits], BigInt(bits), 64n];
  if (offset === undefined) return undefined;
  const digits = (kind === 'modp' ? scaledPi : scaledE)(1n << (size - 130n + guard)) >> guard;
  return (1n << size) - (1n << (size - 64n)) - 1n + ((digits + BigInt(offset)) << 64n);
}
