/** Each field of X25519: how it stores an element, and how to build driver.c over it. */
import { join, resolve } from 'node:path';
import { IFMA_FLAGS } from '../../scripts/build/backends.ts';
import { ROOT } from '../../scripts/shared/paths.ts';
import { asM4Image, asModule, asProgram, onRecords, X86_FLAGS, X86_NEEDS } from './drivers.ts';

const OPERATIONS =
  'jobs iterate lowOrder reduce invert from to add sub scale mul mul2 square2 select'.split(' ');

/** `root` is the checkout, or a copy of it with a fault. */
const building =
  (target, { file, call, also = [], flags = [] }) =>
  (root, name) =>
    target(name, {
      files: [
        'test/curve/driver.c',
        ...['integer.c', 'invert.c', 'low_order.c', ...also].map((source) =>
          join(root, 'native/curve', source),
        ),
      ],
      flags: [
        ...flags,
        '-DAIGIS_DEBUG',
        `-DFIELD="${resolve(ROOT, root, file)}"`,
        `-DX25519(jobs,count)=${call}`,
      ],
    });

const native = (field) => building(asProgram, { ...field, file: `native/curve/${field.file}` });
const wasm = building(asModule, { file: 'wasm/x25519.c', call: 'x25519_simd128(jobs, count)' });
const m4 = building(asM4Image, {
  file: 'native/curve/m4/umaal.c',
  call: 'x25519_m4(jobs, count)',
  also: ['m4/products.S'],
  flags: ['-DAIGIS_STREAMING'],
});

const limbs = (count, bytes, start) => ({
  bytes,
  starts: Array.from({ length: count + 1 }, (_, i) => BigInt(start(i))),
});

/** `reduced` and `loose` give the bound on a limb of some width, as each field's file states it. */
const FULL = { reduced: (width) => 1n << width, loose: (width) => 1n << width };
const C32 = { ...limbs(8, 4, (i) => 32 * i), ...FULL };

const ADX = {
  ...limbs(4, 8, (i) => 64 * i),
  ...FULL,
  reducedValue: 2n ** 255n + 2n ** 23n,
  assembly: true,
};

const RADIX_25 = {
  ...limbs(10, 4, (i) => Math.ceil(25.5 * i)),
  reduced: (width) => (1n << width) + 2n ** 18n,
  loose: (width) => (3n << width) + 2n ** 18n,
};

/** Nothing calls the ladders that need it, so others stand in for the linker. */
const WITHOUT_IFMA = [...X86_FLAGS, '-Dtwo_ladders=four_ladders'];

const PORTABLE = { file: 'portable.c', call: 'x25519_portable(jobs, count)' };

export const FIELDS = [
  {
    name: 'c64',
    needs: [],
    build: native(PORTABLE),
    ...limbs(5, 8, (i) => 51 * i),
    reduced: () => 2n ** 51n + 2n ** 18n,
    loose: () => 2n ** 53n,
  },
  {
    name: 'adx',
    needs: X86_NEEDS,
    // x25519_adx would hand most ladders of a batch to the next field.
    build: native({
      file: 'x86/adx.c',
      call: 'run_jobs(one_by_one, jobs, count)',
      also: ['x86/four_ladders.c'],
      flags: WITHOUT_IFMA,
    }),
    ...ADX,
  },
  {
    name: 'avx2',
    needs: [...X86_NEEDS, 'time'],
    build: native({
      file: 'x86/four_ladders.c',
      call: 'x25519_adx(jobs, count)',
      also: ['x86/adx.c'],
      flags: WITHOUT_IFMA,
    }),
    ...RADIX_25,
  },
  {
    // Its ladders have a field of their own, which test/proofs has. All else is adx's.
    name: 'ifma',
    needs: [...X86_NEEDS, 'avx512ifma'],
    build: native({
      file: 'x86/adx.c',
      call: 'x25519_ifma(jobs, count)',
      also: ['x86/four_ladders.c', 'ifma/two_ladders.c'],
      flags: [...X86_FLAGS, ...IFMA_FLAGS],
    }),
    ...ADX,
  },
  {
    name: 'c32',
    needs: ['time'],
    build: native({ ...PORTABLE, flags: ['-DAIGIS_32_BIT_FIELD'] }),
    ...C32,
  },
  { name: 'simd128', needs: ['emscripten'], build: wasm, ...RADIX_25 },
  { name: 'm4', needs: ['arm-gcc', 'qemu-arm'], build: m4, assembly: true, ...C32 },
];

export const widthsOf = ({ starts }) => starts.slice(1).map((end, i) => end - starts[i]);

export async function start(field, root = '.', purpose = 'test') {
  // A script may run beside the tests, so each purpose builds and runs in a folder of its own.
  return onRecords(OPERATIONS, await field.build(root, `curve-${purpose}-${field.name}`));
}
