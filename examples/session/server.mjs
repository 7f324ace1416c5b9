// node server.mjs SERVER.key CLIENT.pub...
// Answers each message from a known client, on loopback. PORT sets the port.
// Make each side's keys with: npx aigis-kem keygen --out server.key --public-out server.pub
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { decodeKey } from 'aigis-kem/keys';
import { respond } from 'aigis-kem/session';

const [keyFile, ...clientFiles] = process.argv.slice(2);
if (clientFiles.length === 0) {
  console.error('Usage: node server.mjs SERVER.key CLIENT.pub...');
  process.exit(2);
}

const hex = (key) => Buffer.from(key).toString('hex');
const { kem, key } = decodeKey(readFileSync(keyFile), { type: 'secret' });
const readClient = (file) => decodeKey(readFileSync(file), { kem, type: 'public' }).key;
const clients = new Map(clientFiles.map((file) => [hex(readClient(file)), file]));

const options = {
  secretKey: kem.prepareSecretKey(key),
  authorize: (peerKey) => clients.has(hex(peerKey)),
  idleTimeoutMs: 60_000,
};

async function serve(socket) {
  const session = await respond(socket, options);
  // Only now is the client's key proven, so only now may it be acted on.
  console.log(`${clients.get(hex(session.peerKey))} connected`);
  for await (const message of session) {
    await session.send(Buffer.concat([Buffer.from('You said: '), message]));
  }
  await session.end();
}

// One client's failure must not end the server.
const server = createServer((socket) => {
  serve(socket).catch((error) => console.error(`${error.code}: ${error.message}`));
});
server.listen(Number(process.env.PORT ?? 8769), '127.0.0.1', () => {
  console.log(`Listening on 127.0.0.1:${server.address().port}`);
});
