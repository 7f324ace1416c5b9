/** `npm pack` leaves a built checkout as it was. */
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, it, vi } from 'vitest';
import { ROOT } from '../../scripts/shared/paths.ts';
import { builtClone, describeInstalled, packedClone, sh, USER_ENV } from './install.ts';

/** What git sees, and the build that a program in the checkout would load. */
function stateOf(clone: string) {
  const hash = createHash('sha256');
  for (const folder of ['dist', 'build/Release']) {
    for (const entry of readdirSync(join(clone, folder), {
      recursive: true,
      withFileTypes: true,
    })) {
      hash.update(entry.name);
      if (entry.isFile()) hash.update(readFileSync(join(entry.parentPath, entry.name)));
    }
  }
  return {
    changes: sh(clone, ['git', 'status', '--porcelain']),
    prebuilds: existsSync(join(clone, 'prebuilds')),
    build: hash.digest('hex'),
  };
}

const untouched = () => ({ ...stateOf(ROOT), changes: '', prebuilds: false });

describeInstalled('npm pack', [], () => {
  it('leaves the checkout as it was', () => {
    expect(stateOf(packedClone())).toEqual(untouched());
  });

  it('does so when it is killed', async () => {
    const clone = builtClone(join(inject('scratch'), 'interrupted'));
    const options = { cwd: clone, env: USER_ENV, detached: true, stdio: 'ignore' } as const;
    const pack = spawn('npm', ['pack'], options);
    const compiling = () =>
      expect(readdirSync(join(clone, 'build/prebuild-linux-x64'))).toContain('CMakeCache.txt');
    await vi.waitFor(compiling, { timeout: 100_000 });
    process.kill(-pack.pid, 'SIGKILL');
    await once(pack, 'exit');
    expect(stateOf(clone)).toEqual(untouched());
    rmSync(clone, { recursive: true, maxRetries: 5 });
  });

  it('installs nothing, and says how to get zig', () => {
    const cache = join(inject('scratch'), 'no-tools');
    const clone = builtClone(join(inject('scratch'), 'without-zig'));
    expect(() => sh(clone, ['npm', 'pack'], { XDG_CACHE_HOME: cache })).toThrow(
      'npm run tools -- zig',
    );
    expect(existsSync(cache)).toBe(false);
  });
});
