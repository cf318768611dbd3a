/** Workers. Each has its own modules, and takes turns with the main thread on one scheduler. */
import { Emitter, emit } from '../core/emitter';
import { businessError, soon } from '../host/errors';
import { openEnded } from '../host/gap';
import { Modules, workerFile } from '../host/loader';
import { presentModule } from '../host/system-modules';
import { reportDefect, uncaught } from '../host/tasks';
import { inBackground } from './threads/background';
import { serialised } from './threads/copy';

type Handler = ((event: never) => unknown) | undefined;

/** One end of the link between a worker and its host. */
class Port extends Emitter {
  onmessage: Handler = undefined;
  onmessageerror: Handler = undefined;
  onerror: Handler = undefined;

  addEventListener(type: string, listener: () => void): void {
    this.on(type, listener);
  }

  removeEventListener(type: string, listener?: () => void): void {
    this.off(type, listener);
  }

  postMessageWithSharedSendable(data: unknown): void {
    (this as unknown as WorkerPort).postMessage(data);
  }

  _receive(data: unknown): void {
    const event = { type: 'message', timeStamp: Date.now(), data };
    this.onmessage?.(event as never);
    emit(this, 'message', event);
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

  postMessage(message: unknown): void {
    const data = serialised(message);
    soon(() => this._worker._receive(data));
  }

  close(): void {
    this._worker.terminate();
  }
}

export class ThreadWorker extends Port {
  onexit: Handler = undefined;
  onAllErrors: Handler = undefined;
  private _running = true;
  private readonly _port: WorkerPort;

  constructor(script: string, options?: { name?: string }) {
    super();
    const file = workerFile(String(script));
    if (file === undefined) throw businessError(10200007, 'The worker file path is invalid.');
    const port = (this._port = new WorkerPort(this, options?.name ?? ''));
    const own = presentModule('@ohos.worker', {
      ThreadWorker,
      Worker: ThreadWorker,
      workerPort: port,
      parentPort: port,
    });
    this._inWorker(() => new Modules((name) => (name === '@ohos.worker' ? own : undefined)).load(file));
  }

  private _inWorker(work: () => void): void {
    soon(() => {
      try {
        if (this._running && !inBackground(work)) this._exit(1);
      } catch (error) {
        if (!reportDefect(error)) this._fail(error);
      }
    });
  }

  /** With no handler on the host's side, the exception ends the process. */
  private _fail(error: unknown): void {
    const event = { type: 'error', message: String(error), error, filename: '', lineno: 0, colno: 0 } as never;
    this._port.onerror?.(event);
    if (this.onAllErrors) return void this.onAllErrors(event);
    if (this.onerror) this.onerror(event);
    else if (!this._port.onerror) uncaught(error);
    this._exit(1);
  }

  private _exit(code: number): void {
    if (!this._running) return;
    this._running = false;
    this.onexit?.(code as never);
  }

  postMessage(message: unknown): void {
    if (!this._running) throw businessError(10200004, 'The Worker instance is not running.');
    const data = serialised(message);
    this._inWorker(() => this._port._receive(data));
  }

  terminate(): void {
    soon(() => this._exit(0));
  }
}

/** On the main thread a worker's script can be imported, and its port leads nowhere. */
export const workerPort = new Port();

export { ThreadWorker as Worker, workerPort as parentPort };
