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

/** A host that hides the files may still load one, so then the usual one is tried unseen. */
function findAddon(): string {
  if (isBundled()) throw new Error('the addon is not bundled; mark aigis-kem as external');
  const { existsSync } = process.getBuiltinModule('node:fs');
  const { fileURLToPath } = process.getBuiltinModule('node:url');
  const built = fileURLToPath(builtAddon().href);
  if (ifPermitted(() => existsSync(built), false)) return built;
  const prebuilt = fileURLToPath(prebuiltAddon(`${process.platform}-${process.arch}`).href);
  if (ifPermitted(() => existsSync(prebuilt), true)) return prebuilt;
  throw new Error(`the addon is missing: there is no ${prebuilt}`);
}

function whyDisabled(): string {
  return 'permission' in process
    ? "Node's permission model needs --allow-addons"
    : 'Node runs with --no-addons';
}

function openAddon(path: string): Addon {
  const module = { exports: {} as Addon };
  try {
    process.dlopen(module, path);
    if (!module.exports.runPortable) throw new Error('it is some other addon');
  } catch (cause) {
    if (cause instanceof RangeError) throw cause;
    const { code, message } = cause as NodeJS.ErrnoException;
    const reason = code === 'ERR_DLOPEN_DISABLED' ? whyDisabled() : message;
    throw new Error(`the addon ${path} did not load: ${reason}`, { cause });
  }
  return module.exports;
}

let addon: Addon | undefined;

/** Throws an error that says why it cannot, or the RangeError of a full stack. */
export function loadAddon(): Addon {
  addon ??= openAddon(findAddon());
  return addon;
}
