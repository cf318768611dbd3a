/** zlib's `Checksum`. */
import { bytesOf } from '../../core/bytes';
import { atOnce, makeAsynchronous, parameterError } from '../../host/errors';

const ADLER_BASE = 65521;

const CRC_TABLE = Array.from({ length: 256 }, (_, byte) => {
  let value = byte;
  for (let bit = 0; bit < 8; bit++) value = (value >>> 1) ^ (value & 1 ? 0xedb88320 : 0);
  return value >>> 0;
});

/** The platform's own polynomial, ECMA-182's used without reversing it. */
const CRC64_TABLE = Array.from({ length: 256 }, (_, byte) => {
  let value = BigInt(byte);
  for (let bit = 0; bit < 8; bit++) value = (value >> 1n) ^ (value & 1n ? 0x42f0e1eba9ea3693n : 0n);
  return value;
});

export function check(holds: unknown): asserts holds {
  if (!holds) throw atOnce(parameterError('The parameter check failed.'));
}

/** The low 32 bits of a number that has been cut to a signed one of 64. */
const low32 = (number: number): number => (number >= 2 ** 63 ? -1 : number <= -(2 ** 63) ? 0 : number) >>> 0;

function contentOf(start: number, buffer: ArrayBuffer): Uint8Array {
  check(typeof start === 'number' && buffer instanceof ArrayBuffer);
  return bytesOf(buffer);
}

function adler32(start: number, buffer: ArrayBuffer): number {
  let [low, high] = [low32(start) & 0xffff, low32(start) >>> 16];
  for (const byte of contentOf(start, buffer)) {
    low = (low + byte) % ADLER_BASE;
    high = (high + low) % ADLER_BASE;
  }
  return high * 0x10000 + low;
}

function crc32(start: number, buffer: ArrayBuffer): number {
  return (
    ~contentOf(start, buffer).reduce((crc, byte) => CRC_TABLE[(crc ^ byte) & 255] ^ (crc >>> 8), ~low32(start)) >>> 0
  );
}

/** The product of two polynomials modulo the CRC's, each with its lowest power in its highest bit. */
function multiply(first: number, second: number): number {
  let product = 0;
  for (let bit = 31, shifted = second; bit >= 0; bit--) {
    if ((first >>> bit) & 1) product ^= shifted;
    shifted = (shifted >>> 1) ^ (shifted & 1 ? 0xedb88320 : 0);
  }
  return product;
}

export class Checksum {
  adler32(start: number, buffer: ArrayBuffer): number {
    return adler32(start, buffer);
  }

  crc32(start: number, buffer: ArrayBuffer): number {
    return crc32(start, buffer);
  }

  adler32Combine(first: number, second: number, length: number): number {
    check([first, second, length].every((each) => typeof each === 'number') && length >= 0);
    const [rest, low] = [length % ADLER_BASE, low32(first) & 0xffff];
    const high = ((low32(first) >>> 16) + (low32(second) >>> 16) + rest * (low + ADLER_BASE - 1)) % ADLER_BASE;
    return high * 0x10000 + ((low + (low32(second) & 0xffff) + ADLER_BASE - 1) % ADLER_BASE);
  }

  crc32Combine(first: number, second: number, length: number): number {
    check([first, second, length].every((each) => typeof each === 'number') && length >= 0);
    let shifted = low32(first);
    // One byte's shift is the polynomial x to the eighth.
    for (
      let left = length, factor = 1 << 23;
      left >= 1;
      left = Math.floor(left / 2), factor = multiply(factor, factor)
    ) {
      if (left % 2 === 1) shifted = multiply(shifted, factor);
    }
    return (shifted ^ low32(second)) >>> 0;
  }

  crc64(start: number, buffer: ArrayBuffer): bigint {
    const next = (crc: bigint, byte: number): bigint => CRC64_TABLE[Number(crc & 255n) ^ byte] ^ (crc >> 8n);
    return contentOf(start, buffer).reduce(next, BigInt.asUintN(64, BigInt(Math.trunc(start))));
  }

  getCrc64Table(): bigint[] {
    return [...CRC64_TABLE];
  }

  getCrcTable(): number[] {
    return [...CRC_TABLE];
  }
}
makeAsynchronous(Checksum, 'adler32 crc32 adler32Combine crc32Combine crc64 getCrcTable getCrc64Table');
