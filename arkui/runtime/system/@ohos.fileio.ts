/** The forerunner of `file.fs`, which names open files by their descriptors. */
import { asynchronous } from '../host/errors';
import * as fs from './@ohos.file.fs';
import { bytesOf } from '../core/bytes';
import { fileError } from './files/access';

export * from './@ohos.file.fs';

/** Here `offset` is in the buffer, and `position` in the file. */
interface Span {
  offset?: number;
  length?: number;
  position?: number;
}

export const openSync = (path: string, flags?: number): number => fs.openSync(path, flags).fd;
export const fstatSync = fs.statSync;
export const ftruncateSync = fs.truncateSync;
export const mkdirSync = (path: string): void => fs.mkdirSync(path);

export function accessSync(path: string): void {
  if (!fs.accessSync(path)) throw fileError('ENOENT');
}

export function readSync(fd: number, buffer: ArrayBuffer, span?: Span): number {
  return fs.readSync(fd, bytesOf(buffer).subarray(span?.offset), { length: span?.length, offset: span?.position });
}

export function writeSync(fd: number, content: ArrayBuffer | string, span?: Span): number {
  return fs.writeSync(fd, bytesOf(content).subarray(span?.offset), { length: span?.length, offset: span?.position });
}

export const open = asynchronous(openSync);
export const access = asynchronous(accessSync);
export const fstat = asynchronous(fstatSync);
export const ftruncate = asynchronous(ftruncateSync);
export const write = asynchronous(writeSync);
export const read = asynchronous((fd: number, buffer: ArrayBuffer, span?: Span) => ({
  bytesRead: readSync(fd, buffer, span),
  offset: span?.offset ?? 0,
  buffer,
}));
