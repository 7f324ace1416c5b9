// Starts the server on this computer, and carries a sensor's serial line to it over TCP.
//   node run.mjs emulator.elf   in QEMU, for one session
//   node run.mjs /dev/ttyACM0   a board, until Ctrl+C
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { Duplex } from 'node:stream';
import { server } from './server.mjs';

/** @param {string} message */
function fail(message) {
  console.error(message);
  process.exit(1);
}

/** @param {string} image */
function emulator(image) {
  // An STM32F405, whose second serial port is USART2.
  const machine = '-M netduinoplus2 -display none -monitor none -serial null -serial stdio';
  const qemu = spawn('qemu-system-arm', [...machine.split(' '), '-kernel', image], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  qemu.on('error', () =>
    fail('QEMU is missing: apt install qemu-system-arm, or brew install qemu'),
  );
  qemu.on('exit', () => fail('QEMU has stopped.'));
  process.on('exit', () => qemu.kill('SIGKILL'));
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(1));
  server.on('handshakeError', () => process.exit(1));
  server.on('connection', (socket) =>
    socket.on('close', () => process.exit(socket.errored ? 1 : 0)),
  );
  return Duplex.from({ readable: qemu.stdout, writable: qemu.stdin });
}

/** @param {string} path */
async function board(path) {
  const { SerialPort } = await import('serialport').catch(() =>
    fail('A board needs the serialport package: npm install serialport'),
  );
  const port = new SerialPort({ path, baudRate: 115_200 });
  port.on('open', () => console.log(`Waiting for the sensor on ${path}.`));
  port.on('close', () => fail(`${path} has gone.`));
  return port;
}

const [source] = process.argv.slice(2);
if (!source) fail('Use "make run", or "make serve PORT=/dev/ttyACM0".');
await once(server.listen(0, '127.0.0.1'), 'listening');
const line = source.endsWith('.elf') ? emulator(source) : await board(source);
line.on('error', (error) => fail(error.message));

// Each session is a connection of its own, and starts with a zero byte. The rest is the sensor's text.
let connection;
line.on('data', (bytes) => {
  if (!connection?.writable) {
    if (bytes[0] !== 0) return process.stderr.write(String(bytes).replace(/[^ -~\n]/g, ''));
    connection = connect(server.address().port, '127.0.0.1');
    connection.on('data', (answer) => line.write(answer));
    connection.on('error', () => {}); // The server says what went wrong.
  }
  connection.write(bytes);
});
