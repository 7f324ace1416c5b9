import { backend } from 'aigis-kem';
import { allKems } from '../ts/keys/lookup.ts';
import { defineCommand } from './command.ts';
import { table } from './table.ts';

export const info = defineCommand({
  name: 'info',
  summary: 'Show the backend, why it was chosen, and the KEMs',
  flags: {},
  examples: ['aigis-kem info', 'AIGIS_KEM_BACKEND=wasm-simd aigis-kem info --json'],
  run(_flags, print) {
    const { name, reason } = backend();
    const kems = allKems().map((kem) => {
      const { publicKey, secretKey, cipherText } = kem.lengths;
      return { name: kem.name, publicKey, secretKey, cipherText };
    });
    const sizes = table([
      ['KEM (bytes)', 'public key', 'secret key', 'ciphertext'],
      ...kems.map((kem) => Object.values(kem)),
    ]);
    print({ backend: name, reason, kems }, `Backend: ${name}\nReason: ${reason}\n\n${sizes}`);
  },
});
