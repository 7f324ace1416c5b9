/** The `device` commands. Each loads the bridge as it runs, so that other commands never do. */
import { once } from 'node:events';
import type { DeviceInfo } from '../../device-bridge/types.ts';
import { AigisError } from '../../ts/shared/errors.ts';
import { type Command, defineCommand, integerFlag } from '../command.ts';
import { deviceBench } from './bench.ts';
import { deviceFirmware, deviceLibrary } from './binaries.ts';
import { deviceInit } from './init.ts';
import { loadBridge, PORT_FLAGS, withDevice, withPort } from './port.ts';
import { deviceTest } from './test.ts';

const list = defineCommand({
  name: 'device list',
  summary: 'List the serial ports',
  flags: {},
  examples: ['aigis-kem device list'],
  async run(_, print) {
    const ports = await (await loadBridge()).listPorts();
    const lines = ports.map(({ path, manufacturer, vendorId, productId }) =>
      [path, manufacturer, vendorId && `${vendorId}:${productId}`].filter(Boolean).join('  '),
    );
    print(
      { ports },
      lines.join('\n') || 'No serial ports. Plug in a board, or its USB-TTL adapter.',
    );
  },
});

function describeDevice(port: string, info: DeviceInfo): string {
  return [
    `Port      ${port}`,
    `Firmware  ${info.firmwareVersion}, protocol ${info.protocolVersion}`,
    `Clock     ${info.clockHz / 1e6} MHz`,
    `RNG       ${info.rng ? 'working' : 'none: seeds and coins come from the host'}`,
    `KEMs      ${info.kems.join(', ')}`,
  ].join('\n');
}

const info = defineCommand({
  name: 'device info',
  summary: "Show a device's firmware, clock, RNG and KEMs",
  flags: PORT_FLAGS,
  examples: ['aigis-kem device info --port /dev/ttyUSB0', 'aigis-kem device info --emulator'],
  run: (values, print) =>
    withDevice(values, async ({ info }, port) =>
      print({ port, ...info }, describeDevice(port, info)),
    ),
});

function emulatorDied(): never {
  const message = 'QEMU has stopped, and the relay with it. Run this command again.';
  throw new AigisError('DEVICE_UNAVAILABLE', message);
}

const serve = defineCommand({
  name: 'device serve',
  summary: 'Relay a device to browsers that lack Web Serial',
  flags: {
    ...PORT_FLAGS,
    listen: { type: 'string', value: 'N', help: 'The TCP port on 127.0.0.1 (default: a free one)' },
    origin: {
      type: 'string',
      value: 'URLS',
      help: 'Origins to allow besides localhost, by commas',
    },
  },
  examples: [
    'aigis-kem device serve --emulator',
    'aigis-kem device serve --port COM5 --origin https://example.com',
  ],
  async run(values, print) {
    const listen = integerFlag('listen', values.listen ?? '0', 0, 65_535);
    const origins = values.origin?.split(',').map((origin) => origin.trim());
    const { connect, startRelay } = await loadBridge();
    await withPort(values, async (line, emulator) => {
      await (await connect(line)).close(); // A terminal explains a bad port better than a page can.
      const { path, baudRate } = line;
      const { url, close } = await startRelay({ path, baudRate, listen, origins });
      const ends: Promise<unknown>[] = [once(process, 'SIGINT'), once(process, 'SIGTERM')];
      // The system would give a dead emulator's path to the next terminal that is opened.
      if (emulator) ends.push(emulator.stopped.then(emulatorDied));
      const ended = Promise.race(ends);
      print({ url, port: path }, `Relaying ${path} until Ctrl+C. Give the page:\n${url}`);
      await ended.finally(close);
    });
  },
});

export const deviceCommands: Command[] = [
  list,
  info,
  deviceTest,
  deviceBench,
  serve,
  deviceFirmware,
  deviceLibrary,
  deviceInit,
];
