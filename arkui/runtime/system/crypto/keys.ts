/** Public and private keys, and the X.509, PKCS #8 and PEM in which they are written. */
import { NAME, check, failure, offThread, require } from './arguments';
import type { Blob } from './arguments';
import { Curve } from './curves';
import type { Domain, Item } from './domain';
import { Group } from './groups';
import { Tag, der, derInteger, readDer, readIntegers, readSequence, same } from './numbers';
import { toBase64 } from '../../core/bytes';
import { businessError, makeAsynchronous } from '../../host/errors';
import { openEnded, reportGap } from '../../host/gap';

function pem(label: string, bytes: Uint8Array): string {
  return `-----BEGIN ${label} KEY-----\n${toBase64(bytes).replace(/.{1,64}/g, '$&\n')}-----END ${label} KEY-----\n`;
}

abstract class Key {
  readonly algName: string;

  constructor(
    readonly _domain: Domain,
    public _numbers: bigint[],
  ) {
    this.algName = _domain.family === 'ECC' ? 'EC' : _domain.family;
  }

  getKeySize(): number {
    return this._domain.bits(this._numbers);
  }

  getAsyKeySpec(item: number): Item {
    const value = this._domain.items(this._numbers, this instanceof PriKey)[item];
    check(typeof item === 'number' && value !== undefined, 'The key has no such item.');
    return value;
  }
}

export class PubKey extends Key {
  readonly format = this.algName === 'RSA' ? 'PKCS#1' : 'X.509';

  private _wrapped(bare = this._domain.writePublic(this._numbers)): Uint8Array {
    return der(Tag.sequence, this._domain.identifier, der(Tag.bits, Uint8Array.of(0), bare));
  }

  getEncoded(): Blob {
    return { data: this._wrapped() };
  }

  getEncodedDer(format: string): Blob {
    const [domain, numbers] = [this._domain, this._numbers];
    if (domain instanceof Curve) {
      check(/^X509\|(?:UN)?COMPRESSED$/.test(format), 'The format is not supported.');
      return { data: this._wrapped(domain.writePublic(numbers, format === 'X509|COMPRESSED')) };
    }
    check(format === 'X509' || format === domain.bareFormat, 'The format is not supported.');
    return { data: format === 'X509' ? this._wrapped() : domain.writePublic(numbers) };
  }

  getEncodedPem(format: string): string {
    return format === 'X509' ? pem('PUBLIC', this._wrapped()) : pem('RSA PUBLIC', this.getEncodedDer(format).data);
  }
}
openEnded(PubKey, `${NAME}.PubKey`);

export class PriKey extends Key {
  readonly format = 'PKCS#8';

  getEncoded(): Blob {
    return { data: this._domain.writeBare?.(this._numbers) ?? this.getEncodedDer('PKCS8').data };
  }

  getEncodedDer(format: string): Blob {
    const [domain, bare] = [this._domain, this._domain.writePrivate(this._numbers)];
    if (format === 'PKCS8')
      return { data: der(Tag.sequence, derInteger(0n), domain.identifier, der(Tag.octets, bare)) };
    check(format === domain.bareFormat, 'The format is not supported.');
    return { data: domain.writeBare?.(this._numbers) ?? bare };
  }

  getEncodedPem(format: string, config?: object): string {
    if (config) reportGap(`${NAME}.PriKey.getEncodedPem(a password)`);
    return pem(`${{ PKCS1: 'RSA ', EC: 'EC ' }[format] ?? ''}PRIVATE`, this.getEncodedDer(format).data);
  }

  getPubKeySync(): PubKey {
    return new PubKey(this._domain, this._domain.publicOf(this._numbers));
  }

  clearMem(): void {
    this._numbers = this._numbers.map(() => 0n);
  }
}
makeAsynchronous(PriKey, 'getPubKey', offThread);
openEnded(PriKey, `${NAME}.PriKey`);

/** The key, if it is of this type and family. */
export function keyOf<T extends Key>(key: unknown, type: new (...args: never[]) => T, family: string): T {
  require(key instanceof Object && '_domain' in key, `The key must be a ${type.name}.`);
  check(key instanceof type && key._domain.family === family, `The key must be a ${type.name} of ${family}.`);
  if (key._numbers[0] === 0n) throw businessError(17630001, 'The key has been cleared.');
  return key;
}

/** A key's domain is the generator's, but that DSA and Diffie-Hellman take their numbers from the key. */
function domainNamed(identifier: Uint8Array, expected: Domain): Domain {
  const [[[, name] = [], [tag, parameters] = []], [[, wanted], ...rest]] = [
    readDer(identifier),
    readSequence(expected.identifier),
  ];
  if (!name || !same(name, wanted)) throw failure();
  if (expected instanceof Curve && tag === Tag.identifier && parameters && !same(parameters, rest[0][1]))
    throw failure();
  if (!(expected instanceof Group)) return expected;
  const [p, second, third] = readIntegers(der(Tag.sequence, parameters ?? identifier));
  return expected.q ? new Group(p, third, second) : new Group(p, second, undefined, Number(third ?? 0));
}

export function readPubKey(bytes: Uint8Array, expected: Domain): PubKey {
  const [[tag, identifier] = [], [, bits] = []] = readSequence(bytes);
  if (!identifier || !bits) throw failure();
  if (tag !== Tag.sequence) return new PubKey(expected, expected.readPublic(bytes).slice(0, 2));
  const domain = domainNamed(identifier, expected);
  return new PubKey(domain, domain.readPublic(bits.subarray(1)));
}

export function readPriKey(bytes: Uint8Array, expected: Domain): PriKey {
  const [, [tag, identifier] = [], [, octets] = []] = readSequence(bytes);
  if (tag !== Tag.sequence || !identifier || !octets) return new PriKey(expected, expected.readPrivate(bytes));
  const domain = domainNamed(identifier, expected);
  return new PriKey(domain, domain.readPrivate(octets));
}
