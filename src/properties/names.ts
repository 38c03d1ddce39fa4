import type { Problem } from '../diagnostics/input-error.js';
import { suggestName } from '../diagnostics/suggest.js';
import { type Changeable, snapshotVersion } from './changeable.js';
import { DependencyObject } from './dependency-object.js';
import { selfAndAncestors, selfAndDescendants } from './tree.js';

export type Names = ReadonlyMap<string, DependencyObject>;

/** Stands in a name scope for an object that the file names but that is not built, such as one of an unknown type. */
export const LEFT_OUT = new DependencyObject().freeze();

/** Gives the root of a file, or of one use of a template, the names declared in it. */
export function setNameScope(root: Changeable, names: Names): void {
  root.ownExtras().nameScope = names;
}

/** Many bindings that are resolved together, and so share one search of the tree. */
interface NameBatch {
  /** The version at the batch's first search. An index of names made since then is not made again. */
  since?: number;
  suggestions: number;
}

/** A suggestion compares a name with every other, so a file with thousands of wrong names gets only the first few. */
const MAX_SUGGESTIONS = 20;

/** Set only for the length of a call to `withNamesKnown`. */
let currentBatch: NameBatch | undefined;

/**
 * Runs actions that may each resolve a binding by name. Every binding changes the tree, so searching the tree again
 * for each would take quadratic time.
 */
export function withNamesKnown(actions: readonly (() => void)[]): void {
  const outer = currentBatch;
  currentBatch ??= { suggestions: 0 };
  try {
    for (const action of actions) action();
  } finally {
    currentBatch = outer;
  }
}

const nameIndexes = new WeakMap<Changeable, { madeAt: number; names: Names }>();

/** Every named object beneath a root, including those that code has named. */
function namesBelow(root: Changeable, batch: NameBatch | undefined): Names {
  const since = batch ? (batch.since ??= snapshotVersion()) : Infinity;
  const known = nameIndexes.get(root);
  if (known && Math.min(root.version, since) <= known.madeAt) return known.names;
  const names = new Map<string, DependencyObject>();
  for (const node of selfAndDescendants(root)) {
    if (node instanceof DependencyObject && node.name && !names.has(node.name)) names.set(node.name, node);
  }
  nameIndexes.set(root, { madeAt: snapshotVersion(), names });
  return names;
}

/** The scopes in which a name used at `start` is looked for, nearest first. */
function* scopesAround(start: Changeable, batch: NameBatch | undefined): Generator<Names> {
  let root = start;
  for (root of selfAndAncestors(start)) {
    const scope = root.extras?.nameScope;
    if (scope) yield scope;
  }
  yield namesBelow(root, batch);
}

/** Finds the object that a name means at `start`. */
export function lookUpName(start: Changeable, name: string, batch?: NameBatch): DependencyObject | undefined {
  for (const scope of scopesAround(start, batch)) if (scope.has(name)) return scope.get(name);
  return undefined;
}

/** Every name that `lookUpName` would find, for suggestions. */
export function visibleNames(start: Changeable, batch?: NameBatch): Set<string> {
  return new Set([...scopesAround(start, batch)].flatMap((scope) => [...scope.keys()]));
}

/** Finds the object that a binding's ElementName means, or says why there is none. */
export function findElement(start: Changeable, name: string): DependencyObject | Problem {
  const found = lookUpName(start, name, currentBatch);
  if (found) return found;
  const suggests = !currentBatch || currentBatch.suggestions++ < MAX_SUGGESTIONS;
  return {
    reason: `nothing here has the name ${name}`,
    wayOut: suggests ? suggestName(name, visibleNames(start, currentBatch)) : undefined,
  };
}
