/** A KEM's methods, over the engine that runs it. */
import type { Kem } from '../shared/types.ts';
import { decapsulateMany, encapsulateMany, keygenMany } from './batch.ts';
import type { Engine } from './engine.ts';
import { preparePublicKey, prepareSecretKey } from './prepared.ts';
import { decapsulate, encapsulate, getPublicKey, keygen } from './single.ts';
import { type CoreKem, type KemContext, Workspace } from './workspace.ts';

export function createContext(info: CoreKem, engine: () => Engine): KemContext {
  let space: Workspace | undefined;
  return { ...info, workspace: () => (space ??= new Workspace(engine(), info)) };
}

export function methodsOf(kem: KemContext): Kem {
  const methods: Kem = {
    name: kem.name,
    lengths: kem.lengths,
    keygen: (seed, into) => keygen(kem, seed, into),
    getPublicKey: (secretKey) => getPublicKey(kem, secretKey),
    encapsulate: (publicKey, coins, into) => encapsulate(kem, publicKey, coins, into),
    decapsulate: (cipherText, secretKey) => decapsulate(kem, cipherText, secretKey),
    preparePublicKey: (publicKey) => preparePublicKey(kem, publicKey, methods),
    prepareSecretKey: (secretKey) => prepareSecretKey(kem, secretKey, methods),
    keygenMany: (countOrSeeds) => keygenMany(kem, countOrSeeds),
    encapsulateMany: (publicKeys, coins) => encapsulateMany(kem, publicKeys, coins),
    decapsulateMany: (cipherTexts, secretKey) => decapsulateMany(kem, cipherTexts, secretKey),
  };
  return methods;
}
