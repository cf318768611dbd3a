/** Open files, and what is told of a file. */
import { Mode, attempt, fileError, folderOf, modifiedAt, nameOf, pathOf, sizeOf, touch } from './access';
import { check, signMethods } from './arguments';
import type { Span } from './arguments';
import { bytesOf } from '../../core/bytes';
import { makeAsynchronous } from '../../host/errors';
import { openEnded } from '../../host/gap';
import { type Handle, closeHandle, openHandle } from '../../host/handles';

export const ONLY_FOLDER = 0o200000;

const opened = new Map<number, { path: string; mode: number; handle: Handle | undefined }>();
const closed = new WeakSet<File>();

/** One process cannot contend with itself for a lock. */
export class File {
  readonly name: string;

  constructor(
    readonly fd: number,
    readonly path: string,
  ) {
    this.name = nameOf(path);
  }

  getParent(): string {
    return folderOf(this.path);
  }

  lock(): void {}
  tryLock(): void {}
  unlock(): void {}
}
signMethods(File, { getParent: '', lock: 'flag?', tryLock: 'flag?', unlock: '' });
makeAsynchronous(File, 'lock');
openEnded(File, '@ohos.file.fs.File');

export function open(place: string, mode: number = Mode.read): File {
  const path = pathOf(place);
  if (mode & ONLY_FOLDER && (sizeOf(path) ?? -1) >= 0) throw fileError('ENOTDIR');
  const fd = attempt(() => __files.open(path, mode));
  if (mode !== Mode.read) touch(path);
  opened.set(fd, { path, mode, handle: openHandle('files') });
  return new File(fd, path);
}

export function close(file: number | File): void {
  const fd = typeof file === 'number' ? file : file?.fd;
  check(typeof fd === 'number' && !closed.has(file as File));
  attempt(() => __files.close(fd));
  closeHandle(opened.get(fd)?.handle);
  opened.delete(fd);
  if (typeof file !== 'number') closed.add(file);
}

export function seek(fd: number, offset?: number, whence = 0): number {
  return attempt(() => {
    if (offset === undefined) return __files.position(fd, undefined);
    const position = offset + [0, __files.position(fd, undefined), __files.size(fd)][whence];
    if (!(position >= 0)) throw fileError('EINVAL');
    return __files.position(fd, position);
  });
}

/** The copy starts where the original is. On a phone the two go on sharing their position. */
export function duplicate(fd: number): File {
  const position = seek(fd);
  const { path, mode } = opened.get(fd) ?? { path: '', mode: 0 };
  const copy = open(path, mode & ~Mode.truncate);
  seek(copy.fd, position);
  return copy;
}

export function read(fd: number, buffer: ArrayBuffer | Uint8Array, span?: Span): number {
  const target = bytesOf(buffer);
  check((span?.length ?? 0) <= target.length);
  const bytes = new Uint8Array(attempt(() => __files.read(fd, span?.length ?? target.length, span?.offset)));
  target.set(bytes);
  return bytes.length;
}

export function write(fd: number, content: ArrayBuffer | Uint8Array | string, span?: Span): number {
  const isWhole = typeof content === 'string' && span?.length === undefined;
  const bytes = isWhole ? content : bytesOf(content);
  check((span?.length ?? 0) <= bytes.length);
  const part = typeof bytes === 'string' ? bytes : bytes.subarray(0, span?.length);
  return attempt(() => __files.write(fd, part, span?.offset));
}

const FOLDER_BYTES = 4096;

export function stat(file: string | number): object {
  const path = typeof file === 'number' ? (opened.get(file)?.path ?? '') : pathOf(file);
  const size = attempt(() =>
    typeof file === 'number' && sizeOf(path) !== -1 ? __files.size(file) : __files.stat(path),
  );
  const ms = Math.floor(modifiedAt(path));
  const [seconds, nanoseconds] = [Math.floor(ms / 1000), BigInt(ms) * 1_000_000n];
  const is =
    (answer: boolean) =>
    (...args: unknown[]) => (check(args.length === 0), answer);
  const no = is(false);
  return {
    ...{ isBlockDevice: no, isCharacterDevice: no, isFIFO: no, isSocket: no, isSymbolicLink: no },
    ...{
      atime: seconds,
      mtime: seconds,
      ctime: seconds,
      atimeNs: nanoseconds,
      mtimeNs: nanoseconds,
      ctimeNs: nanoseconds,
    },
    ...{ ino: 1n, mode: size < 0 ? 0o770 : 0o660, uid: __host.uid, gid: __host.uid, location: 1 },
    size: size < 0 ? FOLDER_BYTES : size,
    isFile: is(size >= 0),
    isDirectory: is(size < 0),
  };
}
