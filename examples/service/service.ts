/** The service: an ordinary TCP server, which `secure` opens only to clients that prove their key. */
import { createServer, type Server } from 'node:net';
import { pipeline } from 'node:stream/promises';
import { secure } from 'aigis-kem/net';
import { checkMessage, encodeMessage, readMessages } from './messages.ts';

/** Put your application here. */
async function* answer(socket: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  for await (const text of readMessages(socket)) {
    yield encodeMessage(`You said: ${checkMessage(text)}`);
  }
}

function report(error: Error & { code?: string }): void {
  // A page that is closed drops its connection, which is not worth a line.
  if (error.code !== 'SESSION_CLOSED') console.error(`A connection failed: ${error.message}`);
}

/** Without `clients`, any key is admitted. */
export function createService(secretKey: Uint8Array, clients?: Uint8Array[]): Server {
  const server = createServer({ allowHalfOpen: true }, (socket) => {
    // Plain iteration destroys any socket at the client's end, before the last reply is out.
    pipeline(answer(socket.iterator({ destroyOnReturn: false })), socket).catch(report);
  });
  server.maxConnections = 10_000;
  return secure(server, {
    secretKey,
    authorize: (key) => clients?.some((known) => Buffer.compare(known, key) === 0) ?? true,
    idleTimeoutMs: 5 * 60_000,
  }).on('handshakeError', report);
}
