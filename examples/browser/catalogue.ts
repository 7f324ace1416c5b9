/** How the page names and compares KEMs. */
import { aigis768, aigisEnc3, type Kem } from 'aigis-kem';

/** Classical core-SVP estimates. An SM3 form has its SHAKE twin's. */
const SECURITY_BITS: Record<string, number> = {
  'Aigis-enc-1': 114,
  'Aigis-enc-2': 162,
  'Aigis-enc-3': 170,
  'Aigis-enc-4': 257,
  'Aigis-enc-768-TNTT': 162,
  'AKCN-MLWE-768': 163,
  'ML-KEM-768': 181,
};

export function securityOf(name: string): string {
  if (name === 'X25519') return 'not post-quantum';
  const bits = SECURITY_BITS[name.replace(/-SM3$/, '')];
  return bits ? `${bits}-bit estimate` : '';
}

/** Aigis-enc-2 is better known as Aigis-enc-768. */
export function labelOf(name: string): string {
  return name.replace('Aigis-enc-2', 'Aigis-enc-768');
}

/** The chosen KEM, and the two that are closest to ML-KEM-768. */
export function comparedWith(chosen: Kem): Kem[] {
  return [...new Set([chosen, aigis768, aigisEnc3])];
}
