/** The hybrids' keys as recipients and identities for those who use `age-encryption` itself. */
import { HYBRIDS } from '../hybrid/all.ts';
import { encodeAgeKey } from '../keys/age-form.ts';
import { readAgeKey } from '../keys/lists.ts';
import type { DecodedKey, KeyType } from '../keys/types.ts';
import { describe } from '../shared/bytes.ts';
import { AigisError } from '../shared/errors.ts';
import type { Bytes } from '../shared/types.ts';
import { hybridKey } from './arguments.ts';
import { type Stanza, unwrap, wrap } from './stanza.ts';

/** What `Encrypter.addRecipient` takes. */
export interface AgeRecipient {
  readonly wrapFileKey: (fileKey: Uint8Array) => Stanza[];
  /** The recipient as text, "age1aigis1…". */
  readonly toString: () => string;
}

/** What `Decrypter.addIdentity` takes. Printing it shows no secret. */
export interface AgeIdentity {
  readonly unwrapFileKey: (stanzas: readonly Stanza[]) => Bytes | null;
  /** Wipes its copy of the key. `unwrapFileKey` then throws `KEY_CLEANED`. */
  readonly clean: () => void;
}

/** One key's text, a result of `decodeKey`, or the bytes of a key of Aigis768-X25519. */
type OneKey = string | DecodedKey | Uint8Array;

function readOne(key: OneKey, type: KeyType): DecodedKey {
  return typeof key === 'string' ? readAgeKey(key, HYBRIDS, type) : hybridKey(key, type);
}

export function ageRecipient(publicKey: OneKey): AgeRecipient {
  const own = readOne(publicKey, 'public');
  return Object.freeze<AgeRecipient>({
    wrapFileKey: (fileKey) => [wrap(own.kem, own.key, fileKey)],
    toString: () => encodeAgeKey(own),
  });
}

export function ageIdentity(secretKey: OneKey): AgeIdentity {
  let own: DecodedKey | undefined = readOne(secretKey, 'secret');
  return Object.freeze<AgeIdentity>({
    unwrapFileKey(stanzas) {
      if (!Array.isArray(stanzas)) {
        throw new AigisError('INVALID_TYPE', `stanzas must be an array, not ${describe(stanzas)}.`);
      }
      if (own) return unwrap(own.kem, own.key, stanzas);
      throw new AigisError('KEY_CLEANED', 'This identity was wiped by clean(). Make it again.');
    },
    clean() {
      own?.key.fill(0);
      own = undefined;
    },
  });
}

/** A hybrid's secret key as "AGE-PLUGIN-AIGIS-1…", which is as secret as the key. */
export function encodeAgeIdentity(secretKey: DecodedKey | Uint8Array): string {
  const own = hybridKey(secretKey, 'secret');
  try {
    return encodeAgeKey(own);
  } finally {
    own.key.fill(0);
  }
}
