import { aigis768 } from 'aigis-kem';
import { expect, it, vi } from 'vitest';
import { open, seal } from '../../ts/seal.ts';

const { secrets, ciphers } = vi.hoisted(() => ({ secrets: [], ciphers: [] }));

vi.mock('aigis-kem/ciphers', async (original) => {
  const real = await original();
  const chacha20poly1305 = (key, nonce, aad) => {
    secrets.push(key);
    ciphers.push(real.chacha20poly1305(key, nonce, aad));
    return ciphers.at(-1);
  };
  return { chacha20poly1305 };
});

it('wipes the shared secret and the message key, whether or not the message opens', () => {
  const kem = { ...aigis768 };
  const [sent, received] = [vi.spyOn(kem, 'encapsulate'), vi.spyOn(kem, 'decapsulate')];
  const { publicKey, secretKey } = kem.keygen();
  const sealed = seal(kem, publicKey, new Uint8Array(5));
  open(kem, secretKey, sealed);
  expect(() => open(kem, secretKey, sealed, Uint8Array.of(1))).toThrow('does not open');
  secrets.push(
    sent.mock.results[0].value.sharedSecret,
    ...received.mock.results.map(({ value }) => value),
  );
  expect(secrets).toEqual(Array(6).fill(new Uint8Array(32)));
  for (const cipher of ciphers) expect(() => cipher.decrypt(sealed)).toThrow('wiped');
});
