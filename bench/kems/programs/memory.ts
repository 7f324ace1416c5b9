/** `memory.js METHOD`, with --expose-gc: prints what one large batch takes, as JSON. */
import { aigis768 } from 'aigis-kem';
import { type BatchMethod, batchCall, LARGE_BATCH } from '../cases.ts';

function liveBytes(): number {
  // The second collection waits for the first one's buffers to be freed.
  globalThis.gc?.();
  globalThis.gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

function payload(result: object): number {
  if (result instanceof Uint8Array) return result.length;
  return Object.values(result).reduce((sum, part) => sum + payload(part), 0);
}

const call = batchCall(aigis768, process.argv[2] as BatchMethod, LARGE_BATCH);
const liveBefore = liveBytes();
const residentBefore = process.memoryUsage.rss();
const results = call();
const peakBytes = 1024 * process.resourceUsage().maxRSS - residentBefore;
const heldBytes = liveBytes() - liveBefore;
console.log(JSON.stringify({ peakBytes, heldBytes, payloadBytes: payload(results) }));
