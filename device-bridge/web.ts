/** 'aigis-kem/device/web': the KEMs on an STM32F4, from a browser. */
import { AigisError } from '../ts/shared/errors.ts';
import { checkOptions } from '../ts/shared/options.ts';
import { openDevice } from './device.ts';
import { checkBaudRate, LINE_OPTIONS } from './options.ts';
import type { Device, LineOptions } from './types.ts';
import { type WebSerialPort, webSerialTransport } from './web-serial.ts';
import { webSocketTransport } from './web-socket.ts';

export type * from './types.ts';
export { AigisError, type WebSerialPort };

export interface ConnectOptions extends LineOptions {
  /** From `navigator.serial.requestPort()`, and not yet open. */
  readonly port?: WebSerialPort;
  /** Or else the address that `aigis-kem device serve` prints, token included. */
  readonly url?: string | URL;
}

/** Opens a Web Serial port or the relay, and waits for the firmware to answer. */
export async function connect(options: ConnectOptions): Promise<Device> {
  checkOptions(options, ['port', 'url', ...LINE_OPTIONS]);
  const { port, url, baudRate, timeoutMs, signal } = options ?? {};
  if (url && !port) return openDevice(webSocketTransport(url), { timeoutMs, signal });
  if (!url && typeof port?.open === 'function') {
    return openDevice(webSerialTransport(port, checkBaudRate(baudRate)), { timeoutMs, signal });
  }
  const message =
    'connect takes either { port }, from navigator.serial.requestPort(), or { url }, from "aigis-kem device serve".';
  throw new AigisError('INVALID_ARGUMENT', message);
}
