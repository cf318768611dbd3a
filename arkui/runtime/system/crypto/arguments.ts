/** What the framework's calls take: blobs, and the names of algorithms. */
import { bytesOf, concat } from '../../core/bytes';
import { raw } from '../../core/observed';
import { asynchronous, atOnce, businessError, parameterError } from '../../host/errors';
import { inert, unsupported } from '../../host/gap';
import { TOO_LONG, inBackground } from '../threads/background';

export interface Blob {
  data: Uint8Array;
}

export const NAME = '@ohos.security.cryptoFramework';
export const EMPTY = new Uint8Array(0);

export const failure = (): Error => businessError(17630001, 'crypto operation error.');

/** Error 401, for what the platform finds once it has begun the work. */
export function check(holds: unknown, what: string): asserts holds {
  if (!holds) throw parameterError(what);
}

/** The same for an argument of the wrong type, which even an asynchronous call throws. */
export function require(holds: unknown, what: string): asserts holds {
  if (!holds) throw atOnce(parameterError(what));
}

export function arrayOf(value: unknown): Uint8Array {
  require(raw(value) instanceof Uint8Array, 'The data must be a Uint8Array.');
  return bytesOf(value).slice();
}

export const dataOf = (blob: Blob | null | undefined): Uint8Array => arrayOf(blob?.data);
export const optionalData = (blob: Blob | null | undefined): Uint8Array => (blob ? dataOf(blob) : EMPTY);

export function hash(name: string, ...parts: Uint8Array[]): Uint8Array {
  const digest = __crypto.digest(name, concat(parts));
  if (!digest) throw failure();
  return bytesOf(digest);
}

/** The platform does an asynchronous call's work on another thread, where it cannot freeze the app. */
export const offThread: typeof asynchronous = (work) =>
  asynchronous(function (this: ThisParameterType<typeof work>, ...args: Parameters<typeof work>) {
    const results: ReturnType<typeof work>[] = [];
    if (!inBackground(() => results.push(work.apply(this, args)))) throw unsupported(NAME, TOO_LONG);
    return results[0];
  });

const DIGESTS = 'MD5|SM3|SHA(?:1|224|256|384|512)';
const SIZED = [
  'AES(?:128|192|256)(?:-WRAP)?|SM4_128|3DES192|DES64|RSA(?:512|768|1024|2048|3072|4096|8192)|DSA(?:1024|2048|3072)',
  'ECC(?:192|224|256|384|521)|ECC_BrainPoolP(?:160|192|224|256|320|384|512)[rt]1|ECC_Secp256k1|SM2_256',
  'DH_modp1536|DH_(?:modp|ffdhe)(?:2048|3072|4096|6144|8192)|Ed25519|X25519|ChaCha20|ML-(?:KEM|DSA)-\\d+',
];

/** The words that a name may have between its bars. */
const WORDS = {
  sized: SIZED.join('|'),
  family: 'RSA|DSA|ECC|SM[24]|AES|3?DES|HMAC|PBKDF2|HKDF|SCRYPT|X963KDF|DH|RC[24]|Blowfish|CAST|ML-KEM|ML-DSA',
  mode: 'ECB|CBC|CTR|OFB|CFB(?:1|8|64|128)?|CCM|GCM|XTS|WRAP|Poly1305|EXTRACT_AND_EXPAND|EXTRACT_ONLY|EXPAND_ONLY',
  padding: 'NoPadding|PKCS[157]|PKCS1_OAEP|PSS',
  digest: `NoHash|${DIGESTS}|SHA3-(?:256|384|512)`,
  mask: `MGF1_(?:${DIGESTS})`,
  primes: 'PRIMES_[2-5]',
  order: 'C1C3C2',
  only: 'OnlySign|OnlyVerify|Recover',
};

export type Named = Partial<Record<keyof typeof WORDS, string>> & { family: string };

/** Takes a name such as `RSA2048|PSS|SHA256` apart. A word that is not of the `kinds` gives the error `code`. */
export function parse(name: unknown, kinds: string, code: 401 | 801 = 401): Named {
  check(typeof name === 'string' && name !== '', 'The algorithm must have a name.');
  const named: Named = { family: '' };
  for (const word of name.split('|')) {
    const allowed = `sized family ${kinds}`.trim().split(' ') as (keyof typeof WORDS)[];
    const kind = allowed.find((each) => new RegExp(`^(?:${WORDS[each]})$`).test(word));
    if (!kind) throw refusal(name, code);
    named[kind] = word;
  }
  named.family ||= /^(?:SM\d|ML-\w+|\w+25519|ChaCha20|3?[A-Z]+)/.exec(named.sized ?? '')?.[0] ?? '';
  return named;
}

export function refusal(name: string, code: 401 | 801): Error {
  const text = `There is no algorithm ${name} for this use.`;
  return code === 401 ? parameterError(text) : businessError(801, `This operation is not supported. ${text}`);
}

/** For an algorithm that a phone has. */
export function gap(call: string, algorithm: string): unknown {
  return (inert(`${NAME}.${call}(${algorithm})`) as () => unknown)();
}
