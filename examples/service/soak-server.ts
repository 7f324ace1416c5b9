/** The soak run's server. It has a process to itself, so that the memory it reports is its own. */
import { aigis768X25519 } from 'aigis-kem/hybrid';
import { serve } from './http.ts';
import { serviceRoutes } from './server.ts';

const MIB = 2 ** 20;

export interface Usage {
  /** In MiB, before a collection. */
  resident: number;
  /** The heap and its buffers in MiB, after one. */
  live: number;
  cpuMicros: number;
}

function measureUsage(): Usage {
  const resident = process.memoryUsage.rss() / MIB;
  // The first collection only queues buffers to be freed.
  globalThis.gc?.();
  globalThis.gc?.();
  const { heapUsed, external } = process.memoryUsage();
  const { user, system } = process.cpuUsage();
  return { resident, live: (heapUsed + external) / MIB, cpuMicros: user + system };
}

const { publicKey, secretKey } = aigis768X25519.keygen();
const { server, url } = await serve(serviceRoutes(secretKey, Number(process.argv[2])), 0);
// On a machine that stalls, these would close connections that are in use.
Object.assign(server, { keepAliveTimeout: 0, headersTimeout: 0, requestTimeout: 0 });
process.on('message', () => process.send?.(measureUsage()));
process.on('disconnect', () => process.exit());
process.send?.({ url, publicKey });
