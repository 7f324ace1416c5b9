/** Every backend against known answers and other implementations. */

import { createCipheriv, createHash } from 'node:crypto';
import { gcm, gcmsiv } from '@noble/ciphers/aes.js';
import { chacha20poly1305 } from '@noble/ciphers/chacha.js';
import { xsalsa20, xsalsa20poly1305 } from '@noble/ciphers/salsa.js';
import { expect, it } from 'vitest';
import { describeWith } from '../../scripts/shared/suite.ts';
import { hex } from '../support/bytes.ts';
import vectors from '../vectors/ciphers.json' with { type: 'json' };
import { agreesOnRandomInput, sm4GcmOnNode } from './sm4.ts';
import { BACKENDS, SWEEPS, same, sample, VARIANTS, variantOf } from './support.ts';

const NOBLE = { chacha20poly1305, xsalsa20poly1305, gcm, gcmsiv };

function nodeEncrypt(cipher, { key, nonce, aad, plaintext }) {
  const name = cipher === 'gcm' ? `aes-${8 * key.length}-gcm` : 'chacha20-poly1305';
  const state = createCipheriv(name, key, nonce, { authTagLength: 16 }).setAAD(aad);
  return Buffer.concat([state.update(plaintext), state.final(), state.getAuthTag()]);
}

/** Encrypts and decrypts on every backend, and gives the bytes that they agree on. */
function encryptEverywhere(cipher, { key, nonce, aad, plaintext }) {
  let agreed: Uint8Array | undefined;
  for (const { name, api } of BACKENDS) {
    const { encrypt, decrypt } = api[cipher](key, nonce, aad);
    const sealed = encrypt(plaintext);
    agreed ??= sealed;
    const where = `${name} at ${plaintext.length} bytes`;
    expect(same(sealed, agreed), where).toBe(true);
    const shifted = Buffer.concat([Buffer.alloc(3), sealed]).subarray(3);
    expect(same(decrypt(shifted), plaintext), where).toBe(true);
  }
  return agreed;
}

it.each(BACKENDS)('runs on $name when asked to', ({ name, api }) => {
  expect(api.backend().name).toBe(name);
});

it.each(vectors.knownAnswers)('gives $name', ({ cipher, cases }) => {
  expect(cases.length).toBeGreaterThan(0);
  for (const { sealed, ...fields } of cases) {
    const inputs = Object.entries(fields).map(([name, text]) => [name, Buffer.from(text, 'hex')]);
    expect(hex(encryptEverywhere(cipher, Object.fromEntries(inputs)))).toBe(sealed);
  }
});

it('reduces a Poly1305 sum that ends at or just above its modulus', () => {
  const p = 2n ** 130n - 5n;
  const power = (x, n) => (n ? (power((x * x) % p, n >> 1n) * (n & 1n ? x : 1n)) % p : 1n);
  let tested = 0;
  for (let seed = 0; tested < 8; seed++) {
    const { key, nonce } = sample(VARIANTS[1], seed);
    const stream = xsalsa20(key, nonce, new Uint8Array(48));
    const r =
      BigInt(`0x${hex(stream.slice(0, 16).reverse())}`) & 0x0ffffffc0ffffffc0ffffffc0fffffffn;
    // One block of ciphertext, with its 2^128, whose product with r is from 1 to 4.
    const block = (BigInt(1 + (tested % 4)) * power(r, p - 2n)) % p;
    if (block >> 128n !== 1n) continue;
    const ciphertext = Buffer.from(block.toString(16).slice(1), 'hex').reverse();
    const plaintext = ciphertext.map((byte, i) => byte ^ stream[32 + i]);
    const sealed = encryptEverywhere('xsalsa20poly1305', { key, nonce, plaintext });
    expect(hex(sealed)).toBe(hex(xsalsa20poly1305(key, nonce).encrypt(plaintext)));
    tested++;
  }
});

it('gives the SM4 of node:crypto on random inputs', () => {
  for (let seed = 0; seed < 300; seed++)
    expect(agreesOnRandomInput(seed), `seed ${seed}`).toBe(true);
});

function testSweep([sweep, sizes]) {
  it.each(VARIANTS.filter(({ cipher }) => cipher in NOBLE))(
    '$cipher with a key of $keyLength agrees with noble and node:crypto',
    (variant) => {
      const { cipher } = variant;
      for (const size of sizes) {
        const inputs = sample(variant, ...size);
        const sealed = encryptEverywhere(cipher, inputs);
        const theirs = NOBLE[cipher](inputs.key, inputs.nonce, inputs.aad).encrypt(
          inputs.plaintext,
        );
        expect(same(sealed, theirs), `noble at ${size}`).toBe(true);
        if (cipher === 'gcm' || cipher === 'chacha20poly1305') {
          expect(same(sealed, nodeEncrypt(cipher, inputs)), `Node at ${size}`).toBe(true);
        }
      }
    },
  );

  it('sm4gcm agrees with node:crypto', () => {
    for (const size of sizes) {
      const inputs = sample(variantOf('sm4gcm'), ...size);
      expect(same(encryptEverywhere('sm4gcm', inputs), sm4GcmOnNode(inputs)), `at ${size}`).toBe(
        true,
      );
    }
  });

  it('kuznyechikMgm agrees with the Rust crates', () => {
    const hash = createHash('sha256');
    for (const size of sizes) {
      hash.update(encryptEverywhere('kuznyechikMgm', sample(variantOf('kuznyechikMgm'), ...size)));
    }
    expect(hash.digest('hex')).toBe(vectors.mgmSweeps.digests[sweep]);
  });
}

for (const sweep of Object.entries(SWEEPS)) {
  const needs = sweep[0].includes('window') ? [] : ['time'];
  describeWith(needs, `at ${sweep[0]}`, () => testSweep(sweep));
}
