/** Arithmetic modulo a large prime, for the curves' tables. */
import { range } from './ring.ts';

interface Field {
  mod(a: bigint): bigint;
  power(base: bigint, exponent: bigint): bigint;
  divide(a: bigint, b: bigint): bigint;
}

export function modulo(prime: bigint): Field {
  const mod = (a: bigint): bigint => ((a % prime) + prime) % prime;
  function power(base: bigint, exponent: bigint): bigint {
    if (exponent === 0n) return 1n;
    return mod(power(mod(base * base), exponent / 2n) * (exponent % 2n ? base : 1n));
  }
  return { mod, power, divide: (a, b) => mod(a * power(b, prime - 2n)) };
}

/** A C `integer`. */
export function integer(value: bigint): string {
  const word = (i: number): string => BigInt.asUintN(32, value >> BigInt(32 * i)).toString(16);
  return `{{${range(8).map((i) => `0x${word(i).padStart(8, '0')}`)}}}`;
}
