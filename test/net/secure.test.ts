/** Who reaches a secure server's listeners, and who does not. */
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import http from 'node:http';
import net from 'node:net';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { aigis768 } from 'aigis-kem';
import { aigis768X25519 as hybrid } from 'aigis-kem/hybrid';
import { encodeKey } from 'aigis-kem/keys';
import { secure } from 'aigis-kem/net';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { ROOT } from '../../scripts/shared/paths.ts';
import { saveRecipe } from '../session/docs.ts';
import {
  client,
  eventually,
  isClient,
  listen,
  never,
  RESPONDER,
  server,
  stranger,
  text,
} from '../session/support.ts';
import { agentWith, dial, get, host, serve } from './support.ts';

const hello = (_, response) => response.end('hello');

async function idleStranger(port: number) {
  const socket = net.connect(port, host).on('error', String).resume();
  onTestFinished(() => void socket.destroy());
  await once(socket, 'connect');
  return socket;
}

it('a plain HTTP request, or an unknown client, reaches no listener', async () => {
  const [before, after, handler, failed] = [vi.fn(), vi.fn(), vi.fn(hello), vi.fn()];
  const listener = http.createServer(handler).on('connection', before);
  const port = await serve(listener);
  listener.on('connection', after);
  // Nothing listens for handshakeError yet, and that is not fatal.
  await expect(get({ port })).rejects.toThrow();
  listener.on('handshakeError', (error, socket) => failed(error.message, socket.remoteAddress));
  await expect(get({ port })).rejects.toThrow();
  await expect(get({ port, agent: agentWith({ secretKey: stranger.secretKey }) })).rejects.toThrow(
    'refused',
  );
  expect(failed.mock.calls).toEqual([
    [expect.stringMatching('such as HTTP'), host],
    [expect.stringMatching('authorize'), host],
  ]);
  expect([before, after, handler].map(({ mock }) => mock.calls.length)).toEqual([0, 0, 0]);

  expect(await get({ port, agent: agentWith() })).toBe('hello');
  for (const seen of [before, after])
    expect(seen.mock.calls.map(([socket]) => socket.peerKey)).toEqual([client.publicKey]);
});

describe('options', () => {
  it.each([
    [{ secretKey: server.secretKey, authorise: isClient }, 'INVALID_ARGUMENT'],
    [{ ...RESPONDER, maxHandshakes: 0 }, 'INVALID_ARGUMENT'],
    [{ secretKey: new Uint8Array(32) }, 'INVALID_SECRET_KEY'],
    [undefined, 'INVALID_TYPE'],
  ])('that are wrong throw at once (%#)', (options, code) => {
    expect(() => secure(net.createServer(), options)).toThrow(expect.objectContaining({ code }));
  });

  it('need a server, and one that is not secure already', () => {
    expect(() => secure(hello, RESPONDER)).toThrow('net.Server');
    expect(() => secure(secure(net.createServer(), RESPONDER), RESPONDER)).toThrow('already');
  });

  it.each([hybrid, aigis768])('are copied, so the caller may wipe a key of $name', async (kem) => {
    const [ours, theirs] = kem.keygenMany(2);
    const context = Uint8Array.of(1);
    const port = await serve(http.createServer(hello), {
      kem,
      context,
      secretKey: theirs.secretKey,
      authorize: () => true,
    });
    const agent = agentWith({
      kem,
      context,
      peerKey: theirs.publicKey,
      secretKey: ours.secretKey,
      keepAlive: false,
    });
    for (const array of [ours.secretKey, theirs.secretKey, theirs.publicKey, context])
      array.fill(0);
    expect([await get({ port, agent }), await get({ port, agent })]).toEqual(['hello', 'hello']);
  });

  it('from a function that throws or misspells admit nobody, and the next call works', async () => {
    const options = vi
      .fn(() => RESPONDER)
      .mockImplementationOnce(() => JSON.parse('{'))
      .mockReturnValueOnce({ secretKey: server.secretKey, authorise: isClient });
    const codes = [];
    const listener = secure(http.createServer(hello), options).on('handshakeError', ({ code }) =>
      codes.push(code),
    );
    const request = { port: await listen(listener), agent: agentWith() };
    for (let i = 0; i < 2; i++) await expect(get(request)).rejects.toThrow('handshake');
    expect([codes, await get(request)]).toEqual([
      ['HANDSHAKE_FAILED', 'INVALID_ARGUMENT'],
      'hello',
    ]);
  });
});

describe('strangers', () => {
  it('5,000 idle ones lock nobody out, and only 1,024 are kept', async () => {
    const listener = http.createServer(hello);
    const [port, agent] = [await serve(listener), agentWith({ keepAlive: false })];
    let dropped = 0;
    listener.on('handshakeError', () => dropped++);
    for (let i = 0; i < 50; i++)
      await Promise.all(Array.from({ length: 100 }, () => idleStranger(port)));
    await eventually(() => expect(dropped).toBe(5000 - 1024));
    expect(await promisify(listener.getConnections).call(listener)).toBe(1024);
    expect(await get({ port, agent })).toBe('hello');
    await once(listener.close(), 'close');
    expect(dropped).toBe(5000);
  });

  it('idle ones do not displace a client whose authorize is slow', async () => {
    let admit: (verdict: boolean) => void;
    const authorize = () => new Promise((resolve) => (admit = resolve));
    const listener = http.createServer(hello);
    const port = await serve(listener, { authorize, maxHandshakes: 4 });
    const answer = get({ port, agent: agentWith() });
    await eventually(() => expect(admit).toBeDefined());
    for (let i = 0; i < 12; i++)
      await Promise.all([idleStranger(port), i >= 3 && once(listener, 'handshakeError')]);
    admit(true);
    expect(await answer).toBe('hello');
  });

  it('those who stall after a good first message do not displace a newcomer', async () => {
    const authorize = vi.fn(never);
    const port = await serve(net.createServer(), { authorize, maxHandshakes: 4 });
    const stalled = [];
    for (let i = 1; i <= 4; i++) {
      stalled.push(dial(port).on('error', String));
      await eventually(() => expect(authorize).toHaveBeenCalledTimes(i));
    }
    const newcomers = [await idleStranger(port), await idleStranger(port)];
    const gone = () =>
      [...stalled, ...newcomers].map(({ destroyed }) => Number(destroyed)).join('');
    await eventually(() => expect(gone()).toBe('110000'));
  });
});

it('server.close() finishes, and neither timers nor an idle agent keep the process alive', async () => {
  const program = `
    import { aigis768X25519 } from 'aigis-kem/hybrid';
    import { Agent, secure } from 'aigis-kem/net';
    const { publicKey, secretKey } = aigis768X25519.keygen();
    const long = { timeoutMs: 1e9, idleTimeoutMs: 1e9 };
    const [first, second] = [0, 1].map(() => {
      const server = http.createServer({ keepAliveTimeout: 1e9 }, (_, response) => response.end('x'.repeat(1e5)));
      return secure(server, { secretKey, ...long }).listen(0, '${host}');
    });
    await events.once(second, 'listening');
    const agent = new Agent({ peerKey: publicKey, keepAlive: true, ...long });
    second.unref().on('connection', (socket) => socket.unref());
    await events.once(net.connect(first.address().port, '${host}').resume(), 'connect');
    for (const server of [first, second]) {
      const request = http.get({ host: '${host}', port: server.address().port, agent });
      await (await events.once(request, 'response'))[0].toArray();
    }
    first.close(() => console.log('closed'));`;
  const args = ['--input-type=module', '-e', program];
  const { stdout } = await promisify(execFile)(process.execPath, args, {
    cwd: ROOT,
    timeout: 100_000,
  });
  expect(stdout).toBe('closed\n');
});

it('the docs’ recipe rotates a key under load, with no failed request', async () => {
  const cwd = saveRecipe('sockets.md', "Rotating the server's key", (code) =>
    code.replace('8443', `0, '${host}', () => console.log(String(server.address().port))`),
  );
  const [old, fresh] = hybrid.keygenMany(2);
  const store = (...pairs) =>
    writeFileSync(
      join(cwd, 'server.keys'),
      pairs.map(({ secretKey }) => encodeKey(hybrid, secretKey)).join(''),
    );
  store(old);
  const child = spawn(process.execPath, ['recipe.mjs'], { cwd });
  onTestFinished(() => void child.kill());
  const port = Number(await once(child.stdout, 'data'));
  const reload = async (output = child.stdout) =>
    child.kill('SIGHUP') && text((await once(output, 'data'))[0]);

  let [peerKey, running] = [old.publicKey, true];
  const agents = [true, false, false, false].map((keepAlive) =>
    agentWith({ keepAlive, secretKey: undefined }),
  );
  const counts = agents.map(() => 0);
  const load = agents.map(async (agent, i) => {
    for (; running; counts[i]++) expect(await get({ port, agent, peerKey })).toBe('hello');
  });
  /** Every client finishes the request that it had begun, and several more. */
  async function underLoad() {
    const before = [...counts];
    await Promise.race([
      ...load,
      eventually(() => expect(counts.every((count, i) => count > before[i] + 5)).toBe(true)),
    ]);
  }

  await underLoad();
  store(fresh, old);
  expect(await reload()).toBe('2 in use\n');
  await underLoad();
  peerKey = fresh.publicKey;
  await underLoad();
  store();
  expect(await reload(child.stderr)).toMatch('unchanged');
  await underLoad();
  store(fresh);
  expect(await reload()).toBe('1 in use\n');
  await underLoad();
  running = false;
  await Promise.all(load);
  await expect(get({ port, agent: agents[1], peerKey: old.publicKey })).rejects.toThrow('refused');
});
