/** The libraries that run in both Node and a browser. Each loads only when asked for. */
import type { Kem } from 'aigis-kem';
import {
  aigisOperations,
  asKem,
  type Case,
  casesOf,
  drawnOperations,
  seededOperations,
} from './cases.ts';

/** Gives a library's cases, with ids that still lack the library's name. */
export type Library = () => Promise<Case[]>;

export function aigisCases(kems: readonly Kem[]): Case[] {
  return kems.flatMap((kem) => casesOf(kem.name, aigisOperations(kem)));
}

export const LIBRARIES: Record<string, Library> = {
  async aigis() {
    const { backend, kems } = await import('aigis-kem');
    const { aigis768X25519, aigis1024X25519, aigis768Sm2 } = await import('aigis-kem/hybrid');
    backend(); // Fails here, not in mid-run, if the forced backend cannot load.
    return aigisCases([...kems, aigis768X25519, aigis1024X25519, aigis768Sm2]);
  },

  async noble() {
    const { ml_kem768 } = await import('@noble/post-quantum/ml-kem.js');
    const { ml_kem768_x25519 } = await import('@noble/post-quantum/hybrid.js');
    return [
      ...casesOf('ML-KEM-768', seededOperations(ml_kem768)),
      ...casesOf('X-Wing', drawnOperations(ml_kem768_x25519)),
    ];
  },

  async libsodium() {
    const { default: sodium } = await import('libsodium-wrappers');
    await sodium.ready;
    const operations = drawnOperations({
      keygen: () => {
        const { publicKey, privateKey } = sodium.crypto_kem_xwing_keypair();
        return { publicKey, secretKey: privateKey };
      },
      encapsulate: (publicKey: Uint8Array) => {
        const { ciphertext, sharedSecret } = sodium.crypto_kem_xwing_enc(publicKey);
        return { cipherText: ciphertext, sharedSecret };
      },
      decapsulate: (cipherText, secretKey) => sodium.crypto_kem_xwing_dec(cipherText, secretKey),
    });
    return casesOf('X-Wing', operations);
  },

  async smCrypto() {
    const { sm2 } = await import('sm-crypto-v2');
    const kem = asKem(sm2.generateKeyPairHex, (publicKey, privateKey) =>
      sm2.ecdh(privateKey, publicKey).subarray(1),
    );
    return casesOf('SM2', drawnOperations(kem));
  },

  async liboqs() {
    const { createMLKEM768 } = await import('@oqs/liboqs-js');
    const kem = await createMLKEM768();
    const operations = drawnOperations({
      keygen: () => kem.generateKeyPair(),
      encapsulate: (publicKey: Uint8Array) => {
        const { ciphertext, sharedSecret } = kem.encapsulate(publicKey);
        return { cipherText: ciphertext, sharedSecret };
      },
      decapsulate: (cipherText, secretKey) => kem.decapsulate(cipherText, secretKey),
    });
    return casesOf('ML-KEM-768', operations);
  },
};
