/** The hash lanes of 512 bits, which no build selects, on any CPU with AVX2. */
import { beforeAll, expect, it } from 'vitest';
import { AVX2_FLAGS, cFilesIn, PORTABLE, SCHEME } from '../../scripts/build/backends.ts';
import { describeWith } from '../../scripts/shared/suite.ts';
import { type Check, nativeChecks } from '../native/programs.ts';
import { EMULATION_NEEDS, emulatedBuild } from './emulated.ts';

describeWith(EMULATION_NEEDS, 'eight lanes of Keccak and sixteen of SM3, emulated', () => {
  let check: Check;
  beforeAll(async () => {
    const build = emulatedBuild('avx512-wide');
    build.flags.push('-DAIGIS_WIDE_LANES');
    const groups = [
      { files: ['native/avx512/wide/backend.c'], flags: [...AVX2_FLAGS, '-mavx512bw'] },
      { files: cFilesIn('native/simd'), flags: AVX2_FLAGS },
      { files: ['test/native/checks/hashes.c', 'test/native/checks/scheme.c'] },
    ];
    check = (await nativeChecks(build, [...groups, SCHEME, PORTABLE]))('avx512');
  });

  it.each(['lanes_match_portable', 'hash_keeps_up_with_its_writer', 'operations_match_portable'])(
    '%s',
    (name) => expect(() => check(name)).not.toThrow(),
  );
});
