/** `ComponentContent`: a builder with its argument, for the calls that show UI outside any `build`. */
import type { UiCode } from '../core/element';
import { Cell } from '../core/cell';
import { handle } from './controller';
import type { Handle } from './controller';
import { call } from './widget';
import { fields } from '../visual/units';

interface Content {
  builder: unknown;
  readonly argument: Cell<unknown>;
  disposed: boolean;
}

/** The variable behind each argument that `live` has made. */
const sources = new WeakMap<object, Cell<unknown>>();

/** The argument as the builder sees it: each read gives the latest `update`'s value, and follows the next. */
function live(argument: Cell<unknown>): unknown {
  const first = argument.peek();
  if (typeof first !== 'object' || first === null) return first;
  const made = new Proxy(first, {
    get: (_first, key): unknown => Reflect.get(fields(argument.get()), key),
    set: (_first, key, value): boolean => Reflect.set(fields(argument.peek()), key, value),
  });
  sources.set(made, argument);
  return made;
}

export class ComponentContent {
  readonly link: Handle<Content>;

  constructor(_uiContext: unknown, wrapped?: unknown, argument?: unknown) {
    this.link = handle<Content>({ builder: fields(wrapped).builder, argument: new Cell(argument), disposed: false });
  }

  update(argument: unknown): void {
    const cell = this.link.target?.argument;
    // The same object may come back with other fields, even as the builder saw it.
    cell?.set(sources.get(argument as object)?.peek() ?? argument);
    cell?.trigger();
  }

  dispose(): void {
    if (this.link.target) this.link.target.disposed = true;
  }

  isDisposed(): boolean {
    return this.link.target?.disposed ?? true;
  }

  /** These only tune reuse and refreshing, which need no tuning here. */
  reuse(): void {}

  recycle(): void {}

  updateConfiguration(): void {}

  inheritFreezeOptions(): void {}
}

/** The UI code of a `ComponentContent`; undefined for anything else. */
export function contentCode(value: unknown): UiCode | undefined {
  const content = value instanceof ComponentContent ? value.link.target : undefined;
  return content && ((): void => void call(content.builder, live(content.argument)));
}
