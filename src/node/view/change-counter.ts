import { statSync } from 'node:fs';

/** Each half-typed path is a missing file, so only the latest are remembered. */
const MAX_MISSING = 256;

/** A text that changes when the file is written, replaced, deleted or created. */
function stampOf(file: string): string {
  try {
    const { ino, size, mtimeMs, ctimeMs } = statSync(file);
    return [ino, size, mtimeMs, ctimeMs].join();
  } catch {
    return '';
  }
}

/**
 * Counts changes to files, by looking at the files whenever the page asks. Polling follows a file through the renames
 * by which editors save, and works on any file system.
 */
export class ChangeCounter {
  private changes = 0;
  private readonly stamps = new Map<string, string>();
  private readonly missing = new Map<string, () => Promise<string | undefined>>();

  watch(file: string): void {
    if (!this.stamps.has(file)) this.stamps.set(file, stampOf(file));
  }

  /** Counts a change once `find` finds a file. `key` identifies the search. */
  watchMissing(key: string, find: () => Promise<string | undefined>): void {
    this.missing.delete(key);
    this.missing.set(key, find);
    if (this.missing.size > MAX_MISSING) this.missing.delete([...this.missing.keys()][0]);
  }

  async count(): Promise<number> {
    for (const [file, stamp] of this.stamps) {
      const now = stampOf(file);
      if (now !== stamp) this.changes++;
      this.stamps.set(file, now);
    }
    for (const [key, find] of [...this.missing])
      if ((await find().catch(() => undefined)) && this.missing.delete(key)) this.changes++;
    return this.changes;
  }
}
