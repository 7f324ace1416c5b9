/** `npx tsx examples/service/send.ts --key FILE [--identity FILE] [--port N] MESSAGE...` */
import { parseArgs } from 'node:util';
import { aigis768X25519 } from 'aigis-kem/hybrid';
import { connect } from 'aigis-kem/net';
import { readKey } from './key-file.ts';
import { checkMessage, encodeMessage, readMessages } from './messages.ts';

try {
  const { values: flags, positionals } = parseArgs({
    options: {
      key: { type: 'string' },
      identity: { type: 'string' },
      port: { type: 'string', default: '8767' },
    },
    allowPositionals: true,
  });
  if (!flags.key) throw new Error("Give --key FILE, with the server's public key.");
  const messages = positionals.map(checkMessage);
  const socket = connect({
    host: '127.0.0.1',
    port: Number(flags.port),
    peerKey: readKey(flags.key, 'public'),
    secretKey:
      flags.identity === undefined
        ? aigis768X25519.keygen().secretKey
        : readKey(flags.identity, 'secret'),
    idleTimeoutMs: 10_000,
  });
  socket.end(Buffer.concat(messages.map(encodeMessage)));
  for await (const reply of readMessages(socket)) console.log(reply);
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
