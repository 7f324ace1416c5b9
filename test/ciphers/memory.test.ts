/** What the ciphers leave in memory, and what they do when it changes under them. */
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { addonEngine } from '../../dist/ts/ciphers/addon-engine.js';
import { aead } from '../../dist/ts/ciphers/api.js';
import * as table from '../../dist/ts/ciphers/table.js';
import { wasmEngine } from '../../dist/ts/ciphers/wasm-engine.js';
import { loadAddon } from '../../ts/shared/addon.ts';
import { expectFailure } from '../support/failure.ts';
import { BACKENDS, same, sample, VARIANTS } from './support.ts';

const moduleOf = (name) => new WebAssembly.Module(readFileSync(`wasm/generated/${name}.wasm`));

afterEach(() => vi.restoreAllMocks());

describe.each(VARIANTS)('$cipher with a key of $keyLength', (variant) => {
  const row = Object.values(table).find(({ id }) => id === variant.id);
  const cipherOn = (engine, { key, nonce, aad }) => aead(row, () => ({ engine }))(key, nonce, aad);

  it.each([
    [1, 0],
    [1, 500],
    [700, 3],
    [300_000, 70_000],
  ])(
    'leaves the memory of its module as it found it, after %i bytes and %i of aad',
    (length, aadLength) => {
      const engine = wasmEngine(moduleOf(variant.family));
      const memory = new Uint8Array(engine.parameters.buffer);
      const fresh = memory.slice();
      const inputs = sample(variant, length, aadLength);
      const { encrypt, decrypt } = cipherOn(engine, inputs);
      const sealed = encrypt(inputs.plaintext);
      expect(same(memory, fresh)).toBe(true);
      decrypt(sealed);
      expect(same(memory, fresh)).toBe(true);
      expectFailure(() => decrypt(sealed.with(0, sealed[0] ^ 1)), 'DECRYPTION_FAILED');
      expect(same(memory, fresh)).toBe(true);
      expect(memory.length).toBe(2 ** 16);
    },
  );

  it.each(
    [
      ['WebAssembly', () => wasmEngine(moduleOf(variant.family))],
      ['the addon', () => addonEngine(loadAddon().ciphers.runPortable)],
    ].flatMap((row) => [60, 5000].map((length) => [length, ...row])),
  )(
    'wipes its copies of the key and of a refused message of %i bytes, in %s',
    (length, _, load) => {
      const engine = load();
      const run = vi.spyOn(engine, 'run');
      const inputs = sample(variant, length, 30);
      const memory = new Uint8Array(engine.parameters.buffer);
      const fresh = memory.slice();
      const { encrypt, decrypt, clean } = cipherOn(engine, inputs);
      const sealed = encrypt(inputs.plaintext);
      expect(same(memory, fresh)).toBe(true);
      expectFailure(() => decrypt(sealed.with(50, sealed[50] ^ 1)), 'DECRYPTION_FAILED');
      expect(same(memory, fresh)).toBe(true);
      expect(run.mock.lastCall[0].data).toEqual(new Uint8Array(length));

      const set = vi.spyOn(engine.parameters, 'set');
      decrypt(sealed);
      const [ownCopy] = set.mock.calls[0];
      expect(same(ownCopy.subarray(0, variant.keyLength), inputs.key)).toBe(true);
      clean();
      expect(ownCopy.some(Boolean)).toBe(false);
    },
  );
});

/** Calls `attempt` until it has had both outcomes often, while a thread flips a bit of `bytes`. */
async function whileFlipping(bytes, attempt) {
  const flip = `const bytes = require('node:worker_threads').workerData;
    for (;;) Atomics.xor(bytes, 100, 1);`;
  const worker = new Worker(flip, { eval: true, workerData: bytes });
  try {
    await once(worker, 'online');
    const seen = [0, 0];
    while (Math.min(...seen) < 10) seen[Number(attempt())]++;
  } finally {
    await worker.terminate();
  }
}

function shared(bytes) {
  const copy = new Uint8Array(new SharedArrayBuffer(bytes.length));
  copy.set(bytes);
  return copy;
}

describe.each(BACKENDS)('a SharedArrayBuffer that keeps changing, on $name', ({ api }) => {
  it('never decrypts to anything but what was authenticated', async () => {
    const { key, nonce, plaintext } = sample(VARIANTS[0], 70_000);
    const { encrypt, decrypt } = api.chacha20poly1305(key, nonce);
    const sealed = shared(encrypt(plaintext));
    await whileFlipping(sealed, () => {
      try {
        expect(same(decrypt(sealed), plaintext)).toBe(true);
        return true;
      } catch (error) {
        if (error.code === 'DECRYPTION_FAILED') return false;
        throw error;
      }
    });
  });

  it('gives GCM-SIV, which reads its plaintext twice, a message that decrypts', async () => {
    const { key, nonce, plaintext } = sample(VARIANTS[4], 4000);
    const changing = shared(plaintext);
    await whileFlipping(changing, () => {
      const { encrypt, decrypt } = api.gcmsiv(key, nonce);
      return same(decrypt(encrypt(changing)), plaintext);
    });
  });
});
