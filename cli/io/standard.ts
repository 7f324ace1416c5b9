/** Standard input and output, whatever they are connected to. */
import { fchmodSync, fstatSync, writeFileSync } from 'node:fs';
import { isatty } from 'node:tty';
import { cannot } from './errors.ts';
import { type Chunks, writeBehind, writeSome } from './write.ts';

/** Stands for standard input or standard output in place of a path. */
export const STANDARD = '-';

/** Most runs are thus spared loading `node:tty`, and all the sockets and streams behind it. */
export function onTerminal(fd: number): boolean {
  return fstatSync(fd).isCharacterDevice() && isatty(fd);
}

/**
 * Node's own streams suit only these. They read a disk device or a folder as empty, discard what is
 * written to a disk device, and ignore a short write to a file on a full disk.
 */
export function isPipeOrTerminal(fd: number): boolean {
  const stats = fstatSync(fd);
  if (stats.isFile() || stats.isDirectory() || stats.isBlockDevice()) return false;
  return !stats.isCharacterDevice() || isatty(fd);
}

/** Whether a result for this path goes to a terminal. */
export function isShown(path: string): boolean {
  return path === STANDARD && onTerminal(1);
}

/** Standard output is a pipe that nobody reads any more. */
export class ReaderGone extends Error {}

function notWritten(cause: unknown): Error {
  const error = cannot('write standard output', cause);
  return (cause as NodeJS.ErrnoException).code === 'EPIPE' ? new ReaderGone(error.message) : error;
}

let stream: NodeJS.WriteStream | false | undefined;

/** Resolves once the system has taken all of `data`. */
export async function writeStandardOutput(data: string | Uint8Array): Promise<void> {
  try {
    // The write's own callback reports an error, which must not also crash the process.
    stream ??= isPipeOrTerminal(1) && process.stdout.on('error', () => {});
    const stdout = stream;
    if (!stdout) return writeFileSync(1, data);
    await new Promise<void>((resolve, reject) => {
      stdout.write(data, (error) => (error ? reject(error) : resolve()));
    });
  } catch (error) {
    throw notWritten(error);
  }
}

/** A pool thread can wait for a pipe while the cipher runs, unless the pipe is set not to block. */
export function pipeToStandardOutput(chunks: Chunks): Promise<void> {
  let blocks = !onTerminal(1);
  return writeBehind(chunks, async (chunk) => {
    let at = 0;
    try {
      while (blocks && at < chunk.length) at += await writeSome(1, chunk.subarray(at));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') {
        throw notWritten(error);
      }
      blocks = false;
    }
    if (at < chunk.length) await writeStandardOutput(chunk.subarray(at));
  });
}

/** The shell makes the file of `> s.key` for all to read. */
export function keepStandardOutputPrivate(): void {
  const stats = fstatSync(1);
  if (!stats.isFile() || stats.uid !== process.geteuid?.()) return;
  try {
    fchmodSync(1, stats.mode & 0o700);
  } catch {
    // Some disks, such as FAT, have no modes.
  }
}
