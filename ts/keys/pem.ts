/** Key files: a label that names the KEM, around the base64 of the key and its checksum. */
import { sha256 } from '@noble/hashes/sha2.js';
import { HYBRID_TABLE, hybridRow } from '../hybrid/table.ts';
import { KEM_TABLE } from '../kem/table.ts';
import { ascii } from '../shared/bytes.ts';
import type { Bytes, Kem } from '../shared/types.ts';
import { keyFileProblem, leftOut, lineAt, showCharacter } from './problems.ts';
import { keyStarts, typeOfLabel } from './text.ts';
import type { DecodedKey, Entry, KeyType, Unreadable } from './types.ts';

const CHECKSUM_BYTES = 4;

/** Of an armored age file, such as a key under a passphrase. */
const LOCKED_LABEL = 'AGE ENCRYPTED FILE';

/** "RSA PUBLIC KEY" and its like have the shape of our labels, and deserve a better message. */
const KEY_LABEL = /^(?!(?:RSA|DSA|EC) )(\S+) (?:PUBLIC|SECRET) KEY$/;

/** Even a damaged label of ours is likely to keep one of these. */
export const OUR_LABEL = /AIGIS|AKCN|AGE ENC/;

export function toBase64(bytes: Uint8Array): string {
  return btoa(String.fromCharCode(...bytes));
}

/** SHA-256(label ‖ 0x00 ‖ key), which checksums and fingerprints are made of. */
export function labelledHash(label: string, key: Uint8Array): Uint8Array {
  const hash = sha256.create().update(ascii(`${label}\0`));
  return hash.update(key).digest();
}

function checksum(label: string, key: Uint8Array): Uint8Array {
  return labelledHash(label, key).subarray(0, CHECKSUM_BYTES);
}

/** Throws for a secret key that is damaged or wiped. */
export function encodeKeyFile({ kem, type, key }: DecodedKey): string {
  if (type === 'secret') kem.getPublicKey(key);
  const label = `${kem.name} ${type} KEY`.toUpperCase();
  const body = new Uint8Array(key.length + CHECKSUM_BYTES);
  body.set(key);
  body.set(checksum(label, key), key.length);
  const lines = toBase64(body).replace(/.{1,64}/g, '$&\n');
  body.fill(0);
  return `-----BEGIN ${label}-----\n${lines}-----END ${label}-----\n`;
}

/** The KEMs whose key files were once written with no checksum. */
function hadNoChecksum({ name }: Kem): boolean {
  return !hybridRow(name) || name === 'Aigis768-X25519';
}

function keyIn(body: Bytes, label: string, kem: Kem, type: KeyType): DecodedKey | Unreadable {
  const length = kem.lengths[`${type}Key`];
  if (body.length === length && hadNoChecksum(kem)) return { kem, type, key: body.slice() };
  if (body.length !== length + CHECKSUM_BYTES) {
    const cause = body.length < length + CHECKSUM_BYTES ? 'truncated' : 'damaged';
    const sizes = `${length + CHECKSUM_BYTES} bytes with its checksum, not ${body.length}`;
    return keyFileProblem(
      `is ${cause} or mislabelled: a ${type} key for ${kem.name} has ${sizes}.`,
      type,
    );
  }
  const expected = checksum(label, body.subarray(0, length));
  const difference = expected.reduce((sum, byte, i) => sum | (byte ^ (body[length + i] ?? 0)), 0);
  if (difference === 0) return { kem, type, key: body.slice(0, length) };
  return keyFileProblem('is mistyped, damaged or mislabelled: its checksum does not match.', type);
}

/** An age file that stands where a key is expected. */
export function lockedKey(file: Bytes): Entry {
  const start = String.fromCharCode(...file.subarray(0, 32));
  if (start.startsWith('age-encryption.org/v1\n-> scrypt '))
    return { type: 'secret', locked: file };
  const problem = start.startsWith('age-encryption.org/v1\r')
    ? 'is binary, and its line ends were changed to CRLF, as git may do on Windows. Get the original again, and mark it as binary in .gitattributes.'
    : 'is damaged, or is an encrypted file and not a key under a passphrase.';
  return keyFileProblem(problem, 'secret');
}

function foreignBlock(label: string, body: string, kems: readonly Kem[]): Unreadable {
  const [, name] = KEY_LABEL.exec(label) ?? [];
  const hybrid = HYBRID_TABLE.find((row) => row.name.toUpperCase() === name);
  if (hybrid) return leftOut(hybrid.name, typeOfLabel(label));
  const ours = KEM_TABLE.find((row) => row.name.toUpperCase() === name)?.name;
  const choices = kems.map((kem) => kem.name).join(', ');
  const problem = name
    ? `holds a key for ${ours ?? name}, and only these can be used here: ${choices}. "aigis-kem keygen" makes such a key.`
    : `holds a block labelled "${label}". Keys and certificates for RSA, elliptic curves or other algorithms do not work here: make a key with "aigis-kem keygen".`;
  const code = name && !ours ? 'UNKNOWN_KEM' : 'INVALID_KEY_FILE';
  const isOtherBlock =
    !label.includes('KEY') && !OUR_LABEL.test(label) && keyStarts(body).next().done;
  return { ...keyFileProblem(problem, typeOfLabel(label)), code, isForeign: true, isOtherBlock };
}

function fromBase64(base64: string): Bytes | undefined {
  try {
    return ascii(atob(base64.replace(/\s/g, '')));
  } catch {
    return undefined;
  }
}

/** What stands from `start` to `end` of `text`, between two boundaries that have this label. */
export function readBlock(
  label: string,
  text: string,
  [start, end]: readonly [number, number],
  kems: readonly Kem[],
): Entry {
  const [, name] = KEY_LABEL.exec(label) ?? [];
  const kem = kems.find((kem) => kem.name.toUpperCase() === name);
  const base64 = text.slice(start, end);
  if (!kem && label !== LOCKED_LABEL) return foreignBlock(label, base64, kems);

  const type = typeOfLabel(label) as KeyType;
  const stray = /[^A-Za-z0-9+/=\s]/u.exec(base64);
  if (stray) {
    const problem = keyFileProblem(`has ${showCharacter(stray[0])}, which is not base64.`, type);
    return { ...problem, line: () => lineAt(text, start + stray.index) };
  }
  const body = fromBase64(base64);
  if (!body) {
    const problem = 'is truncated or damaged: its base64 has characters missing or added.';
    return keyFileProblem(problem, type);
  }
  if (!kem) return lockedKey(body);
  const entry = keyIn(body, label, kem, type);
  body.fill(0);
  return entry;
}
