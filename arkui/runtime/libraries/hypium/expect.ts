/** `expect` and its matchers. */
import { fits } from './arguments';
import { AssertException, running } from './running';
import { isDeepEqual, kindOf, show } from './values';
import { platformError } from '../../host/errors';

/** What `Hypium.registerAssert` takes. */
export type Matcher = (actual: unknown, expected: unknown) => { pass: boolean; message?: string };

/** A matcher of a value: the words between the value and the arguments in its message, and its test. */
type Rule = [claim: string, holds: (actual: never, ...args: never[]) => boolean];

interface Settled {
  state: 'resolved' | 'rejected' | 'pending';
  value?: unknown;
}

function thrownBy(work: () => unknown): unknown {
  if (typeof work !== 'function') throw platformError('actualValue is not a function');
  try {
    work();
    return undefined;
  } catch (error) {
    return error;
  }
}

function matchesShape(actual: unknown, shape: unknown): boolean {
  if (kindOf(shape) !== 'Object') return Array.isArray(shape) ? actual === shape : fits(actual, shape);
  const has = ([key, inner]: [string, unknown]): boolean =>
    Object.hasOwn(actual as object, key) && matchesShape((actual as Record<string, unknown>)[key], inner);
  return typeof actual === 'object' && actual !== null && Object.entries(shape as object).every(has);
}

function contains(whole: Iterable<unknown>, part: string): boolean {
  if (typeof whole === 'string') return whole.includes(part);
  if (whole?.[Symbol.iterator] === undefined) throw platformError(new TypeError(`${show(whole)} is not iterable`));
  return [...whole].some((item) => item === part);
}

const RULES: Record<string, Rule> = {
  assertTrue: ['be true', (actual) => actual === true],
  assertFalse: ['be false', (actual) => actual === false],
  assertNull: ['be null', (actual) => actual === null],
  assertUndefined: ['be undefined', (actual) => actual === undefined],
  assertNaN: ['be NaN', (actual) => Number.isNaN(actual)],
  assertPosUnlimited: ['be Infinity', (actual) => actual === Infinity],
  assertNegUnlimited: ['be -Infinity', (actual) => actual === -Infinity],
  assertFail: ['be out of reach: assertFail was called', () => false],
  assertEqual: ['equal', (actual, expected) => actual === expected],
  assertDeepEquals: ['deeply equal', (actual, expected) => isDeepEqual(actual, expected)],
  assertMatchObj: ['match', matchesShape],
  assertContain: ['contain', contains],
  assertInstanceOf: ['be of the kind', (actual, kind) => kindOf(actual) === kind],
  assertLarger: ['be larger than', (actual, bound) => actual > bound],
  assertLargerOrEqual: ['be at least', (actual, bound) => actual >= bound],
  assertLess: ['be less than', (actual, bound) => actual < bound],
  assertLessOrEqual: ['be at most', (actual, bound) => actual <= bound],
  assertClose: [
    'be close, by a share of itself, to',
    (actual: number, expected: number, share: number) =>
      actual === 0 ? expected === 0 : Math.abs((expected - actual) / actual) < share,
  ],
  assertThrow: ['throw', (work, message) => (thrownBy(work) as Error | undefined)?.message === message],
  assertThrowError: [
    'throw',
    (work, expected: string | (() => unknown)) => {
      const error = thrownBy(work);
      if (!(error instanceof Error)) return false;
      return typeof expected === 'string'
        ? error.message.includes(expected)
        : error.constructor.name === expected?.name;
    },
  ],
};

const sameJson = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** An error is named by its class, by its message, or by both. */
function isError(error: Error | undefined, marks: (string | (() => unknown))[]): boolean {
  return marks.every((mark) => (typeof mark === 'string' ? error?.message === mark : error?.name === mark?.name));
}

const PROMISE_RULES: Record<string, [Settled['state'], (value: never, args: never[]) => boolean]> = {
  assertPromiseIsPending: ['pending', () => true],
  assertPromiseIsResolved: ['resolved', () => true],
  assertPromiseIsRejected: ['rejected', () => true],
  assertPromiseIsResolvedWith: ['resolved', (value, [expected]) => sameJson(value, expected)],
  assertPromiseIsRejectedWith: ['rejected', (value, [expected]) => sameJson(value, expected)],
  assertPromiseIsRejectedWithError: ['rejected', isError],
};

class Expectation {
  _isNegated = false;
  _remark = '';
  /** The case in which `expect` was called, which may have ended by the time that a promise settles. */
  readonly _outcome = running.outcome;

  constructor(readonly _actual: unknown) {}

  not(): this {
    this._isNegated = true;
    return this;
  }

  message(remark: string): this {
    this._remark = `${remark}: `;
    return this;
  }
}

function judge(expectation: Expectation, holds: boolean, explain: (not: string) => string, stack = ''): void {
  if (holds !== expectation._isNegated) return;
  const failure = platformError(new AssertException(expectation._remark + explain(holds ? 'not ' : '')));
  failure.stack += stack;
  expectation._outcome.failure = failure;
  throw failure;
}

function define(name: string, value: (this: Expectation, ...args: never[]) => unknown): void {
  Object.defineProperty(Expectation.prototype, name, { value, configurable: true });
}

const listed = (args: unknown[]): string => args.map((each) => ` ${show(each)}`).join(',');

for (const [name, [claim, holds]] of Object.entries(RULES)) {
  define(name, function (...args) {
    judge(
      this,
      holds(this._actual as never, ...args),
      (not) => `expected ${show(this._actual)} ${not}to ${claim}${listed(args)}`,
    );
  });
}

for (const [name, [wanted, holds]] of Object.entries(PROMISE_RULES)) {
  define(name, async function (...args) {
    const [promise, { stack }] = [this._actual as Promise<unknown>, new Error()];
    if (typeof promise?.then !== 'function') return judge(this, false, () => `${show(promise)} is no promise`, stack);
    const outcome = Promise.resolve(promise).then(
      (value): Settled => ({ state: 'resolved', value }),
      (value: unknown): Settled => ({ state: 'rejected', value }),
    );
    const unsettled = Promise.resolve().then((): Settled => ({ state: 'pending' }));
    const { state, value } = await (wanted === 'pending' ? Promise.race([outcome, unsettled]) : outcome);
    const found = state === 'pending' ? state : `${state} with ${show(value)}`;
    const explain = (not: string): string =>
      `expected the promise ${not}to be ${wanted}${listed(args)}; it is ${found}`;
    judge(this, state === wanted && holds(value as never, args), explain, stack);
  });
}

const custom = new Set<string>();

export const matchers = {
  add(name: string, matcher: Matcher): void {
    custom.add(name);
    define(name, function (expected) {
      const { pass, message } = matcher(this._actual, expected);
      judge(this, Boolean(pass), (not) => `${not}${message ?? name}`);
    });
  },

  remove(name: string): void {
    for (const each of name === 'all' ? custom : [name]) {
      define(each, () => {
        throw platformError(`${each} is unregistered`);
      });
    }
  },
};

export function expect(actual: unknown): object {
  return new Expectation(actual);
}
