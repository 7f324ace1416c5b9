import { createHash } from 'node:crypto';

/** Bytes that look random, and depend on the label alone. */
export function bytesOf(label: string | number, outputLength: number) {
  return new Uint8Array(createHash('shake128', { outputLength }).update(`${label}`).digest());
}

/** Any result as text, which compares far faster than vitest walks typed arrays. */
export function hex(value: unknown): string {
  if (ArrayBuffer.isView(value)) return Buffer.from(value as Uint8Array).toString('hex');
  return Object.values(value as object)
    .map(hex)
    .join(' ');
}

/** In hex, as the vectors have it. */
export function sha256(...parts: (Uint8Array | string)[]): string {
  return parts.reduce((hash, part) => hash.update(part), createHash('sha256')).digest('hex');
}

export const isWiped = (secret: Uint8Array) => secret.every((byte) => byte === 0);
