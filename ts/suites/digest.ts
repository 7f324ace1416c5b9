/** Noise's HASH and HKDF (revision 34, section 4.3), by the C that a board's sessions use too. */
import { type Engine, Operation, Region } from '../kem/engine.ts';
import { type Loaded, once } from '../shared/choose.ts';
import { AigisError } from '../shared/errors.ts';
import type { Bytes } from '../shared/types.ts';
import { HASH_BYTES, type NoiseHash } from './types.ts';

/** As native/arena/arena.h numbers them. */
export const Digest = { sha256: 0, sm3: 1 } as const;

/** Every handshake message of our KEMs fits. A longer input passes through in parts. */
const WINDOW_BYTES = 2048;

function viewsOf(engine: Engine): { engine: Engine; input: Bytes; results: Bytes[]; all: Bytes[] } {
  const at = (region: number, start: number, length: number): Bytes =>
    engine.arena.subarray(engine.offset(region) + start).subarray(0, length);
  const input = at(Region.secretKeys, 0, WINDOW_BYTES);
  const results = [0, 1, 2].map((i) => at(Region.sharedSecrets, HASH_BYTES * i, HASH_BYTES));
  return { engine, input, results, all: [input, ...results] };
}

export function noiseHash(load: () => Loaded<Engine>, id: number): NoiseHash {
  const views = once(() => viewsOf(load().engine));

  function run(operation: number, parts: Uint8Array[], outputs: Bytes[]): void {
    const { engine, input, results, all } = views();
    engine.scratch.use(all, () => {
      let filled = 0;
      for (let part of parts) {
        for (; filled + part.length > WINDOW_BYTES; filled = 0) {
          input.set(part.subarray(0, WINDOW_BYTES - filled), filled);
          engine.run(Operation.digestPart, id, WINDOW_BYTES);
          part = part.subarray(WINDOW_BYTES - filled);
        }
        input.set(part, filled);
        filled += part.length;
      }
      engine.run(operation, id, filled);
      for (const [i, output] of outputs.entries()) output.set(results[i] as Bytes);
    });
  }

  return {
    hash: (output, ...parts) => run(Operation.digest, parts, [output]),
    hkdf(chainingKey, input, ...outputs): void {
      if (HASH_BYTES + input.length > WINDOW_BYTES) {
        const message = `A shared secret must be at most ${WINDOW_BYTES - HASH_BYTES} bytes.`;
        throw new AigisError('INVALID_LENGTH', message);
      }
      run(outputs.length === 2 ? Operation.hkdf2 : Operation.hkdf3, [chainingKey, input], outputs);
    },
  };
}
