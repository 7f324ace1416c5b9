import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';

declare module 'vitest' {
  interface ProvidedContext {
    scratch: string;
  }
}

/** One folder for a whole run. It is outside the checkout, whose node_modules would be found. */
export default function setup(project: TestProject) {
  const scratch = mkdtempSync(join(tmpdir(), 'aigis-kem-'));
  project.provide('scratch', scratch);
  return () => rm(scratch, { recursive: true, force: true });
}
