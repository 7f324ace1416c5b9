/** The tool installer, against stand-ins for the package managers that only keep a log. */
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, it } from 'vitest';
import { ROOT } from '../../scripts/shared/paths.ts';
import { describeWith } from '../../scripts/shared/suite.ts';

const MAKE_EMCC = 'mkdir -p "$5/bin"; sleep 0.5; touch "$5/bin/emcc"';

/** A machine with no tools, whose only programs are these shell scripts. */
function machine(programs: Record<string, string>, uid = 0) {
  const home = mkdtempSync(join(inject('scratch'), 'machine-'));
  const [bin, log] = [join(home, 'bin'), join(home, 'log')];
  mkdirSync(bin);
  writeFileSync(log, '');
  symlinkSync('/usr/bin/env', join(bin, 'env'));
  for (const [name, body] of Object.entries(programs)) {
    const script = `#!/bin/sh\nPATH=/usr/bin:/bin\necho ${name} "$@" >> "${log}"\n${body}\n`;
    writeFileSync(join(bin, name), script, { mode: 0o755 });
  }
  const user = `data:text/javascript,process.getuid=()=>${uid}`;
  const args = ['--import', 'tsx', '--import', user, 'scripts/install-tools.ts'];
  const options = { cwd: ROOT, env: { PATH: bin, HOME: home } };
  return {
    home,
    calls: () => readFileSync(log, 'utf8').split('\n').filter(Boolean),
    install: (...tools: string[]) =>
      new Promise<{ ok: boolean; output: string }>((resolve) => {
        execFile(process.execPath, [...args, ...tools], options, (error, output) =>
          resolve({ ok: !error, output }),
        );
      }),
  };
}

describeWith(['linux'], 'the tool installer', () => {
  it('installs a tool once for callers that come at the same time', async () => {
    const { install, calls } = machine({ micromamba: MAKE_EMCC });
    const results = await Promise.all([install('emscripten'), install('emscripten')]);
    expect(results.map(({ ok }) => ok)).toEqual([true, true]);
    expect(calls()).toEqual([expect.stringContaining('emscripten=4.0.9')]);
  });

  it('does not count an install that failed half way', async () => {
    const { install } = machine({ micromamba: `${MAKE_EMCC}; exit 1` });
    expect((await install('emscripten')).ok).toBe(false);
  });

  it("passes a dead process's lock, and makes do with conda", async () => {
    const { install, home } = machine({ conda: MAKE_EMCC });
    mkdirSync(join(home, '.cache/aigis-kem'), { recursive: true });
    writeFileSync(join(home, '.cache/aigis-kem/lock'), `${2 ** 22 + 1}`); // Above any process id.
    expect((await install('emscripten')).ok).toBe(true);
  });

  it('says what is needed when there is no package manager', async () => {
    const { ok, output } = await machine({}).install('emscripten');
    expect(ok).toBe(false);
    expect(output).toContain('npm run tools -- emscripten (needs micromamba');
  });

  it('asks for all packages at once, and then for each if one cannot be had', async () => {
    const { install, calls } = machine({ 'apt-get': 'case "$*" in *valgrind*) exit 1; esac' });
    await install('valgrind', 'redis');
    const asked = calls().flatMap((call) => call.split('--no-install-recommends ').slice(1));
    expect(asked).toEqual(['valgrind redis-server', 'valgrind', 'redis-server']);
  });

  it('never waits for a password, and gives the command to type', async () => {
    const { install, calls } = machine({ 'apt-get': '', sudo: 'exit 1' }, 1000);
    expect((await install('valgrind')).output).toContain('sudo apt-get install valgrind');
    expect(calls()).not.toEqual([]);
    for (const call of calls()) expect(call).toMatch(/^sudo --non-interactive /);
  });
});
