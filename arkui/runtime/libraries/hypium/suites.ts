/** The tree of suites that a list of tests declares, less what Hypium's own filters leave out. */

export type Body = (done: () => void, data: unknown) => unknown;
type HookName = 'beforeAll' | 'afterAll' | 'beforeEach' | 'afterEach' | 'beforeEachIt' | 'afterEachIt';

export interface Case {
  name: string;
  flags: unknown;
  body: Body;
  timeout?: number;
  /** Why it is skipped. */
  skipped?: string;
}

interface Item {
  it?: string;
  params?: object[];
  stress?: number;
}

/** What `Hypium.setData` takes. */
export interface Data {
  suites?: { describe?: string[]; params?: object; stress?: number; items?: Item[] }[];
}

function bits(first: number, names: string): Record<string, number> {
  return Object.fromEntries(names.split(' ').map((name, index) => [name, 1 << (first + index)]));
}

export const TestType = bits(
  0,
  'FUNCTION PERFORMANCE POWER RELIABILITY SECURITY GLOBAL COMPATIBILITY USER STANDARD SAFETY RESILIENCE',
);
export const Size = bits(16, 'SMALLTEST MEDIUMTEST LARGETEST');
export const Level = bits(24, 'LEVEL0 LEVEL1 LEVEL2 LEVEL3 LEVEL4');

export const settings: { parameters: Record<string, string | undefined>; data?: Data } = { parameters: {} };

export function setting(name: string): string | undefined {
  return settings.parameters[`-s ${name}`];
}

export class Suite {
  readonly cases: Case[] = [];
  readonly suites: Suite[] = [];
  /** A hook with `only` runs for the cases of those names. */
  private readonly hooks: { name: string; body: Body; only?: unknown[] }[] = [];
  /** The names of the suites down to this one, joined with dots. */
  readonly title: string;

  constructor(
    readonly name: string,
    readonly parent?: Suite,
  ) {
    this.title = parent?.title ? `${parent.title}.${name}` : name;
  }

  addHook(name: string, body: Body, only?: unknown[]): void {
    this.hooks.push({ name, body, only });
  }

  /** Those that end in `EachIt` are inherited, and the outermost suite's lie outermost. */
  hooksNamed(name: string, test?: Case): Body[] {
    const own = this.hooks.filter((hook) => hook.name === name && (hook.only?.includes(test?.name) ?? true));
    const inherited = name.endsWith('EachIt') ? (this.parent?.hooksNamed(name) ?? []) : [];
    const bodies = own.map(({ body }) => body);
    return name.startsWith('before') ? [...inherited, ...bodies] : [...bodies, ...inherited];
  }

  get allCases(): Case[] {
    return [...this.cases, ...this.suites.flatMap((suite) => suite.allCases)];
  }

  get data(): NonNullable<Data['suites']> {
    return (settings.data?.suites ?? []).filter(({ describe }) => describe?.includes(this.name));
  }

  itemOf(name: string): Item | undefined {
    return this.data[0]?.items?.find((item) => item.it === name);
  }
}

export const root = new Suite('');
let open = root;

function isWanted(name: string, flags: unknown, tag: unknown): boolean {
  const list = (key: string): string[] | undefined => setting(key)?.split(',');
  const names = (pattern: string): boolean =>
    pattern === `${open.title}#${name}` || `${open.title}.`.startsWith(`${pattern}.`);
  const asked = [
    Level[`LEVEL${setting('level')}`],
    Size[`${setting('size')?.toUpperCase()}TEST`],
    TestType[setting('testType')?.toUpperCase() ?? ''],
  ].reduce((all, bit) => all | bit, 0);
  const tags = typeof tag === 'string' ? tag.split('|') : [];
  return (
    (list('class')?.some(names) ?? true) &&
    !list('notClass')?.some(names) &&
    (list('suite')?.includes(open.name) ?? true) &&
    (list('itName')?.includes(name) ?? true) &&
    (list('tag')?.some((group) => group.split('+').every((each) => tags.includes(each))) ?? true) &&
    (Number(flags) === 0 || (Number(flags) & asked) === asked)
  );
}

function repeated<T>(value: T, stress: number | undefined): T[] {
  return Array<T>(Number.isInteger(stress) && Number(stress) > 1 ? Number(stress) : 1).fill(value);
}

function describe(name: string, body: () => unknown): void {
  for (let outer: Suite | undefined = open; outer?.parent; outer = outer.parent) {
    // Hypium drops a suite that has the name of one around it.
    if (outer.name === name) return;
  }
  const [outer, suite] = [open, new Suite(name, open)];
  outer.suites.push(...repeated(suite, suite.data[0]?.stress));
  open = suite;
  body();
  open = outer;
}

function add(test: Case, tag?: unknown): void {
  if (!isWanted(test.name, test.flags, tag)) return;
  open.cases.push(...repeated(test, open.itemOf(test.name)?.stress ?? Number(setting('stress'))));
}

const hook = (name: HookName) => (body: Body) => open.addHook(name, body);
const runsSkipped = (): boolean => setting('runSkipped') === 'all';

export const declarations = {
  describe,
  xdescribe: (name: string, body: () => unknown): void => (runsSkipped() ? describe(name, body) : undefined),
  it: (name: string, flags: unknown, body: Body, timeout?: number, tag?: string): void =>
    add({ name, flags, body, timeout }, tag),
  xit(name: string, flags: unknown, body: Body, reason = ''): void {
    if (runsSkipped()) add({ name, flags, body });
    else if (setting('skipMessage') === 'true') add({ name, flags, body, skipped: reason });
  },
  beforeAll: hook('beforeAll'),
  afterAll: hook('afterAll'),
  beforeEach: hook('beforeEach'),
  afterEach: hook('afterEach'),
  beforeEachIt: hook('beforeEachIt'),
  afterEachIt: hook('afterEachIt'),
  beforeItSpecified: (names: unknown, body: Body): void => open.addHook('beforeItSpecified', body, [names].flat()),
  afterItSpecified: (names: unknown, body: Body): void => open.addHook('afterItSpecified', body, [names].flat()),
};
