/** The KEMs' objects for Arm64, as the tarball ships them, under QEMU. */
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { kemKernels, SCHEME } from '../../scripts/build/backends.ts';
import {
  ARM64_BACKENDS,
  ARM64_TOOLS,
  crossBuild,
  shippedObjects,
  tracer,
} from '../../scripts/shared/arm64/programs.ts';
import { buildFolder } from '../../scripts/shared/paths.ts';
import { describeWith } from '../../scripts/shared/suite.ts';
import { onArm64 } from '../../scripts/shared/tools.ts';
import { CHECKS, residueOnStack, testBackend } from '../native/backend-checks.ts';
import { nativeChecks } from '../native/programs.ts';
import { BIND_NOW, divisionsIn, expectEqualPasses } from './support.ts';

const NAME = 'neon-kems';

describeWith(ARM64_TOOLS, "the KEMs' objects for Arm64", () => {
  let [objects, on, trace] = [];
  beforeAll(async () => {
    objects = await shippedObjects(NAME, [SCHEME, ...kemKernels('arm64')]);
    const files = [...CHECKS, 'test/native/wiping.c', 'test/neon/kems_trace.c'];
    on = await nativeChecks(crossBuild(NAME), [{ files }], [...objects, BIND_NOW]);
    trace = await tracer(NAME);
  });
  const traceOf = (cpu, ...args) => trace(cpu, [join(buildFolder(NAME), 'checks'), ...args]);

  describe('neon', () => testBackend((...args) => on('neon', onArm64('neoverse-n1'))(...args)));

  // It has no other kernel of its own.
  it.each(['lanes_match_portable', 'operations_match_portable'])('neonsha3: %s', (name) => {
    expect(() => on('neonsha3', onArm64('max'))(name)).not.toThrow();
  });

  it('would trap on a CPU without the SHA3 instructions', () => {
    expect(() => on('neonsha3', onArm64('neoverse-n1'))('lanes_match_portable')).toThrow('SIGILL');
  });

  it.each(ARM64_BACKENDS)('leave no secret on the stack, on $backend', ({ backend, cpu }) => {
    expect(residueOnStack(on(backend, onArm64(cpu)))).toEqual([]);
  });

  it.each(ARM64_BACKENDS)('give one trace for all secrets, on $backend', ({ backend, cpu }) => {
    expectEqualPasses(traceOf(cpu, backend, 'trace_two_passes'), 10 * 5 + 3 * 2);
  });

  it('would show a look-up by a secret', () => {
    const [first, second] = traceOf('max', 'none', 'trace_a_leak');
    expect(first.instructions).toBe(second.instructions);
    expect(first.addresses).not.toBe(second.addresses);
  });

  it('hold no division', () => expect(divisionsIn(objects)).toEqual([]));
});
