import { beforeAll, expect, it } from 'vitest';
import { describeWith } from '../../scripts/shared/suite.ts';
import { arithmeticCases, firstError } from './arithmetic.ts';
import { EDGES, SPECIAL_VALUES } from './edges.ts';
import { FIELDS, start } from './fields.ts';
import { agreementCases, BASE_POINT, failures, ZERO } from './inputs.ts';

const bytes = (hex) => Buffer.from(hex, 'hex');
const toCase = ([scalar, point, result]) => ({
  scalar: bytes(scalar),
  point: point && bytes(point),
  result,
});

const [ALICE, ALICE_PUBLIC, BOB, BOB_PUBLIC, SHARED] = [
  '77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a',
  '8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a',
  '5dab087e624a8a4b79e17f8b83800ee66f3bb1292618b6fd1c2f8b27ff88e0eb',
  'de9edb7d7b7dc1b4d35b61c2ece435373f8343c85b78674dadfc7e146f882b4f',
  '4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742',
];

/** Sections 5.2 and 6.1. */
const RFC_7748 = [
  [
    'a546e36bf0527c9d3b16154b82465edd62144c0ac1fc5a18506a2244ba449ac4',
    'e6db6867583030db3594c1a424b15f7c726624ec26b3353b10a903a6d0ab1c4c',
    'c3da55379de9c6908e94ea4df28d084f32eccf03491c71f754b4075577a28552',
  ],
  [
    '4b66e9d4d1b4673c5ad22691957d6af5c11b6421e0ea01d42ca4169e7918ba0d',
    'e5210f12786811d3f4b7959d0538ae2c31dbe7106fc03c3efc4cd549c715a493',
    '95cbde9476e8907d7aade45cb4b873f88b595a68799fa152e6f8f7647aac7957',
  ],
  [ALICE, undefined, ALICE_PUBLIC],
  [BOB, undefined, BOB_PUBLIC],
  [ALICE, BOB_PUBLIC, SHARED],
  [BOB, ALICE_PUBLIC, SHARED],
].map(toCase);

const LOW_ORDER = EDGES['points of low order'];
const AGREEMENT = agreementCases(500, 'the quick run');

it('has edge cases that are what they are called', () => {
  for (const cases of Object.values(EDGES)) expect(cases.length).toBeGreaterThan(10);
  // Five values, of which two also fit with p added, each with and without the top bit.
  expect(LOW_ORDER.map(({ result }) => result)).toEqual(Array(14).fill(ZERO));
  for (const { result } of EDGES['special secrets']) expect(SPECIAL_VALUES).toContain(result);
});

for (const field of FIELDS) {
  describeWith(field.needs, `X25519 on the field ${field.name}`, () => {
    let run: Awaited<ReturnType<typeof start>>;
    beforeAll(async () => {
      run = await start(field);
    }, 120_000);

    it("gives RFC 7748's vectors", () => expect(failures(run, RFC_7748)).toEqual([]));

    it("gives RFC 7748's result after 1 and 1,000 iterations", () => {
      const records = [1, 1000].map((word) => ({ word, slots: [BASE_POINT, BASE_POINT] }));
      expect(run('iterate', records).map(({ slots }) => slots[0].toString('hex', 0, 32))).toEqual([
        '422c8e7a6227d7bca1350b3e2bb7279f7897b87bb6854b783c60e80311ae3079',
        '684cf59ba83309552800ef566f2f4d3c1c3887c49360e3875f2eb94d99532c51',
      ]);
    });

    it.each(Object.keys(EDGES))('is right for %s', (kind) => {
      expect(failures(run, EDGES[kind])).toEqual([]);
    });

    it('calls just the points that give zero low-order', () => {
      const cases = [...Object.values(EDGES).flat(), ...AGREEMENT].filter(({ point }) => point);
      const records = cases.map(({ point }) => ({ slots: [point] }));
      expect(run('lowOrder', records).map(({ word }) => word === 1)).toEqual(
        cases.map(({ result }) => result === ZERO),
      );
    });

    it('lets no zero spoil the results that share its inversion', () => {
      const mixed = LOW_ORDER.flatMap((zero, i) => [zero, RFC_7748[i % 6], RFC_7748[2]]);
      expect(failures(run, [...mixed, ...LOW_ORDER, ...LOW_ORDER])).toEqual([]);
    });

    it('agrees with node:crypto', () => expect(failures(run, AGREEMENT)).toEqual([]));

    it('does each field operation as bigint does, at its bounds', () => {
      expect(firstError(run, arithmeticCases(field))).toBeUndefined();
    });
  });
}
