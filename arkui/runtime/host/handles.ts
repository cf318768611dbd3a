/** Keeps track of the timers, listeners, files and the like that the app has open, and tells when they pile up. */
import { after, now } from './clock';
import { placeOf } from './log';
import { isWatched, sign } from './signs';

/** A component or a page. */
export interface Owner {
  readonly disposed: boolean;
}

/** Whom a new handle belongs to: the component whose method is running, or else the page on top. */
export const owners: { running: Owner | undefined; top: () => Owner | undefined } = {
  running: undefined,
  top: () => undefined,
};

export function currentOwner(): Owner | undefined {
  return isWatched ? (owners.running ?? owners.top()) : undefined;
}

type Kind = 'timers' | 'listeners' | 'files' | 'result sets' | 'players' | 'sockets';

/** One that lives on may be meant to, as a timer that the first visit to a page starts for the whole app. */
const LEAST_LEFT = 2;
/** Handles that are opened within this time belong together, as those of one loop do. */
const TOGETHER_MS = 300;
/** The app has this long to close a handle that it has no more use for. */
const GRACE_MS = 3000;
/** A timer has longer, since it may be counting down to its own end. */
const TIMERS_GRACE_MS = 12_000;
/** A handle that is closed within this time was only for one piece of work. */
const PROMPTLY_MS = 200;
const LOOK_EVERY_MS = 1000;
const MOST_PER_PILE = 200;

export interface Handle {
  readonly pile: Pile;
  readonly owner: Owner | undefined;
  readonly opened: number;
  /** When it was first seen to be left over. */
  leftSince?: number;
}

/** The open handles that one piece of code has made. */
interface Pile {
  readonly kind: Kind;
  readonly place: string;
  readonly handles: Set<Handle>;
  /** One of them has closed itself, so the others will come to an end too. */
  endsByItself: boolean;
  /** Whether the run knows that the code leaves handles open, and how many it last heard to be left over. */
  isKnown: boolean;
  told: number;
}

const NO_SOURCE = {};
const piles = new WeakMap<object, Map<string, Pile>>();
const crowded = new Set<Pile>();
let lastLook = 0;

/** Notes a handle that the app's code is opening. Listeners pile up only on one `source`, and for one `event`. */
export function openHandle(
  kind: Kind,
  source: object = NO_SOURCE,
  event = '',
  owner = currentOwner(),
): Handle | undefined {
  const stack = isWatched ? new Error().stack : undefined;
  const place = placeOf(stack);
  if (place === undefined) return undefined;
  // A helper that starts timers for several callers starts one for each on purpose.
  const key = kind === 'files' || kind === 'result sets' ? place : `${event} ${stack}`;
  const known = piles.get(source) ?? new Map<string, Pile>();
  const pile = known.get(key) ?? { kind, place, handles: new Set(), endsByItself: false, isKnown: false, told: 0 };
  piles.set(source, known.set(key, pile));
  const handle = { pile, owner, opened: now() };
  if (pile.handles.size >= MOST_PER_PILE) return handle;
  if (!pile.isKnown) {
    after(PROMPTLY_MS, () => {
      if (!pile.isKnown && pile.handles.has(handle)) sign('opened', kind, place);
      pile.isKnown ||= pile.handles.has(handle);
    });
  }
  if (pile.handles.add(handle).size >= LEAST_LEFT) crowded.add(pile);
  return handle;
}

const held = new WeakMap<object, Handle | undefined>();

/** The same for an object that is itself the handle, until `letGo` is called with it. */
export function hold(thing: object, kind: Kind): void {
  if (!held.has(thing)) held.set(thing, openHandle(kind));
}

/** Give it the object itself, and no proxy of the state's. */
export function letGo(thing: object): void {
  closeHandle(held.get(thing));
  held.delete(thing);
}

export function closeHandle(handle: Handle | undefined, byItself = false): void {
  if (handle === undefined) return;
  handle.pile.handles.delete(handle);
  handle.pile.endsByItself ||= byItself;
}

/** How many handles have outlived their owners, or have been followed by others of the same owner. */
function countLeft({ kind, handles }: Pile): number {
  const grace = kind === 'timers' ? TIMERS_GRACE_MS : GRACE_MS;
  const latest = new Map([...handles].map(({ owner, opened }) => [owner, opened]));
  // What one owner has opened together counts once.
  const batches = new Set<number>();
  for (const handle of handles) {
    const isLeft = handle.owner?.disposed === true || (latest.get(handle.owner) ?? 0) > handle.opened + TOGETHER_MS;
    handle.leftSince = isLeft ? (handle.leftSince ?? now()) : undefined;
    const isNew = [...batches].every((opened) => handle.opened > opened + TOGETHER_MS);
    if (isNew && now() - (handle.leftSince ?? Infinity) >= grace) batches.add(handle.opened);
  }
  return batches.size;
}

/** Tells of the piles that have grown. */
export function reportLeaks(): void {
  if (crowded.size === 0 || now() - lastLook < LOOK_EVERY_MS) return;
  lastLook = now();
  for (const pile of crowded) {
    const left = pile.endsByItself ? 0 : countLeft(pile);
    if (left >= Math.max(LEAST_LEFT, pile.told * 2)) {
      pile.told = left;
      sign('leak', pile.kind, pile.place, pile.handles.size);
    }
    if (pile.handles.size < LEAST_LEFT || pile.endsByItself) crowded.delete(pile);
  }
}
