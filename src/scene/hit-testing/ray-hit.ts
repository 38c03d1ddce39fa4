import { Matrix3D, Point, Point3D, Vector3D } from '../../math/index.js';
import type { MeshGeometry3D } from '../../mesh/mesh-geometry.js';
import type { GeometryModel3D } from '../models.js';
import { drawnNormals } from '../../mesh/normals.js';
import type { Transformable } from '../transforms.js';
import { Visual3D } from '../visuals.js';
import type { BoxTree } from './box-tree.js';

/** One node on the path from the root down to a model. */
export interface PathNode {
  readonly object: Transformable;
  /** The object's transform at the time of the test, if it has one. */
  readonly matrix: Matrix3D | undefined;
  /** The object's index among its siblings, or -1 for a visual's own model. */
  readonly index: number;
  readonly above: PathNode | undefined;
}

/** The matrix from the space inside a node to the ray's space, or only to the space of the nearest visual. */
export function matrixAbove(node: PathNode | undefined, upTo: 'visual' | 'ray'): Matrix3D {
  let matrix = Matrix3D.identity;
  for (; node && !(upTo === 'visual' && node.object instanceof Visual3D); node = node.above) {
    if (node.matrix) matrix = matrix.append(node.matrix);
  }
  return matrix;
}

/** Where a ray met a triangle: WPF's RayMeshGeometry3DHitTestResult, with the normal and texture coordinate as well. */
export class RayHit {
  /** @internal */
  constructor(
    private readonly node: PathNode,
    readonly meshHit: MeshGeometry3D,
    private readonly index: { readonly indices: Uint32Array; readonly tree: BoxTree },
    /** The triangle's index in the hierarchy's leaf order. Its other details are looked up on demand. */
    private readonly place: number,
    private readonly u: number,
    private readonly v: number,
    /** The distance from the ray's origin. A camera's ray starts on the near plane. */
    readonly distance: number,
    readonly isBackFace: boolean,
  ) {}

  /**
   * Orders hits nearest first. At equal distances WPF reports first what is drawn last, and a visual's children before
   * its model.
   */
  static compare(first: RayHit, second: RayHit): number {
    if (first.distance !== second.distance) return first.distance - second.distance;
    const [ours, theirs] = [first.treePath(), second.treePath()];
    const firstDifference = ours.findIndex((index, level) => index !== theirs[level]);
    return firstDifference < 0 ? 0 : theirs[firstDifference] - ours[firstDifference];
  }

  /** Which of the mesh's triangles, counting from 0. */
  get triangle(): number {
    return this.index.tree.items[this.place];
  }

  /** The point's barycentric coordinates: a weight for each corner. They sum to 1. */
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
    return this.node.object as GeometryModel3D;
  }

  /** The model that was hit, and then the groups and visuals around it, innermost first. */
  get path(): Transformable[] {
    const objects = [];
    for (let node: PathNode | undefined = this.node; node; node = node.above) objects.push(node.object);
    return objects;
  }

  get visualHit(): Visual3D {
    let node: PathNode | undefined = this.node;
    while (node && !(node.object instanceof Visual3D)) node = node.above;
    return node?.object as Visual3D;
  }

  /** The point in the space of `visualHit`, as in WPF. The models' transforms are applied, but not the visuals'. */
  get pointHit(): Point3D {
    return matrixAbove(this.node, 'visual').transform(this.pointInMesh());
  }

  /** The point in the ray's space, which for a viewport is world space. */
  get worldPoint(): Point3D {
    return matrixAbove(this.node, 'ray').transform(this.pointInMesh());
  }

  /** The unit normal that lights the point, in the ray's space; reversed on a back face, and zero if there is none. */
  get normal(): Vector3D {
    const [x, y, z] = this.blend(drawnNormals(this.meshHit), 3);
    const normal = matrixAbove(this.node, 'ray').transformNormal(new Vector3D(x, y, z));
    return this.isBackFace ? normal.negate() : normal;
  }

  get textureCoordinate(): Point {
    return new Point(...this.blend(this.meshHit.textureCoordinates.numbers, 2));
  }

  private pointInMesh(): Point3D {
    return new Point3D(...this.blend(this.meshHit.positions.numbers, 3));
  }

  /** Interpolates a vertex attribute at the hit. Values that the mesh lacks count as 0. */
  private blend(values: Float32Array | Float64Array, width: number): number[] {
    return Array.from({ length: width }, (_, part) =>
      this.indices.reduce(
        (sum, index, corner) => sum + this.weights[corner] * (values.at(width * index + part) ?? 0),
        0,
      ),
    );
  }

  private treePath(): number[] {
    const place = [this.triangle];
    for (let node: PathNode | undefined = this.node; node; node = node.above) place.unshift(node.index);
    return place;
  }
}

/** Gathers the hits of one test. */
export class HitList {
  hits: RayHit[] = [];

  constructor(
    /** Hits beyond this distance are ignored. When only the nearest hit is wanted, each hit shortens the distance. */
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
