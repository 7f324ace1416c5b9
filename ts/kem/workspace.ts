/**
 * One KEM's views of an engine's arena, made once so that a call allocates only its results.
 *
 * Every call checks its arguments, copies them in, runs, and copies the results out. The arena is
 * shared, so all but the checks happen within `scratch.use`, which wipes it.
 */

import { allocate, copyInto } from '../shared/bytes.ts';
import { AigisError } from '../shared/errors.ts';
import type { Scratch } from '../shared/scratch.ts';
import type { Bytes, Encapsulation, KemInfo, KeyPair } from '../shared/types.ts';
import { CHUNK, type Engine, ITEM_SHIFT, Operation, Region, Status } from './engine.ts';
import { KEM_TABLE, sizesOf } from './table.ts';

const READS_CIPHER_TEXTS: number[] = [
  Operation.decapsulate,
  Operation.decapsulatePrepared,
  Operation.checkCipherTexts,
];

/** A region of the arena, cut into one item for each place in a chunk. */
export class Slots {
  readonly all: Bytes;
  readonly first: Bytes;
  /** V8 reads a field sooner than a typed array's length. */
  readonly size: number;
  private readonly items: Bytes[] = [];

  constructor(engine: Engine, region: number, itemBytes: number) {
    const start = engine.offset(region);
    this.all = engine.arena.subarray(start, start + CHUNK * itemBytes);
    this.size = itemBytes;
    this.first = this.at(0);
  }

  at(index: number): Bytes {
    this.items[index] ??= this.all.subarray(index * this.size, (index + 1) * this.size);
    return this.items[index];
  }

  /** Needs `bytes` checked. */
  put(bytes: Uint8Array, index = 0): void {
    copyInto(this.at(index), bytes, 0, this.size);
  }

  /** Copies an item out, into a fresh array or a checked one of the caller's. */
  take(index: number, into?: Bytes): Bytes {
    if (!into) return allocate(this.at(index));
    Uint8Array.prototype.set.call(into, this.at(index));
    return into;
  }
}

export class Workspace {
  readonly seeds: Slots;
  readonly coins: Slots;
  readonly sharedSecrets: Slots;
  readonly publicKeys: Slots;
  readonly cipherTexts: Slots;
  readonly secretKeys: Slots;
  readonly prepared: Bytes;
  readonly engine: Engine;
  readonly scratch: Scratch;
  private readonly kem: CoreKem;

  constructor(engine: Engine, kem: CoreKem) {
    const { id, lengths } = kem;
    this.engine = engine;
    this.scratch = engine.scratch;
    this.kem = kem;
    this.seeds = new Slots(engine, Region.seeds, lengths.seed);
    this.coins = new Slots(engine, Region.seeds, lengths.msg);
    this.sharedSecrets = new Slots(engine, Region.sharedSecrets, lengths.sharedSecret);
    this.publicKeys = new Slots(engine, Region.publicKeys, lengths.publicKey);
    this.cipherTexts = new Slots(engine, Region.cipherTexts, lengths.cipherText);
    this.secretKeys = new Slots(engine, Region.secretKeys, lengths.secretKey);
    const prepared = engine.offset(Region.prepared);
    this.prepared = engine.arena.subarray(prepared, prepared + engine.preparedBytes(id));
  }

  /** Copies in a seed or coins, or draws them if the caller gave none. */
  putOrDraw(slots: Slots, given: Uint8Array | undefined): void {
    if (given === undefined) this.engine.fillRandom(slots.first);
    else slots.put(given);
  }

  /**
   * Copies in a secret key that is to give a public key. Any bytes are a hybrid's key, so a wiped
   * one would give a public key whose secret everybody has.
   */
  putLiveKey(secretKey: Uint8Array): void {
    this.secretKeys.put(secretKey);
    if (!this.kem.badPoint || this.secretKeys.first.reduce((any, byte) => any | byte)) return;
    throw new AigisError('INVALID_SECRET_KEY', 'secretKey is all zeros, as a wiped key is.');
  }

  /** `start` is the chunk's place, if it is part of a batch. */
  run(operation: number, count = 1, start?: number): void {
    const result = this.engine.run(operation, this.kem.id, count);
    if (result === Status.ok) return;
    const [status, item] = [result % 2 ** ITEM_SHIFT, result >> ITEM_SHIFT];
    const place = start === undefined ? '' : `[${start + item}]`;
    if (status === Status.badPoint) throw this.badPoint(operation, place && `s${place}`);
    if (status === Status.badCoins) {
      throw new AigisError(
        'INVALID_ARGUMENT',
        `coins${place} end in a scalar of 0. Use random ones.`,
      );
    }
    if (status === Status.invalidSecretKey) throw this.invalidSecretKey();
    const message = `The backend does not know ${this.kem.name}, so it is from another version. Install the package again.`;
    throw new AigisError('BACKEND_UNAVAILABLE', message);
  }

  // The public part is written last, since two SharedArrayBuffers may be one memory unseen.

  keyPair(index: number, into?: KeyPair): KeyPair {
    const secretKey = this.secretKeys.take(index, into?.secretKey);
    return { publicKey: this.publicKeys.take(index, into?.publicKey), secretKey };
  }

  encapsulation(index: number, into?: Encapsulation): Encapsulation {
    const sharedSecret = this.sharedSecrets.take(index, into?.sharedSecret);
    return { cipherText: this.cipherTexts.take(index, into?.cipherText), sharedSecret };
  }

  private badPoint(operation: number, place: string): AigisError {
    const [argument, code] = READS_CIPHER_TEXTS.includes(operation)
      ? (['cipherText', 'INVALID_CIPHERTEXT'] as const)
      : (['publicKey', 'INVALID_PUBLIC_KEY'] as const);
    const message = `${argument}${place} ${this.kem.badPoint}, which ${this.kem.name} never makes. It is damaged or forged.`;
    return new AigisError(code, message);
  }

  /** Tries the refused key, which is still in the arena, on every KEM with keys of its size. */
  private invalidSecretKey(): AigisError {
    const owners = KEM_TABLE.filter(
      (row) =>
        sizesOf(row).secretKey === this.kem.lengths.secretKey &&
        this.engine.run(Operation.checkSecretKey, row.id, 1) === Status.ok,
    ).map((row) => row.name);
    const verdict = owners.length > 0 ? `is a key of ${owners.join(' or ')}` : 'is damaged';
    const message = `secretKey is not valid for ${this.kem.name}: it ${verdict}.`;
    return new AigisError('INVALID_SECRET_KEY', message);
  }
}

/** A KEM that the C core knows. */
export interface CoreKem extends KemInfo {
  readonly id: number;
  /** For a hybrid: what is wrong with the public keys and ciphertexts that its curve refuses. */
  readonly badPoint?: string;
}

/** A KEM, and the way to its workspace. The first call to `workspace` loads the backend. */
export interface KemContext extends CoreKem {
  workspace(): Workspace;
}
