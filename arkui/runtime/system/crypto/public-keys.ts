/** What is done with public and private keys: ciphers, signatures and agreements. */
import {
  EMPTY,
  NAME,
  arrayOf,
  check,
  dataOf,
  gap,
  hash,
  offThread,
  optionalData,
  parse,
  refusal,
  require,
} from './arguments';
import type { Blob, Named } from './arguments';
import { PriKey, PubKey, keyOf } from './keys';
import { decrypt, encrypt, recover, sign, verify } from './rsa';
import type { Padding } from './rsa';
import type { Sm2 } from './sm2';
import { concat } from '../../core/bytes';
import { businessError, makeAsynchronous } from '../../host/errors';

export const ENCRYPT = 0;
const Spec = {
  digest: 100,
  mask: 101,
  maskDigest: 102,
  label: 103,
  salt: 103,
  sm2Digest: 104,
  trailer: 104,
  user: 105,
};

function paddingOf({ padding, digest = '', mask, only }: Named, otherwise: string): Padding {
  const maskDigest = mask?.slice('MGF1_'.length) ?? digest;
  return { kind: padding ?? otherwise, digest, maskDigest, isHashed: only !== undefined || digest === 'NoHash' };
}

const maskItems = ({ digest, maskDigest }: Padding): Record<number, unknown> => ({
  [Spec.digest]: digest,
  [Spec.mask]: 'MGF1',
  [Spec.maskDigest]: maskDigest,
});

export class PublicCipher {
  private readonly _padding: Padding;
  private _key: PubKey | PriKey | undefined;

  constructor(
    readonly algName: string,
    private readonly _named: Named,
  ) {
    this._padding = paddingOf(_named, 'NoPadding');
    const { family, padding, digest, mask } = _named;
    check(family === 'SM2' || /^(?:NoPadding|PKCS1|PKCS1_OAEP)$/.test(this._padding.kind), 'The padding is invalid.');
    check(padding !== 'PKCS1_OAEP' || (digest && mask), 'OAEP needs a digest, and one for its mask.');
  }

  initSync(direction: number, key: unknown): void {
    require(direction === 0 || direction === 1, 'The mode must be a CryptoMode.');
    const checked = keyOf<PubKey | PriKey>(key, direction === ENCRYPT ? PubKey : PriKey, this._named.family);
    check(!this._key, 'The cipher has been initialised already.');
    this._key = checked;
  }

  updateSync(): never {
    throw businessError(801, 'This operation is not supported. A public-key cipher takes all its data in doFinal.');
  }

  doFinalSync(blob: Blob | null): Blob | null {
    const [key, input, padding] = [this._key, optionalData(blob), this._padding];
    check(key && input.length > 0, 'There must be a key and some data.');
    const data =
      key.algName === 'SM2'
        ? (key._domain as Sm2)[key instanceof PubKey ? 'encrypt' : 'decrypt'](
            key._numbers,
            padding.digest || 'SM3',
            input,
          )
        : (key instanceof PubKey ? encrypt : decrypt)(key._numbers, padding, input);
    return data.length > 0 ? { data } : null;
  }

  setCipherSpec(item: number, value: Uint8Array): void {
    check(item === Spec.label && this._padding.kind === 'PKCS1_OAEP', 'The cipher has no such item.');
    this._padding.label = arrayOf(value);
  }

  getCipherSpec(item: number): unknown {
    const padding = this._padding;
    const ofOaep = padding.kind === 'PKCS1_OAEP' ? { ...maskItems(padding), [Spec.label]: padding.label?.slice() } : {};
    const value = (this._named.family === 'SM2' ? { [Spec.sm2Digest]: padding.digest || 'SM3' } : ofOaep)[item];
    check(value !== undefined, 'The cipher has no such item.');
    return value;
  }
}
makeAsynchronous(PublicCipher, 'init update doFinal', offThread);

/** What making signatures and checking them share. */
class Signing<Key extends PubKey | PriKey> {
  protected readonly _padding: Padding;
  protected _user: Uint8Array | undefined;
  private _key: Key | undefined;
  private _parts: Uint8Array[] = [];

  constructor(
    readonly algName: string,
    private readonly _named: Named,
    private readonly _type: new (...args: never[]) => Key,
  ) {
    this._padding = paddingOf(_named, 'PKCS1');
  }

  initSync(key: unknown): void {
    const checked = keyOf(key, this._type, this._named.family);
    check(!this._key, 'It has been initialised already.');
    this._key = checked;
  }

  updateSync(blob: Blob): void {
    const data = dataOf(blob);
    check(this._key, 'init has not been called.');
    if (this._padding.isHashed || this._named.family === 'Ed25519')
      throw businessError(17630001, 'This algorithm takes all its data at once.');
    this._parts.push(data);
  }

  /** The key, and what its domain signs. */
  protected _finish(blob: Blob | null): [Key, Uint8Array] {
    const [last, { digest, isHashed }] = [optionalData(blob), this._padding];
    check(this._key && (last.length > 0 || this._parts.length > 0), 'There must be a key and some data.');
    const message = concat([...this._parts.splice(0), last]);
    return [this._key, /ECC|DSA/.test(this._named.family) && !isHashed ? hash(digest, message) : message];
  }

  protected _set(item: number, value: unknown): void {
    if (this._named.family === 'SM2' && item === Spec.user) return void (this._user = arrayOf(value));
    check(this._padding.kind === 'PSS' && item === Spec.salt && typeof value === 'number', 'There is no such item.');
    check(value >= -3, 'The length of the salt is invalid.');
    this._padding.saltLength = value === -1 ? hash(this._padding.digest).length : value;
  }

  protected _get(item: number): unknown {
    const padding = this._padding;
    const items: Record<number, unknown> = {
      ...maskItems(padding),
      [Spec.salt]: padding.saltLength,
      [Spec.trailer]: 1,
    };
    check(padding.kind === 'PSS' && items[item] !== undefined, 'There is no such item.');
    return items[item];
  }
}
makeAsynchronous(Signing, 'init update', offThread);

class Sign extends Signing<PriKey> {
  setSignSpec = this._set;
  getSignSpec = this._get;

  signSync(blob: Blob | null): Blob {
    const [{ _domain, _numbers }, data] = this._finish(blob);
    return { data: _domain.sign?.(_numbers, data, this._user) ?? sign(_numbers, this._padding, data) };
  }
}
makeAsynchronous(Sign, 'sign', offThread);

class Verify extends Signing<PubKey> {
  setVerifySpec = this._set;
  getVerifySpec = this._get;

  verifySync(blob: Blob | null, signed: Blob): boolean {
    const [signature, [{ _domain, _numbers }, data]] = [dataOf(signed), this._finish(blob)];
    return _domain.verify?.(_numbers, data, signature, this._user) ?? verify(_numbers, this._padding, data, signature);
  }

  recoverSync(signed: Blob): Blob {
    if (!this.algName.includes('Recover')) throw refusal(this.algName, 801);
    const [key, signature] = this._finish(signed);
    return { data: recover(key._numbers, this._padding, signature) };
  }
}
makeAsynchronous(Verify, 'verify recover', offThread);

function signing(name: string, unknown: 401 | 801): Named {
  const named = parse(name, 'padding digest mask only');
  const { family, padding = 'PKCS1', digest = '', mask, only } = named;
  const isRsaPadding = padding === 'PKCS1' || (padding === 'PSS' && mask) || (padding === 'NoPadding' && only);
  const isValid = {
    RSA: Boolean(isRsaPadding && digest !== '' && digest !== 'SM3' && (digest !== 'NoHash' || only)),
    DSA: digest !== '',
    ECC: digest !== '' && digest !== 'SM3' && (digest !== 'NoHash' || only !== undefined),
    SM2: digest === 'SM3',
    Ed25519: true,
    'ML-DSA': true,
  }[family];
  if (!isValid) throw refusal(name, isValid === undefined && family ? unknown : 401);
  return named;
}

export function createSign(name: string): unknown {
  const named = signing(name, 401);
  return named.family === 'ML-DSA' ? gap('createSign', name) : new Sign(name, named, PriKey);
}

export function createVerify(name: string): unknown {
  const named = signing(name, 801);
  return named.family === 'ML-DSA' ? gap('createVerify', name) : new Verify(name, named, PubKey);
}

class KeyAgreement {
  constructor(
    readonly algName: string,
    private readonly _family: string,
  ) {}

  generateSecretSync(ours: unknown, theirs: unknown): Blob {
    const [secret, open] = [keyOf(ours, PriKey, this._family), keyOf(theirs, PubKey, this._family)];
    if (secret.getKeySize() !== open.getKeySize()) throw businessError(17630001, `${NAME}: the keys do not match.`);
    return { data: secret._domain.agree?.(secret._numbers, open._numbers) ?? EMPTY };
  }
}
makeAsynchronous(KeyAgreement, 'generateSecret', offThread);

export function createKeyAgreement(name: string): unknown {
  const { family } = parse(name, '');
  if (!['ECC', 'DH', 'X25519'].includes(family)) throw refusal(name, 801);
  return new KeyAgreement(name, family);
}
