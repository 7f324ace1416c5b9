/** Arrays of keys, and keys that carry their KEM. */
import { aigis768 } from 'aigis-kem';
import { aigis768Sm2, aigis1024X25519, aigis768X25519 as hybrid } from 'aigis-kem/hybrid';
import { decodeKey, encodeKey } from 'aigis-kem/keys';
import { initiate, respond } from 'aigis-kem/session';
import { describe, expect, it, vi } from 'vitest';
import {
  bytes,
  client,
  connect,
  duplexPair,
  failure,
  INITIATOR,
  RESPONDER,
  scripted,
  server,
  stranger,
} from './support.ts';

const decoded = (kem, key) => decodeKey(encodeKey(kem, key));

describe.each([
  ['pqIK', {}, {}],
  ['pqNK', { secretKey: undefined }, { authorize: undefined }],
])('a responder with several keys, in %s', (pattern, initiator, responder) => {
  const pairs = hybrid.keygenMany(8);
  const secretKey = pairs.map((pair, i) =>
    i % 2 ? hybrid.prepareSecretKey(pair.secretKey) : pair.secretKey,
  );

  it.each([0, 1, 7])('answers with key %i, to a client that pins it', async (index) => {
    const peerKey = pairs[index].publicKey;
    const [near, far] = await connect(
      undefined,
      { ...initiator, peerKey },
      { ...responder, secretKey },
    );
    expect([far.localKey, far.id]).toEqual([peerKey, near.id]);
    expect(near.localKey).toEqual(pattern === 'pqIK' ? client.publicKey : undefined);
  });

  it('refuses a client that pins none, in silence', async () => {
    const [near, far] = duplexPair();
    const write = vi.spyOn(far, 'write');
    await Promise.all([
      failure(initiate(near, { ...INITIATOR, ...initiator }), 'HANDSHAKE_FAILED'),
      failure(
        respond(far, { ...RESPONDER, ...responder, secretKey }),
        'HANDSHAKE_FAILED',
        'does not decrypt',
      ),
    ]);
    expect(write).not.toHaveBeenCalled();
  });
});

it('keys after the one that fits are not used, and authorize runs once', async () => {
  const [decapsulate, authorize] = [vi.fn(), vi.fn(() => true)];
  const secretKey = [
    stranger.secretKey,
    server.secretKey,
    { publicKey: client.publicKey, decapsulate },
  ];
  await connect(undefined, {}, { secretKey, authorize });
  expect([decapsulate.mock.calls.length, authorize.mock.calls.length]).toEqual([0, 1]);
});

it('a key that is kept elsewhere is told when the handshake is given up', async () => {
  const controller = new AbortController();
  const signals = [];
  const decapsulate = (_, { signal }) =>
    new Promise(() => controller.abort(signals.push(signal) && 'enough'));
  const secretKey = { publicKey: server.publicKey, decapsulate };
  await expect(
    connect(undefined, {}, { secretKey, signal: controller.signal }),
  ).rejects.toBeDefined();
  expect(signals.map(({ reason }) => reason)).toEqual(['enough']);
});

it.each([aigis768, aigis1024X25519, aigis768Sm2])(
  '$name is named by any one of its keys',
  async (kem) => {
    const [a, b] = kem.keygenMany(2);
    for (const [peerKey, ours, theirs] of [
      [decoded(kem, b.publicKey), a.secretKey, decoded(kem, b.secretKey)],
      [kem.preparePublicKey(b.publicKey), a.secretKey, kem.prepareSecretKey(b.secretKey)],
      [b.publicKey, decoded(kem, a.secretKey), [a.secretKey, decoded(kem, b.secretKey)]],
    ]) {
      const [near, far] = await connect(
        undefined,
        { peerKey, secretKey: ours },
        { secretKey: theirs, authorize: () => true },
      );
      await near.send(bytes('hello'));
      expect([await far.receive(), far.peerKey, near.peerKey]).toEqual([
        bytes('hello'),
        a.publicKey,
        b.publicKey,
      ]);
    }
  },
);

it('a key of one KEM, used with another, is an error that names both', async () => {
  const other = aigis768Sm2.keygen();
  const [ours, theirs] = [decoded(hybrid, server.secretKey), decoded(aigis768Sm2, other.secretKey)];
  for (const call of [
    () => respond(scripted(), { secretKey: [ours, theirs] }),
    () =>
      respond(scripted(), {
        kem: hybrid,
        secretKey: aigis768Sm2.prepareSecretKey(other.secretKey),
      }),
    () =>
      initiate(scripted(), {
        peerKey: hybrid.preparePublicKey(server.publicKey),
        secretKey: theirs,
      }),
  ]) {
    await failure(call(), 'INVALID_ARGUMENT', /Aigis768-SM2.*Aigis768-X25519/);
  }
});

it('a decoded key of the wrong type is refused', async () => {
  const [secret, open] = [decoded(hybrid, server.secretKey), decoded(hybrid, server.publicKey)];
  await failure(
    initiate(scripted(), { peerKey: secret }),
    'INVALID_ARGUMENT',
    'peerKey must be a public key',
  );
  await failure(
    respond(scripted(), { secretKey: open }),
    'INVALID_ARGUMENT',
    'secretKey must be a secret key',
  );
});
