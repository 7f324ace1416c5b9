/** Each field of SM2: how it stores an element, and how to build driver.c over it. */
import { join, resolve } from 'node:path';
import { ARM64_TOOLS } from '../../../scripts/shared/arm64/programs.ts';
import { ROOT } from '../../../scripts/shared/paths.ts';
import {
  asArm64Program,
  asModule,
  asProgram,
  onRecords,
  X86_FLAGS,
  X86_NEEDS,
} from '../drivers.ts';

const OPERATIONS = 'jobs isPoint isScalar enter leave add sub half negate mul square invert'.split(
  ' ',
);

/** `root` is the checkout, or a copy of it with a fault. */
const building =
  (target, { file = 'sm2/portable.c', call = 'sm2_portable', also = [], flags = [] } = {}) =>
  (root, name) =>
    target(name, {
      files: [
        'test/curve/sm2/driver.c',
        'native/common/declassify.c',
        ...also.map((source) => join(root, 'native/curve', source)),
      ],
      flags: [
        ...flags,
        '-DAIGIS_DEBUG',
        `-DFIELD="${resolve(ROOT, root, 'native/curve', file)}"`,
        `-DSM2=${call}`,
      ],
    });

const LIMBS_52 = { width: 52, limbs: 5, bytes: 8, R: 2n ** 312n };
const LIMBS_26 = { width: 26, limbs: 10, bytes: 4, R: 2n ** 286n };

/** A column that overflowed would trap. */
const TRAPS = ['-fsanitize=undefined', '-fsanitize-undefined-trap-on-error'];

export const FIELDS = [
  { name: 'limbs52', needs: [], build: building(asProgram, { flags: TRAPS }), ...LIMBS_52 },
  {
    name: 'limbs26',
    needs: ['time'],
    build: building(asProgram, { flags: [...TRAPS, '-DAIGIS_32_BIT_FIELD'] }),
    ...LIMBS_26,
  },
  {
    name: 'adx',
    needs: X86_NEEDS,
    build: building(asProgram, {
      file: 'x86/sm2_adx.c',
      call: 'sm2_adx',
      also: ['sm2/portable.c'],
      flags: X86_FLAGS,
    }),
    belowP: true,
    ...{ width: 64, limbs: 4, bytes: 8, R: 2n ** 256n },
  },
  { name: 'wasm', needs: ['emscripten'], build: building(asModule), ...LIMBS_26 },
  { name: 'arm64', needs: ARM64_TOOLS, build: building(asArm64Program), ...LIMBS_52 },
];

export async function start(field, root = '.', purpose = 'test') {
  return onRecords(OPERATIONS, await field.build(root, `sm2-${purpose}-${field.name}`));
}
