import { hexToBytes } from '@noble/hashes/utils.js';

/**
 * Every X25519 public key whose shared secret is zero, whatever the secret key: the points of
 * order 1, 2, 4 or 8 on the curve and its twist, with p = 2^255 − 19. No other gives zero, since a
 * clamped scalar is too small to be a multiple of either group's large prime.
 */
const LOW_ORDER = [
  '0000000000000000000000000000000000000000000000000000000000000000', // 0
  '0100000000000000000000000000000000000000000000000000000000000000', // 1
  'e0eb7a7c3b41b8ae1656e3faf19fc46ada098deb9c32b1fd866205165f49b800', // order 8
  '5f9c95bca3508c24b1d0b1559c83ef5b04445cc4581c8e86d8224eddd09f1157', // order 8
  'ecffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f', // p − 1
  'edffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f', // p
  'eeffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f', // p + 1
].map((hex) => hexToBytes(hex));

/** Tests the 32 bytes at `offset`, less the top bit, which X25519 ignores. They are public. */
export function isLowOrder(bytes: Uint8Array, offset: number): boolean {
  const byteAt = (i: number): number => (bytes[offset + i] as number) & (i < 31 ? 0xff : 0x7f);
  return LOW_ORDER.some((point) => point.every((byte, i) => byte === byteAt(i)));
}
