// The cylinders of a layer's points, kept in flat arrays so that there can be millions.
import { indexIn } from '../../math/groups.js';
import { type Color, Rect3D } from '../../math/index.js';
import { drawnIndices } from '../../mesh/mesh-geometry.js';
import { asUnitVectors } from '../../mesh/normals.js';
import { cosSin } from '../../mesh/parameters.js';
import { groupBy } from '../../mesh/topology.js';
import { meshOver } from '../../mesh/vertex-arrays.js';
import { BoxList, BoxTree } from '../../scene/hit-testing/box-tree.js';
import type { Ray3D } from '../../scene/hit-testing/index.js';
import { extrude } from '../solids/boundary-mesh.js';
import { after, boxOf, type Polygon, type Ring } from '../../mesh/planar/rings.js';
import type { Batch } from './batches.js';
import type { Places } from './projected-layers.js';

const SIDES = 16;
/** Beyond this many cylinders, a top shares its vertices with its wall, and the cylinders have fewer sides. */
const MAX_DETAILED = 40_000;
/** Beyond this many, a cylinder is about a pixel wide, and is drawn as a pin with three sides. */
const MAX_PRISMS = 500_000;
/** The sides of all cylinders together, which sets the memory that they take. */
const SIDE_BUDGET = 2_000_000;
/** Indexing the cylinders takes about as long as this many rays without an index, and much memory. */
const RAYS_BEFORE_INDEX = 100;
/** The most cylinders in one mesh. */
const BATCH = 2048;

/** One cylinder at the origin, from Y = 0 to Y = 1. */
interface Template {
  readonly positions: ArrayLike<number>;
  readonly normals: ArrayLike<number>;
  readonly indices: ArrayLike<number>;
}

function detailedTemplate(outline: Ring): Template {
  const mesh = extrude([[outline]], {});
  return { positions: mesh.positions.numbers, normals: mesh.normals.numbers, indices: drawnIndices(mesh) };
}

/** The upper vertices face up, so the top has its exact colour. The wall shades from there to its foot. */
function weldedTemplate(outline: Ring): Template {
  const [positions, normals, indices]: number[][] = [[], [], []];
  for (let at = 0; at < outline.length; at += 2) {
    const [x, y, next] = [outline[at], outline[at + 1], after(outline, at)];
    positions.push(x, 0, -y, x, 1, -y);
    normals.push(x / Math.hypot(x, y), 0, -y / Math.hypot(x, y), 0, 1, 0);
    indices.push(at, next, next + 1, at, next + 1, at + 1);
    if (at > 0 && next > 0) indices.push(1, at + 1, next + 1, 0, next, at);
  }
  return { positions, normals, indices };
}

/** A triangular top over one vertex at the foot, which is the least geometry that shows a height and a colour. */
function pinTemplate([ax, ay, bx, by, cx, cy]: Ring): Template {
  return {
    positions: [ax, 1, -ay, bx, 1, -by, cx, 1, -cy, 0, 0, 0],
    normals: [0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 1],
    indices: [0, 1, 2, 3, 1, 0, 3, 2, 1, 3, 0, 2],
  };
}

/** An upright cylinder for each point of some places. */
export class Cylinders {
  readonly count: number;
  readonly bases: Float64Array;
  readonly tops: Float64Array;
  /** The index of the place that each point belongs to. */
  readonly owners: Uint32Array;
  private readonly outline: Ring;
  private cachedTree: BoxTree | undefined;
  private rays = 0;

  constructor(
    private readonly places: Places,
    private readonly radius: number,
  ) {
    const count = (this.count = places.xy.length / 2);
    const sides = count > MAX_PRISMS ? 3 : Math.min(Math.floor(SIDE_BUDGET / count), SIDES);
    this.outline = Array.from({ length: sides }, (_, i) => cosSin((360 * i) / sides))
      .flat()
      .map((part) => radius * part);
    this.bases = new Float64Array(count);
    this.tops = new Float64Array(count);
    this.owners = new Uint32Array(count);
    for (let place = 0; place < places.features.length; place++)
      this.owners.fill(place, places.starts[place], places.starts[place + 1]);
  }

  /** The base of one point's cylinder. */
  polygonAt(point: number): Polygon {
    return [this.outline.map((part, i) => this.places.xy[2 * point + (i % 2)] + part)];
  }

  /** Builds meshes that each hold many cylinders. All meshes share one array of normals and one of indices. */
  batches(colorOf: (place: number) => Color, firstRow = 0): Batch[] {
    const { count, outline } = this;
    const template = (
      count > MAX_PRISMS ? pinTemplate : count > MAX_DETAILED ? weldedTemplate : detailedTemplate
    )(outline);
    const [numbers, corners] = [template.positions.length, template.indices.length];
    const normals = new Float32Array(BATCH * numbers).map((_, i) => template.normals[i % numbers]);
    const indices = new Uint32Array(BATCH * corners).map(
      (_, i) => template.indices[i % corners] + (Math.floor(i / corners) * numbers) / 3,
    );
    return this.pointsByColor(colorOf).flatMap(([color, group]) =>
      Array.from({ length: Math.ceil(group.length / BATCH) }, (_, i) => {
        const points = group.subarray(i * BATCH, (i + 1) * BATCH);
        const mesh = meshOver(
          {
            positions: this.positionsOf(points, template.positions),
            normals: asUnitVectors(normals.subarray(0, points.length * numbers)),
          },
          // The renderer prepares one array of indices only once, however many meshes have it.
          points.length === BATCH ? indices : indices.subarray(0, points.length * corners),
        );
        const rowAt = (triangle: number) =>
          firstRow + this.owners[points[Math.floor((3 * triangle) / corners)]];
        return { color, mesh, rowAt };
      }),
    );
  }

  /** The first cylinder that a ray enters. A hit test of the meshes would first have to index every triangle. */
  cast(ray: Ray3D): { point: number; distance: number } | undefined {
    const reach = { point: -1, distance: ray.length };
    const test = (point: number): void => {
      const distance = this.distanceTo(point, ray);
      if (distance < reach.distance) Object.assign(reach, { point, distance });
    };
    if (this.rays++ < RAYS_BEFORE_INDEX) this.forEachBeneath(ray, test);
    else {
      const tree = (this.cachedTree ??= this.buildTree());
      tree.cast(ray, { reach, visit: (leaf) => test(tree.items[leaf]) });
    }
    return reach.point < 0 ? undefined : reach;
  }

  private pointsByColor(colorOf: (place: number) => Color): [Color, Uint32Array][] {
    const indices = new Map<Color, number>();
    const keys = this.owners.map((place) => indexIn(indices, colorOf(place)));
    const { starts, members } = groupBy(keys, indices.size);
    return [...indices].map(([color, i]) => [color, members.subarray(starts[i], starts[i + 1])]);
  }

  /** Visits the points whose cylinders the ray's line crosses as seen from above. */
  private forEachBeneath({ x, z, dx, dz }: Ray3D, visit: (point: number) => void): void {
    const { xy } = this.places;
    const reach = this.radius * Math.hypot(dx, dz);
    for (let point = 0; point < this.count; point++)
      if (Math.abs((xy[2 * point] - x) * dz + (xy[2 * point + 1] + z) * dx) <= reach) visit(point);
  }

  private positionsOf(points: Uint32Array, template: ArrayLike<number>): Float32Array {
    const { xy } = this.places;
    const positions = new Float32Array(points.length * template.length);
    let to = 0;
    for (const point of points) {
      for (let at = 0; at < template.length; at += 3) {
        positions[to++] = template[at] + xy[2 * point];
        positions[to++] = template[at + 1] ? this.tops[point] : this.bases[point];
        positions[to++] = template[at + 2] - xy[2 * point + 1];
      }
    }
    return positions;
  }

  private buildTree(): BoxTree {
    const { radius, places } = this;
    const { xy } = places;
    const [west, south, east, north] = boxOf([xy]);
    const list = new BoxList(this.count, Rect3D.around([west, 0, -south, east, 0, -north]));
    for (let point = 0; point < this.count; point++) {
      list.setSide(point, 0, xy[2 * point] - radius, xy[2 * point] + radius);
      list.setSide(point, 1, this.bases[point], this.tops[point]);
      list.setSide(point, 2, -xy[2 * point + 1] - radius, -xy[2 * point + 1] + radius);
    }
    return new BoxTree(list);
  }

  /** Clips the ray by each face of a cylinder. Returns where the ray enters, or Infinity if it misses. */
  private distanceTo(point: number, ray: Ray3D): number {
    const { outline } = this;
    const x = ray.x - this.places.xy[2 * point];
    const y = -ray.z - this.places.xy[2 * point + 1];
    let [enter, leave] = [0, Infinity];
    /** `outside` is how far the ray starts outside a face, and `speed` is how fast it moves outwards. */
    const clip = (outside: number, speed: number): void => {
      if (speed < 0) enter = Math.max(enter, -outside / speed);
      else if (speed > 0 || outside > 0) leave = Math.min(leave, -outside / Math.abs(speed));
    };
    clip(ray.y - this.tops[point], ray.dy);
    clip(this.bases[point] - ray.y, -ray.dy);
    for (let at = 0; at < outline.length; at += 2) {
      const normalX = outline[after(outline, at) + 1] - outline[at + 1];
      const normalY = outline[at] - outline[after(outline, at)];
      clip(
        normalX * (x - outline[at]) + normalY * (y - outline[at + 1]),
        normalX * ray.dx - normalY * ray.dz,
      );
    }
    return enter > 0 && enter <= leave ? enter : Infinity;
  }
}
