/** A process that `aa test` has started: its runner, and what it asks of the system. See `src/device/testing.rs`. */
import { advanceUntil, perform } from '../../core/event-loop';
import { loadFile, sourceFile } from '../../host/loader';

/** The command's arguments, under keys such as `-b` and `-s class`. Only a test process has them. */
export let parameters: Record<string, string> | undefined;

const waiting = new Map<number, (answer: never) => void>();
let asked = 0;
let hasAsked = false;

export function tell(request: object): void {
  hasAsked = true;
  __host.requestForTest(
    JSON.stringify(request, (_, value: unknown) =>
      typeof value === 'string' ? value.replace(/\p{Surrogate}/gu, '\ufffd') : value,
    ),
  );
}

export function ask<T>(request: object): Promise<T> {
  return new Promise<T>((resolve) => {
    waiting.set(asked, resolve);
    tell({ ...request, id: asked++ });
  });
}

interface Runner {
  onPrepare?(): void;
  onRun?(): void;
}

function run(given: Record<string, string>): void {
  const name = given['-s unittest'].replace(/^.*\//, '');
  const file = sourceFile(given['-m'], `ets/testrunner/${name}`) ?? sourceFile(given['-m'], `ets/TestRunner/${name}`);
  if (file === undefined) return tell({ kind: 'finish', code: -1, message: `There is no test runner named ${name}` });
  const made = loadFile(file).default as Runner | (new () => Runner);
  const runner = typeof made === 'function' ? new made() : made;
  runner.onPrepare?.();
  runner.onRun?.();
}

/** What the device calls. */
export const calls = {
  start(given: Record<string, string>): void {
    parameters = given;
    perform(() => run(given));
  },

  advance(time: number): void {
    hasAsked = false;
    advanceUntil(time, () => hasAsked);
  },

  answer(id: number, answer: never): void {
    perform(() => waiting.get(id)?.(answer));
    waiting.delete(id);
  },
};
