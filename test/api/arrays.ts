import { vi } from 'vitest';

/** Gathers every array that is made with `new Uint8Array`, until the globals are unstubbed. */
function watchArrays(): Uint8Array[] {
  const made = [];
  const construct = (type, args) => made[made.push(new type(...args)) - 1];
  vi.stubGlobal('Uint8Array', new Proxy(Uint8Array, { construct }));
  return made;
}

/** Every array that `call` makes, even those that it never gives out. */
export function arraysMadeBy(call: () => unknown): Uint8Array[] {
  const made = watchArrays();
  try {
    call();
  } finally {
    vi.unstubAllGlobals();
  }
  return made;
}

/** Every array that is made until `call` settles. */
export async function arraysMadeDuring(call: () => Promise<unknown>): Promise<Uint8Array[]> {
  const made = watchArrays();
  await call().finally(vi.unstubAllGlobals);
  return made;
}
