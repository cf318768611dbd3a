/** Runs the suites in Hypium's order: a suite's own cases first, and then the suites within it. */
import type { Outcome, Report } from './report';
import { root, setting, settings } from './suites';
import type { Body, Case, Suite } from './suites';
import { after, now } from '../../host/clock';
import { platformError } from '../../host/errors';
import { reportDefect } from '../../host/tasks';

const DEFAULT_TIMEOUT_MS = 5000;

export class AssertException extends Error {
  override name = 'AssertException';
}

export class SkipError extends Error {
  override name = 'SkipError';
}

/** A failed matcher marks `outcome`, so a case fails even if it catches what is thrown. */
export const running: { suite?: Suite; test?: Case; outcome: Outcome } = { outcome: {} };

let hasFailed = false;

/** A body with parameters is over when it calls the first; one without, when what it returns has settled. */
function call(body: Body, data?: unknown, own?: number): Promise<unknown> {
  const ms = Number(own) > 0 ? Number(own) : Number(setting('timeout') ?? DEFAULT_TIMEOUT_MS);
  const isTimed = settings.data === undefined && !(Number(setting('stress')) > 1);
  let cancel: (() => void) | undefined;
  return new Promise<void>((resolve, reject) => {
    if (isTimed) cancel = after(ms, () => reject(platformError(`execute timeout ${ms}ms`)));
    const result = Reflect.apply(body, undefined, [(): void => resolve(), data].slice(0, body.length)) as unknown;
    Promise.resolve(result).then(() => body.length === 0 && resolve(), reject);
  }).finally(() => cancel?.());
}

async function runHooks(suite: Suite, name: string, test?: Case): Promise<void> {
  try {
    for (const body of suite.hooksNamed(name, test)) await call(body);
  } catch (error) {
    if (error instanceof Error) error.message += `, error in ${name} function`;
    throw error;
  }
}

function note(thrown: unknown, outcome: Outcome): void {
  reportDefect(thrown);
  if (thrown instanceof SkipError) outcome.skipped = thrown.message;
  else if (thrown instanceof AssertException) outcome.failure = thrown;
  else outcome.error = thrown instanceof Object ? (thrown as Error) : new Error(String(thrown));
}

async function runCase(suite: Suite, test: Case): Promise<void> {
  for (const name of ['beforeItSpecified', 'beforeEachIt', 'beforeEach']) await runHooks(suite, name, test);
  const common = Object.assign({}, ...suite.data.map(({ params }) => params)) as object;
  const sets = test.body.length > 1 ? (suite.itemOf(test.name)?.params ?? []) : [];
  for (const set of sets.length > 0 ? sets : [{}]) {
    await call(test.body, settings.data && { ...set, ...common }, test.timeout);
  }
  for (const name of ['afterItSpecified', 'afterEach', 'afterEachIt']) await runHooks(suite, name, test);
}

/** Gives the outcome of hooks that belong to no case. */
async function attempt(suite: Suite, name: string): Promise<Outcome> {
  const outcome: Outcome = {};
  Object.assign(running, { suite, test: undefined, outcome });
  await runHooks(suite, name).catch((error: unknown) => note(error, outcome));
  return outcome;
}

function inOrder<T>(items: T[]): T[] {
  if (setting('random') !== 'true') return items;
  const drawn = items.map((item) => ({ item, place: Math.random() }));
  return drawn.sort((a, b) => a.place - b.place).map(({ item }) => item);
}

const isBroken = (): boolean => hasFailed && setting('breakOnError') === 'true';

async function runSuite(suite: Suite, report: Report): Promise<void> {
  const began = now();
  if (suite.parent) await report.suiteBegan(suite);
  const setup = await attempt(suite, 'beforeAll');
  const isSpoilt = Object.keys(setup).length > 0;
  for (const test of isSpoilt ? suite.allCases : inOrder(suite.cases)) {
    if (isBroken()) break;
    await report.caseBegan(suite, test);
    const [outcome, start] = [{ ...setup, ...(test.skipped === undefined ? {} : { skipped: test.skipped }) }, now()];
    Object.assign(running, { suite, test, outcome });
    if (Object.keys(outcome).length === 0) await runCase(suite, test).catch((error: unknown) => note(error, outcome));
    hasFailed ||= Boolean(outcome.error ?? outcome.failure);
    await report.caseEnded(suite, test, outcome, now() - start);
  }
  for (const inner of isSpoilt ? [] : inOrder(suite.suites)) if (!isBroken()) await runSuite(inner, report);
  const teardown = await attempt(suite, 'afterAll');
  const trouble = teardown.error ?? teardown.failure ?? setup.error ?? setup.failure;
  if (suite.parent) await report.suiteEnded(suite, now() - began, trouble);
}

export async function runAll(report: Report): Promise<void> {
  const began = now();
  report.total = root.allCases.length;
  await runSuite(root, report);
  await report.finish(now() - began);
}
