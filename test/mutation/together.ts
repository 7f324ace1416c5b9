/** Runs test files as one, since starting each anew would be most of a mutant's time. */
import { describe, inject } from 'vitest';

for (const file of inject('together'))
  describe(file, async () => void (await import(`../../${file}`)));
