/** examples/session and the docs' recipe, run by plain Node. */
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { aigis768X25519 as kem } from 'aigis-kem/hybrid';
import { encodeKey } from 'aigis-kem/keys';
import { expect, it, onTestFinished } from 'vitest';
import { buildFolder, ROOT } from '../../scripts/shared/paths.ts';
import { saveRecipe } from './docs.ts';
import { client, server, stranger } from './support.ts';

it('the server refuses a stranger, and goes on to answer its client', async () => {
  const cwd = buildFolder('test', 'session-examples');
  for (const [name, { publicKey, secretKey }] of Object.entries({ client, server, stranger })) {
    writeFileSync(join(cwd, `${name}.key`), encodeKey(kem, secretKey));
    writeFileSync(join(cwd, `${name}.pub`), encodeKey(kem, publicKey));
  }
  const program = (name: string) => join(ROOT, 'examples/session', name);
  const args = [program('server.mjs'), 'server.key', 'client.pub'];
  const child = spawn(process.execPath, args, { cwd, env: { ...process.env, PORT: '0' } });
  onTestFinished(() => void child.kill());
  const [line] = await Promise.race([once(child.stdout, 'data'), once(child, 'exit')]);
  const env = { ...process.env, PORT: `${line}`.match(/:(\d+)/)[1] };
  const run = (key: string) =>
    promisify(execFile)(process.execPath, [program('client.mjs'), key, 'server.pub', 'a', 'b'], {
      cwd,
      env,
    });

  await expect(run('stranger.key')).rejects.toThrow('HANDSHAKE_FAILED');
  expect((await run('client.key')).stdout).toBe('You said: a\nYou said: b\n');
});

it('the recipe for signatures verifies its own, and no changed message or context', async () => {
  const more = `console.log(ml_dsa65.verify(signature, order.subarray(1), publicKey, options));
    console.log(ml_dsa65.verify(signature, order, publicKey));`;
  const cwd = saveRecipe('session.md', 'Signatures', (code) => code + more);
  const { stdout } = await promisify(execFile)(process.execPath, ['recipe.mjs'], { cwd });
  expect(stdout).toBe('true\nfalse\nfalse\n');
});
