/** Runs in Chromium: a Blob, and bytes, through our streams, and through those of `age-encryption`. */
import { Decrypter, Encrypter } from 'age-encryption';
import { ageIdentity, ageRecipient, decrypt, encrypt } from 'aigis-kem/age';
import { aigis768X25519 } from 'aigis-kem/hybrid';

/** The least milliseconds of each step, for us and for them. */
export type PageTimes = Record<string, [ours: number, theirs: number]>;

type Step = () => ReadableStream | Promise<ReadableStream | Uint8Array>;

async function time(step: Step): Promise<number> {
  const before = performance.now();
  const result = await step();
  if (result instanceof ReadableStream) await result.pipeTo(new WritableStream());
  return performance.now() - before;
}

async function measure(megabytes: number, rounds: number): Promise<PageTimes> {
  const { publicKey, secretKey } = aigis768X25519.keygen();
  const [encrypter, decrypter] = [new Encrypter(), new Decrypter()];
  encrypter.addRecipient(ageRecipient(publicKey));
  decrypter.addIdentity(ageIdentity(secretKey));
  const plain = new Uint8Array(megabytes * 1e6).fill(1);
  const file = new Uint8Array(await new Response(encrypt(plain, [publicKey])).arrayBuffer());
  const [plainBlob, fileBlob] = [new Blob([plain]), new Blob([file])];
  const steps: Record<string, [Step, Step]> = {
    'encrypt bytes': [() => encrypt(plain, [publicKey]), () => encrypter.encrypt(plain)],
    'decrypt bytes': [() => decrypt(file, [secretKey]), () => decrypter.decrypt(file)],
    'encrypt a Blob': [
      () => encrypt(plainBlob, [publicKey]),
      () => encrypter.encrypt(plainBlob.stream()),
    ],
    'decrypt a Blob': [
      () => decrypt(fileBlob, [secretKey]),
      () => decrypter.decrypt(fileBlob.stream()),
    ],
  };
  const best: PageTimes = {};
  for (let round = 0; round < rounds; round++) {
    for (const [name, [ours, theirs]] of Object.entries(steps)) {
      const [a, b] = best[name] ?? [Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY];
      best[name] = [Math.min(a, await time(ours)), Math.min(b, await time(theirs))];
    }
  }
  return best;
}

Object.assign(globalThis, { measure });
