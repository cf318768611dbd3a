/** What the keys of one algorithm, with one set of parameters, have in common. A key is a list of numbers. */

export type Item = bigint | number | string | undefined;

export interface Domain {
  /** `RSA`, `DSA`, `DH`, `ECC`, `SM2`, `Ed25519` or `X25519`. */
  readonly family: string;
  /** The `AlgorithmIdentifier` of X.509 and PKCS #8. */
  readonly identifier: Uint8Array;
  /** The name of the format in which a key stands without that. */
  readonly bareFormat?: string;
  bits(key: bigint[]): number;
  /** A private key. */
  generate(): bigint[];
  publicOf(key: bigint[]): bigint[];
  writePublic(key: bigint[]): Uint8Array;
  readPublic(bytes: Uint8Array): bigint[];
  writePrivate(key: bigint[]): Uint8Array;
  readPrivate(bytes: Uint8Array): bigint[];
  /** A private key by itself, where that is not as it stands within PKCS #8. */
  writeBare?(key: bigint[]): Uint8Array;
  /** What `getAsyKeySpec` gives, by the number of each `AsyKeySpecItem`. */
  items(key: bigint[], isPrivate: boolean): Record<number, Item>;
  /** A signature of a digest, or for Ed25519 and SM2 of a whole message. */
  sign?(key: bigint[], data: Uint8Array, user?: Uint8Array): Uint8Array;
  verify?(key: bigint[], data: Uint8Array, signature: Uint8Array, user?: Uint8Array): boolean;
  agree?(secret: bigint[], open: bigint[]): Uint8Array;
}
