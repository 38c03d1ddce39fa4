import type { Matrix3D } from '../../math/index.js';
import { determinant, isAffine } from '../../math/matrix-elements.js';
import type { Geometry3D } from '../../scene/index.js';
import type { FlatTree } from './flat-tree.js';
import { prepareMesh } from './frame-mesh.js';
import type { FrameMesh } from './frame.js';
import { MATRIX_SIZE } from './layout.js';
import { projectedBounds } from './projected-bounds.js';
import type { DepthRange } from './projection.js';

/** A box as its centre and half sides. */
const BOX_SIZE = 6;
/** Comfortably more than a sum of 32-bit products can be off by, as a share of its terms. */
const ROUNDING = 2 ** -20;

/** Each drawn use of a mesh: which mesh, and where it is in view space. */
export class Instances {
  readonly meshIndices: Int32Array;
  /** 1 where the instance's matrix mirrors. */
  readonly mirrored: Uint8Array;
  /** Frames share these two, so a change replaces them. */
  matrices: Float32Array;
  meshes: readonly FrameMesh[] = [];
  private readonly geometries: Geometry3D[];
  private readonly boxes: Float64Array;

  constructor(private readonly tree: FlatTree) {
    const indices = new Map<Geometry3D | null, number>();
    this.meshIndices = Int32Array.from(tree.models, ({ geometry }) => {
      if (!indices.has(geometry)) indices.set(geometry, indices.size);
      return indices.get(geometry) ?? 0;
    });
    this.geometries = [...indices.keys()] as Geometry3D[];
    this.boxes = new Float64Array(BOX_SIZE * indices.size);
    this.mirrored = new Uint8Array(tree.models.length);
    this.matrices = new Float32Array(MATRIX_SIZE * tree.models.length);
  }

  geometryOf(instance: number): Geometry3D {
    return this.geometries[this.meshIndices[instance]];
  }

  /** Follows the instances that moved and the meshes that changed. True if any began or ceased to mirror. */
  update(moved: Int32Array, since: number, viewMirrors: boolean): boolean {
    this.updateMeshes(since);
    if (moved.length === 0) return false;
    const { mirrored } = this;
    const { matrices: exact, nodeOfInstance } = this.tree;
    const matrices = (this.matrices = this.matrices.slice());
    let flipped = false;
    for (let i = 0; i < moved.length; i++) {
      const instance = moved[i];
      const at = MATRIX_SIZE * nodeOfInstance[instance];
      for (let part = 0; part < MATRIX_SIZE; part++)
        matrices[MATRIX_SIZE * instance + part] = exact[at + part];
      const volume = determinant(exact, at);
      const mirrors = (isFlat(volume, exact, at) ? viewMirrors : volume < 0) ? 1 : 0;
      flipped ||= mirrors !== mirrored[instance];
      mirrored[instance] = mirrors;
    }
    return flipped;
  }

  /** How far in front of the camera the meshes' boxes reach. */
  depthRange(): DepthRange {
    const { boxes, meshIndices } = this;
    const { matrices: m, nodeOfInstance } = this.tree;
    let near = Infinity;
    let far = -Infinity;
    let largestTerms = 0;
    for (let instance = 0; instance < meshIndices.length; instance++) {
      const at = MATRIX_SIZE * nodeOfInstance[instance];
      const box = BOX_SIZE * meshIndices[instance];
      const x = boxes[box] * m[at + 2];
      const y = boxes[box + 1] * m[at + 6];
      const z = boxes[box + 2] * m[at + 10];
      let middle = -(x + y + z + m[at + 14]);
      let reach =
        boxes[box + 3] * Math.abs(m[at + 2]) +
        boxes[box + 4] * Math.abs(m[at + 6]) +
        boxes[box + 5] * Math.abs(m[at + 10]);
      if (!isAffine(m, at)) {
        const inView = this.tree
          .matrixOf(nodeOfInstance[instance])
          .transformBounds(prepareMesh(this.geometryOf(instance)).bounds);
        middle = -inView.center.z;
        reach = inView.sizeZ / 2;
      }
      const terms = Math.abs(x) + Math.abs(y) + Math.abs(z) + Math.abs(middle) + reach;
      if (!Number.isFinite(terms)) continue;
      if (middle - reach < near) near = middle - reach;
      if (middle + reach > far) far = middle + reach;
      if (terms > largestTerms) largestTerms = terms;
    }
    return { near, far, error: ROUNDING * largestTerms };
  }

  /** The diagonal of the instance's projected box in device pixels. */
  diagonalOf(instance: number, projection: Matrix3D): number {
    const toDevice = this.tree.matrixOf(this.tree.nodeOfInstance[instance]).append(projection);
    const { width, height, isEmpty } = projectedBounds(
      prepareMesh(this.geometryOf(instance)).bounds,
      toDevice,
    );
    return isEmpty ? 0 : Math.hypot(width, height);
  }

  private updateMeshes(since: number): void {
    const { geometries } = this;
    let meshes: FrameMesh[] | undefined;
    for (let index = 0; index < geometries.length; index++) {
      if (geometries[index].changedAt <= since) continue;
      const { mesh, bounds } = prepareMesh(geometries[index]);
      (meshes ??= [...this.meshes])[index] = mesh;
      this.boxes.set(
        [...bounds.center.toArray(), bounds.sizeX / 2, bounds.sizeY / 2, bounds.sizeZ / 2],
        BOX_SIZE * index,
      );
    }
    this.meshes = meshes ?? this.meshes;
  }
}

/** A flattened model's determinant is rounding noise, whose sign must not pick the side that shows. */
function isFlat(volume: number, m: Float64Array, at: number): boolean {
  let rowProduct = 1;
  for (let row = at; row < at + 12; row += 4)
    rowProduct *= Math.abs(m[row]) + Math.abs(m[row + 1]) + Math.abs(m[row + 2]);
  return Math.abs(volume) <= 1e-14 * rowProduct;
}
