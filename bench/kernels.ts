/** `npm run bench:kernels [-- --json]`: cycles in C, on an x86-64 with AVX2. `CC` picks the compiler. */
import { execFileSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import { avx2, avx512, compile, link, portable, scheme } from '../scripts/native.ts';

const COLUMNS = ['portable', 'avx2', 'with AVX-512'];
const { values } = parseArgs({ options: { json: { type: 'boolean' } } });

const build = { name: 'bench-kernels', compiler: process.env.CC ?? 'cc', flags: ['-O3'] };
const sources = [scheme(), portable(), avx2(), avx512(), { files: ['bench/kernels.c'] }];
const program = await link(build, 'kernels', await compile(build, sources));
const lines = execFileSync(program, { encoding: 'utf8' }).trim().split('\n');

const cycles = Object.fromEntries(
  lines
    .map((line) => line.split('\t'))
    .map(([name, ...figures]) => [
      name,
      Object.fromEntries(figures.map((figure, i) => [COLUMNS[i], Number(figure)])),
    ]),
);
if (values.json) console.log(JSON.stringify(cycles, null, 2));
else console.table(cycles);
