/** The base of `CommonModifier`, `TextModifier` and the rest: each attribute call is kept, and replayed on a component. */
import { Cell } from '../core/cell';
import { reportGap } from '../host/gap';
import { handle } from './controller';
import type { Handle } from './controller';
import { call } from './widget';

type Calls = Cell<ReadonlyMap<string, unknown[]>>;

/** Names that are no attribute: a modifier's own hooks, and what code probes for on any object. */
const NOT_ATTRIBUTES = /^(?:_|apply[A-Z]|then$|toJSON$|link$|params$|bundleName$|unit$|builder$|initializeModifier$)/;

export class Modifier {
  readonly link: Handle<Calls> = handle<Calls>(new Cell<ReadonlyMap<string, unknown[]>>(new Map()));

  /** For a `SymbolGlyphModifier`, the symbol. */
  constructor(readonly source?: unknown) {}

  applyNormalAttribute(instance: Record<string, unknown>): void {
    for (const [name, args] of this.link.target?.get() ?? []) call(instance[name], ...args);
  }
}

function attribute(name: string): (this: Modifier, ...args: unknown[]) => Modifier {
  return function (...args) {
    const calls = this.link.target;
    calls?.set(new Map(calls.peek()).set(name, args));
    return this;
  };
}

Object.setPrototypeOf(
  Modifier.prototype,
  new Proxy(
    {},
    {
      get: (plain, key, receiver): unknown =>
        typeof key === 'symbol' || key in plain || NOT_ATTRIBUTES.test(key)
          ? Reflect.get(plain, key, receiver)
          : attribute(key),
    },
  ),
);

/** Its attributes may also be set at any time through `attribute`. */
export class AttributeUpdater {
  readonly attribute = new Modifier();
  private initialised = false;

  initializeModifier(_instance: object): void {}

  applyNormalAttribute(instance: Record<string, unknown>): void {
    if (!this.initialised) this.initializeModifier(this.attribute);
    this.initialised = true;
    this.attribute.applyNormalAttribute(instance);
  }

  /** Giving the component new arguments is a gap. */
  updateConstructorParams(): Modifier {
    reportGap('AttributeUpdater.updateConstructorParams');
    return this.attribute;
  }
}
