/** Noise's CipherState and SymmetricState (revision 34, sections 5.1 and 5.2), in its own names. */
import type { InPlace } from '../ciphers/api.ts';
import { internalOf } from '../shared/internal.ts';
import type { Bytes } from '../shared/types.ts';
import { HASH_BYTES, type NoiseSuite } from '../suites/types.ts';
import { EMPTY } from './byte-queue.ts';

export const TAG_BYTES = 16;

/** Both methods work in place, on `data` that is a text followed by its tag. */
export class CipherState {
  /** The owner fills it. The cipher's key is its first `keyBytes`. */
  readonly k: Bytes = new Uint8Array(HASH_BYTES);
  /** Exact up to 2^53, which is 285 years of a million records a second. */
  n = 0;
  readonly #suite: NoiseSuite;
  readonly #crypt: InPlace;
  readonly #key: Bytes;
  readonly #nonce = new Uint8Array(12);

  constructor(suite: NoiseSuite) {
    this.#suite = suite;
    this.#crypt = internalOf(suite.cipher);
    this.#key = suite.keyBytes < HASH_BYTES ? this.k.subarray(0, suite.keyBytes) : this.k;
  }

  #rekey(): void {
    const zeros = new Uint8Array(HASH_BYTES + TAG_BYTES);
    this.#crypt(false, this.#key, this.#nonce.fill(0xff, 4), EMPTY, zeros);
    this.k.set(zeros.subarray(0, HASH_BYTES));
    zeros.fill(0);
  }

  /** Four zero bytes, then n. */
  #nextNonce(): Bytes {
    const { littleEndian, rekeyInterval } = this.#suite;
    if (this.n >= rekeyInterval && this.n % rekeyInterval === 0) this.#rekey();
    for (let i = 0, n = this.n++; i < 8; i++, n = Math.floor(n / 256)) {
      this.#nonce[littleEndian ? 4 + i : 11 - i] = n & 0xff;
    }
    return this.#nonce;
  }

  encryptWithAd(ad: Bytes, data: Bytes): void {
    this.#crypt(false, this.#key, this.#nextNonce(), ad, data);
  }

  /** False if the tag is wrong, after which this object must not be used. */
  decryptWithAd(ad: Bytes, data: Bytes): boolean {
    return this.#crypt(true, this.#key, this.#nextNonce(), ad, data);
  }

  wipe(): void {
    this.k.fill(0);
  }
}

export class SymmetricState {
  readonly h: Bytes = new Uint8Array(HASH_BYTES);
  /** What `encryptAndHash` adds to a plaintext: nothing, until there is a key. */
  overhead = 0;
  readonly #ck = new Uint8Array(HASH_BYTES);
  readonly #suite: NoiseSuite;
  readonly #cipher: CipherState;

  constructor(suite: NoiseSuite, protocolName: Uint8Array) {
    this.#suite = suite;
    this.#cipher = new CipherState(suite);
    if (protocolName.length <= HASH_BYTES) this.h.set(protocolName);
    else suite.hash(this.h, protocolName);
    this.#ck.set(this.h);
  }

  mixHash(...data: Uint8Array[]): void {
    this.#suite.hash(this.h, this.h, ...data);
  }

  mixKey(secret: Uint8Array, ...tempH: Bytes[]): void {
    this.#suite.hkdf(this.#ck, secret, this.#ck, ...tempH, this.#cipher.k);
    this.#cipher.n = 0;
    this.overhead = TAG_BYTES;
  }

  mixKeyAndHash(secret: Uint8Array): void {
    const tempH = new Uint8Array(HASH_BYTES);
    this.mixKey(secret, tempH);
    this.mixHash(tempH);
    tempH.fill(0);
  }

  encryptAndHash(plaintext: Uint8Array): Bytes {
    const ciphertext = new Uint8Array(plaintext.length + this.overhead);
    ciphertext.set(plaintext);
    if (this.overhead) this.#cipher.encryptWithAd(this.h, ciphertext);
    this.mixHash(ciphertext);
    return ciphertext;
  }

  /** Gives `undefined` if the tag is wrong. */
  decryptAndHash(ciphertext: Bytes): Bytes | undefined {
    const data = new Uint8Array(ciphertext);
    if (this.overhead && !this.#cipher.decryptWithAd(this.h, data)) return undefined;
    this.mixHash(ciphertext);
    return data.subarray(0, data.length - this.overhead);
  }

  /** The ciphers for what the initiator sends, and for what the responder sends. */
  split(): [CipherState, CipherState] {
    const [c1, c2] = [new CipherState(this.#suite), new CipherState(this.#suite)];
    this.#suite.hkdf(this.#ck, EMPTY, c1.k, c2.k);
    return [c1, c2];
  }

  wipe(): void {
    this.#ck.fill(0);
    this.#cipher.wipe();
  }
}
