/** Seeded inputs for X25519, random and at the edges, with node:crypto's result for each. */
import { createHash, createPrivateKey, createPublicKey, diffieHellman } from 'node:crypto';
import { numberToBytesLE } from '@noble/curves/utils.js';

export const P = 2n ** 255n - 19n;
export const ZERO = '00'.repeat(32);
export const BASE_POINT = numberToBytesLE(9n, 32);

/** Gives `below(n)`, a number under the bigint n, and `pick(list)`. */
export function randomSource(seed) {
  let pool = Buffer.from(seed);
  let used = pool.length;
  function below(limit) {
    const length = 4 + Math.ceil(limit.toString(16).length / 2);
    if (used + length > pool.length) {
      pool = createHash('shake128', { outputLength: 16384 }).update(pool.subarray(-32)).digest();
      used = 0;
    }
    used += length;
    return BigInt(`0x${pool.toString('hex', used - length, used)}`) % limit;
  }
  return { below, pick: (list) => list[Number(below(BigInt(list.length)))] };
}

/** 256 bits in runs of zeros, ones and noise, cut where some field cuts its limbs. */
export function edgeValue({ below, pick }, widths = [25.5, 30, 32, 51, 64]) {
  const width = pick(widths);
  let value = 0n;
  for (let i = 0; i * width < 256; i++) {
    const [start, end] = [i, i + 1].map((n) => BigInt(Math.ceil(n * width)));
    const full = (1n << (end - start)) - 1n;
    value |= pick([0n, 1n, full, full, full - 1n, below(full)]) << start;
  }
  return BigInt.asUintN(256, value);
}

/** node:crypto refuses to give a zero secret. It does not look at a private key's `x`. */
function expected(scalar, point) {
  const [d, x] = [scalar, point].map((bytes) => Buffer.from(bytes).toString('base64url'));
  const jwk = (parts) => ({ key: { kty: 'OKP', crv: 'X25519', ...parts }, format: 'jwk' });
  const keys = {
    privateKey: createPrivateKey(jwk({ d, x })),
    publicKey: createPublicKey(jwk({ x })),
  };
  try {
    return diffieHellman(keys).toString('hex');
  } catch {
    return ZERO;
  }
}

/** A case with no point is for the comb. */
export const caseOf = (scalar, point) => ({
  scalar,
  point,
  result: expected(scalar, point ?? BASE_POINT),
});

export function agreementCases(count, seed) {
  const random = randomSource(seed);
  const { below, pick } = random;
  const anything = () => below(2n ** 256n);
  const edge = () => edgeValue(random);
  const nearEnds = () => BigInt.asUintN(256, pick([0n, P, 2n ** 255n, 2n * P]) + below(42n) - 21n);
  return Array.from({ length: count }, () => {
    const scalar = numberToBytesLE(pick([anything, anything, edge])(), 32);
    const makePoint = pick([undefined, anything, edge, nearEnds]);
    return caseOf(scalar, makePoint && numberToBytesLE(makePoint(), 32));
  });
}

/** The cases whose result a field gets wrong. */
export function failures(run, cases) {
  const jobs = cases.map(({ scalar, point }) =>
    point ? { slots: [scalar, point] } : { word: 1, slots: [scalar] },
  );
  const results = run('jobs', jobs);
  return cases.filter(({ result }, i) => results[i].slots[0].toString('hex', 0, 32) !== result);
}
