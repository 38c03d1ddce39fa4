// How a cache learns that a scene has changed.
//
// One version counter serves every object. A change writes the counter's value into the changed object and into
// everything that holds it. A cache calls `snapshotVersion()` when it is filled and keeps the result; the cache is stale
// as soon as its source's `version` is greater. So any number of caches can follow an object, and none needs
// clearing. The walk up the tree stops at the first holder that has the current version already, so many changes
// between two frames cost little more than one visit to each changed object.
//
// The counter belongs to no scene, because scenes share brushes and meshes, and objects exist before their scene.

/**
 * What a change invalidates. Each level implies those before it.
 * - `transform`: only where 3D objects are. A frame in which things only move need not look at any material.
 * - `values`: other numbers in the picture, such as a colour or a vertex.
 * - `structure`: which things are drawn.
 * - `layout`: the sizes and places of 2D elements.
 */
export type Affects = 'nothing' | 'transform' | 'values' | 'structure' | 'layout';

let currentVersion = 1;

/** Returns the current version and starts the next, so that every later change has a greater version. */
export function snapshotVersion(): number {
  return currentVersion++;
}

/**
 * A change listener is called only for the first change of each version, so that a thousand changes cost one call.
 * Call this function after drawing, to have the listeners called again at the next change.
 */
export function rearmChangeListeners(): void {
  currentVersion++;
}

/**
 * The versions of one object's latest changes, its own or those of anything it holds. They are kept apart from the
 * object so that the walk up the tree meets a single class, which V8 runs several times faster.
 */
export class Versions {
  /** The version of the latest change of any kind. The next three are the latest at each level of `Affects`. */
  latest = 0;
  values = 0;
  structure = 0;
  layout = 0;
  /** The versions of the object's parent. */
  parent: Versions | undefined = undefined;
  /** Set if the object has change listeners, or holders besides its parent. */
  dependents: { forwardChange(affects: Affects): void } | undefined = undefined;

  /** Records a change here and in everything that holds the object. */
  update(affects: Affects): void {
    if (affects === 'nothing') return;
    for (let node = this as Versions | undefined; node !== undefined; node = node.parent) {
      // A listener may start a new version during the walk.
      const version = currentVersion;
      if (node.at(affects) === version) return;
      node.latest = version;
      if (affects !== 'transform') node.values = version;
      if (affects === 'structure' || affects === 'layout') node.structure = version;
      if (affects === 'layout') node.layout = version;
      node.dependents?.forwardChange(affects);
    }
  }

  private at(affects: Affects): number {
    if (affects === 'transform') return this.latest;
    return affects === 'values' ? this.values : affects === 'structure' ? this.structure : this.layout;
  }
}
