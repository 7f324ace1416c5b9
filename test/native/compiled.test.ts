/** What compilers make of the source: secret branches, divisions and secrets left on the stack. */
import { beforeAll, describe, expect, it } from 'vitest';
import { BACKENDS, kemKernels, SCHEME } from '../../scripts/build/backends.ts';
import { compile, link } from '../../scripts/build/native.ts';
import { prebuiltBy } from '../../scripts/build/prebuild.ts';
import { describeWith } from '../../scripts/shared/suite.ts';
import { requireTool } from '../../scripts/shared/tools.ts';
import { residueOnStack } from './backend-checks.ts';
import { execute, NATIVE_BACKENDS } from './programs.ts';

const groups = () => [SCHEME, ...kemKernels()];

const AVX512 = BACKENDS.filter(({ name }) => name.startsWith('avx512'));

const BUILDS = [
  ...['gcc', 'clang'].flatMap((tool) =>
    ['-O2', '-O3', '-Os'].map((level) => ({
      name: `${tool}${level}`,
      tools: [tool],
      objects: () =>
        compile({ name: `${tool}${level}`, compiler: requireTool(tool), flags: [level] }, groups()),
    })),
  ),
  {
    name: 'prebuilt',
    tools: ['zig'],
    objects: () => compile({ ...prebuiltBy('linux-x64'), name: 'prebuilt' }, groups()),
  },
];

describe.each(BUILDS)('$name', ({ name, tools, objects: build }) => {
  describeWith(['avx2', 'gcc', 'valgrind', ...tools], `the KEM's objects, ${name}`, () => {
    let objects: string[];
    let constantTime: string;
    let checks: string;

    beforeAll(async () => {
      objects = await build();
      const harness = { name: `harness-${name}`, compiler: requireTool('gcc'), flags: ['-O1'] };
      const sources = ['constant_time', 'wiping', 'single_step', 'checks/main'];
      const [marker, ...others] = await compile(harness, [
        { files: sources.map((source) => `test/native/${source}.c`) },
      ]);
      // Without debugging information, which this valgrind cannot always parse.
      const kept = objects.filter((object) => !object.includes('declassify'));
      constantTime = await link(harness, 'constant-time', [marker, ...kept, '-Wl,-S']);
      checks = await link(harness, 'checks', [...others, ...objects, '-rdynamic', '-ldl']);
    });

    const valgrind = (...args) =>
      execute(requireTool('valgrind'), ['-q', '--error-exitcode=1', constantTime, ...args]);

    it('branch and index on no secret', () => {
      expect(() => valgrind()).not.toThrow();
      expect(() => valgrind('leak')).toThrow('uninitialised value');
    });

    it('hold no division or gather, and 512-bit instructions only in the kernels for them', () => {
      const code = (files) => String(execute('objdump', ['-d', ...files]));
      expect(code(objects)).toContain('vpmulhw');
      expect(code(objects).match(/\t(i?div|v?div[sp]|vpgather|vpscatter).*/g)).toBeNull();
      const narrow = objects.filter((object) => !/-(wide|ifma)-/.test(object));
      expect(code(narrow).match(/.*zmm.*/g)).toBeNull();
    });

    for (const { name: backend, needs } of AVX512) {
      describeWith(needs, `on ${backend}`, () => {
        it('keep secrets out of the general registers', () => {
          expect(() => execute(checks, [backend, 'registers_never_see_data'])).not.toThrow();
        });
      });
    }

    it.each(NATIVE_BACKENDS)('leave no secret on the stack, on %s', (backend) => {
      expect(residueOnStack((check) => execute(checks, [backend, check]))).toEqual([]);
    });
  });
});
