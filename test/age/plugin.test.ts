import { ageRecipient, encodeAgeIdentity } from 'aigis-kem/age';
import { expect, it } from 'vitest';
import { command, STATE_MACHINES } from '../../cli/age/plugin.ts';
import { describeWith } from '../../scripts/shared/suite.ts';
import { PAIR, sandbox } from '../cli/sandbox.ts';
import { ageText, HYBRIDS, pairOf } from '../keys/support.ts';
import { bytesOf } from '../support/bytes.ts';

const recipient = command(['add-recipient', `${ageRecipient(PAIR.publicKey)}`]);
const identity = command(['add-identity', encodeAgeIdentity(PAIR.secretKey)]);
const fileKeys = [0, 1].map((file) => bytesOf(file, 16));
const wraps = fileKeys.map((key) => command(['wrap-file-key'], key));
const [wrap, unwrap] = STATE_MACHINES.values();
const lines = (commands) => commands.map(({ args }) => args.join(' '));

it('wraps and unwraps the keys of several files, and ignores unknown commands', () => {
  const stanzas = wrap([recipient, command(['grease']), identity, ...wraps]);
  expect(stanzas.map(({ args }) => args[1])).toEqual(['0', '0', '1', '1']);
  expect(unwrap([identity, command(['recipient-stanza', 0, 'X25519']), ...stanzas])).toEqual(
    fileKeys.map((key, file) => command(['file-key', file], key)),
  );
});

it.each(HYBRIDS)('wraps for a recipient and for an identity of $name, and no other', (kem) => {
  const [publicKey, secretKey] = pairOf(kem, 'plugin').map(ageText);
  const own = command(['add-identity', secretKey]);
  const stanzas = wrap([command(['add-recipient', publicKey]), own, wraps[0]]);
  const line = `recipient-stanza 0 aigis-kem/${kem.name.toLowerCase().replace('-', '')}`;
  expect(lines(stanzas)).toEqual([line, line]);
  for (const stanza of stanzas) {
    expect(unwrap([identity, stanza])).toEqual([]);
    expect(unwrap([identity, own, stanza])).toEqual([command(['file-key', 0], fileKeys[0])]);
  }
});

it('sends its label to a client that takes labels', () => {
  expect(lines(wrap([recipient, command(['extension-labels'])]))).toEqual(['labels postquantum']);
});

it('names a bad key or stanza, and gives nothing for it', () => {
  const bad = (kind) => command([`add-${kind}`, 'x']);
  expect(lines(wrap([recipient, bad('recipient'), ...wraps]))).toEqual(['error recipient 1']);
  const [first, second] = wrap([recipient, ...wraps]);
  expect(lines(unwrap([bad('identity'), identity, first]))).toEqual(['error identity 0']);
  expect(lines(unwrap([identity, first, command(first.args, 'short'), second]))).toEqual([
    'error stanza 0 1',
    'file-key 1',
  ]);
});

describeWith(['age', 'linux'], 'the real age', () => {
  it.each([
    ['Aigis1024-X25519', '-r b.txt', '-R b.txt', ''],
    ['Aigis768-SM2', '-r a.pub -r b.txt', '-R a.txt -R b.txt', '-a'],
  ])('reads our files, and we read its: %s %s', (kem, ours, theirs, armor) => {
    const { shell, write } = sandbox();
    write('data', bytesOf('data', 200_000));
    write('a.txt', recipient.args[1]);
    const script = `set -e
      aigis-kem keygen --kem ${kem} --format age --out b.key --public-out b.txt
      aigis-kem encrypt ${ours} ${armor} < data | age -d -i b.key | cmp - data
      age ${theirs} ${armor} data | aigis-kem decrypt -k b.key | cmp - data`;
    expect(shell(script)).toMatchObject({ status: 0, stderr: '' });
  });

  it('makes identities that decrypt takes, and recipients that encrypt refuses', () => {
    const { shell, ok, fails } = sandbox();
    shell('age-keygen -o x.key && age-keygen -y x.key > x.txt && echo hi | age -R x.txt > x.age');
    expect(`${ok('decrypt -k a.key -k x.key -i x.age')}`).toBe('hi\n');
    fails('encrypt -r a.pub -r x.txt', 1, /x.txt: line 1: .*classical/);
  });
});
