/** What is timed, for any KEM and in any JavaScript runtime. */

import { type Batch, timed } from '../../cli/measure.ts';
import type { Kem } from '../../ts/index.ts';

/** One row of the benchmark. Its id is `library/KEM/operation`. */
export interface Case {
  id: string;
  batch: Batch;
}

/** The three steps, over keys and ciphertexts of any type. */
export interface Steps<PublicKey = Uint8Array, SecretKey = Uint8Array, CipherText = Uint8Array> {
  keygen(seed?: Uint8Array): { publicKey: PublicKey; secretKey: SecretKey };
  encapsulate(
    publicKey: PublicKey,
    coins?: Uint8Array,
  ): { cipherText: CipherText; sharedSecret: Uint8Array };
  decapsulate(cipherText: CipherText, secretKey: SecretKey): Uint8Array;
}

/** Makes an operation's inputs, and gives the call to time. */
type Operations = Record<string, () => (index: number) => unknown>;

export const BATCH_METHODS = ['keygenMany', 'encapsulateMany', 'decapsulateMany'] as const;
export type BatchMethod = (typeof BATCH_METHODS)[number];
export const SMALL_BATCH = 1000;
export const LARGE_BATCH = 100_000;
/** So many small batches make a call long enough to take turns with a large one. */
export const REPEATS = 20;

/** Rejection sampling branches on the key, and a predictor would learn a few keys by heart. */
const KEYS = 512;

/** A KEM that takes seeds and coins, and states their lengths as noble does. */
type Seeded = Steps & { lengths: { seed?: number; msgRand?: number } };

function random(bytes = 0): Uint8Array[] {
  return Array.from({ length: KEYS }, () => crypto.getRandomValues(new Uint8Array(bytes)));
}

const seedsFor = (kem: Seeded): Uint8Array[] => random(kem.lengths.seed);
const coinsFor = (kem: Seeded): Uint8Array[] => random(kem.lengths.msgRand);

function pick<Item>(items: readonly Item[], index: number): Item {
  return items[index % KEYS] as Item;
}

/** A whole exchange. Comparing one byte costs nothing, and soon catches a KEM that is wrong. */
function exchange<P, S, C>(kem: Steps<P, S, C>, seed?: Uint8Array, coins?: Uint8Array): void {
  const { publicKey, secretKey } = kem.keygen(seed);
  const { cipherText, sharedSecret } = kem.encapsulate(publicKey, coins);
  if (kem.decapsulate(cipherText, secretKey)[0] !== sharedSecret[0]) {
    throw new Error('The two sides of an exchange got different secrets');
  }
}

export function seededExchange(kem: Seeded): (index: number) => void {
  const [seeds, coins] = [seedsFor(kem), coinsFor(kem)];
  return (i) => exchange(kem, pick(seeds, i), pick(coins, i));
}

/** Diffie–Hellman as a KEM: the ciphertext is a fresh public key. */
export function asKem<Key>(
  generate: () => { publicKey: Key; privateKey: Key },
  agree: (publicKey: Key, privateKey: Key) => Uint8Array,
): Steps<Key, Key, Key> {
  return {
    keygen() {
      const { publicKey, privateKey } = generate();
      return { publicKey, secretKey: privateKey };
    },
    encapsulate(peerKey) {
      const { publicKey, privateKey } = generate();
      return { cipherText: publicKey, sharedSecret: agree(peerKey, privateKey) };
    },
    decapsulate: agree,
  };
}

/** For a library that takes no seeds. */
export function drawnOperations<P, S, C>(kem: Steps<P, S, C>): Operations {
  return { 'exchange-drawn': () => () => exchange(kem) };
}

export function seededOperations(kem: Seeded): Operations {
  return {
    exchange: () => seededExchange(kem),
    ...drawnOperations(kem),
    keygen: () => {
      const seeds = seedsFor(kem);
      return (i) => kem.keygen(pick(seeds, i));
    },
    encapsulate: () => {
      const [keys, coins] = [publicKeys(kem), coinsFor(kem)];
      return (i) => kem.encapsulate(pick(keys, i), pick(coins, i));
    },
    decapsulate: () => {
      const inputs = seedsFor(kem).map((seed) => {
        const { publicKey, secretKey } = kem.keygen(seed);
        return { secretKey, cipherText: kem.encapsulate(publicKey).cipherText };
      });
      return (i) => kem.decapsulate(pick(inputs, i).cipherText, pick(inputs, i).secretKey);
    },
  };
}

export function aigisOperations(kem: Kem): Operations {
  const batches = BATCH_METHODS.flatMap((method) => [
    [`${method}:${SMALL_BATCH}`, () => batchCall(kem, method, SMALL_BATCH)],
    [`${method}:${REPEATS}x${SMALL_BATCH}`, () => repeated(batchCall(kem, method, SMALL_BATCH))],
    [`${method}:${LARGE_BATCH}`, () => batchCall(kem, method, LARGE_BATCH)],
  ]);
  return {
    ...seededOperations(kem),
    'exchange-into': () => {
      const keys = kem.keygen();
      const sent = kem.encapsulate(keys.publicKey);
      return seededExchange({
        ...kem,
        keygen: (seed) => kem.keygen(seed, keys),
        encapsulate: (publicKey, coins) => kem.encapsulate(publicKey, coins, sent),
      });
    },
    'encapsulate-prepared': () => {
      const key = kem.preparePublicKey(kem.keygen().publicKey);
      const coins = coinsFor(kem);
      return (i) => key.encapsulate(pick(coins, i));
    },
    'decapsulate-prepared': () => {
      const { secretKey, cipherTexts } = inbox(kem);
      const key = kem.prepareSecretKey(secretKey);
      return (i) => key.decapsulate(pick(cipherTexts, i));
    },
    ...Object.fromEntries(batches),
  };
}

/** One call of a batch method on `items` items, with its inputs made beforehand. */
export function batchCall(kem: Kem, method: BatchMethod, items: number): () => object[] {
  const fill = (pool: Uint8Array[]): Uint8Array[] =>
    Array.from({ length: items }, (_, i) => pick(pool, i));
  switch (method) {
    case 'keygenMany': {
      const seeds = fill(seedsFor(kem));
      return () => kem.keygenMany(seeds);
    }
    case 'encapsulateMany': {
      const keys = fill(publicKeys(kem));
      const coins = fill(coinsFor(kem));
      return () => kem.encapsulateMany(keys, coins);
    }
    case 'decapsulateMany': {
      const { secretKey, cipherTexts } = inbox(kem);
      const all = fill(cipherTexts);
      return () => kem.decapsulateMany(all, secretKey);
    }
  }
}

function repeated(call: () => unknown): () => void {
  return () => {
    for (let i = 0; i < REPEATS; i++) call();
  };
}

function publicKeys(kem: Seeded): Uint8Array[] {
  return seedsFor(kem).map((seed) => kem.keygen(seed).publicKey);
}

/** One secret key, and many ciphertexts for it. */
function inbox(kem: Seeded): { secretKey: Uint8Array; cipherTexts: Uint8Array[] } {
  const { publicKey, secretKey } = kem.keygen();
  const cipherTexts = coinsFor(kem).map((coins) => kem.encapsulate(publicKey, coins).cipherText);
  return { secretKey, cipherTexts };
}

/** A case makes its inputs when it first runs, so those that a filter drops cost nothing. */
export function casesOf(kemName: string, operations: Operations): Case[] {
  return Object.entries(operations).map(([operation, prepare]) => {
    let batch: Batch | undefined;
    return {
      id: `${kemName}/${operation}`,
      batch: (calls) => {
        batch ??= timed(prepare());
        return batch(calls);
      },
    };
  });
}
