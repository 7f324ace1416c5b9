/** What the hybrid takes from its platform: SHA-3 and X25519. */

/** An X25519 secret key, in the platform's own form. */
export interface Scalar<Point> {
  readonly publicKey: Uint8Array;
  /** The shared secret. Needs a point that is not of low order. */
  multiply(point: Point): Uint8Array;
  /** Wipes whatever copy of the key JavaScript can reach. */
  clean(): void;
}

/** `Point` is an X25519 public key, in the platform's own form. */
export interface Primitives<Point> {
  sha3_256(message: Uint8Array): Uint8Array;
  shake256(message: Uint8Array, length: number): Uint8Array;
  /** May keep `bytes`. */
  importPoint(bytes: Uint8Array): Point;
  /** Does not keep `bytes`. */
  importScalar(bytes: Uint8Array): Scalar<Point>;
}
