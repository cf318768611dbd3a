/** The sandbox's files, with the error codes of the file kit. */
import { now } from '../../host/clock';
import { businessError, isPlatformError } from '../../host/errors';

export const Mode = { read: 0, write: 0o1, both: 0o2, create: 0o100, truncate: 0o1000, append: 0o2000 };

const ERRORS: Readonly<Record<string, [number, string]>> = {
  ENOENT: [13900002, 'No such file or directory'],
  EIO: [13900005, 'I/O error'],
  EBADF: [13900008, 'Bad file descriptor'],
  EACCES: [13900012, 'Permission denied'],
  EEXIST: [13900015, 'File exists'],
  ENOTDIR: [13900018, 'Not a directory'],
  EISDIR: [13900019, 'Is a directory'],
  EINVAL: [13900020, 'Invalid argument'],
  EMFILE: [13900022, 'Too many open files'],
  ENOSPC: [13900025, 'No space left on device'],
  ENAMETOOLONG: [13900030, 'File name too long'],
  ENOTEMPTY: [13900032, 'Directory not empty'],
};

/** Anything that is no `errno` is an argument that the natives could not take. */
export function fileError(errno: string): Error {
  return businessError(...(ERRORS[errno] ?? ERRORS.EINVAL));
}

/** Calls a native of `__files`. */
export function attempt<T>(call: () => T): T {
  try {
    return call();
  } catch (error) {
    throw isPlatformError(error) ? error : fileError((error as Error).message);
  }
}

/** The path behind a path or a `file://` URI. */
export function pathOf(place: unknown): string {
  if (typeof place !== 'string') throw fileError('EINVAL');
  const uri = /^file:\/\/([^/]*)(.*)$/.exec(place);
  // An app's working folder is the root.
  if (!uri) return place.startsWith('data/') ? `/${place}` : place;
  const path = uri[2].replace(/(?:%[0-9a-f]{2})+/gi, (escaped) => attempt(() => decodeURIComponent(escaped)));
  return uri[1] === 'media' ? `/storage/media${path}` : path;
}

/** A file's size, -1 for a folder, and `undefined` if there is neither. */
export function sizeOf(path: string): number | undefined {
  return __files.statIfAny(path);
}

/** The host's time stamps would differ from run to run, so the device keeps its own. */
export function touch(path: string, time = now()): void {
  __host.setSetting(`modified ${path}`, String(time));
}

export function modifiedAt(path: string): number {
  return Number(__host.setting(`modified ${path}`) ?? __host.bootedAt);
}

/** Opens a path for the time of `use`; a descriptor is used as it is. */
export function withFile<T>(file: unknown, flags: number, use: (fd: number) => T): T {
  if (typeof file === 'number') return attempt(() => use(file));
  const path = pathOf(file);
  const fd = attempt(() => __files.open(path, flags));
  if (flags !== Mode.read) touch(path);
  try {
    return attempt(() => use(fd));
  } finally {
    __files.close(fd);
  }
}

export function readAll(file: unknown): Uint8Array {
  return withFile(file, Mode.read, (fd) => new Uint8Array(__files.read(fd, __files.size(fd), 0)));
}

export function writeAll(file: unknown, content: Uint8Array | string): void {
  withFile(file, Mode.write | Mode.create | Mode.truncate, (fd) => __files.write(fd, content, undefined));
}

export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/'));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** Writes a file, making its folder first. */
export function put(path: string, content: Uint8Array | string): void {
  attempt(() => __files.makeFolder(folderOf(path), true));
  writeAll(path, content);
}
