/** An agent's pool never gives a request a socket that was opened with other keys. */
import { once } from 'node:events';
import http from 'node:http';
import { aigis768X25519 as hybrid } from 'aigis-kem/hybrid';
import { decodeKey, encodeKey } from 'aigis-kem/keys';
import { Agent } from 'aigis-kem/net';
import { expect, it, vi } from 'vitest';
import {
  client,
  eventually,
  failure,
  INITIATOR,
  isClient,
  server,
  stranger,
} from '../session/support.ts';
import { agentWith, dial, get, readAll, serve } from './support.ts';

/** It answers with who asked, and on which of its connections. */
async function whoAmI(options = {}) {
  const sockets = [];
  const listener = http.createServer(({ socket }, response) =>
    response.end(`${isClient(socket.peerKey) ? 'client' : 'stranger'} ${sockets.indexOf(socket)}`),
  );
  listener.on('connection', (socket) => sockets.push(socket));
  return { listener, port: await serve(listener, { authorize: () => true, ...options }) };
}

it('a request’s own keys come first, and have a pool of their own', async () => {
  const [{ port }, agent] = [await whoAmI(), agentWith()];
  const decoded = () => decodeKey(encodeKey(hybrid, stranger.secretKey));
  const keys = [
    undefined,
    stranger.secretKey,
    undefined,
    stranger.secretKey.slice(),
    decoded(),
    decoded(),
  ];
  const answers = [];
  for (const secretKey of keys) answers.push(await get({ port, agent, secretKey }));
  expect(answers).toEqual([
    'client 0',
    'stranger 1',
    'client 0',
    'stranger 1',
    'stranger 2',
    'stranger 2',
  ]);
});

it('a pooled socket serves no other peerKey, context or KEM, and no borrowed public key', async () => {
  const [{ port }, agent] = [
    await whoAmI(),
    agentWith({ peerKey: undefined, secretKey: undefined }),
  ];
  const keys = { peerKey: server.publicKey, secretKey: hybrid.prepareSecretKey(client.secretKey) };
  const { decapsulate } = hybrid.prepareSecretKey(stranger.secretKey);
  for (const other of [
    { peerKey: stranger.publicKey },
    { context: Uint8Array.of(1) },
    { kem: { ...hybrid, name: 'Other' }, secretKey: client.secretKey },
    { secretKey: undefined },
    { secretKey: { publicKey: client.publicKey, decapsulate } },
  ]) {
    expect(await get({ port, agent, ...keys })).toBe('client 0');
    await failure(get({ port, agent, ...keys, ...other }), 'HANDSHAKE_FAILED');
  }
  await failure(get({ port, agent }), 'INVALID_TYPE', 'peerKey');
});

it('a key that is replaced or overwritten is another key', async () => {
  const [{ port }, agent] = [await whoAmI(), agentWith({ maxSockets: 1 })];
  expect(await get({ port, agent })).toBe('client 0');
  const secretKey = stranger.secretKey.slice();
  agent.options.secretKey = secretKey;
  expect(await get({ port, agent })).toBe('stranger 1');
  secretKey.set(client.secretKey);
  expect(await get({ port, agent })).toBe('client 2');

  // The second request waits for the first one's socket, which is then closed.
  const [first, second] = [
    get({ port, agent, headers: { connection: 'close' } }),
    get({ port, agent }),
  ];
  secretKey.set(stranger.secretKey);
  await failure(second, 'INVALID_ARGUMENT', 'changed');
  expect(await first).toBe('client 2');
});

it('refuses a wrong option as it is made', () => {
  expect(() => new Agent({ ...INITIATOR, keepalive: true })).toThrow('"keepalive"');
  expect(() => new Agent({ peerKey: client.secretKey })).toThrow('peerKey must be 928');
});

it('an idle socket is ended, not cut, by whichever side drops it', async () => {
  const { listener, port } = await whoAmI();
  const clientError = vi.fn();
  listener.on('clientError', clientError);
  const agent = agentWith();
  const [[socket]] = await Promise.all([once(listener, 'connection'), get({ port, agent })]);
  await eventually(() => expect(agent.freeSockets).not.toEqual({}));
  agent.destroy();
  await once(socket, 'close');
  expect(clientError).not.toHaveBeenCalled();

  const raw = dial(port);
  raw.write('GET / HTTP/1.1\r\nHost: a\r\n\r\n');
  await once(raw, 'readable');
  listener.close();
  expect(`${await readAll(raw)}`).toMatch(/client 1$/);
});
