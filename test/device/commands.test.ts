/** `aigis-kem device …`, and the example that users copy. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { type Emulator, firmwarePath, startEmulator } from 'aigis-kem/device';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { buildFolder, ROOT } from '../../scripts/shared/paths.ts';
import { nodeProgram } from '../../scripts/shared/run.ts';
import { describeWith } from '../../scripts/shared/suite.ts';
import { DEVICE_KEMS } from './support.ts';

async function outcome([program, ...args]: readonly string[], env = process.env) {
  const child = spawn(program, args, { cwd: ROOT, env });
  const [out, err, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { out, err, status };
}

const DEVICE = [process.execPath, 'dist/cli/main.js', 'device'];
const device = (...args: string[]) => outcome([...DEVICE, ...args]);
const PATIENT = ['--timeout', '60000'];

describe('the device commands', () => {
  it('name the firmware and the command that flashes it', async () => {
    const { elf, bin, flash } = JSON.parse((await device('firmware', '--json')).out);
    expect(readFileSync(elf).toString('latin1', 1, 4)).toBe('ELF');
    expect(readFileSync(bin).readUInt32LE(4) >>> 20, 'the reset vector is in flash').toBe(0x080);
    expect(flash).toMatch(/^st-flash --reset write .*firmware\.bin.? 0x8000000$/);
  });

  it.each([
    [['firmware', '--emulator'], 2, /Unknown option/],
    [['info'], 2, /--port PATH or --emulator/],
    [['info', '--port', 'none', '--emulator'], 2, /--port PATH or --emulator/],
    [['test', '--emulator', '--rounds', '0'], 2, /--rounds/],
    [['bench', '--emulator', '--kem', 'kyber'], 2, /Unknown KEM/],
    [['serve', '--port', './none', '--json'], 1, /^{"error":{"code":"DEVICE_UNAVAILABLE"/],
  ])('refuse %j', async (args, status, message) => {
    expect(await device(...args)).toEqual({ status, out: '', err: expect.stringMatching(message) });
  });
});

describeWith(['linux'], 'device list', () => {
  it('lists the ports, or names the missing udevadm', async () => {
    const folder = buildFolder('udevadm');
    const listing =
      'P: /x\\nN: ttyUSB0\\nE: DEVNAME=/dev/ttyUSB0\\nE: ID_VENDOR_ID=0403\\nE: ID_MODEL_ID=6001\\n';
    writeFileSync(join(folder, 'udevadm'), `#!/bin/sh\nprintf '${listing}'\n`, { mode: 0o755 });
    expect((await outcome([...DEVICE, 'list'], { PATH: folder })).out).toBe(
      '/dev/ttyUSB0  0403:6001\n',
    );
    expect(await outcome([...DEVICE, 'list'], { PATH: ROOT })).toMatchObject({
      status: 1,
      err: expect.stringMatching(/needs udevadm/),
    });
  });
});

describeWith(['qemu-arm'], 'with the shipped firmware', () => {
  it('device test finds that all ten KEMs and both hybrids agree with the host', async () => {
    const { status, out, err } = await device('test', '--emulator', ...PATIENT);
    expect(err).toBe(DEVICE_KEMS.map((name, i) => `[${i + 1}/12] ${name}: ok\n`).join(''));
    expect([status, out]).toEqual([0, '12 of 12 KEMs agree with the host.\n']);
  });

  it('device bench measures the hybrid', async () => {
    const { out } = await device('bench', '--emulator', '--kem', 'aigis768X25519', ...PATIENT);
    expect(out.match(/^Aigis768-X25519 +\w+ +- +[\d,]+ +[\d,]+$/gm)).toHaveLength(3);
  });

  it('examples/board-test passes', async () => {
    const filter = ['--root', 'examples/board-test', '-t', 'Aigis-enc-1'];
    const { status, out } = await outcome(nodeProgram('vitest', 'vitest', 'run', ...filter));
    expect(out).toMatch(/4 passed/);
    expect(status).toBe(0);
  });
});

describeWith(['qemu-arm'], 'with firmware that lists other KEMs', () => {
  /** The shipped image, with all but `kept` renamed. */
  async function portWith(...kept: string[]) {
    const image = readFileSync(firmwarePath(), 'latin1').replace(
      /A(igis|KCN)[-\w]+(?=\0)/g,
      (name) => (kept.includes(name) ? name : name.replace('A', 'B')),
    );
    const firmware = join(buildFolder('firmware'), 'other-kems.elf');
    writeFileSync(firmware, image, 'latin1');
    const { path, stop } = await startEmulator({ firmware });
    onTestFinished(stop);
    return ['--port', path, ...PATIENT];
  }

  it('device test and bench run those that both sides know', async () => {
    const port = await portWith('Aigis-enc-1');
    expect(await device('test', ...port)).toEqual({
      status: 0,
      out: '1 of 1 KEMs agree with the host.\n',
      err: expect.stringContaining('Leaving out Bigis768-X25519'),
    });
    expect(JSON.parse((await device('bench', ...port, '--json')).out).results).toHaveLength(3);
  });

  it('device test does not pass if there are none', async () => {
    const { status, err } = await device('test', ...(await portWith()));
    expect([status, err]).toEqual([1, expect.stringMatching(/has no KEM that this version knows/)]);
  });
});

describeWith(['qemu-arm'], 'with firmware whose Aigis-enc-2 is really Aigis-enc-2-SM3', () => {
  let emulator: Emulator;
  const onPort = (...args: string[]) => device(...args, '--port', emulator.path, ...PATIENT);

  beforeAll(async () => {
    const image = readFileSync(firmwarePath(), 'latin1')
      .replace('Aigis-enc-2\0', 'Aigis-enc-X\0')
      .replace('Aigis-enc-2-SM3', 'Aigis-enc-2\0SM3');
    const firmware = join(buildFolder('firmware'), 'mislabelled.elf');
    writeFileSync(firmware, image, 'latin1');
    emulator = await startEmulator({ firmware });
  });
  afterAll(() => emulator.stop());

  it('device test fails every check', async () => {
    const { status, out, err } = await onPort('test', '--kem', 'aigis768', '--json');
    const failed = ['keygen', 'encapsulate', 'decapsulate', 'rejection'];
    expect(JSON.parse(out)).toMatchObject({ ok: false, results: [{ kem: 'Aigis-enc-2', failed }] });
    expect([status, JSON.parse(err).error.code]).toEqual([1, 'MISMATCH']);
  });

  it('device test names a KEM that the device lacks', async () => {
    const { status, err } = await onPort('test', '--kem', 'Aigis-enc-2-SM3');
    expect([status, err]).toEqual([1, expect.stringMatching(/lacks Aigis-enc-2-SM3/)]);
  });

  it('device info shows what the device says', async () => {
    expect((await onPort('info')).out).toMatch(
      /16 MHz\nRNG +none.*\nKEMs +Aigis-enc-1, Aigis-enc-X/,
    );
  });

  it('device bench gives stack and time, and invents no cycles', async () => {
    const { results } = JSON.parse((await onPort('bench', '--kem', 'aigisEnc1', '--json')).out);
    const figures = { stackBytes: expect.any(Number), roundTripMs: expect.any(Number) };
    expect(results).toEqual(
      ['keygen', 'encapsulate', 'decapsulate'].map((operation) => ({
        kem: 'Aigis-enc-1',
        operation,
        ...figures,
      })),
    );
  });
});
