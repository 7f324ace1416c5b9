import { bech32 } from '@scure/base';
import { fingerprintOf } from '../ts/keys/fingerprint.ts';
import { checkKemOf, distinct, nameOf, readRecipients } from '../ts/keys/lists.ts';
import { allKems } from '../ts/keys/lookup.ts';
import { readEntries } from '../ts/keys/reader.ts';
import { MAX_KEY_LIST } from '../ts/keys/text.ts';
import type { ListedKey } from '../ts/keys/types.ts';
import { defineCommand } from './command.ts';
import { FORMAT_FLAGS, keyFlag } from './flags.ts';
import { formatOf, publicHalf } from './formats.ts';
import { prepareFiles } from './io/clashes.ts';
import { naming } from './io/input.ts';
import { STANDARD } from './io/standard.ts';
import { fromText, identitiesIn, type KeySource, readSource } from './key-files.ts';
import { rawKey } from './key-flag.ts';
import { PASSPHRASE_FILE, type PassphraseFlags } from './passphrase.ts';

/** Whether `encrypt` could find a recipient here. If so, the file is read exactly as it reads it. */
function isRecipientList(bytes: Buffer): boolean {
  for (const entry of readEntries(bytes, allKems(), MAX_KEY_LIST)) {
    if (
      'problem' in entry ? !entry.isForeign && entry.type !== 'secret' : entry.type === 'public'
    ) {
      return true;
    }
  }
  return false;
}

async function keysIn(flags: PassphraseFlags, source: KeySource): Promise<ListedKey[]> {
  if (await fromText(source, isRecipientList)) {
    return fromText(source, (bytes) => readRecipients(bytes, allKems()));
  }
  const { keys, locked } = await identitiesIn(flags, source, allKems());
  for (const unlock of locked) keys.push(...(await unlock()));
  return keys;
}

async function publicOf(listed: ListedKey): Promise<ListedKey> {
  if (listed.type === 'public') return listed;
  if (listed.kem) return publicHalf(listed);
  const { identityToRecipient } = await import('age-encryption');
  const text = await identityToRecipient(listed.text);
  const key = new Uint8Array(bech32.fromWords(bech32.decode(text as 'age1', false).words));
  return { ...listed, type: 'public', key, text };
}

export const fingerprint = defineCommand({
  name: 'fingerprint',
  summary: 'Give a short name for each key in a file, for two people to compare',
  flags: { key: keyFlag('public or secret'), ...FORMAT_FLAGS, ...PASSPHRASE_FILE },
  examples: ['aigis-kem fingerprint --key server.pub', 'aigis-kem fingerprint --key team.txt'],
  async run(flags, print) {
    const format = formatOf(flags);
    prepareFiles({ ...flags, out: STANDARD });
    const source = await readSource(flags, flags.key);
    const found = format.raw ? [await rawKey(source, format.kem)] : await keysIn(flags, source);
    const keys = await naming(source.name, async () => {
      for (const key of found) checkKemOf(key, format.kem);
      const halves = distinct(await Promise.all(found.map(publicOf)));
      return halves.map((key) => ({ kem: nameOf(key), fingerprint: fingerprintOf(key) }));
    });
    // With several keys there is no lone `fingerprint`, which a script would take for the only one.
    const only = keys.length === 1 ? keys[0] : {};
    print({ ...only, keys }, keys.map((key) => key.fingerprint).join('\n'));
  },
});
