import * as messages from '../ts/seal.ts';
import { AigisError } from '../ts/shared/errors.ts';
import { defineCommand, UsageError } from './command.ts';
import { fileFlag, keyFlag, PUBLIC_KEY_FLAGS } from './flags.ts';
import { formatOf } from './formats.ts';
import { prepareFiles, refuseEmptyPipe } from './io/clashes.ts';
import { readInput } from './io/input.ts';
import { deliver } from './io/output.ts';
import { readKey } from './key-flag.ts';
import { PASSPHRASE_FILE } from './passphrase.ts';

/** A message is held in memory whole, since none of it may be released before its tag is checked. */
const MAX_PLAINTEXT = 256 * 2 ** 20;
/** More than any KEM's ciphertext, with the version and the tag. */
const MAX_OVERHEAD = 4096;
const TOO_LARGE = '"aigis-kem encrypt" and "decrypt" take files of any size.';

const MESSAGE_FLAGS = {
  aad: { type: 'string', value: 'TEXT', help: 'Context that is not sent, and must match to open' },
  ...PUBLIC_KEY_FLAGS,
  format: {
    ...PUBLIC_KEY_FLAGS.format,
    help: 'Of the key: text (a key file), or raw (needs --kem)',
  },
} as const;

export const seal = defineCommand({
  name: 'seal',
  summary: 'Encrypt a message to a public key',
  flags: {
    key: keyFlag('public'),
    in: fileFlag('i', 'The message, of at most 256 MiB, or - for standard input'),
    out: fileFlag('o', 'The sealed message, or - for standard output'),
    ...MESSAGE_FLAGS,
  },
  examples: [
    'aigis-kem seal --key server.pub --in notes.txt --out notes.sealed',
    'echo hello | aigis-kem seal --key server.pub --aad greeting > hello.sealed',
  ],
  async run(flags) {
    const format = formatOf(flags);
    // Each byte that is not UTF-8 arrives as U+FFFD, so any other such text would match.
    if (flags.aad?.includes('\ufffd')) {
      throw new UsageError('--aad is not UTF-8. Set the terminal to UTF-8, or use only ASCII.');
    }
    prepareFiles(flags, { binary: true });
    const { kem, key } = await readKey(flags, format, 'public');
    const plaintext = await readInput(flags.in, MAX_PLAINTEXT, TOO_LARGE);
    if (plaintext.length === 0) refuseEmptyPipe(flags);
    const sealed = messages.seal(kem, key, plaintext, Buffer.from(flags.aad ?? ''));
    const output = { name: 'sealed', path: flags.out, chunks: [sealed], secret: false };
    await deliver({ kem: kem.name }, [output], flags);
  },
});

export const open = defineCommand({
  name: 'open',
  summary: 'Decrypt a sealed message',
  flags: {
    key: keyFlag('secret'),
    in: fileFlag('i', 'The sealed message, or - for standard input'),
    out: fileFlag('o', 'The message, with mode 0600, or - for standard output'),
    ...MESSAGE_FLAGS,
    ...PASSPHRASE_FILE,
  },
  examples: [
    'aigis-kem open --key server.key --in notes.sealed',
    'aigis-kem open --key server.key --aad greeting < hello.sealed',
  ],
  async run(flags) {
    const format = formatOf(flags);
    prepareFiles(flags);
    const { kem, key } = await readKey(flags, format, 'secret');
    const sealed = await readInput(flags.in, MAX_PLAINTEXT + MAX_OVERHEAD, TOO_LARGE);
    if (/^(age-encryption|-----BEGIN AGE)/.test(sealed.toString('latin1', 0, 14))) {
      throw new AigisError('UNSUPPORTED_FORMAT', 'This is an age file, which "decrypt" reads.');
    }
    const plaintext = messages.open(kem, key, sealed, Buffer.from(flags.aad ?? ''));
    const output = { name: 'plaintext', path: flags.out, chunks: [plaintext], secret: true };
    await deliver({ kem: kem.name }, [output], flags);
  },
});
