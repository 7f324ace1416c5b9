/** age's stanza for a passphrase, which stands alone in its header. */
import { base64nopad } from '@scure/base';
import { chacha20poly1305 } from 'aigis-kem/ciphers';
import type { InPlace } from '../ciphers/api.ts';
import { passphraseForms } from '../keys/passphrase.ts';
import { allocate, ascii } from '../shared/bytes.ts';
import { AigisError } from '../shared/errors.ts';
import { internalOf } from '../shared/internal.ts';
import { randomBytes } from '../shared/random.ts';
import type { Bytes } from '../shared/types.ts';
import { damaged } from './errors.ts';
import { decodeBase64 } from './header.ts';
import { FILE_KEY_BYTES, type Stanza } from './stanza.ts';

/** scrypt takes 2 to this power of KiB: 256 MiB, as with age, and at most 1 GiB. */
const WORK_FACTOR = 18;
const MAX_WORK_FACTOR = 20;
const SALT_BYTES = 16;
const BODY_BYTES = 32;

export interface Scrypt {
  readonly salt: Bytes;
  readonly workFactor: number;
  readonly body: Bytes;
}

/** Gives the body after the cipher has run on it, or null if its tag is wrong. */
async function crypt(
  decrypting: boolean,
  passphrase: string,
  { salt, workFactor, body }: Scrypt,
): Promise<Bytes | null> {
  const { scryptAsync } = await import('@noble/hashes/scrypt.js');
  const labelled = Uint8Array.of(...ascii('age-encryption.org/v1/scrypt'), ...salt);
  const cost = { N: 2 ** workFactor, r: 8, p: 1, maxmem: 2 ** 31, asyncTick: 50 };
  const key = (await scryptAsync(passphrase, labelled, cost)) as Bytes;
  try {
    const run = internalOf<InPlace>(chacha20poly1305);
    return run(decrypting, key, allocate(12), allocate(0), body) ? body : null;
  } finally {
    key.fill(0);
  }
}

export async function wrapWithPassphrase(passphrase: string, fileKey: Bytes): Promise<Stanza> {
  const [salt, body] = [randomBytes(SALT_BYTES), allocate(BODY_BYTES)];
  body.set(fileKey);
  await crypt(false, passphrase, { salt, workFactor: WORK_FACTOR, body });
  return { args: ['scrypt', base64nopad.encode(salt), `${WORK_FACTOR}`], body };
}

/** The header's stanza for a passphrase, if it has one. */
export function readScrypt(stanzas: readonly Stanza[]): Scrypt | undefined {
  const stanza = stanzas.find(({ args }) => args[0] === 'scrypt');
  if (!stanza) return undefined;
  if (stanzas.length > 1) throw damaged('its header has a passphrase beside another recipient');
  const [, saltText = '', factor = '', extra] = stanza.args;
  const [salt, body] = [decodeBase64(saltText), stanza.body as Bytes];
  const fits = salt.length === SALT_BYTES && body.length === BODY_BYTES;
  if (!fits || extra || !/^[1-9]\d{0,8}$/.test(factor)) {
    throw damaged('its stanza for a passphrase is malformed');
  }
  return { salt, workFactor: Number(factor), body };
}

/** `ask` is called only once the work is known to be within the limit. */
export async function unwrapWithPassphrases(
  stanza: Scrypt,
  ask: () => Promise<readonly string[]>,
): Promise<Bytes> {
  if (stanza.workFactor > MAX_WORK_FACTOR) {
    const message = `The file has a scrypt work factor of ${stanza.workFactor}, over ${MAX_WORK_FACTOR}, and would take too much memory. If you trust it, try "age -d".`;
    throw new AigisError('UNSUPPORTED_FORMAT', message);
  }
  const passphrases = await ask();
  for (const form of passphrases.flatMap((passphrase) => passphraseForms(passphrase))) {
    const body = await crypt(true, form, { ...stanza, body: stanza.body.slice() });
    if (body) return body.subarray(0, FILE_KEY_BYTES);
  }
  const isPadded = passphrases.some((passphrase) => passphrase !== passphrase.trim());
  const hint = isPadded ? ' Spaces at its ends count as part of it.' : '';
  const message =
    passphrases.length > 0
      ? `The passphrase is wrong, or the file was changed.${hint}`
      : 'The file is encrypted with a passphrase, not to a key. Give [{ passphrase }].';
  throw new AigisError('DECRYPTION_FAILED', message);
}
