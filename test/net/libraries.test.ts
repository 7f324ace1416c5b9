/** Libraries that know nothing of this package, on its sockets. */
import { once } from 'node:events';
import http from 'node:http';
import http2 from 'node:http2';
import { connect } from 'aigis-kem/net';
import { Agent as Dispatcher, fetch } from 'undici';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { WebSocket, WebSocketServer } from 'ws';
import { client, eventually, INITIATOR } from '../session/support.ts';
import { bytesOf, hex } from '../support/bytes.ts';
import { agentWith, dial, host, readAll, serve } from './support.ts';

const BODY = Buffer.from(bytesOf('body', 700_000));
const CALLER = `${hex(client.publicKey)} ${host}`;

function echo(request, response) {
  response.setHeader('caller', `${hex(request.socket.peerKey)} ${request.socket.remoteAddress}`);
  request.pipe(response);
}

async function post(options, body = BODY) {
  const request = http.request({ host, method: 'POST', ...options }).end(body);
  const [response] = await once(request, 'response');
  expect((await readAll(response)).equals(body)).toBe(true);
  expect(response.headers.caller).toBe(CALLER);
  return request;
}

describe('node:http', () => {
  it('reuses a kept-alive socket, and server.close() closes it', async () => {
    const server = http.createServer(echo);
    const [port, agent] = [await serve(server), agentWith()];
    expect((await post({ port, agent })).reusedSocket).toBe(false);
    expect((await post({ port, agent })).reusedSocket).toBe(true);
    await once(server.close(), 'close');
    await eventually(() => expect(agent.freeSockets).toEqual({}));
  });

  it('closes each connection cleanly with no keep-alive, and with no agent', async () => {
    const clientError = vi.fn();
    const server = http.createServer(echo).on('clientError', clientError);
    const [port, agent] = [await serve(server), agentWith({ keepAlive: false, maxSockets: 2 })];
    await Promise.all(Array.from({ length: 6 }, () => post({ port, agent })));
    await post({ port, createConnection: connect, ...INITIATOR });
    await once(server.close(), 'close');
    expect(clientError).not.toHaveBeenCalled();
  });

  it('times a silent server out', async () => {
    const port = await serve(http.createServer(() => {}));
    const request = http.get({ host, port, agent: agentWith(), timeout: 20 });
    await once(request, 'timeout');
    await once(request.destroy(), 'error');
  });

  it('does not take a cut for the end of a body that has no length', async () => {
    const port = await serve(
      http.createServer(({ socket }) =>
        socket.write('HTTP/1.0 200 OK\r\n\r\nhalf', () => socket.destroy()),
      ),
    );
    const request = http.get({ host, port, agent: agentWith() }, (response) => response.resume());
    expect((await once(request, 'error'))[0].code).toBe('SESSION_CLOSED');
  });
});

it('node:http2 carries streams at once, and closes cleanly', async () => {
  const sessionError = vi.fn();
  const server = http2.createServer(echo).on('sessionError', sessionError);
  const port = await serve(server);
  const session = http2.connect(`http://${host}`, { createConnection: () => dial(port) });
  async function exchange() {
    const stream = session.request({ ':method': 'POST' }).end(BODY);
    const [headers] = await once(stream, 'response');
    expect([headers.caller, (await readAll(stream)).equals(BODY)]).toEqual([CALLER, true]);
  }
  await Promise.all([exchange(), exchange(), exchange()]);
  session.close();
  await Promise.all([once(session, 'close'), once(server.close(), 'close')]);
  expect(sessionError).not.toHaveBeenCalled();
});

it('ws upgrades, echoes and closes with its own handshake', async () => {
  const server = http.createServer();
  new WebSocketServer({ server }).on('connection', (socket, request) => {
    socket.send(request.socket.peerKey);
    socket.on('message', (message) => socket.send(message));
  });
  const socket = new WebSocket(`ws://${host}:${await serve(server)}`, { agent: agentWith() });
  expect(hex((await once(socket, 'message'))[0])).toBe(hex(client.publicKey));
  socket.send(BODY);
  expect((await once(socket, 'message'))[0].equals(BODY)).toBe(true);
  socket.close(1000);
  expect((await once(socket, 'close'))[0]).toBe(1000);
  await once(server.close(), 'close');
});

it('undici’s fetch posts, over a pool of sockets', async () => {
  const port = await serve(http.createServer(echo));
  const dispatcher = new Dispatcher({
    connections: 2,
    connect({ hostname, port }, done) {
      const socket = connect({ host: hostname, port, ...INITIATOR });
      once(socket, 'secureConnect').then(() => done(null, socket), done);
    },
  });
  onTestFinished(() => dispatcher.close());
  async function exchange() {
    const response = await fetch(`http://${host}:${port}`, {
      method: 'POST',
      body: BODY,
      dispatcher,
    });
    const body = Buffer.from(await response.arrayBuffer());
    expect([response.headers.get('caller'), body.equals(BODY)]).toEqual([CALLER, true]);
  }
  await Promise.all(Array.from({ length: 5 }, exchange));
});
