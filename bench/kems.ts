/** `npm run bench`: every KEM and backend beside its peers. bench/README.md has the method. */
import { writeFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { parseArgs } from 'node:util';
import type { Case } from './kems/cases.ts';
import { drawChart } from './kems/chart.ts';
import { type Source, startPeer } from './kems/peer.ts';
import { measureMemory, probes } from './kems/probes.ts';
import { ratiosOf } from './kems/ratios.ts';
import { formatReport, type Report } from './kems/report.ts';
import { isSlow, runCases } from './kems/run.ts';
import {
  startAvx2Alone,
  startBackends,
  startBaseline,
  startJavaScriptPeers,
  startNativePeers,
} from './kems/sources.ts';

const USAGE = `Usage: npm run bench -- [options]

  --filter REGEX   time only the cases whose library/KEM/operation matches, ignoring case
  --headline       time only the chart's cases and the headline ratios
  --slow           let --filter match workers and the large batches too
  --seconds N      how long the interleaved part lasts (default 15)
  --list           print every case, and time none
  --json           print JSON, not tables
  --chart FILE     also draw the exchanges as SVG
  --chromium       add this package, noble, liboqs-js and WebCrypto in Chromium
  --native         add aws-lc-rs, libcrux and Node 24 (needs cargo; installs them)
  --baseline DIR   add another built copy of this package, such as the last release
  --peer PROGRAM   add a program that speaks the protocol of bench/README.md; may be repeated`;

const OPTIONS = {
  filter: { type: 'string' },
  headline: { type: 'boolean' },
  slow: { type: 'boolean' },
  seconds: { type: 'string', default: '15' },
  list: { type: 'boolean' },
  json: { type: 'boolean' },
  chart: { type: 'string' },
  chromium: { type: 'boolean' },
  native: { type: 'boolean' },
  baseline: { type: 'string' },
  peer: { type: 'string', multiple: true },
  help: { type: 'boolean', short: 'h' },
} as const;

/** What the chart and the headline ratios need. */
const HEADLINE = [
  '^(avx2(-alone)?|baseline|(chromium:)?wasm-simd|PQMagic)/Aigis-enc-2/exchange$',
  '^(avx2|baseline)/Aigis-enc-2-SM3/exchange$',
  '^avx2(-alone)?/Aigis-enc-2/exchange-into$',
  '^avx2/Aigis-enc-2/\\w+Many:1000$',
  '^(avx2|wasm-simd)/(Aigis-enc-3/exchange|Aigis-enc-2/(exchange-drawn|first-result))$',
  '^(?!portable|chromium:noble).*/(Aigis768-X25519|X25519|X-Wing)/exchange-drawn$',
  '^(?!chromium:noble).*/(ML-KEM-768|X-Wing)/exchange$',
  '^(?!.*noble).*/ML-KEM-768/exchange-drawn$',
].join('|');

/** Every exchange with given seeds, and what else the ratios and the chart need. */
const USUAL = [
  HEADLINE,
  '/exchange$',
  '/(ML-KEM-768|X25519)/',
  'wasm-simd/Aigis-enc-2/(exchange-drawn|keygen|..capsulate|first-result)$',
  '^avx2/Aigis-enc-2/',
].join('|');

function choose(cases: Case[], filter: RegExp, withSlow: boolean): Case[] {
  const matching = cases.filter(({ id }) => filter.test(id));
  if (matching.length === 0) throw new Error(`No case matches ${filter}. --list names them all.`);
  const chosen = matching.filter(({ id }) => withSlow || !isSlow(id));
  if (chosen.length === 0) throw new Error(`Only slow cases match ${filter}. Add --slow.`);
  return chosen;
}

async function benchmark(cases: Case[], seconds: number): Promise<Report> {
  const results = await runCases(cases, seconds);
  const memory = measureMemory(cases.map(({ id }) => id));
  const cpu = cpus()[0]?.model.trim() ?? 'unknown CPU';
  const machine = { cpu, cores: availableParallelism(), node: process.versions.node };
  return { machine, seconds, results, memory, ratios: ratiosOf(results, memory) };
}

/** Adds to `sources` as it starts them, so that the caller can close them after a failure too. */
async function main(sources: Source[]): Promise<string> {
  const { values: flags } = parseArgs({ options: OPTIONS });
  if (flags.help) return USAGE;
  if (flags.headline && flags.filter) throw new Error('Give --headline or --filter, not both');
  const filter = new RegExp(flags.filter ?? (flags.headline ? HEADLINE : USUAL), 'i');
  const seconds = Number(flags.seconds);
  if (!(seconds > 0 && seconds <= 3600))
    throw new Error('--seconds takes a number above 0, up to 3600');

  for (const [backend, source] of await startBackends()) {
    sources.push(source, ...probes(backend));
    if (backend === 'avx2') sources.push(await startAvx2Alone());
  }
  sources.push(...(await startJavaScriptPeers()));
  if (flags.baseline) sources.push(await startBaseline(flags.baseline));
  if (flags.native) sources.push(...(await startNativePeers()));
  for (const command of flags.peer ?? []) sources.push(await startPeer(command));
  if (flags.chromium) sources.push(await (await import('./kems/chromium.ts')).startChromium());
  const cases = sources.flatMap((source) => source.cases);
  if (flags.list) return cases.map(({ id }) => id).join('\n');

  const report = await benchmark(choose(cases, filter, flags.slow ?? !flags.filter), seconds);
  if (flags.chart) writeFileSync(flags.chart, drawChart(report));
  return flags.json ? JSON.stringify(report, null, 2) : formatReport(report);
}

const sources: Source[] = [];
try {
  console.log(await main(sources));
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
} finally {
  await Promise.all(sources.map((source) => source.close()));
}
