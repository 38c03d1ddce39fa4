import { type Changeable, snapshotVersion } from './changeable.js';
import { DependencyObject } from './dependency-object.js';
import { selfAndAncestors, selfAndDescendants } from './tree.js';

export type Names = ReadonlyMap<string, DependencyObject>;

/** What a scope has for a name that the file gave to something which is not built, such as an unknown type's element. */
export const LEFT_OUT = new DependencyObject().freeze();

const scopes = new WeakMap<Changeable, Names>();

/** Gives the root of a file, or of one use of a template, the names declared in it. */
export function setNameScope(root: Changeable, names: Names): void {
  scopes.set(root, names);
}

/** The scopes in which a name used at `start` is looked for, nearest first. The last has objects named in code. */
function* scopesAround(start: Changeable, since: number): Generator<Names> {
  let root = start;
  for (root of selfAndAncestors(start)) {
    const scope = scopes.get(root);
    if (scope) yield scope;
  }
  yield namesBelow(root, since);
}

const namesInTree = new WeakMap<Changeable, { madeAt: number; names: Names }>();

function namesBelow(root: Changeable, since: number): Names {
  const known = namesInTree.get(root);
  if (known && Math.min(root.version, since) <= known.madeAt) return known.names;
  const names = new Map<string, DependencyObject>();
  for (const node of selfAndDescendants(root)) {
    if (node instanceof DependencyObject && node.name && !names.has(node.name)) names.set(node.name, node);
  }
  namesInTree.set(root, { madeAt: snapshotVersion(), names });
  return names;
}

/** A caller with many names to find gives a `snapshotVersion`: a search of the tree made `since` then is not repeated. */
export function lookUpName(start: Changeable, name: string, since = Infinity): DependencyObject | undefined {
  for (const scope of scopesAround(start, since)) if (scope.has(name)) return scope.get(name);
  return undefined;
}

let loadingSince = Infinity;

/** Runs what waited for a file's names. All of it shares one search of the tree, through `momentOfLoading`. */
export function withNamesKnown(actions: readonly (() => void)[]): void {
  const outer = loadingSince;
  loadingSince = Math.min(outer, snapshotVersion());
  try {
    for (const action of actions) action();
  } finally {
    loadingSince = outer;
  }
}

/** A `since` for `lookUpName`. */
export const momentOfLoading = (): number => loadingSince;

/** Every name that `lookUpName` would find, for suggestions. */
export function visibleNames(start: Changeable, since = Infinity): Set<string> {
  return new Set([...scopesAround(start, since)].flatMap((scope) => [...scope.keys()]));
}
