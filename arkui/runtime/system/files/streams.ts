/** The file kit's `Stream` and `RandomAccessFile`. */
import { Mode, fileError } from './access';
import { check, signMethods } from './arguments';
import type { Span } from './arguments';
import { close, read, seek, write } from './descriptors';
import type * as Flows from './flows';
import { atOnce, makeAsynchronous } from '../../host/errors';
import { openEnded } from '../../host/gap';

export const flows = (): typeof Flows => __host.requireRuntime('system/files/flows.ts') as typeof Flows;

const SIGNATURES = { readSync: 'buffer span?', writeSync: 'buffer|text span?' };

/** The `OpenMode` for a mode of `fopen`, such as `r+`. */
export function streamMode(mode: string): number {
  if (!/^[rwa]/.test(mode)) throw fileError('EINVAL');
  const access = mode.includes('+') ? Mode.both : mode[0] === 'r' ? Mode.read : Mode.write;
  return access | (mode[0] === 'w' ? Mode.create | Mode.truncate : mode[0] === 'a' ? Mode.create | Mode.append : 0);
}

export class Stream {
  private _isOpen = true;

  constructor(
    private readonly _fd: number,
    private readonly _mode: number,
  ) {}

  /** `barred` is the mode in which the stream cannot do what is asked. */
  private _ready(barred?: number, span?: Span): number {
    if (!this._isOpen) throw atOnce(fileError('EIO'));
    if ((this._mode & (Mode.write | Mode.both)) === barred) throw fileError('EIO');
    if (span?.offset !== undefined) seek(this._fd, span.offset);
    return this._fd;
  }

  readSync(buffer: ArrayBuffer, span?: Span): number {
    return read(this._ready(Mode.write, span), buffer, { length: span?.length });
  }

  writeSync(content: ArrayBuffer | string, span?: Span): number {
    const fd = this._ready(Mode.read, span);
    if (this._mode & Mode.append) seek(fd, 0, 2);
    return write(fd, content, { length: span?.length });
  }

  /** Nothing is buffered. */
  flushSync(): void {
    this._ready();
  }

  closeSync(): void {
    close(this._ready());
    this._isOpen = false;
  }
}
signMethods(Stream, { ...SIGNATURES, flushSync: '', closeSync: '' });
makeAsynchronous(Stream, 'read write flush close');

export class RandomAccessFile {
  filePointer = 0;

  constructor(
    readonly fd: number,
    private readonly _path: string,
    private readonly _range: { start?: number; end?: number } = {},
  ) {
    check([_range.start ?? 0, _range.end ?? 0].every((offset) => typeof offset === 'number' && offset >= 0));
  }

  getReadStream(): object {
    return new (flows().ReadStream)(this._path, { start: this.filePointer, ...this._range });
  }

  getWriteStream(): object {
    return new (flows().WriteStream)(this._path, { start: this._range.start ?? this.filePointer, mode: Mode.write });
  }

  /** An offset counts from the pointer, which then moves past what was read or written. */
  private _at(span: Span | undefined, work: (span: Span) => number): number {
    const offset = this.filePointer + (span?.offset ?? 0);
    const length = work({ offset, length: span?.length });
    this.filePointer = offset + length;
    return length;
  }

  setFilePointer(position: number): void {
    check(typeof position === 'number');
    this.filePointer = position;
  }

  readSync(buffer: ArrayBuffer, span?: Span): number {
    return this._at(span, (at) => read(this.fd, buffer, at));
  }

  writeSync(content: ArrayBuffer | string, span?: Span): number {
    return this._at(span, (at) => write(this.fd, content, at));
  }

  close(): void {
    close(this.fd);
  }
}
signMethods(RandomAccessFile, { ...SIGNATURES, close: '', getReadStream: '', getWriteStream: '' });
makeAsynchronous(RandomAccessFile, 'read write');
openEnded(RandomAccessFile, '@ohos.file.fs.RandomAccessFile');
