/**
 * `npm run service:soak [-- --handshakes N --sessions N]`: starts the service on loopback and
 * checks its answer to every handshake, one in ten of them malformed. It fails if memory grows.
 */
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { parseArgs } from 'node:util';
import type { Bytes } from 'aigis-kem';
import { aigis768X25519 } from 'aigis-kem/hybrid';
import { integerFlag } from '../../ts/cli/command.ts';
import { acceptReply } from './client.ts';
import type { Memory } from './soak-server.ts';

const CONNECTIONS = 8;
const ROUNDS = 10;
const MIB = 2 ** 20;

/** How to spoil a ciphertext, and the status that must come back. */
const FAULTS: [(cipherText: Bytes) => Bytes, number][] = [
  [(bytes) => bytes.subarray(1), 400],
  [(bytes) => bytes.subarray(0, 0), 400],
  [(bytes) => bytes.fill(0, -32), 400],
  [(bytes) => Uint8Array.of(...bytes, 0), 413],
  // The KEM rejects implicitly: the server answers as usual, with a key that nobody shares.
  [(bytes) => bytes.fill(0, 0, 32), 200],
];

const { values: flags } = parseArgs({
  options: {
    handshakes: { type: 'string', default: '100000' },
    sessions: { type: 'string', default: '10000' },
  },
});
const handshakes = integerFlag('handshakes', flags.handshakes, 100, 10_000_000);
// The table of sessions must be full well before the half of the run that is judged.
const sessions = Math.min(integerFlag('sessions', flags.sessions, 1, 100_000), handshakes >> 2);

const server = fork(new URL('soak-server.ts', import.meta.url), [`${sessions}`], {
  execArgv: [...process.execArgv, '--expose-gc'],
  serialization: 'advanced',
});
const [{ url, publicKey }] = await once(server, 'message');
const recipient = aigis768X25519.preparePublicKey(publicKey);
const agent = new Agent({ keepAlive: true });

async function handshake(index: number): Promise<void> {
  const { cipherText, sharedSecret } = recipient.encapsulate();
  const [spoil, status = 200] = FAULTS[(index / 10) % FAULTS.length] ?? [];
  const sent = request(`${url}handshake`, { method: 'POST', agent });
  const [response] = await once(sent.end(spoil?.(cipherText) ?? cipherText), 'response');
  const reply = await buffer(response);
  if (response.statusCode !== status) {
    throw new Error(`Handshake ${index} got ${response.statusCode}, not ${status}: ${reply}`);
  }
  if (!spoil) acceptReply(sharedSecret, reply);
}

let next = 0;
async function runUntil(end: number): Promise<void> {
  while (next < end) await handshake(next++);
}

const live: number[] = [];
let seconds = 0;
console.log('handshakes  resident MiB  live MiB');
for (let round = 1; round <= ROUNDS; round++) {
  const start = performance.now();
  const end = Math.round((handshakes * round) / ROUNDS);
  await Promise.all(Array.from({ length: CONNECTIONS }, () => runUntil(end)));
  seconds += (performance.now() - start) / 1000;
  server.send('measure');
  const memory: Memory = (await once(server, 'message'))[0];
  live.push(memory.live / MIB);
  const [resident, heap] = [memory.resident, memory.live].map((bytes) => (bytes / MIB).toFixed(1));
  console.log(`${`${next}`.padStart(10)}${resident?.padStart(14)}${heap?.padStart(10)}`);
}
agent.destroy();
server.disconnect();

const growth = (live.at(-1) as number) - (live[ROUNDS / 2 - 1] as number);
console.log(
  `${Math.round(handshakes / seconds)} handshakes a second, over ${CONNECTIONS} connections`,
);
console.log(`Live memory grew by ${growth.toFixed(2)} MiB in the second half; the limit is 1.`);
if (growth > 1) process.exitCode = 1;
