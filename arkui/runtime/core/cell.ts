// State variables.

import { platformError } from '../host/errors';
import { inertName } from '../host/gap';
import { type Holder, deepCopy, holdersOf, observe } from './observed';
import { Signal, untracked } from './reactive';

let lastRead: Cell<unknown> | undefined;

/** The variable that `read` gives the value of, which is how a `@Link` finds its source; and that value. */
export function sourceOf(read: () => unknown): [Cell<unknown> | undefined, unknown] {
  lastRead = undefined;
  const value = untracked(read);
  const cell = lastRead as Cell<unknown> | undefined;
  return [cell !== undefined && Object.is(cell.peek(), value) ? cell : undefined, value];
}

/** V1 state holds objects and simple values. `variable` is its decorator and name. */
export function checkedValue<T>(variable: string, value: T): T {
  if (typeof value !== 'function' || inertName(value) !== undefined) return value;
  const allowed = 'undefined, null, number, boolean, string, or Object but not function';
  const problem = `failed validation: '${allowed}', attempt to assign value type: 'function'`;
  const error = new TypeError(`Illegal variable value error with decorated variable ${variable}: ${problem}`);
  throw platformError(Object.assign(error, { code: 140115 }));
}

/** A value whose readers are updated when it is assigned. */
export class Cell<T> extends Signal {
  /** Made on first use: most variables have no watcher. */
  private watchers: Set<() => void> | undefined;

  constructor(protected value: T) {
    super();
  }

  get(): T {
    this.track();
    // eslint-disable-next-line @typescript-eslint/no-this-alias -- see sourceOf
    lastRead = this;
    return this.value;
  }

  /** The value, without becoming a reader of it. */
  peek(): T {
    return this.value;
  }

  set(value: T): void {
    if (value === this.value) return;
    this.replace(value);
    this.changed();
  }

  /** Calls `watcher` at once on each change, until the returned function is called. */
  watch(watcher: () => void): () => void {
    (this.watchers ??= new Set()).add(watcher);
    return () => this.watchers?.delete(watcher);
  }

  get watcherCount(): number {
    return this.watchers?.size ?? 0;
  }

  /** Lets go of everything that could keep this variable alive. */
  release(): void {}

  protected replace(value: T): void {
    this.value = value;
  }

  protected changed(): void {
    this.trigger();
    const watchers = this.watchers;
    if (watchers === undefined) return;
    untracked(() => {
      for (const watcher of [...watchers]) watcher();
    });
  }
}

/** `@ObjectLink`: also changes with the first level of an object that is already observed. */
export class ObjectLinkCell<T> extends Cell<T> implements Holder {
  constructor(value: T) {
    super(value);
    if (typeof value === 'object') this.replace(value);
  }

  objectChanged(): void {
    this.changed();
  }

  override release(): void {
    holdersOf(this.value)?.delete(this);
  }

  protected override replace(value: T): void {
    holdersOf(this.value)?.delete(this);
    this.value = value;
    holdersOf(value)?.add(this);
  }
}

/** `@State`: observes the first level of any object that it is given. */
export class StateCell<T> extends ObjectLinkCell<T> {
  protected override replace(value: T): void {
    super.replace(observe(value));
  }
}

/** `@Prop`: a copy of its source, which the source's next change overwrites. */
export class PropCell<T> extends StateCell<T> {
  private readonly unwatch: () => void;

  constructor(
    readonly source: Cell<T>,
    private readonly ownsSource: boolean,
  ) {
    super(deepCopy(source.peek()));
    this.unwatch = source.watch(() => this.set(deepCopy(source.peek())));
  }

  override release(): void {
    super.release();
    this.unwatch();
    if (this.ownsSource) this.source.release();
  }
}
