/** How the command runs the files' engine. Its buffers are its own, so it can lend them. */
import type { PoolCipher, Speed } from '../../ts/age/payload.ts';
import type { Addon } from '../../ts/shared/addon.ts';
import { chooseBackend, type Runners } from '../../ts/shared/native.ts';

/** What native/addon/chunks.cc adds to each of the ciphers' backends. */
interface ChunkAddon extends Addon {
  readonly ciphers: Runners<{ chunks: PoolCipher }>;
}

export function fullSpeed(): Speed {
  const { engine: pool } = chooseBackend({
    runners: (addon) => (addon as ChunkAddon).ciphers,
    native: ({ chunks }): PoolCipher | undefined => chunks,
    wasm: () => undefined,
  });
  return { lend: true, pool };
}
