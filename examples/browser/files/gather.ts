/** Collects a stream's bytes. They are given out only once it has ended with no error. */
import type { Bytes } from 'aigis-kem';

/** Bytes move to a Blob this often. A browser may keep a Blob on disk. */
const BATCH_BYTES = 8 * 2 ** 20;

/** A browser that has no room for a Blob says so only when the Blob is read. */
async function store(pieces: Bytes[]): Promise<Blob> {
  const blob = new Blob(pieces);
  try {
    await blob.slice(-1).arrayBuffer();
  } catch (cause) {
    const remedy = 'Try again, or use the command, “npx aigis-kem”.';
    throw new Error(`This browser has no room for the result. ${remedy}`, { cause });
  }
  return blob;
}

export async function gather(
  stream: ReadableStream<Bytes>,
  signal?: AbortSignal,
  onProgress?: (bytes: number) => void,
): Promise<Blob> {
  const blobs: Blob[] = [];
  const batch: Bytes[] = [];
  let [total, stored] = [0, 0];
  async function write(piece: Bytes): Promise<void> {
    batch.push(piece);
    total += piece.length;
    if (total - stored < BATCH_BYTES) return;
    blobs.push(await store(batch.splice(0)));
    stored = total;
    onProgress?.(total);
  }
  await stream.pipeTo(new WritableStream({ write }), { signal });
  return new Blob([...blobs, await store(batch)]);
}
