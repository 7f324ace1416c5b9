/** A key file's bytes as text, and its comments. */
import { utf8 } from '@scure/base';
import { byteLength, copyBytes, describe, isBytes } from '../shared/bytes.ts';
import { AigisError } from '../shared/errors.ts';
import type { Bytes } from '../shared/types.ts';
import { keyFileError, keyFileProblem, lineAt } from './problems.ts';
import type { KeyType, Unreadable } from './types.ts';

/** For a file of one key. */
export const MAX_KEY_FILE = 64 * 2 ** 10;
/** Room for 1,024 of the largest public keys, with a comment for each. */
export const MAX_KEY_LIST = 4 * 2 ** 20;

/** The file itself if it is a string, and otherwise a private copy. */
export function checkedFile(file: unknown, limit: number): string | Bytes {
  if (typeof file !== 'string' && !isBytes(file)) {
    const message = `A key file must be a string or a Uint8Array, not ${describe(file)}.`;
    throw new AigisError('INVALID_TYPE', message);
  }
  if ((typeof file === 'string' ? file.length : byteLength(file, 'text')) > limit) {
    throw keyFileError(
      limit === MAX_KEY_FILE
        ? 'is over 64 KiB, far more than any key.'
        : 'is over 4 MiB, the most that a list of keys may have.',
    );
  }
  return typeof file === 'string' ? file : copyBytes(file, 'text');
}

/** Keys are ASCII, so a file whose notes are in some other encoding loses nothing but those. */
function fromUtf8(bytes: Uint8Array): string {
  try {
    return utf8.encode(bytes);
  } catch {
    return utf8.encode(bytes.map((byte) => (byte < 0x80 ? byte : '?'.charCodeAt(0))));
  }
}

/** With "\n" as its only line end. */
export function toText(file: string | Uint8Array): string {
  const text = typeof file === 'string' ? file : fromUtf8(file);
  if (text.trim() === '') throw keyFileError('is empty.');
  // Only a part may be, since PowerShell's >> appends UTF-16 to any file.
  if (/(\w\0){4}/.test(text)) throw keyFileError('is saved as UTF-16. Save it as UTF-8 or ASCII.');
  // An identity file in an environment variable starts with a comment, which must end somewhere.
  const isEscaped = /^"?# (public key|created): [^\n]*\n?$/.test(text);
  return (isEscaped ? text.replace(/^"|(\\r)?\\n/g, '\n') : text).replace(/\r\n?/g, '\n');
}

/** The start of a key in any form. It is too long for a mere mention, or to occur in base64. */
const KEY_START =
  /-----BEGIN[ \w-]{0,60}|age1[a-z\d]{50}|AGE1[A-Z\d]{50}|(?:AGE|age)-[\w-]{6,30}1\w{20}|ssh-\w{3,7} AAAA/g;

/** Where a key starts in `text`, wherever it stands. */
export function* keyStarts(text: string): Generator<{ at: number; type: KeyType | undefined }> {
  for (const { 0: start, index: at } of text.matchAll(KEY_START)) {
    const ofLine = /^age-/i.test(start) ? 'secret' : 'public';
    yield { at, type: start.startsWith('-') ? typeOfLabel(start) : ofLine };
  }
}

export function typeOfLabel(label: string): KeyType | undefined {
  if (/PUBLIC/.test(label)) return 'public';
  return /SECRET|PRIVATE|ENCRYPTED/.test(label) ? 'secret' : undefined;
}

/**
 * The keys that a "#" hides by surprise: behind other text on its line, run into the comment's last
 * word as when a line end was lost, or after something that an editor shows as a line end.
 */
export function* hiddenKeys(text: string): Generator<Unreadable> {
  for (const { 0: comment, index } of text.matchAll(/#[^\n]*/g)) {
    const isWholeLine = text.slice(text.lastIndexOf('\n', index) + 1, index).trim() === '';
    const seemingEnd = comment.search(/[\v\f\x85\u2028\u2029]|$/);
    for (const { at, type } of keyStarts(comment)) {
      const standsApart = /[\s#:：=,/("'`<[-]/.test(comment[at - 1] as string);
      if (isWholeLine && standsApart && at < seemingEnd) continue;
      const problem =
        'has a key inside a comment that does not seem meant for it, as when lines were joined. Put the key on a line of its own, with "#" in front if it is to be left out.';
      yield { ...keyFileProblem(problem, type), line: () => lineAt(text, index) };
    }
  }
}

const COMMENT = /(^|\s)(#[^\n]*)/g;

export function commentsIn(text: string): string[] {
  return Array.from(text.matchAll(COMMENT), (match) => match[2] as string);
}

export function withoutComments(text: string): string {
  return text.replace(COMMENT, '$1');
}
