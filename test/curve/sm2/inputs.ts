/** Seeded inputs for SM2, random and at the edges, with node:crypto's result for each. */
import { createECDH, ECDH } from 'node:crypto';
import { numberToBytesBE } from '@noble/curves/utils.js';
import { edgeValue, randomSource } from '../inputs.ts';

export const P = 2n ** 256n - 2n ** 224n - 2n ** 96n + 2n ** 64n - 1n;
export const N = 0xfffffffeffffffffffffffffffffffff7203df6b21c6052b53bbf40939d54123n;

export const bytesOf = (value) => Buffer.from(numberToBytesBE(value, 32));
export const edgeOf = (random) => edgeValue(random, [26, 32, 52, 64]);

/** The point with this x, if there is one. */
export function pointAt(x, odd = false) {
  try {
    return ECDH.convertKey(Buffer.concat([Buffer.of(odd ? 3 : 2), bytesOf(x)]), 'SM2');
  } catch {
    return undefined;
  }
}

const oracle = createECDH('SM2');

/** A case with no point is for the base point. The jobs take a scalar of 0 as 1. */
export function caseOf(k, point?) {
  oracle.setPrivateKey(bytesOf(k % N || 1n));
  const result = point ? oracle.computeSecret(point) : oracle.getPublicKey();
  return { scalar: bytesOf(k), point, result: result.toString('hex') };
}

export function agreementCases(count, seed) {
  const random = randomSource(seed);
  const { below, pick } = random;
  const value = () => (pick([0, 0, 1]) ? edgeOf(random) : below(2n ** 256n));
  const point = () => pointAt(value() % P, pick([false, true])) ?? point();
  return Array.from({ length: count }, () =>
    caseOf(value(), pick([0, 1, 1]) ? point() : undefined),
  );
}

/** The cases whose result a field gets wrong. */
export function failures(run, cases) {
  const jobs = cases.map(({ scalar, point }) =>
    point ? { slots: [scalar, [], point] } : { word: 1, slots: [scalar] },
  );
  const results = run('jobs', jobs);
  return cases.filter(({ result }, i) => !results[i].slots[0].toString('hex').startsWith(result));
}
