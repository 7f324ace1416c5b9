/** Batches. Every item is checked first; then they pass through the arena a chunk at a time. */
import { isBytes } from '../shared/bytes.ts';
import type { Bytes, Encapsulation, KeyPair } from '../shared/types.ts';
import { checkArgument, checkBatch, checkCount } from './arguments.ts';
import { CHUNK, Operation } from './engine.ts';
import type { KemContext, Slots, Workspace } from './workspace.ts';

/** A region of the arena, and the items for it. With no items, random ones are drawn. */
type Input = [slots: Slots, items: Uint8Array[] | undefined];

/** Runs an operation on each chunk of the inputs, and collects its results with `take`. */
function inChunks<T extends Bytes | KeyPair | Encapsulation>(
  space: Workspace,
  operation: number,
  total: number,
  inputs: Input[],
  take?: (index: number) => T,
): T[] {
  const results: T[] = [];
  try {
    for (let start = 0; start < total; start += CHUNK) {
      const count = Math.min(CHUNK, total - start);
      for (const [slots, items] of inputs) {
        if (!items) space.engine.fillRandom(slots.all.subarray(0, count * slots.size));
        else for (let i = 0; i < count; i++) slots.put(items[start + i] as Uint8Array, i);
      }
      space.run(operation, count, start);
      for (let i = 0; take && i < count; i++) results.push(take(i));
    }
    return results;
  } catch (error) {
    // Nobody else can wipe results that are never returned.
    for (const result of results) {
      for (const part of isBytes(result) ? [result] : Object.values(result)) part.fill(0);
    }
    throw error;
  }
}

export function keygenMany(
  kem: KemContext,
  countOrSeeds: number | readonly Uint8Array[],
): KeyPair[] {
  const seeds =
    typeof countOrSeeds === 'number' ? undefined : checkBatch(kem, 'seed', countOrSeeds);
  const total = seeds ? seeds.length : (countOrSeeds as number);
  checkCount(total, 'count');
  const space = kem.workspace();
  return space.scratch.use([space.seeds.all, space.secretKeys.all], () =>
    inChunks(space, Operation.keygen, total, [[space.seeds, seeds]], (i) => space.keyPair(i)),
  );
}

export function encapsulateMany(
  kem: KemContext,
  publicKeys: readonly Uint8Array[],
  coins?: readonly Uint8Array[],
): Encapsulation[] {
  const keys = checkBatch(kem, 'publicKey', publicKeys);
  const given = coins === undefined ? undefined : checkBatch(kem, 'coins', coins, keys.length);
  // A getter in `coins` has run since the keys were checked, and could have shrunk one.
  if (given) checkBatch(kem, 'publicKey', keys);
  const space = kem.workspace();
  const input: Input = [space.publicKeys, keys];
  return space.scratch.use([space.coins.all, space.sharedSecrets.all], () => {
    if (kem.badPoint) inChunks(space, Operation.checkPublicKeys, keys.length, [input]);
    const inputs: Input[] = [[space.coins, given], input];
    return inChunks(space, Operation.encapsulate, keys.length, inputs, (i) =>
      space.encapsulation(i),
    );
  });
}

export function decapsulateMany(
  kem: KemContext,
  cipherTexts: readonly Uint8Array[],
  secretKey: Uint8Array,
): Bytes[] {
  const items = checkBatch(kem, 'cipherText', cipherTexts);
  checkArgument(kem, 'secretKey', secretKey);
  const space = kem.workspace();
  const inputs: Input[] = [[space.cipherTexts, items]];
  const take = (index: number): Bytes => space.sharedSecrets.take(index);
  return space.scratch.use(
    [space.secretKeys.first, space.prepared, space.sharedSecrets.all],
    () => {
      if (kem.badPoint) inChunks(space, Operation.checkCipherTexts, items.length, inputs);
      space.secretKeys.put(secretKey);
      space.run(Operation.prepareSecretKey);
      return inChunks(space, Operation.decapsulatePrepared, items.length, inputs, take);
    },
  );
}
