import { Point4D } from '../../math/index.js';
import { cached } from '../../properties/changeable.js';
import { drawnIndices, type MeshGeometry3D } from '../mesh.js';
import type { GeometryModel3D } from '../models.js';
import { BoxList, BoxTree, type BoxVisitor } from './box-tree.js';
import { type HitList, matrixAbove, RayHit, type Step } from './ray-hit.js';
import type { LocalRay } from './ray.js';

interface Triangles {
  readonly positions: Float64Array;
  /** Three corners and then the triangle's number, in the order of the tree's leaves. */
  readonly corners: Uint32Array;
  readonly tree: BoxTree;
}

const CORNERS_SIZE = 4;

/** In the mesh's own space, so that no transform ever makes it stale. */
const trianglesOf = cached((mesh: MeshGeometry3D): Triangles => {
  const positions = mesh.positions.numbers;
  const indices = drawnIndices(mesh);
  const tree = new BoxTree(boxesOf(positions, indices, new BoxList(indices.length / 3, mesh.bounds)));
  return { positions, corners: cornersOf(indices, tree.items), tree };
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

function cornersOf(indices: Uint32Array, order: Int32Array): Uint32Array {
  const corners = new Uint32Array(CORNERS_SIZE * order.length);
  for (let place = 0; place < order.length; place++) {
    for (let corner = 0; corner < 3; corner++)
      corners[CORNERS_SIZE * place + corner] = indices[3 * order[place] + corner];
    corners[CORNERS_SIZE * place + 3] = order[place];
  }
  return corners;
}

/** One ray against one use of a mesh. */
export class MeshTest implements BoxVisitor {
  private readonly triangles: Triangles;
  private readonly hitsFronts: boolean;
  private readonly hitsBacks: boolean;
  private positions: Float64Array;
  /** Set when the mesh has been brought to the ray: each vertex's w, and whether the matrix mirrors. */
  private projected: { readonly divisors: Float64Array; readonly mirrored: boolean } | undefined = undefined;

  constructor(
    private readonly step: Step,
    private readonly mesh: MeshGeometry3D,
    private readonly ray: LocalRay,
    readonly reach: HitList,
  ) {
    const model = step.object as GeometryModel3D;
    this.hitsFronts = model.material !== null;
    this.hitsBacks = model.backMaterial !== null;
    this.triangles = trianglesOf(mesh);
    this.positions = this.triangles.positions;
  }

  /** For a ray in the mesh's own space. */
  run(): void {
    this.triangles.tree.cast(this.ray, this);
  }

  /** Where a flattening or projective transform leaves no way to bring the ray to the mesh. */
  runInRaySpace(): void {
    const matrix = matrixAbove(this.step, 'ray');
    const own = this.positions;
    const divisors = new Float64Array(own.length / 3);
    this.positions = new Float64Array(own.length);
    this.projected = {
      divisors,
      mirrored: matrix.determinant < -1e-14 * Math.hypot(...matrix.elements.slice(0, 12)) ** 3,
    };
    for (let vertex = 0; vertex < divisors.length; vertex++) {
      const { x, y, z, w } = matrix.transform(
        new Point4D(own[3 * vertex], own[3 * vertex + 1], own[3 * vertex + 2], 1),
      );
      this.positions.set([x / w, y / w, z / w], 3 * vertex);
      divisors[vertex] = w;
    }
    for (let place = 0; place < this.triangles.tree.items.length; place++) this.visit(place);
  }

  /** Möller and Trumbore's test, with edges and corners included and no epsilon, as in WPF. */
  visit(place: number): void {
    const { positions: p, ray } = this;
    const { corners } = this.triangles;
    const a = 3 * corners[CORNERS_SIZE * place];
    const b = 3 * corners[CORNERS_SIZE * place + 1];
    const c = 3 * corners[CORNERS_SIZE * place + 2];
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
    const { corners } = this.triangles;
    const at = CORNERS_SIZE * place;
    const indices = [corners[at], corners[at + 1], corners[at + 2]] as const;
    const weights: [number, number, number] = [1 - u - v, u, v];
    if (projected) {
      const undivided = weights.map((weight, corner) => weight / projected.divisors[indices[corner]]);
      undivided.forEach(
        (weight, corner) => (weights[corner] = weight / (undivided[0] + undivided[1] + undivided[2])),
      );
    }
    this.reach.add(new RayHit(this.step, this.mesh, corners[at + 3], indices, weights, distance, isBack));
  }
}
