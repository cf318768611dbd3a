/** Workers. Each has its own modules, and takes turns with the main thread on one scheduler. */
import { soon } from '../host/errors';
import { openEnded } from '../host/gap';
import { Modules, workerFile } from '../host/loader';
import { placeOf } from '../host/log';
import { presentModule } from '../host/system-modules';
import { reportDefect, uncaught } from '../host/tasks';
import { inBackground } from './threads/background';
import { serialised } from './threads/copy';
import { require, threadError } from './threads/errors';

type Handler = (event: unknown) => unknown;

const MOST_WORKERS = 64;
let running = 0;

/** One end of the link between a worker and its host. */
class Port {
  onmessage: Handler | undefined = undefined;
  onmessageerror: Handler | undefined = undefined;
  onerror: Handler | undefined = undefined;
  _isRunning = true;
  private readonly _listeners = new Map<string, Map<Handler, boolean>>();

  private _listen(args: unknown[], isOnce: boolean): void {
    const [type, listener] = args;
    require(args.length >= 2, 'the number of listener parameters is not less than 2.');
    require(typeof type === 'string', 'the type of listener first param must be string.');
    require(typeof listener === 'function', 'the type of listener the second param must be callable.');
    require(this._isRunning, 'maybe worker is terminated', 10200004);
    const listeners = this._listeners.get(type) ?? new Map<Handler, boolean>();
    if (!listeners.has(listener as Handler)) this._listeners.set(type, listeners.set(listener as Handler, isOnce));
  }

  on = (...args: unknown[]): void => this._listen(args, false);
  once = (...args: unknown[]): void => this._listen(args, true);
  addEventListener = this.on;

  off = (...args: unknown[]): void => {
    const [type, listener] = args;
    require(args.length >= 1, 'the number of parameters is not less than 1.');
    require(typeof type === 'string', 'the type of removelistener the first param must be string.');
    require(this._isRunning, 'maybe worker is terminated', 10200004);
    require(args.length < 2 ||
      typeof listener === 'function', 'the type of removelistener the second param must be callable.');
    if (listener) this._listeners.get(type)?.delete(listener as Handler);
    else this._listeners.delete(type);
  };

  removeEventListener = this.off;

  removeAllListener(): void {
    require(this._isRunning, 'maybe worker is terminated', 10200004);
    this._listeners.clear();
  }

  dispatchEvent(...args: { type?: unknown }[]): boolean {
    require(args.length >= 1, "the number of dispatchEvent's parameters must be more than 1.");
    require(args[0] instanceof Object, 'the type of DispatchEvent first param must be event object.');
    require(this._isRunning, 'maybe worker has been terminated', 10200004);
    require(typeof args[0].type === 'string', "the type of dispatchEvent's event type must be string.");
    this._tell(args[0].type, args[0]);
    return true;
  }

  /** False if nobody listens. */
  _tell(
    type: string,
    event: object,
    handler = /^(?:message|messageerror|error)$/.test(type) && this[`on${type as 'error'}`],
  ): boolean {
    if (handler) handler.call(this, event);
    const listeners = this._listeners.get(type);
    for (const [listener, isOnce] of [...(listeners ?? [])]) {
      if (isOnce) listeners?.delete(listener);
      listener.call(this, event);
    }
    return Boolean(handler || listeners);
  }

  /** `transfer` is a list of buffers, or options that hold one. */
  protected _pack(data: unknown, transfer: unknown, complaint: string): unknown {
    const list =
      Array.isArray(transfer) || !(transfer instanceof Object) ? transfer : Reflect.get(transfer, 'transfer');
    require(list === undefined || Array.isArray(list), complaint);
    try {
      return serialised(data, (buffer) => list?.includes(buffer) === true);
    } catch (error) {
      this._tell('messageerror', { type: 'messageerror', timeStamp: Date.now() });
      throw error;
    }
  }

  _receive(data: unknown): void {
    this._tell('message', { type: 'message', timeStamp: Date.now(), data });
  }

  postMessageWithSharedSendable(...args: unknown[]): void {
    (this as unknown as WorkerPort).postMessage(...args);
  }
}
openEnded(Port, '@ohos.worker.ThreadWorker');

class WorkerPort extends Port {
  constructor(
    private readonly _worker: ThreadWorker,
    readonly name: string,
  ) {
    super();
  }

  postMessage(...args: unknown[]): void {
    require(args.length >= 1, 'the number of parameters must be more than 1.');
    const data = this._pack(args[0], args[1], 'Transfer list must be an Array');
    soon(() => this._worker._isRunning && this._worker._receive(data));
  }

  /** The worker waits for the answer, so the method may as well run at once. */
  callGlobalCallObjectMethod(name: string, method: string, timeout: number, ...args: unknown[]): unknown {
    require(typeof name === 'string', "the type of callGlobalCallObjectMethod's instanceName must be string.");
    require(typeof method === 'string', "the type of callGlobalCallObjectMethod's methodName must be string.");
    require(typeof timeout === 'number', "the type of callGlobalCallObjectMethod's timeout must be number.");
    const target = this._worker._objects.get(name);
    require(target, '', 10200019);
    const work = target[method];
    require(typeof work === 'function' && !/Async|Generator/.test(work.constructor.name), '', 10200020);
    return serialised(work.apply(target, serialised(args)));
  }

  close(): void {
    this._worker.terminate();
  }
}

export class ThreadWorker extends Port {
  onexit: Handler | undefined = undefined;
  onAllErrors: Handler | undefined = undefined;
  readonly _objects = new Map<string, Record<string, unknown>>();
  private readonly _port: WorkerPort;
  private _isEnding = false;
  /** It is released only after its host has heard of its exit, and until then may be terminated again. */
  private _isReleased = false;

  constructor(...args: [script?: unknown, options?: { name?: unknown; type?: unknown }]) {
    super();
    const [script, { name = '', type = 'classic' } = {}] = [args[0], args[1] ?? undefined];
    require(args.length >= 1, 'the number of parameters must be more than 1.');
    require(typeof script === 'string', 'the type of the first param must be string.');
    require(typeof name === 'string', 'the type of name must be string.');
    require(typeof type === 'string', "the type of type's value must be string.");
    require(type === 'classic', 'the type must be classic, unsupport others now.');
    require(running < MOST_WORKERS, 'the number of workers exceeds the maximum.', 10200003);
    const file = workerFile(script.replace(/^\//, ''));
    if (file === undefined) throw threadError(10200007, "the file path is invaild, can't find the file.");
    const port = (this._port = new WorkerPort(this, name));
    const own = presentModule('@ohos.worker', {
      ThreadWorker,
      Worker: ThreadWorker,
      workerPort: port,
      parentPort: port,
    });
    running++;
    this._inWorker(() => new Modules((module) => (module === '@ohos.worker' ? own : undefined)).load(file));
  }

  private _inWorker(work: () => void): void {
    soon(() => {
      try {
        if (this._port._isRunning && !inBackground(work)) this._end(1);
      } catch (error) {
        if (!reportDefect(error)) this._fail(error);
      }
    });
  }

  /** With no handler on the host's side, the exception ends the process. */
  private _fail(error: unknown): void {
    const [, filename = '', line = 0] = /(.*):(\d+)$/.exec(placeOf((error as Error | undefined)?.stack) ?? '') ?? [];
    const event = { type: 'error', message: String(error), error, filename, lineno: Number(line), colno: 0 };
    try {
      this._port._tell('error', event);
    } catch (another) {
      // What the worker's own handler throws goes no further.
      reportDefect(another);
    }
    if (!this.onAllErrors) this._port._isRunning = false;
    soon(() => {
      if (!this._isRunning) return;
      if (!this._tell('error', event, this.onAllErrors ?? this.onerror) && !this._port.onerror) uncaught(error);
      if (!this.onAllErrors) this._end(1);
    });
  }

  /** What the worker has sent by then still arrives. */
  private _end(code: number): void {
    if (this._isEnding) return;
    this._isEnding = true;
    soon(() => {
      this._port._isRunning = false;
      soon(() => {
        running--;
        this._isRunning = false;
        this.onexit?.(code);
        this._tell('exit', { type: 'exit', timeStamp: Date.now() });
        this._isReleased = true;
      });
    });
  }

  postMessage(...args: unknown[]): void {
    require(args.length >= 1, 'Worker messageObject must be not null with postMessage');
    require(this._isRunning, 'maybe worker is terminated when PostMessage', 10200004);
    const data = this._pack(args[0], args[1], 'the type of the transfer list must be an array.');
    this._inWorker(() => this._port._receive(data));
  }

  registerGlobalCallObject(name: string, target: Record<string, unknown>): void {
    require(typeof name === 'string', "the type of registerGlobalCallObject's instanceName must be string.");
    require(this._isRunning, 'maybe worker is terminated when registerGlobalCallObject', 10200004);
    this._objects.set(name, target);
  }

  unregisterGlobalCallObject(name?: string): void {
    require(this._isRunning, 'maybe worker is terminated when unregisterGlobalCallObject', 10200004);
    require(name === undefined ||
      typeof name === 'string', "the type of unregisterGlobalCallObject's instanceName must be string.");
    if (name === undefined) this._objects.clear();
    else this._objects.delete(name);
  }

  terminate(): void {
    require(!this._isReleased, 'worker is nullptr when Terminate', 10200004);
    this._end(0);
  }
}

/** On the main thread a worker's script can be imported, and its port leads nowhere. */
export const workerPort = new Port();

export { ThreadWorker as Worker, workerPort as parentPort };
