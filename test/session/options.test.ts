/** Wrong options, and KEMs and keys that are not this package's. */
import { ml_kem768 } from '@noble/post-quantum/ml-kem.js';
import { aigis768 } from 'aigis-kem';
import { aigis768X25519 as hybrid } from 'aigis-kem/hybrid';
import { initiate, respond } from 'aigis-kem/session';
import { expect, it } from 'vitest';
import {
  bytes,
  client,
  connect,
  failure,
  INITIATOR,
  RESPONDER,
  scripted,
  server,
} from './support.ts';

const fault = () => {
  throw new Error('broken');
};
const kemWith = (changes) => ({ kem: { ...hybrid, ...changes } });

it.each([
  [{ peerKey: undefined }, 'INVALID_TYPE', 'peerKey must be'],
  [{ peerKey: 'abcd' }, 'INVALID_TYPE', 'Decode it'],
  [{ peerKey: aigis768.keygen().publicKey }, 'INVALID_LENGTH', /^peerKey must be 928.*Aigis-enc-2/],
  [{ peerKey: new Uint8Array(928) }, 'INVALID_PUBLIC_KEY', 'low-order'],
  [{ secretKey: null }, 'INVALID_TYPE', 'secretKey'],
  [{ secretKey: client }, 'INVALID_TYPE', 'decapsulate'],
  [{ secretKey: client.publicKey }, 'INVALID_LENGTH', 'secretKey must be 32'],
  [{ secretKey: { decapsulate: fault } }, 'INVALID_TYPE', 'secretKey.publicKey'],
  [{ authorize: () => true }, 'INVALID_ARGUMENT', 'Unknown option "authorize"'],
  [{ context: 'v1' }, 'INVALID_TYPE', 'context'],
  [{ timeoutMs: 0 }, 'INVALID_ARGUMENT', 'timeoutMs'],
  [{ timeoutMs: 2 ** 31 }, 'INVALID_ARGUMENT', 'timeoutMs'],
  [{ maxMessageBytes: Number.NaN }, 'INVALID_ARGUMENT', 'maxMessageBytes'],
  [{ signal: {} }, 'INVALID_TYPE', 'signal'],
  [{ kem: 'Aigis-enc-768' }, 'INVALID_TYPE', 'getKem'],
  [kemWith({ getPublicKey: undefined }), 'INVALID_TYPE', 'kem.getPublicKey'],
  [kemWith({ name: 'é' }), 'INVALID_ARGUMENT', 'ASCII'],
  [kemWith({ name: 'x'.repeat(215) }), 'INVALID_ARGUMENT', '255'],
  [kemWith({ lengths: { ...hybrid.lengths, publicKey: 40_000 } }), 'INVALID_ARGUMENT', '65535'],
  [kemWith({ getPublicKey: fault }), 'INVALID_SECRET_KEY', 'broken'],
  [kemWith({ keygen: async () => fault() }), 'HANDSHAKE_FAILED', 'broken'],
  [kemWith({ keygen: () => ({ ...client, secretKey: 'x' }) }), 'INVALID_TYPE', 'keygen'],
  [
    kemWith({ encapsulate: (key) => ({ ...hybrid.encapsulate(key), sharedSecret: bytes('') }) }),
    'INVALID_LENGTH',
    'sharedSecret from encapsulate',
  ],
])('an initiator sends nothing, and closes the stream (%#)', async (options, code, message) => {
  const stream = scripted();
  await failure(initiate(stream, { ...INITIATOR, ...options }), code, message);
  expect([stream.sent().length, stream.destroyed]).toEqual([0, true]);
});

it.each([
  [undefined, 'INVALID_TYPE', 'options'],
  [{}, 'INVALID_TYPE', 'secretKey'],
  [{ ...RESPONDER, authorize: null }, 'INVALID_TYPE', 'authorize'],
  [{ ...RESPONDER, peerKey: client.publicKey }, 'INVALID_ARGUMENT', 'authorize'],
  [{ secretKey: server.secretKey, authorise: () => false }, 'INVALID_ARGUMENT', '"authorise"'],
  [{ secretKey: [] }, 'INVALID_ARGUMENT', 'from 1 to 8'],
  [{ secretKey: Array(9).fill(server.secretKey) }, 'INVALID_ARGUMENT', 'from 1 to 8'],
  [{ secretKey: [server.secretKey, server.publicKey] }, 'INVALID_LENGTH', 'secretKey must be'],
  [{ ...RESPONDER, idleTimeoutMs: 0 }, 'INVALID_ARGUMENT', 'idleTimeoutMs'],
])('a responder closes the stream (%#)', async (options, code, message) => {
  const stream = scripted();
  await failure(respond(stream, options), code, message);
  expect(stream.destroyed).toBe(true);
});

it('copies keys and context as it is called', async () => {
  const given = {
    peerKey: server.publicKey.slice(),
    secretKey: client.secretKey.slice(),
    context: bytes('v1'),
  };
  const sessions = connect(undefined, given, { context: bytes('v1') });
  for (const value of Object.values(given)) value.fill(0);
  expect((await sessions)[0].peerKey).toEqual(server.publicKey);
});

it('an anonymous initiator has no key', async () => {
  const [, far] = await connect(undefined, { secretKey: undefined }, { authorize: undefined });
  expect(far.peerKey).toBeUndefined();
});

it('takes prepared keys and asynchronous ones, and passes their own errors on', async () => {
  class Remote {
    #key = hybrid.prepareSecretKey(client.secretKey);
    publicKey = this.#key.publicKey;
    async decapsulate(cipherText) {
      return this.#key.decapsulate(cipherText);
    }
  }
  const prepared = hybrid.prepareSecretKey(server.secretKey);
  const [near, far] = await connect(
    undefined,
    { secretKey: new Remote() },
    { secretKey: prepared },
  );
  expect(near.id).toEqual(far.id);
  prepared.clean();
  await failure(connect(undefined, {}, { secretKey: prepared }), 'KEY_CLEANED');
});

it('runs on another library’s KEM', async () => {
  const kem = { ...ml_kem768, name: 'ML-KEM-768' };
  const [a, b] = [kem.keygen(), kem.keygen()];
  const [near, far] = await connect(
    undefined,
    { kem, peerKey: b.publicKey, secretKey: a.secretKey },
    { kem, secretKey: b.secretKey, authorize: () => true },
  );
  await near.send(bytes('hello'));
  expect([await far.receive(), far.peerKey]).toEqual([bytes('hello'), a.publicKey]);
});
