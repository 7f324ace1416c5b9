/** Records each secret array that the hybrid trades with its two halves, and finds it wiped. */
import { beforeEach, describe, expect, it, vi } from 'vitest';
import { aigis768X25519 as kem } from '../../ts/hybrid/web.ts';

const { secrets, cleaned, note } = vi.hoisted(() => {
  const secrets: Uint8Array[] = [];
  const note = (secret) => {
    secrets.push(secret);
    return secret;
  };
  return { secrets, note, cleaned: vi.fn() };
});

vi.mock('aigis-kem', async (original) => {
  const { aigis768: real } = await original();
  const noted = (result, field) => ({ ...result, [field]: note(result[field]) });
  const aigis768 = {
    keygen: (seed) => noted(real.keygen(note(seed)), 'secretKey'),
    encapsulate: (key, coins) => noted(real.encapsulate(key, note(coins)), 'sharedSecret'),
    decapsulate: (cipherText, key) => note(real.decapsulate(cipherText, note(key))),
    prepareSecretKey(key) {
      const { decapsulate } = real.prepareSecretKey(note(key));
      return { decapsulate: (cipherText) => note(decapsulate(cipherText)), clean: cleaned };
    },
  };
  return { aigis768 };
});

vi.mock('@noble/curves/ed25519.js', async (original) => {
  const { x25519: real } = await original();
  const x25519 = {
    getPublicKey: (scalar) => real.getPublicKey(note(scalar)),
    getSharedSecret: (scalar, point) => note(real.getSharedSecret(note(scalar), point)),
  };
  return { x25519 };
});

vi.mock('@noble/hashes/sha3.js', async (original) => {
  const real = await original();
  const noting = (hash) => (message, options) => note(hash(note(message), options));
  return { sha3_256: noting(real.sha3_256), shake256: noting(real.shake256) };
});

describe('the hybrid wipes its secrets', () => {
  const { publicKey, secretKey } = kem.keygen();
  const { cipherText } = kem.encapsulate(publicKey);

  function prepareAndClean() {
    const key = kem.prepareSecretKey(secretKey);
    key.decapsulate(cipherText);
    key.clean();
  }

  beforeEach(() => {
    secrets.length = 0;
    cleaned.mockClear();
  });

  it.each([
    ['keygen', () => kem.keygen(), 0],
    ['getPublicKey', () => kem.getPublicKey(secretKey), 0],
    ['encapsulate', () => kem.encapsulate(publicKey), 0],
    ['decapsulate', () => kem.decapsulate(cipherText, secretKey), 0],
    ['decapsulateMany', () => kem.decapsulateMany([cipherText], secretKey), 1],
    ['clean', prepareAndClean, 1],
  ])('after %s', (_, call, preparedKeys) => {
    call();
    expect(secrets.length).toBeGreaterThan(4);
    expect(secrets.filter((secret) => secret.some(Boolean))).toEqual([]);
    expect(cleaned).toHaveBeenCalledTimes(preparedKeys);
  });
});
