/** The soak run's server. It has a process to itself, so that the memory it reports is its own. */
import { aigis768X25519 } from 'aigis-kem/hybrid';
import { serve } from './http.ts';
import { serviceRoutes } from './server.ts';

export interface Memory {
  resident: number;
  /** The heap and its buffers, after a collection. */
  live: number;
}

function measureMemory(): Memory {
  const resident = process.memoryUsage.rss();
  // The first collection only queues buffers to be freed.
  globalThis.gc?.();
  globalThis.gc?.();
  const { heapUsed, external } = process.memoryUsage();
  return { resident, live: heapUsed + external };
}

const { publicKey, secretKey } = aigis768X25519.keygen();
const { url } = await serve(serviceRoutes(secretKey, Number(process.argv[2])), 0);
process.on('message', () => process.send?.(measureMemory()));
process.on('disconnect', () => process.exit());
process.send?.({ url, publicKey });
