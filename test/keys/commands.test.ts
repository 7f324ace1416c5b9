import { createHash, scryptSync } from 'node:crypto';
import { chacha20poly1305 } from '@noble/ciphers/chacha.js';
import { bech32 } from '@scure/base';
import { armor, generateHybridIdentity, identityToRecipient } from 'age-encryption';
import { aigis768 } from 'aigis-kem';
import { aigis768X25519 as kem } from 'aigis-kem/hybrid';
import { encodeKey, fingerprint } from 'aigis-kem/keys';
import { expect, it } from 'vitest';
import { parseFlags } from '../../cli/arguments.ts';
import { commands } from '../../cli/commands.ts';
import { describeWith } from '../../scripts/shared/suite.ts';
import { locked, PAIR, sandbox } from '../cli/sandbox.ts';
import { hex } from '../support/bytes.ts';
import wiped from '../vectors/frozen/0.2.0-wiped-key.json' with { type: 'json' };
import { ageText, HYBRIDS, pairOf, withNoChecksum } from './support.ts';

const RECIPIENT = ageText({ kem, type: 'public', key: PAIR.publicKey });
const IDENTITY = ageText({ kem, type: 'secret', key: PAIR.secretKey });
const IDENTITY_FILE = `# public key: ${RECIPIENT}\n${IDENTITY}\n`;
const FINGERPRINT = fingerprint(kem, PAIR.publicKey);

it('every flag that takes one value refuses two', () => {
  for (const command of commands) {
    const flags = Object.entries(command.flags);
    const needed = flags.flatMap(([name, { required }]) => (required ? [`--${name}=a`] : []));
    for (const [name] of flags.filter(([, { type, multiple }]) => type === 'string' && !multiple)) {
      const parse = () => parseFlags(command, [...needed, `--${name}=a`, `--${name}=b`]);
      expect(parse, command.name).toThrow(`--${name} is given more than once`);
    }
  }
});

describeWith(['linux', 'time'], 'the commands for keys', () => {
  it('fingerprint shows a reader who was added to a key file', async () => {
    const { ok, json, read, write } = sandbox();
    const identity = await generateHybridIdentity();
    const added = await identityToRecipient(identity);
    const key = Uint8Array.from(bech32.fromWords(bech32.decode(added, false).words));
    const hash = createHash('sha256').update('MLKEM768-X25519\0').update(key).digest('base64');
    const other = `SHA256:${hash.replace('=', '')}`;
    write('list', `${read('a.pub')}${added}\n${RECIPIENT}\n`);
    expect(`${ok('fingerprint -k list')}`).toBe(`${FINGERPRINT}\n${other}\n`);
    expect(json('fingerprint', { input: `${IDENTITY_FILE}${identity}` })).toEqual({
      keys: [
        { kem: kem.name, fingerprint: FINGERPRINT },
        { kem: 'MLKEM768-X25519', fingerprint: other },
      ],
    });
  });

  it('refuse a mistyped key file, and a hostile one', () => {
    const { fails, read } = sandbox();
    const typo = (name) => `${read(name)}`.replace(/(?<=\n)./, (old) => (old === 'A' ? 'B' : 'A'));
    fails('encrypt -r - -i a.pub', 1, 'checksum', { input: typo('a.pub') });
    fails('public-key', 1, 'checksum', { input: typo('a.key') });
    const input = '\n'.repeat(32_768) + '-----BEGIN-----END-----'.repeat(160_000);
    fails('decrypt -k - -i a.pub --json', 1, 'INVALID_KEY_FILE', { input });
  });

  it('open what was sealed to a wiped key, and give out no more of its public key', () => {
    const { ok, fails, write } = sandbox();
    write('zero.key', wiped.keyFile);
    write('file', wiped.file);
    expect(`${ok('decrypt -k zero.key -i file')}`).toBe(wiped.plaintext);
    const input = Buffer.from(wiped.sealed, 'base64');
    expect(`${ok('open -k zero.key', { input })}`).toBe(wiped.plaintext);
    for (const line of ['public-key', 'convert --to raw']) {
      fails(`${line} -k zero.key --json`, 1, 'INVALID_SECRET_KEY');
    }
  });

  it('read hex as C prints it, and refuse an --aad that was not UTF-8', () => {
    const { ok, fails } = sandbox();
    const { cipherText, sharedSecret } = kem.encapsulate(PAIR.publicKey);
    for (const input of [`0x${hex(cipherText)}`, hex(cipherText).replace(/../g, '0x$&, ')]) {
      expect(`${ok('decapsulate -k a.key', { input })}`).toBe(`${hex(sharedSecret)}\n`);
    }
    fails('seal -k a.pub --aad \ufffd', 2, 'not UTF-8');
  });

  it('keygen makes a redirected file private', () => {
    const { shell, mode } = sandbox();
    expect(shell('umask 022; aigis-kem keygen > s.key').status).toBe(0);
    expect(mode('s.key')).toBe(0o600);
  });

  it.each(HYBRIDS.slice(1))('take $name from --kem once, and then from its files', (other) => {
    const { ok, fails, read } = sandbox();
    ok(`keygen --kem ${other.name} --format age -o b.key --public-out b.txt`);
    const input = ok('seal -k b.txt', { input: 'hi' });
    expect(`${ok('open -k b.key', { input })}`).toBe('hi');
    expect(`${ok('convert -k b.txt --to text')}`).toContain(other.name.toUpperCase());
    const message = `for ${other.name}, not for ${kem.name}`;
    fails(`fingerprint --kem ${kem.name}`, 1, message, { input: read('b.key') });
  });
});

describeWith(['linux', 'time'], 'convert', () => {
  it('goes between the three forms', () => {
    const { ok, read, mode } = sandbox();
    expect(`${ok('convert -k a.pub --to age')}`).toBe(`${RECIPIENT}\n`);
    expect(ok(`convert -k ${RECIPIENT} --to text`)).toEqual(read('a.pub'));
    expect(`${ok('convert', { input: `${IDENTITY} old laptop` })}`).toBe(IDENTITY_FILE);
    ok('convert -k a.key --to raw -o sk');
    expect([hex(read('sk')), mode('sk')]).toEqual([hex(PAIR.secretKey), 0o600]);
    expect(ok(`convert -k sk --from raw --kem ${kem.name} --to text`)).toEqual(read('a.key'));
  });

  it('gives a stored file its checksum in place, and keeps its comments', () => {
    const { ok, read, write, mode } = sandbox();
    write('b.key', `# the server\n${withNoChecksum(kem, 'secret', PAIR.secretKey)}${RECIPIENT}`);
    ok('convert -k b.key -o b.key --force');
    expect([`${read('b.key')}`, mode('b.key')]).toEqual([`# the server\n${read('a.key')}`, 0o600]);
  });

  it('keeps a locked key locked, at a work factor of 18, unless it is told otherwise', async () => {
    const { ok, fails, read, write } = sandbox();
    write('b.key', await locked(read('a.key'), 'sesame'));
    write('pass', 'sesame\n');
    const convert = 'convert -k b.key --passphrase-file pass';
    fails(`${convert} --to raw`, 2, '--no-passphrase');
    expect(`${ok(`${convert} --to age --no-passphrase`)}`).toBe(IDENTITY_FILE);

    // The stanza's number alone would not show that the work was done.
    const header = Buffer.from(armor.decode(`${ok(`${convert} --to age`)}`)).toString('latin1');
    const [, salt, body] = /^age-encryption.org\/v1\n-> scrypt (\S+) 18\n(\S+)\n---/.exec(header);
    const label = Buffer.from('age-encryption.org/v1/scrypt');
    const salted = Buffer.concat([label, Buffer.from(salt, 'base64')]);
    const key = scryptSync('sesame', salted, 32, { N: 2 ** 18, r: 8, p: 1, maxmem: 2 ** 29 });
    const cipher = chacha20poly1305(key, new Uint8Array(12));
    expect(cipher.decrypt(Buffer.from(body, 'base64'))).toHaveLength(16);
  });

  const [other] = pairOf(kem, 'other');
  const [plain] = pairOf(aigis768, 'plain');
  it.each([
    ['-k a.key -o a.key', '', 1, 'only --force'],
    ['--to pem', '', 2, 'text, age or raw'],
    ['--from raw', '', 2, 'needs --kem'],
    ['--no-passphrase --new-passphrase', '', 2, 'not both'],
    ['--new-passphrase 12345', '', 2, /^\D*never an argument\D*$/],
    ['-k a.pub --new-passphrase-file -', 'sesame', 2, 'takes no passphrase'],
    ['-k a.key --new-passphrase-file a.pub -o a.pub -f', '', 2, 'named twice'],
    ['', `${IDENTITY}\n${ageText(other)}`, 1, 'holds 2 keys'],
    ['--to age', encodeKey(aigis768, plain.key), 1, 'for Aigis-enc-2'],
  ])('refuses %s: %#', (line, input, code, message) => {
    sandbox().fails(`convert ${line}`, code, message, { input });
  });
});
