/** Packing and unpacking zip files. Streams are gaps. */
import { asynchronous, businessError } from '../host/errors';
import { listFileSync } from './@ohos.file.fs';
import { bytesOf } from '../core/bytes';
import { nameOf, put, readAll, sizeOf, writeAll } from './files/access';

function checkSource(path: string): void {
  if (sizeOf(path) === undefined) throw businessError(900001, 'The input source file is invalid.');
}

/** A folder gives what it holds, without its own name. */
function entriesOf(path: string): [string, Uint8Array][] {
  checkSource(path);
  if (sizeOf(path) !== -1) return [[nameOf(path), readAll(path)]];
  return listFileSync(path, { recursion: true }).map((inner) => [inner.slice(1), readAll(path + inner)]);
}

function pack(paths: string[], target: string): void {
  const archive = __zip.pack(paths.flatMap(entriesOf));
  if (!archive) throw businessError(900001, 'The input source file is invalid.');
  writeAll(target, bytesOf(archive));
}

function unpack(path: string): [string, ArrayBuffer][] {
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

export const decompressFile = asynchronous((path: string, folder: string) => {
  if (sizeOf(folder) !== -1) throw businessError(900002, 'The input destination file is invalid.');
  for (const [name, content] of unpack(path)) if (!name.endsWith('/')) put(`${folder}/${name}`, bytesOf(content));
});

export { compressFile as zipFile, decompressFile as unzipFile };
