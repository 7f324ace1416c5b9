/** native/arena/arena.h as TypeScript sees it. The addon and WebAssembly each fill in an `Engine`. */
import type { Scratch } from '../shared/scratch.ts';
import type { Bytes } from '../shared/types.ts';

/** The most items that one operation takes. */
export const CHUNK = 16;

export const Region = {
  prepared: 0,
  seeds: 1,
  sharedSecrets: 2,
  publicKeys: 3,
  cipherTexts: 4,
  secretKeys: 5,
  end: 6,
} as const;

export const Operation = {
  keygen: 0,
  encapsulate: 1,
  decapsulate: 2,
  checkSecretKey: 3,
  preparePublicKey: 4,
  prepareSecretKey: 5,
  encapsulatePrepared: 6,
  decapsulatePrepared: 7,
  kdf: 8,
  checkPublicKeys: 9,
  checkCipherTexts: 10,
  digestPart: 11,
  digest: 12,
  hkdf2: 13,
  hkdf3: 14,
} as const;

export const Status = {
  ok: 0,
  invalidSecretKey: 1,
  badArgument: 2,
  badPoint: 3,
  badCoins: 4,
} as const;

/** Above its status, `run` gives the place in the chunk of the item that it refused. */
export const ITEM_SHIFT = 8;

export interface Engine {
  /** The memory that both sides see. It never moves or grows. */
  readonly arena: Bytes;
  readonly scratch: Scratch;
  offset(region: number): number;
  preparedBytes(kemId: number): number;
  /** Returns a `Status`. */
  run(operation: number, kemId: number, count: number): number;
  /** Fills a view of the arena from the platform's secure source, or throws `NO_RANDOMNESS`. */
  fillRandom(view: Bytes): void;
}
