/** Prints results in the form that `aa test` passes on, and that DevEco Studio and xdevice read. */
import type { Case, Suite } from './suites';

export interface Delegator {
  print(message: string): unknown;
  finishTest(message: string, code: number, done: () => void): void;
  executeShellCommand(line: string): Promise<{ stdResult: string }>;
}

/** A case that has none of these has passed. */
export interface Outcome {
  error?: Error;
  failure?: Error;
  skipped?: string;
}

type Line = [tag: string, text: string | number];

const Code = { began: 1, passed: 0, errored: -1, failed: -2, skipped: -3 };
const LONGEST_MESSAGE = 9000;

const status = (key: string, value: string | number): Line => ['STATUS', `${key}=${value}`];

export class Report {
  total = 0;
  private readonly codes: number[] = [];

  constructor(readonly delegator: Delegator) {}

  async print(lines: Line[]): Promise<void> {
    await this.delegator.print(lines.map(([tag, text]) => `OHOS_REPORT_${tag}: ${text}\n`).join(''));
  }

  suiteBegan(suite: Suite): Promise<void> {
    return this.print([['SUM', suite.allCases.length], status('class', suite.title)]);
  }

  suiteEnded(suite: Suite, ms: number, trouble: Error | undefined): Promise<void> {
    const more: Line[] = trouble ? [['STATUS', trouble.message]] : [];
    return this.print([status('class', suite.title), status('suiteconsuming', ms), ...more]);
  }

  private heading(suite: Suite): Line[] {
    const current = status('current', this.codes.length + 1);
    return [status('class', suite.title), current, status('id', 'JS'), status('numtests', this.total)];
  }

  caseBegan(suite: Suite, { name }: Case): Promise<void> {
    return this.print([
      ...this.heading(suite),
      status('stream', ''),
      status('test', name),
      ['STATUS_CODE', Code.began],
    ]);
  }

  caseEnded(suite: Suite, { name }: Case, { error, failure, skipped }: Outcome, ms: number): Promise<void> {
    const [lines, thrown] = [this.heading(suite), error ?? failure];
    const code = error ? Code.errored : failure ? Code.failed : skipped === undefined ? Code.passed : Code.skipped;
    this.codes.push(code);
    if (thrown) lines.push(status('stack', String(thrown.stack ?? '').trimEnd()));
    const message = thrown ? `Error in ${name}, ${String(thrown.message).slice(0, LONGEST_MESSAGE)}` : '';
    lines.push(status('stream', message), status('test', name), ['STATUS_CODE', code]);
    if (code === Code.skipped) lines.push(status('skipReason', skipped ?? ''));
    return this.print([...lines, status('consuming', ms)]);
  }

  async finish(ms: number): Promise<void> {
    const [failed, errored, passed] = [Code.failed, Code.errored, Code.passed].map(
      (code) => this.codes.filter((each) => each === code).length,
    );
    const ignored = this.total - failed - errored - passed;
    const totals = `Tests run: ${this.total}, Failure: ${failed}, Error: ${errored}, Pass: ${passed}, Ignore: ${ignored}`;
    await this.print([['RESULT', `stream=${totals}`], ['CODE', failed > 0 ? -1 : 0], status('taskconsuming', ms)]);
    this.delegator.finishTest('your test finished!!!', 0, () => undefined);
  }
}
