/**
 * `npm run bench:session [-- --rounds N --only PATTERN]`: sessions and sockets against TLS 1.3, by
 * the CPU time of both ends.
 */
import { parseArgs } from 'node:util';
import { backend } from 'aigis-kem';
import { median } from '../cli/measure.ts';
import {
  type Channel,
  httpRequest,
  httpsRequest,
  type Request,
  sessionChannel,
  socketChannel,
  tlsChannel,
} from './session/channels.ts';
import { table } from './table.ts';

const { values: flags } = parseArgs({
  options: { rounds: { type: 'string', default: '9' }, only: { type: 'string', default: '' } },
});
const ROUNDS = Number(flags.rounds);
const MIB = 2 ** 20;
const rows: string[][] = [];

/** Does a batch of work, and gives how much. */
type Job = () => Promise<number>;

function connections(channel: Channel, count: number): Job {
  const message = new Uint8Array(32);
  return async () => {
    for (let i = 0; i < count; i++) await channel(message, 1);
    return count;
  };
}

function megabytes(channel: Channel, messageBytes: number): Job {
  const message = new Uint8Array(messageBytes).fill(1);
  const count = Math.min((32 * MIB) / messageBytes, 8192);
  return () => channel(message, count).then(() => (count * messageBytes) / 1e6);
}

function requests(request: Request, count = 500): Job {
  return async () => {
    for (let i = 0; i < count; i++) await request();
    return count;
  };
}

/** Work for each second of CPU, in every thread and the kernel. */
async function rate(job: Job): Promise<number> {
  const start = process.cpuUsage();
  const work = await job();
  const { user, system } = process.cpuUsage(start);
  return (1e6 * work) / (user + system);
}

/**
 * The two take turns, so that the machine's noise falls on both. The first rounds do not count,
 * since the optimizing compiler's threads take a third of their CPU time.
 */
async function compare(name: string, ours: Job, theirs: Job, warmUps: number): Promise<void> {
  if (!new RegExp(flags.only).test(name)) return;
  const rates: [number[], number[]] = [[], []];
  for (let i = 0; i < warmUps; i++) await ours().then(theirs);
  for (let i = 0; i < ROUNDS; i++) {
    rates[0].push(await rate(ours));
    rates[1].push(await rate(theirs));
  }
  const ratio = median(rates[0].map((session, i) => session / (rates[1][i] ?? 0)));
  const [session = 0, tls = 0] = rates.map(median);
  rows.push([name, session.toFixed(0), tls.toFixed(0), ratio.toFixed(2)]);
}

const [sessions, plain] = [await sessionChannel(true), await sessionChannel(false)];
const [sockets, tls] = [await socketChannel(), await tlsChannel()];
for (const [name, channel, warmUps] of [
  ['sessions, prepared keys', sessions, 12],
  ['sessions, keys as bytes', plain, 2],
  ['sockets, prepared keys', sockets, 4],
] as const) {
  await compare(`connections as ${name}`, connections(channel, 200), connections(tls, 25), warmUps);
}
for (const [name, channel] of Object.entries({ sessions, sockets })) {
  for (const kib of [1, 16, 64, 1024]) {
    const [ours, theirs] = [megabytes(channel, 1024 * kib), megabytes(tls, 1024 * kib)];
    await compare(`MB as ${name}, in writes of ${kib} KiB`, ours, theirs, 6);
  }
}
const [ours, theirs] = [requests(await httpRequest()), requests(await httpsRequest())];
await compare('HTTP requests, kept alive', ours, theirs, 12);
console.log(`Medians of ${ROUNDS} rounds on ${backend().name}, Node ${process.versions.node}\n`);
console.log(table(1, ['for each second of CPU', 'aigis-kem', 'TLS 1.3', 'ratio'], rows));
