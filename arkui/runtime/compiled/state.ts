/** State variables and decorators as compiled code has them. Each means what the same decorator means in source. */
import { Cell, type PropCell } from '../core/cell';
import { byReference } from '../core/builders';
import type { Component } from '../core/component';
import { decorate, decorateMember } from '../core/decorators';
import { type Field, makeCell } from '../core/fields';
import { type Constructor, raw } from '../core/observed';
import type { Values } from './draft';

/** Makes the variable `name` of a component. `given` is the parent's value. */
export function declare(
  view: Component,
  field: Partial<Field> & { name: string },
  given?: () => unknown,
): Cell<unknown> {
  const plain = { kind: '', key: field.name, initialiser: undefined, watchers: [], follows: false, overrides: false };
  return (view.$$cells[field.name] = makeCell({ ...plain, ...field }, view.$$node, given));
}

/** The expressions that source code has given to a compiled component, from which a `@Link` finds its source. */
export const writtenParameters = new WeakMap<object, Record<string, (() => unknown) | undefined>>();

function state(value: unknown, view: Component, name: string): object {
  return declare(view, { name, kind: 'State', initialiser: () => value });
}

function prop(value: unknown, view: Component, name: string): object {
  const cell = declare(view, { name, kind: 'Prop' }, () => value) as PropCell<unknown>;
  return Object.defineProperty(cell, 'reset', { value: (next: unknown): void => cell.source.set(next) });
}

function link(source: { get?(): unknown } | undefined, view: Component, name: string): object {
  const read = (): unknown => (typeof source?.get === 'function' ? source.get() : source);
  return declare(view, { name, kind: 'Link' }, writtenParameters.get(view.$$node)?.[name] ?? read);
}

function objectLink(value: unknown, view: Component, name: string): object {
  return declare(view, { name, kind: 'ObjectLink' }, () => value);
}

/** A builder's sole object literal. `__name` gives the variable itself, for a `@Link`. */
function makeBuilderParameterProxy(_builder: string, given: Values): object {
  const thunks: Record<string, () => unknown> = {};
  const variables: PropertyDescriptorMap = {};
  for (const [key, each] of Object.entries(given)) {
    const get = (): unknown => (typeof each === 'function' ? each() : each);
    variables[`__${key}`] = { get };
    thunks[key] = (): unknown => {
      const value = get();
      return value instanceof Cell ? value.get() : value;
    };
  }
  return Object.defineProperties(byReference(thunks), variables);
}

type MemberDecorator = (holder: object, name: string) => PropertyDescriptor | undefined;

/** A variable of a V2 component, which is made when the constructor first assigns to it. */
function variable(kind: string, alias?: unknown): MemberDecorator {
  return (prototype, name) => {
    const key = typeof alias === 'string' && alias !== '' ? alias : name;
    const make = (view: Component, value?: unknown): Cell<unknown> =>
      declare(view, { name, kind, key, initialiser: () => value });
    Object.defineProperty(prototype, name, {
      configurable: true,
      get(this: Component): unknown {
        return (this.$$cells[name] ?? (kind === 'Env' ? make(this) : undefined))?.get();
      },
      set(this: Component, value: unknown): void {
        const cell = this.$$cells[name];
        if (cell === undefined) make(this, value);
        else cell.set(value);
      },
    });
    return undefined;
  };
}

/** TypeScript's helper defines a method anew from what its decorator returns. */
function member(...decorator: [string, ...unknown[]]): MemberDecorator {
  return (holder, name) => {
    decorateMember(holder, name, decorator);
    return Object.getOwnPropertyDescriptor(holder, name);
  };
}

/** On a prototype: this `@Param` takes only its first value. */
export const onceMark = (name: string): symbol => Symbol.for(`@Once ${name}`);

const ofClass = (name: string) => (type: Constructor) => decorate(type, type.name, [], [[name]]);

export const STATE_GLOBALS = {
  ObservedPropertySimplePU: state,
  ObservedPropertyObjectPU: state,
  SynchedPropertySimpleOneWayPU: prop,
  SynchedPropertyObjectOneWayPU: prop,
  SynchedPropertySimpleTwoWayPU: link,
  SynchedPropertyObjectTwoWayPU: link,
  SynchedPropertyNesedObjectPU: objectLink,
  ObservedObject: { GetRawObject: raw, IsObservedObject: (value: unknown): boolean => raw(value) !== value },
  makeBuilderParameterProxy,

  Observed: ofClass('Observed'),
  ObservedV2: ofClass('ObservedV2'),
  Track: member('Track'),
  Trace: member('Trace'),
  Computed: member('Computed'),
  Monitor: (...paths: unknown[]) => member('Monitor', ...paths.filter((path) => typeof path === 'string')),
  SyncMonitor: (...paths: unknown[]) => member('SyncMonitor', ...paths),
  Local: variable('Local'),
  Param: variable('Param'),
  Once: (prototype: object, name: string): void => void Reflect.set(prototype, onceMark(name), true),
  Event(): void {},
  Provider: (alias?: unknown) => variable('Provider', alias),
  Consumer: (alias?: unknown) => variable('Consumer', alias),
  Env: (key?: unknown) => variable('Env', key),
};
