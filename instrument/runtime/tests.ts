// Written by hapscope: watches Hypium, to choose the cases that run and to tell what each of them reached.
// `executor/src/hypium/` reads the notes that it prints and the marks that it logs.

import registry from '@ohos.app.ability.abilityDelegatorRegistry';
import * as hypium from '@ohos/hypium';
import { takeProbes, trackProbes } from './cases';
import { photograph } from './window';

declare const console: { info(message: string): void };
declare function setTimeout(run: () => void, ms: number): number;
declare function clearTimeout(timer: number): void;

/** The system cuts a longer message. */
const PIECE = 3000;
const MOST_PICTURES = 20;
/** A case has several hooks, each with the whole time-out. */
const TIMEOUTS_OF_PATIENCE = 5;
const LEAST_PATIENCE_MS = 60000;

/** What the host asks for. `done` are the runs of cases, by their numbers, that an earlier process has dealt with. */
interface Orders {
  filters: string[];
  skips: string[];
  done: [number, number][];
  pictures: boolean;
}

interface Listed {
  number: number;
  suite: string;
  name: string;
  stack: string;
  skipped?: string;
}

type Call = (...args: unknown[]) => unknown;

const delegator = registry.getAbilityDelegator();
const parameters = registry.getArguments().parameters;
const orders = JSON.parse(
  (parameters['-s hapscope'] ?? '').replace(/.{4}/g, (unit) => String.fromCharCode(parseInt(unit, 16))) ||
    '{"filters":[],"skips":[],"done":[],"pictures":false}',
) as Orders;

let patience = Math.max(LEAST_PATIENCE_MS, TIMEOUTS_OF_PATIENCE * Number(parameters['-s timeout'] ?? 0));
let watchdog = -1;
let marks = 0;
let assertions = 0;
let pictures = 0;

function note(value: object): void {
  // Escapes keep a piece from ending inside a character.
  const text = JSON.stringify(value).replace(
    /[^ -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  for (let at = 0; at < text.length; at += PIECE) {
    delegator.printSync(`HAPSCOPE_TEST: ${at + PIECE < text.length ? '+' : '='}${text.slice(at, at + PIECE)}`);
  }
}

function mark(): void {
  console.info(`hapscope-test-mark ${marks++}`);
}

/** Hypium's own time-outs are off when it is given data, and do not cover the time before it starts. */
function rewind(): void {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => {
    takeProbes();
    delegator.finishTest(`it hung: nothing was reported for ${patience / 1000} s`, -1, () => undefined);
  }, patience);
}

/** `Suite`, `Suite#case` or `#case`, where `*` is any text. A suite is named by any run of its nested names. */
function matcher(pattern: string): (suite: string, name: string) => boolean {
  const expression = (text: string): string => text.replace(/[\\^$.+?()[\]{}|]/g, '\\$&').replace(/\*/g, '[^]*');
  const cut = pattern.includes('#') ? pattern.indexOf('#') : pattern.length;
  const suites = new RegExp(`(?:^|\\.)${expression(pattern.slice(0, cut) || '*')}(?:\\.|$)`);
  const names = new RegExp(`^${expression(pattern.slice(cut + 1) || '*')}$`);
  return (suite, name) => suites.test(suite) && names.test(name);
}

const filters = orders.filters.map(matcher);
const skips = orders.skips.map(matcher);

function isWanted({ number, suite, name }: Listed): boolean {
  return (
    (filters.length === 0 || filters.some((matches) => matches(suite, name))) &&
    !skips.some((matches) => matches(suite, name)) &&
    !orders.done.some(([first, last]) => first <= number && number <= last)
  );
}

/** Replaces one of Hypium's calls, both where its exports look for it and among the globals. */
function intercept(name: string, replace: (original: Call) => Call): void {
  const core = hypium.Core.getInstance();
  const original = core[name];
  if (typeof original !== 'function') return;
  core[name] = (globalThis as Record<string, unknown>)[name] = replace((original as Call).bind(core));
}

function countMatchers(): void {
  const counting: ProxyHandler<Record<string | symbol, unknown>> = {
    get(matchers, key): unknown {
      const member = matchers[key];
      if (typeof member !== 'function' || key === 'not' || key === 'message') return member;
      return (...args: unknown[]): unknown => {
        assertions++;
        return (member as Call).apply(matchers, args);
      };
    },
  };
  intercept('expect', (expect) => (actual) => new Proxy(expect(actual) as Record<string, unknown>, counting));
}

/** Calls the list, and lets through to Hypium only the cases that are wanted, and the hooks of their suites. */
function declare(list: () => void): void {
  const listed: Listed[] = [];
  const suites: { name: string; hooks: (() => void)[] }[] = [];
  let declared = 0;
  let running = 0;
  const offer = (name: unknown, skipped?: string): boolean => {
    const suite = suites.map((open) => open.name).join('.');
    const entry: Listed = { number: declared++, suite, name: String(name), stack: '', skipped };
    if (!isWanted(entry)) return false;
    entry.stack = (new Error().stack ?? '').split('\n', 8).join('\n');
    listed.push(entry);
    return true;
  };
  intercept('describe', (describe) => (name, body) => {
    return describe(name, () => {
      const before = running;
      suites.push({ name: String(name), hooks: [] });
      const result = (body as Call)();
      const hooks = suites.pop()?.hooks ?? [];
      if (running > before) hooks.forEach((register) => register());
      return result;
    });
  });
  for (const name of ['beforeAll', 'afterAll']) {
    intercept(name, (register) => (hook) => {
      return suites.length > 0 ? suites[suites.length - 1].hooks.push(() => register(hook)) : register(hook);
    });
  }
  intercept('it', (it) => (name, flags, body, ...rest) => {
    if (!offer(name)) return undefined;
    running++;
    if (typeof rest[0] === 'number') patience = Math.max(patience, TIMEOUTS_OF_PATIENCE * rest[0]);
    return it(name, flags, body, ...rest);
  });
  if (parameters['-s runSkipped'] === undefined) {
    intercept('xit', () => (name, _flags, _body, reason) => offer(name, String(reason ?? '')));
    intercept('xdescribe', () => (name, _body, reason) => {
      suites.push({ name: String(name), hooks: [] });
      offer('*', String(reason ?? ''));
      suites.pop();
    });
  }
  countMatchers();
  list();
  note({ patience });
  note({ listed });
}

/** Hypium waits for this, so a case can be looked at before the next one begins. */
async function print(message: string): Promise<void> {
  const code = /^OHOS_REPORT_STATUS_CODE: (-?\d)$/m.exec(message)?.[1];
  if (code === '1') {
    note({ setup: takeProbes() });
    mark();
    assertions = 0;
  } else if (code !== undefined) {
    const ran = { assertions, probes: takeProbes() };
    mark();
    const wantsPicture = orders.pictures && (code === '-1' || code === '-2') && pictures++ < MOST_PICTURES;
    note({ ran: { ...ran, picture: wantsPicture ? await photograph() : undefined } });
  }
  delegator.printSync(message);
  if (code === undefined) return;
  rewind();
  // Without a pause, all the cases that never wait would be one task, which the system would take for a freeze.
  if (code !== '1') await new Promise<void>((resolve) => setTimeout(resolve, 1));
}

const start = hypium.Hypium.hypiumTest;
hypium.Hypium.hypiumTest = (_delegator, given, list): void => {
  const watching = {
    print,
    executeShellCommand: (...args: unknown[]): unknown => delegator.executeShellCommand(...args),
    finishTest: (...args: unknown[]): unknown => {
      takeProbes();
      return delegator.finishTest(...args);
    },
  };
  start.call(hypium.Hypium, watching, given, () => declare(list));
};

mark();
trackProbes();
rewind();

/** Does what the runner that DevEco Studio generates does, with the list that the build makes of `mock-config.json5`. */
export function useMocks(): void {
  try {
    const resources = delegator.getAppContext().createModuleContext(parameters['-m'] ?? '').resourceManager;
    const escaped = Array.from(resources.getRawFileContentSync('mock/mock-config.json'), (byte) => {
      return `%${byte.toString(16).padStart(2, '0')}`;
    });
    const entries = JSON.parse(decodeURIComponent(escaped.join(''))) as Record<string, { source: string }>;
    delegator.setMockList(Object.fromEntries(Object.entries(entries).map(([name, { source }]) => [name, source])));
  } catch (error) {
    console.info(`hapscope: the mocks are not in use: ${String(error)}`);
  }
}

/** Starts an ability of the test module. */
export function startAbility(abilityName: string): void {
  const want = { bundleName: registry.getArguments().bundleName, moduleName: parameters['-m'], abilityName };
  delegator.startAbility(want).catch((error: Error) => {
    delegator.finishTest(`${abilityName} did not start: ${error.message}`, -1, () => undefined);
  });
}
