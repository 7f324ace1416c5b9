import { linkSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { threadId } from 'node:worker_threads';

const RETRY_MS = 100;

function hasCode(error: unknown, code: string): boolean {
  return (error as NodeJS.ErrnoException).code === code;
}

function isAbandoned(path: string): boolean {
  try {
    process.kill(Number(readFileSync(path, 'utf8')), 0);
    return false;
  } catch (error) {
    return hasCode(error, 'ESRCH');
  }
}

/** A link is made whole or not at all, so the lock never exists without its holder's number. */
function tryToTake(path: string): boolean {
  const claim = `${path}.${process.pid}.${threadId}`;
  writeFileSync(claim, `${process.pid}`);
  try {
    linkSync(claim, path);
    return true;
  } catch (error) {
    if (!hasCode(error, 'EEXIST')) throw error;
    return false;
  } finally {
    rmSync(claim);
  }
}

/** Waits until no other process holds the lock, and gives its release. A dead process's is void. */
export function takeLock(path: string): () => void {
  while (!tryToTake(path)) {
    if (isAbandoned(path)) rmSync(path, { force: true });
    else Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
  }
  return () => rmSync(path, { force: true });
}
