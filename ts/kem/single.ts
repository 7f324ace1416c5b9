/** The four basic methods. */
import type { Bytes, Encapsulation, KeyPair } from '../shared/types.ts';
import { checkArgument } from './arguments.ts';
import { Operation } from './engine.ts';
import { encapsulationIn, keyPairIn } from './into.ts';
import type { KemContext } from './workspace.ts';

export function keygen(kem: KemContext, seed?: Uint8Array, into?: KeyPair): KeyPair {
  const arrays = keyPairIn(kem, into);
  if (seed !== undefined) checkArgument(kem, 'seed', seed);
  const space = kem.workspace();
  return space.scratch.use([space.seeds.first, space.secretKeys.first], () => {
    space.putOrDraw(space.seeds, seed);
    space.run(Operation.keygen);
    return space.keyPair(0, arrays);
  });
}

export function getPublicKey(kem: KemContext, secretKey: Uint8Array): Bytes {
  checkArgument(kem, 'secretKey', secretKey);
  const space = kem.workspace();
  return space.scratch.use([space.secretKeys.first], () => {
    space.putLiveKey(secretKey);
    space.run(Operation.checkSecretKey);
    return space.publicKeys.take(0);
  });
}

export function encapsulate(
  kem: KemContext,
  publicKey: Uint8Array,
  coins?: Uint8Array,
  into?: Encapsulation,
): Encapsulation {
  const arrays = encapsulationIn(kem, into);
  checkArgument(kem, 'publicKey', publicKey);
  if (coins !== undefined) checkArgument(kem, 'coins', coins);
  const space = kem.workspace();
  return space.scratch.use([space.coins.first, space.sharedSecrets.first], () => {
    space.putOrDraw(space.coins, coins);
    space.publicKeys.put(publicKey);
    space.run(Operation.encapsulate);
    return space.encapsulation(0, arrays);
  });
}

export function decapsulate(kem: KemContext, cipherText: Uint8Array, secretKey: Uint8Array): Bytes {
  checkArgument(kem, 'cipherText', cipherText);
  checkArgument(kem, 'secretKey', secretKey);
  const space = kem.workspace();
  return space.scratch.use([space.secretKeys.first, space.sharedSecrets.first], () => {
    space.cipherTexts.put(cipherText);
    space.secretKeys.put(secretKey);
    space.run(Operation.decapsulate);
    return space.sharedSecrets.take(0);
  });
}
