/** `npm run bench:kernels [-- --json]`: cycles in C, on an x86-64 with AVX2. `CC` picks the compiler. */
import { execFileSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import { kemKernels, SCHEME } from '../scripts/build/backends.ts';
import { compile, link } from '../scripts/build/native.ts';

const COLUMNS = ['portable', 'avx2', 'with AVX-512', 'with 512-bit lanes'];
const PASSES = 10;
const { values } = parseArgs({ options: { json: { type: 'boolean' } } });

const build = { name: 'bench-kernels', compiler: process.env.CC ?? 'cc', flags: ['-O3'] };
const sources = [SCHEME, ...kemKernels(), { files: ['bench/kernels.c'] }];
const program = await link(build, 'kernels', await compile(build, sources));

// A busy neighbour can outlast all of one row's batches, so each figure is its least of many passes.
const cycles: Record<string, Record<string, number>> = {};
for (let pass = 0; pass < PASSES; pass++) {
  for (const line of execFileSync(program, { encoding: 'utf8' }).trim().split('\n')) {
    const [name = '', ...figures] = line.split('\t');
    const row = cycles[name] ?? {};
    for (const [i, column] of COLUMNS.slice(0, figures.length).entries()) {
      row[column] = Math.min(Number(figures[i]), row[column] ?? Number.POSITIVE_INFINITY);
    }
    cycles[name] = row;
  }
}
if (values.json) console.log(JSON.stringify(cycles, null, 2));
else console.table(cycles);
