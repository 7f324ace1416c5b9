/** `npx tsx test/curve/agreement.ts [count] [pattern]`: each curve's fields against node:crypto. */
import { whyNot } from '../../scripts/shared/needs.ts';
import { SM2, X25519 } from './curves.ts';

const SLICE = 5000;
const count = Number(process.argv[2] ?? 100_000);
const pattern = new RegExp(process.argv[3] ?? '');

for (const [curve, checks] of Object.entries({ X25519, SM2 })) {
  const { FIELDS, start, agreementCases, failures } = checks;
  let cases: unknown[] | undefined;
  for (const field of FIELDS) {
    const name = `${curve} on ${field.name}`;
    if (!pattern.test(name)) continue;
    const reason = whyNot(field.needs);
    if (reason) {
      console.log(`${name}: not run (${reason})`);
      continue;
    }
    cases ??= agreementCases(count, 'the long run');
    const run = await start(field, '.', 'agreement');
    let wrong = 0;
    for (let i = 0; i < count; i += SLICE) wrong += failures(run, cases.slice(i, i + SLICE)).length;
    console.log(`${name}: ${wrong} of ${count} differ`);
    if (wrong > 0) process.exitCode = 1;
  }
}
