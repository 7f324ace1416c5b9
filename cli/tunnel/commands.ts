/** `tunnel server` and `tunnel client`. Their code loads only when one runs. */
import { type Command, defineCommand, UsageError } from '../command.ts';
import { STANDARD } from '../io/standard.ts';
import { PASSPHRASE_FILE } from '../passphrase.ts';
import { type Address, parseAddress } from './address.ts';
import { Log } from './log.ts';

const MAX_KEYS = 8;
const ADDRESS = { type: 'string', value: 'ADDRESS', required: true } as const;
const FILE = { type: 'string', value: 'FILE' } as const;

/** The plain side's address, or undefined for standard input and output. */
function plainSide(flag: 'listen' | 'to', text: string, files: unknown[]): Address | undefined {
  if ([text, ...files].filter((path) => path === STANDARD).length > 1) {
    throw new UsageError(
      'Standard input can be only one of these: a key, a list or the plain side.',
    );
  }
  return text === STANDARD ? undefined : parseAddress(flag, text);
}

const server = defineCommand({
  name: 'tunnel server',
  summary: 'Take secure connections, and pass each on to a plain service',
  flags: {
    listen: { ...ADDRESS, help: "HOST:PORT, a port on loopback, or a Unix socket's path" },
    to: { ...ADDRESS, help: "The service's address, or - for standard input and output" },
    key: { ...FILE, short: 'k', required: true, multiple: true, help: "The server's secret key" },
    allow: { ...FILE, multiple: true, help: 'The public keys of the clients to admit' },
    'allow-anyone': { type: 'boolean', help: 'Admit every client that has no key' },
    ...PASSPHRASE_FILE,
  },
  examples: [
    'aigis-kem tunnel server --listen 0.0.0.0:7000 --to 6379 --key server.key --allow clients.txt',
  ],
  async run(flags) {
    const [keys, lists] = [[...new Set(flags.key)], [...new Set(flags.allow)]];
    if (lists.length > 0 === Boolean(flags['allow-anyone'])) {
      throw new UsageError('Give either --allow, with a list of clients, or --allow-anyone.');
    }
    if (keys.length > MAX_KEYS) throw new UsageError(`Give --key at most ${MAX_KEYS} times.`);
    const listen = parseAddress('listen', flags.listen);
    const to = plainSide('to', flags.to, [...keys, ...lists, flags['passphrase-file']]);
    const { runServer } = await import('./server.ts');
    await runServer(flags, { listen, to, keys, lists }, new Log(flags.json));
  },
});

const client = defineCommand({
  name: 'tunnel client',
  summary: "Take plain connections, and pass each on to a tunnel's server",
  flags: {
    listen: { ...ADDRESS, help: 'Where programs connect, or - for standard input and output' },
    to: { ...ADDRESS, help: "The server's HOST:PORT, port on loopback, or Unix socket" },
    peer: { ...FILE, required: true, help: "The server's public key" },
    key: { ...FILE, short: 'k', help: "This client's secret key, unless the server allows anyone" },
    ...PASSPHRASE_FILE,
  },
  examples: [
    'aigis-kem tunnel client --listen 6380 --to db.internal:7000 --key client.key --peer server.pub',
  ],
  async run(flags) {
    const { key, peer } = flags;
    const to = parseAddress('to', flags.to);
    const listen = plainSide('listen', flags.listen, [key, peer, flags['passphrase-file']]);
    const { runClient } = await import('./client.ts');
    await runClient(flags, { listen, to, key, peer }, new Log(flags.json));
  },
});

export const tunnelCommands: readonly Command[] = [server, client];
