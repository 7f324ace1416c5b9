/** Runs test files as one, since starting each anew would be most of a mutant's time. */
import { describe, expect, inject, it } from 'vitest';

for (const file of inject('together')) {
  describe(file, async () => {
    // Stryker counts only tests that fail, and would take a file that cannot load for a survivor.
    const [{ reason }] = await Promise.allSettled([import(`../../${file}`)]);
    it('loads', () => expect(reason).toBeUndefined());
  });
}
