/** node:crypto as a contender. Its keys stay KeyObjects, so it pays for no import or export. */
import crypto, { type KeyObject } from 'node:crypto';
import { asKem, casesOf, drawnOperations, type Steps } from './cases.ts';
import type { Library } from './libraries.ts';

/** What Node 24 adds, which Node 20's types lack. */
interface MlKemCrypto {
  generateKeyPairSync(type: 'ml-kem-768'): crypto.KeyPairKeyObjectResult;
  encapsulate(key: KeyObject): { ciphertext: Uint8Array; sharedKey: Uint8Array };
  decapsulate(key: KeyObject, ciphertext: Uint8Array): Uint8Array;
}

const diffieHellman = (
  generate: () => crypto.KeyPairKeyObjectResult,
): Steps<KeyObject, KeyObject, KeyObject> =>
  asKem(generate, (publicKey, privateKey) => crypto.diffieHellman({ publicKey, privateKey }));

const x25519 = diffieHellman(() => crypto.generateKeyPairSync('x25519'));
/** This takes a quarter less time than `createECDH`. */
const sm2 = diffieHellman(() => crypto.generateKeyPairSync('ec', { namedCurve: 'SM2' }));

const node24 = crypto as unknown as MlKemCrypto;

const mlKem: Steps<KeyObject, KeyObject> = {
  keygen() {
    const { publicKey, privateKey } = node24.generateKeyPairSync('ml-kem-768');
    return { publicKey, secretKey: privateKey };
  },
  encapsulate(publicKey) {
    const { ciphertext, sharedKey } = node24.encapsulate(publicKey);
    return { cipherText: ciphertext, sharedSecret: sharedKey };
  },
  decapsulate: (cipherText, secretKey) => node24.decapsulate(secretKey, cipherText),
};

export const NODE_LIBRARIES: Record<string, Library> = {
  curves: async () => [
    ...casesOf('X25519', drawnOperations(x25519)),
    ...casesOf('SM2', drawnOperations(sm2)),
  ],
  mlKem: async () => casesOf('ML-KEM-768', drawnOperations(mlKem)),
};
