/** `Buffer` and `Blob`. */
import { asynchronous } from '../host/errors';
import { openEnded } from '../host/gap';
import * as bytes from '../core/bytes';
import { checkBytes, checkEncoding, checkSize, checkType, inRange, isEncoding, typeError } from './util/buffer-checks';
import { libraryError } from './util/errors';

export { isEncoding };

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

/** Where a search starts: a negative place counts from the end. */
function startOf(buffer: Buffer, from: unknown, otherwise: number): number {
  if (typeof from !== 'number' || Number.isNaN(from)) return otherwise;
  return from < 0 ? buffer.length + from : from;
}

function sought(value: unknown, from: unknown, encoding?: string): Uint8Array {
  if (!['string', 'number'].includes(typeof value) && !(value instanceof Uint8Array)) {
    throw typeError('value', 'string or number, Buffer, Uint8Array', value);
  }
  return contentOf(value, checkEncoding(typeof from === 'string' ? from : encoding));
}

function swapped(buffer: Buffer, size: number): Buffer {
  if (buffer.length % size) throw libraryError(10200009, `The buffer size must be a multiple of ${size * 8}-bits`);
  for (let at = 0; at < buffer.length; at += size) buffer.subarray(at, at + size).reverse();
  return buffer;
}

export class Buffer extends Uint8Array {
  override toString(encoding?: string, start?: number, end?: number): string {
    const part = bytes.bytesOf(this).subarray(Math.max(start ?? 0, 0), Math.max(end ?? Infinity, 0));
    const name = checkEncoding(encoding);
    if (name === 'hex') return bytes.toHex(part);
    if (name.startsWith('base64')) return bytes.toBase64(part, name === 'base64url');
    if (SINGLE_BYTE.test(name)) return Array.from(part, (byte) => String.fromCharCode(byte)).join('');
    return /16|ucs/.test(name)
      ? bytes.decode(part.subarray(0, part.length & ~1), 'utf-16le')
      : bytes.decode(part, name);
  }

  toJSON(): object {
    return { type: 'Buffer', data: [...this] };
  }

  /** The encoding may take the place of the offset or of the length. */
  write(text: string, ...rest: unknown[]): number {
    checkType('str', text, 'string');
    const named = rest.findIndex((each) => typeof each === 'string');
    const [from, most] = (named < 0 ? rest : rest.slice(0, named)) as (number | undefined)[];
    const offset = inRange('offset', from ?? 0, 0, Math.max(this.length - 1, 0));
    const length = Math.min(inRange('length', most ?? this.length, 0, this.length), this.length - offset);
    const content = parse(text, checkEncoding(rest[named])).subarray(0, length);
    this.set(content, offset);
    return content.length;
  }

  override fill(value: unknown, from?: number, to?: number, encoding?: string): this {
    if (this.length === 0) return this;
    if (typeof from === 'string') return this.fill(value, 0, this.length, from);
    if (typeof to === 'string') return this.fill(value, from, this.length, to);
    const [start, end] = [inRange('offset', from ?? 0, 0, 2 ** 32), inRange('end', to ?? this.length, 0, this.length)];
    const pattern = contentOf(value ?? 0, checkEncoding(encoding));
    for (let at = start; at < end && pattern.length > 0; at++) this[at] = pattern[(at - start) % pattern.length];
    return this;
  }

  override indexOf(value: unknown, from?: number, encoding?: string): number {
    const [wanted, start] = [sought(value, from, encoding), startOf(this, from, 0)];
    return this.findIndex((_, at) => at >= start && wanted.every((byte, offset) => this[at + offset] === byte));
  }

  override lastIndexOf(value: unknown, from?: number, encoding?: string): number {
    const [wanted, start] = [sought(value, from, encoding), startOf(this, from, this.length)];
    return this.findLastIndex((_, at) => at <= start && wanted.every((byte, offset) => this[at + offset] === byte));
  }

  override includes(value: unknown, from?: number, encoding?: string): boolean {
    return this.indexOf(value, from, encoding) >= 0;
  }

  copy(target: Uint8Array, targetStart?: number, start?: number, end?: number): number {
    checkBytes('target', target);
    const at = inRange('targetStart', targetStart ?? 0, 0);
    const whole = this.subarray(inRange('sourceStart', start ?? 0, 0), inRange('sourceEnd', end ?? this.length, 0));
    const part = whole.subarray(0, Math.max(target.length - at, 0));
    if (part.length > 0) target.set(part, at);
    return part.length;
  }

  compare(other: Uint8Array, otherStart?: number, otherEnd?: number, start?: number, end?: number): number {
    checkBytes('target', other);
    const part = (whole: Uint8Array, name: string, from = 0, to = whole.length): Uint8Array =>
      whole.subarray(
        inRange(`${name}Start`, from ?? 0, 0, 2 ** 32),
        inRange(`${name}End`, to ?? whole.length, 0, whole.length),
      );
    const theirs = part(other, 'target', otherStart, otherEnd);
    return compare(part(this, 'source', start, end), theirs);
  }

  equals(other: Uint8Array): boolean {
    checkBytes('otherBuffer', other);
    return compare(this, other) === 0;
  }

  swap16(): Buffer {
    return swapped(this, 2);
  }

  swap32(): Buffer {
    return swapped(this, 4);
  }

  swap64(): Buffer {
    return swapped(this, 8);
  }
}

function viewAt(buffer: Buffer, offset: number | null, size: number): DataView {
  return new DataView(buffer.buffer, buffer.byteOffset + inRange('offset', offset ?? 0, 0, buffer.length - size), size);
}

function checkValue(value: number, type: string, size: number): void {
  if (type.startsWith('Float')) return checkType('value', value, 'number');
  const count = 1n << BigInt(size * 8);
  const ends = /ui/i.test(type) ? [0n, count - 1n] : [-count / 2n, count / 2n - 1n];
  const [least, most] = type.startsWith('Big') ? ends : ends.map(Number);
  inRange('value', value, least, most);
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
      [`write${name}${order}`](this: Buffer, value: number, offset = 0): number {
        checkValue(value, type, size);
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
    viewAt(buffer, offset, inRange('byteLength', size, 1, 6));
    return Array.from({ length: size }, (_, index) => offset + (order === 'LE' ? index : size - 1 - index));
  };
  Object.assign(Buffer.prototype, {
    [`read${sign}Int${order}`](this: Buffer, offset: number, size: number): number {
      const value = places(this, offset, size).reduceRight((sum, at) => sum * 256 + this[at], 0);
      return sign === 'U' ? value : Number(BigInt.asIntN(size * 8, BigInt(value)));
    },
    [`write${sign}Int${order}`](this: Buffer, value: number, offset: number, size: number): number {
      const bytesAt = places(this, offset, size);
      checkValue(value, `${sign}Int`, size);
      bytesAt.forEach((at, index) => (this[at] = Math.floor(value / 256 ** index)));
      return offset + size;
    },
  });
}

/** An `ArrayBuffer` is shared, and so is a `Uint8Array` that fills its own. All else is copied. */
export function from(source: unknown, offsetOrEncoding?: number | string, length?: number): Buffer {
  if (source instanceof ArrayBuffer || source instanceof SharedArrayBuffer) {
    const offset = inRange('byteOffset', Number(offsetOrEncoding) || 0, 0, source.byteLength);
    const most = source.byteLength - offset;
    return new Buffer(source as ArrayBuffer, offset, inRange('length', length || most, 0, most));
  }
  if (source instanceof Uint8Array && !isBuffer(source) && source.length === source.buffer.byteLength) {
    return new Buffer(source.buffer as ArrayBuffer);
  }
  if (Array.isArray(source)) return new Buffer(source);
  if (typeof source === 'string') return new Buffer(parse(source, checkEncoding(offsetOrEncoding)));
  const holder = source as { [Symbol.toPrimitive]?: (hint: string) => unknown } | null;
  const plain: unknown =
    typeof holder === 'object' ? (holder?.[Symbol.toPrimitive]?.('string') ?? holder?.valueOf()) : 0;
  if (typeof plain === 'string') return from(plain, offsetOrEncoding || undefined);
  if (typeof plain !== 'object')
    throw typeError('value', 'Buffer or ArrayBuffer, Array, Array-like, string, object', source);
  return new Buffer(bytes.bytesOf(source));
}

export function alloc(size: number, filling?: unknown, encoding?: string): Buffer {
  const made = new Buffer(checkSize(size));
  return filling === undefined ? made : made.fill(filling, 0, made.length, encoding);
}

export function concat(parts: Uint8Array[], length?: number): Buffer {
  if (!Array.isArray(parts)) throw typeError('list', 'Array', parts);
  const whole = new Buffer(bytes.concat(parts));
  const joined = new Buffer(inRange('totalLength', length ?? whole.length, 0, 2 ** 32));
  whole.copy(joined);
  return joined;
}

export function compare(one: Uint8Array, other: Uint8Array): number {
  checkBytes('buf1', one);
  checkBytes('buf2', other);
  const at = one.findIndex((byte, index) => byte !== other[index]);
  return Math.sign(at < 0 ? one.length - other.length : one[at] - (other[at] ?? -1));
}

export { alloc as allocUninitialized, alloc as allocUninitializedFromPool };
export const isBuffer = (value: unknown): boolean => value instanceof Buffer;

export function byteLength(value: unknown, encoding?: string): number {
  if (typeof value === 'string') return parse(value, isEncoding(encoding) ? encoding : undefined).length;
  const length = (value as ArrayBuffer | undefined)?.byteLength;
  if (length === undefined) throw typeError('string', 'string or Buffer, ArrayBuffer', value);
  return length;
}

export function transcode(source: Uint8Array, old: string, wanted: string): Buffer {
  checkBytes('source', source);
  checkType('fromEnc', old, 'string');
  checkType('toEnc', wanted, 'string');
  return from(from(source).toString(old), wanted);
}

export class Blob {
  readonly type: string;
  readonly size: number;
  private readonly _content: Uint8Array;

  constructor(sources: unknown[], options?: { type?: string }) {
    if (!Array.isArray(sources)) throw typeError('sources', 'Iterable', sources);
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
