/** Sessions, sockets and mutual TLS 1.3 doing the same jobs, with both ends here, on loopback. */
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import net from 'node:net';
import type { Duplex } from 'node:stream';
import tls from 'node:tls';
import { aigis768X25519 as kem } from 'aigis-kem/hybrid';
import { Agent, connect, secure } from 'aigis-kem/net';
import { type InitiateOptions, initiate, type RespondOptions, respond } from 'aigis-kem/session';

/** Connects, sends `message` `count` times, awaits the server's one-byte receipt, and closes. */
export type Channel = (message: Uint8Array, count: number) => Promise<void>;
/** Makes one request on a kept-alive socket, and reads the answer. */
export type Request = () => Promise<unknown>;

export const HOST = '127.0.0.1';
const RECEIPT = Uint8Array.of(1);

/** The server does not keep the process alive. */
export async function listen(server: net.Server): Promise<number> {
  await once(server.listen(0, HOST).unref(), 'listening');
  return (server.address() as net.AddressInfo).port;
}

/** Both sides have a key, as bytes or prepared, and the server admits only the client's. */
export function keys(prepare = true): { client: InitiateOptions; server: RespondOptions } {
  const [server, client] = [kem.keygen(), kem.keygen()];
  const secret = (key: Uint8Array) => (prepare ? kem.prepareSecretKey(key) : key);
  const peerKey = prepare ? kem.preparePublicKey(server.publicKey) : server.publicKey;
  const authorize = (key: Uint8Array): boolean => Buffer.compare(key, client.publicKey) === 0;
  // A long run must outlast a machine that stalls.
  const timeoutMs = 600_000;
  return {
    client: { peerKey, secretKey: secret(client.secretKey), timeoutMs },
    server: { secretKey: secret(server.secretKey), authorize, timeoutMs },
  };
}

export async function sessionChannel(prepare: boolean): Promise<Channel> {
  const { client, server } = keys(prepare);
  const listener = net.createServer(async (socket) => {
    const session = await respond(socket, server);
    while (await session.receive());
    await session.send(RECEIPT);
    await session.end();
  });
  const port = await listen(listener);
  return async (message, count) => {
    const socket = net.connect(port, HOST);
    const closed = once(socket, 'close');
    const session = await initiate(socket, client);
    for (let i = 0; i < count; i++) await session.send(message);
    await session.end();
    if (!(await session.receive())) throw new Error('The session gave no receipt.');
    await closed;
  };
}

function drain(socket: Duplex): void {
  socket.on('data', () => {}).on('end', () => socket.end(RECEIPT));
}

function streamChannel(open: () => Duplex): Channel {
  return async (message, count) => {
    const socket = open();
    await once(socket, 'secureConnect');
    for (let i = 0; i < count; i++) if (!socket.write(message)) await once(socket, 'drain');
    await Promise.all([once(socket.end(), 'data'), once(socket, 'close')]);
  };
}

export async function socketChannel(): Promise<Channel> {
  const { client, server } = keys();
  const port = await listen(secure(net.createServer({ allowHalfOpen: true }, drain), server));
  return streamChannel(() => connect({ port, host: HOST, ...client }));
}

/** A P-256 key and its self-signed certificate, in one text. It needs the openssl command. */
function certificate(name: string): Buffer {
  const args = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout - -subj /CN=${name}`;
  return execFileSync('openssl', args.split(' '), { stdio: 'pipe' });
}

/** Each side parses its certificates once, and no session is resumed. */
function certificates(): { client: tls.ConnectionOptions; server: tls.TlsOptions } {
  const [ours, theirs] = [certificate('client'), certificate('server')];
  const suite = { ciphers: 'TLS_CHACHA20_POLY1305_SHA256', minVersion: 'TLSv1.3' } as const;
  const secureContext = tls.createSecureContext({ ...suite, key: ours, cert: ours, ca: theirs });
  return {
    client: { servername: 'server', secureContext },
    server: { ...suite, key: theirs, cert: theirs, ca: ours, requestCert: true, noDelay: true },
  };
}

export async function tlsChannel(): Promise<Channel> {
  const { client, server } = certificates();
  const port = await listen(tls.createServer({ ...server, allowHalfOpen: true }, drain));
  return streamChannel(() => tls.connect({ port, host: HOST, ...client }).setNoDelay());
}

const answer: http.RequestListener = (_, response) => response.end('{"ok":true}');

function requester(get: typeof http.get, port: number, agent: http.Agent): Request {
  return () =>
    new Promise((resolve, reject) => {
      get({ host: HOST, port, agent }, (response) => response.resume().on('end', resolve)).on(
        'error',
        reject,
      );
    });
}

export async function httpRequest(): Promise<Request> {
  const { client, server } = keys(false);
  const port = await listen(secure(http.createServer(answer), server));
  return requester(http.get, port, new Agent({ ...client, keepAlive: true }));
}

export async function httpsRequest(): Promise<Request> {
  const { client, server } = certificates();
  const port = await listen(https.createServer(server, answer));
  return requester(https.get, port, new https.Agent({ ...client, keepAlive: true }));
}
