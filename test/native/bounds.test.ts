import { expect, it } from 'vitest';
import { describeWith } from '../../scripts/shared/suite.ts';
import { EMULATION_NEEDS } from '../avx512/emulated.ts';
import { BOUNDED_BACKENDS, boundsOf } from './bounds.ts';

const NEEDS = [...EMULATION_NEEDS, 'gcc', 'emscripten', 'arm64-gcc', 'qemu-arm64'];

describeWith(NEEDS, 'worst-case bounds', () => {
  it.each(BOUNDED_BACKENDS)('no int16 overflows on %s', async (backend) => {
    for (const { peak, result } of Object.values(await boundsOf(backend))) {
      // The lower limits show that bounds really flowed through the kernel.
      expect(peak).toBeGreaterThan(2 * 7681);
      expect(peak).toBeLessThan(2 ** 15);
      expect(result).toBeGreaterThanOrEqual(3840);
      expect(result).toBeLessThan(7681);
    }
  });
});
