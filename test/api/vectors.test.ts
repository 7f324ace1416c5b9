import { createHash } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { bytesOf } from '../support/bytes.ts';
import { accumulate, checkVectors, KEM_VECTORS } from '../support/vectors.ts';
import { describeBackends, HAS_AVX2, load } from './support.ts';

const nodeHashes = { sha256: () => createHash('sha256'), shake128: bytesOf };

function testVectors({ getKem, kems }, backend) {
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
}

describeBackends('the vectors', testVectors);

if (HAS_AVX2) {
  const api = await load('avx2', '0');
  describe('the vectors on avx2, without AVX-512', () => testVectors(api, 'avx2'));
}
