/** Small tools: coders, ids, formatting, caches, type tests and aspects. */
import { openEnded } from '../host/gap';
import { fromHex, randomBytes, toHex } from '../core/bytes';
import { libraryError, requireType } from './util/errors';

export { LRUCache, LruBuffer } from './util/lru-cache';
export { RationalNumber, ScopeHelper, ScopeHelper as Scope } from './util/numbers';
export { Base64Helper, Base64Helper as Base64, StringDecoder, TextDecoder, TextEncoder } from './util/text';

type Method = (...args: unknown[]) => unknown;

export function format(template: string, ...args: unknown[]): string {
  if (!Array.isArray(template)) requireType(template, 'string');
  if (args.length === 0) return template;
  const filled = String(template).replace(/%([%sdifjoOc])/g, (mark, kind: string) => {
    if (kind === '%') return '%';
    if (args.length === 0) return mark;
    const value = args.shift();
    if (kind === 'd' || kind === 'f') return String(Number(value));
    if (kind === 'i') return String(parseInt(String(value)));
    return kind === 's' ? String(value) : kind === 'c' ? '' : JSON.stringify(value);
  });
  return [filled, ...args.map(String)].join(' ');
}

export { format as printf };

export function generateRandomBinaryUUID(): Uint8Array {
  const bytes = randomBytes(16);
  bytes[6] = (bytes[6] & 0x0f) | 0x40;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  return bytes;
}

export function generateRandomUUID(): string {
  return toHex(generateRandomBinaryUUID()).replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

export function parseUUID(uuid: string): Uint8Array {
  requireType(uuid, 'string');
  const bytes = fromHex(uuid.replaceAll('-', ''));
  if (bytes.length !== 16) throw libraryError(10200002, `Syntax Error. Invalid ${uuid} string`);
  return bytes;
}

const hashes = new WeakMap<object, number>();

export function getHash(object: object): number {
  if (Object(object) !== object) throw libraryError(401, 'Parameter error. The type of Parameter must be object.');
  if (!hashes.has(object)) hashes.set(object, Math.floor(__host.random() * 2 ** 31));
  return hashes.get(object) as number;
}

export function promisify(original: Method): Method {
  requireType(original, 'function');
  return (...args) =>
    new Promise((resolve, reject) =>
      original(...args, (error: unknown, value: unknown) => (error ? reject(error) : resolve(value))),
    );
}

export function callbackWrapper(original: (...args: unknown[]) => Promise<unknown>): Method {
  requireType(original, 'function');
  return (...args) => {
    const callback = args.pop() as Method;
    original(...args).then((value) => callback(null, value), callback);
  };
}

/** Unlike `promisify`, it gives all that the callback got. */
export function promiseWrapper(original: Method): Method {
  return promisify((...args) => {
    const callback = args.pop() as Method;
    return original(...args, (error: unknown, ...values: unknown[]) => callback(error, values));
  });
}

function holder(type: { prototype: object }, isStatic: boolean): Record<string, Method> {
  return (isStatic ? type : type.prototype) as Record<string, Method>;
}

export const Aspect = {
  addBefore(type: { prototype: object }, name: string, isStatic: boolean, before: Method): void {
    const original = holder(type, isStatic)[name];
    Aspect.replace(type, name, isStatic, (self, ...args) => {
      before(self, ...args);
      return original.apply(self, args);
    });
  },
  addAfter(type: { prototype: object }, name: string, isStatic: boolean, after: Method): void {
    const original = holder(type, isStatic)[name];
    Aspect.replace(type, name, isStatic, (self, ...args) => after(self, original.apply(self, args), ...args));
  },
  replace(type: { prototype: object }, name: string, isStatic: boolean, instead: Method): void {
    holder(type, isStatic)[name] = function (...args) {
      return instead(this, ...args);
    };
  },
};

const BOXES = ['Boolean', 'Number', 'String', 'Symbol', 'BigInt'];
const tagOf = (value: unknown): string => Object.prototype.toString.call(value).slice('[object '.length, -1);

export class types {
  isTypedArray = (value: unknown): boolean => ArrayBuffer.isView(value) && !(value instanceof DataView);
  isArrayBufferView = ArrayBuffer.isView;
  isAnyArrayBuffer = (value: unknown): boolean => value instanceof ArrayBuffer || value instanceof SharedArrayBuffer;
  isNativeError = (value: unknown): boolean => value instanceof Error;
  isBoxedPrimitive = (value: unknown): boolean => typeof value === 'object' && BOXES.includes(tagOf(value));
  /** The app's code can get no pointer of a native library's. */
  isExternal = (): boolean => false;
}

const TAGS =
  'ArrayBuffer SharedArrayBuffer DataView Date Map Set WeakMap WeakSet Promise RegExp AsyncFunction GeneratorFunction ' +
  'Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array Uint32Array Float32Array Float64Array ' +
  'BigInt64Array BigUint64Array';
const TESTS = [
  ...[...TAGS.split(' '), 'Map Iterator', 'Set Iterator'].map((tag) => [`is${tag.replace(' ', '')}`, tag]),
  ...[...BOXES, 'Arguments', 'Generator'].map((tag) => [`is${tag}Object`, tag]),
];
for (const [name, tag] of TESTS) {
  const value = (tested: unknown): boolean => Object(tested) === tested && tagOf(tested) === tag;
  Object.defineProperty(types.prototype, name, { value });
}
openEnded(types, '@ohos.util.types');
