/** Comparing and showing the values that tests hold. */

const LONGEST_SHOWN = 400;

/** `Array`, `Date`, `Object` and so on. */
export function kindOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice('[object '.length, -1);
}

export function show(value: unknown): string {
  const plain = (_: string, inner: unknown): unknown => {
    if (inner instanceof Map || inner instanceof Set) return [...inner];
    return typeof inner === 'bigint' || inner instanceof Error || inner instanceof RegExp ? String(inner) : inner;
  };
  let text: string;
  try {
    if (typeof value === 'function') text = 'a function';
    else text = typeof value === 'object' || typeof value === 'string' ? JSON.stringify(value, plain) : String(value);
  } catch {
    text = `an ${kindOf(value)} with no JSON form`;
  }
  return text?.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text;
}

type Fields = Record<string | symbol, unknown>;

function keysOf(value: object): (string | symbol)[] {
  return Reflect.ownKeys(value).filter((key) => Object.prototype.propertyIsEnumerable.call(value, key));
}

/** Equality by content, whatever the classes are. Maps and sets must have the same order too, as in Hypium. */
export function isDeepEqual(a: unknown, b: unknown, open: unknown[] = []): boolean {
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null || a === b) return Object.is(a, b);
  const kind = kindOf(a);
  if (kind !== kindOf(b) || kind === 'Promise') return false;
  if (open.includes(a)) return true;
  if (['String', 'Number', 'Boolean', 'Date'].includes(kind)) return Object.is(a.valueOf(), b.valueOf());
  if (kind === 'RegExp') return show(a) === show(b);
  if (kind === 'Error') return (a as Error).message === (b as Error).message;
  const content = (value: object): object => {
    if (kind === 'ArrayBuffer') return new Uint8Array(value as ArrayBuffer);
    return ['Map', 'Set', 'Array'].includes(kind) ? [...(value as Iterable<unknown>)] : value;
  };
  const [first, second, within] = [content(a) as Fields, content(b) as Fields, [...open, a]];
  const keys = keysOf(first);
  return (
    keys.length === keysOf(second).length &&
    keys.every((key) => Object.hasOwn(second, key) && isDeepEqual(first[key], second[key], within))
  );
}
