import { aigis768X25519 as kem } from 'aigis-kem/hybrid';
import { expect, it, onTestFinished, vi } from 'vitest';
import { convert } from '../../cli/convert.ts';
import { releaseSignals } from '../../cli/io/signals.ts';
import { encodeKeyFile } from '../../ts/keys/pem.ts';
import { sandbox } from '../cli/sandbox.ts';
import { pairOf } from './support.ts';

vi.mock('../../ts/keys/pem.ts', { spy: true });

it.each([
  [encodeKeyFile(pairOf(kem, 'another')[1]), 'did not read back'],
  ['-----BEGIN AIGIS768-X25519 SECRET KEY-----\n', 'truncated'],
])('convert replaces no key with a file that gives another, or none: %#', async (text, message) => {
  onTestFinished(releaseSignals);
  const { path, read, names } = sandbox();
  const before = read('a.key');
  vi.mocked(encodeKeyFile).mockReturnValueOnce(text);
  const flags = { key: path('a.key'), out: path('a.key'), force: true };
  await expect(convert.run(flags)).rejects.toThrow(message);
  expect([read('a.key'), names()]).toEqual([before, ['a.key', 'a.pub']]);
});
