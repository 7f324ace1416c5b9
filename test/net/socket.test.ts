/** A secure socket as a stream. */
import { once } from 'node:events';
import net from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { connect, secure } from 'aigis-kem/net';
import { initiate, respond } from 'aigis-kem/session';
import { describe, expect, inject, it, onTestFinished, vi } from 'vitest';
import { CONVERSATIONS } from '../session/conversations.ts';
import {
  bytes,
  client,
  eventually,
  failure,
  INITIATOR,
  listen,
  RESPONDER,
  scripted,
  server,
  settle,
  stranger,
  text,
} from '../session/support.ts';
import { bytesOf } from '../support/bytes.ts';
import { dial, host, readAll, serve, socketPair } from './support.ts';

const errorOf = async (socket) => (await once(socket, 'error'))[0];
const closed = (socket) => new Promise((resolve) => socket.on('close', resolve));

describe('connect', () => {
  it('holds writes and the end until secureConnect, and then has the keys and addresses', async () => {
    const listener = net.createServer({ allowHalfOpen: true });
    const port = await serve(listener);
    const onSecure = vi.fn();
    const near = connect({ host, port, ...INITIATOR }, onSecure).end('early');
    expect(near).toMatchObject({
      connecting: true,
      pending: true,
      readyState: 'opening',
      id: undefined,
    });
    const [far] = await once(listener, 'connection');
    expect(onSecure).toHaveBeenCalledOnce();
    expect(near).toMatchObject({
      peerKey: server.publicKey,
      localKey: client.publicKey,
      id: far.id,
      remotePort: port,
      pending: false,
      readyState: 'readOnly',
    });
    expect(far).toMatchObject({
      peerKey: client.publicKey,
      localKey: server.publicKey,
      remoteAddress: host,
      remotePort: near.localPort,
      readyState: 'open',
    });
    expect(far.address()).toEqual({ address: host, family: 'IPv4', port });
    expect(text(await readAll(far))).toBe('early');
    expect(far.readyState).toBe('writeOnly');
    far.end('after your end');
    expect(text(await readAll(near))).toBe('after your end');
    await eventually(() => expect([near.closed, far.closed]).toEqual([true, true]));
    expect(near).toMatchObject({
      bytesWritten: 5,
      bytesRead: 14,
      readyState: 'closed',
      errored: null,
    });
  });

  it.each([
    [{ secretkey: client.secretKey }, 'INVALID_ARGUMENT'],
    [{ authorize: () => true }, 'INVALID_ARGUMENT'],
    [{ peerKey: undefined }, 'INVALID_TYPE'],
    [{ signal: {} }, 'INVALID_TYPE'],
    [{ port: -1 }, 'ERR_SOCKET_BAD_PORT'],
  ])('throws on a wrong option (%#)', async (options, code) => {
    const port = await serve(net.createServer());
    expect(() => dial(port, options)).toThrow(expect.objectContaining({ code }));
  });

  it('emits a failed handshake, to the socket and to a write that waits', async () => {
    const socket = dial(await serve(net.createServer()), { peerKey: stranger.publicKey });
    const written = new Promise((resolve) => socket.write('secret', resolve));
    const error = await errorOf(socket);
    expect([error.code, await written]).toEqual(['HANDSHAKE_FAILED', error]);
  });

  it('can be destroyed or aborted before it is secure', async () => {
    const listener = net.createServer((socket) => socket.resume());
    const port = await listen(listener);
    const controller = new AbortController();
    const [first, second] = [dial(port), dial(port, { signal: controller.signal })];
    await once(listener, 'connection');
    first.destroy();
    controller.abort();
    expect((await errorOf(second)).name).toBe('AbortError');
    await once(listener.close(), 'close');
  });

  it('runs on a Unix socket, where a peer that has ended and gone is no error', async () => {
    const path = join(inject('scratch'), 'net.sock');
    const listener = net.createServer((socket) => socket.write('bye', () => socket.destroySoon()));
    secure(listener, RESPONDER).listen(path);
    const socket = connect({ path, ...INITIATOR });
    await once(listener, 'connection');
    await once(listener.close(), 'close');
    const [all] = await Promise.all([readAll(socket), once(socket, 'close')]);
    expect(text(all)).toBe('bye');
  });
});

describe('with a plain session', () => {
  it('each write is a message, or several that each fit a record', async () => {
    const listener = net.createServer();
    const socket = dial(await listen(listener), { allowHalfOpen: true });
    const session = await respond((await once(listener, 'connection'))[0], RESPONDER);
    socket.cork();
    for (const length of [1, 0, 2, 65_519]) socket.write(Buffer.alloc(length));
    socket.end();
    const lengths = [];
    for await (const { length } of session) lengths.push(length);
    expect(lengths).toEqual([1, 2, 65_518, 1]);
    for (const word of ['', 'a', '', 'b']) await session.send(bytes(word));
    await session.end();
    expect(text(await readAll(socket))).toBe('ab');
    expect(await session.closed).toBeUndefined();
  });

  it('a socket holds no unfinished message, however long', async () => {
    const listener = net.createServer();
    const port = await serve(listener, { maxMessageBytes: 100 });
    const session = await initiate(net.connect(port, host), INITIATOR);
    const message = bytesOf('long', 1_000_000);
    void session.send(message);
    void session.end();
    const chunks = await (await once(listener, 'connection'))[0].toArray();
    expect(Math.max(...chunks.map(({ length }) => length))).toBeLessThan(300_000);
    expect(Buffer.concat(chunks).equals(message)).toBe(true);
    session.destroy();
  });
});

describe('a cut', () => {
  const conversation = CONVERSATIONS.find(({ name }) => /responder of pqIK.*X25519/.test(name));
  const whole = Buffer.concat(conversation.theirs);
  const opening = Buffer.concat(conversation.theirs.slice(0, 3)).length;

  /** Plays bytes to a server, as its client's whole stream. */
  function play(stream: Buffer) {
    const listener = secure(net.createServer(), conversation.options);
    return new Promise((resolve) => {
      listener.on('handshakeError', ({ code }) => resolve(code));
      listener.on('connection', (socket) =>
        readAll(socket)
          .then(text, ({ code }) => code)
          .then(resolve),
      );
      listener.emit('connection', scripted(stream, null));
    });
  }

  it('at any byte is an error, and never an end', async () => {
    expect(await play(whole)).toBe('ping');
    for (let at = 0; at < whole.length; at++) {
      expect(await play(whole.subarray(0, at)), `at ${at}`).toBe(
        at < opening ? 'HANDSHAKE_FAILED' : 'SESSION_CLOSED',
      );
    }
  });

  it('is told from a changed record, and from more after the end', async () => {
    const changed = Buffer.from(whole);
    changed[opening + 3] ^= 1;
    expect(await play(changed)).toBe('DECRYPTION_FAILED');
    expect(await play(Buffer.concat([whole, Buffer.of(0)]))).toBe('DECRYPTION_FAILED');
  });

  it('comes after the bytes before it, for a late reader', async () => {
    const [near, far] = await socketPair();
    await new Promise((resolve) => near.write(Buffer.alloc(100_000), resolve));
    await closed(near.destroy());
    await sleep(20);
    let length = 0;
    const reading = (async () => {
      for await (const chunk of far) length += chunk.length;
    })();
    await failure(reading, 'SESSION_CLOSED');
    expect(length).toBe(100_000);
  });

  it('reaches one who waits for more bytes than came, and one who reads nothing', async () => {
    const [[a, counting], [b, deaf]] = [await socketPair(), await socketPair()];
    counting.on('readable', () => counting.read(10));
    a.write('short');
    await once(counting, 'readable');
    for (const socket of [a, b]) socket.destroy();
    for (const error of await Promise.all([counting, deaf].map(errorOf)))
      expect(error.code).toBe('SESSION_CLOSED');
  });

  it('fails a later write, though what came before it is still unread', async () => {
    const listener = net.createServer();
    const port = await serve(listener);
    const emit = vi.spyOn(listener, 'emit');
    const near = dial(port).on('error', String);
    const [far] = await once(listener, 'connection');
    const [, raw] = emit.mock.calls.find(([event]) => event === 'connection');
    near.write(Buffer.alloc(150_000));
    await eventually(() => expect(raw.bytesRead).toBeGreaterThan(150_000));
    await closed(raw.destroy());
    const error = await new Promise((resolve) => far.on('error', String).write('late', resolve));
    expect(error.code).toBe('SESSION_CLOSED');
  });

  it('fails a write that waits, at both ends', async () => {
    const pair = await socketPair();
    const writes = pair.map(
      (socket) =>
        new Promise((resolve) => socket.on('error', String).write(Buffer.alloc(2 ** 24), resolve)),
    );
    await settle();
    pair[0].destroy();
    for (const error of await Promise.all(writes)) expect(error.code).toBe('SESSION_CLOSED');
  });
});

it('a reader that pauses stops the writer, and then gets everything', async () => {
  const [near, far] = await socketPair();
  const megabyte = Buffer.alloc(2 ** 20);
  let [sent, stop] = [0, false];
  const writing = (async () => {
    for (; !stop && sent < 100; sent++) if (!near.write(megabyte)) await once(near, 'drain');
    near.end();
  })();
  for (let before = -1; before !== sent; await sleep(30)) before = sent;
  expect(sent).toBeLessThan(50);
  expect(far.readableLength).toBeLessThan(300_000);
  stop = true;
  expect((await readAll(far)).length).toBe(sent * 2 ** 20);
  await writing;
});

it('ends with its peer, unless allowHalfOpen is set', async () => {
  const socket = dial(await serve(net.createServer((far) => far.resume())));
  onTestFinished(() => expect(socket.errored).toBeNull());
  await once(socket.end().resume(), 'close');
});

it('setTimeout only tells, and idleTimeoutMs destroys even a socket that nobody reads', async () => {
  const [near, far] = await socketPair({}, { idleTimeoutMs: 300 });
  const failed = errorOf(far);
  near.on('error', String).write('unread');
  await new Promise((resolve) => near.setTimeout(1, resolve));
  expect(near.timeout).toBe(1);
  expect((await failed).message).toMatch('idleTimeoutMs');
});
