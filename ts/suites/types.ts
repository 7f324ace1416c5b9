/** A suite is a hash and a cipher. Each use has its own view, so a page holds only what it uses. */
import type { Aead } from '../ciphers/types.ts';
import type { Bytes } from '../shared/types.ts';

export const HASH_BYTES = 32;

interface Suite {
  readonly cipher: Aead;
  /** The cipher takes this much from the start of 32 derived bytes. */
  readonly keyBytes: number;
}

export interface SealingSuite extends Suite {
  /** The first byte of a sealed message. */
  readonly version: number;
  /** 32 bytes from label ‖ secret, which together hold at most 1,024. */
  kdf(label: Bytes, secret: Bytes): Bytes;
}

export interface NoiseHash {
  /** Noise's HASH of `parts`, end to end. `output` has 32 bytes, and may be one of them. */
  hash(output: Bytes, ...parts: Uint8Array[]): void;
  /** Noise's HKDF. It fills two or three `outputs` of 32 bytes, and one may be `chainingKey`.
   * `input` has at most 2,016 bytes. */
  hkdf(chainingKey: Bytes, input: Uint8Array, ...outputs: Bytes[]): void;
}

export interface NoiseSuite extends Suite, NoiseHash {
  /** The end of a protocol's name, such as "ChaChaPoly_SHA256". */
  readonly noiseName: string;
  /** The order of the counter's eight bytes, which follow four zero bytes in a nonce. */
  readonly littleEndian: boolean;
  /** `Rekey` comes before each record whose counter is a positive multiple of this, or Infinity. */
  readonly rekeyInterval: number;
}

export type WholeSuite = SealingSuite & NoiseSuite;
