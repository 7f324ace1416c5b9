/** What counts as a passphrase: from a program, from a file, and as it is typed. */
import { rmSync } from 'node:fs';
import { expect, it, vi } from 'vitest';
import { isTerminal, withHiddenInput } from '../../cli/io/terminal.ts';
import { askNewPassphrase, getPassphrase } from '../../cli/passphrase.ts';
import { newPassphrase, passphraseForms } from '../../ts/keys/passphrase.ts';
import { fileOf } from '../cli/sandbox.ts';

vi.mock('../../cli/io/terminal.ts');

const [COMPOSED, DECOMPOSED, MIXED] = ['s\xe9sam\xe9', 'se\u0301same\u0301', 's\xe9same\u0301'];
const passphraseIn = (contents) => getPassphrase({ 'passphrase-file': fileOf(contents) }, 'a.key');
const newPassphraseIn = (contents) => askNewPassphrase(fileOf(contents), {});

function typing(...lines: string[]) {
  withHiddenInput.mockImplementationOnce((use) => use(async () => lines.shift()));
}

it('finds a new passphrase again from any spelling of its accents', () => {
  for (const made of [COMPOSED, DECOMPOSED, MIXED]) {
    for (const typed of [COMPOSED, DECOMPOSED, MIXED]) {
      expect(passphraseForms(typed)).toContain(newPassphrase(made));
    }
  }
  expect([COMPOSED, DECOMPOSED].map(newPassphrase)).toEqual([COMPOSED, DECOMPOSED]);
  expect(passphraseForms('ascii ')).toEqual(['ascii ']);
});

it.each(['', '  ', 'a\ufffd', 'a\ud800', 'one\ntwo', 'one\rtwo'])(
  'makes nothing with %j',
  (passphrase) => {
    expect(() => newPassphrase(passphrase)).toThrow('The passphrase');
  },
);

it('takes only a string, and any that is not empty for what is already locked', () => {
  for (const read of [newPassphrase, passphraseForms]) {
    expect(() => read(Buffer.from('sesame'))).toThrow('must be a string');
    expect(() => read('')).toThrow('is empty');
  }
  expect(passphraseForms(' ')).toEqual([' ']);
});

it.each(['', '\n', '\r\n', '\r', '\n \n\n'])('a passphrase file may end with %j', async (end) => {
  for (const read of [passphraseIn, newPassphraseIn]) {
    expect(await read(`\ufeff sésame ouvre ${end}`)).toBe(' sésame ouvre ');
  }
});

it.each([
  ['', 'is empty'],
  ['\nsesame', 'is empty'],
  [Buffer.from('sesame', 'utf16le'), 'not UTF-8'],
  [Buffer.from('sésame', 'latin1'), 'not UTF-8'],
])('a passphrase file is refused: %#', async (contents, message) => {
  for (const read of [passphraseIn, newPassphraseIn]) {
    await expect(read(contents)).rejects.toThrow(message);
  }
});

it.each([
  ['one\ntwo', 'one', 'more than one line'],
  ['one\rtwo', 'one', 'more than one line'],
  ['\ufffd\ufffd', '\ufffd\ufffd', 'not in UTF-8'],
])('%j opens what it locked, and locks nothing new', async (contents, passphrase, message) => {
  expect(await passphraseIn(contents)).toBe(passphrase);
  await expect(newPassphraseIn(contents)).rejects.toThrow(message);
});

it('reads a passphrase file once, since it may be a pipe', async () => {
  const flags = { 'passphrase-file': fileOf('sesame') };
  await getPassphrase(flags, 'a.key');
  rmSync(flags['passphrase-file']);
  expect(await getPassphrase(flags, 'b.key')).toBe('sesame');
});

it('asks for a passphrase if there is no file, or the file is a terminal', async () => {
  typing(' typed');
  expect(await getPassphrase({}, 'a.key')).toBe(' typed');
  isTerminal.mockReturnValueOnce(true);
  typing('typed');
  expect(await passphraseIn('echoed')).toBe('typed');
  typing('');
  await expect(getPassphrase({}, 'a.key')).rejects.toThrow('is empty');
});

it('takes a new passphrase only if it is typed alike twice', async () => {
  typing(MIXED, MIXED);
  expect(await askNewPassphrase(undefined, {})).toBe(COMPOSED);
  typing('sesame', 'Sesame');
  await expect(askNewPassphrase(undefined, {})).rejects.toThrow('do not match');
  typing('  ', '  ');
  await expect(askNewPassphrase(undefined, {})).rejects.toThrow('only spaces');
});
