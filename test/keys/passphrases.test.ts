import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { armor } from 'age-encryption';
import { aigis768X25519 as kem } from 'aigis-kem/hybrid';
import { decodeKey, fingerprint } from 'aigis-kem/keys';
import { expect, it } from 'vitest';
import { ROOT } from '../../scripts/shared/paths.ts';
import { describeWith } from '../../scripts/shared/suite.ts';
import { locked, PAIR, sandbox, until } from '../cli/sandbox.ts';

const FINGERPRINT = `${fingerprint(kem, PAIR.publicKey)}\n`;
const [COMPOSED, DECOMPOSED] = ['s\xe9sam\xe9', 'se\u0301same\u0301'];
/** 密码 from a terminal in GBK. */
const GBK = Buffer.from('c3dcc2eb', 'hex');

/** Types each answer on a terminal, once its prompt is on the screen. */
async function onTerminal({ start }, script: string, dialogue: [string, string | Buffer][]) {
  const running = start('script', '-qec', script, '/dev/null');
  let seen = 0;
  for (const [prompt, answer] of dialogue) {
    await until(() => running.output.includes(prompt, seen) || running.child.exitCode !== null);
    seen = running.output.length;
    running.child.stdin.write(Buffer.concat([Buffer.from(answer), Buffer.from('\r')]));
  }
  const [status] = await running.closed;
  return { status, screen: running.output };
}

describeWith(['linux', 'time'], 'a passphrase', () => {
  it('opens a key whichever form of its accents locked it', async () => {
    const { ok, read, write } = sandbox();
    for (const [made, input] of [
      [COMPOSED, DECOMPOSED],
      [DECOMPOSED, COMPOSED],
    ]) {
      write('b.key', await locked(read('a.key'), made));
      expect(`${ok('fingerprint -k b.key --passphrase-file -', { input })}`).toBe(FINGERPRINT);
    }
  });

  it('from a terminal in GBK makes no key, and opens one that it once made', async () => {
    const box = sandbox();
    const made = await onTerminal(box, 'aigis-kem keygen --passphrase -o b', [['key: ', GBK]]);
    expect([made.status, made.screen]).toEqual([1, expect.stringContaining('UTF-8')]);
    box.write('b.key', await locked(box.read('a.key'), `${GBK}`));
    const opened = await onTerminal(box, 'aigis-kem fingerprint -k b.key', [['key: ', GBK]]);
    expect(opened.screen).toContain(FINGERPRINT.trim());
  });

  it('on several lines makes no key, and opens one that it once made', async () => {
    const { ok, fails, read, write } = sandbox();
    write('pass', 'one\ntwo\nthree\nfour\nfive\nsix\n');
    fails('keygen --passphrase-file pass', 1, /pass: .*more than one line/);
    fails('convert -k a.key --new-passphrase-file pass', 1, 'more than one line');
    write('b.key', await locked(read('a.key'), 'one'));
    expect(`${ok('fingerprint -k b.key --passphrase-file pass')}`).toBe(FINGERPRINT);
  });

  it('is asked for only if no other key fits', async () => {
    const { ok, read, write } = sandbox();
    write('b.key', await locked(read('a.key'), 'sesame'));
    const input = ok('encrypt -r a.pub', { input: 'hi' });
    expect(`${ok('decrypt -k b.key -k a.key --passphrase-file missing', { input })}`).toBe('hi');
  });

  it('is not asked for a key that cannot open', async () => {
    const { ok, fails, read, write } = sandbox();
    const binary = Buffer.from(armor.decode(await locked(read('a.key'), 'sesame')));
    const changed = (from, to) =>
      Buffer.from(binary.toString('latin1').replace(from, to), 'latin1');
    write('pass', 'sesame');
    expect(`${ok('fingerprint --passphrase-file pass', { input: binary })}`).toBe(FINGERPRINT);
    const crlf = changed(/\n/g, '\r\n');
    fails('public-key', 1, 'line ends were changed', { input: crlf });
    expect(() => decodeKey(crlf)).toThrow('line ends were changed');
    fails('public-key', 1, 'work factor of 21', { input: changed(' 2\n', ' 21\n') });
  });

  it('sees a team through its day, with the commands of docs/keys.md', {
    timeout: 600_000,
  }, async () => {
    const box = sandbox();
    const page = readFileSync(join(ROOT, 'docs/keys.md'), 'utf8');
    const script = [...page.matchAll(/^```sh\n(.*?)^```$/gms)].map(([, lines]) => lines).join('');
    box.write('day.sh', `before=$(stty -g)\n${script}test "$before" = "$(stty -g)"\n`);
    box.write('team.txt', box.read('a.pub'));
    const { status, screen } = await onTerminal(box, 'sh -e day.sh', [
      ['new key: ', 'first words'],
      ['again: ', 'first words'],
      ['me.key: ', 'first words'],
      ['new key: ', 'second words'],
      ['again: ', 'second words'],
    ]);
    expect(status, screen).toBe(0);
    expect(screen).not.toContain('words');

    const [mine, ...shown] = screen.match(/SHA256:\S+/g);
    expect(shown).toEqual([mine, mine, FINGERPRINT.trim(), mine]);
    box.write('pass', 'second words');
    const input = box.ok('encrypt -r team.txt', { input: 'hi' });
    expect(`${box.ok('decrypt -k me.key --passphrase-file pass', { input })}`).toBe('hi');
  });
});
