import { writeFileSync } from 'node:fs';
import { chmod, realpath, rm, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { removeOnExit } from '../pool/leftovers.js';
import { draftPath, removeAbandonedDrafts, renameDraft } from './drafts.js';
import { STANDARD_STREAM } from './read-file.js';
import { writeToStandardOutput } from './standard-output.js';
import { attempting } from './system-error.js';

/** Bytes, a stream of bytes, or a function that writes to the path it is given. */
export type Content = Uint8Array | AsyncIterable<Uint8Array> | ((path: string) => Promise<void>);

/** A finished draft. `commit` gives the draft its real name, and `discard` deletes it. */
export interface StagedFile {
  commit(): Promise<void>;
  discard(): Promise<void>;
}

const WRITTEN: StagedFile = { commit: () => Promise.resolve(), discard: () => Promise.resolve() };

/** Writes a file whole or not at all, even if the process is interrupted. */
export async function writeOutput(path: string, content: Content): Promise<void> {
  await (await stageOutput(path, content)).commit();
}

/** Writes a draft of the file. Standard output, a device or a pipe cannot be replaced, and is written directly. */
export async function stageOutput(path: string, content: Content): Promise<StagedFile> {
  if (path === STANDARD_STREAM) {
    if (typeof content === 'function') await content(STANDARD_STREAM);
    else await writeToStandardOutput(content instanceof Uint8Array ? [content] : content);
    return WRITTEN;
  }
  return attempting(`write ${path}`, async () => {
    const existing = await stat(path).catch(() => undefined);
    if (existing && !existing.isFile()) {
      await fill(path, content, 'w');
      return WRITTEN;
    }
    const target = existing ? await realpath(path) : path;
    await removeAbandonedDrafts(dirname(target));
    const draft = draftPath(dirname(target));
    const stopWatching = removeOnExit({ path: draft });
    const discard = (): Promise<void> => rm(draft, { force: true }).finally(stopWatching);
    const orDiscard = async (error: unknown): Promise<never> => {
      await discard();
      throw error;
    };
    try {
      // An asynchronous call could create the draft just after Ctrl-C has tried to remove it.
      writeFileSync(draft, '', { flag: 'wx', mode: existing?.mode });
      await fill(draft, content, 'r+');
      if (existing) await chmod(draft, existing.mode);
    } catch (error) {
      await orDiscard(error);
    }
    return {
      commit: () =>
        attempting(`write ${path}`, () => renameDraft(draft, target, path).then(stopWatching, orDiscard)),
      discard,
    };
  });
}

function fill(path: string, content: Content, flag: string): Promise<void> {
  return typeof content === 'function' ? content(path) : writeFile(path, content, { flag });
}
