/** Runs every KEM's vectors. The same bundle is imported by a page and started as a Worker. */
import { backend, kems } from 'aigis-kem';
import { checkVectors } from '../support/vectors.ts';

export const outcome = {
  backend: backend().name,
  scope: globalThis.constructor.name,
  kems: Object.fromEntries(kems.map((kem) => [kem.name, checkVectors(kem)])),
};

if (!('document' in globalThis)) postMessage(outcome);
