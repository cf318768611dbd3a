// `@Builder` functions: plain functions that add nodes wherever UI code is being built.

import { businessError, platformError } from '../host/errors';

type Builder = (...args: unknown[]) => void;

const builders = new WeakSet<object>();
const boundByOwner = new WeakMap<object, Map<Builder, Builder>>();

export function markBuilders(...functions: unknown[]): void {
  for (const each of functions) if (typeof each === 'function') builders.add(each);
}

/** An arrow that stands for a builder. */
export function content(arrow: Builder): Builder {
  builders.add(arrow);
  return arrow;
}

export function isBuilder(value: unknown): value is Builder {
  return typeof value === 'function' && builders.has(value);
}

/** The builder with `owner` as its `this`. It is the same function each time, so components can tell it is no news. */
export function bound(builder: unknown, owner: object): unknown {
  if (typeof builder !== 'function') return builder;
  let known = boundByOwner.get(owner);
  if (known === undefined) boundByOwner.set(owner, (known = new Map<Builder, Builder>()));
  let result = known.get(builder as Builder);
  if (result === undefined) {
    result = (builder as Builder).bind(owner);
    known.set(builder as Builder, result);
    builders.add(result);
  }
  return result;
}

/** A call in an argument: of a builder, it is left for the component to make. */
export function deferIfBuilder(callee: unknown, call: () => unknown): unknown {
  return isBuilder(callee) ? call : call();
}

/** What is called for a dialog's content outside any component. Compiled builders need one as their `this`. */
export function unowned(callee: unknown): unknown {
  if (!isBuilder(callee)) return callee;
  throw platformError(new TypeError('Cannot read property observeComponentCreation2 of undefined'));
}

/** The sole object literal given to a builder: each use reads the caller's expression again. */
export function byReference(thunks: Record<string, () => unknown>): object {
  const parameter = {};
  for (const key of Object.keys(thunks)) {
    const set = (): never => {
      throw businessError(140109, `@Builder : Invalid attempt to set(write to) parameter '${key}' error!`);
    };
    Object.defineProperty(parameter, key, { get: thunks[key], set, enumerable: true });
  }
  return parameter;
}

export class WrappedBuilder {
  constructor(public builder: Builder) {}
}

export function wrapBuilder(builder: Builder): WrappedBuilder {
  return new WrappedBuilder(builder);
}

/** Unlike a `WrappedBuilder`, it is built anew when the variable that holds it gets another. */
export class MutableBuilder extends WrappedBuilder {}

export function mutableBuilder(builder: Builder): MutableBuilder {
  return new MutableBuilder(builder);
}
