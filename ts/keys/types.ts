import type { AigisErrorCode } from '../shared/errors.ts';
import type { Bytes, Kem } from '../shared/types.ts';

export type KeyType = 'public' | 'secret';

export interface DecodedKey {
  kem: Kem;
  type: KeyType;
  key: Bytes;
}

/** One of age's own kinds of key, which only files can use. */
export interface AgeKey {
  readonly kem: undefined;
  readonly name: 'X25519' | 'MLKEM768-X25519';
  readonly type: KeyType;
  readonly key: Bytes;
  /** Its Bech32, in the case that age writes. */
  readonly text: string;
}

export type ListedKey = DecodedKey | AgeKey;

/** An age file for a passphrase, with no armor. Its plaintext is the text of secret keys. */
export interface LockedKey {
  readonly type: 'secret';
  readonly locked: Bytes;
}

/** Something that looks like a key, and gives none. */
export interface Unreadable {
  readonly type: KeyType | undefined;
  readonly code: AigisErrorCode;
  readonly problem: string;
  /** It may be sound, and meant for some other program. */
  readonly isForeign?: boolean;
  /** It is a block that holds no key, such as a certificate or a signature. */
  readonly isOtherBlock?: boolean;
  /** Counting lines costs a pass over the text, so it waits until there is an error to report. */
  readonly line?: () => number;
}

export type Entry = ListedKey | LockedKey | Unreadable;
