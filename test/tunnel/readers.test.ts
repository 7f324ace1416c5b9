/** How a tunnel reads its files, at the start and again. */
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { expect, it } from 'vitest';
import { listReader, publicKeyReader, secretKeyReader } from '../../cli/tunnel/keys.ts';
import { arraysMadeDuring } from '../api/arrays.ts';
import { site } from './support.ts';

it('reads a pipe once, and keeps what it gave', async () => {
  const box = site();
  execFileSync('mkfifo', [box.path('pipe')]);
  const read = listReader({}, box.path('pipe'));
  const [first] = await Promise.all([read(), writeFile(box.path('pipe'), box.alice.pub)]);
  rmSync(box.path('pipe'));
  expect([first, await read()]).toEqual([[box.alice.fingerprint], [box.alice.fingerprint]]);
});

it('takes the server’s public key from beside its secret one, if it is of the KEM', async () => {
  const box = site();
  box.write('pair', box.read('server.key') + box.server.pub);
  const read = publicKeyReader({}, box.path('pair'));
  expect(await read()).toMatchObject({ type: 'public', key: box.server.publicKey });
  await expect(read({ name: 'Another' })).rejects.toThrow('not for Another');
});

it('keeps a secret key only in its prepared form', async () => {
  const box = site();
  let own: { prepared: { clean(): void } };
  const arrays = await arraysMadeDuring(async () => {
    own = await secretKeyReader({}, box.path('server.key'))();
  });
  own.prepared.clean();
  expect(arrays.length).toBeGreaterThan(0);
  const secret = Buffer.from(box.server.secretKey);
  expect(arrays.filter((array) => Buffer.from(array).includes(secret))).toEqual([]);
});
