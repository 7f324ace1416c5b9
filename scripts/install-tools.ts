/** Installs the tools named as arguments, or all of them, and prints where each is. */
import { findTool, installCommand, obtainTools, TOOL_NAMES } from './shared/tools.ts';

const names = (process.argv.length > 2 ? process.argv.slice(2) : TOOL_NAMES).map((wanted) => {
  const name = TOOL_NAMES.find((candidate) => candidate === wanted);
  if (!name) throw new Error(`No tool is named ${wanted}. Choose from: ${TOOL_NAMES.join(', ')}`);
  return name;
});

await obtainTools(names);
for (const name of names) {
  const path = findTool(name);
  console.log(`${name}: ${path ?? `missing. To install it: ${installCommand(name)}`}`);
  if (!path) process.exitCode = 1;
}
