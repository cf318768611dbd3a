/** Events within the process. Listeners run as later tasks, on a copy of the data. */
import { after } from '../host/clock';
import { type Handle, closeHandle, openHandle } from '../host/handles';
import { guard } from '../host/tasks';
import { copyAcrossThreads } from './threads/copy';

type Event = string | number | { eventId: number | string };
type Listener = (event: { data: unknown }) => unknown;

const LONGEST_ID = 10_240;

/** Nothing for an id that the platform passes over. */
function idOf(event: Event): string | number | undefined {
  const id = typeof event === 'object' ? event?.eventId : event;
  if (typeof id === 'string') return id.slice(0, LONGEST_ID) || undefined;
  return typeof id === 'number' ? id : undefined;
}

export class Emitter {
  private readonly _listeners = new Map<unknown, Map<Listener, { isOnce: boolean; handle: Handle | undefined }>>();

  private _listen(event: Event, listener: Listener, isOnce: boolean): void {
    const id = idOf(event);
    if (id === undefined || typeof listener !== 'function') return;
    closeHandle(this._listeners.get(id)?.get(listener)?.handle);
    const handle = isOnce ? undefined : openHandle('listeners', this, String(id));
    this._listeners.set(id, (this._listeners.get(id) ?? new Map()).set(listener, { isOnce, handle }));
  }

  on = (event: Event, listener: Listener): void => this._listen(event, listener, false);
  once = (event: Event, listener: Listener): void => this._listen(event, listener, true);

  off = (event: Event, listener?: Listener): void => {
    const known = this._listeners.get(idOf(event));
    for (const each of listener ? [listener] : [...(known?.keys() ?? [])]) {
      closeHandle(known?.get(each)?.handle);
      known?.delete(each);
    }
  };

  getListenerCount = (event: Event): number | undefined =>
    idOf(event) === undefined ? undefined : (this._listeners.get(idOf(event))?.size ?? 0);

  /** Options may come before the data. */
  emit = (event: Event, ...rest: ({ data?: unknown } | undefined)[]): void => {
    if (!this.getListenerCount(event)) return;
    const [id, data] = [idOf(event), copyAcrossThreads(rest.at(-1)?.data)];
    after(1, () => {
      for (const [listener, { isOnce }] of [...(this._listeners.get(id) ?? [])]) {
        guard(() => listener({ data }));
        if (isOnce && this._listeners.get(id)?.get(listener)?.isOnce) this.off(event, listener);
      }
    });
  };
}

export const { on, once, off, getListenerCount, emit } = new Emitter();
