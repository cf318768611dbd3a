/** Where public and private keys come from: an algorithm's name, or its parameters. */
import { NAME, check, dataOf, failure, gap, offThread, parse, refusal, require } from './arguments';
import type { Blob, Named } from './arguments';
import { ED25519, X25519 } from './curve25519';
import { Curve, namedConstants } from './curves';
import type { Constants } from './curves';
import type { Domain } from './domain';
import { Group, namedPrime, newDsaGroup } from './groups';
import { PriKey, PubKey, readPriKey, readPubKey } from './keys';
import { rsaDomain } from './rsa';
import { Sm2 } from './sm2';
import { fromBase64 } from '../../core/bytes';
import { makeAsynchronous } from '../../host/errors';
import { reportGap, unsupported } from '../../host/gap';

interface KeyPair {
  pubKey: PubKey | null;
  priKey: PriKey | null;
}

type Spec = Record<string, unknown>;

const pairOf = (priKey: PriKey): KeyPair => ({ priKey, pubKey: priKey.getPubKeySync() });

function curveNamed(sized: string): string {
  const [, pool, bits] = /(BrainPoolP|Secp)?(\d+\w*)$/.exec(sized) ?? [];
  if (pool) return `NID_${pool === 'Secp' ? 'secp' : 'brainpoolP'}${bits}`;
  return bits === '192' || bits === '256' ? `NID_X9_62_prime${bits}v1` : `NID_secp${bits}r1`;
}

function domainOf({ family, sized = '' }: Named): Domain {
  const bits = Number(/\d+$/.exec(sized)?.[0]);
  if (family === 'RSA') return rsaDomain(bits);
  if (family === 'ECC') return new Curve(namedConstants(curveNamed(sized)));
  if (family === 'SM2') return new Sm2(namedConstants('NID_sm2'));
  if (family === 'DH') return new Group(namedPrime(sized.replace(/DH_|\d/g, ''), bits) ?? 0n, 2n);
  return family === 'Ed25519' ? ED25519 : X25519;
}

class AsyKeyGenerator {
  constructor(
    readonly algName: string,
    private readonly _named: Named,
  ) {}

  generateKeyPairSync(): KeyPair {
    const { family, sized = '' } = this._named;
    const domain = family === 'DSA' ? newDsaGroup(Number(sized.slice(family.length))) : domainOf(this._named);
    return pairOf(new PriKey(domain, domain.generate()));
  }

  convertKeySync(...blobs: (Blob | null)[]): KeyPair {
    require(blobs.length === 2, 'There must be two keys, of which one may be null.');
    const [open, secret] = blobs.map((blob) => blob && dataOf(blob));
    check(open?.length || secret?.length, 'There must be a public or a private key.');
    // A key of DSA brings its own parameters.
    const domain = this._named.family === 'DSA' ? new Group(1n, 1n, 1n) : domainOf(this._named);
    return {
      pubKey: open?.length ? readPubKey(open, domain) : null,
      priKey: secret?.length ? readPriKey(secret, domain) : null,
    };
  }

  convertPemKeySync(open: string | null, secret: string | null): KeyPair {
    const blobOf = (text: string | null): Blob | null => {
      if (text === null) return null;
      require(typeof text === 'string' && text !== '', 'A key must be a string or null.');
      const body = /-----BEGIN [^-]*KEY-----(.*?)-----END/s.exec(text)?.[1];
      if (body === undefined) throw failure();
      if (!text.includes('ENCRYPTED')) return { data: fromBase64(body) };
      reportGap(`${NAME}.convertPemKey(a password)`);
      throw unsupported(`${NAME}.convertPemKey(a password)`);
    };
    return this.convertKeySync(blobOf(open), blobOf(secret));
  }
}
makeAsynchronous(AsyKeyGenerator, 'generateKeyPair convertKey convertPemKey', offThread);

export function createAsyKeyGenerator(name: string): unknown {
  const named = parse(name, 'primes');
  if (named.family.startsWith('ML-')) return gap('createAsyKeyGenerator', name);
  if (!named.sized || !/^(?:RSA|DSA|DH|ECC|SM2|\w+25519)$/.test(named.family)) throw refusal(name, 401);
  const bits = Number(named.sized.slice('RSA'.length));
  const mostPrimes = bits < 1024 ? 2 : bits < 4096 ? 3 : bits < 8192 ? 4 : 5;
  check(Number(named.primes?.at(-1) ?? 2) <= mostPrimes, 'The key is too short for so many primes.');
  return new AsyKeyGenerator(name, named);
}

const SpecType = { common: 0, private: 1, public: 2, pair: 3 };

export function numbersIn(spec: unknown, names: string): bigint[] {
  const numbers = names.split(' ').map((name) => (spec as Spec | undefined)?.[name]);
  check(
    numbers.every((each) => typeof each === 'bigint' && each >= 0n),
    `${names} must be bigints that are not negative.`,
  );
  return numbers as bigint[];
}

function constantsIn(spec: Spec): Constants {
  const [[p], [a, b, n], { h }] = [numbersIn(spec.field, 'p'), numbersIn(spec, 'a b n'), spec];
  check((spec.field as Spec).fieldType === 'Fp' && typeof h === 'number' && p > 2n && n > 2n, 'The curve is invalid.');
  return { p, a, b, g: numbersIn(spec.g, 'x y'), n, h };
}

function domainIn(family: string, common: Spec): Domain {
  if (family === 'Ed25519' || family === 'X25519') return domainOf({ family });
  check(common instanceof Object, 'The specification has no parameters.');
  if (family === 'RSA') return rsaDomain(0);
  if (family === 'ECC') return new Curve(constantsIn(common));
  if (family === 'SM2') return new Sm2(constantsIn(common));
  const [p, g] = numbersIn(common, 'p g');
  if (family === 'DSA') return new Group(p, g, numbersIn(common, 'q')[0]);
  check(family === 'DH' && typeof common.l === 'number' && common.l >= 0, 'The specification is invalid.');
  return new Group(p, g, undefined, common.l);
}

class AsyKeyGeneratorBySpec {
  readonly algName: string;
  private readonly _type: unknown;
  private readonly _domain: Domain;
  private readonly _open?: bigint[];
  private readonly _secret?: bigint[];

  constructor(spec: Spec) {
    check(typeof spec?.algName === 'string', 'The specification must name its algorithm.');
    const [family, type] = ([this.algName, this._type] = [spec.algName, spec.specType]);
    const lacks = { RSA: [0, 1], DSA: [1], Ed25519: [0], X25519: [0] }[family] ?? [];
    check(
      Object.values(SpecType).some((each) => each === type && !lacks.includes(each)),
      'The specType is invalid.',
    );
    const common = (type === SpecType.common ? spec : spec.params) as Spec;
    this._domain = domainIn(family, common);
    if (type === SpecType.public || type === SpecType.pair) {
      const own = this._domain instanceof Curve ? numbersIn(spec.pk, 'x y') : numbersIn(spec, 'pk');
      this._open = family === 'RSA' ? [...numbersIn(common, 'n'), ...own] : own;
    }
    if (type === SpecType.private || type === SpecType.pair)
      this._secret = [...(family === 'RSA' ? (this._open ?? []) : []), ...numbersIn(spec, 'sk')];
  }

  private _checked(): Domain {
    const domain = this._domain;
    if (!(domain instanceof Curve)) return domain;
    const [{ g, n }, [secret = 1n] = []] = [domain.constants, this._secret];
    const isPair = !this._open || !this._secret || domain.publicOf([secret]).join() === this._open.join();
    if (!domain.holds(g) || !domain.holds(this._open ?? g) || secret === 0n || secret >= n || !isPair) throw failure();
    return domain;
  }

  generateKeyPairSync(): KeyPair {
    if (this._type !== SpecType.common) return { priKey: this.generatePriKeySync(), pubKey: this.generatePubKeySync() };
    return pairOf(new PriKey(this._checked(), this._domain.generate()));
  }

  generatePriKeySync(): PriKey {
    check(this._secret, 'The specification has no private key.');
    return new PriKey(this._checked(), this._secret);
  }

  generatePubKeySync(): PubKey {
    check(this._open, 'The specification has no public key.');
    return new PubKey(this._checked(), this._open);
  }
}
makeAsynchronous(AsyKeyGeneratorBySpec, 'generateKeyPair generatePriKey generatePubKey', offThread);

export const createAsyKeyGeneratorBySpec = (spec: Spec): unknown => new AsyKeyGeneratorBySpec(spec);
