/** Runs a project's tests where `@ohos/hypium` is not installed. */
import { expect as makeExpectation, matchers } from './hypium/expect';
import type { Matcher } from './hypium/expect';
import { Report } from './hypium/report';
import type { Delegator } from './hypium/report';
import { runAll, running } from './hypium/running';
import { declarations, settings } from './hypium/suites';
import type { Data } from './hypium/suites';
import { openEnded } from '../host/gap';

export { ArgumentMatchers } from './hypium/arguments';
export { MockKit, when } from './hypium/mocks';
export { SkipError } from './hypium/running';
export { Level, Size, TestType } from './hypium/suites';

export const DEFAULT = 0;

type Call = (...args: never[]) => unknown;

/** The exports look each call up here, so that a tool can stand between a test and Hypium. */
const core: Record<string, Call> = { ...declarations, expect: makeExpectation };

export const Core = { getInstance: (): object => core };

function entry(name: string): Call {
  return (...args) => core[name](...args);
}

export const describe = entry('describe');
export const xdescribe = entry('xdescribe');
export const it = entry('it');
export const xit = entry('xit');
export const expect = entry('expect');
export const beforeAll = entry('beforeAll');
export const afterAll = entry('afterAll');
export const beforeEach = entry('beforeEach');
export const afterEach = entry('afterEach');
export const beforeEachIt = entry('beforeEachIt');
export const afterEachIt = entry('afterEachIt');
export const beforeItSpecified = entry('beforeItSpecified');
export const afterItSpecified = entry('afterItSpecified');

const shared = new Map<unknown, unknown>();
let report: Report | undefined;

export class Hypium {
  static hypiumTest(
    delegator: Delegator,
    given: { parameters: Record<string, string> } | null,
    list: () => void,
  ): void {
    settings.parameters = given?.parameters ?? {};
    report = new Report(delegator);
    Object.assign(globalThis, core);
    list();
    void runAll(report);
  }

  static setData(data: Data): void {
    settings.data = data ?? {};
  }

  /** The device has one clock, so it does not matter which is read. */
  static setTimeConfig(): void {}

  static set(key: unknown, value: unknown): void {
    shared.set(key, value);
  }

  static get(key: unknown): unknown {
    return shared.get(key);
  }

  static registerAssert(matcher: Matcher): void {
    matchers.add(matcher.name, matcher);
  }

  static unregisterAssert(matcher: Matcher | string): void {
    matchers.remove(typeof matcher === 'string' ? matcher : matcher.name);
  }
}
openEnded(Hypium, 'Hypium');

export class SysTestKit {
  static getDescribeName = (): string | undefined => running.suite?.name;
  static getItName = (): string | undefined => running.test?.name;
  static getItAttribute = (): unknown => running.test?.flags;
  static actionStart = (tag: unknown): void => void report?.print([['ACTIONSTART', JSON.stringify(tag)]]);
  static actionEnd = (tag: unknown): void => void report?.print([['ACTIONEND', JSON.stringify(tag)]]);

  static async clearLog(): Promise<boolean> {
    await report?.delegator.executeShellCommand('hilog -r');
    return true;
  }

  static async existKeyword(keyword: string): Promise<boolean> {
    const log = await report?.delegator.executeShellCommand('hilog -x');
    return new RegExp(keyword, 'i').test(log?.stdResult ?? '');
  }
}
