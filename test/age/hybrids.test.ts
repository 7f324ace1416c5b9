import { buffer, text } from 'node:stream/consumers';
import { ageRecipient, decrypt, encodeAgeIdentity, encrypt, inspect } from 'aigis-kem/age';
import { aigis768Sm2, aigis768X25519, aigis1024X25519 } from 'aigis-kem/hybrid';
import { encodeKey } from 'aigis-kem/keys';
import { expect, it } from 'vitest';
import { describeWith } from '../../scripts/shared/suite.ts';
import { requireTool } from '../../scripts/shared/tools.ts';
import { sandbox } from '../cli/sandbox.ts';
import { sha256 } from '../support/bytes.ts';
import stored from '../vectors/frozen/0.3.0-files.json' with { type: 'json' };
import suites from '../vectors/suites.json' with { type: 'json' };
import { DONE, refusal } from './support.ts';

const HYBRIDS = [aigis768X25519, aigis1024X25519, aigis768Sm2];
const HI = Buffer.from('hi');

function pairOf(kem, seed?) {
  const { publicKey, secretKey } = kem.keygen(seed);
  return {
    recipient: `${ageRecipient({ kem, type: 'public', key: publicKey })}`,
    identity: encodeAgeIdentity({ kem, type: 'secret', key: secretKey }),
    keyFile: encodeKey(kem, secretKey),
  };
}

it.each(suites.files)('matches the vector of $kem', async (vector) => {
  const kem = HYBRIDS.find(({ name }) => name === vector.kem);
  const { recipient, identity, keyFile } = pairOf(kem, Buffer.from(vector.seed, 'hex'));
  expect([recipient, identity].map((text) => sha256(text))).toEqual([
    vector.recipientSha256,
    vector.identitySha256,
  ]);
  for (const key of [identity, keyFile]) {
    const plaintext = await buffer(decrypt(Buffer.from(vector.file, 'hex'), [key]));
    expect(plaintext.toString('hex')).toBe(vector.plaintext);
  }
});

it('has recipients of all three in one file, and names both kinds for a key of another', async () => {
  const pairs = HYBRIDS.map((kem) => pairOf(kem));
  const file = await buffer(encrypt(HI, [pairs.map(({ recipient }) => recipient).join('\n')]));
  for (const { identity } of pairs) expect(await text(decrypt(file, [identity]))).toBe('hi');
  expect((await inspect(file)).recipients).toEqual(
    HYBRIDS.map(({ name }) => ({ kind: name, count: 1 })),
  );
  const stream = decrypt(encrypt(HI, [pairs[2].recipient]), [pairs[1].identity]);
  await expect(text(stream)).rejects.toMatchObject(
    refusal('DECRYPTION_FAILED', 'for Aigis768-SM2, not Aigis1024-X25519'),
  );
});

it('has room for 1,024 recipients of the largest', async () => {
  const kem = aigis1024X25519;
  const pairs = Array.from({ length: 1024 }, () => kem.keygen());
  const recipients = pairs.map(({ publicKey: key }) => ({ kem, type: 'public', key }));
  const last = { kem, type: 'secret', key: pairs[1023].secretKey };
  expect(await text(decrypt(encrypt(HI, recipients), [last]))).toBe('hi');
});

it('opens the stored files', async () => {
  for (const identity of stored.identities) {
    expect(await text(decrypt(Buffer.from(stored.armoredFile), [identity]))).toBe(stored.plaintext);
  }
  const file = Buffer.from(stored.passphraseFile, 'base64');
  expect(await text(decrypt(file, [{ passphrase: stored.passphrase }]))).toBe(stored.plaintext);
});

describeWith(['age-1.3', 'linux'], 'age and the command', () => {
  it('exchange a file for all three', () => {
    const { shell, write } = sandbox();
    const pairs = HYBRIDS.map((kem) => pairOf(kem));
    write('team', pairs.map(({ recipient }) => recipient).join('\n'));
    for (const [i, { identity }] of pairs.entries()) write(`${i}.id`, identity);
    const age = requireTool('age-1.3');
    const script = `set -e; echo hi | ${age} -R team | aigis-kem reencrypt -k 2.id -r team > file
      ${age} -d -i 1.id file; ${age} -d -i 2.id file`;
    expect(shell(script)).toMatchObject({ ...DONE, stdout: 'hi\nhi\n' });
  });
});
