/** RSA keys and paddings, as RFC 8017 gives them. */
import {
  Tag,
  bitLength,
  der,
  derInteger,
  failure,
  inverse,
  power,
  randomPrime,
  readDer,
  toBytes,
  toNumber,
} from './numbers';
import { bytesOf, concat, fromHex, randomBytes, toHex } from '../../core/bytes';

/** The numbers of a key in the order of PKCS #1: the modulus, the public exponent, and then any that are private. */
export type RsaKey = bigint[];

export interface Padding {
  /** `PKCS1`, `PKCS1_OAEP`, `PSS` or `NoPadding`. */
  kind: string;
  digest: string;
  maskDigest: string;
}

const EXPONENT = 65537n;
const identifier = (hex: string): Uint8Array => der(Tag.sequence, der(Tag.identifier, fromHex(hex)), der(Tag.nothing));
const ALGORITHM = identifier('2a864886f70d010101');
const DIGEST_NAMES: Record<string, string | undefined> = {
  MD5: '2a864886f70d0205',
  SHA1: '2b0e03021a',
  SHA224: '608648016503040204',
  SHA256: '608648016503040201',
  SHA384: '608648016503040202',
  SHA512: '608648016503040203',
};

export function generateKey(bits: number): RsaKey {
  const [p, q] = [randomPrime(bits / 2), randomPrime(bits / 2)];
  const [d, coefficient] = [inverse(EXPONENT, (p - 1n) * (q - 1n)), inverse(q, p)];
  return d && coefficient ? [p * q, EXPONENT, d, p, q, d % (p - 1n), d % (q - 1n), coefficient] : generateKey(bits);
}

/** Takes X.509, PKCS #8 and PKCS #1. */
export function readKey(bytes: Uint8Array): RsaKey {
  const [[tag, content] = []] = readDer(bytes);
  if (tag !== Tag.sequence || !content) throw failure();
  const values = readDer(content);
  const wrapped = values.find(([inner]) => inner === Tag.bits || inner === Tag.octets);
  if (wrapped) return readKey(wrapped[1].subarray(wrapped[0] === Tag.bits ? 1 : 0));
  const numbers = values.map(([, digits]) => toNumber(digits));
  if (numbers.length < 2 || values.some(([inner]) => inner !== Tag.integer)) throw failure();
  return numbers.length > 2 ? numbers.slice(1) : numbers;
}

/** `format` is `PKCS1`, or else the key is wrapped with its algorithm's name. */
export function writeKey(key: RsaKey, format?: string): Uint8Array {
  const isPrivate = key.length > 2;
  const bare = der(Tag.sequence, ...(isPrivate ? [0n, ...key] : key).map(derInteger));
  if (format === 'PKCS1') return bare;
  const parts = isPrivate
    ? [derInteger(0n), ALGORITHM, der(Tag.octets, bare)]
    : [ALGORITHM, der(Tag.bits, Uint8Array.of(0), bare)];
  return der(Tag.sequence, ...parts);
}

const sizeOf = ([modulus]: RsaKey): number => (bitLength(modulus) + 7) >> 3;
const same = (a: Uint8Array, b: Uint8Array): boolean => toHex(a) === toHex(b);

function hash(name: string, ...parts: Uint8Array[]): Uint8Array {
  const digest = __crypto.digest(name, concat(parts));
  if (!digest) throw failure();
  return bytesOf(digest);
}

/** Raises to the private exponent if the key has one. */
function apply(key: RsaKey, block: Uint8Array): Uint8Array {
  const number = toNumber(block);
  if (block.length > sizeOf(key) || number >= key[0]) throw failure();
  return toBytes(power(number, key[2] ?? key[1], key[0]), sizeOf(key));
}

function masked(data: Uint8Array, seed: Uint8Array, name: string): Uint8Array {
  const length = Math.ceil(data.length / hash(name).length);
  const mask = concat(Array.from({ length }, (_, count) => hash(name, seed, toBytes(BigInt(count), 4))));
  return data.map((byte, at) => byte ^ mask[at]);
}

function room(length: number, least = 0): Uint8Array {
  if (length < least) throw failure();
  return new Uint8Array(length);
}

/** Type 1 is for signing and type 2 for encrypting. */
function padded(type: number, size: number, message: Uint8Array): Uint8Array {
  const { length } = room(size - message.length - 3, 8);
  const filling = type === 1 ? room(length).fill(255) : randomBytes(length).map((byte) => byte || 1);
  return concat([Uint8Array.of(0, type), filling, Uint8Array.of(0), message]);
}

export function encrypt(key: RsaKey, { kind, digest, maskDigest }: Padding, message: Uint8Array): Uint8Array {
  const size = sizeOf(key);
  if (kind === 'PKCS1') return apply(key, padded(2, size, message));
  if (kind !== 'PKCS1_OAEP') return apply(key, concat([room(message.length === size ? 0 : -1), message]));
  const label = hash(digest);
  const [seed, zeros] = [randomBytes(label.length), room(size - message.length - 2 * label.length - 2)];
  const block = masked(concat([label, zeros, Uint8Array.of(1), message]), seed, maskDigest);
  return apply(key, concat([Uint8Array.of(0), masked(seed, block, maskDigest), block]));
}

export function decrypt(key: RsaKey, { kind, digest, maskDigest }: Padding, sealed: Uint8Array): Uint8Array {
  const whole = apply(key, sealed);
  if (kind === 'NoPadding') return whole;
  if (kind === 'PKCS1') {
    if (whole[0] !== 0 || whole[1] !== 2 || whole.indexOf(0, 2) < 10) throw failure();
    return whole.slice(whole.indexOf(0, 2) + 1);
  }
  const label = hash(digest);
  const hidden = whole.subarray(1 + label.length);
  const block = masked(hidden, masked(whole.subarray(1, 1 + label.length), hidden, maskDigest), maskDigest);
  const start = block.findIndex((byte, at) => at >= label.length && byte !== 0);
  if (!same(block.subarray(0, label.length), label) || block[start] !== 1) throw failure();
  return block.slice(start + 1);
}

function named(key: RsaKey, digest: string, message: Uint8Array): Uint8Array {
  const name = identifier(DIGEST_NAMES[digest] ?? '');
  return padded(1, sizeOf(key), der(Tag.sequence, name, der(Tag.octets, hash(digest, message))));
}

/** The block of PSS with this salt. Its top bit is clear, which keeps it below a modulus of whole bytes. */
function salted(key: RsaKey, { digest, maskDigest }: Padding, message: Uint8Array, salt: Uint8Array): Uint8Array {
  const sum = hash(digest, new Uint8Array(8), hash(digest, message), salt);
  const block = masked(
    concat([room(sizeOf(key) - sum.length - salt.length - 2), Uint8Array.of(1), salt]),
    sum,
    maskDigest,
  );
  block[0] &= 0x7f;
  return concat([block, sum, Uint8Array.of(0xbc)]);
}

export function sign(key: RsaKey, padding: Padding, message: Uint8Array): Uint8Array {
  if (padding.kind !== 'PSS') return apply(key, named(key, padding.digest, message));
  const { length } = room(sizeOf(key) - hash(padding.digest).length - 2);
  return apply(key, salted(key, padding, message, randomBytes(length)));
}

export function verify(key: RsaKey, padding: Padding, message: Uint8Array, signature: Uint8Array): boolean {
  if (signature.length !== sizeOf(key) || toNumber(signature) >= key[0]) return false;
  const whole = apply(key, signature);
  if (padding.kind !== 'PSS') return same(whole, named(key, padding.digest, message));
  const end = whole.length - hash(padding.digest).length - 1;
  const block = masked(whole.subarray(0, end), whole.subarray(end, -1), padding.maskDigest);
  block[0] &= 0x7f;
  return block.includes(1) && same(whole, salted(key, padding, message, block.subarray(block.indexOf(1) + 1)));
}
