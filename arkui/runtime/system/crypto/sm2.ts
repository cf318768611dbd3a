/** SM2's signatures and its cipher, as GB/T 32918 gives them. */
import { failure, hash } from './arguments';
import { Curve } from './curves';
import type { Constants, Point } from './curves';
import { signedNumbers } from './groups';
import {
  Tag,
  der,
  derInteger,
  derIntegers,
  divide,
  readSequence,
  same,
  stretched,
  toBytes,
  toNumber,
  xor,
} from './numbers';
import { encode } from '../../core/bytes';

export interface CipherText {
  xCoordinate: bigint;
  yCoordinate: bigint;
  hashData: Uint8Array;
  cipherTextData: Uint8Array;
}

export function writeCipherText({ xCoordinate, yCoordinate, hashData, cipherTextData }: CipherText): Uint8Array {
  const texts = [hashData, cipherTextData].map((each) => der(Tag.octets, each));
  return der(Tag.sequence, derInteger(xCoordinate), derInteger(yCoordinate), ...texts);
}

export function readCipherText(bytes: Uint8Array): CipherText {
  const values = readSequence(bytes);
  if (values.map(([tag]) => tag).join() !== [Tag.integer, Tag.integer, Tag.octets, Tag.octets].join()) throw failure();
  const [x, y, hashData, cipherTextData] = values.map(([, content]) => content.slice());
  return { xCoordinate: toNumber(x), yCoordinate: toNumber(y), hashData, cipherTextData };
}

export class Sm2 extends Curve {
  constructor(constants: Constants) {
    super(constants, 'SM2');
  }

  private _digest(open: Point, message: Uint8Array, user = encode('1234567812345678')): bigint {
    const { a, b, g } = this.constants;
    const identity = hash('SM3', toBytes(BigInt(user.length * 8), 2), user, this.bytesOf([a, b, ...g, ...open]));
    return toNumber(hash('SM3', identity, message));
  }

  override sign(key: bigint[], message: Uint8Array, user?: Uint8Array): Uint8Array {
    const [{ n }, [secret], [once]] = [this.constants, key, this.generate()];
    const r = (this._digest(this.publicOf(key), message, user) + this.publicOf([once])[0]) % n;
    return derIntegers(r, divide(once - r * secret, secret + 1n, n));
  }

  override verify(key: Point, message: Uint8Array, signature: Uint8Array, user?: Uint8Array): boolean {
    const { g, n } = this.constants;
    const [r, s] = signedNumbers(signature, n) ?? [];
    if (r === undefined) return false;
    const [x] = this.combine([s, g], [(r + s) % n, key]);
    return x !== undefined && (this._digest(key, message, user) + x) % n === r;
  }

  /** The data under the mask that a shared point gives, and the check value of a message. */
  private _share(point: Point, digest: string, data: Uint8Array): [Uint8Array, (message: Uint8Array) => Uint8Array] {
    if (point.length === 0 || data.length === 0) throw failure();
    const [x, y] = point.map((each) => this.bytesOf([each]));
    const mask = stretched(data.length, 1, (count) => hash(digest, x, y, count));
    return [xor(data, mask), (message): Uint8Array => hash(digest, x, message, y)];
  }

  encrypt(key: Point, digest: string, message: Uint8Array): Uint8Array {
    const once = this.generate();
    const [xCoordinate, yCoordinate] = this.publicOf(once);
    const [cipherTextData, sum] = this._share(this.combine([once[0], key]), digest, message);
    return writeCipherText({ xCoordinate, yCoordinate, hashData: sum(message), cipherTextData });
  }

  decrypt([secret]: bigint[], digest: string, sealed: Uint8Array): Uint8Array {
    const { xCoordinate, yCoordinate, hashData, cipherTextData } = readCipherText(sealed);
    const point = [xCoordinate, yCoordinate];
    const [message, sum] = this._share(this.holds(point) ? this.combine([secret, point]) : [], digest, cipherTextData);
    if (!same(sum(message), hashData)) throw failure();
    return message;
  }
}
