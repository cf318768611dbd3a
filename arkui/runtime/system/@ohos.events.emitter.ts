/** Events within the process. Listeners run as later tasks, on a copy of the data. */
import { after } from '../host/clock';
import { Emitter, emit as tell, listenerCount } from '../core/emitter';
import type { Listener } from '../core/emitter';
import { copyAcrossThreads } from './threads/copy';

type Event = string | number | { eventId: number | string };

const source = new Emitter();

function idOf(event: Event): unknown {
  return typeof event === 'object' ? event?.eventId : event;
}

export const on = (event: Event, listener: Listener): void => source.on(idOf(event), listener);
export const once = (event: Event, listener: Listener): void => source.once(idOf(event), listener);
export const off = (event: Event, listener?: Listener): void => source.off(idOf(event), listener);
export const getListenerCount = (event: Event): number => listenerCount(source, idOf(event));

/** Options may come before the data. */
export function emit(event: Event, ...rest: ({ data?: unknown } | undefined)[]): void {
  if (getListenerCount(event) === 0) return;
  const data = copyAcrossThreads(rest.at(-1)?.data);
  after(1, () => tell(source, idOf(event), { data }));
}
