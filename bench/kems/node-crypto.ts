/** node:crypto as a contender. Its keys stay KeyObjects, so it pays for no import or export. */
import crypto, { type KeyObject } from 'node:crypto';
import { casesOf, drawnOperations, type Steps } from './cases.ts';
import type { Library } from './libraries.ts';

/** What Node 24 adds, which Node 20's types lack. */
interface MlKemCrypto {
  generateKeyPairSync(type: 'ml-kem-768'): crypto.KeyPairKeyObjectResult;
  encapsulate(key: KeyObject): { ciphertext: Uint8Array; sharedKey: Uint8Array };
  decapsulate(key: KeyObject, ciphertext: Uint8Array): Uint8Array;
}

/** Diffie–Hellman as a KEM: the ciphertext is a fresh public key. */
const x25519: Steps<KeyObject, KeyObject, KeyObject> = {
  keygen() {
    const { publicKey, privateKey } = crypto.generateKeyPairSync('x25519');
    return { publicKey, secretKey: privateKey };
  },
  encapsulate(publicKey) {
    const { publicKey: cipherText, secretKey } = x25519.keygen();
    return { cipherText, sharedSecret: x25519.decapsulate(publicKey, secretKey) };
  },
  decapsulate: (publicKey, privateKey) => crypto.diffieHellman({ publicKey, privateKey }),
};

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
  x25519: async () => casesOf('X25519', drawnOperations(x25519)),
  mlKem: async () => casesOf('ML-KEM-768', drawnOperations(mlKem)),
};
