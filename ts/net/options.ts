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
  const hybrid = isOurHybrid(kem) && kem;
  const given = [options.secretKey].flat();
  try {
    const keys = secretKeys.map((key, i) => {
      if (!isBytes(key)) return given[i];
      return hybrid ? hybrid.prepareSecretKey(key) : { kem, type: 'secret', key: key.slice() };
    });
    const copy = { ...options, ...(options.context && { context }) };
    if (!peerKey) return { ...copy, secretKey: keys };
    const key = peerKey.publicKey;
    const prepared = hybrid ? hybrid.preparePublicKey(key) : { kem, type: 'public', key };
    return { ...copy, secretKey: keys[0], peerKey: prepared };
  } finally {
    wipeKeys(secretKeys);
  }
}
