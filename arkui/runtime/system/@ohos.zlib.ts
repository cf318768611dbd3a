/** Zip files, deflated buffers and checksums. `GZip` is a gap. */
import { asynchronous, businessError, isPlatformError } from '../host/errors';
import { listFileSync } from './@ohos.file.fs';
import { bytesOf } from '../core/bytes';
import { Checksum, check } from './compression/checksums';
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

export const compressFiles = asynchronous(pack);
export const compressFile = asynchronous((path: string, target: string) => pack([path], target));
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

export const decompressFile = asynchronous(extract);

export const createChecksumSync = (): Checksum => new Checksum();
export const createChecksum = asynchronous(createChecksumSync);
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
