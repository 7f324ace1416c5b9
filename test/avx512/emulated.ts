/** Compiles the AVX-512 kernels for a CPU that has only AVX2, with SIMDe's intrinsics. */
import type { Build } from '../../scripts/build/native.ts';
import type { Need } from '../../scripts/shared/suite.ts';
import { requireTool } from '../../scripts/shared/tools.ts';

export const EMULATION_NEEDS: Need[] = ['avx2', 'clang', 'simde'];

const EMULATED = /^-m(avx512\w+|gfni|vaes|vpclmulqdq)$/;
const STAND_INS = ['-mavx2', '-maes', '-isystem', 'test/avx512/include', '-Wno-psabi'];

/** A group is emulated if its flags ask for such instructions, and otherwise compiled as ever. */
export const emulatedBuild = (name: string): Build => ({
  name,
  compiler: requireTool('clang'),
  flags: ['-O0', '-DAIGIS_DEBUG', '-include', 'test/avx512/cpu.h'],
  respell: (flags) =>
    flags.some((flag) => EMULATED.test(flag))
      ? [...flags.filter((flag) => !EMULATED.test(flag)), ...STAND_INS]
      : flags,
});
