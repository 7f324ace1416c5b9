/** Writing several files so that all appear whole, or none does, however the command ends. */
import * as fs from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { promisify } from 'node:util';
import { type Draft, link, openDraft } from './draft.ts';
import { attempt, cannot, failure } from './errors.ts';
import { finallyOrOnSignal, releaseSignals } from './signals.ts';
import { type Chunks, started, writeBehind, writeSome } from './write.ts';

export interface NewFile {
  readonly path: string;
  readonly chunks: Chunks;
  /** A file that holds it is for its owner alone. */
  readonly secret: boolean;
  /** Sees the bytes that were read back from the disk. If it throws, no file changes. */
  readonly verify?: (bytes: Buffer) => Promise<void>;
}

interface Plan {
  readonly path: string;
  readonly target: string;
  readonly draft: Draft;
}

const exists = (): Error => failure('EEXIST', 'it already exists, and only --force overwrites it');

/** The file that a path means, through any links. Only its folder has to exist. */
export function resolveFile(path: string): string {
  const { native: real } = fs.realpathSync;
  return attempt(`write ${path}`, () =>
    fs.existsSync(path) ? real(path) : join(real(dirname(path)), basename(path)),
  );
}

/** As /dev/stdout does. Replacing the file behind it would lose what the shell's `>>` keeps. */
function namesOpenStream(path: string): boolean {
  const folder = fs.realpathSync.native(dirname(path));
  if (/^\/(dev|proc\/.*)\/fd$/.test(folder)) return true;
  return (
    fs.lstatSync(path).isSymbolicLink() && namesOpenStream(resolve(folder, fs.readlinkSync(path)))
  );
}

/** Renaming over a device such as /dev/null would replace it, so only a plain file may go. */
export function checkReplaceable(path: string, force: boolean): void {
  attempt(`write ${path}`, () => {
    if (path.endsWith('/') || path.endsWith(sep)) {
      throw failure('EISDIR', 'it names a folder, not a file');
    }
    const name = path || resolve();
    const existing = fs.statSync(name, { throwIfNoEntry: false });
    if (!existing && fs.lstatSync(name, { throwIfNoEntry: false })) {
      const reason = `it is a dangling symbolic link, and nothing exists at ${fs.readlinkSync(name)}`;
      throw failure('ENOENT', reason);
    }
    if (existing && (!existing.isFile() || namesOpenStream(name))) {
      throw failure('EEXIST', 'it is not a regular file (- is standard output)');
    }
    if (existing && !force) throw exists();
  });
}

/** The disk starts on each part of this size at once, so that the last flush has little to do. */
const FLUSH_BYTES = 2 ** 25;

async function fill(fd: number, { path, chunks }: NewFile): Promise<void> {
  const fail = (error: unknown): never => {
    throw cannot(`write ${path}`, error);
  };
  let flushing: Promise<void> | undefined;
  let unflushed = 0;
  async function flush(): Promise<void> {
    unflushed = 0;
    await promisify(fs.fsync)(fd).catch(fail);
    flushing = undefined; // One that fails stays, since the system reports that only once.
  }
  await writeBehind(chunks, async (chunk) => {
    for (let at = 0; at < chunk.length; ) at += await writeSome(fd, chunk.subarray(at)).catch(fail);
    unflushed += chunk.length;
    if (unflushed > FLUSH_BYTES) flushing ??= started(flush());
  });
  await flushing;
  await flush();
}

/** Those who could read a file can read the one that replaces it, and nobody else. */
function inherit(fd: number, old: fs.Stats): void {
  try {
    fs.fchmodSync(fd, old.mode & 0o777);
    fs.fchownSync(fd, old.uid, old.gid);
  } catch {
    // Only root may give a file away, and some disks have no owners.
  }
}

function plan({ path, secret }: NewFile): Plan {
  const target = resolveFile(path);
  return attempt(`write ${path}`, () => {
    const old = fs.statSync(target, { throwIfNoEntry: false });
    const draft = openDraft(target, secret || old ? 0o600 : 0o666);
    if (old && !secret) inherit(draft.fd, old);
    return { path, target, draft };
  });
}

/** Gives a file its name, and returns how to take that back, which the last one never needs. */
function place({ target, draft }: Plan, force: boolean, isLast: boolean): () => void {
  const remove = (): void => fs.rmSync(target);
  // Unlike a rename, a link fails if another process has just taken the name.
  if (draft.link(target)) return remove;
  const replaces = fs.existsSync(target);
  if (replaces && !force) throw exists();
  const restorable = replaces && !isLast && link(target, draft.backup);
  draft.rename(target);
  if (restorable) return () => fs.renameSync(draft.backup, target);
  return replaces ? () => {} : remove;
}

/** Synchronous, so that no signal handler runs between two files. */
function placeAll(plans: readonly Plan[], force: boolean): void {
  const undoSteps: (() => void)[] = [];
  try {
    for (const one of plans) {
      undoSteps.push(attempt(`write ${one.path}`, () => place(one, force, one === plans.at(-1))));
    }
  } catch (error) {
    for (const undo of undoSteps) undo();
    throw error;
  }
}

/**
 * Each file is written in full as a draft, which has its final mode, and is named last of all.
 * `beforeNaming` runs once little else can fail; if it throws, no file changes.
 */
export async function writeFiles(
  files: readonly NewFile[],
  force: boolean,
  beforeNaming: () => Promise<void>,
): Promise<void> {
  if (files.length === 0) return beforeNaming();
  const plans: Plan[] = [];
  await finallyOrOnSignal(
    async () => {
      for (const file of files) {
        const one = plan(file);
        plans.push(one);
        await fill(one.draft.fd, file);
        await file.verify?.(fs.readFileSync(one.draft.path));
      }
      await beforeNaming();
      placeAll(plans, force);
    },
    () => {
      for (const { draft } of plans) draft.end();
    },
  );
  releaseSignals(); // Their message, that no file was written, would now be untrue.
}
