/** Runs in Chromium: a Blob through our streams, and through those of `age-encryption`. */
import { Decrypter, Encrypter } from 'age-encryption';
import { ageIdentity, ageRecipient, decrypt, encrypt } from 'aigis-kem/age';
import { aigis768X25519 } from 'aigis-kem/hybrid';

/** The least milliseconds of each step, for us and for them. */
export type PageTimes = Record<'encrypt' | 'decrypt', [ours: number, theirs: number]>;

async function time(start: () => ReadableStream | Promise<ReadableStream>): Promise<number> {
  const before = performance.now();
  await (await start()).pipeTo(new WritableStream());
  return performance.now() - before;
}

async function measure(megabytes: number, rounds: number): Promise<PageTimes> {
  const { publicKey, secretKey } = aigis768X25519.keygen();
  const [encrypter, decrypter] = [new Encrypter(), new Decrypter()];
  encrypter.addRecipient(ageRecipient(publicKey));
  decrypter.addIdentity(ageIdentity(secretKey));
  const plain = new Blob([new Uint8Array(megabytes * 1e6)]);
  const file = await new Response(encrypt(plain, [publicKey])).blob();
  const starts = [
    () => encrypt(plain, [publicKey]),
    () => encrypter.encrypt(plain.stream()),
    () => decrypt(file, [secretKey]),
    () => decrypter.decrypt(file.stream()),
  ];
  const best = starts.map(() => Number.POSITIVE_INFINITY);
  for (let round = 0; round < rounds; round++) {
    for (const [i, start] of starts.entries()) best[i] = Math.min(best[i] ?? 0, await time(start));
  }
  return { encrypt: best.slice(0, 2), decrypt: best.slice(2) } as PageTimes;
}

Object.assign(globalThis, { measure });
