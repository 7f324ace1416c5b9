import { HAS_VECTOR, VECTOR } from '../../scripts/shared/cpu.ts';
import { loadCiphers } from '../../scripts/shared/load-ciphers.ts';
import { bytesOf as alignedBytesOf } from '../support/bytes.ts';

const names = ['wasm-simd', 'portable', ...(HAS_VECTOR ? [VECTOR.name] : [])];
export const BACKENDS = [];
for (const name of names) BACKENDS.push({ name, api: await loadCiphers(name) });

/** Each cipher at each key size. `id` is its number in C, and `family` its own module. */
export const VARIANTS = [
  { id: 0, cipher: 'chacha20poly1305', family: 'chacha', keyLength: 32, nonceLength: 12 },
  { id: 1, cipher: 'xsalsa20poly1305', family: 'salsa', keyLength: 32, nonceLength: 24 },
  { id: 2, cipher: 'gcm', family: 'aes', keyLength: 16, nonceLength: 12 },
  { id: 2, cipher: 'gcm', family: 'aes', keyLength: 32, nonceLength: 12 },
  { id: 3, cipher: 'gcmsiv', family: 'aes', keyLength: 16, nonceLength: 12 },
  { id: 3, cipher: 'gcmsiv', family: 'aes', keyLength: 32, nonceLength: 12 },
  { id: 5, cipher: 'sm4gcm', family: 'sm4', keyLength: 16, nonceLength: 12 },
  { id: 4, cipher: 'kuznyechikMgm', family: 'kuznyechik', keyLength: 32, nonceLength: 16 },
];

export const variantOf = (name) => VARIANTS.find(({ cipher }) => cipher === name);

export const same = (a, b) => Buffer.compare(a, b) === 0;

/** SHAKE128 of the label, as a view at an odd offset. */
export function bytesOf(label, length) {
  const buffer = new Uint8Array(length + 16);
  const offset = 1 + 2 * (length % 7);
  if (length) buffer.set(alignedBytesOf(label, length), offset);
  return buffer.subarray(offset, offset + length);
}

export function sample(
  { cipher, keyLength, nonceLength },
  length,
  aadLength = (7 * length + 1) % 300,
) {
  const nonce = bytesOf(`nonce ${length}`, nonceLength);
  if (cipher === 'kuznyechikMgm') nonce[0] &= 0x7f;
  return {
    key: bytesOf(`key ${length}`, keyLength),
    nonce,
    aad: cipher === 'xsalsa20poly1305' ? undefined : bytesOf(`aad ${length}`, aadLength),
    plaintext: bytesOf(`plaintext ${length}`, length),
  };
}

/** The samples that are compared with other implementations, as [length, aad's length]. */
export const SWEEPS = {
  'every length from 0 to 1,100': Array.from({ length: 1101 }, (_, length) => [length]),
  'the edges of the WebAssembly window': [32767, 32768, 32769, 32800, 65536, 65601].map((n) => [
    n,
    n,
  ]),
  '10 MB': [[10_000_000, 100_001]],
};
