/** How the page names and compares KEMs. */
import { aigis768, type Kem, kems } from 'aigis-kem';
import { aigis768Sm2, aigis768X25519, aigis1024X25519 } from 'aigis-kem/hybrid';

export const RECOMMENDED: Kem = aigis768X25519;
export const HYBRIDS: readonly Kem[] = [RECOMMENDED, aigis1024X25519, aigis768Sm2];

/** Classical core-SVP estimates, from docs/choosing.md. */
export const SECURITY_BITS: Record<string, number> = {
  'Aigis-enc-1': 114,
  'Aigis-enc-2': 162,
  'Aigis-enc-3': 170,
  'Aigis-enc-4': 257,
  'Aigis-enc-768-TNTT': 162,
  'AKCN-MLWE-768': 163,
  'ML-KEM-768': 181,
};

/** Each hybrid's post-quantum half. */
const HALVES: Record<string, string> = {
  [RECOMMENDED.name]: aigis768.name,
  [aigis1024X25519.name]: 'Aigis-enc-4',
  [aigis768Sm2.name]: 'Aigis-enc-2-SM3',
  'X-Wing': 'ML-KEM-768',
};

/** Any other name gives the recommended KEM. */
export function kemNamed(name: unknown): Kem {
  return [...HYBRIDS, ...kems].find((kem) => kem.name === name) ?? RECOMMENDED;
}

export function securityOf(name: string): string {
  if (name === 'X25519') return 'not post-quantum';
  const half = HALVES[name];
  if (half) return `hybrid, ${securityOf(half)}`;
  return `${SECURITY_BITS[name.replace(/-SM3$/, '')]}-bit estimate`;
}

/** Aigis-enc-2 is better known as Aigis-enc-768. */
export function labelOf(name: string): string {
  return name.replace('Aigis-enc-2', 'Aigis-enc-768');
}

/** The chosen KEM, the recommended hybrid, and its post-quantum half. */
export function comparedWith(chosen: Kem): Kem[] {
  return [...new Set([chosen, RECOMMENDED, aigis768])];
}
