// The fields of a struct: what each decorator makes of the parent's value and of the field's own initialiser.

import { platformError } from '../host/errors';
import { inertName } from '../host/gap';
import { Cell, ObjectLinkCell, PropCell, StateCell, checkedValue, sourceOf } from './cell';
import type { Component, ComponentNode } from './component';
import { type Decorator, applyOwnDecorators } from './decorators';
import type * as Environment from './environment';
import { type LocalStorage, appStorage } from './storage';
import { TracedCell } from './traced';

type Initialiser = ((this: Component) => unknown) | undefined;
export type FieldSource = [name: string, decorators: Decorator[], initialiser: Initialiser];
/** The parent's expression for each field that it sets. */
export type Parameters = Record<string, (() => unknown) | undefined>;

export interface Field {
  readonly name: string;
  /** The decorator that says what the field is; empty for a plain one. */
  readonly kind: string;
  /** The alias or storage key, else the name. */
  readonly key: string;
  readonly initialiser: Initialiser;
  /** Each gives the name of a method. */
  readonly watchers: ((() => unknown) | undefined)[];
  /** Whether it takes the parent's value again whenever that changes. */
  readonly follows: boolean;
  /** A `@Provide` that may hide an ancestor's of the same name. */
  readonly overrides: boolean;
}

type Maker = (field: Field, node: ComponentNode, given: (() => unknown) | undefined) => Cell<unknown>;

function initial(field: Field, node: ComponentNode): unknown {
  return field.initialiser?.call(node.component);
}

function describe(field: Pick<Field, 'name' | 'kind'>, node: ComponentNode): string {
  return `@Component '${node.component.constructor.name}'[${node.order}]: @${field.kind} '${field.name}'`;
}

const checked = (field: Field, value: unknown): unknown => checkedValue(`@${field.kind} '${field.name}'`, value);

const state: Maker = (field, node) => node.own(new StateCell(checked(field, initial(field, node))));
const local: Maker = (field, node) => new TracedCell(initial(field, node));

type Provided = Pick<Field, 'name' | 'kind' | 'key' | 'overrides'>;

export function provideCell(field: Provided, node: ComponentNode, make: () => Cell<unknown>): Cell<unknown> {
  if (field.kind === 'Provide' && !field.overrides && node.provided(field.key) instanceof StateCell) {
    const problem = `duplicate @Provide property with name ${field.key}. @Provide override not allowed.`;
    throw platformError(Object.assign(new ReferenceError(`${describe(field, node)}: ${problem}`), { code: 140114 }));
  }
  const cell = make();
  node.provide(field.key, cell);
  if (field.kind === 'Provide') node.provide(field.name, cell);
  return cell;
}

function providing(make: Maker): Maker {
  return (field, node, given) => provideCell(field, node, () => make(field, node, given));
}

function stored(storageOf: (node: ComponentNode) => LocalStorage, twoWay: boolean): Maker {
  return (field, node) => {
    const cell = storageOf(node).cellOrCreate(field.key, initial(field, node));
    if (!twoWay) return node.own(new PropCell(cell, false));
    // A key that is linked cannot be deleted, and the storage counts links as watchers.
    node.onDispose(cell.watch(() => {}));
    return cell;
  };
}

const MAKERS: Record<string, Maker | undefined> = {
  State: state,
  Provide: providing(state),
  Prop(field, node, given) {
    const value = checked(field, given?.());
    const cell = node.own(new PropCell(new StateCell(value), true));
    if (value === undefined && field.initialiser !== undefined) cell.set(checked(field, initial(field, node)));
    return cell;
  },
  Link(field, node, given) {
    const [source, value] = sourceOf(given ?? ((): void => undefined));
    if (source !== undefined) return source;
    if (inertName(value) !== undefined) return node.own(new StateCell(value));
    // A phone takes any other value for the variable, and calls its method of subscribing.
    if (value)
      throw platformError(new TypeError(`undefined is not callable: ${describe(field, node)} has no variable`));
    const problem = 'constructor: source variable in parent/ancestor @Component must be defined. Application error!';
    throw platformError(new SyntaxError(`${describe(field, node)}: ${problem}`));
  },
  ObjectLink: (_field, node, given) => node.own(new ObjectLinkCell(given?.())),
  Consume(field, node, given) {
    const provided = node.provided(field.key);
    if (provided !== undefined) return provided;
    if (field.initialiser !== undefined) return state(field, node, given);
    const message = `${describe(field, node)}: missing @Provide property with name ${field.key}. Fail to resolve @Consume.`;
    throw platformError(Object.assign(new ReferenceError(message), { code: 140112 }));
  },
  StorageLink: stored(() => appStorage, true),
  StorageProp: stored(() => appStorage, false),
  LocalStorageLink: stored((node) => node.storage, true),
  LocalStorageProp: stored((node) => node.storage, false),

  Env(field, node) {
    const { environmentValue } = __host.requireRuntime('core/environment.ts') as typeof Environment;
    return new TracedCell(environmentValue(field.key, node.host));
  },

  Local: local,
  Provider: providing(local),
  Consumer: (field, node, given) => node.provided(field.key) ?? local(field, node, given),
  Param: (field, node, given) => (given === undefined ? local(field, node, given) : new TracedCell(given())),
};

/** The cell of a field that is a state variable. */
export const makeCell: Maker = (field, node, given) => (MAKERS[field.kind] as Maker)(field, node, given);

/** `@Watch` */
export function watchField(node: ComponentNode, name: string, watcher: () => void): void {
  const unwatch = node.component.$$cells[name]?.watch(watcher);
  if (unwatch !== undefined) node.onDispose(unwatch);
}

const V2_KINDS = new Set(['Local', 'Provider', 'Consumer', 'Param']);

/** Reads a field's decorators, and routes a state variable through its cell. */
export function declareField(prototype: object, [name, decorators, initialiser]: FieldSource): Field {
  // Their arguments come as functions, since a phone reads them only when it constructs the component.
  const known = decorators.filter((each) => Array.isArray(each)) as [string, (() => unknown)?][];
  const main = known.find(([kind]) => kind in MAKERS || kind === 'BuilderParam' || kind === 'Event');
  const kind = main?.[0] ?? '';
  const argument = (): unknown => main?.[1]?.();
  const once = known.some(([decorator]) => decorator === 'Once');
  if (kind in MAKERS) {
    const variable = `@${kind} '${name}'`;
    const isV1 = !V2_KINDS.has(kind);
    const accessor = {
      get(this: Component): unknown {
        return this.$$cells[name]?.get();
      },
      set(this: Component, value: unknown): void {
        if (kind === 'ObjectLink') throw platformError(new TypeError('Cannot set property when setter is undefined'));
        this.$$cells[name]?.set(isV1 ? checkedValue(variable, value) : value);
      },
    };
    Object.defineProperty(prototype, name, accessor);
    // `this.$count` is one more way to hand a variable to a `@Link`. In V2 that name is an `@Event`.
    if (isV1) Object.defineProperty(prototype, `$${name}`, accessor);
  }
  applyOwnDecorators(prototype, name, decorators);
  return {
    name,
    kind,
    get key(): string {
      const given = argument();
      const alias = typeof given === 'object' ? (given as { allowOverride?: string } | null)?.allowOverride : given;
      return typeof alias === 'string' && alias !== '' ? alias : name;
    },
    initialiser,
    watchers: known.filter(([decorator]) => decorator === 'Watch').map(([, method]) => method),
    get overrides(): boolean {
      return typeof argument() === 'object';
    },
    follows: kind === 'Prop' || kind === 'ObjectLink' || (kind === 'Param' && !once),
  };
}

function plainValue(field: Field, node: ComponentNode, given: (() => unknown) | undefined): unknown {
  if (given !== undefined) return given();
  return field.kind === 'Event' && field.initialiser === undefined ? (): void => {} : initial(field, node);
}

/**
 * Gives every field its first value. In V1 the initialisers all run before the parent's values are assigned, but for
 * the fields that only exist as a view of the parent's. In V2 a value from the parent replaces the initialiser.
 */
export function initialiseFields(node: ComponentNode, fields: Field[], isV2: boolean, parameters: Parameters): void {
  const component = node.component;
  const members = component as unknown as Record<string, unknown>;
  for (const field of fields) {
    const given = Object.hasOwn(parameters, field.name) ? parameters[field.name] : undefined;
    const make = MAKERS[field.kind];
    if (make !== undefined) component.$$cells[field.name] = make(field, node, given);
    else members[field.name] = plainValue(field, node, isV2 ? given : undefined);
  }
  if (isV2) return;
  for (const { name, kind } of fields) {
    if (!Object.hasOwn(parameters, name) || !(kind === 'State' || kind === 'Provide' || !(kind in MAKERS))) continue;
    const value = parameters[name]?.();
    if (value !== undefined) members[name] = value;
  }
  for (const { name, watchers } of fields) {
    for (const watcher of watchers) {
      const method = String(watcher?.());
      watchField(node, name, () => (members[method] as (name: string) => void)(name));
    }
  }
}

/** Takes the parent's present value for a field that `follows` it. */
export function followParent(component: Component, field: Field, value: unknown): void {
  const cell = component.$$cells[field.name];
  (cell instanceof PropCell ? cell.source : cell)?.set(value);
}
