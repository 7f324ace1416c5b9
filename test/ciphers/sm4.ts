/** SM4-GCM from other implementations: node:crypto's SM4, which has no GCM, and noble's GHASH. */
import { createCipheriv } from 'node:crypto';
import { GHASH } from '@noble/ciphers/_polyval.js';
import { BACKENDS, bytesOf, same } from './support.ts';

export function sm4GcmOnNode({ key, nonce, aad, plaintext }) {
  const counter = (value) => Buffer.concat([nonce, Buffer.of(0, 0, 0, value)]);
  const ecb = createCipheriv('sm4-ecb', key, null);
  const [hashKey, mask] = [Buffer.alloc(16), counter(1)].map((block) => ecb.update(block));
  const ciphertext = createCipheriv('sm4-ctr', key, counter(2)).update(plaintext);
  const lengths = Buffer.alloc(16);
  lengths.writeBigUInt64BE(BigInt(8 * aad.length), 0);
  lengths.writeBigUInt64BE(BigInt(8 * plaintext.length), 8);
  const hash = new GHASH(hashKey, plaintext.length);
  const sum = hash.update(new Uint8Array(aad)).update(ciphertext).update(lengths).digest();
  return Buffer.concat([ciphertext, sum.map((byte, i) => byte ^ mask[i])]);
}

/** Whether every backend gives those bytes for the input that `seed` picks, and takes them back. */
export function agreesOnRandomInput(seed) {
  const [aadLength, low, high] = bytesOf(`lengths ${seed}`, 3);
  const lengths = [16, 12, aadLength % 64, low + 256 * (high % 5)];
  const [key, nonce, aad, plaintext] = lengths.map((length, i) => bytesOf(`${seed} ${i}`, length));
  const sealed = sm4GcmOnNode({ key, nonce, aad, plaintext });
  return BACKENDS.every(({ api }) => {
    const { encrypt, decrypt } = api.sm4gcm(key, nonce, aad);
    return same(encrypt(plaintext), sealed) && same(decrypt(sealed), plaintext);
  });
}
