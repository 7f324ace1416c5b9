/** The rarer ways in which a handshake or a session ends, and the cause that each names. */
import { AigisError } from 'aigis-kem';
import { aigis768X25519 as hybrid } from 'aigis-kem/hybrid';
import { initiate, respond } from 'aigis-kem/session';
import { afterEach, expect, it, vi } from 'vitest';
import { CipherState } from '../../dist/ts/session/noise.js';
import { isWiped } from '../support/bytes.ts';
import {
  bytes,
  connect,
  duplexPair,
  failure,
  INITIATOR,
  RESPONDER,
  scripted,
  settle,
  text,
} from './support.ts';

afterEach(() => vi.restoreAllMocks());

const throwing = (error) => () => {
  throw error;
};

/** The responder's failure. */
function refusal(options, code: string, message: string | RegExp) {
  const [near, far] = duplexPair();
  initiate(near, INITIATOR).catch(() => {});
  return failure(respond(far, { ...RESPONDER, ...options }), code, message);
}

it('says that authorize threw, and keeps its error', async () => {
  const cause = new Error('The database is down.');
  const error = await refusal({ authorize: throwing(cause) }, 'HANDSHAKE_FAILED', 'threw');
  expect(error.cause).toBe(cause);
});

it('does not blame the peer for a failure of its own KEM', async () => {
  const encapsulate = throwing(new AigisError('NO_RANDOMNESS', 'There is none.'));
  await refusal({ kem: { ...hybrid, encapsulate } }, 'NO_RANDOMNESS', 'There is none.');
});

it('suggests a refusal only to an initiator whose message went out', async () => {
  const sent = scripted();
  const waiting = initiate(sent, INITIATOR);
  await settle();
  sent.push(null);
  await failure(waiting, 'HANDSHAKE_FAILED', 'it refused');

  const unsent = Object.assign(scripted(), { _write() {} });
  const stuck = initiate(unsent, INITIATOR);
  await settle();
  unsent.push(null);
  expect((await failure(stuck, 'HANDSHAKE_FAILED')).message).not.toMatch('it refused');

  const far = scripted(sent.sent());
  const answering = respond(far, RESPONDER);
  await settle();
  far.push(null);
  expect((await failure(answering, 'HANDSHAKE_FAILED')).message).not.toMatch('it refused');
});

it('passes on a stream’s own fault in the handshake', async () => {
  const stream = scripted(bytes('hello')).setEncoding('utf8');
  await failure(respond(stream, RESPONDER), 'INVALID_TYPE');
});

it('sends no plaintext, and nothing more, once a record could not be encrypted', async () => {
  const [a, b] = await connect();
  const encrypt = vi.spyOn(CipherState.prototype, 'encryptWithAd');
  encrypt.mockImplementationOnce(throwing(new RangeError('Out of memory')));
  await failure(a.send(bytes('secret')), 'OUT_OF_MEMORY');
  expect(isWiped(encrypt.mock.calls[0][1])).toBe(true);
  await failure(a.send(bytes('more')), 'OUT_OF_MEMORY');
  await failure(b.receive(), 'SESSION_CLOSED');
});

it('keeps a clean end, though it is destroyed afterwards', async () => {
  const [a, b] = await connect();
  await a.send(bytes('last'));
  await Promise.all([a.end(), b.end()]);
  expect(await a.receive()).toBeUndefined();
  a.destroy();
  expect([text(await b.receive()), await b.receive(), await a.receive()]).toEqual([
    'last',
    undefined,
    undefined,
  ]);
});

it.each(['own', 'peer’s'])('can be destroyed after only its %s end', async (whose) => {
  const [a, b] = await connect();
  await (whose === 'own' ? a : b).end();
  if (whose !== 'own') await a.receive();
  a.destroy();
  await failure(
    whose === 'own' ? a.receive() : a.send(bytes('late')),
    'SESSION_CLOSED',
    'destroyed',
  );
});
