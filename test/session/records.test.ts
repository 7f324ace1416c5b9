/** An authentic peer that sends what it likes, against a model of the table of record types. */
import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import { Channel } from '../../dist/ts/session/channel.js';
import { bytesOf, hex } from '../support/bytes.ts';
import { FUZZ_TIMEOUT, fuzzRun } from '../support/fuzz.ts';
import { bytes, connect, duplexPair, failure, frame, settle } from './support.ts';

const [LAST, MORE, END, CONFIRM] = [0, 1, 2, 3];

/** The responder's session, after the initiator has sent these records. */
async function after(records: [number, Uint8Array?][], options = {}) {
  const [near, far] = duplexPair();
  const [sender, session] = await connect([near, far], {}, options);
  vi.spyOn(Channel.prototype, 'send').mockImplementationOnce(function () {
    for (const [type, data] of records) this.addRecord(type, data);
    this.wire.flush();
  });
  void sender.send(bytes(''));
  await settle();
  return { session, near, far };
}

it.each([
  ['an unknown type', [[4]]],
  ['a second confirm', [[CONFIRM]]],
  ['an empty part', [[MORE], [LAST, bytes('a')]]],
  ['an end with data', [[END, bytes('a')]]],
  ['an end inside a message', [[MORE, bytes('a')], [END]]],
])('%s fails the session for good', async (_, records) => {
  const { session, far } = await after([[LAST, bytes('good')], ...records, [LAST, bytes('late')]]);
  expect(await session.receive()).toEqual(bytes('good'));
  const error = await failure(session.receive(), 'DECRYPTION_FAILED');
  for (const call of [session.receive(), session.send(bytes('a')), session.end()]) {
    await expect(call).rejects.toBe(error);
  }
  expect(far.destroyed).toBe(true);
});

it.each([0, 15, 16])('a record of %i bytes has no type, and fails', async (length) => {
  const { session, near } = await after([[LAST]]);
  near.write(frame(new Uint8Array(length)));
  await session.receive();
  await failure(session.receive(), 'DECRYPTION_FAILED', 'too short');
});

it('a record after the end fails the session', async () => {
  const { session } = await after([[END], [LAST, bytes('late')]]);
  expect(await session.closed).toMatchObject({ message: expect.stringMatching('after its end') });
});

it('a first record of another type is no confirm', async () => {
  const { addRecord } = Channel.prototype;
  vi.spyOn(Channel.prototype, 'addRecord').mockImplementationOnce(function () {
    addRecord.call(this, LAST);
  });
  await failure(connect(), 'HANDSHAKE_FAILED', 'did not confirm');
});

it('a message fails at the part that passes the limit, before its last', async () => {
  const part = [MORE, new Uint8Array(50)];
  const { session, far } = await after([part, part, [LAST], part, part, [MORE, bytes('a')]], {
    maxMessageBytes: 100,
  });
  expect(await session.receive()).toHaveLength(100);
  await failure(session.receive(), 'INVALID_LENGTH', 'maxMessageBytes');
  expect(far.destroyed).toBe(true);
});

it('the limit is 16 MiB if left out', async () => {
  const [near, far] = await connect();
  void near.send(new Uint8Array(2 ** 24));
  expect((await far.receive()).length).toBe(2 ** 24);
  void near.send(new Uint8Array(2 ** 24 + 1));
  await failure(far.receive(), 'INVALID_LENGTH');
});

function model(records, limit: number) {
  const results = [];
  let message = '';
  for (const [type, data] of records) {
    if (type === END && data.length === 0 && message === '') return [...results, 'end'];
    if (type > MORE || (type === MORE && data.length === 0))
      return [...results, 'DECRYPTION_FAILED'];
    message += hex(data);
    if (message.length > 2 * limit) return [...results, 'INVALID_LENGTH'];
    if (type === MORE) continue;
    results.push(message);
    message = '';
  }
}

it('reads any run of records as the model does', { timeout: FUZZ_TIMEOUT }, async () => {
  const type = fc.oneof({ arbitrary: fc.nat(1), weight: 12 }, fc.nat(4), fc.nat(255));
  const size = fc.oneof({ arbitrary: fc.nat(3), weight: 3 }, fc.nat(9000), fc.constant(65_518));
  const record = fc.tuple(
    type,
    size.map((length) => bytesOf(length, length)),
  );
  const limit = fc.oneof(fc.integer({ min: 1, max: 8 }), fc.constant(65_518), fc.constant(2 ** 24));
  const property = fc.asyncProperty(fc.array(record), limit, async (some, maxMessageBytes) => {
    const records = [...some, [END, bytes('')]];
    const { session } = await after(records, { maxMessageBytes });
    const results = [];
    try {
      for await (const message of session) results.push(hex(message));
      results.push('end');
    } catch (error) {
      results.push(error.code);
    }
    expect(results).toEqual(model(records, maxMessageBytes));
    vi.clearAllMocks();
  });
  await fc.assert(property, fuzzRun(100));
});
