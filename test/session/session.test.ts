import { once } from 'node:events';
import { describe, expect, it, vi } from 'vitest';
import { bytesOf } from '../support/bytes.ts';
import { bytes, connect, duplexPair, failure, settle, tcpPair, text } from './support.ts';

describe('a session', () => {
  it('takes its own copy as send is called, and survives a wrong argument', async () => {
    const [near, far] = await connect();
    await failure(near.send('text'), 'INVALID_TYPE', 'TextEncoder');
    const buffer = new Uint8Array(new SharedArrayBuffer(200_000)).fill(1);
    void near.send(buffer);
    buffer.fill(2);
    expect((await far.receive()).includes(2)).toBe(false);
  });

  it('refuses to send after its end, and still receives', async () => {
    const [near, far] = await connect();
    await Promise.all([near.end(), near.end()]);
    await failure(near.send(bytes('late')), 'SESSION_CLOSED', 'end()');
    await far.send(bytes('reply'));
    expect(text(await near.receive())).toBe('reply');
  });

  it('is destroyed by leaving for await early', async () => {
    const ends = duplexPair();
    const [near, far] = await connect(ends);
    await near.send(bytes('one'));
    for await (const _ of far) break;
    expect(ends[1].destroyed).toBe(true);
    await failure(far.send(bytes('two')), 'SESSION_CLOSED');
  });

  it('rejects a send that waits when the peer goes, and needs no handler for it', async () => {
    const [near, far] = await connect();
    void near.send(new Uint8Array(2 ** 20));
    const waiting = near.end();
    await settle();
    far.destroy();
    await failure(waiting, 'SESSION_CLOSED');
  });

  it('goes on sending to a peer that shuts its half of TCP after its end', async () => {
    const ends = await tcpPair();
    const [near, far] = await connect(ends);
    await near.end();
    await once(ends[0].end() && ends[1], 'end');
    await far.send(bytes('reply'));
    expect(text(await near.receive())).toBe('reply');
  });
});

it('joins the parts of messages of many lengths', async () => {
  const [near, far] = await connect();
  for (const length of [140_000, 139_999, 140_001, 70_000, 131_036, 400_000]) {
    const messages = [140_000, 140_000, length].map((n, i) => bytesOf(`${length} ${i}`, n));
    for (const message of messages) void near.send(message);
    for (const message of messages) expect(Buffer.compare(await far.receive(), message)).toBe(0);
  }
});

it('a burst of small messages shares writes, and destroy hands over the rest', async () => {
  const ends = await tcpPair();
  const [near, far] = await connect(ends);
  const write = vi.spyOn(ends[0], 'write');
  for (let i = 0; i < 200; i++) await near.send(Uint8Array.of(i));
  near.destroy();
  expect(write.mock.calls.length).toBeLessThan(50);
  for (let i = 0; i < 200; i++) expect(await far.receive()).toEqual(Uint8Array.of(i));
  await failure(far.receive(), 'SESSION_CLOSED');
});

it('end is rejected if the socket is destroyed while it waits', async () => {
  const ends = await tcpPair();
  const [near] = await connect(ends);
  const ending = near.end();
  ends[0].destroy();
  await failure(ending, 'SESSION_CLOSED');
});
