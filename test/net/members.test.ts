/** The members that libraries use, and the endings that HTTP and slow readers meet. */
import { once } from 'node:events';
import http from 'node:http';
import net from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, expect, it, vi } from 'vitest';
import { eventually, failure } from '../session/support.ts';
import { dial, readAll, serve, socketPair } from './support.ts';

afterEach(() => vi.restoreAllMocks());

const errorOf = async (socket) => (await once(socket, 'error'))[0];
const written = (socket, data) => new Promise((resolve) => socket.write(data, resolve));

it.each([['setNoDelay', false], ['setKeepAlive', true, 9000], ['ref'], ['unref']])(
  '%s reaches the TCP socket, and gives this one',
  async (method, ...args) => {
    const [near] = await socketPair();
    const spy = vi.spyOn(net.Socket.prototype, method);
    expect([near[method](...args) === near, near.encrypted]).toEqual([true, true]);
    expect(spy.mock.calls).toEqual([args]);
  },
);

it('setTimeout(0, listener) takes that listener off', async () => {
  const [near] = await socketPair();
  const listener = () => {};
  expect(near.setTimeout(9000, listener).setTimeout(0, listener).listeners('timeout')).toEqual([]);
});

it('takes an empty write, and gives a burst in chunks of about a record', async () => {
  const [near, far] = await socketPair();
  expect(await written(near, '')).toBeFalsy();
  const sizes = [];
  far.on('data', ({ length }) => sizes.push(length));
  near.cork();
  for (let i = 0; i < 1000; i++) near.write(Buffer.alloc(1000));
  near.end();
  await once(far, 'end');
  expect(far.bytesRead).toBe(1e6);
  expect(Math.max(...sizes)).toBeLessThan(2 ** 16 + 1000);
});

it.each([1, 2])('is cut when it is destroyed after %i bytes', async (length) => {
  const [near, far] = await socketPair();
  await written(near, Buffer.alloc(length));
  near.destroy();
  await failure(readAll(far), 'SESSION_CLOSED');
});

it('keeps what came before a cut for a reader that takes it in steps', async () => {
  const [near, far] = await socketPair();
  const error = errorOf(far);
  await written(near, 'abcdef');
  await eventually(() => expect(far.readableLength).toBe(6));
  const parts = [far.read(2)];
  near.destroy();
  for (const size of [0, 2, undefined]) {
    await sleep(30);
    expect(far.destroyed).toBe(false);
    parts.push(far.read(size));
  }
  expect(parts.join('|')).toBe('ab||cd|ef');
  expect((await error).code).toBe('SESSION_CLOSED');
});

it.each([
  ['write', (socket) => written(socket, 'late')],
  ['end', (socket) => new Promise((resolve) => socket.end(resolve))],
])('fails a %s after a cut that it has not yet read up to', async (_, call) => {
  const [near, far] = await socketPair();
  far.on('error', () => {});
  await written(near, 'unread');
  near.destroy();
  await sleep(50);
  expect(await call(far)).toMatchObject({ code: 'SESSION_CLOSED' });
});

it('ends cleanly when an HTTP server drops it between two requests', async () => {
  const server = http.createServer((_, response) => response.end('ok'));
  const socket = dial(await serve(server));
  socket.write('GET / HTTP/1.1\r\nHost: a\r\n\r\n');
  await once(socket, 'readable');
  server.closeIdleConnections();
  expect(`${await readAll(socket)}`).toMatch(/ok$/);
});

it('lets a server emit events of its own, while it announces a socket too', async () => {
  const server = net.createServer((socket) => {
    server.emit('joined');
    socket.end('welcome');
  });
  const socket = dial(await serve(server));
  expect([server.emit('request', 1, 2), server.emit('session', 1)]).toEqual([false, false]);
  expect(`${await readAll(socket)}`).toBe('welcome');
});
