import { defaultLimits, type Limits } from '../../diagnostics/index.js';
import { Rect3D } from '../../math/index.js';
import { cached, snapshotVersion } from '../../properties/changeable.js';
import { MeshGeometry3D } from '../../mesh/mesh-geometry.js';
import { GeometryModel3D, type Model3D, Model3DGroup } from '../models.js';
import { checkSceneSize } from '../scene-size.js';
import { Transform3D } from '../transforms.js';
import { UIElement3D } from '../ui-elements-3d.js';
import { boundsOfVisuals, type ViewportContent, Visual3D } from '../visuals.js';
import { BoxList, BoxTree } from './box-tree.js';
import { MeshTest } from './mesh-test.js';
import { HitList, RayHit, type PathNode } from './ray-hit.js';
import type { LocalRay, Ray3D } from './ray.js';

export interface HitTestOptions {
  /** A visual for which this returns false is skipped, with its children. `takesInput` skips what the mouse would. */
  readonly filter?: (visual: Visual3D) => boolean;
  readonly limits?: Limits;
}

type Target = ViewportContent | Visual3D;
type Holder = Target | Model3DGroup;

/** Whether the mouse can hit a visual. It passes through elements that are invisible or not hit-test visible. */
export function takesInput(visual: Visual3D): boolean {
  return !(visual instanceof UIElement3D) || (visual.visibility === 'Visible' && visual.isHitTestVisible);
}

/** Every triangle that the ray meets, nearest first. For a visual, the ray is in the space of its children. */
export function hitTest(target: Target, ray: Ray3D, options: HitTestOptions = {}): RayHit[] {
  return new Search(ray, false, options).run(target).sort((first, second) => RayHit.compare(first, second));
}

/** The first of `hitTest`'s results. It is quicker, because farther hits are skipped. */
export function nearestHit(target: Target, ray: Ray3D, options: HitTestOptions = {}): RayHit | undefined {
  return new Search(ray, true, options).run(target)[0];
}

/** Up to this many children are tested one by one. More get a bounding volume hierarchy. */
const FEW_CHILDREN = 8;

function childrenOf(holder: Holder): readonly (Visual3D | Model3D)[] {
  return holder instanceof Visual3D ? holder.visual3DChildren : holder.children.items;
}

const childTreeOf = cached((holder: Holder): BoxTree => {
  const boxes = childrenOf(holder).map((child) =>
    child instanceof Visual3D ? boundsOfVisuals([child]) : child.bounds,
  );
  const list = new BoxList(
    boxes.length,
    boxes.reduce((all, box) => all.union(box), Rect3D.empty),
  );
  for (const [item, box] of boxes.entries()) {
    const parts = box.toArray();
    for (let axis = 0; axis < 3; axis++) list.setSide(item, axis, parts[axis], parts[axis] + parts[axis + 3]);
  }
  return new BoxTree(list);
});

const matricesOf = cached(({ value }: Transform3D) => ({
  matrix: value,
  inverse: value.isAffine && value.hasInverse ? value.inverse : undefined,
}));

const sizeCheckedAt = new WeakMap<Target, number>();

class Search {
  private readonly found: HitList;

  constructor(
    private readonly worldRay: Ray3D,
    nearestOnly: boolean,
    private readonly options: HitTestOptions,
  ) {
    this.found = new HitList(worldRay.length, nearestOnly);
  }

  run(target: Target): RayHit[] {
    const isVisual = target instanceof Visual3D;
    if (target.structureVersion > (sizeCheckedAt.get(target) ?? -1)) {
      checkSceneSize(isVisual ? [target] : target.children.items, this.options.limits ?? defaultLimits);
      sizeCheckedAt.set(target, snapshotVersion());
    }
    if (isVisual)
      this.testInside({ object: target, matrix: undefined, index: 0, above: undefined }, this.worldRay);
    else this.testChildren(target, undefined, this.worldRay);
    return this.found.hits;
  }

  /** `ray` is undefined below a transform that is projective or has no inverse. */
  private test(
    object: Visual3D | Model3D,
    index: number,
    above: PathNode | undefined,
    ray: LocalRay | undefined,
  ): void {
    const { transform } = object;
    if (!transform || transform === Transform3D.identity)
      this.testInside({ object, matrix: undefined, index, above }, ray);
    else {
      const { matrix, inverse } = matricesOf(transform);
      this.testInside({ object, matrix, index, above }, inverse && ray?.transform(inverse.elements));
    }
  }

  private testInside(node: PathNode, ray: LocalRay | undefined): void {
    const { object } = node;
    if (object instanceof GeometryModel3D) {
      const { geometry } = object;
      if (!(geometry instanceof MeshGeometry3D)) return;
      const test = new MeshTest(node, geometry, ray ?? this.worldRay, this.found);
      if (ray) test.run();
      else test.runInRaySpace();
    } else if (object instanceof Visual3D) {
      if (object.isScenery || this.options.filter?.(object) === false) return;
      this.testChildren(object, node, ray);
      const model = object.visual3DModel;
      if (model) this.test(model, -1, node, ray);
    } else if (object instanceof Model3DGroup) this.testChildren(object, node, ray);
  }

  private testChildren(holder: Holder, node: PathNode | undefined, ray: LocalRay | undefined): void {
    const children = childrenOf(holder);
    if (ray && children.length > FEW_CHILDREN) {
      const tree = childTreeOf(holder);
      const visit = (place: number): void =>
        this.test(children[tree.items[place]], tree.items[place], node, ray);
      tree.cast(ray, { reach: this.found, visit });
    } else for (let index = 0; index < children.length; index++) this.test(children[index], index, node, ray);
  }
}
