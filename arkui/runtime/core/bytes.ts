/** Conversions between bytes and text, for the modules that handle both. */
import { raw } from './observed';
import { parameterError } from '../host/errors';

/** The engine has these, and TypeScript's library does not yet declare them. */
interface Coded extends Uint8Array {
  toBase64(options?: { alphabet?: string; omitPadding?: boolean }): string;
  toHex(): string;
}
const coding = Uint8Array as unknown as { fromBase64(text: string): Uint8Array };

/** A view of the bytes of a buffer or a typed array; text is taken as UTF-8. */
export function bytesOf(value: unknown): Uint8Array {
  const data = raw(value);
  if (typeof data === 'string') return encode(data);
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  if (data instanceof ArrayBuffer || data instanceof SharedArrayBuffer) return new Uint8Array(data);
  throw parameterError('The data must be a string, an ArrayBuffer or a typed array.');
}

export function encode(text: string, encoding = 'utf-8'): Uint8Array {
  if (/^(utf-?16|ucs-?2)/i.test(encoding)) {
    const view = new DataView(new ArrayBuffer(text.length * 2));
    for (let at = 0; at < text.length; at++) view.setUint16(at * 2, text.charCodeAt(at), !/be$/i.test(encoding));
    return new Uint8Array(view.buffer);
  }
  const bytes = __codec.encode(text, encoding);
  if (!bytes) throw parameterError(`The encoding ${encoding} is not supported.`);
  return new Uint8Array(bytes);
}

export function decode(bytes: Uint8Array | ArrayBuffer, encoding = 'utf-8'): string {
  const text = __codec.decode(bytesOf(bytes), encoding);
  if (text === undefined) throw parameterError(`The encoding ${encoding} is not supported.`);
  return text;
}

export function toBase64(bytes: Uint8Array, urlSafe = false): string {
  return (bytes as Coded).toBase64(urlSafe ? { alphabet: 'base64url', omitPadding: true } : undefined);
}

/** Takes either alphabet, and skips what belongs to neither. */
export function fromBase64(text: string): Uint8Array {
  const plain = text
    .replaceAll('-', '+')
    .replaceAll('_', '/')
    .replace(/[^A-Za-z0-9+/]/g, '');
  return coding.fromBase64(plain.length % 4 === 1 ? plain.slice(0, -1) : plain);
}

export function toHex(bytes: Uint8Array): string {
  return (bytes as Coded).toHex();
}

export function concat(parts: readonly Uint8Array[]): Uint8Array {
  const joined = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  parts.reduce((at, part) => (joined.set(part, at), at + part.length), 0);
  return joined;
}

/** From the seeded sequence, so that a run can be repeated. */
export function randomBytes(length: number): Uint8Array {
  return new Uint8Array(length).map(() => Math.floor(__host.random() * 256));
}

/** Stops at the first pair that is no hex number. */
export function fromHex(text: string): Uint8Array {
  return Uint8Array.from(text.match(/[0-9a-f]{2}/giy) ?? [], (pair) => parseInt(pair, 16));
}

/** An `ArrayBuffer` that holds just these bytes. */
export function bufferOf(bytes: Uint8Array): ArrayBuffer {
  return new Uint8Array(bytes).buffer;
}
