/** Digests, MACs, key derivation, AES, SM4, DES, RSA, DSA, DH, elliptic curves, SM2 and seeded random bytes. */
import { arrayOf, check, dataOf, failure, gap, hash, offThread, parse, refusal, require } from './crypto/arguments';
import type { Blob } from './crypto/arguments';
import { cmac } from './crypto/modes';
import { stretched } from './crypto/numbers';
import { keyBytes } from './crypto/secret-keys';
import { bytesOf, concat, randomBytes } from '../core/bytes';
import { makeAsynchronous } from '../host/errors';

export { createKeyAgreement, createSign, createVerify } from './crypto/public-keys';
export { createCipher, createSymKeyGenerator } from './crypto/secret-keys';
export { createAsyKeyGenerator, createAsyKeyGeneratorBySpec } from './crypto/generators';
export { DHKeyUtil, ECCKeyUtil, SM2CryptoUtil, SignatureUtils } from './crypto/utilities';

function digestNamed(name: unknown): string {
  check(typeof name === 'string' && __crypto.digest(name, new Uint8Array(0)), `There is no digest ${String(name)}.`);
  return name;
}

function hmac(digest: string, key: Uint8Array, message: Uint8Array, rounds = 1): Uint8Array {
  const sum = __crypto.hmac(digest, key, message, rounds);
  if (!sum) throw failure();
  return bytesOf(sum);
}

class Md {
  private readonly _parts: Uint8Array[] = [];

  constructor(readonly algName: string) {}

  updateSync(blob: Blob): void {
    this._parts.push(dataOf(blob));
  }

  digestSync(): Blob {
    return { data: hash(this.algName, concat(this._parts)) };
  }

  getMdLength(): number {
    return hash(this.algName).length;
  }
}
makeAsynchronous(Md, 'update digest');

export function createMd(name: string): unknown {
  return /^(?:MD[24]|RIPEMD160)$/.test(name) ? gap('createMd', name) : new Md(digestNamed(name));
}

class Mac {
  private _parts: Uint8Array[] = [];
  private _key: Uint8Array | undefined;

  constructor(
    readonly algName: string,
    private readonly _compute: (key: Uint8Array, message: Uint8Array) => Uint8Array,
  ) {}

  initSync(key: unknown): void {
    [this._key, this._parts] = [keyBytes(key), []];
  }

  updateSync(blob: Blob): void {
    this._parts.push(dataOf(blob));
    if (!this._key) throw failure();
  }

  doFinalSync(): Blob {
    if (!this._key) throw failure();
    return { data: this._compute(this._key, concat(this._parts)) };
  }

  getMacLength(): number {
    return this._key ? this._compute(this._key, new Uint8Array(0)).length : 0;
  }
}
makeAsynchronous(Mac, 'init update doFinal');

export function createMac(spec: string | { algName: string; mdName?: string; cipherName?: string }): unknown {
  if (typeof spec !== 'string' && spec?.algName === 'CMAC') {
    check(/^AES(?:128|256)$/.test(String(spec.cipherName)), 'CMAC takes AES128 or AES256.');
    return new Mac('CMAC', (bytes, message) => cmac({ cipher: 'AES', bytes }, message));
  }
  const digest = digestNamed(typeof spec === 'string' ? spec : spec?.algName === 'HMAC' && spec.mdName);
  return new Mac(typeof spec === 'string' ? spec : 'HMAC', (key, message) => hmac(digest, key, message));
}

const secretOf = (given: unknown): Uint8Array => (typeof given === 'string' ? bytesOf(given) : arrayOf(given));

class Kdf {
  constructor(
    readonly algName: string,
    private readonly _kind: string,
    private readonly _digest: string,
    private readonly _mode = '',
  ) {}

  private _hkdf({ key, salt, info }: Record<string, unknown>, length: number): Uint8Array {
    const digest = this._digest;
    const extracted = this._mode === 'EXPAND_ONLY' ? secretOf(key) : hmac(digest, arrayOf(salt), secretOf(key));
    const isExtractOnly = this._mode === 'EXTRACT_ONLY';
    if (isExtractOnly ? length !== extracted.length : length > 255 * hash(digest).length) throw failure();
    if (isExtractOnly) return extracted;
    let last: Uint8Array = new Uint8Array(0);
    return stretched(
      length,
      1,
      (count) => (last = hmac(digest, extracted, concat([last, arrayOf(info), count.slice(3)]))),
    );
  }

  generateSecretSync(spec: Record<string, unknown>): Blob {
    const [{ algName, keySize, iterations } = {}, digest] = [spec ?? undefined, this._digest];
    require(algName === this._kind && typeof keySize === 'number' && keySize > 0, 'The specification is invalid.');
    if (algName === 'HKDF') return { data: this._hkdf(spec, keySize) };
    if (algName === 'X963KDF')
      return { data: stretched(keySize, 1, (count) => hash(digest, secretOf(spec.key), count, arrayOf(spec.info))) };
    require(typeof iterations === 'number' && iterations > 0, 'There must be some iterations.');
    const [password, salt] = [secretOf(spec.password), arrayOf(spec.salt)];
    return { data: stretched(keySize, 1, (count) => hmac(digest, password, concat([salt, count]), iterations)) };
  }
}
makeAsynchronous(Kdf, 'generateSecret', offThread);

export function createKdf(name: string): unknown {
  const { family, digest, mode } = parse(name, 'digest mode');
  if (family === 'SCRYPT') return gap('createKdf', name);
  if (!/^(?:PBKDF2|HKDF|X963KDF)$/.test(family)) throw refusal(name, 801);
  return new Kdf(name, family, digestNamed(digest), mode);
}

class Random {
  readonly algName = 'CTR_DRBG';

  generateRandomSync(length: number): Blob {
    require(typeof length === 'number', 'The length must be a number.');
    check((length | 0) > 0, 'The length must be positive.');
    return { data: randomBytes(length | 0) };
  }

  /** A seed is only mixed into what is random already. */
  setSeed(seed: Blob): void {
    check(dataOf(seed).length > 0, 'The seed is empty.');
  }

  enableHardwareEntropy(): void {}
}
makeAsynchronous(Random, 'generateRandom');

export const createRandom = (): Random => new Random();
