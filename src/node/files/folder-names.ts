import { readdir, stat } from 'node:fs/promises';

const LARGE_FOLDER = 200;

// A cache of one large folder. Every scene of a batch lists its folder, which would otherwise take quadratic time.
let lastLarge: { readonly version: string; readonly names: readonly string[] } | undefined;

/** Equal for names that Windows or macOS takes for one file. */
export function foldName(name: string): string {
  return name.normalize().toLowerCase();
}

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
