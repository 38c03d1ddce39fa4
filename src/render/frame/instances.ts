import { indexIn } from '../../math/groups.js';
import type { Matrix3D, Point3D } from '../../math/index.js';
import { determinant, isAffine } from '../../math/matrix-elements.js';
import { type Geometry3D, MeshGeometry3D } from '../../scene/index.js';
import type { FlatTree } from './flat-tree.js';
import { prepareMesh } from './frame-mesh.js';
import type { FrameMesh } from './frame.js';
import { BOX_SIZE, boxOf, type Frustum } from './frustum.js';
import { MATRIX_SIZE, NORMAL_MATRIX_SIZE } from './layout.js';
import { LevelChooser } from './levels.js';

import { writeNormalMatrix } from './normal-matrix.js';
import type { DepthRange } from './projection.js';

/** An upper bound on the rounding error of a sum of 32-bit products, as a fraction of its terms. */
const ROUNDING = 2 ** -20;
/** A mesh's centre is at most this many times its half-size away from its local origin. */
const SHIFTED_REACH = 64;

/** The mesh and the matrices of each instance, which is one drawn use of a model. */
export class Instances {
  readonly meshIndices: Int32Array;
  /** 1 where the instance's matrix mirrors. */
  readonly mirrored: Uint8Array;
  /** Frames share these arrays, so a change replaces them. */
  matrices: Float32Array;
  normalMatrices: Float32Array;
  meshes: readonly FrameMesh[] = [];
  private readonly chooser: LevelChooser;
  private geometries: Geometry3D[] = [];
  /** True if `geometries` has been replaced since the meshes were last updated. */
  private hasNewGeometries = false;
  private boxes = new Float64Array(0);
  /** By mesh index, the origins of the meshes that are far from their model's origin. */
  private readonly origins = new Map<number, Point3D>();

  constructor(private readonly tree: FlatTree) {
    this.chooser = new LevelChooser(tree);
    this.meshIndices = new Int32Array(tree.models.length);
    this.listGeometries();
    this.mirrored = new Uint8Array(tree.models.length);
    this.matrices = new Float32Array(MATRIX_SIZE * tree.models.length);
    this.normalMatrices = new Float32Array(NORMAL_MATRIX_SIZE * tree.models.length);
  }

  geometryOf(instance: number): Geometry3D {
    return this.geometries[this.meshIndices[instance]];
  }

  /** Gives each shape the level of detail that it now needs. Returns true if that changes `meshIndices`. */
  chooseLevels(frustum: Frustum | undefined): boolean {
    const hasChanged = this.chooser.choose(frustum);
    if (hasChanged) this.listGeometries();
    return hasChanged;
  }

  private listGeometries(): void {
    const indices = new Map<Geometry3D, number>();
    this.chooser.geometries.forEach(
      (geometry, instance) => (this.meshIndices[instance] = indexIn(indices, geometry)),
    );
    this.geometries = [...indices.keys()];
    this.boxes = new Float64Array(BOX_SIZE * indices.size);
    this.hasNewGeometries = true;
  }

  /**
   * Updates the instances that moved and the meshes that changed. Returns true if any entry of `mirrored` changed.
   */
  update(moved: Int32Array, since: number, viewMirrors: boolean): boolean {
    if (this.updateMeshes(since)) moved = this.meshIndices.map((_, instance) => instance);
    if (moved.length === 0) return false;
    const { mirrored } = this;
    const { matrices: exact, nodeOfInstance } = this.tree;
    const renew = (old: Float32Array) =>
      moved.length === mirrored.length ? new Float32Array(old.length) : old.slice();
    const matrices = (this.matrices = renew(this.matrices));
    const normalMatrices = (this.normalMatrices = renew(this.normalMatrices));
    let mirroringChanged = false;
    for (let i = 0; i < moved.length; i++) {
      const instance = moved[i];
      const sign = narrowMatrix(
        exact,
        MATRIX_SIZE * nodeOfInstance[instance],
        matrices,
        MATRIX_SIZE * instance,
      );
      writeNormalMatrix(matrices, instance, normalMatrices);
      const mirrors = (sign === 0 ? viewMirrors : sign < 0) ? 1 : 0;
      mirroringChanged ||= mirrors !== mirrored[instance];
      mirrored[instance] = mirrors;
    }
    if (this.origins.size > 0) for (const instance of moved) this.addOrigin(instance);
    return mirroringChanged;
  }

  /** Adds a far mesh's origin to its matrix in doubles, where the camera's own distance cancels it exactly. */
  private addOrigin(instance: number): void {
    const origin = this.origins.get(this.meshIndices[instance]);
    if (!origin) return;
    const { matrices: m, nodeOfInstance } = this.tree;
    for (let column = 0, at = MATRIX_SIZE * nodeOfInstance[instance]; column < 4; column++, at++) {
      this.matrices[MATRIX_SIZE * instance + 12 + column] =
        origin.x * m[at] + origin.y * m[at + 4] + origin.z * m[at + 8] + m[at + 12];
    }
  }

  /**
   * The range of distances in front of the camera that the meshes' bounding boxes cover. With a frustum, the meshes
   * outside it do not count, so that the range is the same whether or not their groups were left out.
   */
  depthRange(frustum?: Frustum): DepthRange {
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
      const isShifted = this.origins.size > 0 && this.origins.has(meshIndices[instance]);
      const offset = isShifted
        ? SHIFTED_REACH *
          (boxes[box + 3] + boxes[box + 4] + boxes[box + 5]) *
          Math.hypot(m[at + 2], m[at + 6], m[at + 10])
        : Math.abs(x) + Math.abs(y) + Math.abs(z);
      const terms = offset + Math.abs(middle) + reach;
      if (
        !Number.isFinite(terms) ||
        (middle - reach >= near && middle + reach <= far && terms <= largestTerms)
      )
        continue;
      if (frustum?.misses(m, at, boxes, box) && this.geometryOf(instance) instanceof MeshGeometry3D) continue;
      if (middle - reach < near) near = middle - reach;
      if (middle + reach > far) far = middle + reach;
      if (terms > largestTerms) largestTerms = terms;
    }
    return { near, far, error: ROUNDING * largestTerms };
  }

  /** From the instance's own space to device pixels. */
  toDevice(instance: number, projection: Matrix3D): Matrix3D {
    return this.tree.matrixOf(this.tree.nodeOfInstance[instance]).append(projection);
  }

  /**
   * Updates the meshes that changed. Returns true if a mesh's origin changed, which changes the matrices of its
   * instances.
   */
  private updateMeshes(since: number): boolean {
    const { geometries, origins } = this;
    let hasNewOrigin = this.hasNewGeometries && origins.size > 0;
    let meshes: FrameMesh[] | undefined;
    if (this.hasNewGeometries) {
      [since, meshes, this.hasNewGeometries] = [-1, [], false];
      origins.clear();
    }
    for (let index = 0; index < geometries.length; index++) {
      if (geometries[index].version <= since) continue;
      const { mesh, bounds, origin } = prepareMesh(geometries[index]);
      hasNewOrigin ||= origin !== origins.get(index);
      if (origin) origins.set(index, origin);
      else origins.delete(index);
      (meshes ??= [...this.meshes])[index] = mesh;
      this.boxes.set(boxOf(bounds), BOX_SIZE * index);
    }
    this.meshes = meshes ?? this.meshes;
    return hasNewOrigin;
  }
}

/**
 * Copies a matrix to 32-bit floats, and returns the sign of its determinant. The sign is 0 for a flattened model,
 * whose determinant is rounding noise and must not decide which side shows. Each element is read only once, because
 * this runs for every moving model.
 */
// prettier-ignore
function narrowMatrix(m: Float64Array, at: number, to: Float32Array, toAt: number): number {
  const a = to[toAt] = m[at], b = to[toAt + 1] = m[at + 1], c = to[toAt + 2] = m[at + 2], p = to[toAt + 3] = m[at + 3];
  const d = to[toAt + 4] = m[at + 4], e = to[toAt + 5] = m[at + 5], f = to[toAt + 6] = m[at + 6], q = to[toAt + 7] = m[at + 7];
  const g = to[toAt + 8] = m[at + 8], h = to[toAt + 9] = m[at + 9], i = to[toAt + 10] = m[at + 10], r = to[toAt + 11] = m[at + 11];
  to[toAt + 12] = m[at + 12];
  to[toAt + 13] = m[at + 13];
  to[toAt + 14] = m[at + 14];
  const s = to[toAt + 15] = m[at + 15];
  const volume = p === 0 && q === 0 && r === 0 && s === 1
    ? a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g)
    : determinant(m, at);
  const { abs } = Math;
  const rowProduct = (abs(a) + abs(b) + abs(c)) * (abs(d) + abs(e) + abs(f)) * (abs(g) + abs(h) + abs(i));
  return abs(volume) <= 1e-14 * rowProduct ? 0 : volume < 0 ? -1 : 1;
}
