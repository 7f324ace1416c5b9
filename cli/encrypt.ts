/** The commands for age files. */
import { checkCount } from '../ts/age/arguments.ts';
import { decryptFile, encryptFile, type Range } from '../ts/age/file.ts';
import { type Keyring, type Recipients, tryKeys } from '../ts/age/file-key.ts';
import { inspectFile } from '../ts/age/inspect.ts';
import type { Pieces } from '../ts/age/pieces.ts';
import type { Bytes } from '../ts/shared/types.ts';
import { fullSpeed } from './age/speed.ts';
import { defineCommand, integerFlag, UsageError } from './command.ts';
import { FORCE, fileFlag } from './flags.ts';
import { type FileFlags, prepareFiles, refuseEmptyPipe } from './io/clashes.ts';
import { type Input, naming, openInput, sourceName } from './io/input.ts';
import { deliver } from './io/output.ts';
import { withProgress } from './io/progress.ts';
import { afterTyping } from './io/read.ts';
import { isShown } from './io/standard.ts';
import { identitiesOf, recipientsOf } from './key-files.ts';
import { askNewPassphrase, getPassphrase, PASSPHRASE_FILE } from './passphrase.ts';

const RECIPIENT = {
  type: 'string',
  short: 'r',
  value: 'KEY',
  multiple: true,
  help: 'A public key file, an age1aigis1… or age1pq1… string, or a file of those; repeatable',
} as const;

const OPENING_FLAGS = {
  key: {
    type: 'string',
    short: 'k',
    value: 'FILE',
    multiple: true,
    help: 'A secret key file or an age identity file, or - for standard input; repeatable',
  },
  in: fileFlag('i', 'The encrypted file, or - for standard input'),
  ...PASSPHRASE_FILE,
} as const;

const ARMOR = { type: 'boolean', short: 'a', help: 'Write text, which is a third larger' } as const;

type Flags = FileFlags & {
  readonly in: string;
  readonly key?: readonly string[];
  readonly recipient?: readonly string[];
  readonly 'passphrase-file'?: string;
};

/** Checks the flags at once, and gives a function that reads the keys or asks for the passphrase. */
function recipients(
  flags: Flags,
  name: 'passphrase' | 'new-passphrase',
  isAsked: boolean | undefined,
): () => Promise<Recipients> {
  const path = flags[`${name}-file`] as string | undefined;
  const hasPassphrase = isAsked || path !== undefined;
  const { recipient } = flags;
  if (recipient && hasPassphrase) {
    throw new UsageError('A file has recipients or a passphrase, and never both.');
  }
  if (recipient) return async () => checkCount(await recipientsOf(flags, recipient));
  if (!hasPassphrase) throw new UsageError(`--recipient is required, or else --${name}.`);
  return async () => ({ passphrase: await askNewPassphrase(path, flags, 'the new file') });
}

async function keyring(flags: Flags): Promise<Keyring> {
  const passphrases = async (): Promise<string[]> => [
    await getPassphrase(flags, sourceName(flags.in)),
  ];
  if (flags.key) return { ...(await identitiesOf(flags, flags.key)), passphrases };
  const needsKey = async (): Promise<never> => {
    throw new UsageError('--key is required, since this file is not for a passphrase.');
  };
  return { keys: [], locked: flags['passphrase-file'] ? [] : [needsKey], passphrases };
}

async function withInput<T>(path: string, use: (input: Input) => Promise<T>): Promise<T> {
  const input = await openInput(path);
  return naming(sourceName(path), () => use(input)).finally(input.cancel);
}

function write(
  flags: Flags & { out: string },
  input: Input,
  name: 'encrypted' | 'plaintext',
  chunks: Pieces,
  total: number | undefined,
): Promise<void> {
  const output = { name, path: flags.out, chunks, secret: name === 'plaintext' };
  return withProgress(input, total, flags.out, () => deliver({}, [output], flags));
}

export const encrypt = defineCommand({
  name: 'encrypt',
  summary: 'Encrypt a file of any size to one or more people, in the age format',
  flags: {
    recipient: RECIPIENT,
    in: fileFlag('i', 'The file, or - for standard input'),
    out: fileFlag('o', 'The encrypted file, or - for standard output'),
    armor: ARMOR,
    passphrase: { type: 'boolean', help: 'Ask for a passphrase, in place of recipients' },
    ...PASSPHRASE_FILE,
    ...FORCE,
  },
  examples: [
    'aigis-kem encrypt --recipient server.pub --in notes.txt --out notes.age',
    'echo hello | aigis-kem encrypt -r alice.pub -r team.txt --armor',
    'aigis-kem encrypt --passphrase --in notes.txt --out notes.age',
  ],
  async run(flags) {
    const readRecipients = recipients(flags, 'passphrase', flags.passphrase);
    prepareFiles(flags, { binary: !flags.armor });
    const to = await readRecipients();
    await withInput(flags.in, (input) => {
      async function* plaintext(): AsyncGenerator<Bytes> {
        yield* input.pieces;
        if (input.bytesRead === 0) refuseEmptyPipe(flags);
      }
      const file = encryptFile(plaintext(), to, { isArmored: !!flags.armor, ...fullSpeed() });
      const mayMix = input.isTerminal || isShown(flags.out);
      return write(flags, input, 'encrypted', mayMix ? afterTyping(file) : file, input.size);
    });
  },
});

function rangeOf(flags: { start?: string; end?: string }): Range | undefined {
  if (flags.start === undefined && flags.end === undefined) return undefined;
  const most = Number.MAX_SAFE_INTEGER;
  const start = integerFlag('start', flags.start ?? '0', 0, most);
  return { start, end: integerFlag('end', flags.end ?? `${most}`, start, most) };
}

export const decrypt = defineCommand({
  name: 'decrypt',
  summary: 'Decrypt an age file, armored or not',
  flags: {
    ...OPENING_FLAGS,
    out: fileFlag('o', 'The file, with mode 0600, or - for standard output'),
    start: { type: 'string', value: 'N', help: 'Give only the plaintext from this byte on' },
    end: { type: 'string', value: 'N', help: 'Give only the plaintext before this byte' },
    ...FORCE,
  },
  examples: [
    'aigis-kem decrypt --key server.key --in notes.age',
    'aigis-kem decrypt -k new.key -k old.key --in backup.age --out backup.tar',
    'aigis-kem decrypt -k server.key --in disk.age --start 1048576 --end 2097152 --out part',
  ],
  async run(flags) {
    const range = rangeOf(flags);
    prepareFiles(flags);
    const keys = await keyring(flags);
    await withInput(flags.in, async (input) => {
      const { pieces } = await decryptFile(input, keys, { range, ...fullSpeed() });
      await write(flags, input, 'plaintext', pieces, range ? undefined : input.size);
    });
  },
});

export const reencrypt = defineCommand({
  name: 'reencrypt',
  summary: 'Encrypt an age file again, under a new file key and to other people',
  flags: {
    ...OPENING_FLAGS,
    recipient: RECIPIENT,
    out: fileFlag('o', 'The new file, which may be --in, or - for standard output'),
    armor: { ...ARMOR, help: 'Write text. A file that is text stays so anyway' },
    'new-passphrase': { type: 'boolean', help: 'Ask for a passphrase, in place of recipients' },
    'new-passphrase-file': { type: 'string', value: 'FILE', help: 'The same, from a file' },
    ...FORCE,
  },
  examples: ['aigis-kem reencrypt -k me.key -r team.txt --in backup.age --out backup.age --force'],
  async run(flags) {
    const readRecipients = recipients(flags, 'new-passphrase', flags['new-passphrase']);
    prepareFiles(flags, { binary: !flags.armor });
    const [keys, to] = [await keyring(flags), await readRecipients()];
    await withInput(flags.in, async (input) => {
      const speed = fullSpeed();
      const { pieces, isArmored } = await decryptFile(input, keys, speed);
      const form = { isArmored: isArmored || !!flags.armor, ...speed };
      await write(flags, input, 'encrypted', encryptFile(pieces, to, form), input.size);
    });
  },
});

export const inspect = defineCommand({
  name: 'inspect',
  summary: "Show an age file's size and kinds of recipient, and which keys open it",
  flags: OPENING_FLAGS,
  examples: [
    'aigis-kem inspect --in backup.age',
    'aigis-kem inspect -i backup.age -k a.key -k b.key',
  ],
  async run(flags, print) {
    prepareFiles(flags);
    const { info, header } = await withInput(flags.in, inspectFile);
    const keys: { key: string; opens: boolean }[] = [];
    for (const key of new Set(flags.key)) {
      const identities = await identitiesOf(flags, [key]);
      let opens = !!(await tryKeys(header, identities.keys));
      for (const unlock of identities.locked) opens ||= !!(await tryKeys(header, await unlock()));
      keys.push({ key, opens });
    }
    const kinds = info.recipients.map(({ kind, count }) => `${count} ${kind}`);
    const lines = [
      `Form: ${info.armor ? 'armor' : 'binary'}`,
      `Plaintext: ${info.plaintextSize} bytes`,
      `Recipients: ${kinds.join(', ')}`,
      ...keys.map(
        ({ key, opens }) => `${sourceName(key)}: ${opens ? 'opens' : 'does not open'} it`,
      ),
    ];
    print({ ...info, keys }, lines.join('\n'));
  },
});
