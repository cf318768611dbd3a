/** How `@ohos.buffer` refuses an argument. */
import { libraryError } from './errors';

const ENCODINGS = /^(?:ascii|utf-?8|utf-?16le|ucs-?2|base64|base64url|latin1|binary|hex)$/i;

export const isEncoding = (encoding: unknown): boolean => typeof encoding === 'string' && ENCODINGS.test(encoding);

function kindOf(value: unknown): string {
  return typeof value === 'object' && value !== null ? value.constructor?.name : value === null ? 'null' : typeof value;
}

export function typeError(name: string, wanted: string, value: unknown): Error {
  return libraryError(
    401,
    `Parameter error. The type of "${name}" must be ${wanted}. Received value is: ${kindOf(value)}`,
  );
}

export function checkType(name: string, value: unknown, type: string): void {
  if (typeof value !== type) throw typeError(name, type, value);
}

export function checkBytes(name: string, value: unknown): void {
  if (!(value instanceof Uint8Array)) throw typeError(name, 'Buffer or Uint8Array', value);
}

/** Gives the value back. Without `most`, it has no upper limit. */
export function inRange<T extends number | bigint>(
  name: string,
  value: T,
  least: number | bigint,
  most?: number | bigint,
): T {
  checkType(name, value, typeof least);
  if (!(value < least || value > (most ?? Infinity))) return value;
  const range = most === undefined ? `>= ${least}` : `>= ${least} and <= ${most}`;
  throw libraryError(
    10200001,
    `The value of "${name}" is out of range. It must be ${range}. Received value is: ${value}`,
  );
}

/** The encoding's name in lower case. */
export function checkEncoding(encoding: unknown): string {
  if (encoding === undefined || encoding === null || encoding === '') return 'utf8';
  if (isEncoding(encoding)) return (encoding as string).toLowerCase();
  const detail = `the encoding ${String(encoding)} is unknown`;
  throw libraryError(401, `Parameter error. The type of "encoding" must be BufferEncoding. ${detail}`);
}

export function checkSize(size: number): number {
  if (typeof size === 'number' && size >= 0 && size < 2 ** 32) return size;
  const received = typeof size === 'number' ? size : typeof size;
  const rule = 'must be number and the value cannot be negative';
  throw libraryError(401, `Parameter error. The type of "size" ${rule}. Received value is: ${received}`);
}
