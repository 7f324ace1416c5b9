import { execFileSync } from 'node:child_process';
import { beforeAll, expect, it } from 'vitest';
import { compile, link } from '../../../scripts/build/native.ts';
import { describeWith } from '../../../scripts/shared/suite.ts';
import { firstError } from '../arithmetic.ts';
import { arithmeticCases } from './arithmetic.ts';
import { FIELDS, start } from './fields.ts';
import { agreementCases, bytesOf, caseOf, failures, N, P, pointAt } from './inputs.ts';

const from = (first, length) => Array.from({ length }, (_, i) => first + BigInt(i));
const AGREEMENT = agreementCases(200, 'the quick run');
const POINT = AGREEMENT.find(({ point }) => point).point;

/** Only a scalar's last addition could meet a special case, and only near 0 or n. */
const SCALARS = [
  ...from(0n, 34),
  ...from(N - 33n, 67),
  ...from(N / 2n, 2),
  ...[16n, 128n, 240n, 252n, 255n].flatMap((bits) => [2n ** bits, N - 2n ** bits]),
  2n ** 256n - 1n,
].flatMap((k) => [caseOf(k), caseOf(k, POINT)]);

/** The first has x = 0. With the scalars 1 and n - 1, each x is also the secret. */
const END_POINTS = [...from(0n, 8), ...from(P - 8n, 8)]
  .flatMap((x) => [pointAt(x), pointAt(x, true)])
  .filter(Boolean);
const ENDS = END_POINTS.flatMap((point) => [1n, N - 1n, N / 3n].map((k) => caseOf(k, point)));

const pointOf = (x, y) => Buffer.concat([Buffer.of(4), bytesOf(x), bytesOf(y)]);
const coordinates = (point) =>
  [1, 33].map((at) => BigInt(`0x${point.toString('hex', at, at + 32)}`));
/** A point of the curve, whose y still fits with p added. */
const SMALL_Y = [0x9c17043effe1a805a74a9a5e70b9d659705d3242094a566dc016f49311178d1fn, 1n];

const NOT_POINTS = [
  ...Array.from({ length: 256 }, (_, first) => POINT.with(0, first)).toSpliced(4, 1),
  ...Array.from({ length: 512 }, (_, bit) => {
    const at = 1 + (bit >> 3);
    return POINT.with(at, POINT[at] ^ (1 << (bit % 8)));
  }),
  ...END_POINTS.map(coordinates)
    .filter(([x]) => x < 8n)
    .map(([x, y]) => pointOf(x + P, y)),
  pointOf(SMALL_Y[0], SMALL_Y[1] + P),
  ...[0n, P, 2n ** 256n - 1n].map((both) => pointOf(both, both)),
  Buffer.alloc(65),
];

for (const field of FIELDS) {
  describeWith(field.needs, `SM2 on the field ${field.name}`, () => {
    let run: Awaited<ReturnType<typeof start>>;
    beforeAll(async () => {
      run = await start(field);
    }, 120_000);
    const accepts = (operation, values) =>
      run(
        operation,
        values.map((value) => ({ slots: [value] })),
      ).map(({ word }) => word === 1);

    it('agrees with node:crypto', () => expect(failures(run, AGREEMENT)).toEqual([]));

    it('is right for scalars near 0 and n, and lets no zero spoil its batch', () => {
      expect(failures(run, SCALARS)).toEqual([]);
    });

    it('is right for points whose x is near 0 or p', () => {
      expect(coordinates(END_POINTS[0])[0]).toBe(0n);
      expect(failures(run, ENDS)).toEqual([]);
    });

    it('accepts points of the curve, and nothing else', () => {
      const points = [...AGREEMENT.flatMap(({ point }) => point ?? []), ...END_POINTS];
      expect(accepts('isPoint', [...points, pointOf(...SMALL_Y)])).not.toContain(false);
      expect(accepts('isPoint', NOT_POINTS)).not.toContain(true);
    });

    it('refuses just the scalars 0 and n', () => {
      const scalars = from(0n, 256).flatMap((bit) => [1n << bit, N ^ (1n << bit)]);
      expect(accepts('isScalar', [0n, N].map(bytesOf))).toEqual([false, false]);
      expect(accepts('isScalar', scalars.map(bytesOf))).not.toContain(false);
    });

    it('does each field operation as bigint does, at its bounds', () => {
      expect(firstError(run, arithmeticCases(field))).toBeUndefined();
    });
  });
}

it("keeps every weight in SM2's formulas within the fields' limit", async () => {
  const build = { name: 'sm2-weights', compiler: process.env.CC ?? 'cc', flags: [], warnings: [] };
  const objects = await compile(build, [{ files: ['test/curve/sm2/weights.c'] }]);
  expect(execFileSync(await link(build, 'weights', objects), { encoding: 'utf8' })).toBe('5 of 8');
});
