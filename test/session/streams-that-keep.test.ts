/** Memory that is lent to a stream never holds plaintext, or another session's bytes. */
import net from 'node:net';
import { expect, it, onTestFinished, vi } from 'vitest';
import { bytesOf } from '../support/bytes.ts';
import { bytes, connect, duplexPair, settle, tcpPair, text } from './support.ts';

const SECRET = Buffer.from(bytesOf('secret', 16));

it('a stream that keeps its chunks, and looks like a socket, sees them never change', async () => {
  const ends = duplexPair().map((end) =>
    Object.assign(end, { setNoDelay() {}, _handle: { isStreamBase: true } }),
  );
  const kept = [];
  const write = ends[0].write.bind(ends[0]);
  vi.spyOn(ends[0], 'write').mockImplementation((chunk, done) => {
    kept.push([Buffer.from(chunk.buffer), Buffer.from(chunk)]);
    return write(chunk, done);
  });
  const pairs = [await connect(ends), await connect()];
  for (const length of [16, 9000, 300_000, 300_000, 16]) {
    for (const [near, far] of pairs) {
      for (const session of [near, far]) void session.send(Buffer.alloc(length, SECRET));
      await Promise.all([near.receive(), far.receive()]);
      // The whole buffer is what was written, and no more.
      expect(kept.every(([buffer, written]) => buffer.equals(written))).toBe(true);
    }
  }
  expect(kept.some(([buffer]) => buffer.includes(SECRET))).toBe(false);
});

it('a stream may transfer what it is given, and reuse what it gave', async () => {
  const ends = duplexPair();
  const [near, far] = await connect(ends);
  const given = [];
  vi.spyOn(ends[0], 'write').mockImplementation((chunk, done) => {
    const moved = structuredClone(chunk, { transfer: [chunk.buffer] });
    ends[1].emit('data', moved);
    given.push(Buffer.from(moved));
    moved.fill(0);
    setImmediate(done);
  });
  const long = Buffer.alloc(600_000, SECRET);
  for (const message of [bytes('one'), long, bytes('two')]) void near.send(message);
  await settle();
  expect(text(await far.receive())).toBe('one');
  expect(long.equals(await far.receive())).toBe(true);
  expect(text(await far.receive())).toBe('two');
  expect(given.some((chunk) => chunk.includes(SECRET))).toBe(false);
});

it('a bare socket is lent its own memory again, and never plaintext or another’s', async () => {
  const pairs = [await connect(await tcpPair()), await connect(await tcpPair())];
  const write = vi.spyOn(net.Socket.prototype, 'write');
  onTestFinished(() => write.mockRestore());
  const buffers = () => write.mock.calls.map(([chunk]) => chunk.buffer);
  for (const length of [20_000, 300_000, 20_000, 1_000_000]) {
    for (const [near, far] of pairs) {
      const message = Buffer.alloc(length, SECRET);
      void near.send(message);
      expect(message.equals(await far.receive())).toBe(true);
      expect(buffers().some((buffer) => Buffer.from(buffer).includes(SECRET))).toBe(false);
    }
  }
  const users = new Map(buffers().map((buffer, i) => [buffer, write.mock.contexts[i]]));
  expect(users.size).toBeLessThan(buffers().length);
  expect(buffers().every((buffer, i) => users.get(buffer) === write.mock.contexts[i])).toBe(true);
});

it.each(['write', '_write', 'a subclass'])(
  'a real socket may keep chunks through %s',
  async (how) => {
    const ends = await tcpPair();
    const [near, far] = await connect(ends);
    const kept = [];
    const keep = (chunk, ...rest) => kept.push(chunk) && process.nextTick(rest.at(-1));
    class Keeper extends net.Socket {}
    Keeper.prototype.write = keep;
    if (how === 'a subclass') Object.setPrototypeOf(ends[0], Keeper.prototype);
    else ends[0][how] = keep;
    for (let i = 0; i < 3; i++) await settle(await near.send(Buffer.alloc(20_000, i)));
    for (const chunk of kept) ends[1].emit('data', chunk);
    for (let i = 0; i < 3; i++)
      expect(Buffer.alloc(20_000, i).equals(await far.receive())).toBe(true);
  },
);
