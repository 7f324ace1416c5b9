/** Searches what each engine keeps: the addon's arena, and the whole of WebAssembly's memory. */

import { createHash } from 'node:crypto';
import { x25519 } from '@noble/curves/ed25519.js';
import { describe, expect, it, vi } from 'vitest';
import { HAS_VECTOR, VECTOR } from '../../scripts/shared/cpu.ts';
import hybridModule from '../../ts/generated/hybrid-wasm.ts';
import kemModule from '../../ts/generated/kem-wasm.ts';
import { createHybrid } from '../../ts/hybrid/kem.ts';
import { addonEngine } from '../../ts/kem/addon-engine.ts';
import { createApi } from '../../ts/kem/api.ts';
import { wasmEngine } from '../../ts/kem/wasm-engine.ts';
import { loadAddon } from '../../ts/shared/addon.ts';
import { internalOf } from '../../ts/shared/internal.ts';
import { bytesOf, hex } from '../support/bytes.ts';
import { messageOf } from '../support/failure.ts';
import { flipped } from '../support/vectors.ts';
import { arraysMadeBy } from './arrays.ts';
import { exchange } from './support.ts';

const nativeEngine = (runner = 'runPortable') => addonEngine(loadAddon()[runner], loadAddon());

/** H and G, as docs/formats.md gives them. */
function hash(kem, length, ...parts) {
  const digest = (name, ...data) => createHash(name).update(Buffer.concat(data)).digest();
  if (!kem.name.endsWith('SM3')) return digest(`sha3-${8 * length}`, ...parts);
  const blocks = [0, 1].map((counter) => digest('sm3', Buffer.of(0, 0, 0, counter), ...parts));
  return Buffer.concat(blocks, length);
}

/** Every secret of an exchange, the inner ones too. */
function secretsOf(kem, { seed, coins, secretKey, sharedSecret }) {
  const m = hash(kem, 32, coins);
  const keyHash = secretKey.subarray(-64, -32);
  return {
    seed,
    coins,
    sharedSecret,
    m,
    s: secretKey.subarray(0, -64 - kem.lengths.publicKey),
    sigma: hash(kem, 64, seed.subarray(0, 32)).subarray(32),
    w: hash(kem, kem.name.startsWith('AKCN') ? 64 : 32, m, keyHash),
  };
}

/** The names of the secrets that have one of their 8-byte pieces, a Keccak lane, in `memory`. */
function found(memory, secrets) {
  const words = new Set(new BigUint64Array(memory.buffer, 0, memory.length >> 3));
  const pieces = (secret) => [...new BigUint64Array(Uint8Array.from(secret).buffer)];
  return Object.keys(secrets).filter((name) => pieces(secrets[name]).some((x) => words.has(x)));
}

function secretKeyCalls(kem, secretKey, cipherText) {
  return {
    getPublicKey: () => kem.getPublicKey(secretKey),
    decapsulate: () => kem.decapsulate(cipherText, secretKey),
    prepareSecretKey: () => kem.prepareSecretKey(secretKey),
    'prepared decapsulate': () => kem.prepareSecretKey(secretKey).decapsulate(cipherText),
    decapsulateMany: () => kem.decapsulateMany(Array(17).fill(cipherText), secretKey),
  };
}

function everyCall(kem, { seed, coins, publicKey, secretKey, cipherText }) {
  const many = (item) => Array(17).fill(item);
  return {
    keygen: () => kem.keygen(seed),
    keygenMany: () => kem.keygenMany(many(seed)),
    encapsulate: () => kem.encapsulate(publicKey, coins),
    'prepared encapsulate': () => kem.preparePublicKey(publicKey).encapsulate(coins),
    encapsulateMany: () => kem.encapsulateMany(many(publicKey), many(coins)),
    ...secretKeyCalls(kem, secretKey, cipherText),
  };
}

describe.each([
  ['the arena', nativeEngine()],
  ['WebAssembly memory', wasmEngine(kemModule)],
])('%s', (name, engine) => {
  const { kems, aigis768 } = createApi(() => ({ name, reason: '', engine }));
  const memory = new Uint8Array(engine.arena.buffer);
  const size = memory.length;

  it('would show a secret that was left behind', () => {
    const secrets = secretsOf(aigis768, exchange(aigis768));
    engine.arena.set(secrets.m.subarray(8, 16));
    expect(found(memory, secrets)).toEqual(['m']);
    engine.arena.fill(0);
  });

  it.each(kems)('holds no secret after any call of $name, even one that throws', (kem) => {
    const made = exchange(kem);
    const { secretKey, cipherText } = made;
    const secrets = secretsOf(kem, made);
    for (const [method, call] of Object.entries(everyCall(kem, made))) {
      call();
      expect(found(memory, secrets), method).toEqual([]);
    }
    const damaged = flipped(secretKey, secretKey.length - 40);
    for (const [method, call] of Object.entries(secretKeyCalls(kem, damaged, cipherText))) {
      messageOf('INVALID_SECRET_KEY', call);
      expect(found(memory, secrets), `${method}, throwing`).toEqual([]);
    }
  });

  // A search knows only some of a secret's forms. This finds a trace in any form.
  it.each(kems)('is the same after two secret keys of $name with one public key', (kem) => {
    const { publicKey, secretKey, cipherText } = exchange(kem);
    const other = kem.keygen(bytesOf('other', 64)).secretKey;
    other.set(
      secretKey.subarray(-64 - publicKey.length, -32),
      other.length - 64 - publicKey.length,
    );
    const [first, second] = [secretKey, other].map((key) => secretKeyCalls(kem, key, cipherText));
    for (const method of Object.keys(first)) {
      const before = memory.slice();
      first[method]();
      const after = Buffer.from(memory);
      memory.set(before);
      second[method]();
      const firstDifference = after.findIndex((byte, i) => byte !== memory[i]);
      expect(firstDifference, method).toBe(-1);
    }
  });

  it('holds no secret when the backend itself fails', () => {
    const made = exchange(aigis768);
    const { run } = engine;
    const failing = vi.spyOn(engine, 'run').mockImplementation((...args) => run(...args) + 2);
    messageOf('BACKEND_UNAVAILABLE', () => aigis768.keygen(made.seed));
    messageOf('BACKEND_UNAVAILABLE', () =>
      aigis768.encapsulateMany([made.publicKey], [made.coins]),
    );
    failing.mockRestore();
    expect(found(memory, secretsOf(aigis768, made))).toEqual([]);
  });

  it('never grows', () => {
    for (const kem of kems) kem.keygenMany(40);
    expect(engine.arena.buffer.byteLength).toBe(size);
  });
});

describe.each([
  ['portable', nativeEngine()],
  ...(HAS_VECTOR ? [[VECTOR.name, nativeEngine(VECTOR.runner)]] : []),
  ['wasm-simd', wasmEngine(hybridModule)],
])('the hybrid on %s', (name, engine) => {
  const kem = createHybrid('Aigis768-X25519', () => ({ name, reason: '', engine }));
  const { aigis768 } = createApi(() => ({ engine: nativeEngine() }));
  const memory = new Uint8Array(engine.arena.buffer);
  const made = exchange(kem);

  const seeds = createHash('shake256', { outputLength: 96 })
    .update('aigis768-x25519')
    .update(made.seed)
    .digest();
  const [seed, scalar, coins] = [
    seeds.subarray(0, 64),
    seeds.subarray(64),
    made.coins.subarray(0, 32),
  ];
  const pair = aigis768.keygen(seed);
  const secrets = {
    ...secretsOf(aigis768, {
      seed,
      coins,
      ...pair,
      ...aigis768.encapsulate(pair.publicKey, coins),
    }),
    scalar,
    ephemeral: made.coins.subarray(32),
    curveSecret: x25519.getSharedSecret(scalar, made.cipherText.subarray(-32)),
    hybridKey: made.secretKey,
    hybridSecret: made.sharedSecret,
  };

  it('holds no secret of either half after any call', () => {
    for (const [method, call] of Object.entries(everyCall(kem, made))) {
      call();
      expect(found(memory, secrets), method).toEqual([]);
    }
  });

  it('holds none after a low-order point is refused', () => {
    const [publicKey, cipherText] = [made.publicKey, made.cipherText].map((whole) =>
      whole.slice().fill(0, -32),
    );
    for (const [method, call] of Object.entries(
      everyCall(kem, { ...made, publicKey, cipherText }),
    )) {
      if (!method.includes('capsulate')) continue;
      messageOf(method.includes('decaps') ? 'INVALID_CIPHERTEXT' : 'INVALID_PUBLIC_KEY', call);
      expect(found(memory, secrets), method).toEqual([]);
    }
  });

  // This finds a trace in any form, such as the limbs of a field element.
  it('is the same after two prepared keys decapsulate', () => {
    const keys = ['a', 'b'].map((label) => kem.prepareSecretKey(bytesOf(label, 32)));
    const before = memory.slice();
    const states = keys.map((key) => {
      memory.set(before);
      key.decapsulate(made.cipherText);
      return Buffer.from(memory);
    });
    expect(states[0].findIndex((byte, i) => byte !== states[1][i])).toBe(-1);
  });

  it.each([32, 1000])(
    "holds neither a secret of %i bytes nor its key after seal's SHAKE",
    (size) => {
      const secret = bytesOf('sealing secret', size);
      const key = internalOf(kem).kdf(new Uint8Array(16), secret);
      expect(found(memory, { key, secret })).toEqual([]);
    },
  );
});

it('wipes the results of a batch that fails part-way', () => {
  const engine = nativeEngine();
  const { aigis768 } = createApi(() => ({ engine }));
  const { run } = engine;
  vi.spyOn(engine, 'run').mockImplementationOnce(run).mockReturnValue(2);
  const copies = arraysMadeBy(() =>
    messageOf('BACKEND_UNAVAILABLE', () => aigis768.keygenMany(17)),
  );
  expect(copies).toHaveLength(32);
  expect(hex(copies)).toMatch(/^[0 ]+$/);
});

it('clean() zeroes the expanded key', () => {
  const { aigis768 } = createApi(() => ({ name: '', reason: '', engine: nativeEngine() }));
  const { secretKey } = exchange(aigis768);
  let prepared = {};
  const copies = arraysMadeBy(() => {
    prepared = aigis768.prepareSecretKey(secretKey);
  });
  const hidden = copies.filter((copy) => copy !== prepared.publicKey);
  expect(hex(hidden)).toContain(hex(secretKey.subarray(-32)));
  prepared.clean();
  expect(hex(hidden)).toMatch(/^0+$/);
});
