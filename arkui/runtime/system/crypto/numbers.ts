/** Big integers as public keys use them, and the DER in which keys are written. */
import { failure } from './arguments';
import { bytesOf, concat, fromHex, randomBytes, toHex } from '../../core/bytes';

export const toNumber = (bytes: Uint8Array): bigint => BigInt(`0x0${toHex(bytes)}`);
export const bitLength = (number: bigint): number => number.toString(2).length;

/** The most significant byte first, and at least `length` of them. */
export function toBytes(number: bigint, length = 1): Uint8Array {
  const digits = number.toString(16);
  return fromHex(digits.padStart(Math.max(length * 2, digits.length + (digits.length % 2)), '0'));
}

export function power(base: bigint, exponent: bigint, modulus: bigint): bigint {
  const result = __crypto.power(toBytes(base), toBytes(exponent), toBytes(modulus));
  if (!result) throw failure();
  return toNumber(bytesOf(result));
}

/** Nothing if the two have a common factor. */
export function inverse(number: bigint, modulus: bigint): bigint | undefined {
  let [a, b, x, y] = [number % modulus, modulus, 1n, 0n];
  while (b !== 0n) [a, b, x, y] = [b, a % b, y, x - (a / b) * y];
  return a === 1n ? (x + modulus) % modulus : undefined;
}

export const reduce = (number: bigint, modulus: bigint): bigint => ((number % modulus) + modulus) % modulus;

export function divide(number: bigint, by: bigint, modulus: bigint): bigint {
  const factor = inverse(reduce(by, modulus), modulus);
  if (factor === undefined) throw failure();
  return reduce(number * factor, modulus);
}

/** Cipolla's method, which takes any odd prime. Nothing if the number is no square. */
export function squareRoot(number: bigint, prime: bigint): bigint | undefined {
  const isSquare = (each: bigint): boolean => power(reduce(each, prime), prime >> 1n, prime) <= 1n;
  if (!isSquare(number)) return undefined;
  if (number === 0n || prime % 4n === 3n) return power(number, (prime + 1n) >> 2n, prime);
  let start = 1n;
  while (isSquare(start * start - number)) start++;
  const square = reduce(start * start - number, prime);
  let [real, imaginary] = [1n, 0n];
  for (const bit of ((prime + 1n) >> 1n).toString(2)) {
    [real, imaginary] = [(real * real + imaginary * imaginary * square) % prime, (2n * real * imaginary) % prime];
    if (bit === '1') [real, imaginary] = [real * start + imaginary * square, real + imaginary * start];
  }
  return real % prime;
}

export const randomBits = (bits: number): bigint => BigInt.asUintN(bits, toNumber(randomBytes(Math.ceil(bits / 8))));

/** From 1 up to, and without, `limit`. */
export const randomBelow = (limit: bigint): bigint => (randomBits(bitLength(limit) + 64) % (limit - 1n)) + 1n;

/** The product of the odd primes up to a limit. What shares a factor with it needs no dearer test. */
function smallFactors(limit: number): bigint {
  const isStruck = new Uint8Array(limit);
  let product = 1n;
  for (let number = 3; number < limit; number += 2) {
    if (isStruck[number]) continue;
    product *= BigInt(number);
    for (let multiple = number * number; multiple < limit; multiple += 2 * number) isStruck[multiple] = 1;
  }
  return product;
}

function areCoprime(one: bigint, other: bigint): boolean {
  let [a, b] = [one, other];
  while (b !== 0n) [a, b] = [b, a % b];
  return a === 1n;
}

/**
 * A prime whose two highest bits are set, and that is one more than a multiple of `step`. Fermat's test suffices,
 * since nobody has chosen the number to fool it.
 */
export function randomPrime(bits: number, step = 2n): bigint {
  const sieves = [smallFactors(50), smallFactors(bits * 8)];
  const start = randomBits(bits) | (3n << BigInt(bits - 2));
  for (let number = start - (start % step) + 1n; ; number += step) {
    if (sieves.every((sieve) => areCoprime(sieve, number)) && power(2n, number - 1n, number) === 1n) return number;
  }
}

export const Tag = { integer: 2, bits: 3, octets: 4, nothing: 5, identifier: 6, sequence: 0x30, first: 0xa0 };

export function der(tag: number, ...parts: Uint8Array[]): Uint8Array {
  const content = concat(parts);
  const length = toBytes(BigInt(content.length));
  return concat([Uint8Array.of(tag, ...(content.length < 128 ? [] : [128 + length.length])), length, content]);
}

export const derInteger = (number: bigint): Uint8Array =>
  der(Tag.integer, toBytes(number, (bitLength(number) >> 3) + 1));

/** The tag and the content of each value in a run of them. */
export function readDer(bytes: Uint8Array): [tag: number, content: Uint8Array][] {
  const values: [number, Uint8Array][] = [];
  for (let at = 0; at < bytes.length;) {
    const start = at + 2 + Math.max(bytes[at + 1] - 128, 0);
    const end = start + (bytes[at + 1] < 128 ? bytes[at + 1] : Number(toNumber(bytes.subarray(at + 2, start))));
    if (!(end <= bytes.length)) throw failure();
    values.push([bytes[at], bytes.subarray(start, end)]);
    at = end;
  }
  return values;
}

export const derIntegers = (...numbers: bigint[]): Uint8Array => der(Tag.sequence, ...numbers.map(derInteger));
export const derIdentifier = (hex: string): Uint8Array => der(Tag.identifier, fromHex(hex));

/** The values in the sequence that these bytes are. */
export function readSequence(bytes: Uint8Array): [tag: number, content: Uint8Array][] {
  const [[tag, content] = []] = readDer(bytes);
  if (tag !== Tag.sequence || !content) throw failure();
  return readDer(content);
}

export function readIntegers(bytes: Uint8Array): bigint[] {
  const values = readSequence(bytes);
  if (values.length < 2 || values.some(([tag]) => tag !== Tag.integer)) throw failure();
  return values.map(([, digits]) => toNumber(digits));
}

export const same = (one: Uint8Array, other: Uint8Array): boolean => toHex(one) === toHex(other);
export const xor = (data: Uint8Array, mask: Uint8Array): Uint8Array => data.map((byte, at) => byte ^ mask[at]);

/** So many bytes, from the blocks that `block` gives for the counts from `first` on, each written in four bytes. */
export function stretched(length: number, first: number, block: (count: Uint8Array) => Uint8Array): Uint8Array {
  const blocks: Uint8Array[] = [];
  for (let made = 0; made < length; made += blocks[0].length)
    blocks.push(block(toBytes(BigInt(first + blocks.length), 4)));
  return concat(blocks).slice(0, length);
}
