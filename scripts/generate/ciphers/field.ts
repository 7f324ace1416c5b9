/** Arithmetic in GF(2^8), and its subfield GF(16). */

export function range(length: number): number[] {
  return Array.from({ length }, (_, i) => i);
}

/** An entry that must exist. */
export function at(values: readonly number[], index: number): number {
  const value = values[index];
  if (value === undefined) throw new Error(`No entry ${index} among ${values.length}.`);
  return value;
}

export interface Field {
  multiply(a: number, b: number): number;
  power(a: number, exponent: number): number;
  /** Takes 0 to 0. */
  inverse(a: number): number;
}

export function field(modulus: number): Field {
  const multiply = (a: number, b: number): number =>
    range(8).reduce(
      (sum, i) => (sum << 1) ^ ((sum >> 7) * modulus) ^ (((b >> (7 - i)) & 1) * a),
      0,
    );
  const power = (a: number, exponent: number): number =>
    range(exponent).reduce((product) => multiply(product, a), 1);
  return { multiply, power, inverse: (a) => power(a, 254) };
}

/** GF(16) by nibble, so that XOR on nibbles is addition. `g` must have order 15. */
export function subfield({ power }: Field, g: number): number[] {
  return range(16).map((n) => range(4).reduce((sum, i) => sum ^ (((n >> i) & 1) * power(g, i)), 0));
}
