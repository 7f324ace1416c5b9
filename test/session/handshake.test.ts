/** Handshakes that must fail: with a code, with nothing more sent, and with the stream closed. */
import { once } from 'node:events';
import { aigis768, aigisEnc2Sm3 } from 'aigis-kem';
import { aigis768X25519 } from 'aigis-kem/hybrid';
import { initiate, respond } from 'aigis-kem/session';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import {
  bytes,
  client,
  connect,
  duplexPair,
  failure,
  frame,
  framesIn,
  INITIATOR,
  never,
  RESPONDER,
  scripted,
  server,
  settle,
  stranger,
  tcpPair,
} from './support.ts';

const FAILED = 'HANDSHAKE_FAILED';
const HELLO = frame(bytes('aigis-kem/1 Noise_pqIK_Aigis768X25519_ChaChaPoly_SHA256'));

/** Both sides' messages, once both have failed and freed their streams. */
async function bothFail(initiator, responder = {}, ends = duplexPair()) {
  const errors = await Promise.all([
    failure(initiate(ends[0], { ...INITIATOR, ...initiator }), FAILED),
    failure(respond(ends[1], { ...RESPONDER, ...responder }), FAILED),
  ]);
  expect(ends.map((end) => end.destroyed)).toEqual([true, true]);
  return errors.map(({ message }) => message);
}

/** What an initiator sends first. */
async function firstFlight(options = {}) {
  const stream = scripted();
  const ended = failure(initiate(stream, { ...INITIATOR, ...options }), FAILED);
  await settle();
  stream.destroy();
  await ended;
  return stream.sent();
}

describe('the wrong party', () => {
  it.each([
    ['the initiator has the wrong peerKey', { peerKey: stranger.publicKey }, {}],
    ['the responder has the wrong secretKey', {}, { secretKey: stranger.secretKey }],
    ['the contexts differ', { context: bytes('v1') }, { context: bytes('v2') }],
    ['only one side has a context', { context: Uint8Array.of(0) }, {}],
  ])('%s', async (_, initiator, responder) => {
    const authorize = vi.fn(() => true);
    for (const message of await bothFail(initiator, { ...responder, authorize })) {
      expect(message).toMatch(/peerKey.*context/);
    }
    expect(authorize).not.toHaveBeenCalled();
  });

  it('an unknown client is refused', async () => {
    expect((await bothFail({ secretKey: stranger.secretKey }))[1]).toContain('refused');
  });

  it('someone with only a client’s public key passes authorize, and gets no session', async () => {
    const { decapsulate } = aigis768X25519.prepareSecretKey(stranger.secretKey);
    const authorize = vi.fn(RESPONDER.authorize);
    await bothFail({ secretKey: { publicKey: client.publicKey, decapsulate } }, { authorize });
    expect(authorize).toHaveReturnedWith(true);
  });

  it('a replay of a whole session gets a new reply, and no session', async () => {
    const [near, far] = duplexPair();
    const recorded = [];
    far.on('data', (chunk) => recorded.push(Buffer.from(chunk)));
    const [session] = await connect([near, far]);
    await session.send(bytes('pay'));
    await session.end();
    const replay = scripted(...recorded);
    await failure(respond(replay, RESPONDER), FAILED, 'did not confirm');
    expect(framesIn(replay.sent())).toHaveLength(2);
  });

  it('a low-order point in a key or a ciphertext is the peer’s fault', async () => {
    const lowOrder = (value) => value.fill(0, -32);
    const keygen = () => {
      const pair = aigis768X25519.keygen();
      return { ...pair, publicKey: lowOrder(pair.publicKey) };
    };
    const encapsulate = (key) => {
      const result = aigis768X25519.encapsulate(key);
      return { ...result, cipherText: lowOrder(result.cipherText) };
    };
    await bothFail({ kem: { ...aigis768X25519, keygen } });
    await bothFail({ kem: { ...aigis768X25519, encapsulate } });
    await bothFail({}, { kem: { ...aigis768X25519, encapsulate } });
  });
});

describe('authorize', () => {
  it.each([
    () => false,
    () => 1,
    () => 'true',
    () => {},
    async () => ({}),
    () => Promise.reject(null),
    () => {
      throw new Error('The list is not loaded.');
    },
  ])('refuses with %s, and sends nothing', async (authorize) => {
    const stream = scripted(await firstFlight());
    await failure(respond(stream, { ...RESPONDER, authorize }), FAILED, 'refused');
    expect([stream.sent().length, stream.destroyed]).toEqual([0, true]);
  });

  it('runs once, may be asynchronous, and cannot change the key', async () => {
    const authorize = vi.fn(async (key) => key.fill(0) && true);
    const [, responder] = await connect(undefined, {}, { authorize });
    expect(responder.peerKey).toEqual(client.publicKey);
    expect(authorize).toHaveBeenCalledOnce();
  });

  it('is not waited for once the peer has gone', async () => {
    const stream = scripted(await firstFlight());
    const authorize = () => stream.push(null) || never();
    await failure(respond(stream, { ...RESPONDER, authorize }), FAILED, 'closed');
  });
});

describe('another protocol', () => {
  it('both sides name both KEMs, over TCP', async () => {
    const initiator = {
      kem: aigis768,
      peerKey: aigis768.keygen().publicKey,
      secretKey: aigis768.keygen().secretKey,
    };
    const responder = { kem: aigisEnc2Sm3, secretKey: aigisEnc2Sm3.keygen().secretKey };
    for (const message of await bothFail(initiator, responder, await tcpPair())) {
      expect(message).toMatch(/_Aigisenc2_/);
      expect(message).toMatch(/_Aigisenc2SM3_.*KEMs differ/);
    }
  });

  it.each([
    [{ secretKey: undefined }, {}],
    [{}, { authorize: undefined }],
  ])('both sides name both patterns (%#)', async (initiator, responder) => {
    for (const message of await bothFail(initiator, responder)) {
      expect(message).toMatch(/Noise_pqNK/);
      expect(message).toMatch(/Noise_pqIK.*patterns differ/);
    }
  });

  it('the responder’s hello reaches a peer that is still sending', async () => {
    const [near, far] = await tcpPair({ allowHalfOpen: true });
    const ended = failure(respond(far, RESPONDER), FAILED);
    near.end(Buffer.concat([frame(bytes('aigis-kem/2')), Buffer.alloc(500_000)]));
    await ended;
    expect(Buffer.concat(await near.toArray())).toEqual(HELLO);
  });

  it('a hello is escaped, and a peer that then stays is dropped', async () => {
    const stream = scripted(frame(Buffer.from('\x1b[2J\n"\\\x9b', 'latin1')));
    const error = await failure(respond(stream, RESPONDER), FAILED);
    expect(error.message).toContain('"\\x1b[2J\\x0a\\x22\\x5c\\x9b"');
    expect([stream.sent(), stream.destroyed]).toEqual([HELLO, true]);
  });

  it.each([
    ['an HTTP request', bytes('GET / HTTP/1.1\r\n'), 'HTTP'],
    ['a TLS record', Uint8Array.of(0x16, 3, 1), 'TLS'],
    ['a hello’s length of 256', Uint8Array.of(1, 0), 'hello'],
    ['a message’s wrong length', Buffer.concat([HELLO, Uint8Array.of(255, 255)]), '65535 bytes'],
  ])('%s fails with no wait for a body', async (_, input, message) => {
    const [near, far] = [scripted(input), scripted(input)];
    await failure(initiate(near, INITIATOR), FAILED, message);
    await failure(respond(far, RESPONDER), FAILED, message);
    expect([far.sent().length, near.destroyed, far.destroyed]).toEqual([0, true, true]);
  });
});

describe('giving up', () => {
  it('silence, a trickle and a slow authorize all time out after 10 seconds', async () => {
    const flight = await firstFlight();
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => void vi.useRealTimers());
    const streams = [scripted(), scripted(), scripted(), scripted(flight), scripted(flight)];
    const defaults = { ...RESPONDER, timeoutMs: undefined };
    const all = [
      initiate(streams[0], { peerKey: server.publicKey }),
      ...streams.slice(1, 4).map((stream) => respond(stream, defaults)),
      respond(streams[4], { ...defaults, authorize: never }),
    ].map((handshake) => failure(handshake, 'HANDSHAKE_TIMEOUT', '10000 ms'));
    for (let i = 0; i < 9; i++) {
      await settle();
      streams[2].push(flight.subarray(i, i + 1));
      vi.advanceTimersByTime(1111);
    }
    await settle();
    expect(streams.some((stream) => stream.destroyed)).toBe(false);
    vi.advanceTimersByTime(1);
    await Promise.all(all);
    expect(streams.every((stream) => stream.destroyed)).toBe(true);
    expect(vi.getTimerCount()).toBe(0);
  });

  it('a signal rejects many handshakes with its reason, through one listener', async () => {
    const controller = new AbortController();
    const { signal } = controller;
    const add = vi.spyOn(signal, 'addEventListener');
    const streams = Array.from({ length: 12 }, () => scripted());
    const all = Promise.allSettled(streams.map((s) => respond(s, { ...RESPONDER, signal })));
    controller.abort('enough');
    expect(await all).toEqual(streams.map(() => ({ status: 'rejected', reason: 'enough' })));
    expect(streams.every((stream) => stream.destroyed)).toBe(true);
    expect(add).toHaveBeenCalledOnce();

    const late = scripted();
    await expect(initiate(late, { ...INITIATOR, signal })).rejects.toBe('enough');
    expect([late.sent().length, late.destroyed]).toEqual([0, true]);
  });

  it('a signal still stops the last handshake, once the others have finished', async () => {
    const controller = new AbortController();
    const { signal } = controller;
    const stream = scripted();
    const last = respond(stream, { ...RESPONDER, signal }).catch((reason) => reason);
    await connect(undefined, { signal }, { signal });
    controller.abort('enough');
    await settle();
    expect(stream.destroyed).toBe(true);
    expect(await last).toBe('enough');
  });

  it('a signal has no effect on an open session', async () => {
    const controller = new AbortController();
    const [near, far] = await connect(undefined, { signal: controller.signal });
    controller.abort();
    await near.send(bytes('still here'));
    expect(await far.receive()).toEqual(bytes('still here'));
  });

  it('a stream that is already closed fails at once', async () => {
    const stream = scripted().destroy();
    await once(stream, 'close');
    await failure(initiate(stream, INITIATOR), FAILED, 'closed');
  });
});
