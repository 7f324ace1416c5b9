/** Where the shipped binaries are. */
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { AigisError } from '../ts/shared/errors.ts';
import { unavailable } from './transport.ts';

export const GENERATED = 'device-bridge/generated';

/** A file or folder of the package, by its path from the package's root. */
export function shippedPath(...names: string[]): string {
  try {
    const manifest = createRequire(import.meta.url).resolve('aigis-kem/package.json');
    return join(dirname(manifest), ...names);
  } catch (cause) {
    const message =
      'The firmware is in the aigis-kem package, which is not installed here. Keep that package out of your bundle.';
    throw unavailable(message, cause);
  }
}

/** Where the shipped image is. A `bin` is flashed at 0x08000000. */
export function firmwarePath(format: 'elf' | 'bin' = 'elf'): string {
  if (format === 'elf' || format === 'bin') return shippedPath(GENERATED, `firmware.${format}`);
  throw new AigisError('INVALID_ARGUMENT', "format must be 'elf' or 'bin'.");
}
