// A draft is an output that is still being written, under a temporary name in the output's folder.
import { lstat, rename, rm } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join, resolve } from 'node:path';
import { crc32 } from 'node:zlib';
import { InputError } from '../../diagnostics/index.js';
import { workerSetup } from '../pool/protocol.js';
import { namesIn } from './folder-names.js';

/** The process that writes a draft, and its machine, since shards on several machines may share a folder. */
const DRAFT_NAME = /^\.viewport3d-(\d+)-(?:(\d+)-)?[a-z\d]+$/;
/** A draft that has not changed for this long is abandoned, whichever machine wrote it. */
const ABANDONED_AFTER_MILLISECONDS = 24 * 60 * 60 * 1000;
/** The waits between attempts to rename, in milliseconds. */
const RETRY_DELAYS = [10, 20, 50, 100, 200, 400, 800, 800, 800, 800, 800];
/** How Windows refuses to replace a file that another program has open. */
const HELD_CODES = process.platform === 'win32' ? ['EPERM', 'EACCES', 'EBUSY'] : [];

const thisMachine = (): string => String(crc32(hostname()));

/** A new path for a draft in `folder`. */
export function draftPath(folder: string): string {
  // A worker ends with its parent, so the parent's id tells whether the draft is abandoned.
  const owner = workerSetup()?.parentPid ?? process.pid;
  return join(folder, `.viewport3d-${owner}-${thisMachine()}-${Math.random().toString(36).slice(2)}`);
}

/** Renames a draft to `target`. A viewer, a virus scanner or an indexer usually lets go of a file within moments. */
export async function renameDraft(draft: string, target: string, shownAs: string): Promise<void> {
  for (const delay of [0, ...RETRY_DELAYS]) {
    if (delay > 0) await new Promise((resume) => setTimeout(resume, delay));
    try {
      await rename(draft, target);
      return;
    } catch (error) {
      if (!HELD_CODES.includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
    }
  }
  throw new InputError(`cannot write ${shownAs}: another program has it open, or it is read-only`, {
    wayOut: 'Close that program, or choose another name for the output. The file is unchanged.',
  });
}

/** Listing a folder for each of its outputs would take time by the square of their number. */
const sweptFolders = new Set<string>();

/** Removes the drafts that killed runs left in `folder`, the first time that this process writes there. */
export async function removeAbandonedDrafts(folder: string): Promise<void> {
  if (sweptFolders.has(resolve(folder))) return;
  sweptFolders.add(resolve(folder));
  for (const name of await namesIn(folder)) {
    const match = DRAFT_NAME.exec(name);
    if (!match) continue;
    try {
      const age = Date.now() - (await lstat(join(folder, name))).mtimeMs;
      const hasEnded = match[2] === thisMachine() && !isRunning(Number(match[1]));
      if (hasEnded || age > ABANDONED_AFTER_MILLISECONDS) await rm(join(folder, name));
    } catch {
      // Another run removed the draft first, or it belongs to another user.
    }
  }
}

function isRunning(pid: number): boolean {
  try {
    // Signal 0 only asks whether the process exists.
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}
