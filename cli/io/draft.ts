/** A file that is being written, and that nobody can mistake for a result. */
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { loadAddon } from '../../ts/shared/addon.ts';
import { removeAfterExit } from './signals.ts';

export interface Draft {
  readonly fd: number;
  /** Where it can be read back. */
  readonly path: string;
  /** A name for the file that it replaces, until every new file is in place. */
  readonly backup: string;
  /** Gives it this name. False if that is taken, or if the disk has no hard links, as with FAT. */
  link(name: string): boolean;
  /** Gives it this name, in one step that replaces any file there. */
  rename(name: string): void;
  /** Closes it, and removes its hidden names. */
  end(): void;
}

export function link(existing: string, name: string): boolean {
  try {
    fs.linkSync(existing, name);
    return true;
  } catch {
    return false;
  }
}

function end(fd: number, hidden: readonly string[]): void {
  for (const path of hidden.filter(fs.existsSync)) fs.rmSync(path, { force: true });
  fs.closeSync(fd);
}

const { COPYFILE_EXCL, O_DIRECTORY, O_RDWR } = fs.constants;
/** Linux's flag, which Node does not name. */
const O_TMPFILE = 0o20000000 | O_DIRECTORY;

/** A file with no name goes with its process, however that ends. Only the addon can name it. */
function unnamed(hidden: string, backup: string, mode: number): Draft | undefined {
  try {
    const { linkDescriptor } = loadAddon();
    if (!linkDescriptor || !fs.existsSync('/proc/self/fd')) return undefined;
    const fd = fs.openSync(dirname(hidden), O_TMPFILE | O_RDWR, mode);
    const path = `/proc/self/fd/${fd}`;
    return {
      fd,
      path,
      backup,
      link: (name) => linkDescriptor(fd, name) === 0,
      rename(name) {
        if (linkDescriptor(fd, hidden) !== 0) fs.copyFileSync(path, hidden, COPYFILE_EXCL);
        fs.renameSync(hidden, name);
      },
      end: () => end(fd, [hidden, backup]),
    };
  } catch {
    return undefined; // There is no addon, or the disk has no such files, as with NFS.
  }
}

function named(path: string, backup: string, mode: number): Draft {
  const dismiss = removeAfterExit([path, backup]);
  try {
    const fd = fs.openSync(path, 'wx', mode);
    return {
      fd,
      path,
      backup,
      link: (name) => link(path, name),
      rename: (name) => fs.renameSync(path, name),
      end() {
        dismiss();
        end(fd, [path, backup]);
      },
    };
  } catch (error) {
    dismiss();
    throw error;
  }
}

/** An empty draft in the folder of `target`. */
export function openDraft(target: string, mode: number): Draft {
  // The name need only be unlikely, since it is never opened if it exists.
  const hidden = join(dirname(target), `.aigis-kem-${Math.random().toString(36).slice(2)}`);
  const backup = `${hidden}.old`;
  return unnamed(hidden, backup, mode) ?? named(hidden, backup, mode);
}
