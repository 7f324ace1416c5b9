/** Builds bounds/bounds.c on one field. */
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { compile, link } from '../../scripts/build/native.ts';
import { ROOT } from '../../scripts/shared/paths.ts';
import { requireTool } from '../../scripts/shared/tools.ts';
import { widthsOf } from './fields.ts';

const TRAPS = 'unsigned-integer-overflow,signed-integer-overflow,implicit-integer-truncation';

/** Gives a function that counts the operations that keep their bounds, and throws if one does not. */
export async function buildBounds(field, root = '.') {
  const largest = (kind) => widthsOf(field).map((width) => `${field[kind](width) - 1n}u`);
  const flags = [
    ...[`-fsanitize=${TRAPS}`, `-fsanitize-trap=${TRAPS}`, '-Itest/curve/bounds', '-O0'],
    ...['-Wno-unused-function', '-Wno-pass-failed'],
    `-DFIELD="${join(ROOT, root, `native/curve/fields/${field.name}.h`)}"`,
    `-DFORMULAS="${join(ROOT, root, 'native/curve/jobs.h')}"`,
    `-DREDUCED=${largest('reduced')}`,
    `-DLOOSE=${largest('loose')}`,
  ];
  const build = { name: `curve-bounds-${field.name}`, compiler: requireTool('clang'), flags: [] };
  const objects = await compile(build, [
    { files: ['test/curve/bounds/bounds.c'], flags },
    { files: ['native/curve/integer.c', 'native/curve/invert.c'] },
  ]);
  const program = await link(build, 'bounds', objects);
  return () => Number(execFileSync(program));
}
