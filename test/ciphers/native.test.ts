/** The C code under each compiler: constant time, wiping, and agreement between its kernels. */
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { beforeAll, describe, expect, it } from 'vitest';
import { CIPHERS, cipherKernels } from '../../scripts/build/backends.ts';
import { compile, link } from '../../scripts/build/native.ts';
import { prebuiltBy } from '../../scripts/build/prebuild.ts';
import { describeWith } from '../../scripts/shared/suite.ts';
import { FUZZ_TIMEOUT } from '../support/fuzz.ts';

const execute = promisify(execFile);
const VALGRIND = ['valgrind', '--quiet', '--error-exitcode=1'];
/** There are more with AVX-512. */
const JOBS = /^(168|224) jobs passed/;

const buildOf = (compiler, ...flags) => ({
  name: `ciphers-${compiler}${flags[0]}`,
  compiler,
  flags,
});
const library = (build) => compile(build, [CIPHERS, ...cipherKernels()]);

async function program(build, objects, name) {
  const declassify = name === 'constant_time' ? [] : ['native/common/declassify.c'];
  const own = await compile(build, [{ files: [`test/ciphers/c/${name}.c`, ...declassify] }]);
  return link(build, name, [...own, ...objects]);
}

/** What a command prints, with its errors if it fails. */
async function output(file, ...args) {
  const { stdout, stderr, code } = await execute(file, args).catch((error) => error);
  return code === undefined ? stdout : `failed: ${stdout}${stderr}`.replace('passed', 'ran');
}

function checkObjects(build, getObjects) {
  let objects: string[];
  beforeAll(async () => {
    objects = await getObjects();
  });

  it('has no branch or address that depends on a secret', async () => {
    expect(await output(...VALGRIND, await program(build, objects, 'constant_time'))).toMatch(JOBS);
  });

  it('keeps secrets out of the general registers in the kernels that valgrind cannot run', async () => {
    expect(await output(await program(build, objects, 'single_step'))).toMatch('the traces agree');
  });

  it('leaves nothing of a secret on the stack or in the vector registers', async () => {
    expect(await output(await program(build, objects, 'residue'))).toMatch(JOBS);
  });

  return () => objects;
}

describeWith(['avx2', 'gcc', 'clang', 'valgrind'], 'the ciphers', () => {
  const builds = ['gcc', 'clang'].flatMap((compiler) =>
    ['-O2', '-O3', '-Os'].map((level) => buildOf(compiler, level)),
  );
  describe.each(builds)('from $compiler $flags', (build) => {
    checkObjects(build, () => library(build));
  });

  it(
    'agree on every choice of kernels, under ASan and UBSan',
    async () => {
      const build = buildOf(
        'clang',
        '-O0',
        '-fsanitize=address,undefined',
        '-fno-sanitize-recover=all',
      );
      const path = await program(build, await library(build), 'differential');
      expect(await output(path)).toMatch('comparisons passed');
    },
    FUZZ_TIMEOUT + 180_000,
  );
});

describeWith(['avx2', 'gcc', 'zig', 'valgrind'], "the prebuilt addon's cipher objects", () => {
  // valgrind 3.19 cannot read zig's debugging information.
  const build = { name: 'ciphers-prebuilt', compiler: 'gcc', flags: ['-O2', '-Wl,--strip-debug'] };
  const objects = checkObjects(build, () =>
    library({ ...prebuiltBy('linux-x64'), name: 'ciphers-zig' }),
  );

  it('would show a secret branch', async () => {
    const path = await program(build, objects(), 'constant_time');
    expect(await output(...VALGRIND, path, 'leak')).toMatch('Conditional jump');
  });
});
