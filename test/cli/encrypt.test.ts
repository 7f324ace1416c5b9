import { pathToFileURL } from 'node:url';
import { generateHybridIdentity, identityToRecipient } from 'age-encryption';
import { ageRecipient, encodeAgeIdentity } from 'aigis-kem/age';
import { aigis768X25519 as kem } from 'aigis-kem/hybrid';
import { encodeKey, fingerprint } from 'aigis-kem/keys';
import { expect, it } from 'vitest';
import { describeWith } from '../../scripts/shared/suite.ts';
import { bytesOf } from '../support/bytes.ts';
import vectors from '../vectors/files.json' with { type: 'json' };
import { locked, PAIR, sandbox } from './sandbox.ts';

const DATA = Buffer.from(bytesOf('data', 200_000));

it('decrypts the vector, and encrypts to a file and a string at once', () => {
  const { ok, json, write } = sandbox();
  write('v.key', encodeAgeIdentity(Buffer.from(vectors.seed, 'hex')));
  const opened = json('decrypt -k a.key -k v.key', { input: Buffer.from(vectors.file, 'hex') });
  expect(opened).toEqual({ plaintext: Buffer.from(vectors.plaintext, 'hex').toString('base64') });
  const input = ok(`encrypt -r a.pub -r ${vectors.recipient}`, { input: DATA });
  for (const key of ['a.key', 'v.key'])
    expect(ok(`decrypt -k ${key}`, { input }).equals(DATA)).toBe(true);
});

it('loads age-encryption only for age’s own kinds of key', async () => {
  const { ok, fails, write, path } = sandbox();
  const hook = `export const resolve = (name, context, next) =>
    name === 'age-encryption' ? Promise.reject(new Error('Loaded')) : next(name, context)`;
  write('hook.mjs', hook);
  write('ban.mjs', `(await import('node:module')).register('./hook.mjs', import.meta.url)`);
  const env = {
    ...process.env,
    NODE_OPTIONS: `--no-warnings --import=${pathToFileURL(path('ban.mjs'))}`,
  };
  const identity = await generateHybridIdentity();
  write('pq.key', identity);
  ok('decrypt -k pq.key -k a.key', { env, input: ok('encrypt -r a.pub', { env }) });
  fails(`encrypt -r ${await identityToRecipient(identity)}`, 1, 'Loaded', { env });
});

describeWith(['time'], 'encrypt and decrypt', () => {
  it('leave no --out file for a wrong key or a damaged file', () => {
    const { ok, run, fails, write } = sandbox();
    write('b.key', encodeKey(kem, kem.keygen().secretKey));
    const file = ok('encrypt -r a.pub', { input: DATA });
    const changed = file.with(150_000, file[150_000] ^ 1);
    fails('decrypt -k b.key -o out', 1, 'wrong key', { input: file });
    fails('decrypt -k a.key -o out', 1, 'changed or cut short', { input: changed });
    fails('decrypt -k a.key -o a.pub -f', 1, 'cut short', { input: file.subarray(0, -1) });
    // A pipe's reader has seen only whole chunks, each of them authentic.
    const { stdout, status } = run('decrypt -k a.key', { input: changed });
    expect([status, stdout.length % 65536, stdout.length <= 131072]).toEqual([1, 0, true]);
    expect(DATA.subarray(0, stdout.length).equals(stdout)).toBe(true);
  });
});

describeWith(['time'], 'every --key', () => {
  it('reads age’s keys, and either kind under a passphrase', async () => {
    const { ok, write, read } = sandbox();
    const recipient = `${ageRecipient(PAIR.publicKey)}`;
    write('pass', '\ufeffpäss word\r\nnot this line');
    write('pem', (await locked(read('a.key'), 'päss word')).replaceAll('\n', '\r\n'));
    write('age', await locked(encodeAgeIdentity(PAIR.secretKey), 'päss word'));
    const pass = '--passphrase-file pass';
    expect(`${ok(`public-key -k pem ${pass} --format age`)}`).toBe(`${recipient}\n`);
    const input = ok(`seal -k ${recipient}`, { input: 'hi' });
    expect(`${ok(`open -k age ${pass}`, { input })}`).toBe('hi');
    for (const key of ['a.pub', 'age']) {
      expect(`${ok(`fingerprint -k ${key} ${pass}`)}`).toBe(
        `${fingerprint(kem, PAIR.publicKey)}\n`,
      );
    }
  });

  it('says what is wrong with a passphrase', async () => {
    const { fails, write, read } = sandbox();
    write('b.key', await locked(read('a.key'), 'right'));
    const line = 'public-key -k b.key -o out --passphrase-file -';
    fails(line, 1, /b.key: The passphrase is wrong.*Spaces/, { input: 'right ' });
    fails(line, 1, 'is empty', { input: '\nright' });
    fails(line, 1, 'UTF-16', { input: Buffer.from('right', 'utf16le') });
    fails('seal -k b.key', 1, 'where a public key is needed');
    fails('public-key -k b.key --passphrase-file a.pub -o a.pub -f', 2, 'named twice');
  });
});
