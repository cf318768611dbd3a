/** The `on` and `off` that most system objects have. */
import { raw } from './observed';
import { guard } from '../host/tasks';

export type Listener = (...args: never[]) => unknown;

const listeners = new WeakMap<object, Map<unknown, Set<Listener>>>();

/** An app may hold the source in a state variable, and then reaches it through a proxy. */
function listenersOf(held: object, type: unknown): Set<Listener> {
  const source = raw(held);
  const byType = listeners.get(source) ?? new Map<unknown, Set<Listener>>();
  const found = byType.get(type) ?? new Set<Listener>();
  listeners.set(source, byType.set(type, found));
  return found;
}

export class Emitter {
  /** Some events take options before the listener. */
  on(type: unknown, ...rest: unknown[]): void {
    const listener = rest.find((each) => typeof each === 'function');
    if (listener) listenersOf(this, type).add(listener as Listener);
  }

  off(type: unknown, listener?: Listener): void {
    if (listener) listenersOf(this, type).delete(listener);
    else listenersOf(this, type).clear();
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
  for (const listener of [...listenersOf(source, type)]) guard(() => listener(...(args as never[])));
}

export function listenerCount(source: Emitter, type: unknown): number {
  return listenersOf(source, type).size;
}

/** `on` and `off` for a module that offers them as plain functions. */
export function moduleEvents(): { source: Emitter; on: Emitter['on']; off: Emitter['off'] } {
  const source = new Emitter();
  return { source, on: source.on.bind(source), off: source.off.bind(source) };
}
