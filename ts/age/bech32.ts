/** Keys as age spells them, in Bech32. No message quotes a key: the library's own errors would. */
import { bech32 } from '@scure/base';
import { showCharacter } from '../keys/problems.ts';
import { AigisError } from '../shared/errors.ts';
import type { Bytes } from '../shared/types.ts';

export interface KeyKind {
  /** In the case that the whole key is written in, without the separator "1". */
  readonly prefix: string;
  readonly bytes: number;
  readonly noun: 'recipient' | 'identity';
}

export const RECIPIENT: KeyKind = { prefix: 'age1aigis', bytes: 928, noun: 'recipient' };
export const IDENTITY: KeyKind = { prefix: 'AGE-PLUGIN-AIGIS-', bytes: 32, noun: 'identity' };

const CHECKSUM_CHARACTERS = 6;

export function encodeBech32({ prefix, noun }: KeyKind, key: Uint8Array): string {
  const words = bech32.toWords(key);
  const text = bech32.encode(prefix, words, false);
  words.fill(0);
  return noun === 'identity' ? text.toUpperCase() : text;
}

export function isKind({ prefix }: KeyKind, text: string): boolean {
  return text.slice(0, prefix.length + 1).toLowerCase() === `${prefix.toLowerCase()}1`;
}

/** The first that matches the start of a key says why it cannot be used. */
const OTHER_KEYS: readonly (readonly [RegExp, string])[] = [
  [/^$/, 'is empty'],
  [/^age1aigis1/i, 'is a public key, a recipient, and not a secret one'],
  [/^age-plugin-aigis-1/i, 'is a secret key, an identity, and not a public one'],
  [/^age-secret-key-(pq-)?1/i, "is one of age's own identities, which are secret keys"],
  [/^age1pq1/i, "is one of age's own ML-KEM recipients"],
  [
    /^age1[^1]{58}$|^ssh-|^ecdsa-/i,
    'is a classical key, which a quantum computer could break, and a file is only as strong as its weakest recipient',
  ],
  [/^-----BEGIN/, 'is a key file, which decodeKey reads'],
  [/^age1|^age-plugin-/i, 'is mistyped at its start, or belongs to another age plugin'],
];

function whyOtherKind({ prefix }: KeyKind, text: string): string {
  const reason = OTHER_KEYS.find(([start]) => start.test(text))?.[1];
  return `${reason ?? 'is mistyped at its start, or is not a key'}. It must begin with "${prefix}1"`;
}

function whyMalformed({ prefix, bytes }: KeyKind, text: string): string | undefined {
  const start = prefix.length + 1;
  const stray = /[^02-9ac-hj-np-zAC-HJ-NP-Z]/u.exec(text.slice(start));
  if (stray) {
    const shown = showCharacter(stray[0]);
    return `is mistyped: character ${start + stray.index + 1} is ${shown}, which Bech32 never uses`;
  }
  const length = start + Math.ceil((8 * bytes) / 5) + CHECKSUM_CHARACTERS;
  if (text.length !== length) {
    return `has ${text.length} characters, not ${length}. It is mistyped, cut short or split over lines, or is a key of another KEM`;
  }
  const isOneCase = text === text.toLowerCase() || text === text.toUpperCase();
  return isOneCase ? undefined : 'is mistyped: it mixes capitals and small letters';
}

/** Decodes a key of this kind, with any white space around it, or says what is wrong with it. */
export function decodeBech32(kind: KeyKind, padded: string): Bytes {
  const refuse = (problem: string): never => {
    const code = kind.noun === 'identity' ? 'INVALID_SECRET_KEY' : 'INVALID_PUBLIC_KEY';
    throw new AigisError(code, `The ${kind.noun} ${problem}.`);
  };
  const text = padded.trim();
  const problem = isKind(kind, text) ? whyMalformed(kind, text) : whyOtherKind(kind, text);
  if (problem) refuse(problem);
  const { words } = bech32.decodeUnsafe(text, false) || {};
  const key = words && bech32.fromWordsUnsafe(words);
  words?.fill(0);
  return (key as Bytes | undefined) ?? refuse('is mistyped: its checksum does not match');
}
