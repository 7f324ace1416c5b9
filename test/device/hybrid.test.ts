/** The hybrid on the firmware in QEMU: its bytes, its errors, and what it leaves in RAM. */
import { createHash } from 'node:crypto';
import { x25519 } from '@noble/curves/ed25519.js';
import { aigis768, aigisEnc4 } from 'aigis-kem';
import { aigis1024X25519, aigis768X25519 as host } from 'aigis-kem/hybrid';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { openDevice } from '../../device-bridge/device.ts';
import { serialTransport } from '../../device-bridge/serial.ts';
import type { Device, DeviceKem } from '../../device-bridge/types.ts';
import { describeWith } from '../../scripts/shared/suite.ts';
import { bytesOf, hex, sha256 } from '../support/bytes.ts';
import suites from '../vectors/suites.json' with { type: 'json' };
import { expectWiped, holds, privateParts } from './ram.ts';
import { failure, PATIENT, type ProbedEmulator, startProbedEmulator, Tap } from './support.ts';

/** What a secret key expands to, by docs/formats.md. */
function secretsBehind(seed: Uint8Array) {
  const shake = createHash('shake256', { outputLength: 96 });
  const seeds = shake.update('aigis768-x25519').update(seed).digest();
  const latticeKey = privateParts(aigis768, aigis768.keygen(seeds.subarray(0, 64)).secretKey);
  return { seed, latticeSeed: seeds.subarray(0, 64), scalar: seeds.subarray(64), latticeKey };
}

/** What an encapsulation passes through. */
function secretsOfExchange(publicKey: Uint8Array, coins: Uint8Array) {
  const [latticeCoins, ephemeral] = [coins.subarray(0, 32), coins.subarray(32)];
  return {
    coins,
    message: createHash('sha3-256').update(latticeCoins).digest(),
    latticeSecret: aigis768.encapsulate(publicKey.subarray(0, -32), latticeCoins).sharedSecret,
    curveSecret: x25519.getSharedSecret(ephemeral, publicKey.subarray(-32)),
    sharedSecret: host.encapsulate(publicKey, coins).sharedSecret,
  };
}

const endingIn = (point: Uint8Array, bytes: Uint8Array) =>
  Uint8Array.of(...bytes.subarray(0, -32), ...point);

const LOW_ORDER_POINTS = [
  '00'.repeat(32),
  `01${'00'.repeat(30)}80`,
  `ec${'ff'.repeat(30)}7f`,
  'e0eb7a7c3b41b8ae1656e3faf19fc46ada098deb9c32b1fd866205165f49b800',
].map((hex) => Buffer.from(hex, 'hex'));

describeWith(['qemu-arm'], 'the hybrid on a device', () => {
  const tap = new Tap();
  let emulator: ProbedEmulator;
  let device: Device;
  let board: DeviceKem;
  const expectGone = (secrets: Record<string, Uint8Array>) => expectWiped(emulator, tap, secrets);

  beforeAll(async () => {
    emulator = await startProbedEmulator();
    device = await openDevice(tap.around(serialTransport(emulator.path, 115_200)), PATIENT);
    board = device.kem(host);
  });
  afterAll(async () => {
    await device.close();
    await emulator.stop();
  });

  it('is found by its name or by its export', () => {
    for (const name of [host.name, 'aigis768X25519']) {
      expect(device.kem(name)).toMatchObject({ name: host.name, lengths: host.lengths });
    }
  });

  it("gives the host's bytes, and leaves no secret in RAM", async () => {
    const [seed, coins] = [bytesOf('hybrid seed', 32), bytesOf('hybrid coins', 64)];
    const { publicKey, secretKey } = await board.keygen(seed);
    expect({ publicKey, secretKey }).toEqual(host.keygen(seed));
    await expectGone(secretsBehind(seed));

    const sent = await board.encapsulate(publicKey, coins);
    expect(sent).toEqual(host.encapsulate(publicKey, coins));
    await expectGone(secretsOfExchange(publicKey, coins));

    expect(await board.decapsulate(sent.cipherText, secretKey)).toEqual(sent.sharedSecret);
    await expectGone({ ...secretsBehind(seed), ...secretsOfExchange(publicKey, coins) });
  });

  it('gives the vectors of Aigis1024-X25519, under the index 11, and as a resident key', async () => {
    const { name } = aigis1024X25519;
    expect(device.info.kems.indexOf(name)).toBe(11);
    const larger = device.kem('aigis1024X25519');
    const vectors = suites.hybrid.filter(({ kem }) => kem === name);
    expect(vectors).not.toEqual([]);
    for (const [i, vector] of vectors.entries()) {
      const [seed, coins] = [vector.seed, vector.coins].map((text) => Buffer.from(text, 'hex'));
      const key = await (i === 0 ? larger.keygenResident(seed) : larger.keygen(seed));
      const { cipherText, sharedSecret } = await larger.encapsulate(key.publicKey, coins);
      const received =
        key.decapsulate?.(cipherText) ?? larger.decapsulate(cipherText, key.secretKey);
      expect(await received).toEqual(sharedSecret);
      expect(vector).toMatchObject({
        publicKeySha256: sha256(key.publicKey),
        cipherTextSha256: sha256(cipherText),
        sharedSecret: hex(sharedSecret),
      });
    }
    await expect(
      larger.decapsulate(new Uint8Array(1600), bytesOf('key', 32)),
    ).rejects.toMatchObject(failure('INVALID_CIPHERTEXT', /which Aigis1024-X25519 never makes/));
    expect(() => device.kem('Aigis768-SM2')).toThrow(/lacks Aigis768-SM2/);
  });

  it('refuses bad arguments in the same words as the host, and wipes them', async () => {
    const [seed, coins] = [bytesOf('refused seed', 32), bytesOf('refused coins', 64)];
    const { publicKey } = host.keygen(seed);
    const { cipherText } = host.encapsulate(publicKey);
    for (const [method, ...args] of [
      ['keygen', new Uint8Array(64)],
      ['encapsulate', publicKey, new Uint8Array(32)],
      ['encapsulate', publicKey.subarray(0, -32)],
      ['decapsulate', seed, cipherText],
      ...LOW_ORDER_POINTS.flatMap((point) => [
        ['encapsulate', endingIn(point, publicKey), coins],
        ['decapsulate', endingIn(point, cipherText), seed],
      ]),
    ]) {
      const { code, message } = await board[method](...args).catch((error) => error);
      expect(() => host[method](...args)).toThrow(expect.objectContaining({ code, message }));
    }
    await expectGone({ ...secretsBehind(seed), coins });
  });

  it('is a resident key, until it is replaced or erased', async () => {
    const [seed, coins] = [bytesOf('resident hybrid', 32), bytesOf('resident coins', 64)];
    const earlier = aigisEnc4.keygen(bytesOf('earlier', 64)).secretKey;
    await device.kem(aigisEnc4).keygenResident(bytesOf('earlier', 64));
    await expect(board.keygenResident()).rejects.toMatchObject(failure('NO_RANDOMNESS'));
    await board.keygenResident(seed);
    await expectGone({ earlier: privateParts(aigisEnc4, earlier) });

    const key = await device.residentKey();
    expect(key).toMatchObject({ kem: host.name, publicKey: host.getPublicKey(seed) });
    const { cipherText, sharedSecret } = host.encapsulate(key.publicKey, coins);
    await expect(key.decapsulate(endingIn(LOW_ORDER_POINTS[0], cipherText))).rejects.toMatchObject(
      failure('INVALID_CIPHERTEXT', /low-order/),
    );
    expect(await key.decapsulate(cipherText)).toEqual(sharedSecret);
    await expectGone(secretsOfExchange(key.publicKey, coins));
    expect(holds(await emulator.ram(), seed), 'the search finds a key that is there').toBe(true);

    const nextSeed = bytesOf('next hybrid', 32);
    await board.keygenResident(nextSeed);
    await expectGone(secretsBehind(seed));
    await expect(key.decapsulate(cipherText)).rejects.toMatchObject(failure('KEY_CLEANED'));
    await device.eraseResidentKey();
    await expectGone(secretsBehind(nextSeed));
  });
});
