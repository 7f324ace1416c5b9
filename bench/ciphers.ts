/** `npm run bench:ciphers`: every cipher and backend beside its peers. docs/performance.md has the method. */

import { randomBytes } from 'node:crypto';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { measure, timed } from '../cli/measure.ts';
import { VECTOR } from '../scripts/shared/cpu.ts';
import { CIPHERS, type CipherName, loadLibraries } from './ciphers/contenders.ts';
import { table } from './table.ts';

const SIZES = [64, 1024, 16384, 65536] as const;
const [SHORT, RECORD, LONG, CHUNK] = SIZES;
const CLOCK_CYCLES = 30_000;

/** Cipher, bytes, our backend and the peer. */
const RATIOS: [CipherName, number, string, string][] = [
  ['chacha20poly1305', SHORT, VECTOR.name, 'node:crypto'],
  ['gcm', SHORT, VECTOR.name, 'node:crypto'],
  ['chacha20poly1305', RECORD, VECTOR.name, 'node:crypto'],
  ['chacha20poly1305', CHUNK, VECTOR.name, 'node:crypto'],
  ['gcm', CHUNK, VECTOR.name, 'node:crypto'],
  ['sm4gcm', LONG, VECTOR.name, 'node:crypto'],
  ['gcmsiv', SHORT, VECTOR.name, 'noble'],
  ['gcmsiv', LONG, VECTOR.name, 'noble'],
  ['chacha20poly1305', LONG, 'wasm-simd', 'libsodium'],
  ['xsalsa20poly1305', LONG, 'wasm-simd', 'libsodium'],
];

/** Counts the core's real cycles, boost included: each product waits 3 for the one before it. */
function spin(seed: number): number {
  let x = seed;
  for (let cycles = 0; cycles < CLOCK_CYCLES; cycles += 3) x = Math.imul(x, x);
  return x;
}

const { values: flags } = parseArgs({
  options: { filter: { type: 'string', default: '' }, seconds: { type: 'string', default: '40' } },
});
const libraries = await loadLibraries();
const filter = new RegExp(flags.filter, 'i');
const contenders = Object.entries(libraries).flatMap(([library, ciphers]) =>
  Object.entries(ciphers).flatMap(([cipher, encrypt]) =>
    SIZES.map((size) => {
      const message = randomBytes(size);
      return { id: `${library}/${cipher}/${size}`, batch: timed(() => encrypt(message)) };
    }),
  ),
);
const results = await measure(
  [...contenders.filter(({ id }) => filter.test(id)), { id: 'clock', batch: timed(spin) }],
  { seconds: Number(flags.seconds) },
);

const micros = (...id: (string | number)[]): number =>
  results.find((result) => result.id === id.join('/'))?.micros ?? Number.NaN;
const figure = (value: number): string => (Number.isNaN(value) ? '' : value.toFixed(2));
const cyclesPerMicro = CLOCK_CYCLES / micros('clock');

function timesTable(size: number): string {
  const names = Object.keys(libraries);
  const rows = CIPHERS.map((cipher) => [
    cipher,
    ...names.map((name) => figure(micros(name, cipher, size))),
  ]);
  return table(1, [`µs for ${size} bytes`, ...names], rows);
}

function ratiosTable(): string {
  const rows = RATIOS.map(([cipher, size, backend, peer]) => [
    `${cipher} on ${backend} at ${size} bytes, speed over ${peer}`,
    figure(micros(peer, cipher, size) / micros(backend, cipher, size)),
  ]);
  const cycles = (micros(VECTOR.name, 'kuznyechikMgm', LONG) * cyclesPerMicro) / LONG;
  rows.push([`kuznyechikMgm on ${VECTOR.name} at ${LONG} bytes, cycles a byte`, figure(cycles)]);
  return table(
    1,
    ['ratio', 'measured'],
    rows.filter(([, measured]) => measured),
  );
}

const machine = `${cpus()[0]?.model.trim()} at ${figure(cyclesPerMicro / 1000)} GHz, Node ${process.versions.node}`;
console.log([machine, ...SIZES.map(timesTable), ratiosTable()].join('\n\n'));
