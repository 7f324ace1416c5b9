/** A program that shows whether an installed package works, and on which backend. */
import { KEM_VECTORS } from '../support/vectors.ts';
import { sh } from './install.ts';

const { seed, coins, sharedSecret } = KEM_VECTORS['Aigis-enc-2'].keys[0];
const literal = (hex: string) => `new Uint8Array([${Buffer.from(hex, 'hex').join()}])`;

/** An expression that runs a known exchange on `api`, in any host. */
export const EXCHANGE = `(({ aigis768, backend }) => {
  const { publicKey, secretKey } = aigis768.keygen(${literal(seed)});
  const { cipherText } = aigis768.encapsulate(publicKey, ${literal(coins)});
  return { ...backend(), secret: [...aigis768.decapsulate(cipherText, secretKey)] };
})(api)`;

/** What that expression gives on a backend. */
export const exchanged = (name: string) => ({
  name,
  secret: [...Buffer.from(sharedSecret, 'hex')],
});

const LOADERS = {
  import: ['--input-type=module', "import * as api from 'aigis-kem';"],
  require: ['--input-type=commonjs', "const api = require('aigis-kem');"],
};

/** Runs the exchange in a project. `node` is the command that starts Node. */
export function probe(folder: string, how: keyof typeof LOADERS, node = [process.execPath]) {
  const [flag, load] = LOADERS[how];
  const code = `${load} console.log(JSON.stringify(${EXCHANGE}));`;
  return JSON.parse(sh(folder, [...node, flag, '--eval', code]));
}
