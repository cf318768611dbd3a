/** Files and folders in the app's sandbox. */
import { asynchronous } from '../host/errors';
import { openEnded } from '../host/gap';
import { bytesOf, decode } from '../core/bytes';
import { Mode, attempt, fileError, folderOf, modifiedAt, nameOf, pathOf } from './files/access';
import { readAll, sizeOf, touch, withFile, writeAll } from './files/access';
import type * as Streams from './files/streams';

export const OpenMode = {
  READ_ONLY: Mode.read,
  WRITE_ONLY: Mode.write,
  READ_WRITE: Mode.both,
  CREATE: Mode.create,
  TRUNC: Mode.truncate,
  APPEND: Mode.append,
  NONBLOCK: 0o4000,
  DIR: 0o200000,
  NOFOLLOW: 0o400000,
  SYNC: 0o4010000,
};

export interface Span {
  offset?: number;
  length?: number;
  encoding?: string;
}

const paths = new Map<number, string>();

/** One process cannot contend with itself for a lock. */
class File {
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

  lock = asynchronous(() => undefined);
  tryLock(): void {}
  unlock(): void {}
}
openEnded(File, '@ohos.file.fs.File');

export function openSync(place: string, mode: number = Mode.read): File {
  const path = pathOf(place);
  const fd = attempt(() => __files.open(path, mode));
  if (mode !== Mode.read) touch(path);
  paths.set(fd, path);
  return new File(fd, path);
}

export function closeSync(file: number | File): void {
  const fd = typeof file === 'number' ? file : file?.fd;
  attempt(() => __files.close(fd));
  paths.delete(fd);
}

export function dup(fd: number): File {
  return openSync(paths.get(fd) as string, Mode.both);
}

export function readSync(fd: number, buffer: ArrayBuffer | Uint8Array, span?: Span): number {
  const target = bytesOf(buffer);
  if ((span?.length ?? 0) > target.length) throw fileError('EINVAL');
  const bytes = new Uint8Array(attempt(() => __files.read(fd, span?.length ?? target.length, span?.offset)));
  target.set(bytes);
  return bytes.length;
}

export function writeSync(fd: number, content: ArrayBuffer | Uint8Array | string, span?: Span): number {
  const whole = typeof content === 'string' && span?.length === undefined;
  return attempt(() => __files.write(fd, whole ? content : bytesOf(content).subarray(0, span?.length), span?.offset));
}

export function readTextSync(path: string, span?: Span): string {
  const start = span?.offset ?? 0;
  return decode(readAll(path).subarray(start, span?.length === undefined ? undefined : start + span.length));
}

export function readLinesSync(path: string): object {
  const lines = readTextSync(path).match(/[^\n]*\n|[^\n]+/g) ?? [];
  return lines.values();
}

export function statSync(file: string | number): object {
  const size = attempt(() => (typeof file === 'number' ? __files.size(file) : __files.stat(pathOf(file))));
  const seconds = Math.floor(modifiedAt(typeof file === 'number' ? (paths.get(file) ?? '') : pathOf(file)) / 1000);
  const no = (): boolean => false;
  const kinds = { isBlockDevice: no, isCharacterDevice: no, isFIFO: no, isSocket: no, isSymbolicLink: no };
  const times = { atime: seconds, mtime: seconds, ctime: seconds };
  const owner = { ino: 1n, mode: 0o660, uid: __host.uid, gid: __host.uid, location: 1 };
  return {
    ...kinds,
    ...times,
    ...owner,
    size: size < 0 ? 4096 : size,
    isFile: () => size >= 0,
    isDirectory: () => size < 0,
  };
}

export function accessSync(path: string): boolean {
  return sizeOf(pathOf(path)) !== undefined;
}

export function mkdirSync(path: string, recursive = false): void {
  if (accessSync(path)) throw fileError('EEXIST');
  attempt(() => __files.makeFolder(pathOf(path), recursive === true));
}

export function mkdtempSync(prefix: string): string {
  const path = prefix.replace(/X{6}$/, () => __host.random().toString(36).slice(2, 8));
  mkdirSync(path);
  return path;
}

export function rmdirSync(path: string): void {
  if ((sizeOf(pathOf(path)) ?? -1) >= 0) throw fileError('ENOTDIR');
  attempt(() => __files.remove(pathOf(path)));
}

export function unlinkSync(path: string): void {
  if (sizeOf(pathOf(path)) === -1) throw fileError('EISDIR');
  attempt(() => __files.remove(pathOf(path)));
}

export function renameSync(from: string, to: string): void {
  attempt(() => __files.rename(pathOf(from), pathOf(to)));
  touch(pathOf(to), modifiedAt(pathOf(from)));
}

/** Mode 1 refuses to overwrite. */
export function moveFileSync(from: string, to: string, mode = 0): void {
  if (mode === 1 && accessSync(to)) throw fileError('EEXIST');
  renameSync(from, to);
}

export function copyFileSync(from: string | number, to: string | number): void {
  writeAll(to, readAll(from));
}

/** Puts the folder `from` itself inside `into`. */
export function copyDirSync(from: string, into: string): void {
  const target = `${into}/${nameOf(from.replace(/\/$/, ''))}`;
  if (target.startsWith(`${from}/`)) throw fileError('EINVAL');
  if (!accessSync(target)) mkdirSync(target);
  for (const name of listFileSync(from)) {
    if (sizeOf(`${from}/${name}`) === -1) copyDirSync(`${from}/${name}`, target);
    else copyFileSync(`${from}/${name}`, `${target}/${name}`);
  }
}

export function moveDirSync(from: string, into: string): void {
  copyDirSync(from, into);
  rmdirSync(from);
}

export function truncateSync(file: string | number, length = 0): void {
  withFile(file, Mode.both, (fd) => __files.truncate(fd, length));
}

export function lseek(fd: number, offset: number, whence = 0): number {
  return attempt(() => __files.position(fd, offset + [0, __files.position(fd, undefined), __files.size(fd)][whence]));
}

export function fsyncSync(fd: number): void {
  attempt(() => __files.size(fd));
}

export function utimes(path: string, time: number): void {
  touch(pathOf(path), time);
}

interface Listing {
  recursion?: boolean;
  listNum?: number;
  filter?: { suffix?: string[]; displayName?: string[]; fileSizeOver?: number };
}

/** With `recursion`, it lists only files, each by its path from the folder with a leading slash. */
export function listFileSync(place: string, { recursion, listNum, filter }: Listing = {}): string[] {
  const folder = pathOf(place);
  const list = (inner: string): string[] => attempt(() => __files.list(folder + inner));
  const walk = (inner: string): string[] =>
    list(inner).flatMap((name) =>
      sizeOf(`${folder}${inner}/${name}`) === -1 ? walk(`${inner}/${name}`) : `${inner}/${name}`,
    );
  const glob = (pattern: string): RegExp => new RegExp(`^${pattern.replace(/[^\w*]/g, '\\$&').replaceAll('*', '.*')}$`);
  const wanted = (name: string): boolean =>
    (!filter?.suffix?.length || filter.suffix.some((suffix) => name.endsWith(suffix))) &&
    (!filter?.displayName?.length || filter.displayName.some((pattern) => glob(pattern).test(nameOf(name)))) &&
    (filter?.fileSizeOver === undefined || (sizeOf(`${folder}/${name}`) ?? 0) > filter.fileSizeOver);
  return (recursion ? walk('') : list('')).filter(wanted).slice(0, listNum || undefined);
}

const streams = (): typeof Streams => __host.requireRuntime('system/files/streams.ts') as typeof Streams;

export function createStreamSync(path: string, mode: string): object {
  const access = mode.includes('+') ? Mode.both : mode.startsWith('r') ? Mode.read : Mode.write;
  const start = mode.startsWith('w')
    ? Mode.create | Mode.truncate
    : mode.startsWith('a')
      ? Mode.create | Mode.append
      : 0;
  return fdopenStreamSync(openSync(path, access | start).fd);
}

export function fdopenStreamSync(fd: number): object {
  return new (streams().Stream)(fd);
}

export function createRandomAccessFileSync(file: string | File, mode?: number): object {
  return new (streams().RandomAccessFile)(typeof file === 'string' ? openSync(file, mode).fd : dup(file.fd).fd);
}

export { statSync as lstatSync, fsyncSync as fdatasyncSync };
export const access = asynchronous(accessSync);
export const close = asynchronous(closeSync);
export const copy = asynchronous(copyFileSync);
export const copyDir = asynchronous(copyDirSync);
export const copyFile = asynchronous(copyFileSync);
export const createRandomAccessFile = asynchronous(createRandomAccessFileSync);
export const createStream = asynchronous(createStreamSync);
export const fdatasync = asynchronous(fsyncSync);
export const fdopenStream = asynchronous(fdopenStreamSync);
export const fsync = asynchronous(fsyncSync);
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
export const stat = asynchronous(statSync);
export const truncate = asynchronous(truncateSync);
export const unlink = asynchronous(unlinkSync);
export const write = asynchronous(writeSync);
