/** The ciphers' objects for Arm64, as the tarball ships them, under QEMU. */
import { beforeAll, expect, it } from 'vitest';
import { CIPHERS, cipherKernels } from '../../scripts/build/backends.ts';
import { compile, link } from '../../scripts/build/native.ts';
import {
  ARM64_TOOLS,
  crossBuild,
  shippedObjects,
  tracer,
} from '../../scripts/shared/arm64/programs.ts';
import { describeWith } from '../../scripts/shared/suite.ts';
import { onArm64 } from '../../scripts/shared/tools.ts';
import { execute } from '../native/programs.ts';
import { BIND_NOW, disassemble, divisionsIn, expectEqualPasses } from './support.ts';

const NAME = 'neon-ciphers';
const CPU = 'neoverse-n1';
const JOBS = 168;

/** Each program tries the portable kernels, the vector ones alone, and those with AES and PMULL. */
describeWith(ARM64_TOOLS, "the ciphers' objects for Arm64", () => {
  let objects: string[];
  beforeAll(async () => {
    const declassify = { files: ['native/common/declassify.c'] };
    objects = await shippedObjects(NAME, [CIPHERS, declassify, ...cipherKernels('arm64')]);
  });

  async function program(file: string) {
    const own = await compile(crossBuild(NAME), [{ files: [file] }]);
    return link(crossBuild(NAME), 'program', [...own, ...objects, BIND_NOW]);
  }

  async function output(file: string) {
    const [qemu, ...options] = onArm64(CPU);
    return String(execute(qemu, [...options, await program(file)]));
  }

  it('agree with the portable kernels', async () => {
    expect(await output('test/ciphers/c/differential.c')).toMatch('comparisons passed');
  });

  it('leave nothing of a secret on the stack or in the vector registers', async () => {
    expect(await output('test/ciphers/c/residue.c')).toMatch(`${JOBS} jobs passed`);
  });

  it('give one trace for all secrets', async () => {
    const trace = await tracer(NAME);
    expectEqualPasses(trace(CPU, [await program('test/neon/ciphers_trace.c')]), 3 * JOBS);
  });

  it('hold no division', () => expect(divisionsIn(objects)).toEqual([]));

  // Every CPU of QEMU's has them, so none would trap as a Raspberry Pi 4 does.
  it('keep AES and PMULL in the two files that are chosen for them', () => {
    const using = objects.filter((object) => /\t(aes|pmull|sha)\w*\t/.test(disassemble([object])));
    expect(using.map((object) => object.replace(/.*-/, ''))).toEqual(['aes.c.o', 'gf128.c.o']);
  });
});
