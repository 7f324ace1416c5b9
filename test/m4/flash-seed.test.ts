/** The starter's seed in flash, on the model of a chip that has no RNG. */
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { armTool, HARDWARE, linkImage } from '../../scripts/m4/build.ts';
import { buildFolder, ROOT } from '../../scripts/shared/paths.ts';
import { describeWith } from '../../scripts/shared/suite.ts';
import { requireTool } from '../../scripts/shared/tools.ts';
import { hex } from '../support/bytes.ts';
import { builtLibrary } from './built.ts';
import { CODES, fromHex, random } from './support.ts';

const [SECTOR, CELL, CELLS] = [16_384, 48, 341];
const FIRST_SEED = random('first seed', 32);

describeWith(['arm-gcc', 'unicorn'], "the starter's seed", () => {
  const folder = buildFolder('test-m4', 'flash-seed');
  let image: Buffer;

  beforeAll(() => {
    const starter = ['seed.c', 'storage.S'].map((name) => `device-bridge/starter/${name}`);
    const flags = ['-Inative/m4/firmware', '-Idevice-bridge/starter', `-Wa,-I${folder}`];
    writeFileSync(join(folder, 'first-seed'), FIRST_SEED);
    const inputs = ['test/m4/draws.c', ...starter, ...HARDWARE, builtLibrary(), ...flags];
    const elf = linkImage(join(folder, 'draws.elf'), ...inputs);
    armTool('objcopy', '--output-target=binary', elf, join(folder, 'draws.bin'));
    image = readFileSync(join(folder, 'draws.bin'));
  });

  function model(script: string, flash: Buffer, ...args: string[]) {
    writeFileSync(join(folder, 'flash.bin'), flash);
    const command = ['-B', join(ROOT, 'test/device/model', script), join(folder, 'flash.bin')];
    return execFileSync(requireTool('unicorn'), [...command, ...args], { input: '' });
  }

  const zeroed = (cells: number) =>
    Buffer.from(image)
      .fill(0, SECTOR, SECTOR + cells * CELL)
      .fill(0, 2 * SECTOR, 2 * SECTOR + cells * CELL);

  // An install takes a cell, and so does each boot.
  it.each([
    ['the first boot', 0, 0, 2 * 12 + 2 * 24 + 8],
    ['a boot that fills its sectors and erases them', CELLS - 2, 1, 2 * 25],
  ])('outlasts a power cut in each step of %s', (_, cells, boots, steps) => {
    const result = JSON.parse(`${model('power_cuts.py', zeroed(cells), `${boots}`)}`);
    expect(result.afterCuts).toHaveLength(steps);
    for (const after of result.afterCuts) {
      const outputs = [...result.before, ...after];
      for (const output of outputs) expect(output).toMatch(/^00(?!0+$).{32}$/);
      expect(new Set(outputs).size).toBe(boots + 2);
    }

    const flash = fromHex(result.flash);
    expect(flash.includes(FIRST_SEED.subarray(0, 4))).toBe(false);
    for (const start of [SECTOR, 2 * SECTOR]) {
      const sector = hex(flash.subarray(start, start + SECTOR));
      expect(sector, 'no earlier seed is left').toMatch(/^(0{96})*.{96}f+$/);
    }
  });

  it.each([
    ['its sectors are write-protected', () => image, 'SEED_NOT_STORED', 'write-protected'],
    [
      'the image’s seed cannot be zeroed',
      () => image,
      'SEED_NOT_STORED',
      'fourth-sector-protected',
    ],
    ['a full sector cannot be erased', () => zeroed(CELLS), 'SEED_NOT_STORED', 'no-erase'],
    [
      'its seed was erased',
      () => Buffer.from(image).fill(0xff, SECTOR, 3 * SECTOR + 32),
      'NO_SEED',
    ],
    ['its seed is zeros', () => Buffer.from(image).fill(0, SECTOR, 3 * SECTOR + 32), 'NO_SEED'],
  ])('gives nothing if %s', (_, flash, code, condition = 'none') => {
    const sent = model('board.py', flash(), 'F411', condition);
    expect([...new Int8Array(sent)]).toEqual([CODES[code], ...Array(16).fill(0)]);
  });

  it.each([
    ['F411', 1],
    ['F407', 2],
  ])('gives two copies of one image on an %s %i different outputs', (chip, count) => {
    const outputs = [0, 1].map(() => hex(model('board.py', image, chip)));
    for (const output of outputs) expect(output).toMatch(/^00/);
    expect(new Set(outputs).size).toBe(count);
  });
});
