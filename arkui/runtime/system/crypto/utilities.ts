/** The framework's helpers, which take keys, cipher texts and signatures apart and put them together. */
import { NAME, arrayOf, check, dataOf, failure } from './arguments';
import type { Blob } from './arguments';
import { Curve, namedConstants } from './curves';
import { numbersIn } from './generators';
import { namedPrime } from './groups';
import { derIntegers, randomPrime, readIntegers } from './numbers';
import { readCipherText, writeCipherText } from './sm2';
import type { CipherText } from './sm2';
import { reportGap } from '../../host/gap';

const COMMON_PARAMS = 0;

export const ECCKeyUtil = {
  genECCCommonParamsSpec(name: string): object {
    const { p, g, ...rest } = namedConstants(name);
    const algName = name === 'NID_sm2' ? 'SM2' : 'ECC';
    return { algName, specType: COMMON_PARAMS, field: { fieldType: 'Fp', p }, g: { x: g[0], y: g[1] }, ...rest };
  },

  convertPoint(name: string, encoded: Uint8Array): object {
    const bytes = arrayOf(encoded);
    check(bytes.length > 0, 'The point is empty.');
    const [x, y] = new Curve(namedConstants(name)).readPublic(bytes);
    return { x, y };
  },

  getEncodedPoint(name: string, given: object, format: string): Uint8Array {
    const [curve, point] = [new Curve(namedConstants(name)), numbersIn(given, 'x y')];
    check(format === 'COMPRESSED' || format === 'UNCOMPRESSED', 'The format is not supported.');
    if (!curve.holds(point)) throw failure();
    return curve.writePublic(point, format === 'COMPRESSED');
  },
};

/** The bits of strength that a prime of at least so many bits has. A secret needs twice as many. */
const STRENGTHS = [
  [8192, 200],
  [6144, 176],
  [4096, 152],
  [3072, 128],
  [2048, 112],
  [512, 0],
];

export const DHKeyUtil = {
  genDHCommonParamsSpec(bits: number, l = 0): object {
    const strength = STRENGTHS.find(([from]) => bits >= from)?.[1];
    check(typeof bits === 'number' && strength !== undefined && bits <= 10_000, 'The length of the prime is invalid.');
    check(typeof l === 'number' && (l === 0 || (l >= 2 * strength && l > 0 && l <= bits)), 'The length is invalid.');
    const p = namedPrime('ffdhe', bits);
    // A phone looks for a safe prime, which takes minutes.
    if (!p) reportGap(`${NAME}.DHKeyUtil.genDHCommonParamsSpec(a safe prime of ${bits} bits)`);
    return { algName: 'DH', specType: COMMON_PARAMS, p: p ?? randomPrime(bits), g: 2n, l };
  },
};

const SM3_BYTES = 32;

function checkOrder(order: unknown): void {
  check(order === undefined || order === null || order === '' || order === 'C1C3C2', 'The mode is not supported.');
}

export const SM2CryptoUtil = {
  genCipherTextBySpec(spec: CipherText, order?: string): Blob {
    const [xCoordinate, yCoordinate] = numbersIn(spec, 'xCoordinate yCoordinate');
    const [hashData, cipherTextData] = [spec.hashData, spec.cipherTextData].map(arrayOf);
    checkOrder(order);
    check(hashData.length === SM3_BYTES && cipherTextData.length > 0, 'The specification is invalid.');
    return { data: writeCipherText({ xCoordinate, yCoordinate, hashData, cipherTextData }) };
  },

  getCipherTextSpec(blob: Blob, order?: string): CipherText {
    checkOrder(order);
    check(dataOf(blob).length > 0, 'The cipher text is empty.');
    return readCipherText(dataOf(blob));
  },
};

export const SignatureUtils = {
  genEccSignatureSpec(signature: Uint8Array): object {
    const [r, s] = readIntegers(arrayOf(signature));
    return { r, s };
  },

  genEccSignature: (spec: object): Uint8Array => derIntegers(...numbersIn(spec, 'r s')),
};
