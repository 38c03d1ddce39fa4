import { readdir, stat } from 'node:fs/promises';

const LARGE_FOLDER = 200;

// Each scene of a batch looks through its folder, which would take time by the square of their number.
let lastLarge: { readonly version: string; readonly names: readonly string[] } | undefined;

/** The names in a folder, or none if it cannot be listed. */
export async function namesIn(folder: string): Promise<readonly string[]> {
  try {
    const { dev, ino, ctimeNs } = await stat(folder, { bigint: true });
    const version = `${dev}:${ino}:${ctimeNs}`;
    if (lastLarge?.version === version) return lastLarge.names;
    const names = await readdir(folder);
    if (names.length > LARGE_FOLDER) lastLarge = { version, names };
    return names;
  } catch {
    return [];
  }
}
