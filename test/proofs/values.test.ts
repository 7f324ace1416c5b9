/** The arithmetic gives the specification's values, for any input. */
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, inject, it } from 'vitest';
import { armTool } from '../../scripts/m4/build.ts';
import { describeWith } from '../../scripts/shared/suite.ts';
import { requireTool } from '../../scripts/shared/tools.ts';
import { execute } from '../native/programs.ts';
import { NATIVE, planted } from './faults.ts';

const UNOPTIMISED = [
  ...['-std=c11', '-O0', '-g0', '-fno-sanitize=all'],
  ...[
    '-U__wasm__',
    '-fno-stack-protector',
    '-femit-all-decls',
    '-Xclang',
    '-disable-llvm-passes',
    '-S',
    '-emit-llvm',
  ],
];

const MODELS = join(import.meta.dirname, 'values/include');

function compiled(native: string, proof, folder: string) {
  const { sources, target = 'x86_64-linux-gnu', flags = [] } = proof;
  const [unit, llvm] = [join(folder, 'unit.c'), join(folder, 'unit.ll')];
  writeFileSync(unit, sources.map((source) => `#include "${join(native, source)}"\n`).join(''));
  execute(requireTool('zig'), [
    'cc',
    '-target',
    target,
    ...UNOPTIMISED,
    `-I${MODELS}`,
    ...flags,
    unit,
    '-o',
    llvm,
  ]);
  return readFileSync(llvm);
}

function assembled(native: string, { assembly }, folder: string) {
  const object = join(folder, 'unit.o');
  armTool('gcc', '-mcpu=cortex-m4', '-mthumb', '-c', join(native, assembly), '-o', object);
  return armTool('objdump', '-d', '--no-show-raw-insn', object);
}

function prove(native: string, proof) {
  const folder = mkdtempSync(join(inject('scratch'), 'proof-'));
  const code = (proof.assembly ? assembled : compiled)(native, proof, folder);
  const script = join(import.meta.dirname, 'values/prove.py');
  return String(execute(requireTool('z3'), ['-B', script, proof.proof], code)).trim();
}

const kernel = (name: string, file: string, ...change: string[]) => ({
  proof: `kernels.${name}`,
  sources: ['portable/ntt.c', 'portable/pack.c', 'portable/sample.c'],
  fault: [`portable/${file}`, ...change],
});

const field = (name: string, ...change: string[]) => ({
  proof: `fields.field.${name}`,
  sources: [`curve/fields/${name}.h`],
  fault: [`curve/fields/${name}.h`, ...change],
});

const PROOFS = [
  kernel('barrett', 'field.h', 'a - Q * (', 'a - (Q - 1) * ('),
  kernel('montgomery', 'field.h', '- 0x8000;', '- 0x7fff;'),
  kernel('compression', 'pack.c', '+ Q / 2', '+ Q / 2 + 1'),
  kernel('decompression', 'pack.c', '* Q + bias', '* Q + (bias & 1023)'),
  kernel('encoding', 'pack.c', 'Q - 1 - value', 'Q - value'),
  kernel('noise', 'sample.c', '& 0x0f', '& 0x07'),
  field('c64', '(i == 0 ? 38 : 2)', '(i == 0 ? 36 : 2)'),
  {
    ...field('c32'),
    fault: ['curve/fields/words32.h', 'low_bits(top, 31) + carry', 'top + carry'],
  },
  { ...field('avx2', 'over, 4)', 'over, 3)'), target: 'wasm32-freestanding' },
  {
    proof: 'fields.umaal',
    assembly: 'curve/m4/products.S',
    fault: ['curve/m4/products.S', 'adc lr, #0', ''],
  },
  field('adx', 'sbb $0, %[t2]; sbb $0, %[t3]', 'sbb $0, %[t2]'),
  { ...field('simd128', 'i < 6; i++) carry', 'i < 5; i++) carry'), target: 'wasm32-freestanding' },
  {
    proof: 'fields.ifma',
    sources: ['curve/ifma/field.h'],
    target: 'wasm32-freestanding',
    flags: ['-include', 'one_lane.h'],
    fault: ['curve/ifma/field.h', '18)) << 10', '18)) << 9'],
  },
  {
    proof: 'fields.canonical',
    sources: ['curve/integer.c'],
    fault: ['curve/integer.c', '>> 31) + 1;', '>> 31);'],
  },
];

describeWith(['zig', 'z3', 'arm-gcc'], 'the values', () => {
  describe.each(PROOFS)('$proof', (proof) => {
    it('are right', () => expect(prove(NATIVE, proof)).toBe('proved'));
    it('are not with a fault', () =>
      expect(prove(planted(proof.fault), proof)).toMatch(/^not proved/));
  });
});
