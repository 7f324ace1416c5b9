/** Waiting, and the ends of it: signals, timers, `closed`, and calls in great numbers. */
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import {
  bytes,
  connect,
  duplexPair,
  failure,
  settle,
  tcpPair,
  text,
  webStreamPair,
} from './support.ts';

function fakeTimers() {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
}

async function pass(ms: number) {
  await settle();
  vi.advanceTimersByTime(ms);
  await settle();
}

/** A session, and a way to let through the bytes of one message that its peer has sent. */
async function throttled(length: number, options = {}) {
  const ends = duplexPair();
  const [near, far] = await connect(ends, {}, options);
  const chunks = [];
  vi.spyOn(ends[0], 'write').mockImplementation((chunk, done) => chunks.push(chunk) && done());
  await near.send(new Uint8Array(length).fill(7));
  let rest = Buffer.concat(chunks);
  function allow(count = rest.length) {
    ends[1].push(rest.subarray(0, count));
    rest = rest.subarray(count);
  }
  return { far, allow, stream: ends[1] };
}

describe('receive({ signal })', () => {
  it('gives up with the reason, and the calls around it get the messages', async () => {
    const [near, far] = await connect();
    const controller = new AbortController();
    const { signal } = controller;
    const calls = [
      far.receive({ signal }),
      far.receive(),
      far.receive({ signal }),
      far.receive({}),
    ];
    controller.abort('enough');
    for (const word of ['one', 'two', 'three']) await near.send(bytes(word));
    const results = await Promise.all(calls.map((call) => call.then(text, String)));
    expect(results).toEqual(['enough', 'one', 'enough', 'two']);
    await expect(far.receive({ signal })).rejects.toBe('enough');
    expect(text(await far.receive())).toBe('three');
  });

  it('loses nothing in the middle of a message', async () => {
    const { far, allow } = await throttled(200_000);
    allow(150_000);
    await expect(far.receive({ signal: AbortSignal.timeout(1) })).rejects.toThrow('timeout');
    allow();
    expect(Buffer.alloc(200_000, 7).equals(await far.receive())).toBe(true);
  });

  it('lets go of the signal, and refuses a wrong option', async () => {
    const [near, far] = await connect();
    const { signal } = new AbortController();
    const remove = vi.spyOn(signal, 'removeEventListener');
    await failure(far.receive({ sigal: signal }), 'INVALID_ARGUMENT', 'sigal');
    await failure(far.receive(signal), 'INVALID_TYPE');
    await Promise.all([far.receive({ signal }), near.send(bytes('one'))]);
    expect(remove).toHaveBeenCalledOnce();
  });
});

describe('closed', () => {
  it('gives undefined once both have ended, even with a message unread', async () => {
    const ends = await tcpPair();
    const [near, far] = await connect(ends);
    await near.send(bytes('unread'));
    await near.end();
    await settle();
    expect(await Promise.race([near.closed, far.closed, 'open'])).toBe('open');
    await far.end();
    expect(await Promise.all([near.closed, far.closed])).toEqual([undefined, undefined]);
    expect(ends.map((end) => end.destroyed)).toEqual([true, true]);
    far.destroy();
    expect([text(await far.receive()), await far.receive()]).toEqual(['unread', undefined]);
  });

  it('gives the error to a side that never receives, and what came before is not lost', async () => {
    const [near, far] = await connect();
    for (const word of ['one', 'two']) await near.send(bytes(word));
    near.destroy();
    expect((await near.closed).message).toMatch('destroyed');
    const error = await far.closed;
    expect(error.code).toBe('SESSION_CLOSED');
    expect(text(await far.receive())).toBe('one');
    far.destroy();
    await expect(far.receive()).rejects.toBe(error);
  });

  it('gives an error if the stream goes after only the peer has ended', async () => {
    const ends = duplexPair();
    const [near, far] = await connect(ends);
    await near.end();
    expect(await far.receive()).toBeUndefined();
    ends[1].destroy();
    expect((await far.closed).code).toBe('SESSION_CLOSED');
  });
});

describe('time', () => {
  it('idleTimeoutMs counts from the last bytes in either direction', async () => {
    fakeTimers();
    const [near, far] = await connect(undefined, {}, { idleTimeoutMs: 1000 });
    for (const sender of [near, far, near]) {
      await pass(999);
      await sender.send(bytes('still here'));
    }
    await pass(999);
    expect(await Promise.race([far.closed, 'open'])).toBe('open');
    await pass(1);
    expect(await far.closed).toMatchObject({
      code: 'SESSION_CLOSED',
      message: expect.stringMatching('idleTimeoutMs'),
    });
    expect(vi.getTimerCount()).toBe(0);
  });

  it('with no idleTimeoutMs a quiet session stays open, and TCP probes it', async () => {
    const ends = await tcpPair();
    const probes = vi.spyOn(ends[0], 'setKeepAlive');
    const [near, far] = await connect(ends);
    fakeTimers();
    const waiting = far.receive();
    await pass(1e9);
    await near.send(bytes('late'));
    expect(text(await waiting)).toBe('late');
    expect(probes).toHaveBeenCalledWith(true, 30_000);
  });

  it.each([
    ['between two parts', 65_537],
    ['inside a part', 100_000],
    ['inside the first record', 1],
  ])('a peer that stalls %s is dropped after 30 seconds', async (_, count) => {
    fakeTimers();
    const { far, allow, stream } = await throttled(200_000);
    const waiting = far.receive();
    allow(count);
    await pass(29_999);
    expect(stream.destroyed).toBe(false);
    await pass(1);
    await failure(waiting, 'SESSION_CLOSED', 'stalled');
    expect(stream.destroyed).toBe(true);
  });

  it('a slow line finishes its message, and a trickle does not', async () => {
    fakeTimers();
    for (const [step, outcome] of [
      [1024, 'open'],
      [100, 'SESSION_CLOSED'],
    ]) {
      const { far, allow } = await throttled(2 ** 20);
      // The message is still read after the call has given up.
      await far.receive({ signal: AbortSignal.timeout(1) }).catch(String);
      allow(1_000_000);
      for (let i = 0; i < 5; i++) allow((await pass(29_000)) ?? step);
      allow();
      await pass(1e6);
      expect((await Promise.race([far.closed, { code: 'open' }])).code).toBe(outcome);
    }
  });

  it('a reader that is slow to ask is not the peer’s stall', async () => {
    fakeTimers();
    const { far, allow } = await throttled(300_000);
    allow();
    await pass(1e6);
    expect(await far.receive()).toHaveLength(300_000);
  });

  it.each([
    ['TCP', tcpPair],
    ['a Duplex', duplexPair],
    ['web streams', webStreamPair],
  ])('the event loop turns under a loop of sends, over %s', async (_, makePair) => {
    const [near, far] = await connect(await makePair());
    const reading = (async () => {
      while (await far.receive());
    })();
    let [turned, count] = [false, 0];
    setImmediate(() => (turned = true));
    for (; !turned && count < 5000; count++) await near.send(bytes('a'));
    expect(count).toBeLessThan(5000);
    await Promise.all([near.end(), reading]);
  });
});

describe('calls in great numbers', () => {
  it('120,000 receives that wait are answered in order', async () => {
    const [near, far] = await connect();
    const calls = Array.from({ length: 120_000 }, () => far.receive());
    for (let i = 0; i < 100; i++) void near.send(Uint8Array.of(i));
    await near.end();
    const results = await Promise.all(calls);
    expect(results.findIndex((message, i) => message?.[0] !== i)).toBe(100);
    expect(results.findLastIndex(Boolean)).toBe(99);
  });

  it('sends that wait for room share one promise, so only their bytes pile up', async () => {
    const [near, far] = await connect();
    void near.send(new Uint8Array(2 ** 20));
    const promises = new Set(Array.from({ length: 2000 }, (_, i) => near.send(bytes(`${i}`))));
    expect(promises.size).toBe(1);
    void near.end();
    const received = [];
    for await (const message of far) received.push(message);
    expect(received.slice(1).map(text).join()).toBe([...Array(2000).keys()].join());
    await Promise.all(promises);
  });
});
