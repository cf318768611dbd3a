// Decorators of classes and their members. Those of a struct's fields are in `fields.ts`.

import { inertName } from '../host/gap';
import { sendableClass } from '../host/sharing';
import { bound, markBuilders } from './builders';
import { declareComputed, declareMonitor, startMonitors } from './derived';
import { type Constructor, OBSERVED_V2, TRACKED, observedClass } from './observed';
import { defineTraced } from './traced';

/** One of ArkUI's own, as its name and arguments, or the app's own function. An annotation is `undefined`. */
export type Decorator = [string, ...unknown[]] | ((...args: unknown[]) => unknown) | undefined;
type Member = [name: string, isStatic: boolean, decorators: Decorator[]];

/** The app's own decorators, in the order in which TypeScript applies them. */
function ownDecorators(decorators: Decorator[]): ((...args: unknown[]) => unknown)[] {
  const functions = decorators.filter((each) => typeof each === 'function');
  return functions.filter((each) => inertName(each) === undefined).reverse();
}

export function applyOwnDecorators(holder: object, name: string, decorators: Decorator[]): void {
  for (const decorator of ownDecorators(decorators)) {
    const descriptor = Object.getOwnPropertyDescriptor(holder, name);
    const result = decorator(holder, name, descriptor) ?? descriptor;
    if (typeof result === 'object' && result !== null) Object.defineProperty(holder, name, result);
  }
}

export function decorateMember(holder: object, name: string, [decorator, ...args]: [string, ...unknown[]]): void {
  const members = holder as Record<PropertyKey, unknown>;
  switch (decorator) {
    case 'Builder':
      markBuilders(members[name]);
      break;
    case 'LocalBuilder': {
      const method = members[name];
      markBuilders(method);
      Object.defineProperty(holder, name, {
        get(this: object): unknown {
          return bound(method, this);
        },
      });
      break;
    }
    case 'Track':
      members[TRACKED] = new Set([...((members[TRACKED] as Set<string> | undefined) ?? []), name]);
      break;
    case 'Trace':
      defineTraced(holder, name);
      break;
    case 'Computed':
      declareComputed(holder, name);
      break;
    case 'Monitor':
    case 'SyncMonitor':
      declareMonitor(holder, name, args.map(String));
      break;
  }
}

/** On a prototype: the last class in its chain that is `@ObservedV2`. */
const OUTERMOST = Symbol('outermost');

function observedV2Class(base: Constructor): Constructor {
  (base.prototype as Record<symbol, unknown>)[OBSERVED_V2] = true;
  const observed = class extends base {
    constructor(...args: unknown[]) {
      super(...args);
      // The fields of an observed subclass are still to come, and their first values are no change.
      if ((this as Record<symbol, unknown>)[OUTERMOST] === base) startMonitors(this);
    }
  };
  (base.prototype as Record<symbol, unknown>)[OUTERMOST] = base;
  return Object.defineProperty(observed, 'name', { value: base.name });
}

/** Applies a class's decorators, and gives the class that its name stands for from now on. */
export function decorate(type: Constructor, name: string, members: Member[], own: Decorator[]): Constructor {
  if (type.name === '') Object.defineProperty(type, 'name', { value: name });
  for (const [member, isStatic, decorators] of members) {
    const holder = isStatic ? type : (type.prototype as object);
    for (const each of decorators) if (Array.isArray(each)) decorateMember(holder, member, each);
    applyOwnDecorators(holder, member, decorators);
  }
  const has = (wanted: string): boolean => own.some((each) => Array.isArray(each) && each[0] === wanted);
  let result = has('Observed') ? observedClass(type) : has('ObservedV2') ? observedV2Class(type) : type;
  if (has('Sendable')) result = sendableClass(result);
  for (const decorator of ownDecorators(own)) {
    const replacement = decorator(result);
    if (typeof replacement === 'function') result = replacement as unknown as Constructor;
  }
  return result;
}
