/** Symmetric keys, and the ciphers that use them. */
import {
  EMPTY,
  NAME,
  arrayOf,
  check,
  dataOf,
  failure,
  gap,
  hash,
  offThread,
  optionalData,
  parse,
  refusal,
  require,
} from './arguments';
import type { Blob, Named } from './arguments';
import { begin, blockOf } from './modes';
import type { Crypting, Job } from './modes';
import { ENCRYPT, PublicCipher } from './public-keys';
import { randomBytes } from '../../core/bytes';
import { makeAsynchronous } from '../../host/errors';
import { openEnded } from '../../host/gap';

const CIPHERS = /^(?:AES|SM4|3?DES)$/;
const OTHER_CIPHERS = /^(?:ChaCha20|RC[24]|Blowfish|CAST)$/;
const LONGEST_HMAC_KEY = 4096;

class SymKey {
  readonly format = 'PKCS#8';

  constructor(
    readonly algName: string,
    readonly _bytes: Uint8Array,
  ) {}

  getEncoded(): Blob {
    return { data: this._bytes.slice() };
  }

  getKeySize(): number {
    return this._bytes.length * 8;
  }

  clearMem(): void {
    this._bytes.fill(0);
  }
}

export function keyBytes(key: unknown): Uint8Array {
  require(key instanceof SymKey, 'The key must be a SymKey.');
  return key._bytes.slice();
}

class SymKeyGenerator {
  constructor(
    readonly algName: string,
    /** An HMAC key may have any length, and is then not generated. */
    private readonly _length: number | undefined,
  ) {}

  private _key(bytes: Uint8Array): SymKey {
    return new SymKey(this.algName.startsWith('HMAC') ? `HMAC${bytes.length * 8}` : this.algName, bytes);
  }

  generateSymKeySync(): SymKey {
    check(this._length, 'The name of the algorithm gives no length.');
    return this._key(randomBytes(this._length));
  }

  convertKeySync(blob: Blob): SymKey {
    const { length } = dataOf(blob);
    check(
      this._length ? length === this._length : length > 0 && length <= LONGEST_HMAC_KEY,
      'The key has the wrong length.',
    );
    return this._key(dataOf(blob));
  }
}
makeAsynchronous(SymKeyGenerator, 'generateSymKey convertKey');

export function createSymKeyGenerator(name: string): unknown {
  const { family, sized, digest } = parse(name, 'digest', 801);
  if (OTHER_CIPHERS.test(family)) return gap('createSymKeyGenerator', name);
  if (family === 'HMAC')
    return new SymKeyGenerator(name, digest && digest !== 'NoHash' ? hash(digest).length : undefined);
  if (!sized || !CIPHERS.test(family)) throw refusal(name, 801);
  return new SymKeyGenerator(name, Number(/128|192|256|64/.exec(sized)?.[0]) / 8);
}

interface Params {
  algName?: string;
  iv?: Blob;
  aad?: Blob;
  authTag?: Blob;
  nonce?: Uint8Array;
  authenticatedData?: Uint8Array;
  tagLen?: number;
}

/** The least and the most bytes of a vector, and the bytes of a tag. */
const SEALING: Readonly<Record<string, number[] | undefined>> = { GCM: [1, 128, 16], CCM: [7, 13, 12] };
const WRAP_IV = new Uint8Array(8).fill(0xa6);

class Cipher {
  private _job: Job | undefined;
  private _crypting: Crypting | undefined;
  /** With an `AeadParamsSpec`, the tag ends the data that is decrypted. */
  private _isTagInData = false;

  constructor(
    readonly algName: string,
    private readonly _named: Named,
    private readonly _mode: string,
  ) {}

  private _vectors(params: Params | null | undefined, encrypts: boolean): Pick<Job, 'iv' | 'aad' | 'tag'> {
    const [mode, [least = 0, most = 0, usual = 0] = []] = [this._mode, SEALING[this._mode]];
    if (mode === 'ECB' || (mode === 'WRAP' && !params))
      return { iv: mode === 'WRAP' ? WRAP_IV : EMPTY, aad: EMPTY, tag: EMPTY };
    check(params, 'The mode needs its parameters.');
    const isAead = usual > 0 && params.algName === 'AeadParamsSpec';
    const iv = isAead ? arrayOf(params.nonce) : dataOf(params.iv);
    if (usual === 0) {
      check(iv.length === (mode === 'WRAP' ? 8 : blockOf(this._named.family)), 'The iv has the wrong length.');
      return { iv, aad: EMPTY, tag: EMPTY };
    }
    const aad = isAead ? arrayOf(params.authenticatedData ?? EMPTY) : optionalData(params.aad);
    const tag = isAead || encrypts ? new Uint8Array((isAead && params.tagLen) || usual) : dataOf(params.authTag);
    check(iv.length >= least && iv.length <= most && tag.length > 0, 'The iv or the tag has the wrong length.');
    check(isAead || mode === 'GCM' || (aad.length > 0 && aad.length <= 2048), 'The aad has the wrong length.');
    this._isTagInData = isAead && !encrypts;
    return { iv, aad, tag: isAead ? tag : tag.subarray(0, usual) };
  }

  initSync(direction: number, key: unknown, params?: Params | null): void {
    require(direction === 0 || direction === 1, 'The mode must be a CryptoMode.');
    const [{ family, padding }, encrypts, bytes] = [this._named, direction === ENCRYPT, keyBytes(key)];
    const padded = padding === 'PKCS5' || padding === 'PKCS7';
    this._job = {
      mode: this._mode,
      padded,
      encrypts,
      key: { cipher: family, bytes },
      ...this._vectors(params, encrypts),
    };
    this._crypting = begin(this._job);
  }

  updateSync(blob: Blob): Blob {
    const data = dataOf(blob);
    check(this._crypting, 'init has not been called.');
    return { data: this._crypting.update(data) };
  }

  doFinalSync(blob: Blob | null): Blob | null {
    const [input, crypting, job] = [optionalData(blob), this._crypting, this._job];
    check(crypting && job, 'init has not been called.');
    this._crypting = undefined;
    const end = input.length - (this._isTagInData ? job.tag.length : 0);
    if (end < 0) throw failure();
    if (this._isTagInData) job.tag.set(input.subarray(end));
    const data = crypting.finish(input.subarray(0, end));
    return data.length > 0 ? { data } : null;
  }
}
makeAsynchronous(Cipher, 'init update doFinal', offThread);
openEnded(Cipher, `${NAME}.Cipher`);

export function createCipher(name: string): unknown {
  const named = parse(name, 'mode padding digest mask order', 801);
  const { family, sized, mode = sized?.endsWith('WRAP') ? 'WRAP' : 'ECB' } = named;
  if (family === 'RSA' || family === 'SM2') return new PublicCipher(name, named);
  if (OTHER_CIPHERS.test(family) || mode === 'XTS') return gap('createCipher', name);
  if (!CIPHERS.test(family)) throw refusal(name, 801);
  // The platform takes a mode that a cipher lacks for ECB.
  return new Cipher(name, named, blockOf(family) === 8 && !/CBC|OFB|CFB/.test(mode) ? 'ECB' : mode);
}
