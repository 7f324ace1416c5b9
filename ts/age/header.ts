/** The header of an age file, by C2SP's age.md, within limits on a stranger's file. */
import { hkdf } from '@noble/hashes/hkdf.js';
import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { base64nopad } from '@scure/base';
import { ascii } from '../shared/bytes.ts';
import { AigisError } from '../shared/errors.ts';
import type { Bytes } from '../shared/types.ts';
import { dearmor, findArmor } from './armor.ts';
import { damaged, notAge } from './errors.ts';
import { type Pieces, Reader } from './pieces.ts';
import type { Stanza } from './stanza.ts';

export const MAX_RECIPIENTS = 1024;
/** Room for that many of the largest stanza, Aigis1024-X25519's, at 2,242 bytes. */
const MAX_HEADER: number = 2.5 * 2 ** 20;
const MAGIC = 'age-encryption.org/';
const VERSION_LINE = `${MAGIC}v1\n`;
const COLUMNS = 64;

export interface Header {
  readonly stanzas: readonly Stanza[];
  /** All of it, through the line of its MAC. */
  readonly text: string;
}

/** The MAC's line, which ends the header: "---", then a space, 43 characters and a line feed. */
const AFTER_DASHES = 45;

function withMac(signed: string, fileKey: Bytes): string {
  const key = hkdf(sha256, fileKey, undefined, ascii('header'), 32);
  const mac = hmac(sha256, key, new TextEncoder().encode(signed));
  key.fill(0);
  return `${signed} ${base64nopad.encode(mac)}\n`;
}

function stanzaText({ args, body }: Stanza): string {
  return `-> ${args.join(' ')}\n${base64nopad.encode(body).replace(/.{64}/g, '$&\n')}\n`;
}

export function writeHeader(stanzas: readonly Stanza[], fileKey: Bytes): Bytes {
  const text = withMac(`${VERSION_LINE}${stanzas.map(stanzaText).join('')}---`, fileKey);
  return new TextEncoder().encode(text);
}

export function checkMac({ text }: Header, fileKey: Bytes): void {
  const expected = withMac(text.slice(0, -AFTER_DASHES), fileKey);
  let difference = 0;
  for (let i = text.length - AFTER_DASHES; i < text.length; i++) {
    difference |= text.charCodeAt(i) ^ expected.charCodeAt(i);
  }
  if (difference !== 0) throw damaged('a key opens its header, which then fails its check');
}

const malformed = (): AigisError => damaged('its header is malformed');

function tooLarge(): AigisError {
  const message = `The file's header is too large, over 2.5 MiB or ${MAX_RECIPIENTS} recipients.`;
  return new AigisError('INVALID_LENGTH', message);
}

/** Refuses padding and spare bits, so that a header has one spelling. */
export function decodeBase64(text: string): Bytes {
  try {
    return base64nopad.decode(text) as Bytes;
  } catch {
    throw malformed();
  }
}

async function readHeader(reader: Reader): Promise<Header> {
  let text = await reader.text(VERSION_LINE.length);
  if (text !== VERSION_LINE) throw notAge(text);

  async function nextLine(): Promise<string> {
    const line = await reader.text(MAX_HEADER - text.length, '\n');
    text += line;
    if (line.endsWith('\n')) return line.slice(0, -1);
    throw text.length === MAX_HEADER ? tooLarge() : damaged('it ends in its header');
  }

  const stanzas: Stanza[] = [];
  let line = await nextLine();
  for (; line.startsWith('-> '); line = await nextLine()) {
    if (stanzas.length === MAX_RECIPIENTS) throw tooLarge();
    if (/[^ -~]| {2}| $/.test(line)) throw malformed();
    const args = line.slice('-> '.length).split(' ');
    let body = '';
    do {
      line = await nextLine();
      body += line;
    } while (line.length === COLUMNS);
    if (line.length > COLUMNS) throw malformed();
    stanzas.push({ args, body: decodeBase64(body) });
  }
  if (stanzas.length === 0 || !/^--- .{43}$/.test(line)) throw malformed();
  decodeBase64(line.slice('--- '.length));
  return { stanzas, text };
}

export interface Opened {
  readonly header: Header;
  readonly isArmored: boolean;
  /** What follows the header, without any armor. */
  readonly rest: Reader;
}

/** Reads a file of either form, up to the end of its header. */
export async function readStart(pieces: Pieces): Promise<Opened> {
  const file = new Reader(pieces);
  const start = await file.text(MAGIC.length);
  const isArmored = start !== MAGIC;
  if (isArmored) await findArmor(file, start);
  else file.unread(ascii(start));
  const rest = isArmored ? new Reader(dearmor(file)) : file;
  return { header: await readHeader(rest), isArmored, rest };
}
