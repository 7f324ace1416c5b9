/** The libraries that run in both Node and a browser. Each loads only when asked for. */
import { aigisOperations, type Case, casesOf, drawnOperations, seededOperations } from './cases.ts';

/** Gives a library's cases, with ids that still lack the library's name. */
export type Library = () => Promise<Case[]>;

export const LIBRARIES: Record<string, Library> = {
  async aigis() {
    const { backend, kems } = await import('aigis-kem');
    backend(); // Fails here, not in mid-run, if the forced backend cannot load.
    return kems.flatMap((kem) => casesOf(kem.name, aigisOperations(kem)));
  },

  async noble() {
    const { ml_kem768 } = await import('@noble/post-quantum/ml-kem.js');
    return casesOf('ML-KEM-768', seededOperations(ml_kem768));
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
