/** The modes of the block ciphers. */
import { failure } from './numbers';
import { concat, toHex } from '../../core/bytes';

const BLOCK = 16;
const GCM_POLYNOMIAL = 0xe1n << 120n;

export const MODES = ['ECB', 'CBC', 'CTR', 'OFB', 'CFB', 'GCM'];

interface Key {
  /** As `__crypto.blocks` takes it. */
  cipher: string;
  bytes: Uint8Array;
}

export interface Job {
  mode: string;
  padded: boolean;
  encrypts: boolean;
  key: Key;
  iv: Uint8Array;
  aad: Uint8Array;
  /** What decryption in GCM checks. */
  tag: Uint8Array;
}

export const blockOf = (cipher: string): number => (cipher.endsWith('DES') ? 8 : BLOCK);

function blocks(key: Key, data: Uint8Array, encrypts = true): Uint8Array {
  const result = __crypto.blocks(key.cipher, key.bytes, data, encrypts);
  if (!result) throw failure();
  return new Uint8Array(result);
}

const xor = (data: Uint8Array, mask: Uint8Array): Uint8Array => data.map((byte, at) => byte ^ mask[at]);
const toNumber = (block: Uint8Array): bigint => BigInt(`0x${toHex(block).padEnd(BLOCK * 2, '0')}`);
const toBlock = (number: bigint): Uint8Array =>
  new Uint8Array(BLOCK).map((_, at) => Number((number >> BigInt(120 - at * 8)) & 0xffn));

function chunks(data: Uint8Array, size = BLOCK): Uint8Array[] {
  return Array.from({ length: Math.ceil(data.length / size) }, (_, index) =>
    data.subarray(index * size, (index + 1) * size),
  );
}

function counted(key: Key, first: bigint, data: Uint8Array): Uint8Array {
  return xor(data, blocks(key, concat(chunks(data).map((_, index) => toBlock(first + BigInt(index))))));
}

function ghash(key: Key, aad: Uint8Array, data: Uint8Array): bigint {
  const factor = toNumber(blocks(key, new Uint8Array(BLOCK)));
  const lengths = (BigInt(aad.length * 8) << 64n) | BigInt(data.length * 8);
  return [...[...chunks(aad), ...chunks(data)].map(toNumber), lengths].reduce((sum, block) => {
    let product = 0n;
    for (let bit = 127n, shifted = factor; bit >= 0n; bit--) {
      if (((sum ^ block) >> bit) & 1n) product ^= shifted;
      shifted = (shifted >> 1n) ^ (shifted & 1n ? GCM_POLYNOMIAL : 0n);
    }
    return product;
  }, 0n);
}

function gcm({ key, iv, aad, tag, encrypts }: Job, data: Uint8Array): [Uint8Array, Uint8Array] {
  const first = iv.length === 12 ? toNumber(iv) | 1n : ghash(key, new Uint8Array(0), iv);
  const output = counted(key, first + 1n, data);
  const computed = counted(key, first, toBlock(ghash(key, aad, encrypts ? output : data)));
  if (!encrypts && toHex(computed) !== toHex(tag)) throw failure();
  return [output, encrypts ? computed : new Uint8Array(0)];
}

/** The modes in which each block depends on the one before. */
function chained({ mode, key, iv, encrypts }: Job, data: Uint8Array): Uint8Array {
  let previous = iv;
  const next = (block: Uint8Array): Uint8Array => {
    if (mode === 'CBC') {
      const output = encrypts ? blocks(key, xor(block, previous)) : xor(blocks(key, block, false), previous);
      previous = encrypts ? output : block;
      return output;
    }
    const mask = blocks(key, previous);
    const output = xor(block, mask);
    previous = mode === 'OFB' ? mask : encrypts ? output : block;
    return output;
  };
  return concat(chunks(data, blockOf(key.cipher)).map(next));
}

/** The whole output, and the tag that encryption in GCM gives. */
export function crypt(job: Job, data: Uint8Array): [Uint8Array, Uint8Array] {
  const { mode, key, iv, encrypts } = job;
  if (mode === 'GCM') return gcm(job, data);
  const padded = job.padded && (mode === 'ECB' || mode === 'CBC');
  const size = blockOf(key.cipher);
  const lacking = size - (data.length % size);
  const input = padded && encrypts ? concat([data, new Uint8Array(lacking).fill(lacking)]) : data;
  const output =
    mode === 'ECB'
      ? blocks(key, input, encrypts)
      : mode === 'CTR'
        ? counted(key, toNumber(iv), input)
        : chained(job, input);
  const padding = padded && !encrypts ? (output.at(-1) ?? 0) : 0;
  const isValid = padding >= 1 && padding <= size && output.subarray(-padding).every((byte) => byte === padding);
  if (padded && !encrypts && !isValid) throw failure();
  return [output.slice(0, output.length - padding), new Uint8Array(0)];
}
