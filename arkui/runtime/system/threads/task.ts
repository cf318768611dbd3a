/** A task of the pool, and its runs. A run has a turn of its own, with modules that are not the main thread's. */
import { TOO_LONG, inBackground } from './background';
import { serialised } from './copy';
import { require, threadError } from './errors';
import { after, now } from '../../host/clock';
import { soon } from '../../host/errors';
import { inertName, openEnded, unsupported } from '../../host/gap';
import { Modules } from '../../host/loader';
import { concurrent } from '../../host/sharing';
import { guard, reportDefect } from '../../host/tasks';

export type Work = (...args: unknown[]) => unknown;

/** The way in which a task was first given to the pool. It cannot then be given in another. */
export type Use = 'executed' | 'group' | 'seqRunner' | 'asyncRunner' | 'periodic';

/** A phone's pool has several threads, and may as well give every task to the same one. */
const modules = new Modules();
export const tasks = new Map<number, WeakRef<Task>>();
/** The tasks that have begun and not ended. Code that has awaited is taken to be of the last. */
const running: Task[] = [];

export const isConcurrent = (work: unknown): boolean => concurrent.has(work as object) || inertName(work) !== undefined;
const turn = (ms = 0): Promise<void> => new Promise((resolve) => (ms > 0 ? after(ms, resolve) : soon(resolve)));

export class Task {
  readonly taskId = tasks.size + 1;
  readonly name: string;
  function: Work;
  arguments: unknown[];
  totalDuration = 0;
  ioDuration = 0;
  cpuDuration = 0;
  _use: Use | undefined;
  _isCancelled = false;
  /** How to refuse each run that has not begun. */
  readonly _waiting = new Set<(error: Error) => void>();
  _needs: Task[] = [];
  _isNeeded = false;
  /** Settles when the next run ends, for the tasks that depend on this one. */
  private readonly _ended = Promise.withResolvers<void>();
  private _last: Promise<unknown> | undefined;
  private _isDone = false;
  private readonly _hooks: Record<string, Work | undefined> = {};
  private readonly _lists: { transfer?: unknown[]; clone?: unknown[] } = {};

  /** A name may come before the function. */
  constructor(...given: unknown[]) {
    require(given.length > 0, 'taskpool:: create task need more than one param');
    const name = typeof given[0] === 'string' ? String(given.shift()) : undefined;
    const [work, ...args] = given;
    require(typeof work === 'function', 'the type of the first or second param of task must be function.');
    [this.function, this.arguments, this.name] = [work as Work, args, name ?? work.name];
    tasks.set(this.taskId, new WeakRef(this));
  }

  static isCanceled(): boolean {
    return running.at(-1)?._isCancelled === true;
  }

  static sendData(...args: unknown[]): void {
    const [task, data] = [running.at(-1), serialised(args)];
    require(task, '', 10200022);
    soon(() => task._hooks.data?.(...data));
  }

  onReceiveData(hook?: Work): void {
    require(hook === undefined ||
      typeof hook === 'function', "the type of onReceiveData's parameter must be function.");
    this._hooks.data = hook;
  }

  private _hook(name: string): (hook: Work) => void {
    return (hook) => {
      require(typeof hook === 'function', `the type of On${name}'s parameter must be function.`);
      require(!this._last, '', 10200034);
      this._hooks[name] = hook;
    };
  }

  onEnqueued = this._hook('Enqueued');
  onStartExecution = this._hook('StartExecution');
  onExecutionFailed = this._hook('ExecutionFailed');
  onExecutionSucceeded = this._hook('ExecutionSucceeded');

  private _reaches(task: Task): boolean {
    return this === task || this._needs.some((each) => each._reaches(task));
  }

  private _requireUnused(refusal: string): void {
    require(this._use !== 'periodic', '', 10200052);
    require(this._use !== 'asyncRunner', '', 10200056);
    require(!this
      ._use, `taskpool:: ${this._use === 'group' ? 'groupTask' : 'seqRunnerTask or executedTask'} cannot ${refusal}`);
  }

  addDependency(...others: Task[]): void {
    require(others.length > 0, 'addDependency has no params.');
    this._requireUnused('addDependency');
    for (const other of others) {
      require(other instanceof Task, 'the type of the addDependency param must be task.');
      other._requireUnused('be relied on');
      require(!other._reaches(this), '', 10200026);
      other._isNeeded = true;
      this._needs.push(other);
    }
  }

  removeDependency(...others: Task[]): void {
    require(others.length > 0, 'removeDependency has no params.');
    require(this._needs.length > 0, 'taskpool:: task has no dependency', 10200027);
    require(!this._use, 'taskpool:: executedTask cannot removeDependency', 10200027);
    for (const other of others) {
      require(other instanceof Task, 'the type of removeDependency param must be task.');
      require(!other._use, 'taskpool:: cannot removeDependency on a dependent and executed task');
      require(this._needs.includes(other), 'taskpool:: task has no dependency', 10200027);
      this._needs = this._needs.filter((task) => task !== other);
    }
  }

  isDone(): boolean {
    return this._isDone;
  }

  setTransferList(list: unknown[] = []): void {
    require(!this._lists.clone?.length, '', 10200029);
    require(Array.isArray(list), 'the type of setTransferList first param must be array.');
    require(list.every((each) => each instanceof ArrayBuffer), 'the type of the element in array must be arraybuffer.');
    this._lists.transfer = list;
  }

  setCloneList(list: unknown[]): void {
    require(!this._lists.transfer?.length, '', 10200029);
    require(Array.isArray(list), 'the type of setCloneList first param must be array.');
    this._lists.clone = list.filter((each) => each instanceof ArrayBuffer);
  }

  _cancellation(data: object = {}): Error {
    const error =
      this._use === 'asyncRunner'
        ? threadError(10200055)
        : threadError(0, `taskpool:: ${this._use === 'seqRunner' ? 'sequenceRunner ' : ''}task has been canceled`);
    return Object.assign(error, { data: { error: error.message, ...data } });
  }

  /** False if no run is waiting or running. */
  _cancel(): boolean {
    const isLive = this._isCancelled || this._use === 'periodic' || this._waiting.size > 0 || running.includes(this);
    this._isCancelled = isLive;
    for (const refuse of this._waiting) refuse(this._cancellation());
    return isLive;
  }

  private _tell(hook: string, ...details: unknown[]): void {
    guard(() => this._hooks[hook]?.(...details));
  }

  private async _perform(args: unknown[]): Promise<unknown> {
    const began = now();
    running.push(this);
    this._tell('StartExecution');
    try {
      let result: unknown;
      const work = (): unknown => (result = modules.start(() => this.function(...args)));
      if (!inBackground(work)) throw unsupported('so long a task', TOO_LONG);
      this.cpuDuration = Math.max(now() - began, 1);
      return serialised(await result, undefined, 'taskpool: failed to serialize result.');
    } finally {
      this.ioDuration = Math.max(now() - began - this.cpuDuration, 0);
      // What the task has sent arrives before its result.
      await turn();
      running.splice(running.lastIndexOf(this), 1);
      [this._isDone, this.totalDuration] = [true, this.cpuDuration + this.ioDuration];
    }
  }

  private async _run(args: unknown[], delay: number, others: unknown[]): Promise<unknown> {
    const refused = Promise.withResolvers<void>();
    this._waiting.add(refused.reject);
    const enqueued = (delay > 0 ? turn(delay) : Promise.resolve()).then(
      () => this._isCancelled || this._tell('Enqueued'),
    );
    try {
      await Promise.race([refused.promise, Promise.allSettled([enqueued, ...others]).then(() => turn())]);
    } finally {
      this._waiting.delete(refused.reject);
    }
    try {
      const result = await this._perform(args);
      if (this._isCancelled) throw this._cancellation({ result });
      this._tell('ExecutionSucceeded');
      return result;
    } catch (error) {
      reportDefect(error);
      this._tell('ExecutionFailed', error);
      throw this._isCancelled && !(error instanceof Object && 'data' in error) ? this._cancellation({ error }) : error;
    } finally {
      this._ended.resolve();
    }
  }

  /** A buffer among the arguments moves to the task, unless one of the lists says otherwise. */
  _start(use: Use, delay = 0, after?: Promise<unknown>): Promise<unknown> {
    require(isConcurrent(this.function), 'taskpool: failed to serialize function.', 10200014);
    const { transfer, clone } = this._lists;
    const moves = (buffer: ArrayBuffer): boolean =>
      use !== 'periodic' && (transfer?.includes(buffer) ?? !clone?.includes(buffer));
    const args = serialised(this.arguments, moves, 'taskpool: failed to serialize arguments.');
    [this._use, this._isCancelled, this._isDone] = [use, false, false];
    const before = [after, delay > 0 ? undefined : this._last, ...this._needs.map((task) => task._ended.promise)];
    const outcome = this._run(args, delay, before);
    // A copy, so that the app's promise still counts as unhandled.
    this._last = outcome.catch(() => undefined);
    return outcome.then((result) => result);
  }

  get _settled(): Promise<unknown> | undefined {
    return this._last;
  }
}
openEnded(Task, '@ohos.taskpool.Task');
