/** Both directions with age itself, which reaches our keys through the plugin. */
import { buffer } from 'node:stream/consumers';
import { generateHybridIdentity, identityToRecipient } from 'age-encryption';
import { ageRecipient, decrypt, encodeAgeIdentity, encrypt } from 'aigis-kem/age';
import { expect, it } from 'vitest';
import { describeWith } from '../../scripts/shared/suite.ts';
import { requireTool } from '../../scripts/shared/tools.ts';
import { PAIR, sandbox, until } from '../cli/sandbox.ts';
import { CHUNK, DONE, dataOf, expectSame } from './support.ts';

const SIZES = [0, 1, CHUNK - 1, CHUNK, CHUNK + 1, 2 * CHUNK, 16 * CHUNK, 16 * CHUNK + 1];
const RECIPIENT = `${ageRecipient(PAIR.publicKey)}`;

function withAge(tool: 'age' | 'age-1.3') {
  const box = sandbox();
  box.write('a.id', encodeAgeIdentity(PAIR.secretKey));
  const run = (script) =>
    expect(box.shell(`set -e; age=${requireTool(tool)}\n${script}`)).toMatchObject(DONE);
  return { ...box, run };
}

for (const tool of ['age', 'age-1.3'] as const) {
  describeWith([tool, 'linux'], tool, () => {
    it.each(SIZES)('reads our file of %i bytes, and we read its', async (length) => {
      const { run, read, write } = withAge(tool);
      const data = dataOf(length);
      // The two releases take turns at armor, so that each size is seen in both forms.
      const armor = (SIZES.indexOf(length) % 2 === 0) === (tool === 'age');
      write('data', data);
      write('ours', await buffer(encrypt(data, [RECIPIENT], { armor })));
      run(`$age -d -i a.id ours | cmp - data
        $age -r ${RECIPIENT} ${armor ? '-a' : ''} -o theirs data`);
      expectSame(await buffer(decrypt(read('theirs'), [PAIR.secretKey])), data);
    });
  });
}

describeWith(['age-1.3', 'linux'], 'age 1.3', () => {
  it('mixes its post-quantum recipients with ours', async () => {
    const { run, write } = withAge('age-1.3');
    const identity = await generateHybridIdentity();
    write('pq.id', identity);
    write('team', `${RECIPIENT}\n${await identityToRecipient(identity)}\n`);
    write('data', dataOf(200_000));
    run(`aigis-kem encrypt -r team -i data -o ours; $age -R team -o theirs data
      for key in a.id pq.id; do
        $age -d -i $key ours | cmp - data
        aigis-kem decrypt -k $key -i theirs | cmp - data
      done`);
  });
});

describeWith(['age', 'age-1.3', 'linux'], 'a passphrase', () => {
  /** age takes a passphrase only from a terminal. */
  async function typing({ start }, line: string, prompts: string[]) {
    const running = start('script', '-qec', line, '/dev/null');
    for (const prompt of prompts) {
      await until(() => running.output.includes(prompt));
      running.child.stdin.write('sésame\n');
    }
    expect(await running.closed).toEqual([0, null]);
  }

  it('goes both ways', async () => {
    const box = sandbox();
    box.write('pass', 'sésame\n');
    box.ok('encrypt --passphrase-file pass -i a.pub -o ours');
    for (const tool of ['age', 'age-1.3'] as const) {
      await typing(box, `${requireTool(tool)} -d -o ${tool} ours`, ['passphrase']);
      expectSame(box.read(tool), box.read('a.pub'));
    }
    await typing(box, 'age -p -o theirs a.pub', ['Enter passphrase', 'Confirm']);
    expectSame(box.ok('decrypt --passphrase-file pass -i theirs'), box.read('a.pub'));
  });
});
