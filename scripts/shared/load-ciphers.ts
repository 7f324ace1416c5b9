import type * as Ciphers from '../../ts/ciphers/index.ts';
import type { BackendName } from '../../ts/shared/types.ts';

export type CipherApi = typeof Ciphers;

/** A copy of the built entry point that runs on one backend, so that a process can have all three. */
export async function loadCiphers(backend: BackendName): Promise<CipherApi> {
  const entry = new URL(`../../dist/node/ciphers.js?${backend}`, import.meta.url);
  const api: CipherApi = await import(entry.href);
  const before = process.env.AIGIS_KEM_BACKEND ?? '';
  process.env.AIGIS_KEM_BACKEND = backend;
  try {
    api.backend();
  } finally {
    process.env.AIGIS_KEM_BACKEND = before;
  }
  return api;
}
