/** The shell recipes of docs/files.md, as they stand there. */
import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { ageRecipient, decrypt, encrypt } from 'aigis-kem/age';
import { aigis768X25519 as kem } from 'aigis-kem/hybrid';
import { expect, it } from 'vitest';
import { ROOT } from '../../scripts/shared/paths.ts';
import { describeWith } from '../../scripts/shared/suite.ts';
import { PAIR, sandbox } from '../cli/sandbox.ts';
import { DONE, dataOf, expectSame } from './support.ts';

const PAGE = readFileSync(join(ROOT, 'docs/files.md'), 'utf8');

function follow({ write, shell }, title: string) {
  write('recipe', /```sh\n(.*?)```/s.exec(PAGE.slice(PAGE.indexOf(`# ${title}\n`)))[1]);
  return shell('bash recipe');
}

describeWith(['linux', 'age'], 'the recipes', () => {
  it('make a key and a file, and use that key with age', () => {
    const box = sandbox();
    box.write('notes.txt', 'Ship it.');
    for (const title of ['Encrypting files', 'With age itself']) {
      expect(follow(box, title)).toMatchObject({ ...DONE, stdout: 'Ship it.' });
    }
  });

  it('back up, take a leaver off the list, and restore one part', async () => {
    const box = sandbox();
    const { path, read, write, names, shell } = box;
    const [bob, cat, disk] = [kem.keygen(), dataOf(100_000), dataOf(3e6)];
    const backups = () => names().filter((name) => name.startsWith('backup-'));
    write('me.key', read('a.key'));
    write(
      'team.txt',
      `${ageRecipient(PAIR.publicKey)} # me\n${ageRecipient(bob.publicKey)} # bob\n`,
    );
    write('disk.age', await buffer(encrypt(disk, [`${read('team.txt')}`])));

    expect([follow(box, 'A nightly backup').status, backups()]).toEqual([2, []]);
    mkdirSync(path('photos'));
    write('photos/cat.jpg', cat);
    expect(follow(box, 'A nightly backup')).toMatchObject(DONE);
    const byBob = (name) => buffer(decrypt(read(name), [bob.secretKey]));
    expect((await byBob(backups()[0])).includes(cat)).toBe(true);

    expect(follow(box, 'Taking a leaver off the list')).toMatchObject(DONE);
    for (const name of [...backups(), 'disk.age']) {
      await expect(byBob(name)).rejects.toThrow('wrong key');
    }

    rmSync(path('photos'), { recursive: true });
    shell('mv backup-*.age backup.age');
    expect(follow(box, 'Restoring one part')).toMatchObject(DONE);
    expectSame(read('photos/cat.jpg'), cat);
    expectSame(read('part.img'), disk.subarray(2 ** 20, 2 ** 21));
  });
});
