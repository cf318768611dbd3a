/** What stands for many values in `when`, `verify` and `assertMatchObj`. */
import { isDeepEqual } from './values';
import { platformError } from '../../host/errors';

type Test = (value: unknown) => boolean;

const tests = new WeakSet<object>();

function matcher(test: Test): Test {
  tests.add(test);
  return test;
}

const ofType = (type: string, holds = true): Test => matcher((value) => (typeof value === type) === holds);

const matching = (holds: boolean) => (pattern: RegExp) => {
  if (!(pattern instanceof RegExp)) throw platformError('not a regex');
  return matcher((value) => typeof value === 'string' && pattern.test(value) === holds);
};
const withText = (holds: boolean) => (part: string) =>
  matcher((value) => typeof value === 'string' && value.includes(part) === holds);
const withItems = (holds: boolean) => (items: unknown[]) =>
  matcher((value) => Array.isArray(value) && items.every((item) => value.includes(item)) === holds);

export const ArgumentMatchers = {
  /** As in Hypium, it does not stand for `0`, `''`, `false` or `null`. */
  any: matcher((value) => Boolean(value)),
  anyString: ofType('string'),
  anyBoolean: ofType('boolean'),
  anyNumber: ofType('number'),
  anyObj: ofType('object'),
  anyFunction: ofType('function'),
  notString: ofType('string', false),
  notBoolean: ofType('boolean', false),
  notNumber: ofType('number', false),
  notObj: ofType('object', false),
  notFunction: ofType('function', false),
  matchRegexs: matching(true),
  notMatchRegexs: matching(false),
  containSubstring: withText(true),
  notContainSubstring: withText(false),
  containSubArray: withItems(true),
  notContainSubArray: withItems(false),
  containValue: (item: unknown): Test => withItems(true)([item]),
  notContainValue: (item: unknown): Test => withItems(false)([item]),
};

export function fits(value: unknown, pattern: unknown): boolean {
  if (tests.has(pattern as object)) return (pattern as Test)(value);
  return pattern instanceof RegExp && typeof value === 'string' ? pattern.test(value) : isDeepEqual(value, pattern);
}
