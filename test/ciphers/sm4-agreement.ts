/** Compares SM4-GCM on every backend with node:crypto, on more inputs than CI has time for. */
import { agreesOnRandomInput } from './sm4.ts';
import { BACKENDS } from './support.ts';

const INPUTS = 100_000;

for (let seed = 0; seed < INPUTS; seed++) {
  if (!agreesOnRandomInput(seed)) throw new Error(`The results differ for seed ${seed}.`);
}
console.log(`${INPUTS} inputs agree on ${BACKENDS.map(({ name }) => name).join(', ')}.`);
