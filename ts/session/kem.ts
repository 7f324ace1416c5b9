/** The caller's KEM as one handshake uses it: each result is checked, and each secret is wiped. */
import { hybridRow } from '../hybrid/table.ts';
import { byteLength, isBytes } from '../shared/bytes.ts';
import { AigisError, type AigisErrorCode } from '../shared/errors.ts';
import { randomBytes } from '../shared/random.ts';
import type { Bytes, Encapsulation, Kem } from '../shared/types.ts';
import { asAigisError, ignore } from './errors.ts';
import type { KeyHolder, SessionKem } from './types.ts';

/** For a KEM that does not state the size of a secret: anything shorter cannot be one. */
const MIN_SECRET_BYTES = 16;

export type SizedKem = SessionKem & { lengths: { publicKey: number; cipherText: number } };
export interface LocalKey {
  readonly publicKey: Bytes;
  decapsulate(cipherText: Bytes, signal: () => AbortSignal): ReturnType<KeyHolder['decapsulate']>;
}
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
  /** Only a key holder needs one. */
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
    throw new Error('The handshake is over.');
  }

  /** Wipes every secret. `reason` is why the handshake failed, if it did. */
  close(reason?: unknown): void {
    this.#closed = true;
    for (const wipe of this.#wipes.splice(0)) wipe();
    if (reason) this.#controller?.abort(reason);
  }

  #checked(value: Uint8Array, part: keyof SizedKem['lengths'], method: string): Bytes {
    const label = `The ${part} from ${method}`;
    const length = byteLength(value, label);
    // An array whose buffer is transferred reads as empty, and cannot be filled.
    if (part === 'secretKey' || part === 'sharedSecret')
      this.defer(() => value.length && value.fill(0));
    const expected = this.lengths[part];
    if (expected ? length === expected : length >= MIN_SECRET_BYTES) return value as Bytes;
    const message = `${label} must be ${expected ?? `at least ${MIN_SECRET_BYTES}`} bytes for ${this.#kem.name}, not ${length}.`;
    throw new AigisError('INVALID_LENGTH', message);
  }

  /** `code` is for an error that is not ours, such as another library's. */
  async #call<T>(method: string, code: AigisErrorCode, call: () => T): Promise<Awaited<T>> {
    this.defer(ignore);
    try {
      return await call();
    } catch (error) {
      throw asAigisError(error, code, `${method} failed`);
    }
  }

  async load(key: Bytes | LocalKey): Promise<LocalKey> {
    const kem = this.#kem;
    if (!isBytes(key)) return key;
    if (isOurHybrid(kem)) {
      const prepared = kem.prepareSecretKey(key);
      this.defer(prepared.clean);
      return prepared;
    }
    const publicKey = await this.#call('getPublicKey', 'INVALID_SECRET_KEY', () =>
      kem.getPublicKey(key),
    );
    return {
      publicKey: new Uint8Array(this.#checked(publicKey, 'publicKey', 'getPublicKey')),
      decapsulate: (cipherText) => kem.decapsulate(cipherText, key),
    };
  }

  async keygen(): Promise<LocalKey> {
    const kem = this.#kem;
    if (isOurHybrid(kem))
      return this.load(this.#checked(randomBytes(kem.lengths.seed), 'secretKey', 'keygen'));
    const pair = await this.#call('keygen', 'HANDSHAKE_FAILED', () => kem.keygen());
    const secretKey = this.#checked(pair.secretKey, 'secretKey', 'keygen');
    return {
      publicKey: this.#checked(pair.publicKey, 'publicKey', 'keygen'),
      decapsulate: (cipherText) => kem.decapsulate(cipherText, secretKey),
    };
  }

  async encapsulate(key: RemoteKey): Promise<Encapsulation> {
    const call = () => key.encapsulate?.() ?? this.#kem.encapsulate(key.publicKey.slice());
    const { sharedSecret, cipherText } = await this.#call(
      'encapsulate',
      'INVALID_PUBLIC_KEY',
      call,
    );
    return {
      sharedSecret: this.#checked(sharedSecret, 'sharedSecret', 'encapsulate'),
      cipherText: this.#checked(cipherText, 'cipherText', 'encapsulate'),
    };
  }

  async decapsulate(cipherText: Bytes, key: LocalKey): Promise<Bytes> {
    const signal = (): AbortSignal => {
      this.#controller ??= new AbortController();
      return this.#controller.signal;
    };
    const call = () => key.decapsulate(cipherText.slice(), signal);
    const secret = await this.#call('decapsulate', 'HANDSHAKE_FAILED', call);
    return this.#checked(secret, 'sharedSecret', 'decapsulate');
  }
}
