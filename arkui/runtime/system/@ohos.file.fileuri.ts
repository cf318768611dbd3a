/** The `file://` names of the app's files. */
import { businessError } from '../host/errors';
import { reportGap } from '../host/gap';
import { bundleName } from '../host/manifest';
import { URI } from './@ohos.uri';
import { fileError, folderOf, nameOf, pathOf, sizeOf } from './files/access';
import { check } from './files/arguments';

export function getUriFromPath(path: string): string {
  if (typeof path !== 'string') throw businessError(401, 'The input parameter is invalid');
  if (path.startsWith('file://')) return path;
  return `file://${path.startsWith('/storage/Users/') ? 'docs' : bundleName}${encodeURI(path)}`;
}

export class FileUri extends URI {
  readonly path: string;
  readonly name: string;

  constructor(place: string) {
    check(typeof place === 'string');
    super(getUriFromPath(place));
    const owner = /^file:\/\/([^/]*)/.exec(place)?.[1] ?? bundleName;
    if (![bundleName, 'docs', 'media', ''].includes(owner)) reportGap("@ohos.file.fileuri.FileUri(another app's file)");
    this.path = pathOf(place.startsWith('file://') ? place.replace(/\?networkid=.*/, '') : place);
    this.name = nameOf(this.path);
  }

  getFullDirectoryUri(): string {
    if (sizeOf(this.path) === undefined) throw fileError('ENOENT');
    return getUriFromPath(sizeOf(this.path) === -1 ? this.path : folderOf(this.path));
  }

  isRemoteUri(): boolean {
    return this.toString().includes('?networkid=');
  }
}
