/** The places that tools come from, and how to find and install one from each. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import type { Command } from './run.ts';

export const CACHE: string = join(
  process.env.XDG_CACHE_HOME || join(homedir(), '.cache'),
  'aigis-kem',
);

export interface Tool {
  /** The program's path, if it is installed. */
  find(): string | undefined;
  /** Either the system's packages, or steps of its own, which may wait for those. */
  packages?: string[];
  install?(system: Promise<void>): Promise<void>;
  /** What a person can type when installing did not work. */
  remedy(name: string): string;
}

/** The first of these programs that is on the PATH. A whole path stands for itself. */
function onPath(...programs: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return programs
    .flatMap((name) => folders.map((folder) => resolve(folder, name)))
    .find(existsSync);
}

/** Installers print to standard error, and are never left waiting for an answer. */
function succeeds([program, ...args]: Command): Promise<boolean> {
  return once(spawn(program, args, { stdio: ['ignore', 2, 2] }), 'exit').then(
    ([status]) => status === 0,
    () => false,
  );
}

const isRoot = process.getuid?.() === 0;

function apt(...args: string[]): Promise<boolean> {
  const options = ['-qq', '-o', 'DPkg::Lock::Timeout=300'];
  const command: Command = [
    'env',
    'DEBIAN_FRONTEND=noninteractive',
    'apt-get',
    ...options,
    ...args,
  ];
  return succeeds(isRoot ? command : ['sudo', '--non-interactive', ...command]);
}

async function installPackages(lists: string[][]): Promise<void> {
  if (lists.length === 0 || !onPath('apt-get')) return;
  const install = (packages: string[]): Promise<boolean> =>
    apt('install', '-y', '--no-install-recommends', ...packages);
  await apt('update');
  // One package that this system lacks stops the whole call, and must not cost the other tools.
  if (!(await install(lists.flat()))) for (const packages of lists) await install(packages);
}

/** The system's packages go in one call, and the other tools beside it or, if they must, after. */
export async function installAll(tools: Tool[]): Promise<void> {
  const system = installPackages(tools.flatMap(({ packages }) => (packages ? [packages] : [])));
  await Promise.all([system, ...tools.map(({ install }) => install?.(system))]);
}

/** A program from the system's packages, under any of its names. */
export function debian(programs: string[], packages: string[]): Tool {
  return {
    find: () => onPath(...programs),
    packages,
    remedy: () => `${isRoot ? '' : 'sudo '}apt-get install ${packages.join(' ')}`,
  };
}

export interface Pinned {
  folder: string;
  /** From the folder. */
  program: string;
  needs: string;
  /** Whether what it needs is among the system's packages. */
  waits?: boolean;
  steps(folder: string): Command[];
}

/** A tool in a folder of its own, which counts only once every step has succeeded. */
export function pinned({ folder: name, program, needs, waits, steps }: Pinned): Tool {
  const folder = join(CACHE, name);
  const mark = join(folder, 'installed');
  const path = join(folder, program);
  return {
    find: () => (existsSync(mark) && existsSync(path) ? path : undefined),
    async install(system) {
      if (waits) await system;
      rmSync(folder, { recursive: true, force: true });
      for (const step of steps(folder)) if (!(await succeeds(step))) return;
      writeFileSync(mark, '');
    },
    remedy: (tool) => `npm run tools -- ${tool} (needs ${needs}, and writes to ${folder})`,
  };
}

export function python(program: string, ...pins: string[]): Tool {
  return pinned({
    folder: pins.join('+').replaceAll('==', '-'),
    program: `bin/${program}`,
    needs: 'python3 with its venv module',
    waits: !onPath('python3'),
    steps: (folder) => [
      ['python3', '-m', 'venv', folder],
      [join(folder, 'bin', 'pip'), 'install', '--quiet', '--disable-pip-version-check', ...pins],
    ],
  });
}

export function conda(program: string, ...pins: [string, ...string[]]): Tool {
  return pinned({
    folder: pins[0].replace('=', '-'),
    program: `bin/${program}`,
    needs: 'micromamba, mamba or conda on the PATH',
    steps: (folder) => [
      [
        onPath('micromamba', 'mamba', 'conda') ?? 'micromamba',
        ...['create', '-y', '-q', '-p', folder, '--override-channels', '-c', 'conda-forge'],
        ...pins,
      ],
    ],
  });
}

/** `program` starts at node_modules. */
export function npm(program: string, ...pins: [string, ...string[]]): Tool {
  return pinned({
    folder: pins.join('+').replace(/[@/]/g, '-'),
    program: `node_modules/${program}`,
    needs: 'npm',
    steps: (folder) => [['npm', 'install', '--prefix', folder, '--no-audit', '--no-fund', ...pins]],
  });
}
