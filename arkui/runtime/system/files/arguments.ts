/** The file kit reads its arguments before it does anything, and throws `Invalid argument` even from an asynchronous call. */
import { fileError } from './access';
import { atOnce } from '../../host/errors';

export interface Span {
  offset?: number;
  length?: number;
  encoding?: string;
}

export function check(holds: unknown): asserts holds {
  if (!holds) throw atOnce(fileError('EINVAL'));
}

const isCount = (value: unknown): boolean => typeof value === 'number' && value >= 0;
const isBuffer = (value: unknown): boolean => value instanceof ArrayBuffer || ArrayBuffer.isView(value);

function isSpan(value: unknown): boolean {
  const { offset, length, encoding } = Object(value) as Span;
  const isText = encoding === undefined || /^utf-?8$/i.test(encoding);
  return isText && [offset, length ?? undefined].every((each) => each === undefined || isCount(each));
}

const KINDS: Record<string, (value: unknown) => boolean> = {
  text: (value) => typeof value === 'string',
  count: isCount,
  number: (value) => typeof value === 'number',
  flag: (value) => typeof value === 'boolean',
  object: (value) => typeof value === 'object',
  buffer: isBuffer,
  span: isSpan,
  any: () => true,
};

interface Parameter {
  isOptional: boolean;
  fits: (value: unknown) => boolean;
}

const SURPLUS: Parameter = { isOptional: true, fits: () => false };

function parameterOf(written: string): Parameter {
  const isOptional = written.endsWith('?');
  const kinds = (isOptional ? written.slice(0, -1) : written).split('|').map((kind) => KINDS[kind]);
  return { isOptional, fits: kinds.reduce((one, other) => (value) => one(value) || other(value)) };
}

/** Checks a call's arguments by a signature such as `text|count span?`, where `?` lets one be `undefined`. */
export function taking<This, A extends unknown[], T>(
  signature: string,
  work: (this: This, ...args: A) => T,
): (this: This, ...args: A) => T {
  let parameters: Parameter[] | undefined;
  return function (...args) {
    parameters ??= signature.split(' ').filter(Boolean).map(parameterOf);
    for (let at = 0; at < args.length || at < parameters.length; at++) {
      const value = args[at];
      const { isOptional, fits } = parameters[at] ?? SURPLUS;
      if (value === undefined ? !isOptional : !fits(value)) check(false);
    }
    return work.apply(this, args);
  };
}

/** Gives the methods of a class their signatures. */
export function signMethods(type: { prototype: object }, signatures: Record<string, string>): void {
  const methods = type.prototype as Record<string, (...args: unknown[]) => unknown>;
  for (const [name, signature] of Object.entries(signatures)) methods[name] = taking(signature, methods[name]);
}
