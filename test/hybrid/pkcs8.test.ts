import { expect, it, vi } from 'vitest';
import { aigis768X25519 } from '../../ts/hybrid/index.ts';
import { EXPECTED_EXCHANGES, runExchanges } from './vectors.ts';

const imported = vi.hoisted(() => []);

// Node 24 and later refuse a secret JWK that lacks its public half.
vi.mock('node:crypto', async (original) => {
  const crypto = await original();
  const createPrivateKey = (input) => {
    if (input.format === 'jwk') throw new Error('Invalid JWK OKP key');
    imported.push(input.key);
    return crypto.createPrivateKey(input);
  };
  return { ...crypto, createPrivateKey };
});

it('imports X25519 keys as PKCS#8 where a bare JWK is refused, and wipes the encoding', () => {
  expect(runExchanges(aigis768X25519)).toEqual(EXPECTED_EXCHANGES);
  expect(imported.length).toBeGreaterThan(0);
  expect(imported.filter((key) => key.some(Boolean))).toEqual([]);
});
