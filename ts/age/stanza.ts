/** A hybrid's recipient stanza: its sealed message of age's file key. */
import { TAG_BYTES } from '../ciphers/table.ts';
import { HYBRID_TABLE, hybridInfo } from '../hybrid/table.ts';
import { open, seal } from '../seal.ts';
import { ascii, checkLength, hasLength } from '../shared/bytes.ts';
import { AigisError } from '../shared/errors.ts';
import type { Bytes, Kem, KemInfo } from '../shared/types.ts';

/** One entry of an age file's header, shaped as in `age-encryption`. */
export interface Stanza {
  readonly args: string[];
  readonly body: Uint8Array;
}

export const FILE_KEY_BYTES = 16;

function typeOf({ name }: Pick<KemInfo, 'name'>): string {
  return `aigis-kem/${name.toLowerCase().replace('-', '')}`;
}

/** The hybrid whose stanza this is, if any. */
export function hybridOf({ args: [type] }: Stanza): KemInfo | undefined {
  const row = HYBRID_TABLE.find((row) => typeOf(row) === type);
  return row && hybridInfo(row);
}

export function wrap(kem: Kem, publicKey: Uint8Array, fileKey: Uint8Array): Stanza {
  checkLength(fileKey, 'fileKey', FILE_KEY_BYTES);
  return { args: [typeOf(kem)], body: seal(kem, publicKey, fileKey, ascii(typeOf(kem))) };
}

export function isMalformed(stanza: Stanza): boolean {
  const kem = hybridOf(stanza);
  if (!kem) return false;
  // A sealed message's version, the KEM's ciphertext, the file key and the tag.
  const bodyBytes = 1 + kem.lengths.cipherText + FILE_KEY_BYTES + TAG_BYTES;
  return stanza.args.length !== 1 || !hasLength(stanza.body, bodyBytes);
}

export const MALFORMED =
  'The file is malformed: an aigis-kem stanza has a second argument, or a body of the wrong length.';

/** The file key from the first stanza that opens. A stanza does not say whose it is. */
export function unwrap(kem: Kem, secretKey: Uint8Array, stanzas: readonly Stanza[]): Bytes | null {
  if (stanzas.some(isMalformed)) throw new AigisError('DECRYPTION_FAILED', MALFORMED);
  const type = typeOf(kem);
  for (const { body } of stanzas.filter(({ args }) => args[0] === type)) {
    try {
      return open(kem, secretKey, body, ascii(type));
    } catch (error) {
      const { code } = error as AigisError;
      if (code !== 'DECRYPTION_FAILED' && code !== 'UNSUPPORTED_FORMAT') throw error;
    }
  }
  return null;
}
