/** Runs Frama-C's Eva on a harness in safety/. */
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { requireTool } from '../../scripts/shared/tools.ts';

const OPTIONS = [
  ...['-machdep', 'gcc_x86_64', '-c11', '-eva', '-eva-no-show-progress', '-eva-no-results'],
  // The sources' only assembly is empty, a barrier to the optimiser.
  '-no-asm-contracts',
  // C promotes an int16, so its overflow shows only when the result is narrowed.
  '-warn-signed-downcast',
  ...['-eva-no-alloc-returns-null', '-eva-alloc-builtin', 'fresh', '-eva-stop-at-nth-alarm', '1'],
  '-eva-msg-key=-initial-state,-final-states',
];

/** Syntax that this Frama-C does not read, and that has no effect when the program runs. */
const IGNORED = "'-D_Alignas(n)=' '-D_Static_assert(...)='";

/** Eva is a seventh faster when OCaml collects its garbage less often. */
const env = { ...process.env, OCAMLRUNPARAM: 's=4M,o=200' };

/** Gives 'proved', or else the first alarm. `sources` are in `native`, beside those it includes. */
export function eva(native: string, { harness, main, sources = [], options }) {
  const args = [
    ...OPTIONS,
    ...options,
    `-cpp-extra-args=-I'${native}' ${IGNORED}`,
    ...sources.map((source) => join(native, source)),
    ...[join(import.meta.dirname, 'safety', `${harness}.c`), '-main', main],
  ];
  const report = String(spawnSync(requireTool('frama-c'), args, { env }).stdout);
  const alarm = report.match(/^\[eva:alarm\].*\n.*/m);
  if (alarm) return `alarm: ${alarm[0]}`;
  return report.includes(' 0 alarms generated') ? 'proved' : report;
}
