import { realpath } from 'node:fs/promises';
import { isAbsolute, join, relative, sep } from 'node:path';
import { foldName, namesIn } from './folder-names.js';

/** The result for a link that leaves the root. A broken link has the same result, so that a scene cannot learn what exists outside. */
export const LEADS_OUT = Symbol('leads out');

/** Whether `path` is `root` or lies under it. */
export function isWithin(root: string, path: string): boolean {
  const way = relative(root, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

const realPathOf = (path: string): Promise<string | undefined> => realpath(path).catch(() => undefined);

/**
 * The real path of what Windows would open under `root`, itself a real path: the name as written, or else one
 * that differs only in case. Undefined if there is neither.
 */
export async function findInAnyCase(
  root: string,
  path: string,
): Promise<string | typeof LEADS_OUT | undefined> {
  let found = root;
  for (const written of path.split(sep)) {
    let next = await realPathOf(join(found, written));
    if (next === undefined) {
      const names = (await namesIn(found)).filter((known) => foldName(known) === foldName(written));
      if (names.length === 0) return undefined;
      if (!names.includes(written)) next = await realPathOf(join(found, names[0]));
    }
    if (next === undefined || !isWithin(root, next)) return LEADS_OUT;
    found = next;
  }
  return found;
}
