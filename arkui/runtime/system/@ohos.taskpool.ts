/** The task pool. A task runs in a turn of its own, with modules that are not the main thread's. */
import { after } from '../host/clock';
import { businessError, parameterError, soon } from '../host/errors';
import { inertName, openEnded, unsupported } from '../host/gap';
import { Modules } from '../host/loader';
import { concurrent } from '../host/sharing';
import { guard, reportDefect } from '../host/tasks';
import { TOO_LONG, inBackground } from './threads/background';
import { serialised } from './threads/copy';

type Work = (...args: unknown[]) => unknown;

/** A phone's pool has several threads, and may as well give every task to the same one. */
const modules = new Modules();
let made = 0;
/** The task that began last. One that has awaited is taken to be still this one. */
let current: Task | undefined;

export class Task {
  readonly taskId = ++made;
  readonly name: string;
  function: Work;
  arguments: unknown[];
  totalDuration = 0;
  ioDuration = 0;
  cpuDuration = 0;
  _cancelled = false;
  _outcome: Promise<unknown> | undefined;
  _done = false;
  _needs: Task[] = [];
  readonly _hooks: Record<string, Work | undefined> = {};

  /** A name may come before the function. */
  constructor(...given: unknown[]) {
    const name = typeof given[0] === 'string' ? String(given.shift()) : undefined;
    const [work, ...args] = given;
    if (typeof work !== 'function') throw parameterError('The type of the first param must be function.');
    [this.function, this.arguments, this.name] = [work as Work, args, name ?? work.name];
  }

  static isCanceled(): boolean {
    return current?._cancelled === true;
  }

  static sendData(...args: unknown[]): void {
    const [receive, data] = [current?._hooks.data, serialised(args)];
    soon(() => receive?.(...data));
  }

  onReceiveData = (hook?: Work): void => void (this._hooks.data = hook);
  onEnqueued = (hook: Work): void => void (this._hooks.enqueued = hook);
  onStartExecution = (hook: Work): void => void (this._hooks.started = hook);
  onExecutionFailed = (hook: Work): void => void (this._hooks.failed = hook);
  onExecutionSucceeded = (hook: Work): void => void (this._hooks.succeeded = hook);

  addDependency(...tasks: Task[]): void {
    this._needs.push(...tasks);
  }

  removeDependency(...tasks: Task[]): void {
    this._needs = this._needs.filter((task) => !tasks.includes(task));
  }

  isDone(): boolean {
    return this._done;
  }

  setTransferList(): void {}

  setCloneList(): void {}
}
openEnded(Task, '@ohos.taskpool.Task');

export class TaskGroup {
  readonly _tasks: Task[] = [];

  constructor(readonly name = '') {}

  addTask(...given: unknown[]): void {
    this._tasks.push(taskOf(given));
  }
}

function taskOf(given: unknown[]): Task {
  return given[0] instanceof Task ? given[0] : new Task(...given);
}

async function run(task: Task, args: unknown[], delay: number, turn?: Promise<unknown>): Promise<unknown> {
  const tell = (hook: string, ...details: unknown[]): unknown => guard(() => task._hooks[hook]?.(...details));
  tell('enqueued');
  await new Promise<void>((resolve) => (delay > 0 ? after(delay, resolve) : soon(resolve)));
  await Promise.allSettled([turn, ...task._needs.map(({ _outcome }) => _outcome)]);
  if (task._cancelled) throw businessError(0, 'taskpool:: task has been canceled');
  tell('started');
  try {
    let result: unknown;
    current = task;
    const work = (): unknown => (result = modules.start(() => task.function(...args)));
    if (!inBackground(work)) throw unsupported('so long a task', TOO_LONG);
    const value = serialised(await result);
    // What the task has sent arrives before its result.
    await new Promise<void>((resolve) => soon(resolve));
    tell('succeeded');
    return value;
  } catch (error) {
    reportDefect(error);
    tell('failed', error);
    throw error;
  } finally {
    task._done = true;
  }
}

function start(task: Task, delay = 0, turn?: Promise<unknown>): Promise<unknown> {
  if (!isConcurrent(task.function)) {
    throw businessError(10200014, 'The function is not marked as concurrent, taskpool: failed to serialize function.');
  }
  task._cancelled = false;
  return (task._outcome = run(task, serialised(task.arguments), delay, turn));
}

export function execute(...given: unknown[]): Promise<unknown> {
  return given[0] instanceof TaskGroup ? Promise.all(given[0]._tasks.map((task) => start(task))) : start(taskOf(given));
}

export const executeDelayed = (delay: number, task: Task): Promise<unknown> => start(task, delay);

export function executePeriodically(period: number, task: Task): void {
  after(Math.max(period, 1), () => {
    if (task._cancelled) return;
    start(task).catch(() => undefined);
    executePeriodically(period, task);
  });
}

export function cancel(target: Task | TaskGroup): void {
  for (const task of target instanceof TaskGroup ? target._tasks : [target]) {
    if (task instanceof Task) task._cancelled = true;
  }
}

export class SequenceRunner {
  private _last: Promise<unknown> | undefined;

  execute(task: Task): Promise<unknown> {
    return (this._last = start(task, 0, this._last));
  }
}

export { SequenceRunner as AsyncRunner, Task as LongTask, Task as GenericsTask, cancel as terminateTask };
export const isConcurrent = (work: unknown): boolean => concurrent.has(work as object) || inertName(work) !== undefined;
export const getTaskPoolInfo = (): object => ({ threadInfos: [], taskInfos: [] });
