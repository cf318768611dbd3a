/** Files as the streams of `util.stream`, and `AtomicFile`, which writes through one. */
import { Mode, attempt, fileError, folderOf, nameOf, readAll, sizeOf } from './access';
import { check } from './arguments';
import { close, open, read, seek, write } from './descriptors';
import type { File } from './descriptors';
import { rename } from './folders';
import { Readable, Writable } from '../@ohos.util.stream';
import { bufferOf } from '../../core/bytes';
import { parameterError } from '../../host/errors';

interface Options {
  start?: number;
  end?: number;
  mode?: number;
}

function openAt(path: string, mode: number, { start = 0 }: Options): File {
  check(typeof path === 'string' && typeof start === 'number');
  const file = open(path, mode);
  seek(file.fd, start);
  return file;
}

export class ReadStream extends Readable {
  bytesRead = 0;
  private _file: File | undefined;

  constructor(
    readonly path: string,
    private readonly _options: Options = {},
  ) {
    super();
    this._file = openAt(path, Mode.read, _options);
  }

  override doRead(size: number): void {
    const left = this._file ? (this._options.end ?? Infinity) - seek(this._file.fd) : 0;
    const piece = new Uint8Array(Math.max(Math.min(size, left), 0));
    const length = this._file ? read(this._file.fd, piece) : 0;
    this.bytesRead += length;
    this.push(length > 0 ? piece.subarray(0, length) : null);
  }

  seek(offset: number, whence?: number): number {
    check(typeof offset === 'number');
    return seek(this._file?.fd ?? -1, offset, whence);
  }

  close(): void {
    if (this._file) close(this._file);
    this._file = undefined;
  }
}

export class WriteStream extends Writable {
  bytesWritten = 0;
  private _file: File | undefined;

  constructor(
    readonly path: string,
    options: Options = {},
  ) {
    super();
    this._file = openAt(path, options.mode ?? Mode.write | Mode.create | Mode.truncate, options);
  }

  override doWrite(chunk: string | Uint8Array, _encoding: string, done: (error?: unknown) => void): void {
    if (this._file) this.bytesWritten += write(this._file.fd, chunk);
    done(this._file ? undefined : fileError('EBADF'));
  }

  seek = ReadStream.prototype.seek;
  close = ReadStream.prototype.close;
}

/** What is written goes to another file, which takes this one's place only when it is whole. */
export class AtomicFile {
  private _draft: WriteStream | undefined;

  constructor(private readonly _path: string) {
    if (typeof _path !== 'string') throw parameterError('The path must be a string.');
  }

  getBaseFile = (): File => open(this._path);
  openRead = (): ReadStream => new ReadStream(this._path);
  readFully = (): ArrayBuffer => bufferOf(readAll(this._path));
  delete = (): void => attempt(() => __files.remove(this._path));

  startWrite(): WriteStream {
    if (!this._path || sizeOf(folderOf(this._path)) !== -1) throw fileError('ENOENT');
    const mark = __host.random().toString(36).slice(2, 8);
    return (this._draft = new WriteStream(`${folderOf(this._path)}/${nameOf(this._path)}_${mark}`));
  }

  private _closeDraft(): string {
    const draft = this._draft;
    if (!draft) throw fileError('ENOENT');
    draft.close();
    this._draft = undefined;
    return draft.path;
  }

  finishWrite(): void {
    rename(this._closeDraft(), this._path);
  }

  failWrite(): void {
    const draft = this._closeDraft();
    attempt(() => __files.remove(draft));
  }
}
