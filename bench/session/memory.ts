/**
 * `npm run bench:session-memory [-- --only NAME]`: 100,000 connections, one in ten dropped by the
 * peer, and 5 GB sent to a slow reader, as sessions and as sockets. Both ends are in this process,
 * and it fails if memory grows. Then it weighs idle strangers.
 */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import net from 'node:net';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { connect, secure } from 'aigis-kem/net';
import { type AigisError, initiate, respond } from 'aigis-kem/session';
import { HOST, keys, listen } from './channels.ts';

const CONNECTIONS = 100_000;
const STRANGERS = 5000;
const MESSAGES = 5000;
const MESSAGE_BYTES = 1e6;
const STEPS = 10;
const MIB = 2 ** 20;

const { values: flags } = parseArgs({ options: { only: { type: 'string', default: '' } } });
const { client, server: responder } = keys();

/** Prints a line, and gives the heap and its buffers in MiB, after a collection. */
function report(done: string): number {
  if (!globalThis.gc) throw new Error('This needs --expose-gc.');
  const resident = process.memoryUsage.rss() / MIB;
  // The first collection only queues buffers to be freed.
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  const live = (heapUsed + external) / MIB;
  console.log(`${done}: ${resident.toFixed(1)} MiB resident, ${live.toFixed(1)} live`);
  return live;
}

/** The first step fills caches, so growth counts from the second. */
function judge([, second = 0, ...rest]: number[], limit: number): void {
  const growth = Math.max(...rest) - second;
  console.log(`Live memory grew by at most ${growth.toFixed(2)} MiB; the limit is ${limit}.\n`);
  if (growth > limit) process.exitCode = 1;
}

/** A drop comes in turn during the handshake, by a reset, and by a close with no end. */
async function visit(port: number, index: number): Promise<void> {
  const socket = net.connect(port, HOST);
  const closed = new Promise((resolve) => socket.on('close', resolve));
  const drop = index % 10 === 0 ? (index / 10) % 3 : undefined;
  if (drop === 0) {
    socket.once('data', () => socket.destroy());
    await initiate(socket, client).then((session) => session.destroy(), String);
  } else {
    const session = await initiate(socket, client);
    await session.send(new Uint8Array(100));
    await session.receive();
    if (drop === 1) socket.resetAndDestroy();
    else if (drop === 2) session.destroy();
    else await session.end();
  }
  await closed;
}

/** As `visit`, but that clients who end cleanly come as sockets. */
async function visitAsSocket(port: number, index: number): Promise<void> {
  if (index % 10 === 0) return visit(port, index);
  await once(
    connect({ port, host: HOST, ...client })
      .end(new Uint8Array(100))
      .resume(),
    'close',
  );
}

type Failed = (error: AigisError) => void;

function sessionEcho(failed: Failed): net.Server {
  async function echo(socket: net.Socket): Promise<void> {
    const session = await respond(socket, responder);
    for await (const message of session) await session.send(message);
    await session.end();
  }
  return net.createServer((socket) => echo(socket).catch(failed));
}

function socketEcho(failed: Failed): net.Server {
  const server = net.createServer((socket) => socket.on('error', failed).pipe(socket));
  return secure(server, responder).on('handshakeError', failed);
}

async function many(serve: typeof socketEcho, call: typeof visit): Promise<void> {
  let failures = 0;
  const server = serve(() => failures++);
  const port = await listen(server);
  const readings: number[] = [];
  for (let next = 0; next < CONNECTIONS; ) {
    const last = next + CONNECTIONS / STEPS;
    const caller = async (): Promise<void> => {
      while (next < last) await call(port, next++);
    };
    await Promise.all(Array.from({ length: 8 }, caller));
    readings.push(report(`${next} connections`));
  }
  await once(server.close().ref(), 'close');
  await sleep(0);
  if (failures !== CONNECTIONS / 10) throw new Error(`${failures} failed, and not one in ten.`);
  judge(readings, 1);
}

function* messages(): Generator<Uint8Array> {
  const message = new Uint8Array(MESSAGE_BYTES);
  for (let i = 0; i < MESSAGES; i++) yield message;
}

/** It rests for 5 ms after each megabyte. */
async function readSlowly(source: AsyncIterable<Uint8Array>): Promise<void> {
  const readings: number[] = [];
  let [bytes, count] = [0, 0];
  for await (const { length } of source) {
    for (bytes += length; bytes >= MESSAGE_BYTES; bytes -= MESSAGE_BYTES) {
      await sleep(5);
      if (++count % (MESSAGES / STEPS) === 0) readings.push(report(`${count / 1000} GB`));
    }
  }
  // A reading may or may not catch a message on its way, at each end.
  judge(readings, 4);
}

async function slowSession(): Promise<void> {
  const server = net.createServer(async (socket) => {
    const session = await respond(socket, responder);
    for (const message of messages()) await session.send(message);
    await session.end();
  });
  const session = await initiate(net.connect(await listen(server), HOST), client);
  await readSlowly(session);
  await session.end();
}

async function slowSocket(): Promise<void> {
  const server = secure(
    net.createServer((socket) => pipeline(messages(), socket)),
    responder,
  );
  await readSlowly(connect({ port: await listen(server), host: HOST, ...client }));
}

/** They are in another process, so that only the server's memory counts. */
async function strangers(): Promise<void> {
  const server = secure(net.createServer(), responder);
  let dropped = 0;
  server.on('handshakeError', () => dropped++);
  const program = `for (let i = 0; i < ${STRANGERS}; i++) {
    await events.once(net.connect(${await listen(server)}, '${HOST}'), 'connect');
  }`;
  const before = report('no strangers');
  const child = spawn(process.execPath, ['-e', `(async () => { ${program} })()`], {
    stdio: 'inherit',
  });
  while (dropped < STRANGERS - 1024 && child.exitCode === null) await sleep(50);
  console.log(`They hold ${(report(`${STRANGERS} strangers`) - before).toFixed(1)} MiB.`);
  server.close();
}

for (const [name, run] of Object.entries({
  strangers,
  sessions: () => many(sessionEcho, visit),
  sockets: () => many(socketEcho, visitAsSocket),
  'slow session': slowSession,
  'slow socket': slowSocket,
})) {
  if (!name.includes(flags.only)) continue;
  console.log(`# ${name}`);
  await run();
}
