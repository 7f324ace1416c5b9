import { randomBytes } from 'node:crypto';
import { aigis768, backend, kems } from 'aigis-kem';
import { aigis768Sm2, aigis1024X25519, aigis768X25519 as hybrid } from 'aigis-kem/hybrid';
import { decodeKey } from 'aigis-kem/keys';
import { open } from 'aigis-kem/seal';
import { describe, expect, it } from 'vitest';
import { commands } from '../../cli/commands.ts';
import manifest from '../../package.json' with { type: 'json' };
import { describeWith } from '../../scripts/shared/suite.ts';
import { hex } from '../support/bytes.ts';
import { PAIR, sandbox } from './sandbox.ts';

describe('the command', () => {
  it('lists its commands, and explains each flag with examples', () => {
    const { ok } = sandbox();
    const overview = `${ok('--help')}`;
    for (const { name } of commands) expect(overview).toContain(`\n  ${name}  `);
    expect(`${ok('decapsulate -h')}`).toMatch(
      /--key FILE.*--json.*Examples:\n {2}aigis-kem decapsulate/s,
    );
    expect(ok('help decapsulate')).toEqual(ok('decapsulate -h'));
    expect(ok('device help')).toEqual(ok('device --help'));
    expect(ok('keygen --out help')).toHaveLength(0);
    expect(`${ok('--version')}`).toBe(`${manifest.version}\n`);
  });

  it('gives examples that use only flags that exist', () => {
    for (const { name, flags, examples } of commands) {
      expect(examples.length).toBeGreaterThan(0);
      for (const [, flag] of examples.join(' ').matchAll(/ --([a-z-]+)/g)) {
        expect(['json', ...Object.keys(flags)], name).toContain(flag);
      }
    }
  });

  it('info shows the backend, the reason and the KEMs', () => {
    const { ok, json, fails } = sandbox();
    const info = json('info');
    expect(info).toMatchObject({ backend: backend().name, reason: backend().reason });
    expect(info.kems.map(({ name }) => name)).toEqual(
      [hybrid, aigis1024X25519, aigis768Sm2, ...kems].map(({ name }) => name),
    );
    const forcing = (name) => ({ env: { ...process.env, AIGIS_KEM_BACKEND: name } });
    expect(`${ok('info', forcing('wasm-simd'))}`).toMatch(
      /Backend: wasm-simd.*Aigis-enc-2 +896 +2208 +992/s,
    );
    fails('info', 1, 'AIGIS_KEM_BACKEND', forcing('gpu'));
  });

  it('makes a hybrid key, and agrees on a secret through files and pipes', () => {
    const { ok, read } = sandbox();
    expect(ok('keygen --out b.key --public-out b.pub')).toHaveLength(0);
    expect(ok('public-key', { input: read('b.key') })).toEqual(read('b.pub'));
    const { kem, key } = decodeKey(read('b.key'));
    expect(kem).toBe(hybrid);
    const secret = `${ok('encapsulate --key b.pub --out ct')}`;
    expect(secret).toBe(`${hex(kem.decapsulate(Buffer.from(`${read('ct')}`, 'hex'), key))}\n`);
    const retyped = `\ufeff${`${read('ct')}`.toUpperCase().replace(/.{60}/g, ' $&\r\n')}`;
    expect(`${ok('decapsulate --key b.key', { input: retyped })}`).toBe(secret);
  });

  it('prints in JSON whatever has no file, and nothing that has', () => {
    const { json, write } = sandbox();
    const pair = json('keygen --kem aigis_enc_768_sm3');
    expect(Object.keys(pair)).toEqual(['kem', 'secretKey', 'publicKey']);
    write('b.key', pair.secretKey);
    const { cipherText, sharedSecret } = json('encapsulate', { input: pair.publicKey });
    expect(json('decapsulate -k b.key', { input: cipherText })).toEqual({
      kem: 'Aigis-enc-2-SM3',
      sharedSecret,
    });
    expect(json('keygen -o c.key')).toEqual({
      kem: hybrid.name,
      secretKeyFile: 'c.key',
      publicKey: expect.stringContaining('PUBLIC KEY'),
    });
  });

  it('reads and writes bare bytes with --format raw', () => {
    const { ok, read } = sandbox();
    const raw = '--kem AIGIS_ENC_2 --format raw';
    ok(`keygen ${raw} --out sk --public-out pk`);
    expect(hex(read('pk'))).toBe(hex(aigis768.getPublicKey(read('sk'))));
    expect(ok(`public-key ${raw} --key sk`)).toEqual(read('pk'));
    const cipherText = ok(`encapsulate ${raw} --key pk --secret-out ss`);
    expect(hex(read('ss'))).toBe(hex(aigis768.decapsulate(cipherText, read('sk'))));
    expect(ok(`decapsulate ${raw} --key sk`, { input: cipherText })).toEqual(read('ss'));
  });

  it('seals and opens bytes through pipes, in the library’s format', () => {
    const { ok, json, fails } = sandbox();
    const input = randomBytes(300_000);
    const sealed = ok('seal --key a.pub --aad clé', { input });
    expect(input.equals(open(hybrid, PAIR.secretKey, sealed, Buffer.from('clé')))).toBe(true);
    expect(input.equals(ok('open --key a.key --aad clé', { input: sealed }))).toBe(true);
    fails('open --key a.key --out plain', 1, 'does not open', { input: sealed });
    fails('open --key a.key --aad clé', 1, 'does not open', { input: sealed.subarray(0, -1) });
    const small = Buffer.from(json('seal --key a.pub', { input: 'hi' }).sealed, 'base64');
    expect(json('open --key a.key', { input: small }).plaintext).toBe(btoa('hi'));
  });

  it('bench times each operation', () => {
    const { results } = sandbox().json('bench --kem Aigis-enc-768 --seconds 1');
    const time = expect.toSatisfy((micros) => micros > 0);
    expect(results).toEqual([
      { kem: 'Aigis-enc-2', keygen: time, encapsulate: time, decapsulate: time },
    ]);
  });
});

describeWith(['time'], 'wrong usage exits with 2', () => {
  it.each([
    ['', 'A command comes first'],
    ['sign', /Unknown command "sign".*seal/],
    ['keygen --output b', '--output'],
    ['keygen b.key', 'b.key'],
    ['keygen --kem kyber', /Unknown KEM "kyber".*Aigis768-X25519/],
    ['keygen --format der', 'text or raw'],
    ['keygen --format raw', 'needs --kem'],
    ['encapsulate --key a.pub', '--out or --secret-out'],
    ['decapsulate', '--key or --in'],
    ['public-key --key=-----BEGIN', 'never as an argument'],
    ['seal --key a.pub -k b.pub', /--key is given more than once.*"encrypt"/],
    ['seal -k a.pub --in a --in b', '--in is given more than once'],
    [`decrypt -k AGE-PLUGIN-AIGIS-1${'Q'.repeat(58)}`, /^[^Q]*never as an argument[^Q]*$/],
    ['keygen --passphrase 12345', /^\D*never an argument\D*$/],
    ['keygen --passphrase --format raw --kem aigis768', 'raw key cannot have a passphrase'],
    ['keygen --format age --kem aigis768', 'cannot use Aigis-enc-2'],
    ['bench --seconds soon', 'whole number'],
    ['seal --json', '{"error":{"code":"USAGE",'],
  ])('%s', (line, message) => sandbox().fails(line, 2, message));
});

describeWith(['linux', 'time'], 'wrong input exits with 1, and names the cause', () => {
  it.each([
    ['public-key --key missing', '', 'Cannot read missing: no such file'],
    ['public-key --key a.pub', '', /a.pub: .*public key, where a secret key is needed/],
    ['encapsulate --key a.key --json', '', /"INVALID_KEY_FILE".*secret key, where a public/],
    ['public-key --key a.key --kem Aigis-enc-2', '', 'for Aigis768-X25519, not for Aigis-enc-2'],
    ['public-key', Buffer.from('\ufeff-----BEGIN', 'utf16le'), /standard input: .*UTF-16/],
    ['public-key --key /dev/zero', '', 'over 64 KiB'],
    ['public-key --key a.key --kem Aigis-enc-2 --format raw', '', 'Leave out --format raw'],
    ['public-key --kem Aigis-enc-2 --format raw', new Uint8Array(896), "this KEM's public key"],
    ['encapsulate --out ct', PAIR.publicKey, 'Add --format raw and --kem'],
    ['decapsulate --key a.key', 'ab'.repeat(1000), '1024 bytes'],
    ['decapsulate --key a.key', `${'ab'.repeat(1024)}zz`, 'hex'],
    ['open --key a.key', 'age-encryption.org/v1\n', '"decrypt" reads'],
    ['seal --key a.pub --in /dev/zero', '', /over 256 MiB.*encrypt/],
  ])('%s', (line, input, message) => sandbox().fails(line, 1, message, { input }));
});
