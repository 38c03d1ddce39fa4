// Fills the openings that one plane leaves in solids.
import { type Point3D, Vector3D } from '../../math/index.js';
import type { HalfSpace } from '../cut.js';
import type { MeshGeometry3D } from '../mesh-geometry.js';
import { type InsideTest, insideTest } from '../planar/inside.js';
import { forEachOverlap } from '../planar/overlaps.js';
import { areaOf, boxOf, type Ring } from '../planar/rings.js';
import { triangulate } from '../triangulate.js';
import { TripleSet } from '../triple-set.js';
import { gather, meshOver } from '../vertex-arrays.js';
import { loopsOf } from './loops.js';
import type { Solid } from './solids.js';

/** A cutting plane, with axes in which x runs right and y runs up as seen from the side that is cut away. */
export class SectionPlane {
  /** The unit normal that points to the side that is cut away. */
  readonly outward: Vector3D;
  readonly xAxis: Vector3D;
  readonly yAxis: Vector3D;

  /** The half-space is the side that stays. Its normal must be a unit vector. */
  constructor(readonly halfSpace: HalfSpace) {
    const [a, b, c] = halfSpace;
    this.outward = new Vector3D(-a, -b, -c);
    this.xAxis = Vector3D.crossProduct(Math.abs(b) < 0.9 ? [0, 1, 0] : [0, 0, 1], this.outward).normalize();
    this.yAxis = Vector3D.crossProduct(this.outward, this.xAxis);
  }

  /** The x and y in the plane of each x, y, z in space. */
  project(points: Float64Array): number[] {
    const xy: number[] = [];
    for (let at = 0; at < points.length; at += 3)
      for (const { x, y, z } of [this.xAxis, this.yAxis])
        xy.push(points[at] * x + points[at + 1] * y + points[at + 2] * z);
    return xy;
  }

  /** The x, y and z in space of a point of the plane. */
  pointAt(x: number, y: number): number[] {
    return this.outward
      .multiply(this.halfSpace[3])
      .add(this.xAxis.multiply(x))
      .add(this.yAxis.multiply(y))
      .toArray();
  }
}

/** The edges around one solid's cap. They run counter-clockwise if the solid faces outwards. */
export class Opening {
  private readonly points = new TripleSet();
  private readonly starts: number[] = [];
  private readonly ends: number[] = [];

  addEdge(from: Point3D, to: Point3D): void {
    this.starts.push(this.points.add(from.x, from.y, from.z));
    this.ends.push(this.points.add(to.x, to.y, to.z));
  }

  loopsIn(plane: SectionPlane, tolerance: number): Loop[] {
    const { triples } = this.points;
    const xy = plane.project(triples);
    return loopsOf(this.starts, this.ends, xy, tolerance)
      .map((loop) => {
        const ring = Array.from(gather(xy, 2, loop));
        return { ring, area: areaOf(ring), positions: gather(triples, 3, loop) };
      })
      .filter(({ area }) => Math.abs(area) > tolerance ** 2);
  }
}

/** A closed line in the plane, with its signed area and its points in space. */
interface Loop {
  readonly ring: Ring;
  readonly area: number;
  readonly positions: Float64Array;
}

/** A region that may lie in another. */
interface Region {
  readonly rings: readonly Ring[];
  readonly size: number;
}

/** This many points of a ring are tested to tell whether the ring is inside a region. */
const SAMPLES = 16;

/** For each region, the index of the smallest larger region that holds at least `share` of its sampled points. */
function parentsOf(
  regions: readonly Region[],
  share: number,
  canHold: (outer: number) => boolean,
): (number | undefined)[] {
  const parents = new Array<number | undefined>(regions.length);
  const tests = new Array<InsideTest | undefined>(regions.length);
  forEachOverlap(
    regions.flatMap(({ rings }) => boxOf(rings)),
    (i, j) => {
      const [inner, outer] = regions[i].size < regions[j].size ? [i, j] : [j, i];
      const [size, known] = [regions[outer].size, parents[inner]];
      if (!canHold(outer) || regions[inner].size > size * (1 - 1e-9)) return;
      if (known !== undefined && regions[known].size < size) return;
      const isInside = (tests[outer] ??= insideTest(regions[outer].rings));
      const isHeld = (ring: Ring): boolean => {
        let inside = 0;
        for (let sample = 0; sample < SAMPLES; sample++) {
          const at = 2 * Math.floor((sample * ring.length) / 2 / SAMPLES);
          const next = (at + 2) % ring.length;
          if (isInside((ring[at] + ring[next]) / 2, (ring[at + 1] + ring[next + 1]) / 2)) inside++;
        }
        return inside >= share * SAMPLES;
      };
      if (regions[inner].rings.every(isHeld)) parents[inner] = outer;
    },
  );
  return parents;
}

/**
 * A cap for each solid, wound as the solid is. A surface that lies in the material of a solid and faces the other way
 * is a cavity: it makes a hole in that solid's cap, and has its `container` set.
 */
export function capsOf(
  openings: ReadonlyMap<Solid, Opening>,
  plane: SectionPlane,
  tolerance: number,
): [Solid, MeshGeometry3D][] {
  const regions = [...openings]
    .map(([solid, opening]) => {
      const loops = opening.loopsIn(plane, tolerance);
      return { solid, loops, rings: loops.map(({ ring }) => ring), size: Math.abs(solid.volume) };
    })
    .filter(({ loops }) => loops.length > 0)
    .sort((a, b) => b.size - a.size);
  parentsOf(regions, 1, () => true).forEach((parent, index) => {
    if (parent === undefined) return;
    const [inner, outer] = [regions[index], regions[parent]];
    if (outer.solid.container || inner.solid.volume * outer.solid.volume > 0) return;
    inner.solid.container = outer.solid;
    for (const loop of inner.loops) outer.loops.push(loop);
  });
  return regions
    .filter(({ solid }) => !solid.container)
    .map(({ solid, loops }) => [solid, fill(loops, plane, Math.sign(solid.volume))]);
}

/** Triangulates outlines with their holes. `sign` is the sign of an outline's area. */
function fill(loops: readonly Loop[], { outward }: SectionPlane, sign: number): MeshGeometry3D {
  const isOutline = (index: number): boolean => sign * loops[index].area > 0;
  const polygons = loops.map((loop, index) => (isOutline(index) ? [loop] : []));
  const regions = loops.map(({ ring, area }) => ({ rings: [ring], size: Math.abs(area) }));
  parentsOf(regions, 0.75, isOutline).forEach((parent, index) => {
    if (parent !== undefined && !isOutline(index)) polygons[parent].push(loops[index]);
  });
  const [positions, indices]: number[][] = [[], []];
  for (const polygon of polygons.filter(({ length }) => length > 0)) {
    const first = positions.length / 3;
    const starts = polygon.map((loop) => {
      const start = positions.length / 3 - first;
      for (const part of loop.positions) positions.push(part);
      return start;
    });
    // A mirror image turns the clockwise outline of an inside-out solid into the counter-clockwise outline that is needed.
    const xy = polygon.flatMap(({ ring }) => ring.map((part, at) => (at % 2 ? sign * part : part)));
    for (const corner of triangulate(xy, starts.slice(1))) indices.push(first + corner);
  }
  const normal = outward.multiply(sign).toArray();
  const normals = Float64Array.from(positions, (_, at) => normal[at % 3]);
  return meshOver({ positions: new Float64Array(positions), normals }, new Uint32Array(indices));
}
