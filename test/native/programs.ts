/** Builds the C checks, natively or as a module, and runs them behind one interface. */
import { spawnSync } from 'node:child_process';
import { BACKENDS, type SourceGroup } from '../../scripts/build/backends.ts';
import { compile, link } from '../../scripts/build/native.ts';
import { buildWasm } from '../../scripts/build/wasm.ts';
import { KEM_MODULE } from '../../scripts/build/wasm-modules.ts';
import { cpuHas } from '../../scripts/shared/cpu.ts';
import { requireTool } from '../../scripts/shared/tools.ts';

/** Those that this CPU can run. test/avx512 checks the values of the others in emulation. */
export const NATIVE_BACKENDS = BACKENDS.filter(({ needs }) => needs.every(cpuHas)).map(
  ({ name }) => name,
);

export type Check = (name: string, input?: Uint8Array) => Buffer;

/** Runs a program, and throws what it printed if it fails. */
export function execute(program: string, args: string[], input?: Uint8Array): Buffer {
  const { status, signal, stdout, stderr, error } = spawnSync(program, args, {
    input,
    maxBuffer: 2 ** 28,
  });
  if (status !== 0) throw new Error(`${program} ${args.join(' ')}: ${error ?? signal ?? stderr}`);
  return stdout;
}

/** Gives, for a backend's name, the function that runs a check on it, in any emulator. */
export async function nativeChecks(build, groups: SourceGroup[], compiled: string[] = []) {
  const objects = await compile(build, [...groups, { files: ['test/native/checks/main.c'] }]);
  const program = await link(build, 'checks', [...objects, ...compiled, '-rdynamic', '-ldl']);
  return (backend: string, emulator: string[] = []): Check =>
    (name, input) => {
      const [command, ...args] = [...emulator, program, backend, name];
      return execute(command, args, input);
    };
}

export async function wasmChecks(name: string, sources: string[]): Promise<Check> {
  requireTool('emscripten');
  const flags = [...KEM_MODULE.flags, '-DAIGIS_DEBUG'];
  const module = new WebAssembly.Module(await buildWasm({ ...KEM_MODULE, name, sources, flags }));
  return (check, input = new Uint8Array()) => {
    const output = [];
    let position = 0;
    const host = {
      fail(text) {
        throw new Error(memory.toString('latin1', text, memory.indexOf(0, text)));
      },
      read(to, most) {
        const part = input.subarray(position, position + most);
        memory.set(part, to);
        position += part.length;
        return part.length;
      },
      write: (from, length) => output.push(Buffer.from(memory.subarray(from, from + length))),
    };
    const { exports } = new WebAssembly.Instance(module, { host });
    const memory = Buffer.from(exports.memory.buffer);
    exports[check]();
    return Buffer.concat(output);
  };
}
