/**
 * `npx tsx test/curve/faults.ts [files]`: plants faults in a copy of the source, one at a time, and fails if
 * the checks miss one. In the assembly, it loses each carry in turn.
 */
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { whyNot } from '../../scripts/shared/needs.ts';
import { buildFolder, ROOT } from '../../scripts/shared/paths.ts';
import { firstError } from './arithmetic.ts';
import { buildBounds } from './bounds.ts';
import { SM2, X25519 } from './curves.ts';

/** Clears one flag. The tests' builds keep nothing below the stack pointer. */
const clearing = (bit) => `pushfq; btrq $${bit}, (%%rsp); popfq; `;
const losingCarry = (op) => clearing(0) + op;

/** The field, its check, the file, where a fault goes (every match in turn), and what replaces it. */
const FAULTS = [
  // The first ADCX and ADOX after an XOR have no carry to lose.
  ['adx', 'arithmetic', 'x86/words.h', /(adc|adcx(?! %\[low\], %\[t0| %\[t1)) /g, losingCarry],
  ['adx', 'arithmetic', 'x86/words.h', /adox (?!%\[high\], %\[t1)/g, (op) => clearing(11) + op],
  ['adx', 'arithmetic', 'fields/adx.h', /(adc|sbb) /g, losingCarry],
  ['SM2 adx', 'arithmetic', 'sm2/fields/adx.h', /(adc|sbb|rcr) /g, losingCarry],
  ['SM2 limbs52', 'arithmetic', 'sm2/fields/limbs.h', /ROUNDS \+ LIMBS \? /g, () => '99 ? '],
  ['SM2 limbs52', 'arithmetic', 'sm2/points.h', /reduce_modulo\(out, &PRIME\)/g, () => ''],
  ['SM2 limbs52', 'agreement', 'sm2/multiply.h', /reduce_modulo\(&k, &ORDER\)/g, () => '(void)0'],
  ['c64', 'arithmetic', 'divsteps.h', /round < STEP_ROUNDS/g, () => 'round < 8'],
  ['m4', 'arithmetic', 'm4/products.S', /adcs? (?=r|lr)/g, (op) => `cmn r0, #0; ${op}`],
  [
    'm4',
    'arithmetic',
    'm4/products.S',
    /column (\d+), /g,
    (call, k) => `${k > 1 ? 'cmn r0, #0' : 'mov lr, #0'}; ${call}`,
  ],
  ['m4', 'arithmetic', 'm4/products.S', /add lr, r6/g, () => ''],
  ['c64', 'arithmetic', 'integer.c', /19 \* at_most/g, () => '19 + 0 * at_most'],
  ['c32', 'arithmetic', 'invert.c', /ROUNDS; round/g, () => '17; round'],
  ['c64', 'agreement', 'jobs.h', /replace_infinity\(out\)/g, () => '(void)replace_infinity'],
  ['c64', 'bounds', 'ladder_step.h', /&e, &aa, &bb/g, () => '&e, &aa, &b'],
  ['c64', 'bounds', 'comb.h', /&h, &h, &e/g, () => '&h, &h, &f'],
  ['c64', 'bounds', 'fields/c64.h', /1 << 52/g, () => '1 << 51'],
  ['avx2', 'bounds', 'fields/avx2.h', /i < 6; i/g, () => 'i < 5; i'],
  ['avx2', 'agreement', 'x86/four_ladders.c', /k \+ 3/g, () => 'k + 2'],
  ['c32', 'bounds', 'fields/words32.h', /low_bits\(top, 31\)/g, () => 'top'],
  ['simd128', 'bounds', 'fields/simd128.h', /i < 6; i/g, () => 'i < 5; i'],
  ['simd128', 'bounds', 'fields/simd128.h', /wrap_factor\(i, j\)/g, (weight) => `${weight} * 2`],
];

const root = relative(ROOT, buildFolder('curve-faults'));

/** Each builds, and gives a function that throws or returns something if it sees a fault. */
const CHECKS = {
  async arithmetic(field, { start, arithmeticCases }) {
    const run = await start(field, root, 'faults');
    field.cases ??= arithmeticCases(field);
    return () => firstError(run, field.cases);
  },
  async agreement(field, { start, agreementCases, failures }) {
    const run = await start(field, root, 'faults');
    const jobs = agreementCases(500, 'the quick run');
    return () => failures(run, jobs)[0];
  },
  async bounds(field) {
    const run = await buildBounds(field, root);
    return () => !run();
  },
};

function notices(check) {
  try {
    return Boolean(check());
  } catch {
    return true;
  }
}

for (const folder of ['native', 'wasm'])
  cpSync(join(ROOT, folder), join(ROOT, root, folder), { recursive: true });

for (const [name, check, file, pattern, fault] of FAULTS) {
  if (!file.match(process.argv[2] ?? '')) continue;
  const curve = name.startsWith('SM2') ? SM2 : X25519;
  const field = curve.FIELDS.find((each) => each.name === name.split(' ').at(-1));
  const reason = whyNot(field.needs);
  if (reason) {
    console.log(`${file}: not run (${reason})`);
    continue;
  }
  const path = join(ROOT, root, 'native/curve', file);
  const text = readFileSync(path, 'utf8');
  const places = [...text.matchAll(pattern)];
  if (places.length === 0) throw new Error(`${file} no longer has ${pattern}`);
  if (notices(await CHECKS[check](field, curve)))
    throw new Error(`${check} fails on ${name} with no fault`);
  for (const place of places) {
    const [before, after] = [text.slice(0, place.index), text.slice(place.index + place[0].length)];
    writeFileSync(path, before + fault(...place) + after);
    const caught = notices(await CHECKS[check](field, curve));
    console.log(
      `${file}:${before.split('\n').length} ${place[0]}: ${caught ? `caught by ${check}` : 'MISSED'}`,
    );
    if (!caught) process.exitCode = 1;
  }
  writeFileSync(path, text);
}
