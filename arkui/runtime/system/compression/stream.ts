/** One stream of zlib, and the errors that the platform makes of its statuses. */
import { bytesOf, concat } from '../../core/bytes';
import { businessError } from '../../host/errors';

export const Status = { ok: 0, end: 1, system: -1, stream: -2, data: -3, memory: -4, buffer: -5 };
export const Flush = { none: 0, finish: 4 };
export const DEFLATED = 8;
export const DEFAULT_MEMORY = 8;
export const NOTHING = new Uint8Array(0);
const PIECE_BYTES = 1 << 18;

const MESSAGES = [
  'Bad address',
  'No such file or access mode error',
  'System error',
  'Compression or decompression stream error.',
  'The input data is incorrect.',
  'Memory allocation failed',
  'The input buffer is incorrect, or the output buffer is too small.',
  'Version error',
  'Internal structure error',
];

/** `order` counts from 1. */
export const zlibError = (order: number): Error => businessError(17800000 + order, MESSAGES[order - 1]);

export function checked(status: number): number {
  if (status < 0) throw zlibError(2 - status);
  return status;
}

export interface Outcome {
  status: number;
  output: Uint8Array;
  /** The bytes of the input that were not taken. */
  left: number;
  adler: number;
  dataType: number;
  pending: [bytes: number, bits: number];
  dictionary: Uint8Array;
}

const forgotten = new FinalizationRegistry<number>((id) => __zlib.close(id));

export class Stream {
  private readonly _id: number;

  constructor(
    readonly deflates: boolean,
    id = __zlib.open(deflates),
  ) {
    if (id === undefined) throw zlibError(2 - Status.memory);
    forgotten.register(this, (this._id = id));
  }

  call(name: string, numbers: number[] = [], input: Uint8Array = NOTHING, room = 0, data: Uint8Array[] = []): Outcome {
    const [status, output, [left, adler, dataType, ...pending], dictionary] = __zlib.call(
      this._id,
      name,
      numbers.map((each) => each | 0),
      input,
      room,
      data,
    );
    return { status, output: bytesOf(output), left, adler, dataType, pending, dictionary: bytesOf(dictionary) };
  }

  /** Deflates or inflates until the input is used up, or the stream has ended or failed. */
  drain(input: Uint8Array, flush: number): Outcome {
    const pieces = [];
    for (let rest = input; ;) {
      const outcome = this.call('', [flush], rest, PIECE_BYTES);
      pieces.push(outcome.output);
      rest = rest.subarray(rest.length - outcome.left);
      if (outcome.status !== Status.ok || outcome.output.length < PIECE_BYTES)
        return { ...outcome, output: concat(pieces) };
    }
  }

  copy(): Stream | undefined {
    const id = __zlib.copy(this._id);
    return id === undefined ? undefined : new Stream(this.deflates, id);
  }
}

/** `numbers` are those of `deflateInit2` or `inflateInit2`. */
export function begin(deflates: boolean, ...numbers: number[]): Stream {
  const stream = new Stream(deflates);
  checked(stream.call('Init', numbers).status);
  return stream;
}
