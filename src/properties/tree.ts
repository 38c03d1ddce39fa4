import type { Changeable } from './changeable.js';

/** The object and all that it holds, each once, in document order, leaving out the branches that `enters` refuses. */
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

/** The object and its holders, nearest first. */
export function* selfAndAncestors(start: Changeable): Generator<Changeable> {
  for (let node = start as Changeable | undefined; node; node = node.holder) yield node;
}

/** Unlike `selfAndAncestors`, this follows every use of a shared object. */
export function selfAndHolders(start: Changeable): Set<Changeable> {
  const found = new Set([start]);
  for (const node of found) for (const holder of node.holders()) found.add(holder);
  return found;
}
