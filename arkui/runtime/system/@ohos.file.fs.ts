/** Files and folders in the app's sandbox. */
import { decode } from '../core/bytes';
import { after } from '../host/clock';
import { asynchronous, atOnce, businessError } from '../host/errors';
import { keep, recall } from './data/kept';
import { Mode, attempt, fileError, pathOf, readAll, sizeOf, touch, withFile, writeAll } from './files/access';
import { check, taking } from './files/arguments';
import type { Span } from './files/arguments';
import * as files from './files/descriptors';
import * as folders from './files/folders';
import type * as Watching from './files/watching';
import { RandomAccessFile, flows, Stream, streamMode } from './files/streams';

export const OpenMode = {
  READ_ONLY: Mode.read,
  WRITE_ONLY: Mode.write,
  READ_WRITE: Mode.both,
  CREATE: Mode.create,
  TRUNC: Mode.truncate,
  APPEND: Mode.append,
  NONBLOCK: 0o4000,
  DIR: files.ONLY_FOLDER,
  NOFOLLOW: 0o400000,
  SYNC: 0o4010000,
};

let watching: typeof Watching | undefined;

const exists = (path: string): boolean => sizeOf(pathOf(path)) !== undefined;

export const openSync = taking('text count?', files.open);
export const closeSync = taking('count|object', files.close);
export const dup = taking('count', files.duplicate);
export const readSync = taking('count buffer span?', files.read);
export const writeSync = taking('count buffer|text span?', files.write);
export const lseek = taking('count number count?', files.seek);
export const statSync = taking('text|count', files.stat);
export const accessSync = taking('text count? count?', exists);
export const renameSync = taking('text text', folders.rename);
export const listFileSync = taking('text object?', folders.list);
export const copyDirSync = taking('text text count?', folders.copyFolder);
export const moveDirSync = taking('text text count?', folders.moveFolder);
export const fsyncSync = taking('number', (fd: number): void => void attempt(() => __files.size(fd)));

export const readTextSync = taking('text span?', (path: string, span?: Span): string => {
  const start = span?.offset ?? 0;
  if (sizeOf(pathOf(path)) === -1) throw fileError('EISDIR');
  check(start <= (sizeOf(pathOf(path)) ?? Infinity));
  return decode(readAll(path).subarray(start, span?.length === undefined ? undefined : start + span.length));
});

export const readLinesSync = taking('text span?', (path: string): object =>
  (readTextSync(path).match(/[^\n]*\n|[^\n]+/g) ?? []).values(),
);

export const mkdirSync = taking('text any?', (path: string, recursive?: boolean): void => {
  if (exists(path)) throw fileError('EEXIST');
  attempt(() => __files.makeFolder(pathOf(path), recursive === true));
});

export const mkdtempSync = taking('text', (prefix: string): string => {
  if (!prefix.endsWith('XXXXXX')) throw fileError('EINVAL');
  const path = prefix.replace(/X{6}$/, () => __host.random().toString(36).slice(2, 8));
  mkdirSync(path);
  return path;
});

export const rmdirSync = taking('text', (path: string): void => {
  if ((sizeOf(pathOf(path)) ?? -1) >= 0) throw fileError('ENOTDIR');
  attempt(() => __files.remove(pathOf(path)));
});

export const unlinkSync = taking('text', (path: string): void => {
  if (folders.isFolder(pathOf(path))) throw fileError('EISDIR');
  attempt(() => __files.remove(pathOf(path)));
});

/** Mode 1 refuses to overwrite. */
export const moveFileSync = taking('text text count?', (from: string, to: string, mode: number = 0): void => {
  check(mode <= 1 && !folders.isFolder(from) && !folders.isFolder(to));
  if (mode === 1 && exists(to)) throw fileError('EEXIST');
  folders.rename(from, to);
});

export const copyFileSync = taking(
  'text|count text|count count?',
  (from: unknown, to: unknown, mode?: number): void => {
    check(!mode);
    writeAll(to, readAll(from));
  },
);

export const truncateSync = taking('text|count number?', (file: string | number, length: number = 0): void => {
  withFile(file, Mode.both, (fd) => __files.truncate(fd, length));
});

export const utimes = taking('text count', (path: string, time: number): void => {
  files.stat(path);
  touch(pathOf(path), time);
  watching?.tell(pathOf(path), watching.Event.attributes);
});

export const setxattrSync = taking('text text text', (path: string, key: string, value: string): void => {
  files.stat(path);
  if (!key.startsWith('user.')) throw businessError(13900042, 'Unknown error');
  keep(`attribute ${pathOf(path)} ${key}`, value);
});

export const getxattrSync = taking('text text', (path: string, key: string): string =>
  recall(`attribute ${pathOf(path)} ${key}`, ''),
);

export const createStreamSync = taking('text text', (path: string, mode: string): object =>
  fdopenStreamSync(files.open(path, streamMode(mode)).fd, mode),
);

export const fdopenStreamSync = taking('count text', (fd: number, mode: string): object => {
  files.seek(fd);
  return new Stream(fd, streamMode(mode));
});

export const createRandomAccessFileSync = taking(
  'text|object count? object?',
  (file: string | files.File, mode?: number, range?: object) => {
    check(typeof file === 'string' || typeof file?.fd === 'number');
    const { fd, path } = typeof file === 'string' ? files.open(file, mode) : files.duplicate(file.fd);
    return new RandomAccessFile(fd, path, range);
  },
);

export const createReadStream = (path: string, options?: object): object =>
  new (flows().ReadStream)(path, options || {});
export const createWriteStream = (path: string, options?: object): object =>
  new (flows().WriteStream)(path, options || {});

export function AtomicFile(path: string): object {
  return new (flows().AtomicFile)(path);
}

export const createWatcher = taking('text count any', (path: string, events: number, listener: () => void): object => {
  watching ??= __host.requireRuntime('system/files/watching.ts') as typeof Watching;
  return new watching.Watcher(path, events, listener);
});

interface CopyOptions {
  progressListener?: (progress: { processedSize: number; totalSize: number }) => void;
}

/** A file or a folder, each named by a URI. What is there already is overwritten. */
function copyWhole(fromUri: string, toUri: string, options?: CopyOptions | null): void {
  const isListener = typeof (options?.progressListener ?? copyWhole) === 'function';
  if (typeof fromUri !== 'string' || typeof toUri !== 'string' || typeof (options ?? {}) !== 'object' || !isListener)
    throw atOnce(businessError(401, 'The input parameter is invalid'));
  const [from, to] = [pathOf(fromUri), pathOf(toUri)];
  if (!exists(from)) throw fileError('EINVAL');
  const inner = folders.isFolder(from) ? folders.list(from, { recursion: true }) : [''];
  const totalSize = inner.reduce((sum, name) => sum + (sizeOf(from + name) ?? 0), 0);
  if (folders.isFolder(from) && folders.isFolder(to)) folders.copyFolder(from, to, 1);
  else if (folders.transfer(from, to, true, false).length > 0) throw fileError('EINVAL');
  after(0, () => options?.progressListener?.({ processedSize: totalSize, totalSize }));
}

export { statSync as lstatSync, fsyncSync as fdatasyncSync };
export const access = asynchronous(accessSync);
export const close = asynchronous(closeSync);
export const copy = asynchronous(copyWhole);
export const copyDir = asynchronous(copyDirSync);
export const copyFile = asynchronous(copyFileSync);
export const createRandomAccessFile = asynchronous(createRandomAccessFileSync);
export const createStream = asynchronous(createStreamSync);
export const fdatasync = asynchronous(fsyncSync);
export const fdopenStream = asynchronous(fdopenStreamSync);
export const fsync = asynchronous(fsyncSync);
export const getxattr = asynchronous(getxattrSync);
export const listFile = asynchronous(listFileSync);
export const lstat = asynchronous(statSync);
export const mkdir = asynchronous(mkdirSync);
export const mkdtemp = asynchronous(mkdtempSync);
export const moveDir = asynchronous(moveDirSync);
export const moveFile = asynchronous(moveFileSync);
export const open = asynchronous(openSync);
export const read = asynchronous(readSync);
export const readLines = asynchronous(readLinesSync);
export const readText = asynchronous(readTextSync);
export const rename = asynchronous(renameSync);
export const rmdir = asynchronous(rmdirSync);
export const setxattr = asynchronous(setxattrSync);
export const stat = asynchronous(statSync);
export const truncate = asynchronous(truncateSync);
export const unlink = asynchronous(unlinkSync);
export const write = asynchronous(writeSync);
