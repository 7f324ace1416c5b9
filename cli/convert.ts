import { statSync } from 'node:fs';
import { checkKemOf, distinct, everyKey, oneKey } from '../ts/keys/lists.ts';
import { keyFileError } from '../ts/keys/problems.ts';
import { commentsIn, MAX_KEY_FILE, toText, withoutComments } from '../ts/keys/text.ts';
import type { DecodedKey, Entry } from '../ts/keys/types.ts';
import type { Kem } from '../ts/shared/types.ts';
import { unlock } from './age/locked.ts';
import { defineCommand, UsageError, type Values } from './command.ts';
import { FORCE, FORMAT_FLAGS, fileFlag, keyFlag } from './flags.ts';
import { type Format, keyOutput } from './formats.ts';
import { prepareFiles } from './io/clashes.ts';
import { naming } from './io/input.ts';
import { deliver } from './io/output.ts';
import { STANDARD } from './io/standard.ts';
import { kemFlag } from './kems.ts';
import { fromText, type KeySource, readSource } from './key-files.ts';
import { entriesOf, rawKey, unlockEntries } from './key-flag.ts';
import { askNewPassphrase, PASSPHRASE_FILE } from './passphrase.ts';

const FORMS = ['text', 'age', 'raw'] as const;
type Form = (typeof FORMS)[number];

const FLAGS = {
  key: keyFlag('public or secret'),
  out: fileFlag('o', 'The result, or - for standard output. With --force it may be the key itself'),
  to: { type: 'string', value: 'FORM', help: 'text, age or raw (default: the form that was read)' },
  from: { type: 'string', value: 'FORM', help: 'raw, with --kem, reads bare bytes' },
  kem: FORMAT_FLAGS.kem,
  ...PASSPHRASE_FILE,
  'new-passphrase': { type: 'boolean', help: 'Ask for a passphrase to add, or to change to' },
  'new-passphrase-file': { type: 'string', value: 'FILE', help: 'The same, for scripts' },
  'no-passphrase': { type: 'boolean', help: 'Write the secret key with no passphrase' },
  ...FORCE,
} as const;

type Flags = Values<typeof FLAGS>;

interface Original {
  readonly key: DecodedKey;
  readonly form: Form;
  readonly comments: string[];
  readonly passphrase?: string;
}

function formFlag(name: string, value: string | undefined): Form | undefined {
  const form = FORMS.find((form) => form === value);
  if (form === value) return form;
  throw new UsageError(`--${name} is text, age or raw, not "${value}".`);
}

/** The result may replace the file, so that must hold nothing but one key, or both of a pair. */
function onlyKey(entries: Entry[], kem: Kem | undefined): DecodedKey {
  const keys = distinct(everyKey(entries));
  const key = keys.find(({ type }) => type === 'secret') ?? (keys[0] as DecodedKey);
  checkKemOf(key, kem);
  const isItsHalf = (other: DecodedKey): boolean =>
    key.type === 'secret' &&
    other.kem === key.kem &&
    Buffer.compare(other.key, key.kem.getPublicKey(key.key)) === 0;
  if (keys.every((other) => other === key || isItsHalf(other))) return key;
  throw keyFileError(`holds ${keys.length} keys, and "convert" takes one.`);
}

function readOriginal(flags: Flags, source: KeySource, kem: Kem | undefined): Promise<Original> {
  return fromText(source, async () => {
    const { entries, texts, passphrase } = await unlockEntries(flags, source);
    const inner = toText(texts.at(-1) as Buffer);
    const form = withoutComments(inner).includes('-----BEGIN') ? 'text' : 'age';
    const readable = texts.map(toText).filter((text) => !text.startsWith('age-encryption'));
    for (const text of texts) text.fill(0);
    return { key: onlyKey(entries, kem), form, comments: readable.flatMap(commentsIn), passphrase };
  });
}

function wantsNewPassphrase(flags: Flags): boolean {
  return flags['new-passphrase'] === true || flags['new-passphrase-file'] !== undefined;
}

async function passphraseFor(flags: Flags, old: Original, to: Form): Promise<string | undefined> {
  const kept = flags['no-passphrase'] ? undefined : old.passphrase;
  if (!wantsNewPassphrase(flags)) {
    if (kept === undefined || to !== 'raw') return kept;
    throw new UsageError('A raw key cannot keep its passphrase. Add --no-passphrase to remove it.');
  }
  if (old.key.type === 'public') throw new UsageError('A public key takes no passphrase.');
  if (to === 'raw') throw new UsageError('A raw key cannot have a passphrase. Give --to text.');
  return askNewPassphrase(flags['new-passphrase-file'], flags);
}

function replacesKey({ key, out }: Flags): boolean {
  if (key === STANDARD || out === STANDARD) return false;
  const [a, b] = [key, out].map((path) => statSync(path, { throwIfNoEntry: false }));
  return !!a && a.dev === b?.dev && a.ino === b.ino;
}

/** Throws unless `written` gives the same key back. */
async function checkWritten(
  written: Buffer,
  { kem, type, key }: DecodedKey,
  to: Form,
  passphrase: string | undefined,
): Promise<void> {
  let entries = to === 'raw' ? [{ kem, type, key: new Uint8Array(written) }] : entriesOf(written);
  const [first] = entries;
  if (passphrase && first && 'locked' in first) {
    entries = entriesOf((await unlock(first.locked, async () => passphrase)).text);
  }
  if (Buffer.compare(oneKey(entries, { kem, type }).key, key) === 0) return;
  throw keyFileError('did not read back as the same key, so nothing was replaced.');
}

export const convert = defineCommand({
  name: 'convert',
  summary: "Write a key in another form, or add, change or remove a secret key's passphrase",
  flags: FLAGS,
  examples: [
    'aigis-kem convert --key server.pub --to age',
    'aigis-kem convert --key server.key --new-passphrase --out server.key --force',
    'aigis-kem convert --key sk.bin --from raw --kem AIGIS_ENC_2 --to text --out sk.key',
  ],
  async run(flags) {
    const isRaw = formFlag('from', flags.from) === 'raw';
    const asked = formFlag('to', flags.to);
    const kem = flags.kem === undefined ? undefined : kemFlag(flags.kem);
    if (isRaw && !kem) {
      throw new UsageError('--from raw needs --kem, since a raw key does not name its KEM.');
    }
    if (flags['no-passphrase'] && wantsNewPassphrase(flags)) {
      throw new UsageError('Give either --no-passphrase or a new passphrase, not both.');
    }
    const binary = asked ? asked === 'raw' : isRaw;
    prepareFiles(flags, { binary, replacesKey: true });

    const source = await readSource(flags, flags.key, MAX_KEY_FILE);
    const old: Original =
      isRaw && kem
        ? { key: await rawKey(source, kem), form: 'raw', comments: [] }
        : await readOriginal(flags, source, kem);
    const { key } = old;
    const to = asked ?? old.form;
    const passphrase = await passphraseFor(flags, old, to);
    const format: Format =
      to === 'raw' ? { raw: true, kem: key.kem } : { raw: false, kem, age: to === 'age' };
    // They would otherwise be lost, and one may hold an earlier key.
    const comments = replacesKey(flags) ? old.comments : [];
    const output = await naming(source.name, () =>
      keyOutput(flags.out, format, key, { passphrase, comments }),
    );
    const verify = (written: Buffer): Promise<void> => checkWritten(written, key, to, passphrase);
    await deliver({ kem: key.kem.name }, [flags.force ? { ...output, verify } : output], flags);
  },
});
