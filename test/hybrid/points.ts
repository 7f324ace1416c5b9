/** For each curve, points that a hybrid must take, and every kind that it must refuse. */
import { createECDH, ECDH } from 'node:crypto';
import fc from 'fast-check';
import { bigEndian, SM2_ORDER } from './model.ts';

const P = 2n ** 255n - 19n;
const ORDER_EIGHT = [
  325606250916557431795983626356110631294008115727848805560023387167927233504n,
  39382357235489614581723060781553021112529911719440698176882885853963445705823n,
];
const LOW_ORDER = [0n, 1n, ...ORDER_EIGHT, P - 1n, P, P + 1n].flatMap((u) => [u, u + 2n ** 255n]);
const littleEndian = (u: bigint) => bigEndian(u).reverse();

const SM2_PRIME = 2n ** 256n - 2n ** 224n - 2n ** 96n + 2n ** 64n - 1n;
const sm2Point = (x, y, first = 4) => Buffer.concat([Buffer.of(first), bigEndian(x), bigEndian(y)]);
const integer = (bytes) => BigInt(`0x${bytes.toString('hex')}`);

function multipleOfBase(scalar: bigint) {
  const key = createECDH('SM2');
  key.setPrivateKey(bigEndian(scalar));
  return key.getPublicKey();
}

const [X, Y] = [1, 33].map((at) => integer(multipleOfBase(1n).subarray(at, at + 32)));
/** With x = 0 there is a point, and p is a second spelling of that x. */
const Y_AT_ZERO = integer(ECDH.convertKey(Buffer.of(2, ...bigEndian(0n)), 'SM2').subarray(33));

export const POINTS = {
  X25519: {
    cause: 'low-order',
    bad: LOW_ORDER.map(littleEndian),
    good: fc
      .oneof(
        fc.bigInt(0n, 2n ** 256n - 1n),
        fc.constantFrom(2n, P + 2n, P + 9n, 2n ** 256n - 1n, 2n ** 255n + 9n, 2n ** 248n),
      )
      .filter((u) => !LOW_ORDER.includes(u))
      .map(littleEndian),
  },
  SM2: {
    cause: 'SM2 point',
    bad: [
      ...[0, 2, 3, 5, 6, 7, 0x84].map((first) => sm2Point(X, Y, first)),
      ...[sm2Point(0n, 0n), sm2Point(0n, 0n, 0), sm2Point(X, Y + 1n), sm2Point(X + 1n, Y)],
      ...[sm2Point(SM2_PRIME, Y_AT_ZERO), sm2Point(X, SM2_PRIME), sm2Point(2n ** 256n - 1n, Y)],
    ],
    good: fc.oneof(
      fc.bigInt(1n, SM2_ORDER - 1n).map(multipleOfBase),
      fc.constant(sm2Point(0n, Y_AT_ZERO)),
    ),
  },
};
