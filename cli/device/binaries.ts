/** `device firmware` and `device library`: where the shipped binaries are, and how to use them. */
import { dirname, join } from 'node:path';
import { defineCommand } from '../command.ts';
import { loadBridge } from './port.ts';

/** A path as one word of a command that the user will paste. */
export function quoted(path: string): string {
  if (process.platform === 'win32') return `"${path}"`;
  return /^[\w@./-]+$/.test(path) ? path : `'${path.replaceAll("'", `'\\''`)}'`;
}

export const deviceFirmware = defineCommand({
  name: 'device firmware',
  summary: 'Show where the firmware is, and how to flash it',
  flags: {},
  examples: ['aigis-kem device firmware'],
  async run(_, print) {
    const { firmwarePath } = await loadBridge();
    const [elf, bin] = [firmwarePath('elf'), firmwarePath('bin')];
    const flash = `st-flash --reset write ${quoted(bin)} 0x8000000`;
    const how =
      "Copy firmware.bin to a Nucleo's USB drive, or flash any STM32F4 through an ST-LINK:";
    print({ elf, bin, flash }, `${elf}\n${bin}\n\n${how}\n${flash}`);
  },
});

export const deviceLibrary = defineCommand({
  name: 'device library',
  summary: 'Show where the Cortex-M4 library is, and how to link it',
  flags: {},
  examples: ['aigis-kem device library'],
  async run(_, print) {
    const folder = dirname((await loadBridge()).firmwarePath());
    const [library, header] = [join(folder, 'libaigis-m4.a'), join(folder, 'aigis.h')];
    // Without --gc-sections, a program would carry the parts of the library that it never calls.
    const link = [
      `arm-none-eabi-gcc -mcpu=cortex-m4 -mthumb -I${quoted(folder)} main.c ${quoted(library)}`,
      '--specs=nosys.specs -Wl,--gc-sections -o main.elf',
    ].join(' ');
    const how = "To link main.c with it (add your board's start-up code and linker script):";
    print({ library, header, link }, `${library}\n${header}\n\n${how}\n${link}`);
  },
});
