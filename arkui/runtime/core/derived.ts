// `@Computed` and `@Monitor`. Both catch up in one promise job after the handler that changed their sources.

import { reportGap } from '../host/gap';
import { guard } from '../host/tasks';
import { TracedCell } from './traced';
import { type Reader, type Signal, reading, unsubscribe, untracked } from './reactive';

/** Monitors may change each other's sources for ever; the rest then waits for the next change. */
const MAX_ROUNDS = 100;

const staleComputed = new Set<Derived>();
const staleMonitors = new Set<Derived>();
let scheduled = false;
let running: 'Computed' | 'Monitor' | undefined;

/** The decorator of the getter or the method that is running, if any is. */
export function runningDerived(): typeof running {
  return running;
}

function runAs<T>(kind: typeof running, work: () => T): T {
  const outer = running;
  running = kind;
  try {
    return work();
  } finally {
    running = outer;
  }
}

/** Brings computed values up to date, then calls the monitors whose values have changed. */
export function flushDerived(): void {
  scheduled = false;
  for (let round = 0; round < MAX_ROUNDS && staleComputed.size + staleMonitors.size > 0; round++) {
    const queue = staleComputed.size > 0 ? staleComputed : staleMonitors;
    for (const each of [...queue]) if (queue.delete(each)) each.update();
  }
  if (staleComputed.size + staleMonitors.size > 0)
    reportGap(`more than ${MAX_ROUNDS} rounds of @Monitor and @Computed`);
}

abstract class Derived implements Reader {
  readonly sources: Signal[] = [];

  constructor(private readonly queue: Set<Derived>) {}

  abstract update(): void;

  invalidate(): void {
    this.queue.add(this);
    if (scheduled) return;
    scheduled = true;
    void Promise.resolve().then(() => guard(flushDerived));
  }

  release(): void {
    unsubscribe(this);
    this.queue.delete(this);
  }
}

export class Computed extends Derived {
  readonly cell = new TracedCell<unknown>(undefined);
  private computing = false;

  constructor(private readonly compute: () => unknown) {
    super(staleComputed);
    this.update();
  }

  /** What the getter itself writes does not make it run again. */
  override invalidate(): void {
    if (!this.computing) super.invalidate();
  }

  override update(): void {
    this.computing = true;
    try {
      this.cell.set(runAs('Computed', () => reading(this, this.compute)));
    } finally {
      this.computing = false;
    }
  }
}

interface MonitorValue {
  path: string;
  before: unknown;
  now: unknown;
}

export type MonitorHandler = (monitor: { dirty: string[]; value(path?: string): MonitorValue | undefined }) => void;

const UNREACHABLE = Symbol('unreachable');

export class Monitor extends Derived {
  private values: unknown[];

  constructor(
    private readonly target: object,
    readonly paths: string[],
    readonly handler: MonitorHandler,
  ) {
    super(staleMonitors);
    this.values = this.read();
  }

  private read(): unknown[] {
    const step = (value: unknown, key: string): unknown =>
      typeof value === 'object' && value !== null ? (value as Record<string, unknown>)[key] : UNREACHABLE;
    return reading(this, () => this.paths.map((path) => path.split('.').reduce(step, this.target)));
  }

  override update(): void {
    const before = this.values;
    this.values = this.read();
    const changes = this.paths
      .map((path, i) => ({ path, before: before[i] === UNREACHABLE ? undefined : before[i], now: this.values[i] }))
      .filter((change) => change.now !== UNREACHABLE && change.now !== change.before);
    if (changes.length === 0) return;
    const dirty = changes.map((change) => change.path);
    const value = (path = dirty[0]): MonitorValue | undefined => changes.find((change) => change.path === path);
    runAs('Monitor', () => untracked(() => this.handler.call(this.target, { dirty, value })));
  }
}

/** On a prototype: the `@Monitor` methods of the class and its ancestors, each with its paths. */
const MONITORS = Symbol('monitors');
const derivedOf = new WeakMap<object, Map<string, Computed | Monitor>>();

type Monitored = { [MONITORS]?: [string, string[]][] } & Record<string, MonitorHandler>;

function registry(object: object): Map<string, Computed | Monitor> {
  let found = derivedOf.get(object);
  if (found === undefined) derivedOf.set(object, (found = new Map<string, Computed | Monitor>()));
  return found;
}

export function declareMonitor(prototype: object, method: string, paths: string[]): void {
  const holder = prototype as Monitored;
  holder[MONITORS] = [...(holder[MONITORS] ?? []), [method, paths]];
}

export function declareComputed(prototype: object, name: string): void {
  const getter = Object.getOwnPropertyDescriptor(prototype, name)?.get;
  if (getter === undefined) return;
  Object.defineProperty(prototype, name, {
    configurable: true,
    get(this: object): unknown {
      const known = registry(this);
      if (!known.has(name)) known.set(name, new Computed(() => getter.call(this) as unknown));
      return (known.get(name) as Computed).cell.get();
    },
  });
}

/** Starts the monitors of an object whose fields are initialised. Those that already run are left alone. */
export function startMonitors(object: object): void {
  const holder = object as Monitored;
  for (const [method, paths] of holder[MONITORS] ?? []) {
    const known = registry(object);
    if (!known.has(method)) known.set(method, new Monitor(object, paths, holder[method]));
  }
}

export function releaseDerived(object: object): void {
  for (const each of derivedOf.get(object)?.values() ?? []) each.release();
}
