/** The hash of a file, or of what is written to a stream. */
import { Transform } from './@ohos.util.stream';
import { fileError, readAll } from './files/access';
import { bytesOf, concat, toHex } from '../core/bytes';
import { asynchronous, atOnce } from '../host/errors';

function digestOf(algorithm: string, bytes: Uint8Array): string {
  const digest = /^(?:md5|sha1|sha256)$/i.test(algorithm) && __crypto.digest(algorithm.toUpperCase(), bytes);
  if (!digest) throw atOnce(fileError('EINVAL'));
  return toHex(new Uint8Array(digest)).toUpperCase();
}

export const hash = asynchronous((path: string, algorithm: string) => digestOf(algorithm, readAll(path)));

class HashStream extends Transform {
  private readonly _parts: Uint8Array[] = [];

  constructor(private readonly _algorithm: string) {
    super();
    this.digest();
  }

  update(data: ArrayBuffer | string): void {
    this._parts.push(bytesOf(data).slice());
  }

  digest(): string {
    return digestOf(this._algorithm, concat(this._parts));
  }

  override doTransform(chunk: string, _encoding: string, done: () => void): void {
    this.update(chunk);
    done();
  }
}

export const createHash = (algorithm: string): object => new HashStream(algorithm);
