/** `npm run bench:kernels [-- --compiler clang] [-- --json]`: cycles in C, on an x86-64 with AVX2. */
import { execFileSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import { avx2, compile, link, portable, scheme } from '../scripts/native.ts';
import { KEM_TABLE } from '../ts/table.ts';

const { values } = parseArgs({
  options: { compiler: { type: 'string', default: 'cc' }, json: { type: 'boolean' } },
});

const build = { name: 'bench-kernels', compiler: values.compiler, flags: ['-O3'] };
const objects = await compile(build, [
  scheme(),
  portable(),
  avx2(),
  { files: ['bench/kernels.c'] },
]);
const program = await link(build, 'kernels', objects);
const names = KEM_TABLE.map(({ name }) => name);
const lines = execFileSync(program, names, { encoding: 'utf8' }).trim().split('\n');

const cycles = Object.fromEntries(
  lines
    .map((line) => line.split('\t'))
    .map(([name, vector, plain]) => [name, { avx2: Number(vector), portable: Number(plain) }]),
);
if (values.json) console.log(JSON.stringify(cycles, null, 2));
else console.table(cycles);
