/** Runs the firmware in QEMU, with its UART on a pseudo-terminal. */
import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { describe } from '../ts/shared/bytes.ts';
import { AigisError } from '../ts/shared/errors.ts';
import { checkOptions } from '../ts/shared/options.ts';
import { firmwarePath } from './firmware.ts';
import { copyStrings } from './options.ts';
import { detailOf, unavailable } from './transport.ts';

export interface EmulatorOptions {
  /** An ELF image to run in place of the shipped one. */
  readonly firmware?: string;
  /** More arguments for QEMU, such as `['-s']` for gdb. */
  readonly qemuArguments?: readonly string[];
}

export interface Emulator {
  /** For `connect({ path })`. */
  readonly path: string;
  /** Resolves once QEMU has ended, whether or not `stop` ended it. */
  readonly stopped: Promise<void>;
  readonly stop: () => Promise<void>;
}

const START_TIMEOUT_MS = 30_000;

/** An STM32F405, whose second serial port is USART2. */
const QEMU = [
  ...['qemu-system-arm', '-M', 'netduinoplus2', '-display', 'none', '-monitor', 'none'],
  ...['-serial', 'null', '-serial', 'pty'],
];

/**
 * QEMU outlives its parent, and may ignore SIGTERM. So a shell runs it, and kills it when standard
 * input ends, which it does however this process dies. The shell lets go of the output pipes, so
 * that they end when QEMU does.
 */
const WATCHDOG = `"$@" & trap '' HUP INT QUIT TERM; exec >/dev/null 2>&1; read _; kill -KILL $!; wait`;

/** Resolves to the path that QEMU prints, or rejects with whatever it printed instead. */
function ptyPath(qemu: ChildProcessWithoutNullStreams): Promise<string> {
  return new Promise((resolve, reject) => {
    let output = '';
    const fail = (): void => {
      const message = `QEMU did not start (${output.trim() || 'it printed nothing'}). The emulator needs Linux or macOS, and qemu-system-arm: "apt install qemu-system-arm" or "brew install qemu".`;
      reject(unavailable(message));
    };
    const read = (data: Buffer): void => {
      output = (output + data).slice(-2000);
      const path = /redirected to (\S+)\s/.exec(output)?.[1];
      if (path) resolve(path);
    };
    qemu.stdout.on('data', read);
    qemu.stderr.on('data', read).on('end', fail);
    qemu.on('error', fail);
    setTimeout(fail, START_TIMEOUT_MS).unref();
  });
}

function spawnQemu(qemuArguments: string[]): ChildProcessWithoutNullStreams {
  try {
    return spawn('/bin/sh', ['-c', WATCHDOG, 'sh', ...QEMU, ...qemuArguments]);
  } catch (cause) {
    throw unavailable(`QEMU did not start (${detailOf(cause)}).`, cause);
  }
}

export async function startEmulator(options?: EmulatorOptions): Promise<Emulator> {
  checkOptions(options, ['firmware', 'qemuArguments']);
  const firmware = options?.firmware ?? firmwarePath();
  if (typeof firmware !== 'string') {
    const message = `firmware must be the path of an ELF image, not ${describe(firmware)}.`;
    throw new AigisError('INVALID_TYPE', message);
  }
  const qemuArguments = copyStrings('qemuArguments', options?.qemuArguments);
  // QEMU names its pseudo-terminal before it looks for the image.
  await readFile(firmware).catch((cause: Error) => {
    throw unavailable(`Cannot read the firmware image (${cause.message}).`, cause);
  });
  const qemu = spawnQemu(['-kernel', firmware, ...qemuArguments]);
  const stopped = new Promise<void>((resolve) => qemu.on('close', () => resolve()));
  const stop = async (): Promise<void> => {
    qemu.stdin.destroy();
    await stopped;
  };
  qemu.stderr.on('end', stop);
  try {
    return { path: await ptyPath(qemu), stopped, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
