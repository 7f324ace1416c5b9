/**
 * age's ASCII armor as a stream. Whole lines have their own base64 loops, since the libraries that
 * run in every page are slower than the cipher. It is all ciphertext, so tables are safe.
 */
import { base64 } from '@scure/base';
import { allocate, ascii } from '../shared/bytes.ts';
import type { Bytes } from '../shared/types.ts';
import { damaged, notAge } from './errors.ts';
import { inUnits, outputs, type Pieces, type Reader } from './pieces.ts';

const BEGIN = '-----BEGIN AGE ENCRYPTED FILE-----';
const END = '-----END AGE ENCRYPTED FILE-----';
const LINE_BYTES = 48;
const COLUMNS = 64;
const LF = 10;
const CR = 13;
/** Of a greeting above the armor, and of a signature below it. */
const MAX_AROUND = 2 ** 16;
/** Of what stands between two lines. */
const MAX_GAP = 256;

const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';

/** Needs whole lines of `bytes`. Gives the place in `text` after the last. */
function encodeLines(bytes: Bytes, text: Bytes, start: number): number {
  let to = start;
  for (let at = 0; at < bytes.length; text[to++] = LF) {
    for (const end = at + LINE_BYTES; at < end; at += 3) {
      const bits = ((bytes[at] ?? 0) << 16) | ((bytes[at + 1] ?? 0) << 8) | (bytes[at + 2] ?? 0);
      text[to++] = DIGITS.charCodeAt(bits >> 18);
      text[to++] = DIGITS.charCodeAt((bits >> 12) & 63);
      text[to++] = DIGITS.charCodeAt((bits >> 6) & 63);
      text[to++] = DIGITS.charCodeAt(bits & 63);
    }
  }
  return to;
}

/** Needs at least one byte. */
export async function* armor(pieces: Pieces, lend: boolean): AsyncGenerator<Bytes> {
  const output = outputs(lend);
  let isFirst = true;
  for await (const { runs, length, isLast } of inUnits(pieces, LINE_BYTES)) {
    if (isFirst) yield ascii(`${BEGIN}\n`);
    isFirst = false;
    if (isLast) return yield ascii(`${base64.encode(runs[0] as Bytes)}\n${END}\n`);
    const text = output((length / LINE_BYTES) * (COLUMNS + 1));
    runs.reduce((to, run) => encodeLines(run, text, to), 0);
    yield text;
  }
}

/** Each character's six bits, or -1. */
const VALUES = /* @__PURE__ */ Int8Array.from({ length: 256 }, (_, code) =>
  DIGITS.indexOf(String.fromCharCode(code)),
);

/** Decodes the full line at `start`. Gives the place after its gap, or -1 if either is not there. */
function decodeLine(text: Bytes, start: number, gap: Bytes, bytes: Bytes, place: number): number {
  if (start + COLUMNS + gap.length > text.length) return -1;
  let at = start;
  for (let to = place; to < place + LINE_BYTES; at += 4) {
    const bits =
      ((VALUES[text[at] as number] as number) << 18) |
      ((VALUES[text[at + 1] as number] as number) << 12) |
      ((VALUES[text[at + 2] as number] as number) << 6) |
      (VALUES[text[at + 3] as number] as number);
    if (bits < 0) return -1;
    bytes[to++] = bits >> 16;
    bytes[to++] = bits >> 8;
    bytes[to++] = bits;
  }
  for (let i = 0; i < gap.length; i++) {
    if (gap[i] === LF && text[at] === CR) at++;
    if (text[at++] !== gap[i]) return -1;
  }
  return at;
}

/** Reads through the BEGIN line's last dash. Text has no control characters but tabs and breaks. */
export async function findArmor(reader: Reader, start: string): Promise<void> {
  let [text, part, last] = [start, start, start];
  while (!last.endsWith(BEGIN)) {
    if (part === '' || /[^\t-\r -\xff]/.test(part)) throw notAge(text);
    part = await reader.text(MAX_AROUND + BEGIN.length - text.length, '-');
    last = last.slice(-BEGIN.length) + part;
    text += part;
  }
}

async function readGap(reader: Reader): Promise<string> {
  const text = await reader.text(MAX_GAP + 1);
  const [gap = ''] = /^[ \t\r\n>]*/.exec(text) ?? [];
  if (gap.length > MAX_GAP) throw damaged('its armor has too much white space');
  reader.unread(ascii(text.slice(gap.length)));
  return gap.replaceAll('\r\n', '\n');
}

function whyNotLast(text: string, line: number): string {
  const [, digits = '', space, next] = /^([A-Za-z0-9+/=]*)([ \t\r\n>]*)(.?)/s.exec(text) ?? [];
  const where = `near line ${line} of its armor`;
  const isLast = !next || next === '-';
  if (isLast && !text.includes(END)) return `its armor does not end with "${END}"`;
  if (!isLast && !space) return `${where} is a character that is not base64`;
  if (digits.length > COLUMNS || (!isLast && digits && digits.length < COLUMNS)) {
    return `${where}, a line does not have ${COLUMNS} characters`;
  }
  return `${where}, the white space is not as it is after the BEGIN line. Remove blank lines and stray spaces`;
}

/** Decodes what follows the last full line: any short one, the END line, and any signature. */
function decodeEnd(text: string, gap: string, line: number): Bytes {
  const [last = ''] = /^[A-Za-z0-9+/=]{0,64}/.exec(text) ?? [];
  if (!text.startsWith(last ? last + gap + END : END)) throw damaged(whyNotLast(text, line));
  if (text.includes('-----BEGIN AGE')) {
    throw damaged('a second armored file follows the first. Decrypt each by itself');
  }
  try {
    return base64.decode(last) as Bytes;
  } catch {
    throw damaged('the last line of its armor is not base64');
  }
}

/**
 * Decodes what follows `findArmor`. Mail and editors indent, quote or join every line alike, so any
 * gap may part the lines if it is the same throughout. All else is as strict as age's specification.
 */
export async function* dearmor(reader: Reader): AsyncGenerator<Bytes> {
  const gap = await readGap(reader);
  const gapBytes = ascii(gap);
  const [joined, output] = [outputs(true), outputs(true)];
  let rest = allocate(0);
  let line = 2;
  // A line that does not decode may only be waiting for its end, unless that much is there.
  while (rest.length < COLUMNS + 2 * gap.length) {
    const piece = await reader.piece();
    if (!piece) break;
    const text = joined(rest.length + piece.length);
    text.set(rest);
    text.set(piece, rest.length);
    const bytes = output(text.length);
    let [at, length] = [0, 0];
    for (; ; length += LINE_BYTES, line++) {
      const next = decodeLine(text, at, gapBytes, bytes, length);
      if (next < 0) break;
      at = next;
    }
    rest = text.subarray(at);
    yield bytes.subarray(0, length);
  }
  reader.unread(rest);
  const end = await reader.text(MAX_AROUND);
  const bytes = decodeEnd(end.replaceAll('\r\n', '\n'), gap, line);
  if (await reader.text(1)) throw damaged('over 64 KiB of text follow its armor');
  yield bytes;
}
