import { describe, expect, it, vi } from 'vitest';
import { Channel, RecordType } from '../../dist/ts/session/channel.js';
import { hex } from '../support/bytes.ts';
import suites from '../vectors/suites.json' with { type: 'json' };
import { CONVERSATIONS, roleIn } from './conversations.ts';
import { bytes, eventually, scripted, text } from './support.ts';

/** No caller can choose where a message is cut, so the record layer is told directly. */
function cutNextMessage(at: number) {
  vi.spyOn(Channel.prototype, 'send').mockImplementationOnce(function ([message]) {
    this.addRecord(RecordType.more, message.subarray(0, at));
    this.addRecord(RecordType.last, message.subarray(at));
    this.wire.flush();
  });
}

it.each(CONVERSATIONS)('$name gives the vector’s bytes', async (conversation) => {
  const { role, theirs, ours, handshakeFrames } = conversation;
  const stream = scripted(...theirs.slice(0, handshakeFrames));
  const session = await conversation.start(stream);
  expect(hex(session.id)).toBe(conversation.id);
  expect(session.peerKey).toEqual(conversation.peerKey);

  for (const frame of theirs.slice(handshakeFrames)) stream.push(frame);
  await session.send(bytes(role === 'initiator' ? 'ping' : 'pong'));
  if (role === 'responder') cutNextMessage(4);
  await session.send(bytes(role === 'initiator' ? '' : 'two parts'));
  await session.end();
  const received = [];
  for await (const message of session) received.push(text(message));

  expect(received).toEqual(conversation.received);
  expect(hex(stream.sent())).toBe(hex(Buffer.concat(ours)));
  stream.push(null);
  await eventually(() => expect(stream.destroyed).toBe(true));
});

it.each(CONVERSATIONS.slice(2, 4))('$name reads a byte at a time', async (conversation) => {
  const stream = scripted(...[...Buffer.concat(conversation.theirs)].map((b) => Uint8Array.of(b)));
  const received = [];
  for await (const message of await conversation.start(stream)) received.push(text(message));
  expect(received).toEqual(conversation.received);
});

describe.each(suites.sessions)('$pattern on $kem', (vector) => {
  const record65536 = Buffer.from(vector.record65536, 'hex');

  it('gives the vector’s bytes in both roles, up to and past the 65,536th record', async () => {
    const [initiator, responder] = [roleIn(vector, 'initiator'), roleIn(vector, 'responder')];
    const ends = [scripted(...initiator.theirs), scripted(...responder.theirs)];
    const [near, far] = await Promise.all([initiator.start(ends[0]), responder.start(ends[1])]);
    await Promise.all([near.send(bytes('ping')), far.send(bytes('pong'))]);
    expect(ends.map((end) => hex(end.sent()))).toEqual(
      [initiator, responder].map(({ ours }) => hex(Buffer.concat(ours))),
    );
    expect([hex(near.id), hex(far.id)]).toEqual([vector.id, vector.id]);
    expect([await near.receive(), await far.receive()].map(text)).toEqual(['pong', 'ping']);

    // The confirm was record 0, and the first ping record 1.
    const [start, ping] = [ends[0].sent().length, bytes('ping')];
    for (let n = 2; n <= 65_536; n++) void near.send(ping);
    await near.end();
    const records = ends[0].sent().subarray(start);
    expect(hex(records.subarray(-19 - record65536.length, -19))).toBe(vector.record65536);
    ends[1].push(records);
    let count = 1;
    while (await far.receive()) count++;
    expect(count).toBe(65_536);
  });
});
