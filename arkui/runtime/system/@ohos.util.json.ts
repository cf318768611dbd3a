/** JSON with big integers, and with the error codes of a system module. */
import { libraryError, requireType, wrongType } from './util/errors';

type Transformer = (this: unknown, key: string, value: unknown, context?: { source?: string }) => unknown;

const BigIntMode = { never: 0, whenUnsafe: 1, always: 2 };
/** Stands before the digits of a big integer while the engine's own JSON handles it. */
const BIG = '\uf8ff\uf8febig';

/** Whatever goes wrong becomes error 401, even in the app's own transformer. */
function guarded<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw libraryError(401, `e.message: ${(error as Error)?.message}, e.name: ${(error as Error)?.name}`);
  }
}

export function parse(text: string, reviver?: Transformer, options?: { bigIntMode?: number }): unknown {
  requireType(text, 'string');
  if (reviver && typeof reviver !== 'function') throw wrongType(reviver, 'a method');
  const mode = options?.bigIntMode ?? BigIntMode.never;
  if (mode === BigIntMode.never) return guarded(() => JSON.parse(text, reviver ?? undefined));
  const isBig = (token: string): boolean =>
    /^-?\d+$/.test(token) && (mode === BigIntMode.always || !Number.isSafeInteger(Number(token)));
  const marked = text.replace(/"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*/g, (token) =>
    isBig(token) ? `"${BIG}${token}"` : token,
  );
  function revive(this: unknown, key: string, read: unknown): unknown {
    const value = typeof read === 'string' && read.startsWith(BIG) ? BigInt(read.slice(BIG.length)) : read;
    return reviver ? reviver.call(this, key, value) : value;
  }
  return guarded(() => JSON.parse(marked, revive));
}

export function stringify(value: unknown, replacer?: Transformer | string[] | null, space?: string | number): string {
  if (replacer && typeof replacer !== 'function' && !Array.isArray(replacer))
    throw wrongType(replacer, 'a method or array');
  if (replacer && space !== undefined && !['string', 'number'].includes(typeof space))
    throw wrongType(space, 'a string or number');
  const write = (): string => {
    if (replacer) return JSON.stringify(value, replacer as Transformer, space);
    const text = JSON.stringify(
      value,
      (_, each: unknown) => (typeof each === 'bigint' ? BIG + String(each) : each),
      space,
    );
    return text?.includes(BIG) ? text.replace(new RegExp(`"${BIG}(-?\\d+)"`, 'g'), '$1') : text;
  };
  return guarded(write);
}

function checked(object: object, property: string): object {
  if (typeof object !== 'object' || object === null) throw wrongType(object, 'object');
  if (Array.isArray(object)) throw wrongType(object, 'json object');
  if (typeof property !== 'string' || property === '') throw wrongType(property, 'string and not empty');
  return object;
}

export function has(object: object, property: string): boolean {
  return Object.hasOwn(checked(object, property), property);
}

export function remove(object: object, property: string): void {
  Reflect.deleteProperty(checked(object, property), property);
}
