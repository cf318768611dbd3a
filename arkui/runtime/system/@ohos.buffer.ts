/** `Buffer` and `Blob`. */
import { asynchronous, businessError, parameterError } from '../host/errors';
import { openEnded } from '../host/gap';
import * as bytes from '../core/bytes';

const ENCODINGS = /^(?:ascii|utf-?8|utf-?16le|ucs-?2|base64|base64url|latin1|binary|hex)$/i;
const SINGLE_BYTE = /^(?:ascii|latin1|binary)$/;

function parse(text: string, encoding = 'utf8'): Uint8Array {
  const name = encoding.toLowerCase();
  if (name === 'hex') return bytes.fromHex(text);
  if (name.startsWith('base64')) return bytes.fromBase64(text);
  return SINGLE_BYTE.test(name) ? Uint8Array.from(text, (each) => each.charCodeAt(0)) : bytes.encode(text, name);
}

function contentOf(value: unknown, encoding?: string): Uint8Array {
  if (typeof value === 'number') return Uint8Array.of(value);
  return typeof value === 'string' ? parse(value, encoding) : bytes.bytesOf(value);
}

export class Buffer extends Uint8Array {
  override toString(encoding = 'utf8', start?: number, end?: number): string {
    const [part, name] = [bytes.bytesOf(this).subarray(start, end), encoding.toLowerCase()];
    if (name === 'hex') return bytes.toHex(part);
    if (name.startsWith('base64')) return bytes.toBase64(part, name === 'base64url');
    if (SINGLE_BYTE.test(name)) return Array.from(part, (byte) => String.fromCharCode(byte)).join('');
    return bytes.decode(part, /16|ucs/.test(name) ? 'utf-16le' : name);
  }

  toJSON(): object {
    return { type: 'Buffer', data: [...this] };
  }

  write(text: string, offset = 0, length = this.length - offset, encoding?: string): number {
    const content = parse(text, encoding).subarray(0, Math.min(length, this.length - offset));
    this.set(content, offset);
    return content.length;
  }

  override fill(value: unknown, start = 0, end = this.length, encoding?: string): this {
    const pattern = contentOf(value, encoding);
    for (let at = start; at < end && pattern.length > 0; at++) this[at] = pattern[(at - start) % pattern.length];
    return this;
  }

  override indexOf(value: unknown, from = 0, encoding?: string): number {
    const wanted = contentOf(value, encoding);
    return this.findIndex((_, at) => at >= from && wanted.every((byte, offset) => this[at + offset] === byte));
  }

  override lastIndexOf(value: unknown, from = this.length, encoding?: string): number {
    const wanted = contentOf(value, encoding);
    return this.findLastIndex((_, at) => at <= from && wanted.every((byte, offset) => this[at + offset] === byte));
  }

  override includes(value: unknown, from?: number, encoding?: string): boolean {
    return this.indexOf(value, from, encoding) >= 0;
  }

  copy(target: Uint8Array, targetStart = 0, start = 0, end = this.length): number {
    const part = this.subarray(start, end).subarray(0, Math.max(target.length - targetStart, 0));
    if (part.length > 0) target.set(part, targetStart);
    return part.length;
  }

  compare(other: Uint8Array, otherStart?: number, otherEnd?: number, start?: number, end?: number): number {
    return compare(this.subarray(start, end), other.subarray(otherStart, otherEnd));
  }

  equals(other: Uint8Array): boolean {
    return compare(this, other) === 0;
  }
}

function viewAt(buffer: Buffer, offset: number, size: number): DataView {
  if (offset >= 0 && offset + size <= buffer.length)
    return new DataView(buffer.buffer, buffer.byteOffset + offset, size);
  const range = `It must be >= 0 and <= ${buffer.length - size}. Received value is: ${offset}`;
  throw businessError(10200001, `The value of "offset" is out of range. ${range}`);
}

type Accessors = Record<string, (...args: unknown[]) => unknown>;

const NUMBERS = 'Int8 UInt8 Int16 UInt16 Int32 UInt32 BigInt64 BigUInt64 Float Double';
for (const name of NUMBERS.split(' ')) {
  const type = { Float: 'Float32', Double: 'Float64' }[name] ?? name.replace('UI', 'Ui');
  const size = Number(type.replace(/\D/g, '')) / 8;
  for (const order of size === 1 ? [''] : ['LE', 'BE']) {
    Object.assign(Buffer.prototype, {
      [`read${name}${order}`](this: Buffer, offset = 0): unknown {
        return (viewAt(this, offset, size) as unknown as Accessors)[`get${type}`](0, order === 'LE');
      },
      [`write${name}${order}`](this: Buffer, value: unknown, offset = 0): number {
        (viewAt(this, offset, size) as unknown as Accessors)[`set${type}`](0, value, order === 'LE');
        return offset + size;
      },
    });
  }
}

for (const [order, sign] of ['LE', 'BE'].flatMap((order) => [
  [order, ''],
  [order, 'U'],
])) {
  /** The places of a number's bytes, the least significant first. */
  const places = (buffer: Buffer, offset: number, size: number): number[] => {
    viewAt(buffer, offset, size);
    return Array.from({ length: size }, (_, index) => offset + (order === 'LE' ? index : size - 1 - index));
  };
  Object.assign(Buffer.prototype, {
    [`read${sign}Int${order}`](this: Buffer, offset: number, size: number): number {
      const value = places(this, offset, size).reduceRight((sum, at) => sum * 256 + this[at], 0);
      return sign === 'U' ? value : Number(BigInt.asIntN(size * 8, BigInt(value)));
    },
    [`write${sign}Int${order}`](this: Buffer, value: number, offset: number, size: number): number {
      places(this, offset, size).forEach((at, index) => (this[at] = Math.floor(value / 256 ** index)));
      return offset + size;
    },
  });
}

/** An `ArrayBuffer` is shared, and so is a `Uint8Array` that fills its own. All else is copied. */
export function from(source: unknown, offsetOrEncoding?: number | string, length?: number): Buffer {
  if (source instanceof ArrayBuffer) return new Buffer(source, offsetOrEncoding as number, length);
  if (source instanceof Uint8Array && !isBuffer(source) && source.length === source.buffer.byteLength) {
    return new Buffer(source.buffer as ArrayBuffer);
  }
  if (Array.isArray(source)) return new Buffer(source);
  if (typeof source === 'number')
    throw parameterError('The type of "value" must be Buffer, ArrayBuffer, Array or string.');
  return new Buffer(contentOf(source, offsetOrEncoding as string | undefined));
}

export function alloc(size: number, filling?: unknown, encoding?: string): Buffer {
  if (!(size >= 0)) throw parameterError('The type of "size" must be number and the value cannot be negative.');
  return filling === undefined ? new Buffer(size) : new Buffer(size).fill(filling, 0, size, encoding);
}

export function concat(parts: Uint8Array[], length?: number): Buffer {
  const whole = new Buffer(bytes.concat(parts));
  const joined = new Buffer(length ?? whole.length);
  whole.copy(joined);
  return joined;
}

export function compare(one: Uint8Array, other: Uint8Array): number {
  const at = one.findIndex((byte, index) => byte !== other[index]);
  return Math.sign(at < 0 ? one.length - other.length : one[at] - (other[at] ?? -1));
}

export { alloc as allocUninitialized, alloc as allocUninitializedFromPool };
export const byteLength = (value: unknown, encoding?: string): number => contentOf(value, encoding).length;
export const isBuffer = (value: unknown): boolean => value instanceof Buffer;
export const isEncoding = (encoding: string): boolean => ENCODINGS.test(encoding);
export const transcode = (source: Uint8Array, old: string, wanted: string): Buffer =>
  from(from(source).toString(old), wanted);

export class Blob {
  readonly type: string;
  readonly size: number;
  private readonly _content: Uint8Array;

  constructor(sources: unknown[], options?: { type?: string }) {
    this._content = bytes.concat(sources.map((each) => (each instanceof Blob ? each._content : bytes.bytesOf(each))));
    this.size = this._content.length;
    this.type = options?.type ?? '';
  }

  arrayBuffer = asynchronous(() => bytes.bufferOf(this._content));
  text = asynchronous(() => bytes.decode(this._content));

  slice(start?: number, end?: number, type?: string): Blob {
    return new Blob([this._content.subarray(start, end)], { type });
  }
}
openEnded(Blob, '@ohos.buffer.Blob');
openEnded(Buffer, '@ohos.buffer.Buffer');
