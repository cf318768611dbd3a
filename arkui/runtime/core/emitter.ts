/** The `on` and `off` that most system objects have. */
import { raw } from './observed';
import { type Handle, closeHandle, openHandle } from '../host/handles';
import { guard } from '../host/tasks';

export type Listener = (...args: never[]) => unknown;

type Listeners = Map<Listener, Handle | undefined>;

const listeners = new WeakMap<object, Map<unknown, Listeners>>();

/** An app may hold the source in a state variable, and then reaches it through a proxy. */
function listenersOf(held: object, type: unknown): Listeners {
  const source = raw(held);
  const byType = listeners.get(source) ?? new Map<unknown, Listeners>();
  const found: Listeners = byType.get(type) ?? new Map();
  listeners.set(source, byType.set(type, found));
  return found;
}

export class Emitter {
  /** Some events take options before the listener. */
  on(type: unknown, ...rest: unknown[]): void {
    const listener = rest.find((each) => typeof each === 'function') as Listener | undefined;
    const known = listenersOf(this, type);
    if (listener === undefined || known.has(listener)) return;
    known.set(listener, this._keepsListeners() ? openHandle('listeners', raw(this), String(type)) : undefined);
  }

  /** False where a phone keeps only an event's latest listener, or drops them all with the source. */
  protected _keepsListeners(): boolean {
    return true;
  }

  off(type: unknown, listener?: Listener): void {
    const known = listenersOf(this, type);
    for (const each of listener ? [listener] : [...known.keys()]) {
      closeHandle(known.get(each));
      known.delete(each);
    }
  }

  once(type: unknown, listener: Listener): void {
    const single = (...args: never[]): void => {
      this.off(type, single);
      listener(...args);
    };
    this.on(type, single);
  }
}

/** Not a method, so that apps do not see it. */
export function emit(source: Emitter, type: unknown, ...args: unknown[]): void {
  for (const listener of [...listenersOf(source, type).keys()]) guard(() => listener(...(args as never[])));
}

export function listenerCount(source: Emitter, type: unknown): number {
  return listenersOf(source, type).size;
}

/** `on` and `off` for a module that offers them as plain functions. */
export function moduleEvents(): { source: Emitter; on: Emitter['on']; off: Emitter['off'] } {
  const source = new Emitter();
  return { source, on: source.on.bind(source), off: source.off.bind(source) };
}
