/** Asynchronous locks and condition variables. */
import { after } from '../../host/clock';
import { soon } from '../../host/errors';
import { libraryError } from '../util/errors';
import { require } from './errors';

export const AsyncLockMode = { SHARED: 1, EXCLUSIVE: 2 };

export class AsyncLockOptions {
  isAvailable = false;
  signal: { aborted: boolean; reason: unknown } | null = null;
  timeout = 0;
}

interface Request {
  readonly mode: number;
  start(): void;
}

function byName<T>(known: Map<string, T>, name: string, make: () => T): T {
  require(typeof name === 'string', 'Request:: param must be string');
  if (!known.has(name)) known.set(name, make());
  return known.get(name) as T;
}

const locks = new Map<string, AsyncLock>();

export class AsyncLock {
  readonly name: string = 'anonymousLock';
  private readonly _held = new Set<Request>();
  private readonly _pending = new Set<Request>();

  static request(name: string): AsyncLock {
    return byName(locks, name, () => Object.assign(new AsyncLock(), { name }));
  }

  static query(name: string): object {
    require(typeof name === 'string', 'Invalid argument type');
    const lock = locks.get(name);
    if (!lock) throw libraryError(10200030, 'The lock does not exist.');
    const told = (requests: Set<Request>): object[] => [...requests].map(({ mode }) => ({ name, mode, contextId: 0 }));
    return { held: told(lock._held), pending: told(lock._pending) };
  }

  static queryAll(): object[] {
    return [...locks.keys()].map((name) => AsyncLock.query(name));
  }

  private _isFree(mode: number): boolean {
    return [...this._held].every((held) => held.mode === AsyncLockMode.SHARED && mode === AsyncLockMode.SHARED);
  }

  /** Requests are served in the order in which they came. */
  private _serve(): void {
    for (const request of this._pending) {
      if (!this._isFree(request.mode)) return;
      this._pending.delete(request);
      this._held.add(request);
      request.start();
    }
  }

  lockAsync(work: () => unknown, mode = AsyncLockMode.EXCLUSIVE, options?: AsyncLockOptions): Promise<unknown> {
    require(typeof work === 'function', 'Invalid argument type');
    require(Object.values(AsyncLockMode).includes(mode), 'Invalid lock mode.');
    const { isAvailable, signal, timeout = 0 } = options ?? new AsyncLockOptions();
    return new Promise((resolve, reject: (reason: unknown) => void) => {
      if (isAvailable && !this._isFree(mode)) return reject('The lock is acquired');
      const leave = (): void => {
        for (const requests of [this._held, this._pending]) requests.delete(request);
        this._serve();
      };
      const giveUp = (): void => (reject(libraryError(10200031, 'Timeout exceeded.')), leave());
      const stopTimer = timeout > 0 ? after(timeout, giveUp) : undefined;
      const run = (): void => {
        const outcome = new Promise((done, fail) => (signal?.aborted ? fail(signal.reason) : done(work())));
        outcome.then(resolve, reject).finally(leave);
      };
      const request = { mode, start: (): void => void (stopTimer?.(), soon(run)) };
      this._pending.add(request);
      this._serve();
    });
  }
}

const conditions = new Map<string, ConditionVariable>();

export class ConditionVariable {
  private readonly _waiting = new Set<() => void>();

  static request(name: string): ConditionVariable {
    return byName(conditions, name, () => new ConditionVariable());
  }

  wait(): Promise<void> {
    return new Promise((wake) => this._waiting.add(wake));
  }

  waitFor(timeout: number): Promise<void> {
    require(typeof timeout === 'number', 'Invalid argument type');
    return new Promise((wake) => {
      this._waiting.add(wake);
      after(timeout, () => (this._waiting.delete(wake), wake()));
    });
  }

  notifyOne(): void {
    const [first] = this._waiting;
    if (this._waiting.delete(first)) soon(first);
  }

  notifyAll(): void {
    while (this._waiting.size > 0) this.notifyOne();
  }
}
