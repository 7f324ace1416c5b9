/** What an age file says of itself. With no key, none of it is authenticated. */
import { type AgeFile, readFile } from './file.ts';
import { kindsIn } from './file-key.ts';
import type { Header } from './header.ts';
import { plaintextSize } from './payload.ts';
import { readScrypt } from './scrypt.ts';
import type { Source } from './source.ts';

export interface FileInfo {
  armor: boolean;
  plaintextSize: number;
  /** Each kind is a hybrid's name, "passphrase", or one of age's own. */
  recipients: { kind: string; count: number }[];
}

async function chunksLength({ chunks, rest }: AgeFile): Promise<number> {
  if (chunks) return chunks.size;
  let length = 0;
  for await (const piece of rest) length += piece.length;
  return length;
}

export async function inspectFile(source: Source): Promise<{ info: FileInfo; header: Header }> {
  const file = await readFile(source, true);
  readScrypt(file.header.stanzas);
  const counts = new Map<string, number>();
  for (const kind of kindsIn(file.header)) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  const info = {
    armor: file.isArmored,
    plaintextSize: plaintextSize(await chunksLength(file)),
    recipients: Array.from(counts, ([kind, count]) => ({ kind, count })),
  };
  return { info, header: file.header };
}
