/**
 * The one reader of keys. It says what a text holds, in order, and leaves out nothing that looks like
 * a key. lists.ts decides what each use accepts. Time is linear in the text.
 */
import type { Kem } from '../shared/types.ts';
import { readAgeWords, startsAgeKey } from './age-form.ts';
import { lockedKey, OUR_LABEL, readBlock } from './pem.ts';
import { keyFileProblem, lineAt } from './problems.ts';
import {
  checkedFile,
  hiddenKeys,
  keyStarts,
  toText,
  typeOfLabel,
  withoutComments,
} from './text.ts';
import type { Entry, Unreadable } from './types.ts';

/**
 * A label may be folded at its spaces, as YAML and mail do. Its words are short and in capitals, so
 * that base64 which runs into a damaged label is not taken for part of it, and quoted.
 */
const BOUNDARY = /-----(BEGIN|END)\s+([A-Z0-9]{1,12}(?:(?:\s+|-)[A-Z0-9]{1,12}){0,7})\s*-----/g;
const WORD = /[^\s\u200b,"'`]+/g;
const OTHER_COMMENT = /^\s*(\/[/*]|[;%]|<!--|--\s|rem\s)/i;
const OUR_DAMAGED_KEY =
  /aigis-?1[a-z\d]{40}|^age\S{70}|(BEGIN|END) (AIGIS|AKCN)\S+ (PUBLIC|SECRET)/i;
const SOME_KEY = /[a-z\d+/]{50}|[\u2010-\u2015-]{2}(BEGIN|END)\b/i;

/** The first that matches a line says why it is no key. */
const NOT_KEYS: readonly (readonly [RegExp, string])[] = [
  [
    /[\u2010-\u2015]\s*BEGIN/,
    'has typographic dashes before BEGIN. An editor has replaced its five hyphens.',
  ],
  [
    /--\s*(BEGIN|END)/i,
    'has no whole "-----BEGIN" or "-----END" line. It is truncated or damaged.',
  ],
  [OUR_DAMAGED_KEY, 'has a key that is mistyped at its start.'],
  [
    /^(0x)?[0-9a-f]{64,}$/i,
    'has hex, which names no KEM. Decode it to bytes, and use those as a raw key.',
  ],
];

function notAKey(line: string): Unreadable {
  const problem =
    NOT_KEYS.find(([pattern]) => pattern.test(line))?.[1] ??
    'has a line that is not a key. It is truncated, or is some other text: a raw key, a path, or a note with no "#" in front.';
  return keyFileProblem(problem);
}

/** A line outside the blocks. Notes may follow its keys, and may stand alone beside key files. */
function* readLine(line: string, kems: readonly Kem[], allowsNotes: boolean): Generator<Entry> {
  const words = line.match(WORD) ?? [];
  let next = 0;
  while (startsAgeKey(words[next] ?? '')) {
    const { entry, end } = readAgeWords(words, next, kems);
    yield entry;
    if ('problem' in entry) return;
    next = end;
  }
  const note = words.slice(next).join(' ');
  const [start] = keyStarts(note);
  if (start && start.at > 0 && note[start.at] !== '-') {
    const problem =
      'has text before a key. Start the line with the key, or with "#" to leave it out.';
    yield keyFileProblem(problem, start.type);
  } else if (OUR_DAMAGED_KEY.test(note) || (note && next === 0 && !allowsNotes)) {
    yield notAKey(note);
  } else if (SOME_KEY.test(note)) {
    yield { ...notAKey(note), isForeign: true };
  }
}

interface Boundary {
  readonly begins: boolean;
  readonly label: string;
  readonly before: number;
  readonly after: number;
}

function boundariesOf(text: string): Boundary[] {
  return Array.from(text.matchAll(BOUNDARY), ({ 0: whole, 1: word, 2: label = '', index }) => ({
    begins: word === 'BEGIN',
    label: label.replace(/\s+/g, ' '),
    before: index,
    after: index + whole.length,
  }));
}

/** From a BEGIN to its END, or a boundary that lacks its partner. */
interface Block {
  readonly begin?: Boundary;
  readonly end?: Boundary;
}

function blocksOf(text: string): Block[] {
  const boundaries = boundariesOf(text);
  return boundaries.flatMap((boundary, i): Block[] => {
    const [previous, next] = [boundaries[i - 1], boundaries[i + 1]];
    if (boundary.begins) return [{ begin: boundary, end: next?.begins ? undefined : next }];
    return previous?.begins ? [] : [{ end: boundary }];
  });
}

function blockEntry({ begin, end }: Block, text: string, kems: readonly Kem[]): Entry {
  if (begin && end?.label === begin.label) {
    return readBlock(begin.label, text, [begin.after, end.before], kems);
  }
  const labels = `${begin?.label} ${end?.label}`;
  const problem = !end
    ? `is truncated: it has no "-----END ${begin?.label}-----" line.`
    : !begin
      ? `is truncated, or partly in a comment: it has no "-----BEGIN ${end.label}-----" line.`
      : `begins as "${begin.label}" but ends as "${end.label}".`;
  return { ...keyFileProblem(problem, typeOfLabel(labels)), isForeign: !OUR_LABEL.test(labels) };
}

function* readText(text: string, kems: readonly Kem[]): Generator<Entry> {
  const blocks = blocksOf(text);
  const hasLines = text.includes('\n');
  const placed = (entry: Entry, offset: number): Entry =>
    hasLines && 'problem' in entry ? { line: () => lineAt(text, offset), ...entry } : entry;

  function* readLines(start: number, end: number): Generator<Entry> {
    for (const { 0: line, index } of text.slice(start, end).matchAll(/[^\r\n]+/g)) {
      const offset = start + index;
      if (offset + line.length === end && end < text.length && OTHER_COMMENT.test(line)) {
        const problem = 'has a key behind what may be meant as a comment. Only "#" starts one.';
        yield placed(keyFileProblem(problem), offset);
      }
      for (const entry of readLine(line, kems, blocks.length > 0)) yield placed(entry, offset);
    }
  }

  let offset = 0;
  for (const block of blocks) {
    const { before } = (block.begin ?? block.end) as Boundary;
    const entry = blockEntry(block, text, kems);
    // Before a lone END stands its body, which the missing BEGIN explains better than its lines do.
    if (block.begin) yield* readLines(offset, before);
    yield blocks.length > 1 ? placed(entry, before) : entry;
    if (!block.begin) yield* readLines(offset, before);
    offset = ((block.end ?? block.begin) as Boundary).after;
  }
  yield* readLines(offset, text.length);
}

/** Keys of KEMs other than `kems` are unreadable. `limit` is on the file's size. */
export function* readEntries(file: unknown, kems: readonly Kem[], limit: number): Generator<Entry> {
  const checked = checkedFile(file, limit);
  try {
    const text = toText(checked);
    if (text.startsWith('age-encryption.org/v1')) {
      yield typeof checked === 'string'
        ? keyFileProblem('is encrypted and binary, so it must be read as bytes, not as text.')
        : lockedKey(checked.slice());
      return;
    }
    yield* hiddenKeys(text);
    // Environment files and JSON spell a line break "\n". As "\r", it is not counted as a line.
    yield* readText(withoutComments(text).replace(/\\[nr]/g, '\r'), kems);
  } finally {
    if (typeof checked !== 'string') checked.fill(0);
  }
}
