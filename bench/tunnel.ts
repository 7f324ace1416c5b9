/** `npm run bench:tunnel-memory`: both ends' memory over many connections, and to a slow reader. */
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import net from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setTimeout } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { aigis768X25519 as kem } from 'aigis-kem/hybrid';
import { encodeKey } from 'aigis-kem/keys';
import { ROOT } from '../scripts/shared/paths.ts';

const { values: flags } = parseArgs({
  options: {
    connections: { type: 'string', default: '100000' },
    megabytes: { type: 'string', default: '5000' },
  },
});
const STEPS = 5;
const folder = mkdtempSync(join(tmpdir(), 'aigis-tunnel-'));
const socketAt = (name: string): net.Socket => net.connect(join(folder, name));

async function tunnel(line: string): Promise<ChildProcess> {
  const command = [join(ROOT, 'dist/cli/main.js'), 'tunnel', ...line.split(' ')];
  const child = spawn(process.execPath, command, { cwd: folder });
  await once(child.stderr, 'data');
  child.stderr.resume();
  return child;
}

function residentMegabytes({ pid }: ChildProcess): number {
  const [, kibibytes] = /VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8')) ?? [];
  return Math.round((Number(kibibytes) * 1024) / 1e6);
}

const { publicKey, secretKey } = kem.keygen();
writeFileSync(join(folder, 'key'), encodeKey(kem, secretKey));
writeFileSync(join(folder, 'pub'), encodeKey(kem, publicKey));
// Unix sockets, since this many connections would use up TCP's ports.
const service = net.createServer(async (socket) => {
  let received = 0;
  for await (const { length } of socket) {
    received += length;
    if (received % 1e6 < length) await setTimeout(2);
  }
});
service.listen(join(folder, 'service'));
const ends = [
  await tunnel('server --listen ./far --to ./service --key key --allow pub'),
  await tunnel('client --listen ./near --to ./far --key key --peer pub'),
];

async function watch(
  unit: string,
  total: number,
  step: (count: number) => Promise<unknown>,
): Promise<void> {
  for (let i = 1; i <= STEPS; i++) {
    await step(total / STEPS);
    const [server, client] = ends.map(residentMegabytes);
    console.log(`${(i * total) / STEPS} ${unit}: server ${server} MB, client ${client} MB`);
  }
}

try {
  await watch('connections', Number(flags.connections), (count) => {
    let left = count;
    const oneByOne = async (): Promise<void> => {
      while (left-- > 0) await once(socketAt('near').end('x').resume(), 'close');
    };
    return Promise.all(Array.from({ length: 20 }, oneByOne));
  });
  const upload = socketAt('near');
  await watch('MB to a slow reader', Number(flags.megabytes), (count) =>
    pipeline(Array(count).fill(Buffer.alloc(1e6)), upload, { end: false }),
  );
  await once(upload.end().resume(), 'close');
} finally {
  for (const end of ends) end.kill();
  service.close();
  rmSync(folder, { recursive: true });
}
