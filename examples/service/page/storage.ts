/** What the page keeps in the browser. It works without, where storage is full or forbidden. */
import type { PreparedSecretKey } from 'aigis-kem';
import { aigis768X25519 as kem } from 'aigis-kem/hybrid';

export interface Unsent {
  draft: string;
  waiting: string[];
}

function ifAllowed<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** The page's key outlives a reload, so that a server can know it. Any script here can read it. */
export function loadIdentity(): PreparedSecretKey {
  const stored = ifAllowed(() =>
    kem.prepareSecretKey(Uint8Array.from(JSON.parse(localStorage.identity))),
  );
  if (stored) return stored;
  const { secretKey } = kem.keygen();
  ifAllowed(() => localStorage.setItem('identity', `[${secretKey}]`));
  return kem.prepareSecretKey(secretKey);
}

export function loadUnsent(): Unsent {
  return ifAllowed(() => JSON.parse(sessionStorage.unsent)) ?? { draft: '', waiting: [] };
}

export function saveUnsent(unsent: Unsent): void {
  ifAllowed(() => sessionStorage.setItem('unsent', JSON.stringify(unsent)));
}
