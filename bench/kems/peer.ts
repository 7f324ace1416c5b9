/** The benchmark's end of the line protocol, which bench/README.md describes. */
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import type { Case } from './cases.ts';

/** Something running that has cases to offer. */
export interface Source {
  cases: Case[];
  close(): unknown;
}

const ID = /^[^/]+\/[^/]+\/[^/]+$/;
const PATIENCE_MS = 60_000;

export async function startPeer(
  command: string,
  args: string[] = [],
  env: NodeJS.ProcessEnv = process.env,
): Promise<Source> {
  const child = spawn(command, args, { env, stdio: ['pipe', 'pipe', 'inherit'] });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  let silence = 'stopped without answering';
  child.on('error', (error) => {
    silence = `did not start (${error.message})`;
  });
  child.stdin.on('error', () => child.kill());

  function fail(problem: string): never {
    child.kill();
    throw new Error(`The peer ${[command, ...args].join(' ')} ${problem}`);
  }

  async function answer(): Promise<string> {
    const timer = setTimeout(() => {
      silence = 'gave no answer in a minute; does it flush its output?';
      child.kill();
    }, PATIENCE_MS);
    const { value, done } = await lines.next();
    clearTimeout(timer);
    return done ? fail(silence) : value.trim();
  }

  async function turn(index: number, calls: number): Promise<number> {
    child.stdin.write(`${index} ${calls}\n`);
    const line = await answer();
    const ms = Number(line);
    return ms > 0 && Number.isFinite(ms) ? ms : fail(`answered "${line}", not a time above 0`);
  }

  const ids = (await answer()).split(/\s+/);
  const wrong = ids.find((id) => !ID.test(id));
  if (wrong !== undefined) fail(`offered "${wrong}", not library/KEM/operation`);
  return {
    cases: ids.map((id, index) => ({ id, batch: (calls) => turn(index, calls) })),
    close: () => child.stdin.end(),
  };
}
