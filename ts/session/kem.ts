/** The caller's KEM as one handshake uses it: each result is checked, and each secret is wiped. */
import { hybridRow } from '../hybrid/table.ts';
import { copyBytes, isBytes } from '../shared/bytes.ts';
import { AigisError, type AigisErrorCode } from '../shared/errors.ts';
import { randomBytes } from '../shared/random.ts';
import type { Bytes, Encapsulation, Kem } from '../shared/types.ts';
import { asAigisError } from './errors.ts';
import type { KeyHolder, SessionKem } from './types.ts';

/** For a KEM that does not state the size of a secret: anything shorter cannot be one. */
const MIN_SECRET_BYTES = 16;

export type SizedKem = SessionKem & { lengths: { publicKey: number; cipherText: number } };
export type LocalKey = KeyHolder & { readonly publicKey: Bytes };
/** It has `encapsulate` if it was prepared. */
export type RemoteKey = { readonly publicKey: Bytes; encapsulate?(): Encapsulation };

/** A hybrid's secret key is a seed, which each use would expand. A wrapper's methods must run. */
export function isOurHybrid(kem: object): kem is Kem {
  return Object.isFrozen(kem) && 'prepareSecretKey' in kem && !!hybridRow((kem as Kem).name);
}

export class HandshakeKem {
  readonly lengths: SizedKem['lengths'];
  readonly #kem: SizedKem;
  readonly #wipes: (() => void)[] = [];
  #controller: AbortController | undefined;
  #closed = false;

  constructor(kem: SizedKem) {
    this.#kem = kem;
    this.lengths = kem.lengths;
  }

  /** Runs `wipe` when the handshake is over. If it is over already, this stops what is left of it. */
  defer(wipe: () => void): void {
    this.#wipes.push(wipe);
    if (!this.#closed) return;
    this.close();
    throw new AigisError('HANDSHAKE_FAILED', 'The handshake was given up.');
  }

  /** Wipes every secret. `reason` is why the handshake failed, if it did. */
  close(reason?: unknown): void {
    this.#closed = true;
    for (const wipe of this.#wipes.splice(0)) wipe();
    if (reason !== undefined) this.#controller?.abort(reason);
  }

  #sized(value: unknown, part: keyof SizedKem['lengths'], method: string): Bytes {
    const label = `The ${part} from ${method}`;
    const copy = copyBytes(value, label);
    const expected = this.lengths[part];
    if (expected ? copy.length === expected : copy.length >= MIN_SECRET_BYTES) return copy;
    copy.fill(0);
    const message = `${label} must be ${expected ?? `at least ${MIN_SECRET_BYTES}`} bytes for ${this.#kem.name}, not ${copy.length}.`;
    throw new AigisError('INVALID_LENGTH', message);
  }

  #secret(value: unknown, part: 'secretKey' | 'sharedSecret', method: string): Bytes {
    // An array whose buffer was transferred reads as empty, and cannot be filled.
    this.defer(() => isBytes(value) && value.length > 0 && value.fill(0));
    const copy = this.#sized(value, part, method);
    this.defer(() => copy.fill(0));
    return copy;
  }

  /** `code` is for an error that is not ours, such as another library's. */
  async #call<T>(method: string, code: AigisErrorCode, call: () => T): Promise<Awaited<T>> {
    if (this.#closed) this.defer(() => {});
    try {
      return await call();
    } catch (error) {
      throw asAigisError(error, code, `${method} failed`);
    }
  }

  #pair(publicKey: unknown, secretKey: Bytes, method: string): LocalKey {
    return {
      publicKey: this.#sized(publicKey, 'publicKey', method),
      decapsulate: (cipherText) => this.#kem.decapsulate(cipherText, secretKey),
    };
  }

  async load(key: Bytes | LocalKey): Promise<LocalKey> {
    const kem = this.#kem;
    if (!isBytes(key)) return key;
    if (isOurHybrid(kem)) {
      const prepared = kem.prepareSecretKey(key);
      this.defer(prepared.clean);
      return prepared;
    }
    const call = () => kem.getPublicKey(key);
    return this.#pair(
      await this.#call('getPublicKey', 'INVALID_SECRET_KEY', call),
      key,
      'getPublicKey',
    );
  }

  async keygen(): Promise<LocalKey> {
    const kem = this.#kem;
    if (isOurHybrid(kem)) {
      const seed = randomBytes(kem.lengths.secretKey);
      this.defer(() => seed.fill(0));
      return this.load(seed);
    }
    const pair = await this.#call('keygen', 'HANDSHAKE_FAILED', () => kem.keygen());
    return this.#pair(
      pair.publicKey,
      this.#secret(pair.secretKey, 'secretKey', 'keygen'),
      'keygen',
    );
  }

  async encapsulate(key: RemoteKey): Promise<{ cipherText: Bytes; secret: Bytes }> {
    const call = () => key.encapsulate?.() ?? this.#kem.encapsulate(key.publicKey.slice());
    const result = await this.#call('encapsulate', 'INVALID_PUBLIC_KEY', call);
    const secret = this.#secret(result.sharedSecret, 'sharedSecret', 'encapsulate');
    return { cipherText: this.#sized(result.cipherText, 'cipherText', 'encapsulate'), secret };
  }

  async decapsulate(cipherText: Bytes, key: LocalKey): Promise<Bytes> {
    // A signal takes microseconds to make, so it is made only for a key that reads it.
    const signal = (): AbortSignal => {
      this.#controller ??= new AbortController();
      if (this.#closed) this.#controller.abort();
      return this.#controller.signal;
    };
    const options = {
      get signal(): AbortSignal {
        return signal();
      },
    };
    const call = () => key.decapsulate(cipherText.slice(), options);
    const secret = await this.#call('decapsulate', 'HANDSHAKE_FAILED', call);
    return this.#secret(secret, 'sharedSecret', 'decapsulate');
  }
}
