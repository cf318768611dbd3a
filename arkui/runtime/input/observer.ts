/** The listeners of `uiObserver`, and what tells them. */
import { fields, text } from '../visual/units';

interface Listener {
  readonly type: string;
  /** The id of the one component to hear of. */
  readonly only: string | number | undefined;
  readonly callback: (info: unknown) => void;
}

let listeners: Listener[] = [];

/** `args` are an optional filter or context, then the callback. */
function parse(args: unknown[]): { only: Listener['only']; callback: Listener['callback'] | undefined } {
  const last = args.at(-1);
  const filter = fields(args[0]);
  const only = Object.hasOwn(filter, 'id') ? filter.id : Object.hasOwn(filter, 'navigationId') && filter.navigationId;
  return {
    only: typeof args[0] === 'number' ? args[0] : only === false ? undefined : text(only),
    callback: typeof last === 'function' ? (last as Listener['callback']) : undefined,
  };
}

export function on(type: string, ...args: unknown[]): void {
  const { only, callback } = parse(args);
  const known = listeners.some((each) => each.type === type && each.only === only && each.callback === callback);
  if (callback && !known) listeners.push({ type, only, callback });
}

export function off(type: string, ...args: unknown[]): void {
  const { only, callback } = parse(args);
  listeners = listeners.filter(
    (each) => each.type !== type || each.only !== only || (callback !== undefined && each.callback !== callback),
  );
}

/** Tells the listeners of an event on the component with this id. */
export function observe(type: string, id: unknown, info: () => object): void {
  for (const listener of listeners) {
    if (listener.type === type && (listener.only === undefined || listener.only === id)) listener.callback(info());
  }
}
