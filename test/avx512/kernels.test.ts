/** The checks of every other backend, on the table's AVX-512 kernels, on any CPU with AVX2. */
import { spawnSync } from 'node:child_process';
import { beforeAll, describe, expect, it } from 'vitest';
import { CIPHERS, cipherKernels, kemKernels, SCHEME } from '../../scripts/build/backends.ts';
import { compile, link } from '../../scripts/build/native.ts';
import { describeWith } from '../../scripts/shared/suite.ts';
import { CHECKS, testBackend } from '../native/backend-checks.ts';
import { type Check, execute, nativeChecks } from '../native/programs.ts';
import { FUZZ_TIMEOUT } from '../support/fuzz.ts';
import { EMULATION_NEEDS, emulatedBuild } from './emulated.ts';

describeWith(EMULATION_NEEDS, 'AVX-512, emulated', () => {
  describe("the KEMs' kernels", () => {
    let on: (backend: string) => Check;
    beforeAll(async () => {
      const groups = [SCHEME, ...kemKernels(), { files: CHECKS }];
      on = await nativeChecks(emulatedBuild('avx512-kems'), groups);
    });
    describe.each(['avx512', 'avx512wide'])('%s', (name) =>
      testBackend((...args) => on(name)(...args)),
    );
  });

  describe("the ciphers' kernels", () => {
    let program: string;
    beforeAll(async () => {
      const build = emulatedBuild('avx512-ciphers');
      const driver = { files: ['test/ciphers/c/differential.c', 'native/common/declassify.c'] };
      const objects = await compile(build, [driver, CIPHERS, ...cipherKernels()]);
      program = await link(build, 'differential', objects);
    });

    it('agree with the portable ones', { timeout: FUZZ_TIMEOUT + 180_000 }, () => {
      expect(String(execute(program, []))).toContain('comparisons passed');
    });

    it('do run, so that one wrong instruction of 512 bits shows', () => {
      const { stdout } = spawnSync(program, { env: { WRONG_SHUFFLE: '1' }, encoding: 'utf8' });
      expect(stdout).toContain('is false');
    });
  });
});
