/** zlib's `GZip`: a gzip file that is read or written like a plain one. */
import { check } from './checksums';
import { DEFAULT_MEMORY, DEFLATED, Flush, NOTHING, Status, begin, checked, zlibError } from './stream';
import type { Stream } from './stream';
import { closeSync, openSync, readSync, statSync, writeSync } from '../@ohos.file.fs';
import { bufferOf, bytesOf, concat, decode } from '../../core/bytes';
import { isPlatformError, makeAsynchronous } from '../../host/errors';

const GZIP_BITS = 31;
/** The flags of `fs.open`: to read; to create and truncate; to create and append. */
const FLAGS: Readonly<Record<string, number>> = { r: 0, w: 0o1101, a: 0o2101 };
const SEEK_FROM_HERE = 1;
const NEWLINE = 10;

const noFile = (): Error => zlibError(2);
const misuse = (): Error => zlibError(9);
const isGzip = (bytes: Uint8Array): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;

function buffer(given: unknown, length = 0): Uint8Array {
  check(
    given instanceof ArrayBuffer && given.byteLength > 0 && typeof length === 'number' && length <= given.byteLength,
  );
  return bytesOf(given);
}

function character(code: number): Uint8Array {
  check(typeof code === 'number' && code >= 0 && code <= 255);
  return Uint8Array.of(code);
}

export class GZip {
  private _fd: number | undefined;
  private _writes = false;
  /** None for a file that is written plain. */
  private _stream: Stream | undefined;
  private _isDirect = false;
  /** All that a file for reading holds, and what has yet to be read. */
  private _content: Uint8Array = NOTHING;
  private _unread: Uint8Array = NOTHING;
  private _position = 0;
  private _offset = 0;
  private _isPastEnd = false;
  private _error = Status.ok;

  private _open(mode: string, open: (flags: number) => number): void {
    check(typeof mode === 'string');
    const kind = /[rwa]/.exec(mode)?.[0];
    if (!kind || mode.includes('+')) throw noFile();
    try {
      Object.assign(this, new GZip(), { _fd: open(FLAGS[kind]), _writes: kind !== 'r', _isDirect: mode.includes('T') });
      if (kind === 'r') return this._load(this._fd ?? -1);
    } catch (error) {
      throw isPlatformError(error) ? noFile() : error;
    }
    const [level, strategy] = [Number(/\d/.exec(mode)?.[0] ?? -1), 'fhRF'.indexOf(/[fhRF]/.exec(mode)?.[0] ?? '-') + 1];
    if (!this._isDirect) this._stream = begin(true, level, DEFLATED, GZIP_BITS, DEFAULT_MEMORY, strategy);
  }

  private _load(fd: number): void {
    const whole = new ArrayBuffer(__files.size(fd));
    let rest = bytesOf(whole).subarray(0, whole.byteLength && readSync(fd, whole));
    this._isDirect = !isGzip(rest);
    const members = this._isDirect ? [rest] : [];
    this._offset = rest.length;
    while (isGzip(rest) && this._error === Status.ok) {
      const { status, output, left } = begin(false, GZIP_BITS).drain(rest, Flush.none);
      members.push(output);
      rest = rest.subarray(rest.length - left);
      if (status !== Status.end) this._error = status === Status.data ? status : Status.buffer;
    }
    this._unread = this._content = concat(members);
  }

  gzopen(path: string, mode: string): void {
    check(typeof path === 'string');
    this._open(mode, (flags) => openSync(path, flags).fd);
  }

  gzdopen(fd: number, mode: string): void {
    check(typeof fd === 'number');
    this._open(mode, () => (statSync(fd), fd));
  }

  private _require(writes = this._writes, error = misuse): number {
    if (this._fd === undefined || writes !== this._writes) throw error();
    return this._fd;
  }

  private _put(data: Uint8Array, flush = Flush.none): number {
    const [fd, output] = [this._require(true), this._stream?.drain(data, flush).output ?? data];
    if (flush === Flush.finish) this._stream?.call('Reset');
    if (output.length > 0) this._offset += writeSync(fd, bufferOf(output));
    this._position += data.length;
    return data.length;
  }

  private _get(length: number): Uint8Array {
    this._require(false);
    if (this._error === Status.data) throw misuse();
    const taken = this._unread.subarray(0, length);
    [this._unread, this._isPastEnd] = [this._unread.subarray(length), taken.length < length];
    this._position += taken.length;
    return taken;
  }

  private _some(count: number): number {
    if (count > 0) return count;
    throw misuse();
  }

  _close(writes?: boolean): number {
    const fd = this._require(writes, () => zlibError(2 - Status.stream));
    if (this._writes) this._put(NOTHING, Flush.finish);
    this._fd = undefined;
    closeSync(fd);
    return Status.ok;
  }

  gzclose(): number {
    return this._close();
  }

  gzcloser(): number {
    return this._close(false);
  }

  gzclosew(): number {
    return this._close(true);
  }

  gzbuffer(size: number): number {
    check(typeof size === 'number');
    this._require();
    if (this._position > 0 || size >>> 0 >= 2 ** 31) throw misuse();
    return Status.ok;
  }

  gzeof(): number {
    return Number(this._isPastEnd);
  }

  gzdirect(): number {
    return Number(this._isDirect);
  }

  gzclearerr(): void {
    [this._isPastEnd, this._error] = [false, Status.ok];
  }

  gzerror(): object {
    this._require(undefined, () => zlibError(2 - Status.stream));
    return {
      status: this._error,
      statusMsg: { [Status.data]: 'data error', [Status.buffer]: 'unexpected end of file' }[this._error] ?? '',
    };
  }

  gzflush(flush: number): number {
    check(typeof flush === 'number');
    if (this._fd === undefined || !this._writes || flush < 0 || flush > Flush.finish) checked(Status.stream);
    return this._put(NOTHING, flush);
  }

  gzsetparams(level: number, strategy: number): number {
    check(typeof level === 'number' && typeof strategy === 'number');
    if (this._fd === undefined || !this._stream) return checked(Status.stream);
    const FLUSH_BLOCK = 5;
    if (this._position > 0) this._put(NOTHING, FLUSH_BLOCK);
    return checked(this._stream.call('Params', [level, strategy]).status);
  }

  gzwrite(given: ArrayBuffer, length: number): number {
    return this._some(this._put(buffer(given, length ?? NaN).subarray(0, Math.max(length, 0))));
  }

  gzfwrite(given: ArrayBuffer, size: number, count: number): number {
    return this._some(this._put(buffer(given, size * count).subarray(0, Math.max(size * count, 0)))) / size;
  }

  gzputc(code: number): number {
    return (this._put(character(code)), code);
  }

  gzputs(text: string): number {
    check(typeof text === 'string');
    return this._put(bytesOf(text));
  }

  gzprintf(format: string, ...args: unknown[]): number {
    check(typeof format === 'string');
    this._require(true, () => zlibError(2 - Status.stream));
    return this._put(
      bytesOf(format.replace(/%[dfis%]/g, (mark) => (mark === '%%' ? '%' : String(args.shift() ?? mark)))),
    );
  }

  private _fill(room: Uint8Array, length: number): number {
    const taken = this._get(length);
    room.set(taken);
    return taken.length;
  }

  gzread(target: ArrayBuffer): number {
    return this._fill(buffer(target), target.byteLength);
  }

  gzfread(target: ArrayBuffer, size: number, count: number): number {
    return this._some(Math.floor(this._fill(buffer(target, size * count), Math.max(size * count, 0)) / size));
  }

  gzgetc(): number {
    const [code] = this._get(1);
    if (code === undefined) throw misuse();
    return code;
  }

  gzungetc(code: number): number {
    const pushed = character(code);
    this._require(false);
    [this._unread, this._position, this._isPastEnd] = [concat([pushed, this._unread]), this._position - 1, false];
    return code;
  }

  gzgets(target: ArrayBuffer): string {
    const room = buffer(target);
    const length = this._some(
      this._fill(room, Math.min(this._unread.indexOf(NEWLINE) + 1 || Infinity, room.length - 1)),
    );
    room[length] = 0;
    return decode(room.subarray(0, length));
  }

  gztell(): number {
    return (this._require(), this._position);
  }

  gzoffset(): number {
    return (this._require(), this._writes || this._position > 0 ? this._offset : 0);
  }

  _seek(position: number): number {
    this._require();
    if (position < (this._writes ? this._position : 0)) throw misuse();
    if (this._writes) this._put(new Uint8Array(position - this._position));
    [this._unread, this._position, this._isPastEnd] = [this._content.subarray(position), position, false];
    return position;
  }

  gzseek(offset: number, whence: number): number {
    check(typeof offset === 'number' && (whence === 0 || whence === SEEK_FROM_HERE));
    return this._seek(offset + (whence === SEEK_FROM_HERE ? this._position : 0));
  }

  gzrewind(): number {
    return (this._require(false), this._seek(0));
  }
}
makeAsynchronous(
  GZip,
  Object.getOwnPropertyNames(GZip.prototype)
    .filter((name) => name.startsWith('gz'))
    .join(' '),
);
