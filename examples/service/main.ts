/** `npm run service -- [--key FILE] [--client FILE]... [--port N]`: the service, on loopback. */
import { once } from 'node:events';
import type { AddressInfo, Server } from 'node:net';
import { parseArgs } from 'node:util';
import { aigis768X25519 } from 'aigis-kem/hybrid';
import { defaultKeyFile, readClients, readKey } from './key-file.ts';
import { createService } from './service.ts';
import { createSite } from './site.ts';

async function listen(server: Server, port: number): Promise<number> {
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return (server.address() as AddressInfo).port;
}

try {
  const { values: flags } = parseArgs({
    options: {
      key: { type: 'string' },
      client: { type: 'string', multiple: true },
      port: { type: 'string' },
    },
  });
  const clients = flags.client?.flatMap(readClients);
  const secretKey = readKey(flags.key ?? defaultKeyFile(), 'secret');
  // With --port, which is the page's, the service takes any free one.
  const servicePort = await listen(createService(secretKey, clients), flags.port ? 0 : 8767);
  const site = await createSite(aigis768X25519.getPublicKey(secretKey), servicePort);
  secretKey.fill(0);
  const url = `http://127.0.0.1:${await listen(site, Number(flags.port ?? 8768))}/`;
  if (!clients) console.error('Any client may connect. To admit only some, give --client FILE.');
  console.log(
    `The page is at ${url} and the service is on port ${servicePort} (Ctrl+C stops them)`,
  );
} catch (error) {
  console.error(`The service did not start: ${(error as Error).message}`);
  process.exit(1);
}
