/** A context's `EventHub`, whose listeners run at once, inside `emit`. */
import { raw } from '../../core/observed';
import { type Handle, closeHandle, openHandle } from '../../host/handles';

type Listener = (...args: unknown[]) => unknown;

export class EventHub {
  private readonly _listeners = new Map<string, Map<Listener, Handle | undefined>>();

  on(event: string, listener: Listener): void {
    const known = raw(this)._listeners.get(event) ?? new Map<Listener, Handle | undefined>();
    if (typeof listener !== 'function' || known.has(listener)) return;
    raw(this)._listeners.set(event, known.set(listener, openHandle('listeners', raw(this), String(event))));
  }

  off(event: string, listener?: Listener): void {
    const known = raw(this)._listeners.get(event);
    for (const each of listener ? [listener] : [...(known?.keys() ?? [])]) {
      closeHandle(known?.get(each));
      known?.delete(each);
    }
  }

  emit(event: string, ...args: unknown[]): void {
    for (const listener of [...(raw(this)._listeners.get(event)?.keys() ?? [])]) listener(...args);
  }
}
