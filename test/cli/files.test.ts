import { execFileSync } from 'node:child_process';
import { lstatSync, openSync, symlinkSync } from 'node:fs';
import { decodeKey } from 'aigis-kem/keys';
import { describe, expect, it } from 'vitest';
import { PAIR, sandbox } from './sandbox.ts';

describe('the command’s files', () => {
  it('are for their owner alone if they are secret, even over a readable file', () => {
    const { ok, mode } = sandbox();
    const usual = mode('a.pub');
    ok('keygen --out a.key --public-out a.pub --force');
    ok('encapsulate --key a.pub --out ct --secret-out ss');
    ok('seal --key a.pub --in ct --out sealed');
    ok('open --key a.key --in sealed --out plain');
    expect(['a.key', 'ss', 'plain'].map(mode)).toEqual([0o600, 0o600, 0o600]);
    expect(['a.pub', 'ct', 'sealed'].map(mode)).toEqual([usual, usual, usual]);
  });

  it('are never overwritten without --force, and then neither of a pair is written', () => {
    const { fails } = sandbox();
    fails('keygen --out a.key --public-out b.pub', 1, /a.key.*exists.*--force/);
    fails('keygen --out b.key --public-out a.pub', 1, /a.pub.*exists.*--force/);
  });

  it('stay as they were when a later step fails', () => {
    const { fails, path } = sandbox();
    fails('keygen --force --out a.key --public-out missing/b.pub', 1, 'Cannot write missing/b.pub');
    fails('keygen --force --out a.key --public-out=', 1, 'not a regular file');
    const stdio = ['pipe', openSync(path('a.pub'), 'r'), 'pipe'];
    fails('keygen --force --out a.key --public-out -', 1, 'standard output', { stdio });
    fails('encapsulate --key a.pub --out ct', 1, 'standard output', { stdio });
  });

  it('never replace each other, or the key that was read', () => {
    const { fails, path } = sandbox();
    symlinkSync('a.key', path('link'));
    fails('keygen --force --out b --public-out ./b', 2, 'named twice');
    fails('public-key --force --key a.key --out link', 2, 'named twice');
  });

  it('replace only regular files, following a link to one', () => {
    const { ok, fails, path, read } = sandbox();
    execFileSync('mkfifo', [path('pipe')]);
    symlinkSync('nowhere', path('dangling'));
    symlinkSync('a.key', path('link'));
    fails('keygen --force --out pipe', 1, 'not a regular file');
    fails('keygen --out keys/', 1, 'names a folder');
    fails('keygen --out dangling', 1, 'exists');
    ok('keygen --force --out link');
    expect(lstatSync(path('link')).isSymbolicLink()).toBe(true);
    expect(decodeKey(read('a.key')).key).not.toEqual(PAIR.secretKey);
  });
});
