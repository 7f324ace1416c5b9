/** An open session, on each kind of stream. */
import { once } from 'node:events';
import net from 'node:net';
import { Duplex, PassThrough } from 'node:stream';
import { initiate, respond } from 'aigis-kem/session';
import { SerialPortMock } from 'serialport';
import { describe, expect, it, vi } from 'vitest';
import { WebSocket } from 'ws';
import { bytesOf, hex } from '../support/bytes.ts';
import {
  bytes,
  client,
  connect,
  duplexPair,
  eventually,
  failure,
  INITIATOR,
  listen,
  RESPONDER,
  scripted,
  server,
  tcpPair,
  text,
  webSocketPair,
  webStreamPair,
} from './support.ts';

function pipePair() {
  const [up, down] = [new PassThrough(), new PassThrough()];
  return [
    Duplex.from({ readable: down, writable: up }),
    Duplex.from({ readable: up, writable: down }),
  ];
}

/** What a browser's WebSocket has: no pause, no terminate, and no callback from send. */
function asInBrowser(socket, hidden = ['pause', 'resume', 'terminate', 'on']) {
  return new Proxy(socket, {
    get(_, name: string) {
      if (name === 'send') return (data) => socket.send(data);
      const value = hidden.includes(name) ? undefined : socket[name];
      return typeof value === 'function' ? value.bind(socket) : value;
    },
    set: (_, name, value) => Reflect.set(socket, name, value),
  });
}

const isFree = (end) =>
  end.destroyed ??
  (end.readable ? !end.readable.locked && !end.writable.locked : end.readyState === 3);

const PAUSABLE = {
  TCP: tcpPair,
  'a Duplex': duplexPair,
  pipes: pipePair,
  ws: webSocketPair,
  'web streams': webStreamPair,
};
const KINDS = {
  ...PAUSABLE,
  'a browser’s WebSocket': async () => (await webSocketPair()).map((end) => asInBrowser(end)),
  'Bun’s WebSocket': async () => (await webSocketPair()).map((end) => asInBrowser(end, ['on'])),
};

describe.each(Object.entries(KINDS))('over %s', (_, makePair) => {
  it('overlapping sends arrive whole and in order, and both ends close the stream', async () => {
    const ends = await makePair();
    const [near, far] = await connect(ends);
    expect([near.peerKey, far.peerKey, near.id]).toEqual([
      server.publicKey,
      client.publicKey,
      far.id,
    ]);
    const messages = [0, 1, 65_517, 65_518, 65_519, 1_500_000, 131_036, 2].map((n) =>
      bytesOf(n, n),
    );
    const sent = Promise.all([...messages.map(near.send), near.end()]);
    const received = await Promise.all(messages.map(() => far.receive()));
    expect(hex(received) === hex(messages)).toBe(true);
    expect(received.every((message) => message.buffer.byteLength === message.length)).toBe(true);
    await sent;
    expect(await far.receive()).toBeUndefined();

    await far.send(bytes('after your end'));
    expect(text(await near.receive())).toBe('after your end');
    expect(ends.some(isFree)).toBe(false);
    await far.end();
    await eventually(() => expect(ends.every(isFree)).toBe(true));
    expect(await near.receive()).toBeUndefined();
  });

  it('a peer that goes with no end is an error, and frees the stream', async () => {
    const ends = await makePair();
    const [near, far] = await connect(ends);
    const waiting = near.receive();
    near.destroy();
    await failure(waiting, 'SESSION_CLOSED', 'destroyed');
    await failure(far.receive(), 'SESSION_CLOSED', 'stopped');
    await eventually(() => expect(ends.every(isFree)).toBe(true));
  });

  it('both sides name a mismatch', async () => {
    const ends = await makePair();
    await Promise.all([
      failure(initiate(ends[0], { peerKey: server.publicKey }), 'HANDSHAKE_FAILED', 'pqIK'),
      failure(respond(ends[1], RESPONDER), 'HANDSHAKE_FAILED', 'pqNK'),
    ]);
    await eventually(() => expect(ends.every(isFree)).toBe(true));
  });
});

it.each(Object.entries(PAUSABLE))('over %s, send waits for a slow reader', async (_, makePair) => {
  const [near, far] = await connect(await makePair());
  const megabyte = new Uint8Array(2 ** 20);
  let [sent, stop] = [0, false];
  const sending = (async () => {
    for (; !stop && sent < 100; sent++) await near.send(megabyte);
    await near.end();
  })();
  for (let before = -1; before !== sent; await new Promise((r) => setTimeout(r, 30))) before = sent;
  expect(sent).toBeLessThan(50);
  stop = true;
  let received = 0;
  for await (const _ of far) received++;
  await sending;
  expect(received).toBe(sent);
});

it.each([
  ['TCP', tcpPair],
  ['ws', webSocketPair],
  ['web streams', () => webStreamPair({ highWaterMark: 100 })],
])('over %s, a late reader gets all from a peer that has closed', async (_, makePair) => {
  const ends = await makePair();
  const [near, far] = await connect(ends);
  await near.end();
  for (let i = 0; i < 5; i++) await far.send(new Uint8Array(20_000));
  await far.end();
  await eventually(() => expect(isFree(ends[1]) || ends[1].readyState === 2).toBe(true));
  const received = await Promise.all(Array.from({ length: 6 }, near.receive));
  expect(received.map((message) => message?.length)).toEqual([...Array(5).fill(20_000), undefined]);
});

describe('a WebSocket', () => {
  it.each([['text'], ['']])('refuses the text message "%s"', async (message) => {
    const [early, late] = [await webSocketPair(), await webSocketPair()];
    const [, session] = await connect(late);
    const handshake = respond(early[1], RESPONDER);
    for (const [near] of [early, late]) near.send(message);
    await failure(handshake, 'HANDSHAKE_FAILED', 'text');
    await failure(session.receive(), 'DECRYPTION_FAILED', 'text');
  });

  it('that cannot pause fails the session past 32 MiB unread', async () => {
    const [sender, reader] = await webSocketPair();
    const [near, far] = await connect([sender, asInBrowser(reader)]);
    for (let i = 0; i < 33; i++) void near.send(new Uint8Array(2 ** 20));
    await once(sender, 'close');
    await failure(far.receive(), 'INVALID_LENGTH', 'cannot pause');
  });
});

describe('a stream that misbehaves', () => {
  it('advises checking peerKey only if the first flight was sent', async () => {
    // The look-up fails here, so nothing leaves the process.
    const lookup = (_host, _options, done) => setImmediate(done, new Error('ENOTFOUND'));
    for (const open of [
      () => net.connect({ host: 'nowhere.invalid', port: 80, lookup }),
      () => new WebSocket('ws://nowhere.invalid', { lookup }),
    ]) {
      await failure(initiate(open(), INITIATOR), 'HANDSHAKE_FAILED', /: ENOTFOUND\.$/);
    }
    for (const pair of [duplexPair, tcpPair, webSocketPair, webStreamPair]) {
      const [near, far] = await pair();
      await Promise.all([
        failure(initiate(near, INITIATOR), 'HANDSHAKE_FAILED', 'check peerKey'),
        failure(respond(far, { ...RESPONDER, authorize: () => false }), 'HANDSHAKE_FAILED'),
      ]);
    }
  });

  it('a refused connection names its cause, even beside a wrong option', async () => {
    const listener = net.createServer((socket) => socket.resetAndDestroy());
    const port = await listen(listener);
    for (const open of [
      () => net.connect(port, '127.0.0.1'),
      () => new WebSocket(`ws://127.0.0.1:${port}`),
    ]) {
      await failure(initiate(open(), INITIATOR), 'HANDSHAKE_FAILED', /ECONNRESET|EPIPE|hang up/);
      await failure(initiate(open(), {}), 'INVALID_TYPE', 'peerKey');
    }
  });

  it.each(['write', 'resume', 'setNoDelay'])('whose %s throws, as destroy does', async (method) => {
    const fault = () => {
      throw new Error('broken');
    };
    const stream = Object.assign(scripted(), { [method]: fault, destroy: fault });
    await failure(initiate(stream, INITIATOR), 'HANDSHAKE_FAILED', 'broken');
    expect(stream.emit('error', new Error('late'))).toBe(true);
  });

  it('that gives text, or is locked, or is no stream', async () => {
    const decoding = scripted(bytes('ab')).setEncoding('utf8');
    await failure(respond(decoding, RESPONDER), 'INVALID_TYPE', 'chunk');
    const [locked] = webStreamPair();
    locked.writable.getWriter();
    await failure(respond(locked, RESPONDER), 'INVALID_ARGUMENT', 'locked');
    expect(locked.readable.locked).toBe(false);
    for (const stream of [undefined, 'host:1', {}])
      await failure(respond(stream, RESPONDER), 'INVALID_TYPE', 'Duplex');
    await failure(respond({ readable: null, writable: null }, RESPONDER), 'INVALID_TYPE', 'open()');
  });
});

it('closes a Web Serial port, once its streams are unlocked', async () => {
  const [port, far] = webStreamPair();
  const close = vi.fn(async () => isFree(port));
  const sessions = await connect([{ ...port, close }, far]);
  await Promise.all(sessions.map((session) => session.end()));
  await eventually(() => expect(close).toHaveResolvedWith(true));
});

it.each(['open', 'opening'])('closes a Node serial port that is %s', async (state) => {
  SerialPortMock.binding.createPort(state);
  const port = new SerialPortMock({ path: state, baudRate: 115_200 });
  const closed = new Promise((resolve) =>
    port.on('open', () => eventually(() => expect(port.port.isOpen).toBe(false)).then(resolve)),
  );
  if (state === 'open') await once(port, 'open');
  await failure(respond(port, {}), 'INVALID_TYPE');
  await closed;
});
