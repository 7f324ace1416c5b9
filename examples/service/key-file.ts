/** The programs' key files. Each reads several, so an error says which one it is about. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import type { Bytes } from 'aigis-kem';
import { aigis768X25519 as kem } from 'aigis-kem/hybrid';
import { decodeKey, decodeKeys, encodeKey, type KeyType } from 'aigis-kem/keys';

function reading<T>(file: string, decode: (text: Uint8Array) => T): T {
  try {
    return decode(readFileSync(file));
  } catch (error) {
    throw new Error(`${file}: ${(error as Error).message}`);
  }
}

export function readKey(file: string, type: KeyType): Bytes {
  return reading(file, (text) => decodeKey(text, { kem, type }).key);
}

export function readClients(file: string): Bytes[] {
  return reading(file, (text) => decodeKeys(text, { kem, type: 'public' }).map(({ key }) => key));
}

/** The server's key when none is given. The first run makes it, and says so. */
export function defaultKeyFile(): string {
  const [secretFile, publicFile] = ['build/server.key', 'build/server.pub'];
  if (existsSync(secretFile)) return secretFile;
  const { publicKey, secretKey } = kem.keygen();
  mkdirSync('build', { recursive: true });
  writeFileSync(secretFile, encodeKey(kem, secretKey), { flag: 'wx', mode: 0o600 });
  writeFileSync(publicFile, encodeKey(kem, publicKey));
  console.error(`Made a key pair: ${secretFile} and ${publicFile}`);
  return secretFile;
}
