import { describe, it } from 'vitest';
import { findTool, installCommand, type ToolName } from '../../scripts/tools.ts';

/** A suite that needs outside tools. Without them it is skipped by name, or fails in CI. */
export function describeWith(tools: ToolName[], name: string, body: () => void) {
  const missing = tools.filter((tool) => !findTool(tool));
  if (missing.length === 0) return describe(name, body);
  const remedy = `"${name}" needs ${missing.join(', ')}: ${missing.map(installCommand).join(' && ')}`;
  it(name, ({ skip }) => {
    if (process.env.CI) throw new Error(remedy);
    console.warn(`Skipped: ${remedy}`);
    skip();
  });
}
