/** The task pool: tasks, groups and runners, with the rules on how each may be given to it. */
import { after } from '../host/clock';
import { require, threadError } from './threads/errors';
import { Task, isConcurrent as isMarked, tasks } from './threads/task';

export { Task, Task as GenericsTask };
export class LongTask extends Task {}

const LOWEST_PRIORITY = 3;
const isPriority = (value: unknown): boolean => typeof value === 'number' && value >= 0 && value <= LOWEST_PRIORITY;
const isTied = (task: Task): boolean => task._needs.length > 0 || task._isNeeded;
const nameOf = ({ _use }: Task): string => (_use === 'group' ? 'groupTask' : 'seqRunnerTask or executedTask');

export class TaskGroup {
  readonly _tasks: Task[] = [];
  /** How to refuse each run that has not ended. */
  readonly _running = new Set<(error: Error) => void>();
  _hasRun = false;
  _isCancelled = false;

  constructor(readonly name = '') {
    require(typeof name === 'string', "taskGroup's first param must be string.");
  }

  addTask(...given: unknown[]): void {
    require(given.length > 0, "the number of addTask's params must be at least one.");
    require(!this._hasRun, 'taskpool:: executed taskGroup cannot addTask');
    require(given[0] instanceof Object, "the type of addTask's first param must be object or function.");
    const task = typeof given[0] === 'function' ? new Task(...given) : given[0];
    require(task instanceof Task, "the type of addTask's params must be task.");
    require(!isTied(task), 'taskpool:: dependent task not allowed.');
    require(task._use !== 'periodic', 'taskpool:: The interface does not support the periodicTask', 10200051);
    require(task._use !== 'asyncRunner', 'TaskGroup cannot execute asyncRunnerTask.', 10200057);
    require(!task._use, `taskpool:: taskGroup cannot add ${nameOf(task)}`);
    require(!(task instanceof LongTask), 'taskpool:: The interface does not support the long task');
    require(isMarked(task.function), 'taskpool: failed to serialize function.', 10200014);
    task._use = 'group';
    this._tasks.push(task);
  }

  /** A group answers when all its tasks have, with the first error if there was one. */
  _start(): Promise<unknown> {
    const { promise, resolve, reject } = Promise.withResolvers();
    const runs = this._tasks.map((task) => task._start('group'));
    [this._hasRun, this._isCancelled] = [true, false];
    this._running.add(reject);
    void Promise.allSettled(runs).then(() => (this._running.delete(reject), Promise.all(runs).then(resolve, reject)));
    return promise;
  }

  _cancel(): void {
    if (this._isCancelled) return;
    require(this._running.size > 0, 'taskpool:: taskGroup is not executed or has been executed', 10200018);
    this._isCancelled = true;
    const error = threadError(0, 'taskpool:: taskGroup has been canceled');
    for (const refuse of this._running) refuse(Object.assign(error, { data: { error: error.message } }));
    for (const task of this._tasks) task._cancel();
  }
}

function requireFree(task: Task, call: string): void {
  const { _use: use } = task;
  require(use !== 'group' && use !== 'seqRunner', `taskpool:: ${use}Task cannot ${call} outside`);
  require(use !== 'executed' || !isTied(task), `taskpool:: executedTask with dependency cannot ${call} again`);
  const once =
    call === 'execute'
      ? 'The long task can only be executed once'
      : 'Multiple executions of longTask are not supported in the executeDelayed';
  require(!use || !(task instanceof LongTask), `taskpool:: ${once}`);
  require(use !==
    'periodic', `taskpool:: the periodicTask cannot ${call === 'execute' ? 'execute again' : call}`, 10200051);
  require(use !== 'asyncRunner', `AsyncRunnerTask cannot ${call === 'execute' ? 'execute outside' : call}.`, 10200057);
}

export function execute(...given: unknown[]): Promise<unknown> {
  const [target, options] = given;
  require(given.length > 0, "the number of execute's params must be at least one.");
  require(target instanceof Object, "the type of execute's first param must be object or function.");
  if (typeof target === 'function') return new Task(...given)._start('executed');
  const { priority = 1, timeout } = (options instanceof Object ? options : { priority: options }) as Record<
    string,
    number | undefined
  >;
  require(typeof priority === 'number', "the type of execute's priority must be number.");
  require(isPriority(priority), "execute's priority value is error");
  require(target instanceof Task || target instanceof TaskGroup, "the type of execute's first param must be task.");
  if (target instanceof Task) requireFree(target, 'execute');
  const outcome = target._start('executed');
  if (!timeout) return outcome;
  return Promise.race([outcome, new Promise((_, reject) => after(timeout, () => reject(threadError(10200058))))]);
}

export function executeDelayed(...given: unknown[]): Promise<unknown> {
  const [delay, task, priority = 1] = given;
  require(given.length === 2 || given.length === 3, "the number of executeDelayed's params must be two or three.");
  require(typeof delay === 'number', "the type of executeDelayed's first param must be number.");
  require(task instanceof Object, 'the type of the second param must be object.');
  require(delay >= 0, 'The delayTime is less than zero', 10200028);
  require(typeof priority === 'number', "the type of executeDelayed's third param must be number.");
  require(isPriority(priority), "executeDelayed's priority value is error.");
  require(task instanceof Task, "the type of executeDelayed's second param must be task");
  requireFree(task, 'executeDelayed');
  return task._start('executed', delay);
}

export function executePeriodically(...given: unknown[]): void {
  const [period, task, priority = 1] = given;
  require(given.length === 2 || given.length === 3, "the number of executePeriodically's params must be two or three.");
  require(typeof period === 'number', "the type of executePeriodically's first param must be number.");
  require(period >= 0, 'The period value is less than zero.', 10200028);
  require(task instanceof Task, "the type of executePeriodically's second param must be task.");
  require(typeof priority === 'number', "the executePeriodically's third param must be priority.");
  require(isPriority(priority), "the value of executePeriodically's priority is invalid.");
  require(task._use !== 'asyncRunner', 'AsyncRunnerTask cannot executePeriodically.', 10200057);
  require(!task._use, '', 10200050);
  require(!isTied(task), 'taskpool:: the task with dependency cannot executePeriodically');
  require(isMarked(task.function), 'taskpool: failed to serialize function.', 10200014);
  task._use = 'periodic';
  const repeat = (): void =>
    void after(Math.max(period, 1), () => {
      if (task._isCancelled) return;
      task._start('periodic').catch(() => undefined);
      repeat();
    });
  repeat();
}

export function cancel(...given: unknown[]): void {
  require(given.length === 1, "the number of cancel's params must be 1.");
  const target = typeof given[0] === 'number' ? tasks.get(given[0])?.deref() : given[0];
  require(target !== undefined || typeof given[0] !== 'number', 'taskpool:: the task may not exist', 10200015);
  require(target instanceof Object, "the type of cancel's params must be object.");
  if (target instanceof TaskGroup) return target._cancel();
  require(target instanceof Task, "the type of cancel's params must be task.");
  const late =
    target._use === 'seqRunner' ? 'sequenceRunner task has been executed' : 'task is not executed or has been executed';
  require(target._cancel(), `taskpool:: ${late}`, 10200015);
}

/** A long task's thread is only given back to the pool. */
export function terminateTask(...given: unknown[]): void {
  require(given.length === 1, "the number of terminateTask's params must be one.");
  require(given[0] instanceof Object, "the type of terminateTask's params must be object.");
  require(given[0] instanceof LongTask, "the type of terminateTask's params must be long task.");
}

interface Queue {
  /** The runs that have not ended. */
  runs: Map<Task, Promise<unknown>>;
  running: number;
  /** 0 for no limit. */
  waiting: number;
}

/** Runners of one name share their queue. */
const queues = new Map<string, Queue>();

function queueOf(key: string | undefined, running: number, waiting: number): Queue {
  const queue = queues.get(key ?? '') ?? { runs: new Map(), running, waiting };
  if (key) queues.set(key, queue);
  return queue;
}

function enqueue({ runs, running, waiting }: Queue, task: Task, use: 'seqRunner' | 'asyncRunner'): Promise<unknown> {
  const oldest = [...runs.keys()][running];
  if (waiting > 0 && runs.size >= running + waiting) {
    runs.delete(oldest);
    for (const refuse of oldest._waiting) refuse(threadError(10200054));
  }
  const turn = async (): Promise<void> => {
    while ([...runs.keys()].indexOf(task) >= running) await Promise.race(runs.values());
  };
  const outcome = task._start(use, 0, Promise.resolve().then(turn));
  runs.set(
    task,
    Promise.resolve(task._settled).then(() => runs.delete(task)),
  );
  return outcome;
}

export class SequenceRunner {
  private readonly _queue: Queue;

  constructor(...given: unknown[]) {
    const name = typeof given[0] === 'string' ? String(given.shift()) : undefined;
    const [priority = 1] = given;
    require(typeof priority === 'number', 'the type of first param must be string or number.');
    require(isPriority(priority), 'priority value unvalied.');
    this._queue = queueOf(name && `sequence ${name}`, 1, 0);
  }

  execute(task: Task): Promise<unknown> {
    require(task instanceof Task, "the type of execute's first param must be task.");
    require(!isTied(task), 'seqRunner:: dependent task not allowed.', 10200025);
    require(task._use !== 'periodic', 'taskpool:: SequenceRunner cannot execute the periodicTask', 10200051);
    require(task._use !== 'asyncRunner', 'SequenceRunner cannot execute asyncRunnerTask.', 10200057);
    require(!task._use, `taskpool:: SequenceRunner cannot execute ${nameOf(task)}`);
    return enqueue(this._queue, task, 'seqRunner');
  }
}

export class AsyncRunner {
  private readonly _queue: Queue;

  constructor(...given: unknown[]) {
    require(given.length >= 1 && given.length <= 3, 'The numbers of params not more than three or less one.');
    const name = typeof given[0] === 'string' ? String(given.shift()) : undefined;
    const [running, waiting = 0] = given;
    require(given.length < 3, 'Name must be string.');
    require(given.length > 0, 'RunningCapacity cannot be empty.');
    require(typeof running === 'number', 'RunningCapacity must be number.');
    require(running > 0, 'RunningCapacity must be greater than zero.');
    require(typeof waiting === 'number', 'WaitingCapacity must be number.');
    require(waiting >= 0, 'WaitingCapacity must be greater than or equal zero.');
    this._queue = queueOf(name && `async ${name}`, running, waiting);
  }

  execute(task: Task, priority: unknown = 1): Promise<unknown> {
    require(task instanceof Task, "execute's first param must be task.");
    require(typeof priority === 'number', "The type of execute's second param must be number.");
    require(isPriority(priority), 'Priority value is error.');
    require(!isTied(task), 'AsyncRunner:: dependent task not allowed.', 10200025);
    require(task._use !== 'periodic', 'AsyncRunner cannot execute the periodicTask.', 10200051);
    const used = task._use === 'asyncRunner' ? 'asyncRunnerTask' : nameOf(task);
    require(!task._use, `AsyncRunner cannot execute ${used}.`, 10200057);
    return enqueue(this._queue, task, 'asyncRunner');
  }
}

export function isConcurrent(...given: unknown[]): boolean {
  require(given.length === 1, "the number of isConcurrent's params must be 1.");
  require(typeof given[0] === 'function', "the type of isConcurrent's first param must be function.");
  return isMarked(given[0]);
}

export function getTask(id: number, name?: string): Task | undefined {
  require(typeof id === 'number', "the type of getTask's first param must be number.");
  require(name === undefined || typeof name === 'string', "the type of getTask's second param must be string.");
  const task = tasks.get(id)?.deref();
  return !name || task?.name === name ? task : undefined;
}

const State = { waiting: 1, running: 2, cancelled: 3 };

export function getTaskPoolInfo(): object {
  const live = [...tasks.values()]
    .flatMap((each) => each.deref() ?? [])
    .filter((task) => task._settled && !task.isDone());
  const stateOf = (task: Task): number =>
    task._isCancelled ? State.cancelled : task._waiting.size > 0 ? State.waiting : State.running;
  const taskIds = live.filter((task) => stateOf(task) === State.running).map(({ taskId }) => taskId);
  return {
    threadInfos: [{ tid: __host.pid + 1, priority: 1, taskIds }],
    taskInfos: live.map((task) => ({ taskId: task.taskId, name: task.name, state: stateOf(task), duration: 0 })),
  };
}
