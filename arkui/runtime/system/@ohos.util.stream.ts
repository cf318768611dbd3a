/** `Readable`, `Writable`, `Duplex` and `Transform`. What is read comes as text, and an event's value as `{ data }`. */
import { libraryError } from './util/errors';
import { bytesOf, concat, decode, encode } from '../core/bytes';
import { Emitter, emit, listenerCount } from '../core/emitter';
import { after } from '../host/clock';

type Chunk = string | Uint8Array;
type Done = (error?: unknown) => void;

const HIGH_WATERMARK = 16 * 1024;

const tell = (stream: Emitter, event: string, data?: unknown): void =>
  void after(0, () => emit(stream, event, { data }));
const missing = (method: string): Error => libraryError(10200035, `The ${method} method has not been implemented.`);
const isEncoding = (name: unknown): boolean => __codec.decode(new Uint8Array(0), String(name)) !== undefined;

/** The writing half of a stream. It hands the stream one chunk at a time, or all that were corked. */
class Writing {
  readonly queue: [chunk: Chunk, encoding: string, done?: Done][] = [];
  encoding = 'utf8';
  length = 0;
  corked = 0;
  isBusy = false;
  needsDrain = false;
  isEnded = false;
  isFinished = false;
  onFinish: Done | undefined;

  constructor(private readonly stream: Writable) {}

  next(): void {
    const { stream, queue } = this;
    if (this.isBusy || this.corked > 0) return;
    if (queue.length === 0) return this.settle();
    const taken = queue.splice(0, stream.doWritev ? queue.length : 1);
    const done = (error?: unknown): void => {
      this.length -= taken.reduce((sum, [chunk]) => sum + chunk.length, 0);
      if (error) tell(stream, 'error', error);
      after(0, () => {
        this.isBusy = false;
        for (const [, , callback] of taken) callback?.(error);
        this.next();
      });
    };
    this.isBusy = true;
    if (stream.doWritev && taken.length > 1)
      stream.doWritev(
        taken.map(([chunk]) => chunk),
        done,
      );
    else stream.doWrite(taken[0][0], taken[0][1], done);
  }

  private settle(): void {
    if (this.needsDrain) tell(this.stream, 'drain');
    this.needsDrain = false;
    if (!this.isEnded || this.isFinished) return;
    this.isFinished = true;
    this.stream._finish(() => {
      tell(this.stream, 'finish');
      if (this.onFinish) after(0, this.onFinish);
    });
  }
}

export class Writable extends Emitter {
  readonly writableObjectMode = false;
  readonly writableHighWatermark = HIGH_WATERMARK;
  _writing = new Writing(this);
  doWritev?(chunks: Chunk[], done: Done): void;

  constructor() {
    super();
    this.doInitialize(() => undefined);
  }

  doInitialize(_done: Done): void {}

  doWrite(_chunk: Chunk, _encoding: string, _done: Done): void {
    throw missing('doWrite');
  }

  _finish(done: () => void): void {
    done();
  }

  write(chunk: Chunk = '', encoding = this._writing.encoding, done?: Done): boolean {
    const writing = this._writing;
    if (writing.isEnded) throw libraryError(10200036, 'The stream has been ended.');
    writing.queue.push([chunk, encoding, done]);
    writing.length += chunk.length;
    writing.needsDrain ||= writing.length >= HIGH_WATERMARK;
    writing.next();
    return !writing.needsDrain;
  }

  end(chunk?: Chunk, encoding?: string, done?: Done): this {
    if (chunk) this.write(chunk, encoding);
    Object.assign(this._writing, { isEnded: true, corked: 0, onFinish: done }).next();
    return this;
  }

  setDefaultEncoding(encoding = ''): boolean {
    if (isEncoding(encoding)) this._writing.encoding = encoding;
    return isEncoding(encoding);
  }

  cork(): boolean {
    return ++this._writing.corked > 0;
  }

  uncork(): boolean {
    this._writing.corked = Math.max(this._writing.corked - 1, 0);
    this._writing.next();
    return true;
  }

  get writable(): boolean {
    return !this._writing.isEnded;
  }

  get writableLength(): number {
    return this._writing.length;
  }

  get writableCorked(): number {
    return this._writing.corked;
  }

  get writableEnded(): boolean {
    return this._writing.isEnded;
  }

  get writableFinished(): boolean {
    return this._writing.isFinished;
  }
}

export class Readable extends Emitter {
  readonly readableObjectMode = false;
  readonly readableHighWatermark = HIGH_WATERMARK;
  readableEncoding: string;
  readableFlowing = true;
  readableEnded = false;
  private _held: Uint8Array = new Uint8Array(0);
  private _hasAll = false;
  private _isDue = false;
  private readonly _pipes = new Set<Writable>();

  constructor(options?: { encoding?: string }) {
    super();
    this.readableEncoding = options?.encoding ?? 'utf8';
    this.doInitialize(() => undefined);
  }

  doInitialize(_done: Done): void {}

  doRead(_size: number): void {
    throw libraryError(10200038, 'The doRead method has not been implemented.');
  }

  override on(event: unknown, ...rest: unknown[]): void {
    super.on(event, ...rest);
    if (event === 'data' || event === 'readable') this._flow();
  }

  /** In a later task, passes on what it holds to whoever listens, and asks for more. */
  private _flow(): void {
    if (this._isDue) return;
    this._isDue = true;
    after(0, () => {
      this._isDue = false;
      const flows = this.readableFlowing && (this._pipes.size > 0 || listenerCount(this, 'data') > 0);
      if (flows) return void this.read();
      if (listenerCount(this, 'readable') === 0) return;
      if (this._held.length > 0) emit(this, 'readable', {});
      else this.read();
    });
  }

  push(chunk: Chunk | null | undefined, encoding = 'utf8'): boolean {
    if (chunk === null || chunk === undefined) this._hasAll = true;
    else this._held = concat([this._held, typeof chunk === 'string' ? encode(chunk, encoding) : bytesOf(chunk)]);
    this._flow();
    return !this._hasAll && this._held.length < HIGH_WATERMARK;
  }

  read(size?: number): string | null {
    if (this._held.length < (size ?? 1) && !this._hasAll) this.doRead(HIGH_WATERMARK);
    const taken = this._held.subarray(0, size);
    if (taken.length < (size ?? 0) && !this._hasAll) return null;
    this._held = this._held.subarray(taken.length);
    if (taken.length === 0) return this._hasAll ? this._end() : null;
    const text = decode(taken, this.readableEncoding);
    emit(this, 'data', { data: text });
    for (const pipe of this._pipes) pipe.write(text);
    this._flow();
    return text;
  }

  private _end(): null {
    if (this.readableEnded) return null;
    this.readableEnded = true;
    for (const event of ['end', 'close']) tell(this, event);
    for (const pipe of this._pipes) pipe.end();
    return null;
  }

  resume(): this {
    this.readableFlowing = true;
    tell(this, 'resume');
    this._flow();
    return this;
  }

  pause(): this {
    this.readableFlowing = false;
    tell(this, 'pause');
    return this;
  }

  isPaused(): boolean {
    return !this.readableFlowing;
  }

  setEncoding(encoding = ''): boolean {
    if (isEncoding(encoding)) this.readableEncoding = encoding;
    return isEncoding(encoding);
  }

  pipe(destination: Writable): Writable {
    this._pipes.add(destination);
    this._flow();
    return destination;
  }

  unpipe(destination?: Writable): this {
    if (destination) this._pipes.delete(destination);
    else this._pipes.clear();
    return this;
  }

  get readable(): boolean {
    return !this.readableEnded;
  }

  get readableLength(): number {
    return this._held.length;
  }
}

export class Duplex extends Readable {
  readonly writableObjectMode = false;
  readonly writableHighWatermark = HIGH_WATERMARK;
  _writing = new Writing(this as unknown as Writable);
}
const writing = Object.getOwnPropertyDescriptors(Writable.prototype);
Reflect.deleteProperty(writing, 'constructor');
Object.defineProperties(Duplex.prototype, writing);

export class Transform extends Duplex {
  doTransform(_chunk: string, _encoding: string, _done: Done): void {
    throw libraryError(
      10200039,
      'The doTransform method has not been implemented for a class that inherits from Transform.',
    );
  }

  doFlush(done: Done): void {
    done();
  }

  override doRead(): void {}

  doWrite(chunk: Chunk, encoding: string, done: Done): void {
    this.doTransform(typeof chunk === 'string' ? chunk : decode(chunk), encoding, done);
  }

  _finish(done: () => void): void {
    this.doFlush(() => (this.push(null), done()));
  }
}
