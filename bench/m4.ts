/** Estimated cycles, stack and code size on a Cortex-M4, beside the portable C on the same core. */
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { PORTABLE, SCHEME } from '../scripts/build/backends.ts';
import { buildLibrary, codeBytes, linkAlone, linkingOnly } from '../scripts/m4/build.ts';
import { type Call, Exchange, HybridExchange } from '../scripts/m4/calls.ts';
import { type Estimate, estimate } from '../scripts/m4/estimate.ts';
import { BOARD_HYBRIDS } from '../scripts/m4/rows.ts';
import { buildFolder } from '../scripts/shared/paths.ts';
import { KEM_TABLE } from '../ts/kem/table.ts';
import { type Cost, sessionCosts, sessionMemory } from './m4session.ts';

const { json, profile } = parseArgs({
  options: { json: { type: 'boolean' }, profile: { type: 'boolean' } },
}).values;

const OPERATIONS = ['keygen', 'encapsulate', 'decapsulate'] as const;
type Costs = Record<(typeof OPERATIONS)[number], Estimate>;

interface Subject {
  name: string;
  exchange: Exchange | HybridExchange;
  seedBytes: number;
  coinsBytes: number;
}

const KEMS: Subject[] = KEM_TABLE.map((kem) => ({
  name: kem.name,
  exchange: new Exchange(kem),
  seedBytes: 64,
  coinsBytes: 32,
}));
const HYBRIDS = BOARD_HYBRIDS.map(({ name }) => ({
  name,
  exchange: new HybridExchange(name),
  seedBytes: 32,
  coinsBytes: 64,
}));

const fixed = (label: string, outputLength: number): Buffer =>
  createHash('shake128', { outputLength }).update(label).digest();

/** One exchange with each subject, by its name. */
function measure(elf: string, subjects: Subject[]): Record<string, Costs> {
  const each = (call: (subject: Subject) => Call): Estimate[] => estimate(elf, subjects.map(call));
  const keygen = each(({ exchange, seedBytes }) => exchange.keygen(fixed('seed', seedBytes)));
  const encapsulate = each(({ exchange, coinsBytes }) =>
    exchange.encapsulate(fixed('coins', coinsBytes)),
  );
  const decapsulate = each(({ exchange }) => exchange.decapsulate());
  const rows = subjects.map(({ name, exchange }, i) => {
    if (Buffer.compare(exchange.sent, exchange.received))
      throw new Error(`The secrets of ${name} differ`);
    return [name, { keygen: keygen[i], encapsulate: encapsulate[i], decapsulate: decapsulate[i] }];
  });
  return Object.fromEntries(rows);
}

const figure = (value: number, width = 0): string => value.toLocaleString('en').padStart(width);
const cells = ({ cycles, stack }: Cost): string => figure(cycles, 14) + figure(stack, 8);
const heads = (...names: string[]): string =>
  names.map((name) => `${name.padStart(14)}   stack`).join('');

function printTable(title: string, elf: string, all: Record<string, Costs>): void {
  console.log(`\n${title}: ${figure(codeBytes(elf))} bytes of code and tables`);
  console.log(''.padEnd(20) + heads(...OPERATIONS) + 'exchange'.padStart(12));
  for (const [name, costs] of Object.entries(all)) {
    const steps = OPERATIONS.map((operation) => costs[operation]);
    const exchange = steps.reduce((sum, { cycles }) => sum + cycles, 0);
    console.log(name.padEnd(20) + steps.map(cells).join('') + figure(exchange, 12));
  }
}

function printProfiles(all: Record<string, Costs>): void {
  for (const [name, costs] of Object.entries(all)) {
    for (const operation of OPERATIONS) {
      console.log(`\n${name}, ${operation}`);
      const functions = Object.entries(costs[operation].profile).sort((a, b) => b[1] - a[1]);
      for (const [where, cycles] of functions) console.log(`${figure(cycles, 10)}  ${where}`);
    }
  }
}

const folder = buildFolder('bench-m4');
const library = buildLibrary(folder);
const link = (name: string, prefix: string, ...inputs: string[]): string =>
  linkAlone(
    join(folder, `${name}.elf`),
    OPERATIONS.map((operation) => prefix + operation),
    ...inputs,
  );
const kemsElf = link('kems', 'aigis_', library);
const kems = measure(kemsElf, KEMS);
const hybrids = HYBRIDS.map((subject) => {
  const elf = link(subject.name, subject.exchange.prefix, library);
  return { name: subject.name, elf, costs: measure(elf, [subject]) };
});
const all: Record<string, Costs> = Object.assign({}, kems, ...hybrids.map(({ costs }) => costs));

if (profile) {
  printProfiles(all);
} else {
  const session = sessionCosts(folder, library);
  const memory = sessionMemory(folder, library, session);
  if (json) {
    const costOnly = (_: string, value: Cost): Cost =>
      value.cycles ? { cycles: value.cycles, stack: value.stack } : value;
    console.log(JSON.stringify({ ...all, session: { ...session, memory } }, costOnly, 2));
  } else {
    console.log('Cycles are estimates for zero wait states, from an emulator. Stack is in bytes.');
    printTable('The ten KEMs', kemsElf, kems);
    const alone = link('alone', 'aigis_', ...linkingOnly('AIGIS_ENC_768'), library);
    console.log(`With Aigis-enc-768 alone: ${figure(codeBytes(alone))} bytes`);
    for (const { name, elf, costs } of hybrids) printTable(name, elf, costs);
    console.log(
      `\nSessions: ${figure(memory.flash)} bytes of code and tables, or ${figure(memory.flashOfOneKem)} with Aigis768-X25519 alone`,
    );
    console.log(''.padEnd(32) + heads('cycles'));
    for (const [row, cost] of Object.entries(session)) console.log(row.padEnd(32) + cells(cost));
    console.log(
      `One session takes ${figure(memory.ram)} bytes of RAM, with its buffers, prepared key and stack.`,
    );
    const plain = link(
      'portable',
      'aigis_',
      'scripts/m4/portable.c',
      ...SCHEME.files,
      ...PORTABLE.files,
    );
    printTable('The ten KEMs in portable C', plain, measure(plain, KEMS));
  }
}
