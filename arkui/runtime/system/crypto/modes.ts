/** The modes of the block ciphers. */
import { EMPTY, failure } from './arguments';
import { same, toBytes, toNumber, xor } from './numbers';
import { concat } from '../../core/bytes';

const BLOCK = 16;
const GCM_POLYNOMIAL = 0xe1n << 120n;

export interface Key {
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
  /** What decryption checks. Encryption makes one as long. */
  tag: Uint8Array;
}

/** One message on its way through a cipher. */
export interface Crypting {
  update(data: Uint8Array): Uint8Array;
  finish(data: Uint8Array): Uint8Array;
}

export const blockOf = (cipher: string): number => (cipher.endsWith('DES') ? 8 : BLOCK);

function blocks(key: Key, data: Uint8Array, encrypts = true): Uint8Array {
  const result = __crypto.blocks(key.cipher, key.bytes, data, encrypts);
  if (!result) throw failure();
  return new Uint8Array(result);
}

const toBlock = (number: bigint): Uint8Array => toBytes(BigInt.asUintN(128, number), BLOCK);
const filled = (data: Uint8Array): Uint8Array => concat([data, new Uint8Array(-data.length & (BLOCK - 1))]);

function chunks(data: Uint8Array, size = BLOCK): Uint8Array[] {
  return Array.from({ length: Math.ceil(data.length / size) }, (_, index) =>
    data.subarray(index * size, (index + 1) * size),
  );
}

/** The output, and the vector with which the data after the last whole block goes on. */
function run({ mode, key, encrypts }: Job, iv: Uint8Array, data: Uint8Array): [Uint8Array, Uint8Array] {
  if (mode === 'ECB') return [blocks(key, data, encrypts), iv];
  if (mode === 'CTR') {
    const first = toNumber(iv);
    const mask = blocks(key, concat(chunks(data).map((_, index) => toBlock(first + BigInt(index)))));
    return [xor(data, mask), toBlock(first + BigInt(data.length >> 4))];
  }
  let previous = iv;
  const shiftIn = (bits: number, value: number): void => {
    previous = toBytes(BigInt.asUintN(iv.length * 8, (toNumber(previous) << BigInt(bits)) | BigInt(value)), iv.length);
  };
  const narrow = (bits: number) => (byte: number) => {
    let result = 0;
    for (let shift = 8 - bits; shift >= 0; shift -= bits) {
      const given = (byte >> shift) & ((1 << bits) - 1);
      const made = given ^ (blocks(key, previous)[0] >> (8 - bits));
      shiftIn(bits, encrypts ? made : given);
      result |= made << shift;
    }
    return result;
  };
  const wide = (block: Uint8Array): Uint8Array => {
    const mask = mode === 'CBC' ? previous : blocks(key, previous);
    const output =
      mode !== 'CBC'
        ? xor(block, mask)
        : encrypts
          ? blocks(key, xor(block, mask))
          : xor(blocks(key, block, false), mask);
    if (block.length === iv.length) previous = mode === 'OFB' ? mask : encrypts ? output : block;
    return output;
  };
  const output = /^CFB[18]$/.test(mode) ? data.map(narrow(Number(mode[3]))) : concat(chunks(data, iv.length).map(wide));
  return [output, previous];
}

/** ECB and CBC hold back what does not fill a block, and when they decrypt the block that may be padding. */
function byBlocks(job: Job): Crypting {
  const [{ padded, encrypts }, size] = [job, blockOf(job.key.cipher)];
  let [{ iv }, held]: [Job, Uint8Array] = [job, EMPTY];
  return {
    update(data): Uint8Array {
      const input = concat([held, data]);
      const ready = Math.max(input.length - (input.length % size || (padded && !encrypts ? size : 0)), 0);
      const [output, next] = run(job, iv, input.subarray(0, ready));
      [iv, held] = [next, input.subarray(ready)];
      return output;
    },
    finish(data): Uint8Array {
      const lacking = padded && encrypts ? size - ((held.length + data.length) % size) : 0;
      const [output] = run(job, iv, concat([held, data, new Uint8Array(lacking).fill(lacking)]));
      if (!padded || encrypts) return output;
      const padding = output.at(-1) ?? 0;
      if (padding < 1 || padding > size || output.subarray(-padding).some((byte) => byte !== padding)) throw failure();
      return output.slice(0, -padding);
    },
  };
}

/** The other modes answer each byte at once. A block that was begun is run again with what follows it. */
function byBytes(job: Job): Crypting {
  const size = /^CFB[18]$/.test(job.mode) ? 1 : blockOf(job.key.cipher);
  let [{ iv }, begun]: [Job, Uint8Array] = [job, EMPTY];
  const update = (data: Uint8Array): Uint8Array => {
    const input = concat([begun, data]);
    const [output, next] = run(job, iv, input);
    [iv, begun] = [next, input.subarray(input.length - (input.length % size))];
    return output.slice(input.length - data.length);
  };
  return { update, finish: update };
}

function ghash(key: Key, aad: Uint8Array, data: Uint8Array): bigint {
  // For each of a block's 32 hexadecimal digits, what each of its values adds to the product.
  let shifted = toNumber(blocks(key, new Uint8Array(BLOCK)));
  const tables = Array.from({ length: 32 }, () => {
    const table = Array<bigint>(16).fill(0n);
    for (let bit = 8; bit > 0; bit >>= 1) {
      for (let value = 0; value < 16; value++) if (value & bit) table[value] ^= shifted;
      shifted = (shifted >> 1n) ^ (shifted & 1n ? GCM_POLYNOMIAL : 0n);
    }
    return table;
  });
  const lengths = toBlock((BigInt(aad.length * 8) << 64n) | BigInt(data.length * 8));
  let sum = 0n;
  for (const block of chunks(concat([filled(aad), filled(data), lengths]))) {
    const digits = (sum ^ toNumber(block)).toString(16).padStart(32, '0');
    sum = tables.reduce((product, table, at) => product ^ table[parseInt(digits[at], 16)], 0n);
  }
  return sum;
}

function sealed({ encrypts, tag }: Job, output: Uint8Array, computed: Uint8Array): Uint8Array {
  if (encrypts) return concat([output, computed.subarray(0, tag.length)]);
  if (!same(computed.subarray(0, tag.length), tag)) throw failure();
  return output;
}

function gcm(job: Job): Crypting {
  const { key, iv, aad, encrypts } = job;
  const first = iv.length === 12 ? (toNumber(iv) << 32n) | 1n : ghash(key, EMPTY, iv);
  const counter = byBytes({ ...job, mode: 'CTR', iv: toBlock(first) });
  const [mask, hidden] = [counter.update(new Uint8Array(BLOCK)), [] as Uint8Array[]];
  const update = (data: Uint8Array): Uint8Array => {
    const output = counter.update(data);
    hidden.push(encrypts ? output.slice() : data);
    return output;
  };
  return { update, finish: (data) => sealed(job, update(data), xor(toBlock(ghash(key, aad, concat(hidden))), mask)) };
}

function chainedMac(key: Key, data: Uint8Array): Uint8Array {
  const iv = new Uint8Array(blockOf(key.cipher));
  return run({ mode: 'CBC', key, encrypts: true } as Job, iv, data)[1];
}

/** CCM has to know the length of its message, which therefore comes in one piece. */
function ccm(job: Job): Crypting {
  const { key, iv, aad, tag, encrypts } = job;
  const width = BLOCK - 1 - iv.length;
  const headed = (flags: number, count: number): Uint8Array =>
    concat([Uint8Array.of(flags | (width - 1)), iv, toBytes(BigInt(count), width)]);
  let computed: Uint8Array | undefined;
  const update = (data: Uint8Array): Uint8Array => {
    if (computed) throw failure();
    const [whole] = run({ ...job, mode: 'CTR' }, headed(0, 0), concat([new Uint8Array(BLOCK), data]));
    const first = headed((aad.length > 0 ? 0x40 : 0) | ((tag.length - 2) << 2), data.length);
    const extra = aad.length > 0 ? filled(concat([toBytes(BigInt(aad.length), 2), aad])) : EMPTY;
    const output = whole.slice(BLOCK);
    computed = xor(chainedMac(key, concat([first, extra, filled(encrypts ? data : output)])), whole);
    return encrypts ? output : sealed(job, output, computed);
  };
  return {
    update,
    finish: (data) => sealed(job, computed && data.length === 0 ? EMPTY : update(data), computed ?? EMPTY),
  };
}

/** The key wrap of RFC 3394. */
function wrap({ key, iv, encrypts }: Job): Crypting {
  const finish = (data: Uint8Array): Uint8Array => {
    if (data.length % 8 !== 0 || data.length < (encrypts ? 16 : 24)) throw failure();
    const parts = chunks(encrypts ? concat([iv, data]) : data, 8);
    const count = parts.length - 1;
    for (let done = 0; done < 6 * count; done++) {
      const step = encrypts ? done : 6 * count - 1 - done;
      const [index, counter] = [1 + (step % count), toBytes(BigInt(step + 1), 8)];
      const block = blocks(key, concat([encrypts ? parts[0] : xor(parts[0], counter), parts[index]]), encrypts);
      [parts[0], parts[index]] = [
        encrypts ? xor(block.subarray(0, 8), counter) : block.subarray(0, 8),
        block.subarray(8),
      ];
    }
    if (!encrypts && !same(parts[0], iv)) throw failure();
    return concat(parts.slice(encrypts ? 0 : 1));
  };
  return { update: finish, finish: (data) => (data.length > 0 ? finish(data) : EMPTY) };
}

export function begin(job: Job): Crypting {
  return ({ ECB: byBlocks, CBC: byBlocks, GCM: gcm, CCM: ccm, WRAP: wrap }[job.mode] ?? byBytes)(job);
}

/** As RFC 4493 gives it, for a cipher with blocks of 16 bytes. */
export function cmac(key: Key, message: Uint8Array): Uint8Array {
  const doubled = (number: bigint): bigint => BigInt.asUintN(128, number << 1n) ^ (number >> 127n ? 0x87n : 0n);
  const isWhole = message.length > 0 && message.length % BLOCK === 0;
  const subkey = doubled(toNumber(blocks(key, new Uint8Array(BLOCK))));
  const data = isWhole ? message : filled(concat([message, Uint8Array.of(0x80)]));
  const last = xor(data.subarray(-BLOCK), toBlock(isWhole ? subkey : doubled(subkey)));
  return chainedMac(key, concat([data.subarray(0, -BLOCK), last]));
}
