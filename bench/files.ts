/**
 * Whole runs of `encrypt` and `decrypt`, beside `age` with an X25519 recipient, and the library in
 * Chromium beside `age-encryption`. It needs Linux, and four times the file's size on disk.
 * Usage: npm run bench:files [-- --megabytes 1000 --rounds 3 --only speed|start|page|memory]
 */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';
import { integerFlag, UsageError } from '../cli/command.ts';
import { table } from '../cli/table.ts';
import { launchChromium } from '../scripts/shared/browser.ts';
import { ROOT } from '../scripts/shared/paths.ts';
import { requireTool } from '../scripts/shared/tools.ts';
import type { PageTimes } from './files/page.ts';

const { values: flags } = parseArgs({
  options: {
    megabytes: { type: 'string', default: '1000' },
    rounds: { type: 'string', default: '3' },
    only: { type: 'string' },
  },
});
const megabytes = integerFlag('megabytes', flags.megabytes, 1, 1e6);
const rounds = integerFlag('rounds', flags.rounds, 1, 100);

const OURS = 'node "$ROOT/dist/cli/main.js"';
const API = 'node "$ROOT/bench/files/api.js"';
const folder = mkdtempSync(join(tmpdir(), 'aigis-bench-'));

// Reading extra certificates would triple Node's start, and so hide the command's own.
const env = { ...process.env, ROOT, NODE_EXTRA_CA_CERTS: '' };

/** Gives its milliseconds. */
function shell(script: string): number {
  const options = { cwd: folder, env, stdio: 'pipe' } as const;
  const start = performance.now();
  execFileSync('bash', ['-o', 'pipefail', '-ec', script], options);
  return performance.now() - start;
}

/** The least time of each script, from runs that take turns. */
function compare(name: string, scripts: [string, string], runs = rounds): (string | number)[] {
  const times = Array.from({ length: runs }, () =>
    scripts.map((script) => {
      rmSync(join(folder, 'out'), { force: true });
      return shell(script);
    }),
  );
  const [ours = 0, theirs = 0] = [0, 1].map((i) => Math.min(...times.map((row) => row[i] ?? 0)));
  return [name, Math.round(ours), Math.round(theirs), (ours / theirs).toFixed(2)];
}

function speed(): string {
  requireTool('age');
  shell(`age-keygen -o age.key; age-keygen -y age.key > age.pub
    head -c ${megabytes}000000 /dev/zero > plain
    ${OURS} encrypt -r pub -i plain -o ours; age -R age.pub -o theirs plain
    ${OURS} decrypt -k key -i ours | cmp - plain; sync plain theirs`);
  const steps = [
    ['encrypt', '-r pub', 'plain', '-R age.pub', 'plain'],
    ['decrypt', '-k key', 'ours', '-d -i age.key', 'theirs'],
  ];
  const rows = steps.flatMap(([step, key, file, ageKey, ageFile]) => {
    const [ours, theirs] = [`${OURS} ${step} ${key}`, `age ${ageKey}`];
    return [
      compare(`${step} a file`, [
        `${ours} -i ${file} > /dev/null`,
        `${theirs} ${ageFile} > /dev/null`,
      ]),
      // Our --out waits for the disk, so age's is made to. That is slow, and runs once.
      compare(
        '  onto the disk',
        [`${ours} -i ${file} -o out`, `${theirs} -o out ${ageFile}; sync out`],
        1,
      ),
      compare('  between pipes', [
        `cat ${file} | ${ours} | cat > /dev/null`,
        `cat ${ageFile} | ${theirs} | cat > /dev/null`,
      ]),
    ];
  });
  return table([[`${megabytes} MB`, 'ms', 'age, ms', 'over age'], ...rows]);
}

function start(): string {
  shell('printf x > byte');
  const row = compare('encrypt', [`${OURS} encrypt -r pub -i byte`, 'node -e 0'], 5 * rounds);
  return table([['one byte', 'ms', 'node -e 0, ms', 'over Node'], row]);
}

async function page(): Promise<string> {
  const size = Math.ceil(megabytes / 20);
  const entryPoints = [join(ROOT, 'bench/files/page.ts')];
  const { outputFiles } = await build({ entryPoints, bundle: true, write: false });
  const browser = await launchChromium();
  try {
    const tab = await browser.newPage();
    await tab.addScriptTag({ content: outputFiles[0]?.text });
    const times: PageTimes = await tab.evaluate(`measure(${size}, ${rounds})`);
    const rows = Object.entries(times).map(([step, [ours, theirs]]) => [
      step,
      ...[ours, theirs].map((ms) => Math.round((1000 * size) / ms)),
      (theirs / ours).toFixed(1),
    ]);
    return table([['in Chromium', 'MB/s', 'age-encryption', 'times as fast'], ...rows]);
  } finally {
    await browser.close();
  }
}

function memory(): string {
  const size = 3 * megabytes;
  const report = `process.on('exit', () => require('fs').writeFileSync(process.env.PEAK, String(process.resourceUsage().maxRSS)))`;
  writeFileSync(join(folder, 'peak.cjs'), report);
  const rows = [
    ['the command', `${OURS} encrypt -r pub -i sparse`, `${OURS} decrypt -k key`],
    ['the library', `${API} encrypt pub sparse`, `${API} decrypt key`],
  ].map(([name = '', encrypt, decrypt]) => {
    shell(`truncate -s ${size}MB sparse; export NODE_OPTIONS='-r ./peak.cjs'
      PEAK=encrypt ${encrypt} | PEAK=decrypt ${decrypt} | cmp - sparse`);
    const peak = (step: string): number => Number(readFileSync(join(folder, step), 'utf8'));
    return [name, ...['encrypt', 'decrypt'].map((step) => Math.round((1024 * peak(step)) / 1e6))];
  });
  return table([[`peak MB, for ${size} MB`, 'encrypt', 'decrypt'], ...rows]);
}

try {
  const parts = [speed, start, page, memory].filter(({ name }) => name === (flags.only ?? name));
  if (parts.length === 0) throw new UsageError('--only takes speed, start, page or memory.');
  shell(`${OURS} keygen --out key --public-out pub`);
  for (const part of parts) console.log(`${await part()}\n`);
} finally {
  rmSync(folder, { recursive: true });
}
