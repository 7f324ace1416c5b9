/** Runs bounds.c on one backend. `npm run bounds` prints the results. */
import { AVX2_FLAGS, NEON_FLAGS, WIDE_FLAGS } from '../../scripts/build/backends.ts';
import { crossBuild } from '../../scripts/shared/arm64/programs.ts';
import { onArm64, requireTool } from '../../scripts/shared/tools.ts';
import { emulatedBuild } from '../avx512/emulated.ts';
import { nativeChecks, wasmChecks } from './programs.ts';

const SOURCE = 'test/native/bounds.c';
const KERNELS = ['NTT 7', 'inverse 7', 'NTT 8', 'inverse 8', 'products', 'Karatsuba'];

async function nativeBounds(backend, flags) {
  const build = { name: `bounds-${backend}`, compiler: requireTool('gcc'), flags: ['-O2'] };
  return (await nativeChecks(build, [{ files: [SOURCE], flags }]))('none');
}

/** In emulation, so that any CPU can. */
async function wideBounds() {
  const build = emulatedBuild('bounds-wide');
  build.flags.push('-O1');
  return (await nativeChecks(build, [{ files: [SOURCE], flags: WIDE_FLAGS }]))('none');
}

async function neonBounds() {
  const on = await nativeChecks(crossBuild('bounds-neon'), [
    { files: [SOURCE], flags: NEON_FLAGS, WIDE_FLAGS },
  ]);
  return on('none', onArm64('neoverse-n1'));
}

const BUILDERS = {
  portable: () => nativeBounds('portable', ['-DPORTABLE']),
  avx2: () => nativeBounds('avx2', AVX2_FLAGS),
  avx512wide: wideBounds,
  neon: neonBounds,
  'wasm-simd': () => wasmChecks('bounds', [SOURCE]),
};

export const BOUNDED_BACKENDS = Object.keys(BUILDERS);

/** For each kernel, the largest magnitude possible inside it and in its result. */
export async function boundsOf(backend) {
  const bytes = (await BUILDERS[backend]())('bounds');
  const at = (i) => ({ peak: bytes.readInt16LE(4 * i), result: bytes.readInt16LE(4 * i + 2) });
  return Object.fromEntries(KERNELS.map((kernel, i) => [kernel, at(i)]));
}
