import { rmSync, statSync, writeFileSync } from 'node:fs';
import { chmod, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { onExit } from 'signal-exit';
import { InputError } from '../../diagnostics/index.js';
import { STANDARD_STREAM } from './read-file.js';
import { writeToStandardOutput } from './standard-output.js';
import { attempting } from './system-error.js';

/** Bytes, bytes as they come, or a program that writes to the path it is given. */
export type Content = Uint8Array | AsyncIterable<Uint8Array> | ((path: string) => Promise<void>);

/** A whole file that waits, under another name, to take its place. */
export interface StagedFile {
  commit(): Promise<void>;
  discard(): Promise<void>;
}

const WRITTEN: StagedFile = { commit: () => Promise.resolve(), discard: () => Promise.resolve() };

/** The same for every name of one file, links included. Undefined if there is no such file. */
export function fileIdentity(path: string): string | undefined {
  if (path === STANDARD_STREAM) return undefined;
  try {
    const stats = statSync(path, { bigint: true });
    return stats.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
  } catch {
    return undefined;
  }
}

/** `inputs` holds the `fileIdentity` of each file that was read. */
export function refuseToOverwrite(path: string, inputs: ReadonlySet<string | undefined>): void {
  const identity = fileIdentity(path);
  if (identity === undefined || !inputs.has(identity)) return;
  throw new InputError(`cannot write ${path}: it is one of the files that were read`, {
    wayOut: 'Choose another name for the output.',
  });
}

/** Writes a file whole or not at all, even if the process is interrupted. */
export async function writeOutput(path: string, content: Content): Promise<void> {
  await (await stageOutput(path, content)).commit();
}

/** Standard output, a device or a pipe cannot be replaced, so it is written at once. */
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
    const draft = join(dirname(target), `.viewport3d-${process.pid}-${Math.random().toString(36).slice(2)}`);
    const stopWatching = onExit(() => rmSync(draft, { force: true }), { alwaysLast: true });
    const discard = (): Promise<void> => rm(draft, { force: true }).finally(stopWatching);
    const orDiscard = async (error: unknown): Promise<never> => {
      await discard();
      throw error;
    };
    try {
      // Made on another thread, it could appear just after Ctrl-C has removed it.
      writeFileSync(draft, '', { flag: 'wx', mode: existing?.mode });
      await fill(draft, content, 'r+');
      if (existing) await chmod(draft, existing.mode);
    } catch (error) {
      await orDiscard(error);
    }
    return {
      commit: () => attempting(`write ${path}`, () => rename(draft, target).then(stopWatching, orDiscard)),
      discard,
    };
  });
}

function fill(path: string, content: Content, flag: string): Promise<void> {
  return typeof content === 'function' ? content(path) : writeFile(path, content, { flag });
}
