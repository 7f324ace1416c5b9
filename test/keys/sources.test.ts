/** How the command reads `--key` and `--recipient`. */
import { aigis768X25519 as kem } from 'aigis-kem/hybrid';
import { encodeKey } from 'aigis-kem/keys';
import { expect, it } from 'vitest';
import { identitiesOf, recipientsOf } from '../../cli/key-files.ts';
import { readKey } from '../../cli/key-flag.ts';
import { arraysMadeDuring } from '../api/arrays.ts';
import { fileOf, locked } from '../cli/sandbox.ts';
import { ageText, pairOf } from './support.ts';

const [alice, aliceSecret] = pairOf(kem, 'alice');
const [bob, bobSecret] = pairOf(kem, 'bob');
const aLocked = await locked(encodeKey(kem, aliceSecret.key), 'sesame');
const TEXT = { raw: false };

const withPassphrase = (contents) => ({ 'passphrase-file': fileOf(contents) });

it('gives each recipient once, from files and strings', async () => {
  const list = fileOf(`${ageText(alice)}\n${encodeKey(kem, bob.key)}`);
  expect(await recipientsOf({}, [ageText(bob), list, list])).toEqual([bob, alice]);
  await expect(recipientsOf({}, [fileOf(alice.key)])).rejects.toThrow(/file: .*a raw key\. Add/);
});

it('unlocks a key only when it is asked to, and with its own passphrase', async () => {
  const file = fileOf(`${aLocked}${ageText(bobSecret)}`);
  const wrong = await identitiesOf(withPassphrase('Sesame'), [file]);
  expect(wrong.keys).toEqual([bobSecret]);
  await expect(wrong.locked[0]()).rejects.toThrow(/file: The passphrase is wrong/);
  const flags = withPassphrase('sesame');
  expect(await (await identitiesOf(flags, [file])).locked[0]()).toEqual([aliceSecret]);
  const twice = await identitiesOf(flags, [fileOf(await locked(aLocked, 'sesame'))]);
  await expect(twice.locked[0]()).rejects.toThrow('twice');
});

it('reads the one key of the type that is wanted', async () => {
  const key = fileOf(`${aLocked}${ageText(alice)}`);
  const flags = withPassphrase('sesame');
  expect(await readKey({ key }, TEXT, 'public')).toEqual(alice);
  expect(await readKey({ ...flags, key }, TEXT, 'secret')).toEqual(aliceSecret);
  const two = { ...flags, key: fileOf(`${aLocked}${ageText(bobSecret)}`) };
  await expect(readKey(two, TEXT, 'secret')).rejects.toThrow('holds 2 keys');
});

it('reads a raw key of the right size, and no text', async () => {
  const raw = (contents, type) => readKey({ key: fileOf(contents) }, { raw: true, kem }, type);
  expect(await raw(aliceSecret.key, 'secret')).toEqual(aliceSecret);
  await expect(raw(aliceSecret.key, 'public')).rejects.toThrow('must be 928 bytes');
  await expect(raw(ageText(aliceSecret), 'secret')).rejects.toThrow('not a raw key');
});

it('leaves no copy of a secret key’s text in its buffers', async () => {
  const text = ageText(aliceSecret);
  const key = fileOf(text);
  for (const read of [() => readKey({ key }, TEXT, 'secret'), () => identitiesOf({}, [key])]) {
    const made = await arraysMadeDuring(read);
    expect(made.map(({ length }) => length)).toContain(text.length);
    expect(made.filter(({ buffer }) => Buffer.from(buffer).includes(text))).toHaveLength(0);
  }
});
