/** Watchers of files, which hear inotify's events. Once this file is loaded, it listens in on the natives. */
import { Mode, fileError, folderOf, sizeOf } from './access';
import { check } from './arguments';
import { after } from '../../host/clock';

export const Event = {
  access: 0x1,
  modify: 0x2,
  attributes: 0x4,
  closeWritten: 0x8,
  closeUnwritten: 0x10,
  open: 0x20,
  movedFrom: 0x40,
  movedTo: 0x80,
  create: 0x100,
  delete: 0x200,
  deleteSelf: 0x400,
  moveSelf: 0x800,
};
const ALL_EVENTS = 0xfff;
const OF_SELF = Event.deleteSelf | Event.moveSelf;
const OF_CHILD = Event.movedFrom | Event.movedTo | Event.create | Event.delete;

const started = new Set<Watcher>();

export class Watcher {
  constructor(
    readonly _path: string,
    readonly _events: number,
    readonly _listener: (event: object) => void,
  ) {
    check(typeof _path === 'string' && _events > 0 && _events <= ALL_EVENTS && typeof _listener === 'function');
    if (sizeOf(_path) === undefined) throw fileError('ENOENT');
  }

  start = (...args: unknown[]): void => void (check(args.length === 0), started.add(this));
  stop = (...args: unknown[]): void => void (check(args.length === 0), started.delete(this));
}

/** A folder's watcher hears of what is directly in it. */
export function tell(fileName: string, event: number, cookie = 0): void {
  for (const watcher of started) {
    const watched = watcher._path.replace(/\/$/, '');
    const isMeant = watched === fileName ? !(event & OF_CHILD) : watched === folderOf(fileName) && !(event & OF_SELF);
    if (isMeant && watcher._events & event)
      after(1, () => started.has(watcher) && watcher._listener({ fileName, event, cookie }));
  }
}

const natives = { ...__files };
/** Those that other modules open for a moment, and the app's own. */
const files = new Map<number, { path: string; mode: number }>();
const tellOf = (fd: number, event: number): void => tell(files.get(fd)?.path ?? '', event);
let moves = 0;

Object.assign(__files, {
  open(path, mode) {
    const size = sizeOf(path);
    const fd = natives.open(path, mode);
    files.set(fd, { path, mode });
    if (size === undefined) tell(path, Event.create);
    tell(path, Event.open);
    if (size && mode & Mode.truncate) tell(path, Event.modify);
    return fd;
  },
  close(fd) {
    natives.close(fd);
    tellOf(fd, (files.get(fd)?.mode ?? 0) & (Mode.write | Mode.both) ? Event.closeWritten : Event.closeUnwritten);
    files.delete(fd);
  },
  read: (fd, length, at) => [natives.read(fd, length, at), tellOf(fd, Event.access)][0] as ArrayBuffer,
  write: (fd, bytes, at) => [natives.write(fd, bytes, at), tellOf(fd, Event.modify)][0] as number,
  truncate: (fd, length) => (natives.truncate(fd, length), tellOf(fd, Event.modify)),
  makeFolder(path, parents) {
    const isNew = sizeOf(path) === undefined;
    natives.makeFolder(path, parents);
    if (isNew) tell(path, Event.create);
  },
  remove(path) {
    natives.remove(path);
    for (const event of [Event.deleteSelf, Event.delete]) tell(path, event);
  },
  rename(from, to) {
    natives.rename(from, to);
    tell(from, Event.movedFrom, ++moves);
    tell(to, Event.movedTo, moves);
    tell(from, Event.moveSelf);
  },
} satisfies Partial<typeof __files>);
