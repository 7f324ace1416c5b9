/** Files for a passphrase alone. scrypt is asked for its real cost, and then does little work. */
import { scryptSync } from 'node:crypto';
import { buffer, text } from 'node:stream/consumers';
import { scryptAsync } from '@noble/hashes/scrypt.js';
import { armor } from 'age-encryption';
import { decrypt, encrypt, inspect } from 'aigis-kem/age';
import { beforeEach, expect, it, vi } from 'vitest';
import { locked } from '../cli/sandbox.ts';
import { isWiped } from '../support/bytes.ts';
import { open, refusal, seal } from './support.ts';

vi.mock('@noble/hashes/scrypt.js', () => ({
  scryptAsync: vi.fn(async (passphrase, salt) => scryptSync(passphrase, salt, 32, { N: 4 })),
}));
beforeEach(() => void scryptAsync.mockClear());

const FILE = Buffer.from(armor.decode(await locked('hi', 'sésame'))).toString('latin1');
const opened = (file: string, ...passphrases: string[]) =>
  text(
    decrypt(
      Buffer.from(file, 'latin1'),
      passphrases.map((passphrase) => ({ passphrase })),
    ),
  );

it('writes a work factor of 18 and a new salt, and wipes the key', async () => {
  const write = async () =>
    (await buffer(encrypt(Buffer.from('hi'), [{ passphrase: 'x' }]))).toString('latin1');
  const files = [await write(), await write()];
  const [first, second] = files.map((file) => /\n-> scrypt (\S{22}) 18\n/.exec(file)[1]);
  expect(first).not.toBe(second);
  expect(await opened(files[0], 'x')).toBe('hi');
  const { calls, settledResults } = scryptAsync.mock;
  expect(calls.map(([, , cost]) => cost)).toMatchObject(Array(3).fill({ N: 2 ** 18, r: 8, p: 1 }));
  expect(settledResults.map(({ value }) => isWiped(value))).toEqual([true, true, true]);
});

it('opens a file however its accents are spelled, and after a wrong passphrase', async () => {
  expect(await opened(FILE, 'sesame', 'sésame'.normalize('NFD'))).toBe('hi');
  const { recipients } = await inspect(Buffer.from(FILE, 'latin1'));
  expect(recipients).toEqual([{ kind: 'passphrase', count: 1 }]);
});

it('says why a wrong passphrase, or a key, does not open it', async () => {
  await expect(opened(FILE, 'sesame')).rejects.toMatchObject(
    refusal('DECRYPTION_FAILED', /passphrase is wrong, or the file was changed.$/),
  );
  await expect(opened(FILE, 'sesame', 'sésame ')).rejects.toThrow('Spaces at its ends');
  await expect(open(Buffer.from(FILE, 'latin1'))).rejects.toThrow('encrypted with a passphrase');
});

it('does no work for a file that is encrypted to a key', async () => {
  const file = (await seal(Buffer.from('hi'))).toString('latin1');
  await expect(opened(file, 'sesame')).rejects.toThrow('not a passphrase');
  expect(scryptAsync).not.toHaveBeenCalled();
});

it('tries a work factor of 20, with room for its memory', async () => {
  await expect(opened(FILE.replace(' 2\n', ' 20\n'), 'sésame')).rejects.toThrow('fails its check');
  const [[, , { N, maxmem }]] = scryptAsync.mock.calls;
  expect([N, maxmem > 2 ** 30]).toEqual([2 ** 20, true]);
});

it.each([
  [' 2\n', ' 21\n', 'UNSUPPORTED_FORMAT', 'work factor of 21, over 20'],
  ...[' 02\n', ' 2x\n', ' 2 x\n', '\n'].map((to) => [' 2\n', to, 'DECRYPTION_FAILED', 'malformed']),
  ['scrypt ', 'scrypt AAAA', 'DECRYPTION_FAILED', 'malformed'],
  [' 2\n', ' 2\nAAAA', 'DECRYPTION_FAILED', 'malformed'],
  ['--- ', '-> other\n\n--- ', 'DECRYPTION_FAILED', 'beside another'],
])('does no work where %j has become %j', async (from, to, code, message) => {
  await expect(opened(FILE.replace(from, to), 'x')).rejects.toMatchObject(refusal(code, message));
  expect(scryptAsync).not.toHaveBeenCalled();
});
