/** RSA keys and paddings, as RFC 8017 gives them. */
import { EMPTY, check, failure, hash } from './arguments';
import type { Domain } from './domain';
import {
  Tag,
  bitLength,
  der,
  derIdentifier,
  derIntegers,
  inverse,
  power,
  randomPrime,
  readIntegers,
  reduce,
  same,
  stretched,
  toBytes,
  toNumber,
  xor,
} from './numbers';
import { concat, randomBytes } from '../../core/bytes';

/** The numbers of a key in the order of PKCS #1: the modulus, the public exponent, and then any that are private. */
export type RsaKey = bigint[];

export interface Padding {
  /** `PKCS1`, `PKCS1_OAEP`, `PSS` or `NoPadding`. */
  kind: string;
  digest: string;
  maskDigest: string;
  /** Of OAEP. */
  label?: Uint8Array;
  /** Of PSS. With none, or a negative one, a signature has the longest salt, and any is accepted. */
  saltLength?: number;
  /** The message is a digest already. */
  isHashed?: boolean;
}

const EXPONENT = 65537n;
const identifier = (hex: string): Uint8Array => der(Tag.sequence, derIdentifier(hex), der(Tag.nothing));
const DIGEST_NAMES: Record<string, string | undefined> = {
  MD5: '2a864886f70d0205',
  SHA1: '2b0e03021a',
  SHA224: '608648016503040204',
  SHA256: '608648016503040201',
  SHA384: '608648016503040202',
  SHA512: '608648016503040203',
};

function generateKey(bits: number): RsaKey {
  const [p, q] = [randomPrime(bits / 2), randomPrime(bits / 2)];
  const [d, coefficient] = [inverse(EXPONENT, (p - 1n) * (q - 1n)), inverse(q, p)];
  return d && coefficient ? [p * q, EXPONENT, d, p, q, d % (p - 1n), d % (q - 1n), coefficient] : generateKey(bits);
}

export function rsaDomain(bits: number): Domain {
  return {
    family: 'RSA',
    identifier: identifier('2a864886f70d010101'),
    bareFormat: 'PKCS1',
    bits: ([modulus]) => bitLength(modulus),
    generate: () => generateKey(bits),
    publicOf: (key) => key.slice(0, 2),
    writePublic: (key) => derIntegers(...key),
    readPublic: readIntegers,
    writePrivate(key): Uint8Array {
      check(key.length > 3, 'A key that was made from its parameters cannot be encoded.');
      return derIntegers(0n, ...key);
    },
    readPrivate(bytes): RsaKey {
      const numbers = readIntegers(bytes);
      if (numbers.length < 9) throw failure();
      return numbers.slice(1);
    },
    items: (key, isPrivate) => ({ 301: key[0], ...(isPrivate ? { 302: key[2] } : { 303: key[1] }) }),
  };
}

const sizeOf = ([modulus]: RsaKey): number => (bitLength(modulus) + 7) >> 3;

/** Raises to the private exponent if the key has one. */
function apply(key: RsaKey, block: Uint8Array): Uint8Array {
  const number = toNumber(block);
  if (block.length > sizeOf(key) || number >= key[0]) throw failure();
  const [modulus, open, secret = open, p, q, byP, byQ, coefficient] = key;
  if (!coefficient || p * q !== modulus) return toBytes(power(number, secret, modulus), sizeOf(key));
  const low = power(number, byQ, q);
  return toBytes(low + q * reduce(coefficient * (power(number, byP, p) - low), p), sizeOf(key));
}

function masked(data: Uint8Array, seed: Uint8Array, name: string): Uint8Array {
  const mask = stretched(data.length, 0, (count) => hash(name, seed, count));
  return xor(data, mask);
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

export function encrypt(key: RsaKey, padding: Padding, message: Uint8Array): Uint8Array {
  const { kind, digest, maskDigest } = padding;
  const size = sizeOf(key);
  if (kind === 'PKCS1') return apply(key, padded(2, size, message));
  if (kind !== 'PKCS1_OAEP') return apply(key, concat([room(message.length === size ? 0 : -1), message]));
  const label = hash(digest, padding.label ?? EMPTY);
  const [seed, zeros] = [randomBytes(label.length), room(size - message.length - 2 * label.length - 2)];
  const block = masked(concat([label, zeros, Uint8Array.of(1), message]), seed, maskDigest);
  return apply(key, concat([Uint8Array.of(0), masked(seed, block, maskDigest), block]));
}

export function decrypt(key: RsaKey, padding: Padding, sealed: Uint8Array): Uint8Array {
  const { kind, digest, maskDigest } = padding;
  const whole = apply(key, sealed);
  if (kind === 'NoPadding') return whole;
  if (kind === 'PKCS1') {
    if (whole[0] !== 0 || whole[1] !== 2 || whole.indexOf(0, 2) < 10) throw failure();
    return whole.slice(whole.indexOf(0, 2) + 1);
  }
  const label = hash(digest, padding.label ?? EMPTY);
  const hidden = whole.subarray(1 + label.length);
  const block = masked(hidden, masked(whole.subarray(1, 1 + label.length), hidden, maskDigest), maskDigest);
  const start = block.findIndex((byte, at) => at >= label.length && byte !== 0);
  if (!same(block.subarray(0, label.length), label) || block[start] !== 1) throw failure();
  return block.slice(start + 1);
}

function digestOf({ digest, isHashed }: Padding, message: Uint8Array): Uint8Array {
  if (!isHashed) return hash(digest, message);
  if (DIGEST_NAMES[digest] && message.length !== hash(digest).length) throw failure();
  return message;
}

/** The block of PKCS #1, or with no padding the message itself. */
function named(key: RsaKey, padding: Padding, message: Uint8Array): Uint8Array {
  if (padding.kind === 'NoPadding') return concat([room(message.length === sizeOf(key) ? 0 : -1), message]);
  const [name, sum] = [DIGEST_NAMES[padding.digest], digestOf(padding, message)];
  return padded(1, sizeOf(key), name ? der(Tag.sequence, identifier(name), der(Tag.octets, sum)) : sum);
}

/** The block of PSS with this salt. Its top bit is clear, which keeps it below a modulus of whole bytes. */
function salted(key: RsaKey, padding: Padding, message: Uint8Array, salt: Uint8Array): Uint8Array {
  const { digest, maskDigest } = padding;
  const sum = hash(digest, new Uint8Array(8), digestOf(padding, message), salt);
  const block = masked(
    concat([room(sizeOf(key) - sum.length - salt.length - 2), Uint8Array.of(1), salt]),
    sum,
    maskDigest,
  );
  block[0] &= 0x7f;
  return concat([block, sum, Uint8Array.of(0xbc)]);
}

export function sign(key: RsaKey, padding: Padding, message: Uint8Array): Uint8Array {
  if (padding.kind !== 'PSS') return apply(key, named(key, padding, message));
  const { saltLength = -1 } = padding;
  const { length } = room(saltLength < 0 ? sizeOf(key) - hash(padding.digest).length - 2 : saltLength);
  return apply(key, salted(key, padding, message, randomBytes(length)));
}

export function verify(key: RsaKey, padding: Padding, message: Uint8Array, signature: Uint8Array): boolean {
  if (signature.length !== sizeOf(key) || toNumber(signature) >= key[0]) return false;
  const whole = apply(key, signature);
  if (padding.kind !== 'PSS') return same(whole, named(key, padding, message));
  const end = whole.length - hash(padding.digest).length - 1;
  const block = masked(whole.subarray(0, end), whole.subarray(end, -1), padding.maskDigest);
  block[0] &= 0x7f;
  const [salt, { saltLength = -1 }] = [block.subarray(block.indexOf(1) + 1), padding];
  const isAsLong = saltLength < 0 || saltLength === salt.length;
  return block.includes(1) && isAsLong && same(whole, salted(key, padding, message, salt));
}

/** What a signature was made of. */
export function recover(key: RsaKey, padding: Padding, signature: Uint8Array): Uint8Array {
  const whole = apply(key, signature);
  if (padding.kind === 'NoPadding') return whole;
  const start = DIGEST_NAMES[padding.digest] ? -hash(padding.digest).length : whole.indexOf(0, 2) + 1;
  const message = whole.slice(start);
  if (!same(whole, named(key, { ...padding, isHashed: true }, message))) throw failure();
  return message;
}
