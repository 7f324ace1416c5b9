/**
 * Prepared keys. The expanded key is an ordinary array that each call copies into the arena, so the
 * backend holds nothing for it, and one that is dropped is simply collected. Its internal part is its
 * KEM, since keys of different KEMs can have one size.
 */

import { allocate } from '../shared/bytes.ts';
import { AigisError } from '../shared/errors.ts';
import { withInternal } from '../shared/internal.ts';
import type {
  Bytes,
  Encapsulation,
  Kem,
  PreparedPublicKey,
  PreparedSecretKey,
} from '../shared/types.ts';
import { checkArgument } from './arguments.ts';
import { Operation } from './engine.ts';
import type { KemContext } from './workspace.ts';

function encapsulate(kem: KemContext, expanded: Bytes, coins?: Uint8Array): Encapsulation {
  if (coins !== undefined) checkArgument(kem, 'coins', coins);
  const space = kem.workspace();
  return space.scratch.use([space.coins.first, space.sharedSecrets.first], () => {
    space.putOrDraw(space.coins, coins);
    space.prepared.set(expanded);
    space.run(Operation.encapsulatePrepared);
    return space.encapsulation(0);
  });
}

function decapsulate(kem: KemContext, expanded: Bytes | undefined, cipherText: Uint8Array): Bytes {
  if (!expanded) {
    throw new AigisError(
      'KEY_CLEANED',
      'This prepared key was wiped by clean(). Prepare it again.',
    );
  }
  checkArgument(kem, 'cipherText', cipherText);
  const space = kem.workspace();
  return space.scratch.use([space.prepared, space.sharedSecrets.first], () => {
    space.cipherTexts.put(cipherText);
    space.prepared.set(expanded);
    space.run(Operation.decapsulatePrepared);
    return space.sharedSecrets.take(0);
  });
}

export function preparePublicKey(
  kem: KemContext,
  publicKey: Uint8Array,
  owner: Kem,
): PreparedPublicKey {
  checkArgument(kem, 'publicKey', publicKey);
  const space = kem.workspace();
  return space.scratch.use([], () => {
    space.publicKeys.put(publicKey);
    space.run(Operation.preparePublicKey);
    const expanded = allocate(space.prepared);
    const key = {
      publicKey: space.publicKeys.take(0),
      encapsulate: (coins?: Uint8Array) => encapsulate(kem, expanded, coins),
    };
    return withInternal(key, owner);
  });
}

export function prepareSecretKey(
  kem: KemContext,
  secretKey: Uint8Array,
  owner: Kem,
): PreparedSecretKey {
  checkArgument(kem, 'secretKey', secretKey);
  const space = kem.workspace();
  return space.scratch.use([space.secretKeys.first, space.prepared], () => {
    space.putLiveKey(secretKey);
    space.run(Operation.prepareSecretKey);
    let expanded: Bytes | undefined = allocate(space.prepared);
    const key = {
      publicKey: space.publicKeys.take(0),
      decapsulate: (cipherText: Uint8Array) => decapsulate(kem, expanded, cipherText),
      clean(): void {
        expanded?.fill(0);
        expanded = undefined;
      },
    };
    return withInternal(key, owner);
  });
}
