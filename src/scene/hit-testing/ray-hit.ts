import { Matrix3D, Point, Point3D, Vector3D } from '../../math/index.js';
import type { MeshGeometry3D } from '../../mesh/mesh-geometry.js';
import type { GeometryModel3D } from '../models.js';
import { drawnNormals } from '../../mesh/normals.js';
import type { Transformable } from '../transforms.js';
import { Visual3D } from '../visuals.js';
import type { BoxTree } from './box-tree.js';

/** A step on the way down the tree to a model. */
export interface Step {
  readonly object: Transformable;
  /** Its transform at the time of the test, if it has one. */
  readonly matrix: Matrix3D | undefined;
  /** Its place among its siblings; -1 for a visual's own model. */
  readonly index: number;
  readonly above: Step | undefined;
}

/** From the space inside `step` to the ray's, or only as far as the nearest visual's own space. */
export function matrixAbove(step: Step | undefined, upTo: 'visual' | 'ray'): Matrix3D {
  let matrix = Matrix3D.identity;
  for (; step && !(upTo === 'visual' && step.object instanceof Visual3D); step = step.above) {
    if (step.matrix) matrix = matrix.append(step.matrix);
  }
  return matrix;
}

/** Where a ray met a triangle: WPF's RayMeshGeometry3DHitTestResult, with the normal and texture coordinate as well. */
export class RayHit {
  /** @internal */
  constructor(
    private readonly step: Step,
    readonly meshHit: MeshGeometry3D,
    private readonly index: { readonly indices: Uint32Array; readonly tree: BoxTree },
    /** In the tree's order. What follows from it is looked up only if it is asked for. */
    private readonly place: number,
    private readonly u: number,
    private readonly v: number,
    /** From the ray's origin, which for a camera's ray is on the near plane. */
    readonly distance: number,
    readonly isBackFace: boolean,
  ) {}

  /** Nearest first. At one distance WPF reports first what is drawn last, and a visual's children before its model. */
  static compare(first: RayHit, second: RayHit): number {
    if (first.distance !== second.distance) return first.distance - second.distance;
    const [ours, theirs] = [first.treePlace(), second.treePlace()];
    const parting = ours.findIndex((index, level) => index !== theirs[level]);
    return parting < 0 ? 0 : theirs[parting] - ours[parting];
  }

  /** Which of the mesh's triangles, counting from 0. */
  get triangle(): number {
    return this.index.tree.items[this.place];
  }

  /** The share of each corner in the point; they sum to 1. */
  get weights(): number[] {
    return [1 - this.u - this.v, this.u, this.v];
  }

  /** The triangle's corners, as indices into the mesh's positions. */
  get indices(): number[] {
    return [...this.index.indices.subarray(3 * this.triangle, 3 * this.triangle + 3)];
  }

  /** WPF's name for `distance`. */
  get distanceToRayOrigin(): number {
    return this.distance;
  }

  get vertexIndex1(): number {
    return this.indices[0];
  }

  get vertexIndex2(): number {
    return this.indices[1];
  }

  get vertexIndex3(): number {
    return this.indices[2];
  }

  get vertexWeight1(): number {
    return this.weights[0];
  }

  get vertexWeight2(): number {
    return this.weights[1];
  }

  get vertexWeight3(): number {
    return this.weights[2];
  }

  get modelHit(): GeometryModel3D {
    return this.step.object as GeometryModel3D;
  }

  get visualHit(): Visual3D {
    let step: Step | undefined = this.step;
    while (step && !(step.object instanceof Visual3D)) step = step.above;
    return step?.object as Visual3D;
  }

  /** In the space of `visualHit`, as in WPF: with the models' transforms but not the visuals'. */
  get pointHit(): Point3D {
    return matrixAbove(this.step, 'visual').transform(this.pointInMesh());
  }

  /** In the ray's space, which for a viewport is world space. */
  get worldPoint(): Point3D {
    return matrixAbove(this.step, 'ray').transform(this.pointInMesh());
  }

  /** The unit normal that lights the point, in the ray's space; reversed on a back face, and zero if there is none. */
  get normal(): Vector3D {
    const [x, y, z] = this.blend(drawnNormals(this.meshHit), 3);
    const normal = matrixAbove(this.step, 'ray').transformNormal(new Vector3D(x, y, z));
    return this.isBackFace ? normal.negate() : normal;
  }

  get textureCoordinate(): Point {
    return new Point(...this.blend(this.meshHit.textureCoordinates.numbers, 2));
  }

  private pointInMesh(): Point3D {
    return new Point3D(...this.blend(this.meshHit.positions.numbers, 3));
  }

  /** Values that the mesh lacks count as 0. */
  private blend(values: Float32Array | Float64Array, width: number): number[] {
    return Array.from({ length: width }, (_, part) =>
      this.indices.reduce(
        (sum, index, corner) => sum + this.weights[corner] * (values.at(width * index + part) ?? 0),
        0,
      ),
    );
  }

  private treePlace(): number[] {
    const place = [this.triangle];
    for (let step: Step | undefined = this.step; step; step = step.above) place.unshift(step.index);
    return place;
  }
}

/** Gathers the hits of one test. */
export class HitList {
  hits: RayHit[] = [];

  constructor(
    /** Nothing farther counts. When only the nearest hit is wanted, each hit shortens it. */
    public distance: number,
    private readonly nearestOnly: boolean,
  ) {}

  add(hit: RayHit): void {
    if (!this.nearestOnly) this.hits.push(hit);
    else if (this.hits.length === 0 || RayHit.compare(hit, this.hits[0]) < 0) {
      this.hits = [hit];
      this.distance = hit.distance;
    }
  }
}
