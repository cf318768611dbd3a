/** The app's global scope. What the runtime does not define is taken from the SDK's facts when it is first used. */
import { globalEnum } from './enums';
import { handOut, inert } from './gap';

export function defineGlobals(values: Record<string, unknown>): void {
  for (const name of Object.keys(values)) {
    Object.defineProperty(globalThis, name, { value: values[name], writable: true, configurable: true });
  }
}

/** Lies behind the global object. A name that it lacks too is a `ReferenceError`, as on a phone. */
const behind = {};
Object.setPrototypeOf(globalThis, behind);

function defineBehind(name: string, get: () => unknown): void {
  const set = (value: unknown): void => defineGlobals({ [name]: value });
  Object.defineProperty(behind, name, { get, set, configurable: true });
}

function keep(name: string, value: unknown): unknown {
  defineGlobals({ [name]: value });
  return value;
}

/** Globals that are made on first use, to keep start-up short. */
export function defineLazyGlobals(makers: Record<string, () => unknown>): void {
  for (const name of Object.keys(makers)) defineBehind(name, () => keep(name, makers[name]()));
}

for (const name of __host.factNames('global')) {
  let value: unknown;
  defineBehind(name, () => handOut((value ??= inert(name)), name));
}
for (const name of __host.factNames('enum')) defineBehind(name, () => keep(name, globalEnum(name)));
