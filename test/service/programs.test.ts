import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { aigis768X25519 as kem } from 'aigis-kem/hybrid';
import { decodeKey, encodeKey } from 'aigis-kem/keys';
import { expect, it } from 'vitest';
import { describeWith } from '../../scripts/shared/suite.ts';
import { cwd, run, startService } from './support.ts';

const send = (port: string, ...args) =>
  run('send.ts', '--key', 'server.pub', '--port', port, ...args);
const read = (name: string) => readFileSync(join(cwd, name), 'utf8');

it('the Node client talks to the server, whose page has at most 56 KB of script', async () => {
  const { url, servicePort } = await startService('--key', 'server.key');
  const { stdout } = await send(servicePort, 'Hello', 'Goodbye');
  expect(stdout).toBe('You said: Hello\nYou said: Goodbye\n');

  const script = await (await fetch(`${url}page.js`)).text();
  expect(script).toContain('aigis-kem/1 ');
  expect(gzipSync(script).length).toBeLessThanOrEqual(56_000);
});

describeWith(['linux'], 'the programs', () => {
  it('the server admits only the clients on its list, by any route', async () => {
    const leaver = `# ${read('server.pub').replaceAll('\n', ' ')}\n`;
    const others = encodeKey(kem, kem.keygen().publicKey);
    writeFileSync(join(cwd, 'team'), leaver + others + read('client.pub'));
    const { url, servicePort } = await startService('--key', 'server.key', '--client', 'team');
    await expect(send(servicePort, '--identity', 'server.key', 'Hi')).rejects.toThrow('admits');
    const { stdout } = await send(servicePort, '--identity', 'client.key', 'Hi');
    expect(stdout).toBe('You said: Hi\n');

    const { cipherText: body } = kem.encapsulate(decodeKey(read('server.pub')).key);
    for (const route of ['handshake', 'message']) {
      expect((await fetch(url + route, { method: 'POST', body })).status).toBe(404);
    }
  });

  it('the server does not start on a list whose only key is a comment', async () => {
    writeFileSync(join(cwd, 'nobody'), `# ${read('client.pub').replaceAll('\n', ' ')}`);
    const started = run('main.ts', '--key', 'server.key', '--client', 'nobody', '--port', '0');
    await expect(started).rejects.toThrow(/nobody: .*no key/);
  });

  it('the server makes a key on its first run without one, and keeps it', async () => {
    const served = [];
    for (const _ of ['first', 'second']) {
      const response = await fetch(`${(await startService()).url}server-key`);
      served.push(encodeKey(kem, new Uint8Array(await response.arrayBuffer())));
    }
    const saved = read('build/server.pub');
    expect(served).toEqual([saved, saved]);
    expect(statSync(join(cwd, 'build/server.key')).mode & 0o777).toBe(0o600);
  });

  it('the server does not start on a public key', async () => {
    await expect(run('main.ts', '--key', 'server.pub', '--port', '0')).rejects.toThrow(
      /server\.pub: .*secret key is needed/,
    );
  });
});
