/** A line on the terminal that shows how much of the input has been read. */
import type { Input } from './input.ts';
import { finallyOrOnSignal } from './signals.ts';
import { isShown, onTerminal } from './standard.ts';

const INTERVAL_MS = 200;
const CLEAR_LINE = '\r\x1b[K';

function describe(bytes: number, size: number | undefined, seconds: number): string {
  const megabytes = (count: number): string => (count / 1e6).toFixed(1);
  const share = size ? ` of ${megabytes(size)} MB (${Math.floor((100 * bytes) / size)}%)` : ' MB';
  return `${megabytes(bytes)}${share}, ${megabytes(bytes / seconds)} MB/s`;
}

/** Nothing shows if the terminal has the input or the result. `total` is what will be read. */
export function withProgress(
  input: Input,
  total: number | undefined,
  out: string,
  work: () => Promise<void>,
): Promise<void> {
  if (input.isTerminal || isShown(out) || !onTerminal(2)) return work();
  const start = performance.now();
  let isDrawn = false;
  const timer = setInterval(() => {
    if (input.bytesRead === 0) return; // The pipe's writer may still be asking for a passphrase.
    isDrawn = true;
    process.stderr.write(
      CLEAR_LINE + describe(input.bytesRead, total, (performance.now() - start) / 1000),
    );
  }, INTERVAL_MS);
  process.stderr.on('error', () => clearInterval(timer));
  return finallyOrOnSignal(work, () => {
    clearInterval(timer);
    if (isDrawn) process.stderr.write(CLEAR_LINE);
  });
}
