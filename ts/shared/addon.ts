/**
 * Finds and loads the native addon. Node's own modules come from getBuiltinModule, because
 * importing node:fs as an ES module takes longer than the rest of the start-up.
 */
import { builtAddon, isBundled, prebuiltAddon } from '../addon-paths.ts';
import { ifPermitted } from './sandbox.ts';
import type { Bytes } from './types.ts';

export type Run = (arena: Bytes, operation: number, kemId: number, count: number) => number;

/** What native/addon/addon.cc exports. */
export interface Addon {
  /** By their names in native/addon/cpu.h. */
  readonly cpu: Readonly<Record<string, boolean>>;
  createArena(): Bytes;
  offset(region: number): number;
  preparedBytes(kemId: number): number;
  /** False if the operating system gave nothing. */
  fillRandom(view: Bytes): boolean;
  /** Linux only. Gives a name to a file that was opened with O_TMPFILE. Returns 0 or an errno. */
  linkDescriptor?(descriptor: number, path: string): number;
  /** One for each backend that this CPU can run. */
  readonly [runner: `run${string}`]: Run | undefined;
}

/** The first 4 KiB of a file, padded with zeros. */
function readHead(path: string): Buffer {
  const fs = process.getBuiltinModule('node:fs');
  const head = Buffer.alloc(4096);
  const file = fs.openSync(path, 'r');
  try {
    fs.readSync(file, head);
  } finally {
    fs.closeSync(file);
  }
  return head;
}

/** An ELF program names its dynamic loader, and so its C library, in its first page. */
function usesMusl(): boolean {
  return process.platform === 'linux' && readHead(process.execPath).includes('/ld-musl-');
}

/** A host that hides the files may still load one, so then the usual one is tried unseen. */
function findAddon(): string {
  if (isBundled()) throw new Error('the addon is not bundled; mark aigis-kem as external');
  const { existsSync } = process.getBuiltinModule('node:fs');
  const { fileURLToPath } = process.getBuiltinModule('node:url');
  const built = fileURLToPath(builtAddon().href);
  if (ifPermitted(() => existsSync(built), false)) return built;
  const target = `${process.platform}-${process.arch}${ifPermitted(usesMusl, false) ? '-musl' : ''}`;
  const prebuilt = fileURLToPath(prebuiltAddon(target).href);
  if (ifPermitted(() => existsSync(prebuilt), true)) return prebuilt;
  throw new Error(`the addon is missing: there is no ${prebuilt}`);
}

/**
 * Linux maps a truncated library and then dies of SIGBUS, where other systems refuse it. A 64-bit
 * ELF file ends with its section table: e_shnum entries of e_shentsize bytes, from e_shoff.
 */
function isTruncated(path: string): boolean {
  const head = readHead(path);
  if (head.toString('latin1', 0, 6) !== '\x7fELF\x02\x01') return false;
  const end = Number(head.readBigUInt64LE(40)) + head.readUInt16LE(58) * head.readUInt16LE(60);
  return process.getBuiltinModule('node:fs').statSync(path).size < end;
}

function whyDisabled(): string {
  return 'permission' in process
    ? "Node's permission model needs --allow-addons"
    : 'Node runs with --no-addons';
}

function openAddon(path: string): Addon {
  const module = { exports: {} as Addon };
  try {
    if (ifPermitted(() => isTruncated(path), false)) {
      throw new Error('it is truncated; install the package again');
    }
    process.dlopen(module, path);
    if (!module.exports.runPortable) throw new Error('it is some other addon');
  } catch (cause) {
    const { code, message } = cause as NodeJS.ErrnoException;
    const reason = code === 'ERR_DLOPEN_DISABLED' ? whyDisabled() : message;
    throw new Error(`the addon ${path} did not load: ${reason}`, { cause });
  }
  return module.exports;
}

let addon: Addon | undefined;

/** Throws a loader's error. */
export function loadAddon(): Addon {
  addon ??= openAddon(findAddon());
  return addon;
}
