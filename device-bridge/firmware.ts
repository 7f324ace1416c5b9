import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** Where the shipped image is. A `bin` is flashed at 0x08000000. */
export function firmwarePath(format: 'elf' | 'bin' = 'elf'): string {
  const root = dirname(createRequire(import.meta.url).resolve('aigis-kem/package.json'));
  return join(root, 'device-bridge', 'generated', `firmware.${format}`);
}
