/**
 * Builds the binaries that the package ships: the bridge's firmware, and the Cortex-M4 library with
 * its header. They go into device-bridge/generated, or into the folder given.
 */
import {
  chmodSync,
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
} from 'node:fs';
import { join, resolve } from 'node:path';
import { armTool, buildLibrary, compileLibrary, HARDWARE, linkImage } from './m4/build.ts';
import { buildFolder, filesIn, ROOT } from './shared/paths.ts';

const output = resolve(process.argv[2] ?? join(ROOT, 'device-bridge/generated'));
const [elf, bin] = [join(output, 'firmware.elf'), join(output, 'firmware.bin')];
const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
const scratch = mkdtempSync(join(buildFolder(), 'firmware-'));

try {
  mkdirSync(output, { recursive: true });
  const sources = [...HARDWARE, ...filesIn('native/m4/firmware/bridge', '.c')];
  const objects = compileLibrary(scratch);
  buildLibrary(scratch, objects);
  // The bridge runs any row by its number, which the library offers to no one else.
  linkImage(elf, ...sources, ...objects, '-DAIGIS_STREAMING', `-DFIRMWARE_VERSION="${version}"`);
  // File symbols can hold the names of the compiler's temporary files. Functions keep theirs.
  armTool('strip', '--strip-debug', elf);
  armTool('objcopy', '--output-target=binary', elf, bin);
  for (const name of readdirSync(scratch).filter((name) => /\.[ah]$/.test(name))) {
    copyFileSync(join(scratch, name), join(output, name));
  }
  for (const file of [elf, bin]) chmodSync(file, 0o644);
} finally {
  rmSync(scratch, { recursive: true });
}
