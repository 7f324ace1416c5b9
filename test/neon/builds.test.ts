/** What an install from git compiles on an Arm machine. */
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { ADDON_FLAGS } from '../../scripts/build/addon.ts';
import { cipherKernels, kemKernels, PORTABLE, SCHEME } from '../../scripts/build/backends.ts';
import { compile } from '../../scripts/build/native.ts';
import { prebuild } from '../../scripts/build/prebuild.ts';
import {
  ARM64_BACKENDS,
  ARM64_TOOLS,
  crossBuild,
  shippedObjects,
} from '../../scripts/shared/arm64/programs.ts';
import { describeWith } from '../../scripts/shared/suite.ts';
import { onArm64 } from '../../scripts/shared/tools.ts';
import { nativeChecks } from '../native/programs.ts';

describeWith(['zig', 'cmake'], 'the addon for macOS', () => {
  it('compiles and links', { timeout: 600_000 }, async () => {
    const addon = readFileSync(await prebuild('darwin-arm64'));
    // A 64-bit Mach-O file, for Arm64.
    expect([addon.readUInt32LE(0), addon.readUInt32LE(4)]).toEqual([0xfeedfacf, 0x0100000c]);
    expect(addon.includes('_napi_register_module_v1')).toBe(true);
  });
});

describeWith(ARM64_TOOLS, 'the kernels from gcc', () => {
  // The macro gives the Keccak lanes of the macOS build, which run nowhere else.
  it('compile without a warning, and agree with portable', { timeout: 600_000 }, async () => {
    const build = crossBuild(
      'neon-gcc',
      ...ADDON_FLAGS,
      '-fvisibility=default',
      '-DAIGIS_APPLE_CORES',
    );
    const checks = { files: ['hashes', 'scheme'].map((name) => `test/native/checks/${name}.c`) };
    const rest = await shippedObjects('neon-gcc', [SCHEME, PORTABLE]);
    const own = kemKernels('arm64').filter((group) => group !== PORTABLE);
    const on = await nativeChecks(build, [...own, checks], rest);
    for (const { backend, cpu } of ARM64_BACKENDS) {
      expect(() => on(backend, onArm64(cpu))('operations_match_portable')).not.toThrow();
    }
    const ciphers = cipherKernels('arm64');
    expect(await compile(build, ciphers)).toHaveLength(
      ciphers.flatMap(({ files }) => files).length,
    );
  });
});
