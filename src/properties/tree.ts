import type { Changeable } from './changeable.js';

/** Flags that say what an object's subtree may contain, so that a search can skip all other branches. */
export const Subtree = { attachments: 1, waitingImages: 2 } as const;

/** Sets a `Subtree` flag on an object and on everything that holds it. Returns those objects. */
export function markHolders(start: Changeable, flag: number): Set<Changeable> {
  const holders = selfAndHolders(start);
  for (const node of holders) node.subtree |= flag;
  return holders;
}

/** The object and all that it holds, each once, in document order. Branches for which `enters` is false are skipped. */
export function* selfAndDescendants(
  root: Changeable,
  enters?: (node: Changeable) => boolean,
): Generator<Changeable> {
  const seen = new Set<Changeable>();
  const waiting = [root];
  for (let node; (node = waiting.pop());) {
    if (seen.has(node) || enters?.(node) === false) continue;
    seen.add(node);
    yield node;
    for (const item of [...node.held()].reverse()) waiting.push(item);
  }
}

/** The object and its ancestors, nearest first. */
export function* selfAndAncestors(start: Changeable): Generator<Changeable> {
  for (let node = start as Changeable | undefined; node; node = node.holder) yield node;
}

/** The object and all that hold it. Unlike `selfAndAncestors`, this follows every use of a shared object. */
export function selfAndHolders(start: Changeable): Set<Changeable> {
  const found = new Set([start]);
  for (const node of found) for (const holder of node.holders()) found.add(holder);
  return found;
}
