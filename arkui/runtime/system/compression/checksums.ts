/** zlib's `Checksum`. */
import { bytesOf } from '../../core/bytes';
import { atOnce, makeAsynchronous, parameterError } from '../../host/errors';
import { openEnded } from '../../host/gap';

const ADLER_BASE = 65521;

const CRC_TABLE = Array.from({ length: 256 }, (_, byte) => {
  let value = byte;
  for (let bit = 0; bit < 8; bit++) value = (value >>> 1) ^ (value & 1 ? 0xedb88320 : 0);
  return value >>> 0;
});

export function check(holds: unknown): asserts holds {
  if (!holds) throw atOnce(parameterError('The parameter check failed.'));
}

function contentOf(start: number, buffer: ArrayBuffer): Uint8Array {
  check(typeof start === 'number' && buffer instanceof ArrayBuffer);
  return bytesOf(buffer);
}

function adler32(start: number, buffer: ArrayBuffer): number {
  let [low, high] = [start & 0xffff, start >>> 16];
  for (const byte of contentOf(start, buffer)) {
    low = (low + byte) % ADLER_BASE;
    high = (high + low) % ADLER_BASE;
  }
  return high * 0x10000 + low;
}

function crc32(start: number, buffer: ArrayBuffer): number {
  return ~contentOf(start, buffer).reduce((crc, byte) => CRC_TABLE[(crc ^ byte) & 255] ^ (crc >>> 8), ~start) >>> 0;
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
    check([first, second, length].every((each) => typeof each === 'number'));
    const [rest, low] = [length % ADLER_BASE, first & 0xffff];
    const high = ((first >>> 16) + (second >>> 16) + rest * (low + ADLER_BASE - 1)) % ADLER_BASE;
    return high * 0x10000 + ((low + (second & 0xffff) + ADLER_BASE - 1) % ADLER_BASE);
  }

  crc32Combine(first: number, second: number, length: number): number {
    check([first, second, length].every((each) => typeof each === 'number'));
    let shifted = first;
    // One byte's shift is the polynomial x to the eighth.
    for (
      let left = length, factor = 1 << 23;
      left >= 1;
      left = Math.floor(left / 2), factor = multiply(factor, factor)
    ) {
      if (left % 2 === 1) shifted = multiply(shifted, factor);
    }
    return (shifted ^ second) >>> 0;
  }

  getCrcTable(): number[] {
    return [...CRC_TABLE];
  }
}
makeAsynchronous(Checksum, 'adler32 crc32 adler32Combine crc32Combine getCrcTable');
openEnded(Checksum, '@ohos.zlib.Checksum');
