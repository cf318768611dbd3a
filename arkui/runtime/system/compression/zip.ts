/** zlib's `Zip`, which keeps one stream and the app's buffers between its calls. */
import { check } from './checksums';
import { DEFAULT_MEMORY, DEFLATED, Flush, NOTHING, Status, begin, checked, zlibError } from './stream';
import type { Outcome, Stream } from './stream';
import { bytesOf } from '../../core/bytes';
import { asynchronous } from '../../host/errors';

type Fields = Record<string, unknown>;

const WINDOW_BITS = 15;
const COUNTS = ['availableIn', 'totalIn', 'availableOut', 'totalOut', 'dataType', 'adler'] as const;

const isAbsent = (value: unknown): boolean => value === undefined || value === null;

function numbers(...values: unknown[]): number[] {
  check(values.every((each) => typeof each === 'number'));
  return values as number[];
}

function bytes(buffer: unknown, length?: unknown): Uint8Array {
  check(buffer instanceof ArrayBuffer && (isAbsent(length) || numbers(length)[0] >= 0));
  return bytesOf(buffer).subarray(0, (length as number | null) ?? undefined);
}

/** Deflates or inflates all of `source` into `target`. */
function atOnce(stream: Stream, target: Uint8Array, source: Uint8Array, isEmpty: boolean): object {
  if (isEmpty || target.length === 0) throw zlibError(2 - Status.buffer);
  const { status, output, left } = stream.call('', [Flush.finish], source, target.length);
  stream.call('End');
  target.set(output);
  const hasRoom = !stream.deflates && output.length < target.length;
  if (status !== Status.end) checked(hasRoom || status === Status.data ? Status.data : Status.buffer);
  return { status: Status.ok, destLen: output.length, destLength: output.length, sourceLength: source.length - left };
}

const deflating = (level: number): Stream => begin(true, level, DEFLATED, WINDOW_BITS, DEFAULT_MEMORY, 0);

export class Zip {
  private _stream: Stream | undefined;
  private _isBack = false;
  /** What is left of the buffers that the app last gave. */
  private _buffers: { nextIn?: Uint8Array; nextOut?: Uint8Array } = {};
  private _counts = { availableIn: 0, totalIn: 0, availableOut: 0, totalOut: 0, dataType: 0, adler: 0 };

  /** Takes the fields that a `ZStream` has, and keeps the others. */
  private _take(given: Fields): void {
    check(!isAbsent(given));
    for (const name of ['nextIn', 'nextOut'] as const)
      if (!isAbsent(given[name])) this._buffers[name] = bytes(given[name]);
    for (const name of COUNTS) if (!isAbsent(given[name])) [this._counts[name]] = numbers(given[name]);
  }

  private _begin(given: Fields, make: () => Stream, isBack = false): number {
    [this._buffers, this._counts.availableIn, this._counts.availableOut] = [{}, 0, 0];
    this._take(given);
    [this._stream, this._isBack, this._counts.totalIn, this._counts.totalOut] = [make(), isBack, 0, 0];
    return Status.ok;
  }

  /** `name` is that of zlib's function. */
  _call(name: string, given: Fields, values: unknown[] = [], data: Uint8Array[] = []): Outcome {
    this._take(given);
    const [{ nextIn, nextOut }, counts, stream, args] = [this._buffers, this._counts, this._stream, numbers(...values)];
    const [input, room] = [
      (nextIn ?? NOTHING).subarray(0, counts.availableIn >>> 0),
      nextOut?.subarray(0, counts.availableOut >>> 0),
    ];
    const [, way, rest] = /^(de|in)flate(.*)/.exec(name) ?? [];
    const lacksBuffer = rest === '' && (!nextOut?.buffer.byteLength || (!nextIn && counts.availableIn !== 0));
    if (stream?.deflates !== (way === 'de') || lacksBuffer) return { status: Status.stream } as Outcome;
    const outcome = stream.call(rest, args, input, room?.length, data);
    const [taken, { output, adler, dataType }] = [input.length - outcome.left, outcome];
    room?.set(output);
    this._buffers = { nextIn: nextIn?.subarray(taken), nextOut: nextOut?.subarray(output.length) };
    const [totalIn, totalOut] = rest.startsWith('Reset')
      ? [0, 0]
      : [counts.totalIn + taken, counts.totalOut + output.length];
    const [availableIn, availableOut] = [counts.availableIn - taken, counts.availableOut - output.length];
    this._counts = { availableIn, totalIn, availableOut, totalOut, adler, dataType };
    return outcome;
  }

  getZStream(): object | undefined {
    const { nextIn, nextOut } = this._buffers;
    return this._stream && { ...this._counts, nextIn: nextIn?.slice().buffer, nextOut: nextOut?.slice().buffer };
  }

  zlibVersion(): string {
    return '1.3.1';
  }

  /** The sizes of zlib's types on a device of 64 bits. */
  zlibCompileFlags(): number {
    return 0xa9;
  }

  compress(target: ArrayBuffer, source: ArrayBuffer, length?: number): object {
    return atOnce(deflating(-1), bytes(target), bytes(source, length), source.byteLength === 0);
  }

  compress2(target: ArrayBuffer, source: ArrayBuffer, level: number, length?: number): object {
    const [room, input] = [bytes(target), bytes(source, length)];
    return atOnce(deflating(numbers(level)[0]), room, input, source.byteLength === 0);
  }

  uncompress(target: ArrayBuffer, source: ArrayBuffer, length?: number): object {
    return atOnce(begin(false, WINDOW_BITS), bytes(target), bytes(source, length), source.byteLength === 0);
  }

  compressBound(length: number): number {
    check(numbers(length)[0] >= 0);
    return length + (length >> 12) + (length >> 14) + (length >> 25) + 13;
  }

  deflateInit(given: Fields, level: number): number {
    return this._begin(given, () => deflating(numbers(level)[0]));
  }

  deflateInit2(given: Fields, level: number, method: number, bits: number, memory: number, strategy: number): number {
    return this._begin(given, () => begin(true, ...numbers(level, method, bits, memory, strategy)));
  }

  inflateInit(given: Fields): number {
    return this._begin(given, () => begin(false, WINDOW_BITS));
  }

  inflateInit2(given: Fields, bits: number): number {
    return this._begin(given, () => begin(false, ...numbers(bits)));
  }

  deflateBound(given: Fields, length: number): number {
    check(length >= 0);
    const { status } = this._call('deflateBound', given, [length]);
    // What zlib says when it has no stream to look at.
    return status < 0 ? length + (length >> 3) + (length >> 8) + (length >> 9) + 4 + 6 : status;
  }

  deflatePending(given: Fields): object {
    const { status, pending } = this._call('deflatePending', given);
    return { status: checked(status), pending: pending[0], bits: pending[1] };
  }

  inflateMark(given: Fields): number {
    return this._stream ? this._call('inflateMark', given).status : (this._take(given), -(1 << 16));
  }

  inflateCodesUsed(given: Fields): number {
    return Math.max(this._call('inflateCodesUsed', given).status, -1);
  }

  _copy(source: Zip, deflates: boolean): number {
    check(source instanceof Zip);
    const copy = source._stream?.deflates === deflates && source._stream.copy();
    if (!copy) return checked(Status.stream);
    [this._stream, this._buffers, this._counts] = [copy, { ...source._buffers }, { ...source._counts }];
    return Status.ok;
  }

  inflateBackInit(given: Fields, bits: number, window: ArrayBuffer): number {
    check(numbers(bits)[0] >= 8 && bits <= WINDOW_BITS);
    if (bytes(window).length === 0) checked(Status.stream);
    return this._begin(given, () => begin(false, -bits), true);
  }

  inflateBack(
    given: Fields,
    pull: (from: unknown) => ArrayBuffer,
    from: unknown,
    push: (...args: unknown[]) => number,
    to: unknown,
  ): number {
    this._take(given);
    const stream = this._isBack ? this._stream : undefined;
    if (!stream) return checked(Status.stream);
    check(typeof pull === 'function' && typeof push === 'function');
    stream.call('Reset');
    for (let held = this._buffers.nextIn?.subarray(0, this._counts.availableIn); ; held = undefined) {
      const input = held?.length ? held : bytes(pull(from));
      const { status, output } = stream.drain(input, Flush.none);
      const isRefused = output.length > 0 && push(to, output.buffer, output.length) !== 0;
      if (isRefused || status !== Status.ok) return checked(isRefused ? Status.buffer : status);
    }
  }

  inflateBackEnd(given: Fields): number {
    return checked(this._call('inflateEnd', given).status);
  }
}

const methods = Zip.prototype as unknown as Record<string, (this: Zip, given: never, ...args: never[]) => unknown>;
methods.uncompress2 = Zip.prototype.uncompress;

/** The calls that only give a status, each with the count of the numbers that follow its stream. */
const PLAIN = {
  deflate: { '': 1, End: 0, Reset: 0, ResetKeep: 0, Params: 2, Prime: 2, Tune: 4 },
  inflate: { '': 1, End: 0, Reset: 0, ResetKeep: 0, Reset2: 1, Prime: 2, Sync: 0, SyncPoint: 0, Validate: 1 },
};

for (const [way, calls] of Object.entries(PLAIN)) {
  for (const [name, length] of Object.entries(calls)) {
    methods[way + name] = function (given: Fields, ...args: unknown[]): number {
      check(name !== 'Prime' || Number(args[0]) >= 0);
      return checked(
        this._call(
          way + name,
          given,
          Array.from({ length }, (_, at) => args[at]),
        ).status,
      );
    };
  }
  methods[`${way}Copy`] = function (source: Zip): number {
    return this._copy(source, way === 'deflate');
  };
  methods[`${way}SetDictionary`] = function (given: Fields, dictionary: ArrayBuffer): number {
    const { status } = this._call(`${way}SetDictionary`, given, [], [bytes(dictionary)]);
    return checked(dictionary.byteLength === 0 ? Status.stream : status);
  };
  methods[`${way}GetDictionary`] = function (given: Fields, target: ArrayBuffer): object {
    const [room, { status, dictionary }] = [bytes(target), this._call(`${way}GetDictionary`, given)];
    checked(status);
    room.set(dictionary.subarray(0, room.length));
    return { status, dictionaryLength: dictionary.length };
  };
  // The platform gives zlib a copy of the header, so the app never sees what `inflateGetHeader` finds.
  const header = way === 'deflate' ? 'deflateSetHeader' : 'inflateGetHeader';
  methods[header] = function (given: Fields, fields: Fields): number {
    check(!isAbsent(fields));
    const { isText, time, xflags, os, hcrc, extra, extraLen, name, comment } = fields;
    const texts = [[extra, Number(extraLen) >= 0 ? extraLen : undefined], [name], [comment]].map(([text, length]) =>
      text ? bytes(text, length) : NOTHING,
    );
    return checked(
      this._call(header, given, [Number(isText ?? 0), time ?? 0, xflags ?? 0, os ?? 0, Number(hcrc ?? 0)], texts)
        .status,
    );
  };
}

// Not by `makeAsynchronous`, which would take `inflateSync` for the synchronous form of `inflate`.
for (const name of Object.getOwnPropertyNames(methods))
  if (!/^(?:_|constructor)/.test(name)) methods[name] = asynchronous(methods[name]);
