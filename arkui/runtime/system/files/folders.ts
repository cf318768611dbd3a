/** Listing, copying and moving whole folders. */
import { attempt, fileError, modifiedAt, nameOf, pathOf, readAll, sizeOf, touch, writeAll } from './access';
import { check } from './arguments';

interface Conflict {
  srcFile: string;
  destFile: string;
}

export interface Listing {
  recursion?: boolean;
  listNum?: number;
  filter?: { suffix?: string[]; displayName?: string[]; fileSizeOver?: number; lastModifiedAfter?: number };
}

const Move = { refuseFolder: 0, refuseFiles: 1, replaceFiles: 2, replaceFolder: 3 };

export const isFolder = (path: string): boolean => sizeOf(path) === -1;
const namesIn = (folder: string): string[] => attempt(() => __files.list(folder));
const remove = (path: string): void => attempt(() => __files.remove(path));

/** With `recursion`, it lists only files, each by its path from the folder with a leading slash. */
export function list(place: string, options?: Listing | null): string[] {
  const [folder, { recursion, listNum, filter }] = [pathOf(place), options ?? {}];
  check((listNum ?? 0) >= 0 && (filter?.suffix ?? []).every((suffix) => /^\.[^/]+$/.test(suffix)));
  const walk = (inner: string): string[] =>
    namesIn(folder + inner).flatMap((name) =>
      isFolder(`${folder}${inner}/${name}`) ? walk(`${inner}/${name}`) : `${inner}/${name}`,
    );
  const glob = (pattern: string): RegExp => new RegExp(`^${pattern.replace(/[^\w*]/g, '\\$&').replaceAll('*', '.*')}$`);
  const wanted = (name: string): boolean =>
    (!filter?.suffix?.length || filter.suffix.some((suffix) => name.endsWith(suffix))) &&
    (!filter?.displayName?.length || filter.displayName.some((pattern) => glob(pattern).test(nameOf(name)))) &&
    (filter?.fileSizeOver === undefined || (sizeOf(`${folder}/${name}`) ?? 0) > filter.fileSizeOver) &&
    modifiedAt(`${folder}/${name.replace(/^\//, '')}`) / 1000 > (filter?.lastModifiedAfter ?? -1);
  return (recursion ? walk('') : namesIn(folder)).filter(wanted).slice(0, listNum || undefined);
}

export function rename(from: string, to: string): void {
  attempt(() => __files.rename(pathOf(from), pathOf(to)));
  touch(pathOf(to), modifiedAt(pathOf(from)));
}

/** Puts what is at `from` at `to`, joining folders. Gives the files that were in the way, unless it `replaces` them. */
export function transfer(from: string, to: string, replaces: boolean, moves: boolean): Conflict[] {
  const conflict = [{ srcFile: from, destFile: to }];
  if (!isFolder(from)) {
    if (isFolder(to) || (!replaces && sizeOf(to) !== undefined)) return conflict;
    if (moves) rename(from, to);
    else writeAll(to, readAll(from));
    return [];
  }
  if ((sizeOf(to) ?? -1) >= 0) return conflict;
  if (`${to}/`.startsWith(`${from}/`)) throw fileError('EINVAL');
  attempt(() => __files.makeFolder(to, true));
  const conflicts = namesIn(from).flatMap((name) => transfer(`${from}/${name}`, `${to}/${name}`, replaces, moves));
  if (moves && conflicts.length === 0) remove(from);
  return conflicts;
}

/** The folder `from` itself, and its place inside `into`. */
function ends(from: string, into: string): [string, string] {
  check(isFolder(from) && isFolder(into));
  const source = from.replace(/\/+$/, '');
  return [source, `${into.replace(/\/+$/, '')}/${nameOf(source)}`];
}

function refuse(conflicts: Conflict[]): void {
  if (conflicts.length > 0) throw Object.assign(fileError('EEXIST'), { data: conflicts });
}

/** Mode 1 overwrites files. */
export function copyFolder(from: string, into: string, mode = 0): void {
  const [source, target] = ends(from, into);
  check(mode <= 1 && !`${target}/`.startsWith(`${source}/`));
  refuse(transfer(source, target, mode === 1, false));
}

export function moveFolder(from: string, into: string, mode = Move.refuseFolder): void {
  const [source, target] = ends(from, into);
  check(mode <= Move.replaceFolder);
  if (isFolder(target) && target !== source) {
    if (mode === Move.refuseFolder && namesIn(target).length > 0) throw fileError('ENOTEMPTY');
    if (mode === Move.replaceFolder) remove(target);
  }
  refuse(transfer(source, target, mode === Move.replaceFiles, true));
}
