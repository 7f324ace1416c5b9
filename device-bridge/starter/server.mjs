// The server. It admits the sensors in sensors.pub, and prints what they send.
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { decodeKey, decodeKeys, fingerprint } from 'aigis-kem/keys';
import { secure } from 'aigis-kem/net';

const read = (name) => readFileSync(new URL(name, import.meta.url));
const { kem, key: secretKey } = decodeKey(read('server.key'), { type: 'secret' });
const sensors = decodeKeys(read('sensors.pub'), { kem, type: 'public' });

/** @param {import('aigis-kem/net').SecureSocket} socket */
function onSensor(socket) {
  console.log(`Sensor ${fingerprint(kem, socket.peerKey)} connected.`);
  // A socket is a stream of bytes, and each reading is two of them. You may write to it too, at
  // most 3,053 bytes at a time, which is what the sensor's buffer holds.
  socket.on('readable', () => {
    for (let reading = socket.read(2); reading?.length === 2; reading = socket.read(2)) {
      console.log(`${(reading.readInt16BE() / 10).toFixed(1)} °C`);
    }
  });
  socket.on('end', () => console.log('The sensor ended its session.'));
  socket.on('error', (error) => console.error(`The session failed: ${error.message}`));
}

export const server = secure(createServer(onSensor), {
  kem,
  secretKey,
  authorize: (peerKey) => sensors.some(({ key }) => Buffer.compare(key, peerKey) === 0),
  // A serial line never hangs up, so only silence shows that a sensor has gone.
  timeoutMs: 10_000,
  idleTimeoutMs: 10_000,
});
server.on('handshakeError', (error) => console.error(`No session: ${error.message}`));
