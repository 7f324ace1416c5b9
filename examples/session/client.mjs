// node client.mjs CLIENT.key SERVER.pub MESSAGE...
// Sends each message to server.mjs, on loopback, and prints the replies. PORT sets the port.
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { decodeKey } from 'aigis-kem/keys';
import { initiate } from 'aigis-kem/session';

const [keyFile, serverFile, ...messages] = process.argv.slice(2);
if (messages.length === 0) {
  console.error('Usage: node client.mjs CLIENT.key SERVER.pub MESSAGE...');
  process.exit(2);
}

const readKey = (file, type) => decodeKey(readFileSync(file), { type });

try {
  const keys = { secretKey: readKey(keyFile, 'secret'), peerKey: readKey(serverFile, 'public') };
  const session = await initiate(connect(Number(process.env.PORT ?? 8769), '127.0.0.1'), keys);

  // Send and receive at once: a server whose replies go unread will in time stop reading too.
  async function sendAll() {
    for (const message of messages) await session.send(Buffer.from(message));
    await session.end();
  }
  async function printAll() {
    for await (const reply of session) console.log(Buffer.from(reply).toString());
  }
  await Promise.all([sendAll(), printAll()]);
} catch (error) {
  console.error(`${error.code}: ${error.message}`);
  process.exitCode = 1;
}
