/** What needs threads or a fresh process: scaling, time to the first result, and memory. */
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { BATCH_METHODS, type Case, LARGE_BATCH } from './cases.ts';
import type { Source } from './peer.ts';
import { forcing, program } from './programs.ts';

export interface Memory {
  id: string;
  /** How far the process's resident size rose during the call. */
  peakBytes: number;
  /** What the results keep alive, their objects included. */
  heldBytes: number;
  /** The keys, ciphertexts and secrets alone. */
  payloadBytes: number;
}

/** What each worker does in one call: enough that waking it does not count. */
export const WORKER_EXCHANGES = 2000;

function runNode(backend: string, ...args: string[]): string {
  return execFileSync(process.execPath, args, { env: forcing(backend), encoding: 'utf8' });
}

function firstResult(backend: string): Case {
  return {
    id: `${backend}/Aigis-enc-2/first-result`,
    batch(calls) {
      let ms = 0;
      for (let i = 0; i < calls; i++) ms += Number(runNode(backend, program('first-result')));
      return ms;
    },
  };
}

function threads(backend: string, count: number): Source {
  let workers: Worker[] = [];
  const start = (): Worker =>
    new Worker(program('worker'), { env: forcing(backend), execArgv: [] });
  async function batch(calls: number): Promise<number> {
    if (workers.length === 0) workers = Array.from({ length: count }, start);
    const began = performance.now();
    for (const worker of workers) worker.postMessage(calls * WORKER_EXCHANGES);
    await Promise.all(workers.map((worker) => once(worker, 'message')));
    return performance.now() - began;
  }
  return {
    cases: [{ id: `${backend}/Aigis-enc-2/workers:${count}x${WORKER_EXCHANGES}`, batch }],
    close: () => Promise.all(workers.map((worker) => worker.terminate())),
  };
}

export function probes(backend: string): Source[] {
  return [threads(backend, 1), threads(backend, 2), { cases: [firstResult(backend)], close() {} }];
}

/** On Linux a child's peak size starts at its parent's size, so a small parent goes between. */
const VIA_SMALL_PARENT = [
  '--eval',
  `child_process.execFileSync(process.execPath, process.argv.slice(1), { stdio: 'inherit' })`,
  '--',
];

/** The memory of each large batch of Aigis-enc-2 among the ids. */
export function measureMemory(ids: string[]): Memory[] {
  return ids.flatMap((id) => {
    const [backend = ''] = id.split('/');
    const method = BATCH_METHODS.find((m) => id === `${backend}/Aigis-enc-2/${m}:${LARGE_BATCH}`);
    if (!method) return [];
    const json = runNode(backend, ...VIA_SMALL_PARENT, '--expose-gc', program('memory'), method);
    return { id, ...JSON.parse(json) };
  });
}
