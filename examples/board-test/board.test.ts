// Copy this file into a project that has aigis-kem, serialport and vitest, then:
//   npx vitest run                           the shipped firmware, in QEMU
//   AIGIS_PORT=/dev/ttyACM0 npx vitest run   your board
import { kems } from 'aigis-kem';
import { connect, type Device, type Emulator, startEmulator } from 'aigis-kem/device';
import { aigis768X25519, aigis1024X25519 } from 'aigis-kem/hybrid';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';

// Keys take a while at 115200 baud, and longer in QEMU.
const timeout = 30_000;

let emulator: Emulator | undefined;
let device: Device;

beforeAll(async () => {
  let path = process.env.AIGIS_PORT;
  if (!path) {
    emulator = await startEmulator();
    path = emulator.path;
  }
  device = await connect({ path });
}, timeout);

afterAll(async () => {
  await device?.close();
  await emulator?.stop();
});

describe.each([...kems, aigis768X25519, aigis1024X25519])('$name', { timeout }, (host) => {
  it('carries a secret from the board to the host', async () => {
    const { publicKey, secretKey } = host.keygen();
    const { cipherText, sharedSecret } = await device.kem(host).encapsulate(publicKey);
    expect(host.decapsulate(cipherText, secretKey)).toEqual(sharedSecret);
  });

  it('carries a secret from the host to the board', async () => {
    const board = device.kem(host);
    const { publicKey, secretKey } = await board.keygen();
    const { cipherText, sharedSecret } = host.encapsulate(publicKey);
    expect(await board.decapsulate(cipherText, secretKey)).toEqual(sharedSecret);
  });
});
