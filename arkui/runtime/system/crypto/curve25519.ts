/** Ed25519 and X25519, as RFC 8032 and RFC 7748 give them. A key's number is its bytes, the least significant first. */
import { failure, hash } from './arguments';
import type { Domain } from './domain';
import { Tag, der, derIdentifier, divide, randomBits, readDer, reduce, squareRoot, toBytes, toNumber } from './numbers';
import { concat } from '../../core/bytes';

type Extended = [x: bigint, y: bigint, z: bigint, t: bigint];

const SIZE = 32;
const P = (1n << 255n) - 19n;
const ORDER = (1n << 252n) + 27742317777372353535851937790883648493n;
const D = divide(-121665n, 121666n, P);

const write = (number: bigint): Uint8Array => toBytes(number, SIZE).reverse();
const read = (bytes: Uint8Array): bigint => toNumber(bytes.slice().reverse());
const clamped = (number: bigint): bigint => (BigInt.asUintN(254, number) & ~7n) | (1n << 254n);

function add([x, y, z, t]: Extended, [x2, y2, z2, t2]: Extended): Extended {
  const [a, b, c, d] = [((y - x) * (y2 - x2)) % P, ((y + x) * (y2 + x2)) % P, (2n * D * t * t2) % P, (2n * z * z2) % P];
  return [((b - a) * (d - c)) % P, ((d + c) * (b + a)) % P, ((d - c) * (d + c)) % P, ((b - a) * (b + a)) % P];
}

function times(factor: bigint, point: Extended): Extended {
  let sum: Extended = [0n, 1n, 1n, 0n];
  for (const bit of factor.toString(2)) {
    sum = add(sum, sum);
    if (bit === '1') sum = add(sum, point);
  }
  return sum;
}

const packed = ([x, y, z]: Extended): bigint => divide(y, z, P) | ((divide(x, z, P) & 1n) << 255n);

function unpacked(number: bigint): Extended | undefined {
  const y = BigInt.asUintN(255, number);
  const root = squareRoot(divide(y * y - 1n, D * y * y + 1n, P), P);
  if (root === undefined) return undefined;
  const x = (root & 1n) === number >> 255n ? root : P - root;
  return [x, y, 1n, (x * y) % P];
}

const BASE = unpacked(divide(4n, 5n, P)) as Extended;
const expanded = (secret: bigint): Uint8Array => hash('SHA512', write(secret));
const scalar = (...parts: Uint8Array[]): bigint => read(hash('SHA512', ...parts)) % ORDER;

function readKey(bytes: Uint8Array | undefined): bigint[] {
  if (bytes?.length !== SIZE) throw failure();
  return [read(bytes)];
}

function domain(family: string, identifier: string, item: number, publicOf: (secret: bigint) => bigint): Domain {
  return {
    family,
    identifier: der(Tag.sequence, derIdentifier(identifier)),
    bits: () => 253,
    generate: () => [randomBits(SIZE * 8)],
    publicOf: ([secret]) => [publicOf(secret)],
    writePublic: ([key]) => write(key),
    readPublic: readKey,
    writePrivate: ([key]) => der(Tag.octets, write(key)),
    readPrivate: (bytes) => readKey(readDer(bytes)[0]?.[1]),
    items: ([key], isPrivate) => ({ [isPrivate ? item : item + 1]: key }),
  };
}

export const ED25519: Domain = {
  ...domain('Ed25519', '2b6570', 501, (secret) => packed(times(clamped(read(expanded(secret))), BASE))),
  sign(key, message) {
    const secret = expanded(key[0]);
    const once = scalar(secret.subarray(SIZE), message);
    const r = write(packed(times(once, BASE)));
    const challenge = scalar(r, write(this.publicOf(key)[0]), message);
    return concat([r, write((once + challenge * clamped(read(secret))) % ORDER)]);
  },
  verify([key], message, signature) {
    const [r, s] = [signature.subarray(0, SIZE), read(signature.subarray(SIZE))];
    const [point, open] = [unpacked(read(r)), unpacked(key)];
    if (signature.length !== 2 * SIZE || s >= ORDER || !point || !open) return false;
    return packed(times(s, BASE)) === packed(add(point, times(scalar(r, write(key), message), open)));
  },
};

/** Montgomery's ladder. */
function ladder(secret: bigint, point: bigint): bigint {
  const u = BigInt.asUintN(255, point);
  let pair = [
    [1n, 0n],
    [u, 1n],
  ];
  for (const bit of clamped(secret).toString(2)) {
    const [[x, z], [x2, z2]] = bit === '1' ? pair.toReversed() : pair;
    const [aa, bb, da, cb] = [(x + z) ** 2n % P, (x - z) ** 2n % P, (x2 - z2) * (x + z), (x2 + z2) * (x - z)];
    pair = [
      [(aa * bb) % P, ((aa - bb) * (aa + 121665n * (aa - bb))) % P],
      [(da + cb) ** 2n % P, (u * (da - cb) ** 2n) % P],
    ];
    if (bit === '1') pair.reverse();
  }
  return divide(reduce(pair[0][0], P), pair[0][1], P);
}

export const X25519: Domain = {
  ...domain('X25519', '2b656e', 601, (secret) => ladder(secret, 9n)),
  agree: ([secret], [open]) => write(ladder(secret, open)),
};
