/** The command's limits, and a file that appears while it runs. */
import { expect, it } from 'vitest';
import { unlock } from '../../dist/cli/age/locked.js';
import { writeFiles } from '../../dist/cli/io/files.js';
import { readInput } from '../../dist/cli/io/input.js';
import { sandbox } from './sandbox.ts';

it('reads an input as long as its limit, and no longer one', async () => {
  const { path, write } = sandbox();
  write('input', new Uint8Array(65_536));
  expect((await readInput(path('input'), 65_536)).length).toBe(65_536);
  write('input', new Uint8Array(65_537));
  await expect(readInput(path('input'), 65_536)).rejects.toThrow('over 64 KiB');
});

it('asks for a passphrase up to a work factor of 20, and refuses a greater one unasked', async () => {
  const ask = () => Promise.reject(new Error('asked'));
  const [salt, body] = ['A'.repeat(22), 'A'.repeat(43)];
  const file = (factor) =>
    Buffer.from(
      `age-encryption.org/v1\n-> scrypt ${salt} ${factor}\n${body}\n--- ${body}\n${salt}`,
    );
  await expect(unlock(file(20), ask)).rejects.toThrow('asked');
  await expect(unlock(file(21), ask)).rejects.toThrow('work factor of 21, over 20');
});

it('keeps a file that appears while it writes, and takes its other result back', async () => {
  const { path, read, write, names } = sandbox();
  const files = ['first', 'second'].map((name) => ({
    path: path(name),
    chunks: [Buffer.from('ours')],
    secret: false,
  }));
  const writing = writeFiles(files, false, async () => write('second', 'theirs'));
  await expect(writing).rejects.toThrow(/second.*already exists/);
  expect([names(), `${read('second')}`]).toEqual([['a.key', 'a.pub', 'second'], 'theirs']);
});
