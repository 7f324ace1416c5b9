/** Finds the programs that builds and tests need, and installs the missing ones where it can. */
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';

const CACHE = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'aigis-kem');

interface Tool {
  /** The program's path, if it is installed. */
  find(): string | undefined;
  /** The commands that install it. */
  install: string[][];
}

function debian(program: string, ...packages: string[]): Tool {
  return {
    find: () =>
      (process.env.PATH ?? '')
        .split(delimiter)
        .map((folder) => join(folder, program))
        .find((path) => existsSync(path)),
    install: [
      ['apt-get', 'update'],
      ['apt-get', 'install', '-y', '--no-install-recommends', ...packages],
    ],
  };
}

/** A pinned tool in a folder of its own, which counts once its last step has marked it. */
function cached(name: string, program: string, steps: (folder: string) => string[][]): Tool {
  const folder = join(CACHE, name);
  const mark = join(folder, 'installed');
  return {
    find: () => (existsSync(mark) ? join(folder, 'bin', program) : undefined),
    install: [...steps(folder), ['touch', mark]],
  };
}

function python(program: string, ...pins: string[]): Tool {
  return cached(pins.join('+').replaceAll('==', '-'), program, (folder) => [
    ['python3', '-m', 'venv', folder],
    [join(folder, 'bin', 'pip'), 'install', '--quiet', ...pins],
  ]);
}

const TOOLS = {
  gcc: debian('gcc', 'build-essential'),
  clang: debian('clang', 'clang', 'libclang-rt-dev'),
  cmake: debian('cmake', 'cmake'),
  valgrind: debian('valgrind', 'valgrind'),
  chromium: debian('chromium', 'chromium', 'fonts-dejavu-core'),
  'arm-gcc': debian('arm-none-eabi-gcc', 'gcc-arm-none-eabi', 'libnewlib-arm-none-eabi'),
  'qemu-arm': debian('qemu-system-arm', 'qemu-system-arm'),
  'qemu-x86': debian('qemu-x86_64', 'qemu-user'),
  emscripten: cached('emscripten-4.0.9', 'emcc', (folder) => [
    ['micromamba', 'create', '-y', '-q', '-p', folder, '-c', 'conda-forge', 'emscripten=4.0.9'],
  ]),
  zig: python('python-zig', 'ziglang==0.15.2'),
  'clang-format': python('clang-format', 'clang-format==20.1.8'),
  ruff: python('ruff', 'ruff==0.14.0'),
  unicorn: python('python', 'unicorn==2.1.4', 'capstone==5.0.6', 'pyelftools==0.32'),
} satisfies Record<string, Tool>;

export type ToolName = keyof typeof TOOLS;
export const TOOL_NAMES = Object.keys(TOOLS) as ToolName[];

export function findTool(name: ToolName): string | undefined {
  return TOOLS[name].find();
}

/** What to type to install a tool. */
export function installCommand(name: ToolName): string {
  return TOOLS[name].install.map((step) => step.join(' ')).join(' && ');
}

/** The tool's path, after installing it if need be. Installers print to standard error. */
export function requireTool(name: ToolName): string {
  if (!findTool(name)) {
    const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
    for (const [program = '', ...args] of TOOLS[name].install) {
      if (spawnSync(program, args, { stdio: ['ignore', 2, 2], env }).status !== 0) break;
    }
  }
  const path = findTool(name);
  if (!path) throw new Error(`${name} is missing. To install it: ${installCommand(name)}`);
  return path;
}
