/** Runs the firmware in QEMU, with its UART on a pseudo-terminal. */
import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { access } from 'node:fs/promises';
import { firmwarePath } from './firmware.ts';
import { checkStrings } from './options.ts';
import { unavailable } from './transport.ts';

export interface EmulatorOptions {
  /** An ELF image to run in place of the shipped one. */
  readonly firmware?: string;
  /** More arguments for QEMU, such as `['-s']` for gdb. */
  readonly qemuArguments?: readonly string[];
}

export interface Emulator {
  /** For `connect({ path })`. */
  readonly path: string;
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

export async function startEmulator(options?: EmulatorOptions): Promise<Emulator> {
  const firmware = options?.firmware ?? firmwarePath();
  const qemuArguments = checkStrings('qemuArguments', options?.qemuArguments ?? []);
  // QEMU names its pseudo-terminal before it looks for the image.
  await access(firmware).catch((cause: Error) => {
    throw unavailable(`Cannot read the firmware image (${cause.message}).`, cause);
  });
  const command = [...QEMU, '-kernel', firmware, ...qemuArguments];
  const qemu = spawn('/bin/sh', ['-c', WATCHDOG, 'sh', ...command]);
  const stopped = new Promise((resolve) => qemu.on('close', resolve));
  const stop = async (): Promise<void> => {
    qemu.stdin.destroy();
    await stopped;
  };
  qemu.stderr.on('end', stop);
  try {
    return { path: await ptyPath(qemu), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
