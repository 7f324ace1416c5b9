/** The constants of Keccak (FIPS 202, section 3.2) and SM3 (GB/T 32905, section 4.2). */
import { table } from './c.ts';
import { range } from './ring.ts';

export function keccakRotations(): number[] {
  const rotations = range(25).fill(0);
  let [x, y] = [1, 0];
  for (const t of range(24)) {
    rotations[x + 5 * y] = (((t + 1) * (t + 2)) / 2) % 64;
    [x, y] = [y, (2 * x + 3 * y) % 5];
  }
  return rotations;
}

export function keccakRoundConstants(): bigint[] {
  let register = 1;
  return range(24).map(() => {
    let constant = 0n;
    for (const j of range(7)) {
      constant |= BigInt(register & 1) << BigInt(2 ** j - 1);
      register = (register << 1) ^ (register & 0x80 ? 0x171 : 0);
    }
    return constant;
  });
}

export function sm3RoundConstants(): number[] {
  return range(64).map((j) => {
    const t = j < 16 ? 0x79cc4519 : 0x7a879d8a;
    return ((t << j) | (t >>> (32 - j))) >>> 0;
  });
}

const hex = (value: number | bigint): string => `0x${value.toString(16)}`;

export const keccakHeader: string = [
  table('rho, for word x + 5y.', 'uint8_t KECCAK_ROTATIONS[25]', keccakRotations()),
  table('iota.', 'uint64_t KECCAK_ROUND_CONSTANTS[24]', keccakRoundConstants().map(hex)),
].join('\n');

export const sm3Header: string = table(
  'T, rotated left by the round.',
  'uint32_t SM3_ROUND_CONSTANTS[64]',
  sm3RoundConstants().map(hex),
);
