/** Memory that is lent to a stream never holds plaintext, or another session's bytes. */
import { expect, it, vi } from 'vitest';
import { bytesOf } from '../support/bytes.ts';
import { bytes, connect, duplexPair, settle, text } from './support.ts';

const SECRET = Buffer.from(bytesOf('secret', 16));

it('a stream that keeps its chunks, and looks like a socket, sees them never change', async () => {
  const ends = duplexPair().map((end) => Object.assign(end, { setNoDelay() {}, _handle: {} }));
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
