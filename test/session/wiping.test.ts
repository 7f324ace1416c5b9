import { aigis768Sm2, aigis768X25519 as hybrid } from 'aigis-kem/hybrid';
import { initiate, respond } from 'aigis-kem/session';
import { afterEach, expect, it, vi } from 'vitest';
import { CipherState } from '../../dist/ts/session/noise.js';
import { suiteOf } from '../../dist/ts/suites/noise.js';
import { arraysMadeDuring } from '../api/arrays.ts';
import { bytesOf, isWiped } from '../support/bytes.ts';
import {
  client,
  connect,
  duplexPair,
  failure,
  INITIATOR,
  RESPONDER,
  server,
  settle,
} from './support.ts';

afterEach(() => vi.restoreAllMocks());

const isUsed = (bytes) => !isWiped(bytes);

/** A KEM that keeps every secret that it gives or is given. `before` runs ahead of each call. */
function watchedKem(before: () => unknown) {
  const secrets = [];
  const watch =
    (method, pick) =>
    async (...args) => {
      const result = hybrid[method](...args);
      secrets.push(...pick(result, args));
      await before();
      return result;
    };
  const kem = {
    ...hybrid,
    keygen: watch('keygen', (pair) => [pair.secretKey]),
    getPublicKey: watch('getPublicKey', (_, args) => args),
    encapsulate: watch('encapsulate', (result) => [result.sharedSecret]),
    decapsulate: watch('decapsulate', (secret, [, key]) => [secret, key]),
  };
  return { kem, secrets };
}

/** Every array that Noise's HKDF fills: the chaining keys, and the keys of the cipher states. */
function derivedKeys() {
  const { mock } = vi.spyOn(suiteOf(hybrid), 'hkdf');
  return () => [...new Set(mock.calls.flatMap(([, , ...outputs]) => outputs))];
}

/** A pqIK handshake calls the two sides' KEM nine times. */
const CALLS = Array.from({ length: 9 }, (_, i) => i + 1);

it.each(CALLS)('wipes all when given up in call %i, even a late result', async (last) => {
  const keys = derivedKeys();
  const controller = new AbortController();
  let calls = 0;
  const { kem, secrets } = watchedKem(() => ++calls === last && settle(controller.abort()));
  const options = { kem, signal: controller.signal };
  const [near, far] = duplexPair();
  const results = await Promise.allSettled([
    initiate(near, { ...INITIATOR, ...options }),
    respond(far, { ...RESPONDER, ...options }),
  ]);
  await settle();
  await settle();
  expect(results.map(({ reason }) => reason.name)).toEqual(['AbortError', 'AbortError']);
  expect(secrets.every(isWiped)).toBe(true);
  expect(keys().filter(isUsed)).toEqual([]);
});

it.each(['end', 'destroy'])('wipes a handshake that succeeds, and the keys at %s', async (how) => {
  const keys = derivedKeys();
  const before = vi.fn();
  const { kem, secrets } = watchedKem(before);
  const sessions = await connect(undefined, { kem }, { kem });
  expect(before).toHaveBeenCalledTimes(CALLS.length);
  expect(secrets.every(isWiped)).toBe(true);
  // What is left is a key for each direction, at each end.
  expect(keys().filter(isUsed)).toHaveLength(4);
  expect([client.secretKey, server.secretKey].some(isWiped)).toBe(false);
  await Promise.all(sessions.map((session) => session[how]()));
  await settle();
  expect(keys().filter(isUsed)).toEqual([]);
});

it.each([
  ['succeeds', {}],
  ['is refused', { authorize: () => false }],
])('cleans every key that it prepared, when a handshake %s', async (_, options) => {
  const prepared = [];
  const prepareSecretKey = (key) => {
    prepared.push([key, hybrid.prepareSecretKey(key)]);
    return prepared.at(-1)[1];
  };
  const kem = Object.freeze({ ...hybrid, prepareSecretKey });
  await connect(undefined, { kem }, { kem, ...options }).catch(() => settle());
  // Each side's static key, and the ephemeral one.
  expect(prepared).toHaveLength(3);
  for (const [seed, key] of prepared) {
    expect(isWiped(seed)).toBe(true);
    expect(() => key.decapsulate(new Uint8Array(1024))).toThrow('wiped by clean()');
  }
});

it('wipes its copies of the keys in an array, when a later one is wrong', async () => {
  const secretKey = [server.secretKey, 'text'];
  const made = await arraysMadeDuring(() =>
    failure(respond(duplexPair()[0], { secretKey }), 'INVALID_TYPE'),
  );
  expect(made.filter(({ length }) => length === 32).map(isWiped)).toEqual([true]);
});

it.each([16, 200_000])('keeps no plaintext of %i bytes, received or not', async (length) => {
  const [near, far] = await connect();
  const secret = Buffer.from(bytesOf('secret', 16));
  const message = Buffer.alloc(length, secret);
  let received: Uint8Array;
  const made = await arraysMadeDuring(async () => {
    void near.send(message);
    received = await far.receive();
    void near.send(message);
    await settle();
    far.destroy();
  });
  const holders = made.filter(
    (array) => array.buffer !== message.buffer && Buffer.from(array).includes(secret),
  );
  expect(holders.map((array) => array === received)).toEqual([true]);
});

it('keeps no copy of the key that a rekey makes', async () => {
  const cipher = new CipherState(suiteOf(aigis768Sm2));
  const [ad, record] = [new Uint8Array(0), new Uint8Array(17)];
  cipher.n = 65_536;
  const made = await arraysMadeDuring(async () => cipher.encryptWithAd(ad, record));
  expect(isUsed(cipher.k)).toBe(true);
  expect(made.filter((array) => Buffer.from(array).includes(cipher.k))).toEqual([]);
});
