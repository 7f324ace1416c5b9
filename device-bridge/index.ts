/** 'aigis-kem/device': the KEMs on an STM32F4 or in QEMU, from Node. */
import { AigisError } from '../ts/shared/errors.ts';
import { checkOptions } from '../ts/shared/options.ts';
import { openDevice } from './device.ts';
import { checkBaudRate, LINE_OPTIONS } from './options.ts';
import { checkPath, serialTransport } from './serial.ts';
import type { Device, LineOptions } from './types.ts';
import { webSocketTransport } from './web-socket.ts';

export { type Emulator, type EmulatorOptions, startEmulator } from './emulator.ts';
export { firmwarePath } from './firmware.ts';
export { type Relay, type RelayOptions, startRelay } from './relay.ts';
export { listPorts, type PortInfo } from './serial.ts';
export type * from './types.ts';
export { AigisError };

export interface ConnectOptions extends LineOptions {
  /** Such as '/dev/ttyUSB0', 'COM5' or an emulator's `path`. */
  readonly path: string;
}

export interface RelayConnectOptions extends LineOptions {
  /** The address that `startRelay` gives, or `aigis-kem device serve` prints, token included. */
  readonly url: string | URL;
}

/** Opens a serial port or the relay, and waits for the firmware to answer. */
export async function connect(options: ConnectOptions | RelayConnectOptions): Promise<Device> {
  checkOptions(options, ['path', 'url', ...LINE_OPTIONS]);
  const either: Partial<ConnectOptions & RelayConnectOptions> = options ?? {};
  const { path, url, baudRate, timeoutMs, signal } = either;
  if (path && url) {
    throw new AigisError('INVALID_ARGUMENT', 'connect takes either { path } or { url }, not both.');
  }
  const transport = url
    ? webSocketTransport(url, (await import('ws')).WebSocket as unknown as typeof WebSocket)
    : serialTransport(checkPath(path), checkBaudRate(baudRate));
  return openDevice(transport, { timeoutMs, signal });
}
