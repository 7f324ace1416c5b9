/** `reencrypt`, `inspect`, ranges, and the edges of `encrypt` and `decrypt` in a shell. */
import { chmodSync, readdirSync, readlinkSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { decrypt, encrypt } from 'aigis-kem/age';
import { aigis768X25519 as kem } from 'aigis-kem/hybrid';
import { encodeKey } from 'aigis-kem/keys';
import { describe, expect, it } from 'vitest';
import { describeWith } from '../../scripts/shared/suite.ts';
import { locked, PAIR, sandbox, until } from '../cli/sandbox.ts';
import { CHUNK, dataOf, expectSame } from './support.ts';

const DATA = dataOf(50 * CHUNK + 1);
const FILE = await buffer(encrypt(DATA, [PAIR.publicKey]));
const NEW = kem.keygen();
const IN_PLACE = 'reencrypt -k a.key -r b.pub -i x.age -o x.age --force';
const NAMES = ['a.key', 'a.pub', 'b.key', 'b.pub', 'x.age'];

function withFile(file: Uint8Array | string = FILE) {
  const box = sandbox();
  box.write('b.key', encodeKey(kem, NEW.secretKey));
  box.write('b.pub', encodeKey(kem, NEW.publicKey));
  box.write('x.age', file);
  return box;
}

const opened = (file, { secretKey }) => buffer(decrypt(file, [secretKey]));

it.each(['portable', 'wasm-simd'])('works on the backend %s', async (backend) => {
  const { ok, read } = withFile();
  ok(IN_PLACE, { env: { ...process.env, AIGIS_KEM_BACKEND: backend } });
  expectSame(await opened(read('x.age'), NEW), DATA);
});

describe('reencrypt', () => {
  it('replaces a file with one for the new recipients alone, in the same form', async () => {
    const { ok, read } = withFile(await buffer(encrypt(DATA, [PAIR.publicKey], { armor: true })));
    ok(IN_PLACE);
    expect(`${read('x.age').subarray(0, 10)}`).toBe('-----BEGIN');
    expectSame(await opened(read('x.age'), NEW), DATA);
    await expect(opened(read('x.age'), PAIR)).rejects.toThrow('wrong key');
  });

  it('changes nothing for a wrong key, a damaged file or wrong flags', () => {
    const { fails, read } = withFile(FILE.subarray(0, -20));
    fails(IN_PLACE, 1, 'changed or cut short');
    fails(IN_PLACE.replace('a.key', 'b.key'), 1, 'wrong key');
    fails(IN_PLACE.replace(' --force', ''), 1, 'already exists');
    fails(IN_PLACE.replace('-r b.pub', ''), 2, '--recipient is required');
    fails(`${IN_PLACE} --new-passphrase`, 2, 'never both');
    expectSame(read('x.age'), FILE.subarray(0, -20));
  });
});

describeWith(['linux', 'time'], 'reencrypt in place', () => {
  it('keeps the file’s mode, and the old file when the disk is full', () => {
    const { ok, shell, read, names, mode, path } = withFile();
    expect(shell(`ulimit -f 2000; aigis-kem ${IN_PLACE}`).stderr).toMatch('file too large');
    expectSame(read('x.age'), FILE);
    chmodSync(path('x.age'), 0o640);
    ok(IN_PLACE);
    expect([names(), mode('x.age')]).toEqual([NAMES, 0o640]);
  });

  it.each([0, 2, 5, 10, 20])('leaves a whole file when killed %i ms into its work', async (ms) => {
    const { start, read, path } = withFile();
    const running = start('aigis-kem', ...IN_PLACE.split(' '));
    const folder = `/proc/${running.child.pid}/fd`;
    const hasEnded = () => running.child.exitCode !== null;
    const isAtWork = () => {
      try {
        return readdirSync(folder).some((fd) => readlinkSync(`${folder}/${fd}`) === path('x.age'));
      } catch {
        return false; // It has closed a file meanwhile.
      }
    };
    await until(() => hasEnded() || isAtWork());
    setTimeout(() => running.child.kill('SIGKILL'), ms);
    await running.closed;
    const file = read('x.age');
    expectSame(await opened(file, file.equals(FILE) ? PAIR : NEW), DATA);
  });
});

it('inspect gives the size and the recipients with no key, and says which keys open it', () => {
  const { ok, json } = withFile();
  const info = {
    armor: false,
    plaintextSize: DATA.length,
    recipients: [{ kind: 'Aigis768-X25519', count: 1 }],
    keys: [],
  };
  expect(json('inspect -i x.age')).toEqual(info);
  expect(json('inspect', { input: FILE })).toEqual(info);
  expect(`${ok('inspect -i x.age -k a.key -k b.key')}`).toMatch(
    /3276801 bytes.*1 Aigis768-X25519.*a.key: opens it\nb.key: does not open it\n$/s,
  );
});

it('decrypt gives a range, of a file or of a pipe, and none of a file that was cut', () => {
  const { ok, fails, write } = withFile();
  const line = 'decrypt -k a.key --start 65535 --end 3000000';
  expectSame(ok(`${line} -i x.age`), DATA.subarray(65535, 3e6));
  expectSame(ok(line, { input: FILE }), DATA.subarray(65535, 3e6));
  write('x.age', FILE.subarray(0, -17));
  fails(`${line} -i x.age`, 1, 'end is missing');
  fails('decrypt -k a.key --start 2 --end 1', 2, '--end takes');
});

it('decrypt asks for a passphrase only if it needs one, and for a key only if it needs that', async () => {
  const { ok, fails, write, read } = withFile(await locked('hi', 'sesame'));
  write('locked.key', await locked(read('b.key'), 'sesame'));
  const noTerminal = { detached: true };
  expectSame(ok('decrypt -k locked.key -k a.key', { input: FILE, ...noTerminal }), DATA);
  expect(`${ok('decrypt -i x.age --passphrase-file -', { input: 'sesame' })}`).toBe('hi');
  fails('decrypt -i x.age', 2, 'A passphrase is needed', noTerminal);
  fails('decrypt', 2, '--key is required', { input: FILE });
});

describeWith(['linux', 'time'], 'in a shell', () => {
  it.each([
    'aigis-kem decrypt -k b.key -i x.age | aigis-kem encrypt -r b.pub -o x.age --force',
    'aigis-kem encrypt -r b.pub -o x.age --force < /dev/null',
    'false | aigis-kem seal -k b.pub -o x.age --force',
  ])('an empty pipe replaces no file: %s', (script) => {
    const { shell, read, names } = withFile();
    expect(shell(script)).toMatchObject({ status: 1, stderr: expect.stringMatching('is empty') });
    expect([names(), read('x.age').equals(FILE)]).toEqual([NAMES, true]);
  });

  it('an empty pipe makes a new file, and an empty file replaces one', () => {
    const script = `set -e; : | aigis-kem encrypt -r a.pub -o new; : > empty
      aigis-kem encrypt -r a.pub -i empty -o new -f; aigis-kem decrypt -k a.key -i new`;
    expect(sandbox().shell(script)).toMatchObject({ status: 0, stdout: '', stderr: '' });
  });

  it.each(['/dev/stdout >>', '/dev/fd/3 3>>', 'link >>'])('a log survives --out %s log', (out) => {
    const { shell, read } = sandbox();
    const { status, stderr } = shell(`echo old > log; ln -s /proc/self/fd/1 link
      aigis-kem encrypt -r a.pub -i a.pub --force --out ${out} log`);
    expect([status, `${read('log')}`]).toEqual([1, 'old\n']);
    expect(stderr).toMatch('- is standard output');
  });

  it('a wrong key ends decrypt, though its FIFO stays open', async () => {
    const script = `mkfifo pipe; exec 3<> pipe; head -c 5000 x.age >&3
      exec aigis-kem decrypt -k b.key --in pipe`;
    expect(await withFile().start('sh', '-c', script).closed).toEqual([1, null]);
  });

  it('a FIFO, and pipes that are set not to block, carry a whole file', () => {
    const { shell, read } = withFile();
    // Node sets its standard error so, which is the same pipe as standard output here.
    const script = `mkfifo pipe; cat x.age > pipe & echo 'process.stderr' > touch.cjs
      NODE_OPTIONS='-r ./touch.cjs' aigis-kem decrypt -k a.key -i pipe 2>&1 | (sleep 0.3; cat) > out`;
    expect(shell(script)).toMatchObject({ status: 0, stderr: '' });
    expectSame(read('out'), DATA);
  });

  it('a reader that has had enough ends decrypt in silence, and not with success', () => {
    const script = '(aigis-kem decrypt -k a.key -i x.age; echo $? >&2) | head -c 1 > /dev/null';
    expect(withFile().shell(script).stderr).toBe('141\n');
  });

  it('a file that is pasted at a terminal has ended before its passphrase is asked for', async () => {
    const running = sandbox().start('script', '-qec', 'aigis-kem decrypt', '/dev/null');
    await until(() => running.output.includes('Ctrl+D'));
    running.child.stdin.write(`${await locked('the text', 'sesame')}\x04`);
    await until(() => running.output.includes('Passphrase for'));
    running.child.stdin.write('sesame\r');
    expect([await running.closed, running.output.slice(-8)]).toEqual([[0, null], 'the text']);
  });

  it('what is typed at a terminal stays out of the armor', async () => {
    const running = sandbox().start('script', '-qec', 'aigis-kem encrypt -r a.pub -a', '/dev/null');
    await until(() => running.output.includes('Ctrl+D'));
    running.child.stdin.write('my secret\n');
    await until(() => running.output.includes('my secret'));
    running.child.stdin.write('\x04');
    await running.closed;
    expect(running.output).toMatch(/my secret\r\n-----BEGIN/);
    expect(`${await opened(Buffer.from(running.output), PAIR)}`).toBe('my secret\n');
  });
});
