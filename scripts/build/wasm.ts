/** Compiles C to a WebAssembly SIMD module with no imports, no glue and a memory of fixed size. */
import { hash } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { buildFolder } from '../shared/paths.ts';
import { type Command, runAll } from '../shared/run.ts';
import { requireTool } from '../shared/tools.ts';
import { WARNINGS } from './native.ts';

/** Paths start at the top of the checkout. The sources mark their exports with `export_name`. */
export interface WasmModule {
  name: string;
  sources: readonly string[];
  includes: readonly string[];
  stackBytes: number;
  /** More compiler flags, such as definitions. */
  flags?: readonly string[];
}

// No link-time optimisation: it would see through the barriers between object files.
const COMPILE = ['-std=c11', '-O3', '-msimd128', '-mbulk-memory', '-mmutable-globals', ...WARNINGS];
// With the stack first, an overflow traps instead of running into the data. The pointer is exported
// so that JavaScript can restore it, and wipe the stack, after a call that the host cut short.
const STACK = ['--stack-first', '--export=__stack_pointer'];
const LINK = ['--no-entry', '--no-growable-memory', '--fatal-warnings', ...STACK];

/** The environment for the pinned Emscripten, without the settings of any other on the machine. */
function emscriptenEnv(bin: string): NodeJS.ProcessEnv {
  const foreign = /^(EM_|EMCC_|EMSDK|LLVM$|BINARYEN$|NODE_JS$)/;
  const kept = Object.entries(process.env).filter(([name]) => !foreign.test(name));
  return { ...Object.fromEntries(kept), PATH: `${bin}${delimiter}${process.env.PATH}` };
}

type Bytes = Uint8Array<ArrayBuffer>;

/**
 * Gives the same bytes for the same sources, on any machine and in any folder. An object that
 * several of the modules hold is compiled once.
 */
export async function buildModules(modules: readonly WasmModule[]): Promise<Bytes[]> {
  const emcc = requireTool('emscripten');
  const folder = mkdtempSync(join(buildFolder('wasm'), 'modules-'));
  const compilations = new Map<string, Command>();

  function objectOf(source: string, { includes, flags = [] }: WasmModule): string {
    const args = [...COMPILE, ...includes.map((path) => `-I${path}`), ...flags, '-c', source];
    const object = join(folder, `${hash('sha256', JSON.stringify(args))}.o`);
    compilations.set(object, [emcc, ...args, '-o', object]);
    return object;
  }

  const outputOf = ({ name }: WasmModule): string => join(folder, `${name}.wasm`);
  const links = modules.map(
    (module): Command => [
      join(dirname(emcc), 'wasm-ld'),
      ...LINK,
      ...['--strip-all', '--compress-relocations'],
      ...['-z', `stack-size=${module.stackBytes}`],
      ...module.sources.map((source) => objectOf(source, module)),
      ...['-o', outputOf(module)],
    ],
  );
  try {
    await runAll([...compilations.values()], emscriptenEnv(dirname(emcc)));
    await runAll(links);
    return modules.map((module) => new Uint8Array(readFileSync(outputOf(module))));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export async function buildWasm(module: WasmModule): Promise<Bytes> {
  return (await buildModules([module]))[0] as Bytes;
}
