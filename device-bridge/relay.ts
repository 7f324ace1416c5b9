/** A WebSocket relay, for browsers without Web Serial. It passes bytes, and reads none of them. */
import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { AigisError } from '../ts/shared/errors.ts';
import { checkInteger } from '../ts/shared/integer.ts';
import { checkOptions } from '../ts/shared/options.ts';
import { checkBaudRate, copyStrings } from './options.ts';
import { SharedPort } from './relay-port.ts';
import { checkPath, serialTransport } from './serial.ts';
import { detailOf, LOCAL_ORIGIN, unavailable } from './transport.ts';

export interface RelayOptions {
  /** The serial port. It is open only while a page is connected. */
  readonly path: string;
  readonly baudRate?: number;
  /** The TCP port, on 127.0.0.1. If it is left out, any free one. */
  readonly listen?: number;
  /** The origins whose pages may connect, besides localhost's. */
  readonly origins?: readonly string[];
}

export interface Relay {
  /** For `connect({ url })`. It holds a token: whoever has it can use the device. */
  readonly url: string;
  readonly close: () => Promise<void>;
}

const MAX_MESSAGE_BYTES = 65_536;

function originOf(text: string): string {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return new URL(text).origin;
  const message = `An origin looks like https://example.com, not "${text}".`;
  throw new AigisError('INVALID_ARGUMENT', message);
}

/** Every browser sends an Origin. Any other program could forge one, so it needs only the token. */
function admits({ url = '', headers }: IncomingMessage, token: string, origins: string[]): boolean {
  const { origin } = headers;
  if (origin !== undefined && !LOCAL_ORIGIN.test(origin) && !origins.includes(origin)) return false;
  const given = Buffer.from(new URLSearchParams(url.split('?')[1]).get('token') ?? '');
  return given.length === token.length && timingSafeEqual(given, Buffer.from(token));
}

export async function startRelay(options: RelayOptions): Promise<Relay> {
  checkOptions(options, ['path', 'baudRate', 'listen', 'origins']);
  const path = checkPath(options?.path);
  const serial = new SharedPort(serialTransport(path, checkBaudRate(options.baudRate)));
  const port = checkInteger('listen', options.listen ?? 0, 0, 65_535);
  const origins = copyStrings('origins', options.origins).map(originOf);
  const token = randomBytes(16).toString('hex');

  const { WebSocketServer } = await import('ws');
  const http = createServer((_, response) => response.writeHead(426).end());
  const server = new WebSocketServer({
    server: http,
    maxPayload: MAX_MESSAGE_BYTES,
    verifyClient: ({ req }, answer) => answer(admits(req, token, origins), 403),
  });
  server.on('connection', (page) => serial.offer(page));
  try {
    http.listen(port, '127.0.0.1');
    await once(server, 'listening');
  } catch (cause) {
    throw unavailable(`The relay cannot listen (${detailOf(cause)}). Choose another port.`, cause);
  }

  const bound = http.address() as AddressInfo;
  return {
    url: `ws://${bound.address}:${bound.port}/?token=${token}`,
    async close() {
      for (const socket of server.clients) socket.terminate();
      const stopped = new Promise((resolve) => http.close(resolve));
      http.closeAllConnections();
      await Promise.all([serial.idle(), stopped]);
    },
  };
}
