/** Every hybrid, for code that learns from a key or a file which one it needs. */
import { aigis768X25519 } from 'aigis-kem/hybrid';
import type { Kem } from '../shared/types.ts';

export const HYBRIDS: readonly Kem[] = [aigis768X25519];
