/** The flags that choose a device and its KEMs, shared by the `device` commands. */
import type * as Bridge from '../../device-bridge/index.ts';
import { AigisError } from '../../ts/shared/errors.ts';
import type { Kem } from '../../ts/shared/types.ts';
import { integerFlag, UsageError, type Values } from '../command.ts';
import { chosenKems } from '../kems.ts';

export const PORT_FLAGS = {
  port: { type: 'string', value: 'PATH', help: 'The serial port, such as /dev/ttyUSB0 or COM5' },
  emulator: { type: 'boolean', help: 'Run the shipped firmware in QEMU instead' },
  baud: { type: 'string', value: 'N', default: '115200', help: 'The baud rate' },
  timeout: { type: 'string', value: 'MS', help: 'How long to wait for each reply' },
} as const;

type PortValues = Values<typeof PORT_FLAGS>;

export function loadBridge(): Promise<typeof Bridge> {
  return import('../../device-bridge/index.ts');
}

/** On standard error, unless a program may be reading that for an error in JSON. */
export function showProgress({ json }: PortValues, text: string): void {
  if (!json || process.stderr.isTTY) console.error(text);
}

/** Runs `use` on the port that the flags name, starting and stopping an emulator if need be. */
export async function withPort(
  { port, emulator, baud, timeout }: PortValues,
  use: (line: Bridge.ConnectOptions, emulator?: Bridge.Emulator) => Promise<void>,
): Promise<void> {
  if (!port === !emulator) {
    throw new UsageError('Give either --port PATH or --emulator. "device list" shows the ports.');
  }
  const line = {
    baudRate: integerFlag('baud', baud, 1, 100_000_000),
    timeoutMs: timeout === undefined ? undefined : integerFlag('timeout', timeout, 1, 3_600_000),
  };
  if (port) return use({ ...line, path: port });
  const qemu = await (await loadBridge()).startEmulator();
  await use({ ...line, path: qemu.path }, qemu).finally(qemu.stop);
}

export function withDevice(
  values: PortValues,
  use: (device: Bridge.Device, port: string) => Promise<void>,
): Promise<void> {
  return withPort(values, async (line) => {
    const device = await (await loadBridge()).connect(line);
    await use(device, line.path).finally(device.close);
  });
}

/** Runs `use` on the KEM that `--kem` names, or else on those that the firmware lists. */
export function withKems(
  values: PortValues & { readonly kem: string | undefined },
  use: (device: Bridge.Device, kems: readonly Kem[], port: string) => Promise<void>,
): Promise<void> {
  const known = chosenKems(values.kem);
  return withDevice(values, async (device, port) => {
    if (values.kem !== undefined) return use(device, known, port);
    const listed = device.info.kems.flatMap((name) => {
      const kem = known.find((kem) => kem.name === name);
      if (!kem) showProgress(values, `Leaving out ${name}, which this version does not know.`);
      return kem ?? [];
    });
    if (listed.length > 0) return use(device, listed, port);
    throw new AigisError(
      'UNKNOWN_KEM',
      `The firmware on ${port} has no KEM that this version knows.`,
    );
  });
}
