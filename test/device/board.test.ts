/** The shipped image on the model, which has the clocks, RNG and cycle counter that QEMU lacks. */
import { aigisEnc1 as host } from 'aigis-kem';
import { aigis768X25519 as hybrid } from 'aigis-kem/hybrid';
import { expect, it } from 'vitest';
import { openDevice } from '../../device-bridge/device.ts';
import { encodeFrame, FrameParser } from '../../device-bridge/frame.ts';
import { Link } from '../../device-bridge/link.ts';
import { Operation, Status } from '../../device-bridge/protocol.ts';
import { describeWith } from '../../scripts/shared/suite.ts';
import { model } from './model.ts';
import { type Fault, failure, PATIENT, Tap } from './support.ts';

function messageIn(frame: Uint8Array) {
  return new FrameParser().parse(frame)[0].message;
}

describeWith(['unicorn'], 'the firmware on a model of the chip', () => {
  it('draws seeds and coins from the RNG, and counts cycles', async () => {
    const tap = new Tap();
    const device = await openDevice(tap.around(model()), PATIENT);
    const board = device.kem(host);
    const keys = await board.keygen();
    const resident = await board.keygenResident();
    expect(Math.max(...tap.requests.map(({ length }) => length)), 'no seed was sent').toBe(15);
    expect(resident.publicKey).not.toEqual(keys.publicKey);

    const [sent, other] = [
      await board.encapsulate(keys.publicKey),
      await board.encapsulate(keys.publicKey),
    ];
    expect(host.decapsulate(sent.cipherText, keys.secretKey)).toEqual(sent.sharedSecret);
    expect(other.sharedSecret).not.toEqual(sent.sharedSecret);
    const { cipherText, sharedSecret } = host.encapsulate(resident.publicKey);
    expect(await resident.decapsulate(cipherText)).toEqual(sharedSecret);
    expect(await device.lastCost()).toMatchObject({ cycles: 1000 });
  });

  it("discards the RNG's first word, and uses all the rest", async () => {
    const device = await openDevice(model('F407', ['counting-rng']), PATIENT);
    const seed = new Uint8Array(Uint32Array.from({ length: 16 }, (_, i) => i + 2).buffer);
    expect(await device.kem(host).keygen()).toEqual(host.keygen(seed));
    expect(await device.lastCost()).toMatchObject({ cycles: 1000 });
  });

  it("draws the hybrid's shorter seed and longer coins from the RNG", async () => {
    const board = (await openDevice(model('F407', ['counting-rng']), PATIENT)).kem(hybrid);
    const drawn = new Uint8Array(Uint32Array.from({ length: 16 }, (_, i) => i + 2).buffer);
    const { publicKey } = await board.keygenResident();
    expect(publicKey).toEqual(hybrid.getPublicKey(drawn.subarray(0, 32)));
    expect(await board.encapsulate(publicKey)).toEqual(hybrid.encapsulate(publicKey, drawn));
  });

  it.each(['seed-error', 'clock-error', 'repeated-word'])(
    'refuses a seed after a %s, then recovers',
    async (condition) => {
      const { keygen } = (await openDevice(model('F407', [condition]), PATIENT)).kem(host);
      await expect(keygen()).rejects.toMatchObject(failure('NO_RANDOMNESS'));
      const { publicKey, secretKey } = await keygen();
      expect(host.getPublicKey(secretKey)).toEqual(publicKey);
    },
  );

  it('tells a client of another version its own, and the client says so', async () => {
    const tap = new Tap();
    const fromVersion2: Fault = (frame) => [encodeFrame(messageIn(frame).with(0, 2))];
    tap.nextRequest = fromVersion2;
    await expect(openDevice(tap.around(model()), PATIENT)).rejects.toThrow(/status 0x82.*Flash/);
    expect(messageIn(tap.replies[0])[0]).toBe(1);
    tap.nextReply = fromVersion2;
    await expect(openDevice(tap.around(model()), PATIENT)).rejects.toMatchObject(
      failure('DEVICE_PROTOCOL', /speaks protocol 2, not 1/),
    );
  });

  it('has its replies checked for length', async () => {
    const tap = new Tap();
    const device = await openDevice(tap.around(model()), PATIENT);
    for (const call of [device.kem(host).keygenResident, device.residentKey, device.lastCost]) {
      tap.nextReply = (frame) => [encodeFrame(messageIn(frame).slice(0, -1))];
      await expect(call()).rejects.toMatchObject(failure('DEVICE_PROTOCOL', /sent/));
    }
  });

  it('refuses every malformed request with its own status', async () => {
    const link = await Link.open(model('F411'), PATIENT.timeoutMs);
    const statusOf = async (operation: number, kem: number, length: number) =>
      (await link.call({ operation, kem, parts: [new Uint8Array(length)] })).code;
    const { publicKey, cipherText } = host.lengths;

    expect(await statusOf(9, 0, 0)).toBe(Status.unknownOperation);
    expect(await statusOf(Operation.keygen, 12, 64)).toBe(Status.unknownKem);
    expect(await statusOf(Operation.keygen, 0, 0)).toBe(Status.noRandomness);
    expect(await statusOf(Operation.encapsulate, 0, publicKey)).toBe(Status.noRandomness);
    expect(await statusOf(Operation.residentDecapsulate, 0, cipherText + 32)).toBe(
      Status.noResidentKey,
    );
    expect(await statusOf(Operation.decapsulate, 0, 5113)).toBe(Status.wrongLength);
    await expect(statusOf(Operation.decapsulate, 0, 5114)).rejects.toThrow(/request was damaged/);
    for (const operation of Object.values(Operation)) {
      for (const length of [1, 65, 2400]) {
        for (const kem of [0, 10, 11]) {
          expect(await statusOf(operation, kem, length)).toBe(Status.wrongLength);
        }
      }
    }
  });
});
