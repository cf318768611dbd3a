/** zlib's `Zip`. A stream gives its output only once it has all its input; dictionaries, headers and tuning are gaps. */
import { check } from './checksums';
import { bytesOf, concat } from '../../core/bytes';
import { businessError, makeAsynchronous } from '../../host/errors';
import { openEnded } from '../../host/gap';

type Wrapper = 'zlib' | 'gzip' | 'raw';

interface ZStream {
  nextIn?: ArrayBuffer;
  availableIn?: number;
  nextOut?: ArrayBuffer;
  availableOut?: number;
}

interface Stream {
  deflates: boolean;
  /** A stream that inflates may take either of two, by their first byte. */
  wrapper: Wrapper | undefined;
  level: number;
  input: Uint8Array;
  /** What has yet to be handed out. */
  output?: Uint8Array;
  totalOut: number;
}

const Status = { ok: 0, end: 1 };
const FINISH = 4;
const DEFAULT_LEVEL = 6;
const GZIP_MARK = 0x1f;

const streamError = (): Error => businessError(17800004, 'Compression or decompression stream error.');
const dataError = (): Error => businessError(17800005, 'The input data is incorrect.');
const bufferError = (): Error =>
  businessError(17800007, 'The input buffer is incorrect, or the output buffer is too small.');

function levelOf(level: number): number {
  check(typeof level === 'number');
  if (!(level >= -1 && level <= 9)) throw streamError();
  return level < 0 ? DEFAULT_LEVEL : level;
}

function wrapperOf(windowBits: number): Wrapper | undefined {
  check(typeof windowBits === 'number');
  if (windowBits !== 0 && !(Math.abs(windowBits) % 16 >= 8 && windowBits >= -15 && windowBits < 48))
    throw streamError();
  return windowBits < 0 ? 'raw' : windowBits < 16 ? 'zlib' : windowBits < 32 ? 'gzip' : undefined;
}

function part(buffer: ArrayBuffer, length?: number): Uint8Array {
  check(buffer instanceof ArrayBuffer && (length === undefined || typeof length === 'number'));
  return bytesOf(buffer).subarray(0, length);
}

function fill(target: Uint8Array, content: ArrayBuffer | undefined): number {
  if (!content || content.byteLength > target.length) throw bufferError();
  target.set(bytesOf(content));
  return content.byteLength;
}

export class Zip {
  private _stream: Stream | undefined;
  /** The room that the last call left in its output buffer. */
  private _left = 0;

  compress(target: ArrayBuffer, source: ArrayBuffer, length?: number): object {
    return {
      status: Status.ok,
      destLen: fill(part(target), __zip.deflate(part(source, length), 'zlib', DEFAULT_LEVEL)),
    };
  }

  compress2(target: ArrayBuffer, source: ArrayBuffer, level: number, length?: number): object {
    return {
      status: Status.ok,
      destLen: fill(part(target), __zip.deflate(part(source, length), 'zlib', levelOf(level))),
    };
  }

  uncompress(target: ArrayBuffer, source: ArrayBuffer, length?: number): object {
    return this._uncompress(target, source, length);
  }

  private _uncompress(target: ArrayBuffer, source: ArrayBuffer, length?: number): object {
    const [room, [plain, sourceLength] = []] = [part(target), __zip.inflate(part(source, length), 'zlib')];
    if (!plain) throw dataError();
    const destLen = fill(room, plain);
    return { status: Status.ok, destLen, destLength: destLen, sourceLength };
  }

  uncompress2(target: ArrayBuffer, source: ArrayBuffer, length?: number): object {
    return this._uncompress(target, source, length);
  }

  compressBound(length: number): number {
    check(typeof length === 'number');
    return length + (length >> 12) + (length >> 14) + (length >> 25) + 13;
  }

  private _begin(given: ZStream, deflates: boolean, wrapper: Wrapper | undefined, level = 0): number {
    check(typeof given === 'object' && given !== null);
    this._stream = { deflates, wrapper, level, input: new Uint8Array(0), totalOut: 0 };
    return Status.ok;
  }

  deflateInit(given: ZStream, level: number): number {
    return this._begin(given, true, 'zlib', levelOf(level));
  }

  deflateInit2(given: ZStream, level: number, _method: number, windowBits: number): number {
    return this._begin(given, true, wrapperOf(windowBits), levelOf(level));
  }

  inflateInit(given: ZStream): number {
    return this._begin(given, false, 'zlib');
  }

  inflateInit2(given: ZStream, windowBits: number): number {
    return this._begin(given, false, wrapperOf(windowBits));
  }

  private _open(given: ZStream, deflates: boolean): Stream {
    check(typeof given === 'object' && given !== null);
    if (this._stream?.deflates !== deflates) throw streamError();
    return this._stream;
  }

  private _pump(given: ZStream, deflates: boolean, flush: number): number {
    const stream = this._open(given, deflates);
    check(typeof flush === 'number');
    if (!stream.output && given.nextIn) stream.input = concat([stream.input, part(given.nextIn, given.availableIn)]);
    const { input, level, wrapper = input[0] === GZIP_MARK ? 'gzip' : 'zlib' } = stream;
    if (!stream.output) {
      const made = deflates
        ? flush === FINISH && __zip.deflate(input, wrapper, level)
        : __zip.inflate(input, wrapper)?.[0];
      if (!made && flush === FINISH) throw dataError();
      if (!made) return Status.ok;
      stream.output = bytesOf(made);
    }
    if (!given.nextOut) throw streamError();
    const room = part(given.nextOut, given.availableOut);
    const taken = stream.output.subarray(0, room.length);
    room.set(taken);
    [stream.output, stream.totalOut] = [stream.output.subarray(taken.length), stream.totalOut + taken.length];
    this._left = room.length - taken.length;
    return stream.output.length > 0 ? Status.ok : Status.end;
  }

  deflate(given: ZStream, flush: number): number {
    return this._pump(given, true, flush);
  }

  inflate(given: ZStream, flush: number): number {
    return this._pump(given, false, flush);
  }

  getZStream(): object {
    const { input, totalOut = 0 } = this._stream ?? {};
    return { availableIn: 0, totalIn: input?.length ?? 0, availableOut: this._left, totalOut };
  }

  deflateReset(given: ZStream): number {
    const { wrapper, level } = this._open(given, true);
    return this._begin(given, true, wrapper, level);
  }

  inflateReset(given: ZStream): number {
    return this._begin(given, false, this._open(given, false).wrapper);
  }

  deflateEnd(given: ZStream): number {
    this._open(given, true);
    this._stream = undefined;
    return Status.ok;
  }

  inflateEnd(given: ZStream): number {
    this._open(given, false);
    this._stream = undefined;
    return Status.ok;
  }
}
makeAsynchronous(
  Zip,
  'compress compress2 uncompress uncompress2 compressBound deflateInit deflateInit2 inflateInit inflateInit2 deflate ' +
    'inflate getZStream deflateReset inflateReset deflateEnd inflateEnd',
);
openEnded(Zip, '@ohos.zlib.Zip');
