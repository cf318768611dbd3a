// What the statements of UI code do: add a built-in component, a custom one, or a builder's content.

import { platformError } from '../host/errors';
import { inertName, reportGap, reportUse } from '../host/gap';
import { Use } from '../host/invention';
import { reportUnknownAttributes } from './attributes';
import { branch } from './branch';
import { MutableBuilder, WrappedBuilder, byReference, isBuilder } from './builders';
import { Component, ComponentNode, type StructClass, isStruct } from './component';
import { type Element, type UiCode, type Update, build, componentKind } from './element';
import type { Parameters } from './fields';
import { buildMissing } from './missing-component';
import { buildInto, currentCursor } from './node';
import { LocalStorage } from './storage';

/** The expressions of a sole object literal, one by one, or all the arguments at once. */
type Arguments = Record<string, () => unknown> | (() => unknown[]);

function evaluate(args: Arguments): unknown[] {
  if (typeof args === 'function') return args();
  return [Object.fromEntries(Object.keys(args).map((key) => [key, args[key]()]))];
}

/** A built-in component. One that is not modelled is a gap, and shows its children like a `Stack`. */
export function element(site: string, type: string, update: Update, children: UiCode | undefined): Element | undefined {
  // Outside UI code a builder has nowhere to put its content.
  if (currentCursor() === undefined) return undefined;
  const made = build(type, update, children, site);
  if (componentKind(type) === undefined) reportGap(type, new Use(type), 'inert');
  else reportUnknownAttributes(made);
  return made;
}

function place(type: StructClass, args: Arguments, slot: UiCode | undefined): void {
  if (typeof args !== 'function') {
    ComponentNode.place(type, args, slot);
    return;
  }
  const [first, storage] = args() as [Record<string, unknown> | undefined, unknown];
  const parameters: Parameters = {};
  for (const key of Object.keys(first ?? {})) parameters[key] = () => (args()[0] as Record<string, unknown>)[key];
  ComponentNode.place(type, parameters, slot, storage instanceof LocalStorage ? storage : undefined);
}

/** What follows the callee in a use: its arguments, its attributes and its child block. */
type Usage = [args: Arguments, attributes?: Update, children?: UiCode];

function call(self: unknown, site: string, name: string, callee: unknown, receiver: unknown, usage: Usage): void {
  const [args, attributes, children] = usage;
  const cursor = currentCursor();
  // A builder that a dialog or a node runs is in no component, but what it builds still belongs to its `this`.
  if (cursor !== undefined && cursor.owner === undefined && self instanceof Component) {
    buildInto(cursor.parent, self, () => call(self, site, name, callee, receiver, usage));
    return;
  }
  if (isStruct(callee)) {
    if (cursor === undefined) return;
    if (attributes === undefined) place(callee, args, children);
    else element(site, '__Common__', attributes, () => place(callee, args, children));
    return;
  }
  const gap = inertName(callee);
  // A built-in component's name wins over whatever else the file means by it, as in the UI compiler.
  const isBuiltIn = !isBuilder(callee) && receiver === undefined && componentKind(name) !== undefined;
  if (isBuiltIn || gap !== undefined) {
    if (!isBuiltIn) reportUse(callee);
    if (cursor === undefined) return;
    const update: Update = (made) => {
      made.create(...evaluate(args));
      attributes?.(made);
    };
    if (isBuiltIn) element(site, name, update, children);
    else buildMissing(site, self, update, typeof args === 'function' ? {} : args, children);
  } else if (typeof callee === 'function') {
    callee.apply(receiver ?? self ?? cursor?.owner, typeof args === 'function' ? args() : [byReference(args)]);
  } else {
    throw platformError(new TypeError(`Cannot read property bind of ${String(callee)}`));
  }
}

/** `Name(args)`, where the file declares or imports `Name`. `self` is the `this` of the code around it. */
export function use(self: unknown, site: string, name: string, callee: unknown, ...usage: Usage): void {
  call(self, site, name, callee, undefined, usage);
}

/** `receiver.name(args)` */
export function useMember(self: unknown, site: string, name: string, receiver: unknown, ...usage: Usage): void {
  if (receiver === undefined || receiver === null) {
    throw platformError(new TypeError(`Cannot read property ${name} of ${String(receiver)}`));
  }
  // The compiler binds a wrapped builder to the code around it, and a method to its object.
  const owner = receiver instanceof WrappedBuilder ? (self ?? receiver) : receiver;
  call(self, site, name, (receiver as Record<string, unknown>)[name], owner, usage);
}

/** `holder.builder(args)` */
export function useWrapped(self: unknown, site: string, name: string, holder: () => unknown, ...usage: Usage): void {
  const first = holder();
  if (!(first instanceof MutableBuilder) || currentCursor() === undefined) {
    useMember(self, site, name, first, ...usage);
    return;
  }
  branch((show) => {
    const current = holder() as MutableBuilder | undefined;
    show(current?.builder, () => useMember(self, site, name, current, ...usage));
  });
}
