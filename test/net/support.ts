/** Servers and clients that the sockets' tests share. */
import { once } from 'node:events';
import http from 'node:http';
import net from 'node:net';
import { Agent, connect, secure } from 'aigis-kem/net';
import { onTestFinished } from 'vitest';
import { INITIATOR, listen, RESPONDER } from '../session/support.ts';

export const host = '127.0.0.1';

export const serve = (server, options = {}) => listen(secure(server, { ...RESPONDER, ...options }));

export function dial(port: number, options = {}) {
  const socket = connect({ host, port, ...INITIATOR, ...options });
  onTestFinished(() => void socket.destroy());
  return socket;
}

export function agentWith(options = {}) {
  const agent = new Agent({ ...INITIATOR, keepAlive: true, ...options });
  onTestFinished(() => agent.destroy());
  return agent;
}

/** The client's socket and the server's. The test's clean-up cuts them, which is no failure. */
export async function socketPair(client = {}, server = {}) {
  const listener = net.createServer({ allowHalfOpen: true });
  const near = dial(await serve(listener, server), { allowHalfOpen: true, ...client });
  const [far] = await once(listener, 'connection');
  onTestFinished(() => void [near, far].map((socket) => socket.on('error', () => {}).destroy()));
  return [near, far];
}

/** Reads to the end, and leaves the other direction open. */
export async function readAll(stream) {
  const chunks = [];
  await once(
    stream.on('data', (chunk) => chunks.push(chunk)),
    'end',
  );
  return Buffer.concat(chunks);
}

export async function get(options) {
  const [response] = await once(http.get({ host, ...options }), 'response');
  return `${await readAll(response)}`;
}
