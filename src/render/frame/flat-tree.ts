import { Matrix3D, type Size } from '../../math/index.js';
import { matrixAt } from '../../math/matrix-3d.js';
import { copyMatrix } from '../../math/matrix-elements.js';
import type { Versions } from '../../properties/change-tracking.js';
import {
  type Camera,
  GeometryModel3D,
  Light,
  type Model3D,
  Model3DGroup,
  type Transform3D,
  UIElement3D,
  type Visual3D,
} from '../../scene/index.js';
import type { Factor, Transformable } from '../../scene/transforms.js';
import { EVERYTHING, type Filter } from './culling.js';
import { MATRIX_SIZE } from './layout.js';

/** One use of a light, with its node in the tree. */
export interface PlacedLight {
  readonly light: Light;
  readonly node: number;
  readonly hidden: boolean;
}

const VIEW = 0;
const NOT_A_MODEL = -1;
const NO_FACTORS: readonly Factor[] = [];

/**
 * The scene tree flattened into arrays, in drawing order. Each use of a visual or model is a node, with a matrix to
 * view space. Node 0 is the root, and holds the view matrix.
 */
export class FlatTree {
  /** Each visible use of a model with geometry. An index into this list is called an instance. */
  readonly models: GeometryModel3D[] = [];
  readonly nodeOfInstance: number[] = [];
  readonly lights: PlacedLight[] = [];
  readonly matrices: Float64Array;
  /** These four arrays leave out the root, so node n is at index n - 1. */
  private readonly objects: Transformable[] = [];
  private readonly versions: Versions[] = [];
  private readonly transforms: (Transform3D | null)[] = [];
  private readonly factors: (readonly Factor[])[] = [];
  private readonly parents = [VIEW];
  /** For each node, the node after its last descendant. */
  private readonly ends = [0];
  private readonly instanceOfNode = [NOT_A_MODEL];
  private readonly viewDependent: { visual: Visual3D; node: number }[] = [];
  /** Room for a list of the nodes that have moved, which `update` then overwrites with their instances. */
  private readonly moved: Int32Array;

  constructor(visuals: readonly Visual3D[], filter = EVERYTHING) {
    for (const visual of visuals) this.addVisual(visual, VIEW, false, filter);
    this.matrices = new Float64Array(MATRIX_SIZE * this.parents.length);
    this.moved = new Int32Array(this.parents.length);
  }

  matrixOf(node: number): Matrix3D {
    return matrixAt(this.matrices, MATRIX_SIZE * node);
  }

  /** Lets the visuals that depend on the camera adjust themselves. */
  showView(camera: Camera, size: Size): void {
    for (const { visual, node } of this.viewDependent) {
      let toWorld = Matrix3D.identity;
      for (let at = node; at !== VIEW; at = this.parents[at]) {
        const { transform } = this.objects[at - 1];
        if (transform) toWorld = toWorld.append(transform.value);
      }
      visual.followView?.({ camera, size, toWorld });
    }
  }

  /** The visuals and models from the top of the tree down to a node. */
  pathTo(node: number): Transformable[] {
    return node === VIEW ? [] : [...this.pathTo(this.parents[node]), this.objects[node - 1]];
  }

  /**
   * Updates the matrices for a new view, and for transforms that changed after version `since`. Returns the
   * instances that moved.
   */
  update(newView: Matrix3D | undefined, since: number): Int32Array {
    const { instanceOfNode, matrices, moved } = this;
    if (newView) matrices.set(newView.elements);
    const nodeCount = this.listMovedNodes(newView !== undefined, since);
    let instanceCount = 0;
    for (let i = 0; i < nodeCount; i++) {
      const node = moved[i];
      this.updateMatrix(node);
      if (instanceOfNode[node] !== NOT_A_MODEL) moved[instanceCount++] = instanceOfNode[node];
    }
    return moved.subarray(0, instanceCount);
  }

  private updateMatrix(node: number): void {
    const { matrices } = this;
    const factors = this.factors[node - 1];
    const at = MATRIX_SIZE * node;
    copyMatrix(matrices, MATRIX_SIZE * this.parents[node], matrices, at);
    for (let i = 0; i < factors.length; i++) factors[i].prependTo(matrices, at);
  }

  /** Writes the nodes that have moved into `moved`, parents first, and returns their number. */
  private listMovedNodes(hasViewMoved: boolean, since: number): number {
    const { versions, transforms, ends, moved } = this;
    let count = 0;
    // The nodes from here up to `movedUntil` are descendants of a node that has moved.
    let movedUntil = hasViewMoved ? ends.length : 0;
    for (let node = 1; node < ends.length; node++) {
      const { latest, values } = versions[node - 1];
      if (node >= movedUntil && latest <= since) {
        node = ends[node] - 1;
        continue;
      }
      const hasNewFactors = values > since && this.updateFactors(node, since);
      if (node >= movedUntil) {
        const transform = transforms[node - 1];
        if (!hasNewFactors && (!transform || transform.versions.latest <= since)) continue;
        movedUntil = ends[node];
      }
      moved[count++] = node;
    }
    return count;
  }

  /** Lists a node's factors again if its transform was replaced or rearranged, and returns true if so. */
  private updateFactors(node: number, since: number): boolean {
    const { transform } = this.objects[node - 1];
    if (transform === this.transforms[node - 1] && (!transform || transform.versions.values <= since))
      return false;
    this.transforms[node - 1] = transform;
    this.factors[node - 1] = transform?.factors() ?? NO_FACTORS;
    return true;
  }

  private addNode(object: Transformable, parent: number): number {
    this.objects.push(object);
    this.versions.push(object.versions);
    this.transforms.push(null);
    this.factors.push(NO_FACTORS);
    this.instanceOfNode.push(NOT_A_MODEL);
    this.ends.push(0);
    return this.parents.push(parent) - 1;
  }

  private addVisual(visual: Visual3D, parent: number, inHidden: boolean, outer: Filter): void {
    const filter = outer.enter(visual);
    if (!filter) return;
    const node = this.addNode(visual, parent);
    const hidden = inHidden || (visual instanceof UIElement3D && visual.visibility !== 'Visible');
    if (visual.followView) this.viewDependent.push({ visual, node });
    const model = visual.visual3DModel;
    if (model) this.addModel(model, node, hidden, filter);
    for (const child of visual.visual3DChildren) this.addVisual(child, node, hidden, filter);
    this.ends[node] = this.parents.length;
  }

  private addModel(model: Model3D, parent: number, hidden: boolean, outer: Filter): void {
    const filter = outer.enter(model);
    if (!filter) return;
    const node = this.addNode(model, parent);
    if (model instanceof GeometryModel3D && (model.levels ?? model.geometry) && !hidden) {
      this.instanceOfNode[node] = this.models.push(model) - 1;
      this.nodeOfInstance.push(node);
    } else if (model instanceof Model3DGroup) {
      for (const child of model.children.items) this.addModel(child, node, hidden, filter);
    } else if (model instanceof Light) this.lights.push({ light: model, node, hidden });
    this.ends[node] = this.parents.length;
  }
}
