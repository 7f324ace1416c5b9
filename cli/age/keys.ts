/** Until encrypt.ts calls cli/key-files.ts. */
import { type AgeIdentity, type AgeRecipient, ageIdentity, ageRecipient } from '../../ts/age.ts';
import { HYBRIDS } from '../../ts/hybrid/all.ts';
import { readIdentities, readRecipients } from '../../ts/keys/lists.ts';

export function parseRecipients(text: string): (AgeRecipient | string)[] {
  return readRecipients(text, HYBRIDS).map((key) => (key.kem ? ageRecipient(key.key) : key.text));
}

export function parseIdentities(text: string): (AgeIdentity | string)[] {
  const { keys } = readIdentities(text, HYBRIDS);
  return keys.map((key) => (key.kem ? ageIdentity(key.key) : key.text));
}
