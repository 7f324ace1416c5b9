/** One image, booted as each chip. The model stops it if it breaks one of ST's limits. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { aigis768 as host } from 'aigis-kem';
import { describe, expect, it } from 'vitest';
import { openDevice } from '../../device-bridge/device.ts';
import { firmwarePath } from '../../device-bridge/firmware.ts';
import { buildFolder } from '../../scripts/shared/paths.ts';
import { describeWith } from '../../scripts/shared/suite.ts';
import { model } from './model.ts';
import { failure, PATIENT } from './support.ts';

const boot = (...setting: Parameters<typeof model>) => openDevice(model(...setting), PATIENT);

describeWith(['unicorn'], 'the firmware', () => {
  describe.each([
    ['F401xB', 84e6, false],
    ['F401xE', 84e6, false],
    ['F405', 168e6, true],
    ['F407', 168e6, true],
    ['F407A', 168e6, true],
    ['F411', 100e6, false],
    ['F429', 168e6, true],
    ['F446', 168e6, false],
  ])('on an %s', (chip, clockHz, rng) => {
    it('runs at full speed, and has an RNG only if the chip does', async () => {
      const device = await boot(chip);
      expect(device.info).toMatchObject({ clockHz, rng });
      const { publicKey, secretKey } = await device.kem(host).keygen();
      expect(host.getPublicKey(secretKey)).toEqual(publicKey);
      const outcome = await device
        .kem(host)
        .keygenResident()
        .catch((error) => error);
      expect(outcome).toMatchObject(rng ? { kem: host.name } : failure('NO_RANDOMNESS'));
    });

    it('runs at 24 MHz if PA0 is high', async () => {
      expect((await boot(chip, ['button'])).info).toMatchObject({ clockHz: 24e6, rng });
    });
  });

  it.each([
    ['unknown', 'none'],
    ['unknown', 'button'],
    ['F2', 'none'],
    ['F407', 'no-pll'],
    ['F407', 'stuck-flash'],
    ['F411', 'no-regulator'],
  ])('stays at 16 MHz on the chip %s, given %s', async (chip, condition) => {
    expect((await boot(chip, [condition])).info).toMatchObject({ clockHz: 16e6, rng: false });
  });

  it('sets up a PLL that a debugger left running', async () => {
    expect((await boot('F411', ['left-running'])).info).toMatchObject({ clockHz: 100e6 });
  });

  it.each([
    ['p', 4, 2, /top speed/],
    ['q', 5, 8, /48 MHz/],
    ["APB1's divisor", 6, 1, /APB1/],
    ['wait states', 8, 2, /wait states/],
    ['voltage scale', 10, 2, /scale/],
    ['RNG', 11, 1, /no RNG/],
  ])("is stopped by the model if the F411's row has the wrong %s", async (_, at, value, rule) => {
    const image = readFileSync(firmwarePath('bin'));
    const row = image.indexOf(Uint8Array.of(0x31, 0x04, 0x90, 0x01)); // 0x431, and 400 MHz
    const path = join(buildFolder('firmware'), 'wrong-row.bin');
    writeFileSync(path, image.with(row + at, value));
    await expect(boot('F411', [], path)).rejects.toThrow(rule);
  });
});
