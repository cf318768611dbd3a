/** Big integers as public keys use them, and the DER in which keys are written. */
import { bytesOf, concat, fromHex, randomBytes, toHex } from '../../core/bytes';
import { businessError } from '../../host/errors';

export function failure(): Error {
  return businessError(17630001, 'crypto operation error.');
}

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

const SMALL_PRIMES = Array.from({ length: 500 }, (_, index) => BigInt(2 * index + 3)).filter(
  (number, _, all) => !all.some((factor) => factor * factor <= number && number % factor === 0n),
);

/** A prime whose two highest bits are set. Fermat's test suffices, since nobody has chosen the number to fool it. */
export function randomPrime(bits: number): bigint {
  const start = BigInt.asUintN(bits, toNumber(randomBytes(Math.ceil(bits / 8)))) | (3n << BigInt(bits - 2)) | 1n;
  for (let number = start; ; number += 2n) {
    const isPrime =
      SMALL_PRIMES.every((factor) => number % factor) &&
      [2n, 3n].every((base) => power(base, number - 1n, number) === 1n);
    if (isPrime) return number;
  }
}

export const Tag = { integer: 2, bits: 3, octets: 4, nothing: 5, identifier: 6, sequence: 0x30 };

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
