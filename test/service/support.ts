/** The example's programs, run as its README says. */
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { aigis768X25519 as kem } from 'aigis-kem/hybrid';
import { encodeKey } from 'aigis-kem/keys';
import { afterAll, expect, onTestFinished } from 'vitest';
import { buildFolder, ROOT } from '../../scripts/shared/paths.ts';

/** The programs run here, beside server.key, server.pub, client.key and client.pub. */
export const cwd = mkdtempSync(join(buildFolder('test', 'service'), 'run-'));
afterAll(() => rmSync(cwd, { recursive: true }));

for (const name of ['server', 'client']) {
  const { publicKey, secretKey } = kem.keygen();
  writeFileSync(join(cwd, `${name}.key`), encodeKey(kem, secretKey));
  writeFileSync(join(cwd, `${name}.pub`), encodeKey(kem, publicKey));
}

const program = (name: string, ...args) => [
  '--import',
  'tsx',
  join(ROOT, 'examples/service', name),
  ...args,
];

export const run = (...args) => promisify(execFile)(process.execPath, program(...args), { cwd });

/** The service runs until the test ends, or until `stop`. */
export async function startService(...flags: string[]) {
  const child = spawn(process.execPath, program('main.ts', '--port', '0', ...flags), { cwd });
  const exited = once(child, 'exit');
  const stop = () => child.kill('SIGKILL') && exited;
  onTestFinished(async () => void (await stop()));
  const [line] = await Promise.race([once(child.stdout, 'data'), exited]);
  expect(`${line}`).toContain('http://127.0.0.1:');
  const [url] = `${line}`.match(/http:\S+/);
  const [, servicePort] = `${line}`.match(/port (\d+)/);
  return { child, stop, url, port: new URL(url).port, servicePort };
}
