import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { armor, Encrypter } from 'age-encryption';
import { aigis768X25519 } from 'aigis-kem/hybrid';
import { encodeKey } from 'aigis-kem/keys';
import { expect, onTestFinished, vi } from 'vitest';
import { ROOT } from '../../scripts/shared/paths.ts';

export const MAIN = join(ROOT, 'dist/cli/main.js');
export const PLUGIN = join(ROOT, 'dist/cli/age-plugin.js');
export const PAIR = aigis768X25519.keygen();

/** A new folder for one test, holding PAIR as a.key and a.pub, and ways to run the command there. */
export function sandbox() {
  const folder = mkdtempSync(join(tmpdir(), 'aigis-cli-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = (name: string) => join(folder, name);
  const read = (name: string) => readFileSync(path(name));
  const write = (name: string, data) => writeFileSync(path(name), data);
  const run = (line: string, options = {}) =>
    spawnSync(process.execPath, [MAIN, ...line.split(' ').filter(Boolean)], {
      cwd: folder,
      maxBuffer: 2 ** 30,
      ...options,
    });
  const contents = () =>
    readdirSync(folder, { withFileTypes: true }).map((entry) => [
      entry.name,
      entry.isFile() && `${read(entry.name)}`,
    ]);
  write('a.key', encodeKey(aigis768X25519, PAIR.secretKey));
  write('a.pub', encodeKey(aigis768X25519, PAIR.publicKey));

  /** Expects success in silence, and gives standard output. */
  function ok(line: string, options = {}) {
    const { status, stdout, stderr } = run(line, options);
    expect({ status, stderr: `${stderr}` }).toEqual({ status: 0, stderr: '' });
    return stdout;
  }

  /** Expects a message with no stack trace, no output, and the folder as it was. */
  function fails(line: string, code: number, message: string | RegExp, options = {}) {
    const before = contents();
    const { status, stdout, stderr } = run(line, options);
    expect(`${stderr}`).toMatch(message);
    expect(`${stderr}`).not.toMatch(/^\s+at /m);
    expect({ status, stdout: `${stdout ?? ''}` }).toEqual({ status: code, stdout: '' });
    expect(contents()).toEqual(before);
  }

  const json = (line: string, options = {}) => JSON.parse(`${ok(`${line} --json`, options)}`);
  const mode = (name: string) => statSync(path(name)).mode & 0o777;
  const names = () => readdirSync(folder).sort();

  /** Gives a shell, and `age`, both of the package's commands. */
  function withCommands() {
    const bin = mkdtempSync(join(tmpdir(), 'aigis-bin-'));
    onTestFinished(() => rmSync(bin, { recursive: true }));
    for (const [name, script] of Object.entries({
      'aigis-kem': MAIN,
      'age-plugin-aigis': PLUGIN,
    })) {
      const text = `#!/bin/sh\nexec '${process.execPath}' '${script}' "$@"\n`;
      writeFileSync(join(bin, name), text, { mode: 0o755 });
    }
    return {
      cwd: folder,
      env: { ...process.env, SHELL: '/bin/sh', PATH: `${bin}:${process.env.PATH}` },
    };
  }

  const shell = (script: string) =>
    spawnSync('sh', ['-c', script], { ...withCommands(), encoding: 'utf8' });

  /** Starts a program in a process group of its own. `output` gathers both of its streams. */
  function start(program: string, ...args: string[]) {
    const child = spawn(program, args, { ...withCommands(), detached: true });
    onTestFinished(() => void child.kill('SIGKILL'));
    const running = { child, output: '', closed: once(child, 'close') };
    child.stdin.on('error', () => {});
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (data) => {
        running.output += data;
      });
    }
    return running;
  }

  return { path, read, write, run, ok, fails, json, mode, names, shell, start };
}

/** The path of a new file, which lasts for one test. */
export function fileOf(contents) {
  const { path, write } = sandbox();
  write('file', contents);
  return path('file');
}

export const until = (check: () => unknown) =>
  vi.waitUntil(check, { timeout: 100_000, interval: 5 });

/** A key under a passphrase, with a work factor that costs a test nothing. */
export async function locked(keyFile: string | Uint8Array, passphrase: string) {
  const encrypter = new Encrypter();
  encrypter.setPassphrase(passphrase);
  encrypter.setScryptWorkFactor(2);
  return armor.encode(await encrypter.encrypt(keyFile));
}
