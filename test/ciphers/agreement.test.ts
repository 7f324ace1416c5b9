/** Every backend against known answers and other implementations. */

import { createCipheriv, createHash } from 'node:crypto';
import { gcm, gcmsiv } from '@noble/ciphers/aes.js';
import { chacha20, chacha20poly1305 } from '@noble/ciphers/chacha.js';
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

/** The references' bytes. Each of these ciphers XORs a keystream, so any ciphertext can be chosen. */
const REFERENCES = {
  chacha20poly1305: (inputs) => nodeEncrypt('chacha20poly1305', inputs),
  xsalsa20poly1305: ({ key, nonce, plaintext }) => xsalsa20poly1305(key, nonce).encrypt(plaintext),
  gcm: (inputs) => nodeEncrypt('gcm', inputs),
  sm4gcm: sm4GcmOnNode,
};

function expectAgreementOn(cipher, inputs, ciphertext) {
  const start = cipher === 'xsalsa20poly1305' ? 16 : 0;
  const twice = REFERENCES[cipher]({ ...inputs, plaintext: ciphertext });
  const chosen = { ...inputs, plaintext: twice.subarray(start, start + ciphertext.length) };
  const sealed = encryptEverywhere(cipher, chosen);
  expect(same(sealed.subarray(start, start + ciphertext.length), ciphertext)).toBe(true);
  expect(hex(sealed)).toBe(hex(REFERENCES[cipher](chosen)));
}

/** A block, and lengths that end on each kernel of Poly1305 and of GHASH. */
const EDGE_LENGTHS = [16, 128, 512, 768, 1024];

it.each(Object.keys(REFERENCES))('%s hashes ciphertexts with the longest carries', (cipher) => {
  const patterns = ['00', 'ff', '00000080', 'ffffff7f', 'ffffffff00000000', '00000000ffffffff'];
  for (const length of EDGE_LENGTHS) {
    for (const [i, pattern] of patterns.entries()) {
      const inputs = sample(variantOf(cipher), length + i);
      expectAgreementOn(cipher, inputs, Buffer.alloc(length, pattern, 'hex'));
    }
  }
});

it.each([
  ['chacha20poly1305', chacha20],
  ['xsalsa20poly1305', xsalsa20],
])('%s reduces a sum that ends at the edge of a word or of the modulus', (cipher, stream) => {
  const p = 2n ** 130n - 5n;
  const power = (x, n) => (n ? (power((x * x) % p, n >> 1n) * (n & 1n ? x : 1n)) % p : 1n);
  const numberOf = (bytes) => BigInt(`0x${hex(bytes.toReversed())}`);
  const sums = [0n, 1n, 4n, 5n, 2n ** 64n - 1n, 2n ** 64n, 2n ** 128n - 1n, 2n ** 128n, p - 1n];

  /** Ones, then the block that brings the text's sum to `sum`. One key in four has such a block. */
  function steer(length, sum, seed) {
    const inputs = sample(variantOf(cipher), seed, 0);
    const keystream = stream(inputs.key, inputs.nonce, new Uint8Array(16));
    const r = numberOf(keystream) & 0x0ffffffc0ffffffc0ffffffc0fffffffn;
    let before = 0n;
    for (let at = 16; at < length; at += 16) before = ((before + 2n ** 129n - 1n) * r) % p;
    const block = (sum * power(r, p - 2n) + p - before) % p;
    if (block >> 128n !== 1n) return false;
    const last = Buffer.from(block.toString(16).slice(1), 'hex').reverse();
    expectAgreementOn(cipher, inputs, Buffer.concat([Buffer.alloc(length - 16, 0xff), last]));
    return true;
  }

  for (const length of EDGE_LENGTHS) {
    // No lone block has a product of 0.
    for (const sum of sums.slice(length === 16 ? 1 : 0)) {
      expect(Array.from({ length: 100 }).some((_, seed) => steer(length, sum, seed))).toBe(true);
    }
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
