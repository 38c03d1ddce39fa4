// What some systems lack. A test that needs one of these is skipped there.
import { existsSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

function probe(attempt) {
  const folder = mkdtempSync(join(tmpdir(), 'viewport3d-'));
  try {
    return attempt(folder);
  } catch {
    return false;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Windows has no sh, named pipes in folders, permission bits, or signals that one process can send another. */
export const isPosix = process.platform !== 'win32';

/** Windows lets only administrators and its developer mode make symbolic links. */
export const hasLinks = probe((folder) => {
  symlinkSync(folder, join(folder, 'link'));
  return existsSync(join(folder, 'link'));
});

/** The usual file systems of Windows and macOS cannot hold two names that differ only in case. */
export const isCaseSensitive = probe((folder) => !existsSync(folder.toUpperCase()));

/** Only Linux has a device that is always full. */
export const hasFullDevice = existsSync('/dev/full');
