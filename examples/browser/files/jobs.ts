/** Encrypting and decrypting one file. */
import { decrypt, encrypt, inspect } from 'aigis-kem/age';
import { safeName } from './disk.ts';
import { gather } from './gather.ts';
import type { Keyring } from './keys.ts';
import { askPassphrase, hasPassphrase } from './passphrase.ts';

/**
 * Of plaintext, either way. Chromium may have only 500 MiB for Blobs, and that must hold a result
 * and the one that was saved before it.
 */
const MAX_BYTES = 250e6;

export interface Job {
  readonly file: File;
  readonly keyring: Keyring | undefined;
  readonly signal: AbortSignal;
  readonly onProgress: (fraction: number) => void;
}

export interface Result {
  readonly name: string;
  readonly content: Blob;
  /** What it was encrypted to. */
  readonly needs?: Keyring;
}

/** The job can run again once there is a key. */
export class KeyNeeded extends Error {}

function checkSize(size: number, command: string): void {
  if (size <= MAX_BYTES) return;
  throw new Error(`This page takes up to 250 MB. “npx aigis-kem ${command}” takes any size.`);
}

export async function encryptFile({ file, keyring, signal, onProgress }: Job): Promise<Result> {
  checkSize(file.size, 'encrypt');
  if (!keyring) throw new KeyNeeded('Make or load a key first.');
  const stream = encrypt(file, keyring.recipients);
  const content = await gather(stream, signal, (bytes) => onProgress(bytes / file.size));
  return { name: `${safeName(file.name)}.age`, content, needs: keyring };
}

function secretKeysOf(keyring: Keyring | undefined): Keyring['secretKeys'] {
  if (keyring?.secretKeys.length) return keyring.secretKeys;
  throw new KeyNeeded(`Load its secret key first${keyring ? ': a public key only encrypts' : ''}.`);
}

export async function decryptFile({ file, keyring, signal, onProgress }: Job): Promise<Result> {
  // Armor is measured by reading it all, and is under one and a half times its plaintext.
  checkSize(file.size / 1.5, 'decrypt');
  const info = await inspect(file);
  checkSize(info.plaintextSize, 'decrypt');
  signal.throwIfAborted();
  const keys = hasPassphrase(info) ? [await askPassphrase(file)] : secretKeysOf(keyring);
  const stream = decrypt(file, keys);
  const content = await gather(stream, signal, (bytes) => onProgress(bytes / info.plaintextSize));
  const [, stem] = safeName(file.name).match(/^(.*[^. ])\.age$/i) ?? [];
  return { name: stem ?? `decrypted-${safeName(file.name)}`, content };
}
