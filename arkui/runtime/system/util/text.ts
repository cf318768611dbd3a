/** `util`'s text and Base64 coders. */
import { businessError, makeAsynchronous } from '../../host/errors';
import { bytesOf, concat, decode, encode, fromBase64, toBase64 } from '../../core/bytes';

/** How many bytes at the end begin a UTF-8 character without finishing it. */
function unfinished(bytes: Uint8Array): number {
  for (let count = 1; count <= Math.min(3, bytes.length); count++) {
    const leadingOnes = Math.clz32(~(bytes[bytes.length - count] << 24));
    if (leadingOnes !== 1) return leadingOnes > count ? count : 0;
  }
  return 0;
}

export class TextDecoder {
  readonly fatal: boolean;
  readonly ignoreBOM: boolean;
  private _held: Uint8Array = new Uint8Array(0);

  readonly encoding: string;

  constructor(encoding?: string, options?: { fatal?: boolean; ignoreBOM?: boolean }) {
    this.encoding = encoding ?? 'utf-8';
    this.fatal = options?.fatal === true;
    this.ignoreBOM = options?.ignoreBOM === true;
  }

  static create(...args: ConstructorParameters<typeof TextDecoder>): TextDecoder {
    return new TextDecoder(...args);
  }

  /** Unlike the web's option of that name, `ignoreBOM` drops the mark. */
  decodeToString(input: Uint8Array, options?: { stream?: boolean }): string {
    const text = this._decode(input, options);
    return this.ignoreBOM ? text.replace(/^\ufeff/, '') : text;
  }

  private _decode(input: Uint8Array, options?: { stream?: boolean }): string {
    const bytes = this._held.length > 0 ? concat([this._held, bytesOf(input)]) : bytesOf(input);
    const end = bytes.length - (options?.stream && /^utf-?8$/i.test(this.encoding) ? unfinished(bytes) : 0);
    this._held = bytes.slice(end);
    return decode(bytes.subarray(0, end), this.encoding);
  }

  /** The older calls keep the mark, and hand over a C string, which ends at its first NUL. */
  decodeWithStream(input: Uint8Array, options?: { stream?: boolean }): string {
    return this._decode(input, options).split('\0', 1)[0];
  }

  decode(input: Uint8Array): string {
    return this.decodeWithStream(input);
  }
}

export class TextEncoder {
  readonly encoding: string;

  constructor(encoding?: string) {
    this.encoding = encoding ?? 'utf-8';
  }

  static create(encoding?: string): TextEncoder {
    return new TextEncoder(encoding);
  }

  encode(text = ''): Uint8Array {
    return encode(String(text), this.encoding);
  }

  encodeInto(text?: string, target?: Uint8Array): unknown {
    if (target) return this.encodeIntoUint8Array(text ?? '', target);
    // The platform documents this, and apps crash on it.
    return (text ?? '') === '' ? undefined : this.encode(text);
  }

  encodeIntoUint8Array(text: string, target: Uint8Array): { read: number; written: number } {
    const fitting = this.encode(text).subarray(0, target.length);
    const bytes = fitting.subarray(0, fitting.length - unfinished(fitting));
    target.set(bytes);
    return { read: decode(bytes, this.encoding).length, written: bytes.length };
  }
}

export class StringDecoder {
  private readonly _decoder: TextDecoder;

  constructor(encoding?: string) {
    this._decoder = new TextDecoder(encoding);
  }

  write(chunk: string | Uint8Array): string {
    return this._decoder.decodeToString(bytesOf(chunk), { stream: true });
  }

  end(chunk: string | Uint8Array = ''): string {
    return this._decoder.decodeToString(bytesOf(chunk));
  }
}

/** Bits of `util.Type`. */
const [MIME, URL_SAFE] = [1, 2];

export class Base64Helper {
  encodeToStringSync(bytes: Uint8Array, type = 0): string {
    const text = toBase64(bytesOf(bytes), (type & URL_SAFE) !== 0);
    return type & MIME ? text.replace(/.{76}(?=.)/g, '$&\r\n') : text;
  }

  encodeSync(bytes: Uint8Array, type?: number): Uint8Array {
    return encode(this.encodeToStringSync(bytes, type));
  }

  decodeSync(source: Uint8Array | string): Uint8Array {
    const text = typeof source === 'string' ? source : decode(source);
    if (/[^\w\s+/=-]/.test(text)) throw businessError(401, 'The input string contains unsupported characters');
    return fromBase64(text);
  }
}
makeAsynchronous(Base64Helper, 'encode encodeToString decode');
