/** Packs and installs the working tree as a user would, once for all the files that ask. */
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, inject } from 'vitest';
import { devDependencies, version } from '../../package.json';
import { takeLock } from '../../scripts/shared/lock.ts';
import { ROOT } from '../../scripts/shared/paths.ts';
import { describeWith, type Need } from '../../scripts/shared/suite.ts';

export const INSTALL_MS = 600_000;

/** A user's environment has none of the settings that npm, vitest and this suite pass down. */
export const USER_ENV = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_|AIGIS_|VITEST|FORCE_COLOR|NODE_ENV|GIT_)/.test(name),
  ),
);

/** For a command that downloads. */
export const ONLINE = { NODE_EXTRA_CA_CERTS: process.env.INSTALLERS_CA_CERTS };

/** Runs a program that must succeed, and gives what it printed. */
export function sh(cwd: string, [program, ...args]: string[], env = {}) {
  const options = { cwd, env: { ...USER_ENV, NO_COLOR: '1', ...env }, timeout: INSTALL_MS };
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    ...options,
    encoding: 'utf8',
  });
  if (status !== 0) throw new Error(`${program} ${args.join(' ')}:\n${error ?? stdout + stderr}`);
  return stdout;
}

function shared(name: string, fill: (folder: string) => void) {
  const folder = join(inject('scratch'), name);
  const release = takeLock(`${folder}.lock`);
  try {
    if (existsSync(`${folder}.done`)) return folder;
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder);
    fill(folder);
    writeFileSync(`${folder}.done`, '');
    return folder;
  } finally {
    release();
  }
}

/** A repository of one commit: the working tree, with nothing built, after `edit`. */
export function repository(name = 'repository', edit = (_folder: string) => {}) {
  return shared(name, (folder) => {
    const paths = sh(ROOT, ['git', 'ls-files', '-z', '-co', '--exclude-standard']).split('\0');
    for (const path of paths.filter((path) => path && existsSync(join(ROOT, path)))) {
      cpSync(join(ROOT, path), join(folder, path));
    }
    edit(folder);
    const settings = ['user.name=test', 'user.email=test@example.invalid', 'commit.gpgsign=false'];
    sh(folder, ['git', 'init']);
    sh(folder, ['git', 'add', '.']);
    sh(folder, ['git', ...settings.flatMap((setting) => ['-c', setting]), 'commit', '-m', 'Test']);
  });
}

/** A clone that borrows this checkout's node_modules and build. The git installs make their own. */
export function builtClone(folder: string) {
  sh(ROOT, ['git', 'clone', repository(), folder]);
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'));
  for (const path of ['dist', 'build/Release']) {
    cpSync(join(ROOT, path), join(folder, path), { recursive: true });
  }
  return folder;
}

export const packedClone = () =>
  shared('clone', (folder) => sh(builtClone(folder), ['npm', 'pack']));

export const tarball = () => join(packedClone(), `aigis-kem-${version}.tgz`);

export const NPM_INSTALL = ['npm', 'install', '--no-audit', '--no-fund', '--prefer-offline'];

/** An empty project after an installer's command. The space in its name is a test. */
export function project(name: string, command: string[], env = {}, files = {}) {
  return shared(`${name} project`, (folder) => {
    for (const [path, text] of Object.entries({
      'package.json': '{ "private": true }',
      ...files,
    })) {
      writeFileSync(join(folder, path), text);
    }
    sh(folder, command, { ...ONLINE, ...env });
  });
}

export const installed = () => project('tarball', [...NPM_INSTALL, tarball()]);

/** A suite on the installed tarball, which may need more tools than packing does. */
export function describeInstalled(name: string, needs: Need[], body: () => void) {
  describeWith(['zig', 'cmake', ...needs], name, () => {
    beforeAll(() => void installed(), INSTALL_MS);
    body();
  });
}

/** A second project, which also has the optional peer. */
export const withSerialPort = () =>
  project('serialport', [...NPM_INSTALL, tarball(), `serialport@${devDependencies.serialport}`]);

/** Writes files into a new folder of a project that has the tarball installed. */
export function workspace(name: string, files: Record<string, string>, parent = installed()) {
  const folder = join(parent, name);
  mkdirSync(folder);
  for (const [path, text] of Object.entries(files)) writeFileSync(join(folder, path), text);
  return folder;
}
