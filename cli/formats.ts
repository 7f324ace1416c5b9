/** `--format`: keys as key files or in age's form and other bytes as hex, or all as bare bytes. */
import { HYBRIDS } from '../ts/hybrid/all.ts';
import { checkArgument } from '../ts/kem/arguments.ts';
import { encodeAgeKey } from '../ts/keys/age-form.ts';
import { encodeKeyFile } from '../ts/keys/pem.ts';
import { MAX_KEY_FILE } from '../ts/keys/text.ts';
import type { DecodedKey } from '../ts/keys/types.ts';
import { AigisError } from '../ts/shared/errors.ts';
import type { Kem } from '../ts/shared/types.ts';
import { lock } from './age/locked.ts';
import { UsageError } from './command.ts';
import { naming, readInput, sourceName } from './io/input.ts';
import type { Output } from './io/output.ts';
import { kemFlag } from './kems.ts';

export type Format = { raw: true; kem: Kem } | { raw: false; kem: Kem | undefined; age: boolean };

interface FormatFlags {
  readonly format: string;
  readonly kem: string | undefined;
  readonly passphrase?: boolean;
  readonly 'passphrase-file'?: string;
}

/** `writesKey` allows the format age, which concerns only keys that are written. */
export function formatOf(flags: FormatFlags, { writesKey = false } = {}): Format {
  const age = writesKey && flags.format === 'age';
  const choices = age ? HYBRIDS : undefined;
  const kem = flags.kem === undefined ? undefined : kemFlag(flags.kem, choices);
  if (age || flags.format === 'text') return { raw: false, kem, age };
  if (flags.format !== 'raw') {
    const third = writesKey ? ', or age for the key that is written,' : ',';
    const hint = flags.format === 'age' ? ' --key reads age keys with no --format.' : '';
    throw new UsageError(`--format is text or raw${third} not "${flags.format}".${hint}`);
  }
  if (flags.passphrase || flags['passphrase-file'] !== undefined) {
    throw new UsageError('A raw key cannot have a passphrase. Leave out --format raw.');
  }
  if (kem) return { raw: true, kem };
  throw new UsageError('--format raw needs --kem, since a raw key does not name its KEM.');
}

/** Also as C, Python and OpenSSL print it: with 0x, commas or colons. */
function fromHex(bytes: Buffer): Buffer {
  const digits = new TextDecoder().decode(bytes).replace(/\b0x|[\s,:]/gi, '');
  if (/^([0-9a-f]{2})*$/i.test(digits)) return Buffer.from(digits, 'hex');
  const message =
    'The ciphertext is not pairs of hex digits. It is some other file, truncated, saved as UTF-16, or raw bytes, which need --format raw.';
  throw new AigisError('INVALID_CIPHERTEXT', message);
}

export async function readCipherText(path: string, { raw }: Format, kem: Kem): Promise<Uint8Array> {
  const bytes = await readInput(path, MAX_KEY_FILE);
  return naming(sourceName(path), () => {
    const cipherText = raw ? bytes : fromHex(bytes);
    checkArgument(kem, 'cipherText', cipherText);
    return cipherText;
  });
}

/** A ciphertext, a shared secret or a raw key. JSON has it in hex either way. */
export function bytesOutput(
  name: string,
  path: string,
  { raw }: Format,
  bytes: Uint8Array,
): Output {
  const hex = Buffer.from(bytes).toString('hex');
  const secret = name === 'secretKey' || name === 'sharedSecret';
  return { name, path, secret, chunks: [raw ? bytes : Buffer.from(`${hex}\n`)], json: hex };
}

export function publicHalf({ kem, type, key }: DecodedKey): DecodedKey {
  return { kem, type: 'public', key: type === 'secret' ? kem.getPublicKey(key) : key };
}

const PUBLIC_KEY_COMMENT = '# public key: ';

/** A recipient's line, or an identity file as `age-keygen` lays it out. */
function ageText(decoded: DecodedKey): string {
  const line = `${encodeAgeKey(decoded)}\n`;
  if (decoded.type === 'public') return line;
  return `${PUBLIC_KEY_COMMENT}${encodeAgeKey(publicHalf(decoded))}\n${line}`;
}

/** With a `passphrase`, the key's text is encrypted, and so are the `comments` above it. */
export async function keyOutput(
  path: string,
  format: Format,
  decoded: DecodedKey,
  { passphrase, comments = [] }: { passphrase?: string; comments?: readonly string[] } = {},
): Promise<Output> {
  const { kem, type, key } = decoded;
  const name = `${type}Key`;
  if (format.raw) {
    if (type === 'secret') kem.getPublicKey(key); // Refuses a damaged or wiped key, as text does.
    return bytesOutput(name, path, format, key);
  }
  const notes = comments.filter((comment) => !comment.startsWith(PUBLIC_KEY_COMMENT));
  let text = [...notes, format.age ? ageText(decoded) : encodeKeyFile(decoded)].join('\n');
  if (passphrase) text = await lock(text, passphrase);
  return { name, path, secret: type === 'secret', chunks: [Buffer.from(text)], json: text };
}
