/**
 * `npm run test:timing [-- --scale N]`: does the time of an operation tell two classes of secret
 * apart? timing.c has the classes and the method. It also runs on a copy of the source with a leak in
 * each operation, and fails unless it sees them all. It takes minutes, so `npm test` leaves it out.
 */
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { CIPHERS, cipherKernels, kemKernels, SCHEME } from '../../scripts/build/backends.ts';
import { buildFolder, ROOT } from '../../scripts/shared/paths.ts';
import { requireTool } from '../../scripts/shared/tools.ts';
import { NATIVE_BACKENDS, nativeChecks } from './programs.ts';

/** By chance, z passes this once in 150,000 rows. */
const THRESHOLD = 4.5;
const { values } = parseArgs({ options: { scale: { type: 'string', default: '1' } } });

const SUBJECTS = ['decapsulation', 'scalar', 'key', 'tag'];
const CIPHER_NAMES = [
  'ChaCha20-Poly1305',
  'XSalsa20-Poly1305',
  'AES-GCM',
  'AES-GCM-SIV',
  'Kuznyechik-MGM',
  'SM4-GCM',
];

/** The name, the subject, the id of its KEM, curve or cipher, and the number of pairs. */
const CASES = [
  ['Aigis-enc-768', 'decapsulation', 1, 100_000],
  ['X25519', 'scalar', 0, 20_000],
  ['SM2', 'scalar', 1, 20_000],
  ['SM4-GCM', 'key', CIPHER_NAMES.indexOf('SM4-GCM'), 100_000],
  // GCM-SIV decrypts under its tag, so a wrong one is compared with a random one, in either class.
  ...CIPHER_NAMES.flatMap((name, id) => (name.endsWith('SIV') ? [] : [[name, 'tag', id, 300_000]])),
];

/** Comparisons that stop early, look-ups that read part of a table, and skips for zeros. */
const LEAKS = [
  ['kem/pke.c', 'i < length; i += 8)', 'i < length && !difference; i += 8)'],
  ['curve/comb.h', 'i < COMB_ENTRIES;', 'i <= index;'],
  // With IFMA, a pair of jobs takes two ladders and no comb.
  ['curve/ifma/two_ladders.c', 'points = step(', 'if (bits[0] & 1) points = step('],
  ['curve/sm2/multiply.h', 'i = 0; i < ENTRIES; i++, place', 'i = index; i < ENTRIES; i++, place'],
  ['ciphers/modes/gcm.c', '  expand_sm4_key(', '  if (key[0]) expand_sm4_key('],
  ['common/secret.h', 'i < length; i++) difference', 'i < length && !difference; i++) difference'],
];

function withLeaks(groups) {
  const folder = buildFolder('leaky');
  cpSync(join(ROOT, 'native'), folder, { recursive: true });
  for (const [file, right, leaky] of LEAKS) {
    const source = readFileSync(join(folder, file), 'utf8');
    if (!source.includes(right)) throw new Error(`${file} no longer has ${right}`);
    writeFileSync(join(folder, file), source.replace(right, leaky));
  }
  const moved = (text) => text.replace(/^(-I)?native/, '$1build/leaky');
  return groups.map(({ files, flags }) => ({ files: files.map(moved), flags: flags?.map(moved) }));
}

const shipped = [SCHEME, ...kemKernels(), CIPHERS, ...cipherKernels()];
const [clean, leaky] = await Promise.all(
  Object.entries({ shipped, leaky: withLeaks(shipped) }).map(([name, groups]) =>
    nativeChecks(
      { name: `timing-${name}`, compiler: requireTool('gcc'), flags: ['-O3', '-fno-math-errno'] },
      [...groups, { files: ['test/native/timing.c'] }],
    ),
  ),
);

const rows = NATIVE_BACKENDS.flatMap((backend) =>
  CASES.map(([name, subject, id, pairs]) => {
    const input = Uint32Array.of(SUBJECTS.indexOf(subject), id, pairs * Number(values.scale));
    const [z, withLeak] = [clean, leaky].map((on) =>
      Number(on(backend)('timing', new Uint8Array(input.buffer))),
    );
    const passed = Math.abs(z) < THRESHOLD && Math.abs(withLeak) > THRESHOLD;
    return { backend, name, subject, z, 'z with a leak': withLeak, passed };
  }),
);
console.table(rows);
process.exitCode = rows.every(({ passed }) => passed) ? 0 : 1;
