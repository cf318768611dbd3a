/** Hashes, HMAC, AES, SM4, DES, RSA, PBKDF2 and seeded random bytes. Elliptic curves and the other algorithms are gaps. */
import { makeAsynchronous, parameterError } from '../host/errors';
import { inert, openEnded } from '../host/gap';
import { bytesOf, concat, randomBytes } from '../core/bytes';
import { MODES, blockOf, crypt } from './crypto/modes';
import type { Job } from './crypto/modes';
import { failure } from './crypto/numbers';
import { EMPTY, ENCRYPT, NAME, RsaCipher, RsaGenerator, RsaSigner, dataOf } from './crypto/public-keys';
import type { Blob } from './crypto/public-keys';

const digestLength = (algorithm: string): number | undefined => __crypto.digest(algorithm, EMPTY)?.byteLength;

function gap(call: string, algorithm: string): unknown {
  if (typeof algorithm !== 'string' || algorithm === '') throw parameterError('The algorithm must have a name.');
  return (inert(`${NAME}.${call}(${algorithm})`) as () => unknown)();
}

class SymKey {
  format = 'PKCS#8';

  constructor(
    readonly algName: string,
    readonly _bytes: Uint8Array,
  ) {}

  getEncoded(): Blob {
    return { data: this._bytes.slice() };
  }

  clearMem(): void {
    this._bytes.fill(0);
  }
}

function keyBytes(key: SymKey): Uint8Array {
  if (!(key instanceof SymKey)) throw parameterError('The key must be a SymKey.');
  return key._bytes;
}

class SymKeyGenerator {
  constructor(
    readonly algName: string,
    /** An HMAC key may have any length. */
    private readonly _length: number | undefined,
  ) {}

  generateSymKeySync(): SymKey {
    return new SymKey(this.algName, randomBytes(this._length ?? 32));
  }

  convertKeySync(blob: Blob): SymKey {
    const bytes = dataOf(blob);
    if (bytes.length === 0 || bytes.length !== (this._length ?? bytes.length))
      throw parameterError('The key has the wrong length.');
    return new SymKey(this.algName, bytes);
  }
}
makeAsynchronous(SymKeyGenerator, 'generateSymKey convertKey');

export function createSymKeyGenerator(algorithm: string): unknown {
  const bits =
    /^(?:AES(?:128|192|256)|SM4_128|3DES192|DES64)$/.test(algorithm) && /(?:128|192|256|64)$/.exec(algorithm)?.[0];
  if (bits) return new SymKeyGenerator(algorithm, Number(bits) / 8);
  if (algorithm === 'HMAC') return new SymKeyGenerator(algorithm, undefined);
  const length = digestLength(String(algorithm).replace('HMAC|', ''));
  return length ? new SymKeyGenerator(algorithm, length) : gap('createSymKeyGenerator', algorithm);
}

/** A hash, or with a key an HMAC. */
class Digest {
  private _parts: Uint8Array[] = [];
  private _key: Uint8Array = EMPTY;

  constructor(readonly algName: string) {}

  initSync(key: SymKey): void {
    [this._key, this._parts] = [keyBytes(key), []];
  }

  updateSync(blob: Blob): void {
    this._parts.push(dataOf(blob));
  }

  digestSync(): Blob {
    return { data: bytesOf(__crypto.digest(this.algName, concat(this._parts))) };
  }

  doFinalSync(): Blob {
    return { data: bytesOf(__crypto.hmac(this.algName, this._key, concat(this._parts), 1)) };
  }

  getMdLength(): number | undefined {
    return digestLength(this.algName);
  }

  getMacLength(): number | undefined {
    return digestLength(this.algName);
  }
}
makeAsynchronous(Digest, 'init update digest doFinal');

export function createMd(algorithm: string): unknown {
  return digestLength(algorithm) ? new Digest(algorithm) : gap('createMd', algorithm);
}

export function createMac(wanted: string | { mdName?: string; algName: string }): unknown {
  const algorithm = typeof wanted === 'string' ? wanted : (wanted.mdName ?? wanted.algName);
  return digestLength(algorithm) ? new Digest(algorithm) : gap('createMac', algorithm);
}

class Cipher {
  private _job: Job | undefined;
  private _input: Uint8Array = EMPTY;
  /** How much of the output `update` has already given. */
  private _given = 0;

  constructor(
    readonly algName: string,
    private readonly _cipher: string,
    private readonly _mode: string,
  ) {}

  initSync(direction: number, key: SymKey, params?: { iv?: Blob; aad?: Blob; authTag?: Blob } | null): void {
    const block = blockOf(this._cipher);
    const iv =
      this._mode === 'GCM' ? dataOf(params?.iv) : concat([dataOf(params?.iv), new Uint8Array(block)]).slice(0, block);
    const [padded, encrypts] = [this.algName.includes('PKCS'), direction === ENCRYPT];
    this._job = {
      mode: this._mode,
      padded,
      encrypts,
      key: { cipher: this._cipher, bytes: keyBytes(key) },
      iv,
      aad: dataOf(params?.aad),
      tag: dataOf(params?.authTag),
    };
    [this._input, this._given] = [EMPTY, 0];
  }

  private _take(blob: Blob | null): Job {
    if (!this._job) throw failure();
    this._input = concat([this._input, dataOf(blob)]);
    return this._job;
  }

  /** A block mode holds back what does not fill a block, and when it decrypts the block that may be padding. */
  updateSync(blob: Blob): Blob {
    const job = this._take(blob);
    const { length } = this._input;
    const block = blockOf(this._cipher);
    const held = job.padded && !job.encrypts ? length % block || block : length % block;
    const ready = this._input.subarray(
      0,
      job.mode === 'ECB' || job.mode === 'CBC' ? Math.max(length - held, 0) : length,
    );
    const [output] = crypt({ ...job, padded: false, encrypts: job.encrypts || job.mode === 'GCM' }, ready);
    const data = output.slice(this._given);
    this._given = output.length;
    return { data };
  }

  doFinalSync(blob: Blob | null): Blob | null {
    const job = this._take(blob);
    const data = concat(crypt(job, this._input)).slice(this._given);
    [this._input, this._given] = [EMPTY, 0];
    return data.length > 0 ? { data } : null;
  }
}
makeAsynchronous(Cipher, 'init update doFinal');
openEnded(Cipher, `${NAME}.Cipher`);

export function createCipher(transformation: string): unknown {
  const [first, ...parts] = String(transformation).split('|');
  if (first.startsWith('RSA')) return new RsaCipher(transformation);
  const cipher = /^(?:AES|SM4|3?DES)/.exec(first)?.[0];
  const mode = parts.find((part) => !/^(?:PKCS\d|NoPadding)$/.test(part)) ?? 'ECB';
  const isKnown = cipher && MODES.includes(mode) && (blockOf(cipher) === 16 || !['CTR', 'GCM'].includes(mode));
  return isKnown ? new Cipher(transformation, cipher, mode) : gap('createCipher', transformation);
}

export function createAsyKeyGenerator(algorithm: string): unknown {
  const bits = /^RSA(512|768|1024|2048|3072|4096|8192)(?:\|PRIMES_\d)?$/.exec(algorithm)?.[1];
  return bits ? new RsaGenerator(algorithm, Number(bits)) : gap('createAsyKeyGenerator', algorithm);
}

const isRsa = (algorithm: string): boolean => /^RSA/.test(algorithm) && !/OnlySign|Recover|NoHash/.test(algorithm);

export const createSign = (algorithm: string): unknown =>
  isRsa(algorithm) ? new RsaSigner(algorithm, true) : gap('createSign', algorithm);

export const createVerify = (algorithm: string): unknown =>
  isRsa(algorithm) ? new RsaSigner(algorithm, false) : gap('createVerify', algorithm);

class Pbkdf2 {
  algName = 'PBKDF2';

  constructor(private readonly _digest: string) {}

  generateSecretSync(spec: {
    password: string | Uint8Array;
    salt: Uint8Array;
    iterations: number;
    keySize: number;
  }): Blob {
    const { password, salt, iterations, keySize } = spec;
    const block = (_: unknown, index: number): Uint8Array => {
      const message = concat([bytesOf(salt), Uint8Array.of(0, 0, (index + 1) >> 8, index + 1)]);
      return bytesOf(__crypto.hmac(this._digest, bytesOf(password), message, iterations));
    };
    const length = Math.ceil(keySize / (digestLength(this._digest) ?? 1));
    return { data: concat(Array.from({ length }, block)).slice(0, keySize) };
  }
}
makeAsynchronous(Pbkdf2, 'generateSecret');

export function createKdf(algorithm: string): unknown {
  const [kind, digest] = String(algorithm).split('|');
  return kind === 'PBKDF2' && digestLength(digest) ? new Pbkdf2(digest) : gap('createKdf', algorithm);
}

class Random {
  algName = 'CTR_DRBG';

  generateRandomSync(length: number): Blob {
    if (!(length > 0)) throw parameterError('The length must be positive.');
    return { data: randomBytes(length) };
  }

  setSeed(): void {}

  enableHardwareEntropy(): void {}
}
makeAsynchronous(Random, 'generateRandom');

export const createRandom = (): Random => new Random();
