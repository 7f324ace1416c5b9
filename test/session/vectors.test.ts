import { expect, it, vi } from 'vitest';
import { Channel, RecordType } from '../../dist/ts/session/channel.js';
import { hex } from '../support/bytes.ts';
import { CONVERSATIONS } from './conversations.ts';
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
