/** How a container refuses a call: for another receiver, an argument of the wrong type, or an index out of range. */
import { libraryError } from '../util/errors';

type Method = (this: unknown, ...args: unknown[]) => unknown;

export function wrongArgument(name: string, wanted: string, value: unknown): Error {
  return libraryError(401, `The type of "${name}" must be ${wanted}. Received value is: ${String(value)}`);
}

export function checkInteger(name: string, value: unknown, wanted = 'small integer'): void {
  if (!Number.isInteger(value)) throw wrongArgument(name, wanted, value);
}

export function checkCallable(name: string, value: unknown): void {
  if (typeof value !== 'function') throw wrongArgument(name, 'callable', value);
}

export function checkIndex(index: number, count: number, name = 'index'): number {
  checkInteger(name, index, name === 'index' ? undefined : 'number');
  if (index >= 0 && index < count) return index;
  if (count === 0) throw libraryError(10200001, 'Container is empty');
  const range = `It must be >= 0 && <= ${count - 1}. Received value is: ${index}`;
  throw libraryError(10200001, `The value of "${name}" is out of range. ${range}`);
}

/** Has each public method of these classes refuse a receiver that is no `base`. */
export function refuseOtherReceivers(
  base: abstract new (...args: never[]) => object,
  ...types: { prototype: object }[]
): void {
  for (const { prototype } of [base, ...types]) {
    for (const key of Reflect.ownKeys(prototype as object)) {
      const method = Object.getOwnPropertyDescriptor(prototype, key)?.value as Method | undefined;
      const name = typeof key === 'string' ? key : 'Symbol.iterator';
      if (typeof method !== 'function' || name === 'constructor' || name.startsWith('_')) continue;
      const value: Method = function (...args) {
        if (!(this instanceof base)) throw libraryError(10200011, `The ${name} method cannot be bound`);
        return method.apply(this, args);
      };
      Object.defineProperty(prototype, key, { value });
    }
  }
}
