/** The framework's objects for RSA: key pairs, ciphers and signatures. */
import { bitLength, failure } from './numbers';
import { decrypt, encrypt, generateKey, readKey, sign, verify, writeKey } from './rsa';
import type { Padding, RsaKey } from './rsa';
import { bytesOf, concat, fromBase64, toBase64 } from '../../core/bytes';
import { makeAsynchronous, parameterError } from '../../host/errors';
import { openEnded } from '../../host/gap';

export interface Blob {
  data: Uint8Array;
}

export const NAME = '@ohos.security.cryptoFramework';
export const ENCRYPT = 0;
export const EMPTY = new Uint8Array(0);
export const dataOf = (blob: Blob | null | undefined): Uint8Array => (blob?.data ? bytesOf(blob.data).slice() : EMPTY);

class Key {
  readonly algName = 'RSA';
  readonly format: string;

  constructor(readonly _numbers: RsaKey) {
    this.format = _numbers.length > 2 ? 'PKCS#8' : 'X.509';
  }

  getEncoded(): Blob {
    return { data: writeKey(this._numbers) };
  }

  getEncodedDer(format: string): Blob {
    return { data: writeKey(this._numbers, format) };
  }

  getEncodedPem(format: string): string {
    const label = `${format === 'PKCS1' ? 'RSA ' : ''}${this._numbers.length > 2 ? 'PRIVATE' : 'PUBLIC'} KEY`;
    const lines = toBase64(writeKey(this._numbers, format)).replace(/.{1,64}/g, '$&\n');
    return `-----BEGIN ${label}-----\n${lines}-----END ${label}-----\n`;
  }

  getKeySize(): number {
    return bitLength(this._numbers[0]);
  }

  clearMem(): void {}
}
openEnded(Key, `${NAME}.PriKey`);

function numbersOf(key: unknown, isPrivate: boolean): RsaKey {
  if (key instanceof Key && key._numbers.length > 2 === isPrivate) return key._numbers;
  throw parameterError(`The key must be a ${isPrivate ? 'PriKey' : 'PubKey'}.`);
}

function pair(open: RsaKey | undefined, secret: RsaKey | undefined): object {
  if (!open && !secret) throw parameterError('There must be a public or a private key.');
  return { pubKey: open ? new Key(open.slice(0, 2)) : null, priKey: secret ? new Key(secret) : null };
}

export class RsaGenerator {
  constructor(
    readonly algName: string,
    private readonly _bits: number,
  ) {}

  generateKeyPairSync(): object {
    const key = generateKey(this._bits);
    return pair(key, key);
  }

  convertKeySync(open: Blob | null, secret: Blob | null): object {
    return pair(open ? readKey(dataOf(open)) : undefined, secret ? readKey(dataOf(secret)) : undefined);
  }

  convertPemKeySync(...texts: (string | null)[]): object {
    const [open, secret] = texts.map((text) =>
      text ? { data: fromBase64(text.replace(/-----.*?-----/g, '')) } : null,
    );
    return this.convertKeySync(open, secret);
  }
}
makeAsynchronous(RsaGenerator, 'generateKeyPair convertKey convertPemKey');

function paddingOf(algorithm: string, otherwise: string): Padding {
  const parts = algorithm.split('|');
  const digest = parts.find((part) => /^(?:SHA\d+|MD5)$/.test(part)) ?? '';
  const kind = parts.find((part) => /^(?:PKCS1|PKCS1_OAEP|PSS|NoPadding)$/.test(part)) ?? otherwise;
  return { kind, digest, maskDigest: parts.find((part) => part.startsWith('MGF1_'))?.slice('MGF1_'.length) ?? digest };
}

export class RsaCipher {
  private _work: ((data: Uint8Array) => Uint8Array) | undefined;

  constructor(readonly algName: string) {}

  initSync(direction: number, key: unknown): void {
    const [numbers, padding] = [numbersOf(key, direction !== ENCRYPT), paddingOf(this.algName, 'NoPadding')];
    this._work = (data): Uint8Array => (direction === ENCRYPT ? encrypt : decrypt)(numbers, padding, data);
  }

  doFinalSync(blob: Blob): Blob {
    if (!this._work) throw failure();
    return { data: this._work(dataOf(blob)) };
  }
}
makeAsynchronous(RsaCipher, 'init doFinal');
openEnded(RsaCipher, `${NAME}.Cipher`);

/** Makes signatures, or checks them. */
export class RsaSigner {
  private _key: RsaKey | undefined;
  private _parts: Uint8Array[] = [];

  constructor(
    readonly algName: string,
    private readonly _signs: boolean,
  ) {}

  initSync(key: unknown): void {
    this._key = numbersOf(key, this._signs);
  }

  updateSync(blob: Blob): void {
    this._parts.push(dataOf(blob));
  }

  private _finish(blob: Blob | null): [RsaKey, Padding, Uint8Array] {
    if (!this._key) throw parameterError('init has not been called.');
    return [this._key, paddingOf(this.algName, 'PKCS1'), concat([...this._parts.splice(0), dataOf(blob)])];
  }

  signSync(blob: Blob | null): Blob {
    return { data: sign(...this._finish(blob)) };
  }

  verifySync(blob: Blob | null, signature: Blob): boolean {
    return verify(...this._finish(blob), dataOf(signature));
  }
}
makeAsynchronous(RsaSigner, 'init update sign verify');
openEnded(RsaSigner, `${NAME}.Sign`);
