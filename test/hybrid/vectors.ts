/** Runs the exchanges of the hybrids' vectors. It imports nothing from Node, for pages. */
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import type { Kem } from 'aigis-kem';
import first from '../vectors/hybrid.json' with { type: 'json' };
import suites from '../vectors/suites.json' with { type: 'json' };

const ALL = [
  ...first.hybrid.map((vector) => ({ kem: 'Aigis768-X25519', ...vector })),
  ...suites.hybrid,
];

export const vectorsOf = (name: string) =>
  ALL.flatMap(({ kem, ...vector }) => (kem === name ? [vector] : []));

const digest = (bytes: Uint8Array) => bytesToHex(sha256(bytes));

/** The same four calls, made singly, through prepared keys, and as batches. */
const routes = (kem: Kem) => [
  kem,
  {
    keygen: (secretKey) => ({ secretKey, publicKey: kem.prepareSecretKey(secretKey).publicKey }),
    encapsulate: (publicKey, coins) => kem.preparePublicKey(publicKey).encapsulate(coins),
    decapsulate: (cipherText, secretKey) => kem.prepareSecretKey(secretKey).decapsulate(cipherText),
  },
  {
    keygen: (seed) => kem.keygenMany([seed])[0],
    encapsulate: (publicKey, coins) => kem.encapsulateMany([publicKey], [coins])[0],
    decapsulate: (cipherText, secretKey) => kem.decapsulateMany([cipherText], secretKey)[0],
  },
];

export const expectedExchanges = (name: string) =>
  [1, 2, 3].flatMap(() =>
    vectorsOf(name).map((vector) => ({ ...vector, decapsulated: vector.sharedSecret })),
  );

export function runExchanges(kem: Kem) {
  return routes(kem).flatMap(({ keygen, encapsulate, decapsulate }) =>
    vectorsOf(kem.name).map(({ seed, coins }) => {
      const { publicKey, secretKey } = keygen(hexToBytes(seed));
      const { cipherText, sharedSecret } = encapsulate(publicKey, hexToBytes(coins));
      return {
        seed: bytesToHex(secretKey),
        coins,
        publicKeySha256: digest(publicKey),
        cipherTextSha256: digest(cipherText),
        sharedSecret: bytesToHex(sharedSecret),
        decapsulated: bytesToHex(decapsulate(cipherText, secretKey)),
      };
    }),
  );
}
