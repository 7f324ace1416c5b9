/** The transport over the `serialport` package, which is loaded only when a port is wanted. */
import { access, constants, stat } from 'node:fs/promises';
import { isMainThread } from 'node:worker_threads';
import type { SerialPort } from 'serialport';
import { watchSerialPort } from '../ts/session/serial-port.ts';
import { AigisError } from '../ts/shared/errors.ts';
import { detailOf, type OpenTransport, UNPLUGGED, unavailable } from './transport.ts';

export interface PortInfo {
  readonly path: string;
  readonly manufacturer?: string | undefined;
  readonly serialNumber?: string | undefined;
  readonly vendorId?: string | undefined;
  readonly productId?: string | undefined;
}

/**
 * The binding waits on libuv's default loop, whichever thread calls it. From a worker that aborts
 * the process, and Bun and Deno have no such loop.
 */
function checkHost(): void {
  const runtime = ['Bun', 'Deno'].find((name) => name in globalThis);
  if (!runtime && isMainThread) return;
  const message = runtime
    ? `The serialport package cannot open a port in ${runtime}. Use Node; or run "npx aigis-kem device serve" in Node, and call connect({ url }) here with the relay's address.`
    : "The serialport package cannot open a port in a worker thread. Use the main thread or a child process (in vitest, pool: 'forks'); or call startRelay on the main thread, and connect({ url }) here.";
  throw unavailable(message);
}

async function loadSerialPort(): Promise<typeof SerialPort> {
  try {
    return (await import('serialport')).SerialPort;
  } catch (cause) {
    const missing = (cause as NodeJS.ErrnoException).code === 'ERR_MODULE_NOT_FOUND';
    const why = missing ? 'is not installed' : `did not load (${detailOf(cause)})`;
    const message = `Serial ports need the serialport package, which ${why}. Run: npm install serialport`;
    throw unavailable(message, cause);
  }
}

const IN_USE = 'If another program has it open, close that first.';

/** The binding's errors carry no code, so this asks the file system. Windows' ports are not in it. */
async function remedyFor(path: string): Promise<string> {
  const file = await stat(path).catch(() => undefined);
  if (!file) {
    return `Plug in the board and find its path with "aigis-kem device list", or start the emulator again. ${IN_USE}`;
  }
  if (!file.isCharacterDevice()) return 'It is not a serial port.';
  return access(path, constants.R_OK | constants.W_OK).then(
    () => IN_USE,
    () => 'On Linux, add yourself to the dialout group, and log in again.',
  );
}

export function checkPath(path: unknown): string {
  if (typeof path === 'string' && /^[^\0]+$/.test(path)) return path;
  const message = "Name the serial port, as in { path: '/dev/ttyUSB0' } or { path: 'COM5' }.";
  throw new AigisError('INVALID_ARGUMENT', message);
}

export function serialTransport(path: string, baudRate: number): OpenTransport {
  checkHost();
  return async (receiver) => {
    const port = new (await loadSerialPort())({ path, baudRate, autoOpen: false });
    const cause = await new Promise<Error | null>((resolve) => port.open(resolve));
    if (cause) {
      throw unavailable(`Cannot open ${path} (${cause.message}). ${await remedyFor(path)}`, cause);
    }
    const unplugged = (): void => receiver.lost(UNPLUGGED);
    watchSerialPort(port, unplugged);
    // The listener for errors stays for good: closing with a write pending emits one afterwards.
    for (const event of ['error', 'close', 'end']) port.on(event, unplugged);
    port.on('data', receiver.data);
    return {
      name: path,
      // The stream would hold a write to a closed port until it reopened.
      write: (bytes) =>
        new Promise((resolve) => (port.isOpen ? port.write(bytes, () => resolve()) : resolve())),
      close: () => new Promise((resolve) => port.close(() => resolve())),
    };
  };
}

/** The machine's serial ports. An emulator's pseudo-terminal is not among them. */
export async function listPorts(): Promise<PortInfo[]> {
  const serialPort = await loadSerialPort();
  const ports = await serialPort.list().catch((cause: Error) => {
    const message = `Cannot list serial ports (${cause.message}). On Linux this needs udevadm, from the udev package. An adapter is usually /dev/ttyUSB0.`;
    throw unavailable(message, cause);
  });
  return ports.map(({ path, manufacturer, serialNumber, vendorId, productId }) => ({
    path,
    manufacturer,
    serialNumber,
    vendorId,
    productId,
  }));
}
