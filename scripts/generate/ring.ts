/** Arithmetic modulo q, from which every table is derived. */

export const Q = 7681;
/** A primitive 512th root of unity. */
export const ROOT_OF_UNITY = 62;

export function mod(value: number, modulus: number = Q): number {
  return ((value % modulus) + modulus) % modulus;
}

/** The representative nearest to zero. */
export function centred(value: number, modulus: number = Q): number {
  const rest = mod(value, modulus);
  return 2 * rest >= modulus ? rest - modulus : rest;
}

export function power(base: number, exponent: number, modulus: number = Q): number {
  let result = 1;
  for (let i = 0; i < exponent; i++) result = mod(result * base, modulus);
  return result;
}

export function inverse(value: number): number {
  return power(value, Q - 2);
}

/** q⁻¹ modulo 2¹⁶, where the odd numbers form a group of order 2¹⁵. */
export const Q_INVERSE: number = centred(power(Q, 2 ** 15 - 1, 2 ** 16), 2 ** 16);

export function montgomery(value: number): number {
  return centred(value * 2 ** 16);
}

export function range(length: number): number[] {
  return Array.from({ length }, (_, i) => i);
}

export function reverseBits(value: number, width: number): number {
  return range(width).reduce((result, bit) => 2 * result + ((value >> bit) & 1), 0);
}

/** The twiddle of block b in layer l, both from 0, is `zeta(2 ** l + b)`. */
export function zeta(index: number): number {
  return power(ROOT_OF_UNITY, reverseBits(index, 8));
}

/** After seven layers, slots 2i and 2i + 1 are a polynomial modulo X² − gamma(i). */
export function gamma(pair: number): number {
  return power(ROOT_OF_UNITY, 2 * (2 * reverseBits(pair, 7) + 1));
}
