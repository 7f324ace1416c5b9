/**
 * Each operation of a field against bigint. Limbs are at the greatest weights that field.h allows.
 * Full words are extreme, and `npx tsx test/curve/faults.ts` shows that losing a carry then fails.
 */
import { Field } from '@noble/curves/abstract/modular.js';
import { bytesToNumberLE, numberToBytesLE } from '@noble/curves/utils.js';
import { randomSource } from '../inputs.ts';
import { edgeOf, P } from './inputs.ts';

const F = Field(P);

/** `[operation, records]` for each operation. */
export function arithmeticCases({ name, width, limbs, bytes, R, belowP }, count = 400) {
  const random = randomSource(name);
  const { below, pick } = random;
  const places = Array.from({ length: limbs }, (_, i) => BigInt(i * width));
  const most = (weight) => BigInt(weight * 2 ** width);
  const sum = (parts) => parts.reduce((total, limb, i) => total + (limb << places[i]), 0n);
  const overR = F.inv(R % P);

  /** Some edges are those of a product's result, or of a sum with another edge. */
  const residue = () =>
    F.create(
      pick([
        () => edgeOf(random),
        () => edgeOf(random),
        () => edgeOf(random) * R,
        () => -edgeOf(random),
        () => pick([0n, 2n ** 256n, P / 2n]) + below(6n) - 3n,
      ])(),
    );

  function draw(weight) {
    const [top, whole] = [most(weight), residue()];
    const same = pick([top, -top]);
    const asWords = (start) => BigInt.asUintN(width, whole >> start);
    const extreme = () => pick([0n, -1n, top, -top, top - 1n, below(2n * top) - top]);
    const parts = places.map(belowP ? asWords : pick([asWords, extreme, extreme, () => same]));
    const packed = parts.map((limb) => numberToBytesLE(BigInt.asUintN(8 * bytes, limb), bytes));
    return { value: sum(parts), bytes: Buffer.concat(packed) };
  }

  function holds(slot, weight, value) {
    const words = places.map((_, i) => bytesToNumberLE(slot.subarray(i * bytes, (i + 1) * bytes)));
    if (belowP) return sum(words) === F.create(value);
    const parts = words.map((word) => BigInt.asIntN(8 * bytes, word));
    const fits = parts.every((limb) => -most(weight) <= limb && limb <= most(weight));
    return fits && F.create(sum(parts) - value) === 0n;
  }

  /** Operands of these weights give an element of that one. */
  const on =
    (weights, weight, result, words = [0]) =>
    () => {
      const [word, operands] = [pick(words), weights.map(draw)];
      const expected = result(...operands.map(({ value }) => value), word);
      const slots = operands.map((operand) => operand.bytes);
      return { word, slots, isRight: ([out]) => holds(out, weight, expected) };
    };
  const nonzero = (make) => () => {
    const record = make();
    return holds(record.slots[0], 8, 0n) ? nonzero(make)() : record;
  };

  const operations = {
    enter() {
      const a = residue();
      return { slots: [numberToBytesLE(a, 32)], isRight: ([out]) => holds(out, 1, a * R) };
    },
    leave() {
      const { value, bytes } = draw(8);
      const isRight = ([out]) => bytesToNumberLE(out.subarray(0, 32)) === F.mul(value, overR);
      return { slots: [bytes], isRight };
    },
    add: on([4, 4], 8, (a, b) => a + b),
    sub: on([4, 4], 8, (a, b) => a - b),
    half: on([8], 5, (a) => (a * (P + 1n)) / 2n),
    negate: nonzero(on([8], 8, (a, mask) => (mask ? -a : a), [0, 2 ** 32 - 1])),
    mul: on([8, 8], 1, (a, b) => a * b * overR),
    square: on([8], 1, (a) => a * a * overR),
    invert: on([1], 1, (a) => (a % P ? F.inv(F.create(a)) * R * R : 0n)),
  };
  return Object.entries(operations).map(([operation, make]) => [
    operation,
    Array.from({ length: count }, make),
  ]);
}
