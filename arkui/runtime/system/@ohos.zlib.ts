/** Zip files, gzip files, streams of zlib and checksums. */
import { asynchronous, businessError, callbackOf, isPlatformError } from '../host/errors';
import { listFileSync } from './@ohos.file.fs';
import { bytesOf } from '../core/bytes';
import { Checksum, check } from './compression/checksums';
import { GZip } from './compression/gzip';
import { Zip } from './compression/zip';
import { folderOf, nameOf, put, readAll, sizeOf, writeAll } from './files/access';

function checkSource(path: string): void {
  if (sizeOf(path) === undefined) throw businessError(900001, 'The input source file is invalid.');
}

/** A folder gives what it holds, without its own name. */
function entriesOf(path: string): [string, Uint8Array][] {
  checkSource(path);
  if (sizeOf(path) !== -1) return [[nameOf(path), readAll(path)]];
  return listFileSync(path, { recursion: true }).map((inner) => [inner.slice(1), readAll(path + inner)]);
}

function pack(paths: string[], target: string): null {
  check(Array.isArray(paths) && [target, ...paths].every((path) => typeof path === 'string'));
  const archive = __zip.pack(paths.flatMap(entriesOf));
  if (!archive) throw businessError(900001, 'The input source file is invalid.');
  if (sizeOf(folderOf(target)) !== -1 || sizeOf(target) === -1)
    throw businessError(900002, 'The input destination file is invalid.');
  writeAll(target, bytesOf(archive));
  return null;
}

function unpack(path: string): [string, ArrayBuffer][] {
  check(typeof path === 'string');
  checkSource(path);
  const entries = __zip.unpack(readAll(path));
  if (entries && !entries.some(([name]) => name.includes('../'))) return entries;
  throw businessError(900003, 'The input source file is not in ZIP format or is damaged.');
}

/** These calls give a callback only an error, or `null`. Their options must be numbers. */
function onFiles(work: (from: never, to: string) => null): (...args: unknown[]) => unknown {
  const twin = asynchronous((from: never, to: string, options?: Record<string, unknown>) => {
    check(['level', 'memLevel', 'strategy'].every((name) => typeof (options?.[name] ?? 0) === 'number'));
    return work(from, to);
  });
  return (...args) => {
    const callback = callbackOf(args);
    return callback ? twin(...args.slice(0, -1), (error: unknown) => callback(error ?? null)) : twin(...args);
  };
}

export const compressFiles = onFiles(pack);
export const compressFile = onFiles((path: string, target) => pack([path], target));
export const getOriginalSize = asynchronous((path: string) =>
  unpack(path).reduce((sum, [, bytes]) => sum + bytes.byteLength, 0),
);

function extract(path: string, folder: string): null {
  check(typeof path === 'string' && typeof folder === 'string');
  checkSource(path);
  if (sizeOf(folder) !== -1) throw businessError(900002, 'The input destination file is invalid.');
  for (const [name, content] of unpack(path)) if (!name.endsWith('/')) put(`${folder}/${name}`, bytesOf(content));
  return null;
}

export const decompressFile = onFiles(extract);

export const createChecksumSync = (): Checksum => new Checksum();
export const createChecksum = asynchronous(createChecksumSync);
export const createGZipSync = (): GZip => new GZip();
export const createGZip = asynchronous(createGZipSync);
export const createZipSync = (): Zip => new Zip();
export const createZip = asynchronous(createZipSync);

/** The first version's calls tell how they went by an `ErrorCode`, and never reject. */
const withStatus = (work: (from: string, to: string) => unknown): unknown =>
  asynchronous((from: string, to: string) => {
    try {
      return work(from, to) ?? 0;
    } catch (error) {
      if (isPlatformError(error)) return -1;
      throw error;
    }
  });

export const zipFile = withStatus((path, target) => pack([path], target));
export const unzipFile = withStatus(extract);
