import { isOurHybrid } from '../session/kem.ts';
import { OPTIONS, type Role, readSettings, wipeKeys } from '../session/options.ts';
import type { InitiateOptions, RespondOptions } from '../session/types.ts';
import { isBytes } from '../shared/bytes.ts';

/** The options with these names that are given. */
export function pick<T>(options: object, names: readonly string[], picked = {}): T {
  for (const name of names) {
    const value = (options as Record<string, unknown>)[name];
    if (value !== undefined) (picked as Record<string, unknown>)[name] = value;
  }
  return picked as T;
}

/** For options that serve many connections: checks them, copies their bytes, and prepares their keys. */
export function prepare<T extends InitiateOptions | RespondOptions>(role: Role, options: T): T {
  const { kem, context, peerKey, secretKeys } = readSettings(role, pick(options, OPTIONS[role]));
  const copy = { ...options, kem, ...(options.context && { context }) };
  const withKeys = (keys: unknown[], key: unknown): T =>
    key ? { ...copy, secretKey: keys[0], peerKey: key } : { ...copy, secretKey: keys };
  if (!isOurHybrid(kem)) return withKeys(secretKeys, peerKey?.publicKey);
  try {
    const prepared = secretKeys.map((key) => (isBytes(key) ? kem.prepareSecretKey(key) : key));
    return withKeys(prepared, peerKey && kem.preparePublicKey(peerKey.publicKey));
  } finally {
    wipeKeys(secretKeys);
  }
}
