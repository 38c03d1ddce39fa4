import { Point4D } from '../../math/index.js';
import { cached } from '../../properties/changeable.js';
import { drawnIndices, type MeshGeometry3D } from '../../mesh/mesh-geometry.js';
import type { GeometryModel3D } from '../models.js';
import { BoxList, BoxTree, type BoxVisitor } from './box-tree.js';
import { type HitList, matrixAbove, RayHit, type PathNode } from './ray-hit.js';
import type { LocalRay } from './ray.js';

type Packed = Float32Array | Float64Array;

interface Triangles {
  readonly indices: Uint32Array;
  readonly tree: BoxTree;
  /** Nine coordinates for each triangle, in the order of the tree's leaves. */
  readonly packed: Packed;
}

/** The hierarchy is built in the mesh's own space, so that moving a model does not invalidate it. */
const trianglesOf = cached((mesh: MeshGeometry3D): Triangles => {
  const positions = mesh.positions.numbers;
  const indices = drawnIndices(mesh);
  const tree = new BoxTree(boxesOf(positions, indices, new BoxList(indices.length / 3, mesh.bounds)));
  return { indices, tree, packed: pack(positions, indices, tree.items) };
});

function boxesOf(positions: Float64Array, indices: Uint32Array, list: BoxList): BoxList {
  for (let i = 0, triangle = 0; i < indices.length; i += 3, triangle++) {
    for (let axis = 0; axis < 3; axis++) {
      const a = positions[3 * indices[i] + axis];
      const b = positions[3 * indices[i + 1] + axis];
      const c = positions[3 * indices[i + 2] + axis];
      list.setSide(triangle, axis, Math.min(a, b, c), Math.max(a, b, c));
    }
  }
  return list;
}

function fitsInFloats(positions: Float64Array): boolean {
  for (let i = 0; i < positions.length; i++) if (Math.fround(positions[i]) !== positions[i]) return false;
  return true;
}

/**
 * Copies the triangles' corners into leaf order. Reading through the indices would cost another cache miss at each
 * leaf.
 */
function pack(positions: Float64Array, indices: Uint32Array, order: Int32Array): Packed {
  const packed = new (fitsInFloats(positions) ? Float32Array : Float64Array)(9 * order.length);
  for (let place = 0, to = 0; place < order.length; place++) {
    for (let corner = 3 * order[place], end = corner + 3; corner < end; corner++, to += 3) {
      const from = 3 * indices[corner];
      packed[to] = positions[from];
      packed[to + 1] = positions[from + 1];
      packed[to + 2] = positions[from + 2];
    }
  }
  return packed;
}

/** Tests one ray against one instance of a mesh. */
export class MeshTest implements BoxVisitor {
  private readonly triangles: Triangles;
  private readonly hitsFronts: boolean;
  private readonly hitsBacks: boolean;
  private packed: Packed;
  /** Set by `runInRaySpace`: each vertex's w, and whether the matrix mirrors. */
  private projected: { readonly divisors: Float64Array; readonly mirrored: boolean } | undefined = undefined;

  constructor(
    private readonly node: PathNode,
    private readonly mesh: MeshGeometry3D,
    private readonly ray: LocalRay,
    readonly reach: HitList,
  ) {
    const model = node.object as GeometryModel3D;
    this.hitsFronts = model.material !== null;
    this.hitsBacks = model.backMaterial !== null;
    this.triangles = trianglesOf(mesh);
    this.packed = this.triangles.packed;
  }

  /** Runs the test for a ray in the mesh's own space. */
  run(): void {
    this.triangles.tree.cast(this.ray, this);
  }

  /**
   * Transforms the mesh into the ray's space and tests every triangle. A singular or projective transform needs this.
   */
  runInRaySpace(): void {
    const matrix = matrixAbove(this.node, 'ray');
    const own = this.mesh.positions.numbers;
    const divisors = new Float64Array(own.length / 3);
    const positions = new Float64Array(own.length);
    this.projected = {
      divisors,
      mirrored: matrix.determinant < -1e-14 * Math.hypot(...matrix.elements.slice(0, 12)) ** 3,
    };
    for (let vertex = 0; vertex < divisors.length; vertex++) {
      const { x, y, z, w } = matrix.transform(
        new Point4D(own[3 * vertex], own[3 * vertex + 1], own[3 * vertex + 2], 1),
      );
      positions.set([x / w, y / w, z / w], 3 * vertex);
      divisors[vertex] = w;
    }
    const { indices, tree } = this.triangles;
    this.packed = pack(positions, indices, tree.items);
    for (let place = 0; place < tree.items.length; place++) this.visit(place);
  }

  /** Möller and Trumbore's test, with edges and corners included and no epsilon, as in WPF. */
  visit(place: number): void {
    const { packed: p, ray } = this;
    const a = 9 * place;
    const b = a + 3;
    const c = a + 6;
    const abX = p[b] - p[a];
    const abY = p[b + 1] - p[a + 1];
    const abZ = p[b + 2] - p[a + 2];
    const acX = p[c] - p[a];
    const acY = p[c + 1] - p[a + 1];
    const acZ = p[c + 2] - p[a + 2];
    const rX = ray.dy * acZ - ray.dz * acY;
    const rY = ray.dz * acX - ray.dx * acZ;
    const rZ = ray.dx * acY - ray.dy * acX;
    const facing = abX * rX + abY * rY + abZ * rZ;
    const sign = facing < 0 ? -1 : 1;
    const area = sign * facing;
    const sX = sign * (ray.x - p[a]);
    const sY = sign * (ray.y - p[a + 1]);
    const sZ = sign * (ray.z - p[a + 2]);
    const u = sX * rX + sY * rY + sZ * rZ;
    if (!(u >= 0 && u <= area && area > 0)) return;
    const qX = sY * abZ - sZ * abY;
    const qY = sZ * abX - sX * abZ;
    const qZ = sX * abY - sY * abX;
    const v = ray.dx * qX + ray.dy * qY + ray.dz * qZ;
    if (!(v >= 0 && u + v <= area)) return;
    const distance = (acX * qX + acY * qY + acZ * qZ) / area;
    if (distance > 0 && distance <= this.reach.distance)
      this.report(place, u / area, v / area, distance, facing < 0);
  }

  private report(place: number, u: number, v: number, distance: number, clockwise: boolean): void {
    const { projected } = this;
    const isBack = clockwise !== (projected?.mirrored ?? false);
    if (!(isBack ? this.hitsBacks : this.hitsFronts)) return;
    const { triangles } = this;
    if (projected) {
      const first = 3 * triangles.tree.items[place];
      const [a, b, c] = [1 - u - v, u, v].map(
        (weight, corner) => weight / projected.divisors[triangles.indices[first + corner]],
      );
      [u, v] = [b / (a + b + c), c / (a + b + c)];
    }
    this.reach.add(new RayHit(this.node, this.mesh, triangles, place, u, v, distance, isBack));
  }
}
