import { createHash } from 'node:crypto';
import { expect, it } from 'vitest';
import { accumulate, checkVectors, KEM_VECTORS } from '../support/vectors.ts';
import { bytes, describeBackends } from './support.ts';

const nodeHashes = { sha256: () => createHash('sha256'), shake128: bytes };

describeBackends('the vectors', ({ getKem, kems }, backend) => {
  it('cover every KEM', () => {
    expect(kems.map(({ name }) => name)).toEqual(Object.keys(KEM_VECTORS));
  });

  for (const [name, { accumulated }] of Object.entries(KEM_VECTORS)) {
    it(name, () => {
      const { checked, failures } = checkVectors(getKem(name));
      expect(failures).toEqual([]);
      expect(checked).toBeGreaterThan(100);
    });

    const [rounds, digest] = Object.entries(accumulated).at(-1);
    if (backend === 'avx2') {
      it(`${name}, ${rounds} rounds`, () => {
        expect(accumulate(getKem(name), Number(rounds), nodeHashes)).toBe(digest);
      });
    }
  }
});
