// The lines of an engineer's section: the outline of each cap, and hatching that differs between neighbours.
import { getOrInsert } from '../../math/groups.js';
import { toRadians } from '../../math/scalars.js';
import { drawnIndices } from '../mesh-geometry.js';
import { type InsideTest, insideTest } from '../planar/inside.js';
import { forEachOverlap } from '../planar/overlaps.js';
import { boxOf, orient2d } from '../planar/rings.js';
import { edgeNeighbours, nextCorner, weldPositions } from '../topology.js';
import { gather } from '../vertex-arrays.js';
import type { Cap } from './section.js';

/** The angle in degrees and the relative spacing of each pattern, in order of preference. */
// prettier-ignore
const PATTERNS = [[45, 1], [135, 1], [60, 0.65], [120, 0.65], [30, 0.8], [150, 0.8]];
/** The least and the most space between lines, as shares of the model's size. Smaller caps get closer lines. */
const [CLOSEST, WIDEST] = [1 / 130, 1 / 65];

/** An outline is hidden under an overlapping cap to within this share of the model's size. */
const OUTLINE_STEP = 1 / 1000;

/** A cap's lines, each as the x, y and z of both ends. */
export interface CapLines {
  readonly cap: Cap;
  readonly outline: Float64Array;
  readonly hatching: Float64Array;
  /** Where parts overlap, the smaller part's cap shows. It has a higher layer than the larger caps near it. */
  readonly layer: number;
}

/** A cap in its plane: the ends of its outline's edges, its area, and a test for its points. */
function measure(cap: Cap) {
  const { positions, welded } = weldPositions(cap.mesh.positions.numbers, drawnIndices(cap.mesh));
  const xy = cap.plane.project(positions);
  const ends: number[] = [];
  let area = 0;
  edgeNeighbours(welded, positions.length / 3).forEach((neighbour, edge) => {
    if (neighbour >= 0) return;
    const [from, to] = [welded[edge], welded[nextCorner(edge)]];
    ends.push(from, to);
    area += orient2d(xy[0], xy[1], xy[2 * from], xy[2 * from + 1], xy[2 * to], xy[2 * to + 1]) / 2;
  });
  let isInside: InsideTest | undefined;
  const triangles = () =>
    Array.from({ length: welded.length / 3 }, (_, i) =>
      Array.from(gather(xy, 2, welded.subarray(3 * i, 3 * i + 3))),
    );
  const covers: InsideTest = (x, y) => (isInside ??= insideTest(triangles()))(x, y);
  return { cap, covers, edges: Array.from(gather(xy, 2, ends)), area: Math.abs(area) };
}

const volumeOf = ({ solid }: Cap): number => Math.abs(solid.volume);

/**
 * The lines of the caps in one plane, for a model whose diagonal is `size`. From the largest solid down, each cap takes
 * the first pattern that no larger neighbour has.
 */
export function linesOf(caps: readonly Cap[], size: number): CapLines[] {
  const measured = caps.map(measure).sort((a, b) => volumeOf(b.cap) - volumeOf(a.cap));
  const [larger, smaller] = [0, 1].map(() => measured.map((): number[] => []));
  const margin = CLOSEST * size * 0.1;
  forEachOverlap(
    measured.flatMap(({ edges }) => boxOf([edges]).map((side, i) => side + (i < 2 ? -margin : margin))),
    (i, j) => {
      smaller[i].push(j);
      larger[j].push(i);
    },
  );
  const [patterns, layers]: number[][] = [[], []];
  return measured.map(({ cap, edges, area }, i) => {
    const taken = new Set(larger[i].map((other) => patterns[other]));
    const free = PATTERNS.findIndex((_, pattern) => !taken.has(pattern));
    patterns.push(free < 0 ? i % PATTERNS.length : free);
    layers.push(larger[i].reduce((least, other) => Math.max(least, layers[other] + 1), 0));
    const [angle, closeness] = PATTERNS[patterns[i]];
    const spacing = Math.max(CLOSEST * size, closeness * Math.min(WIDEST * size, Math.sqrt(area) / 8));
    const above = smaller[i].map((other) => measured[other]);
    const [outline, hatching] = [
      uncovered(
        edges,
        above.map(({ covers }) => covers),
        OUTLINE_STEP * size,
      ),
      hatch(
        edges,
        above.map((other) => other.edges),
        toRadians(angle),
        spacing,
      ),
    ].map((ends) => new Float64Array(ends.flatMap(([x, y]) => cap.plane.pointAt(x, y))));
    return { cap, outline, hatching, layer: layers[i] };
  });
}

/** The ends of the parts of edges that nothing covers. Each edge is tested in steps of at most `step`. */
function uncovered(edges: readonly number[], covers: readonly InsideTest[], step: number): number[][] {
  const ends: number[][] = [];
  for (let at = 0; at < edges.length; at += 4) {
    const [x, y, dx, dy] = [
      edges[at],
      edges[at + 1],
      edges[at + 2] - edges[at],
      edges[at + 3] - edges[at + 1],
    ];
    const steps = covers.length > 0 ? Math.ceil(Math.hypot(dx, dy) / step) : 1;
    const pointAt = (i: number): [number, number] => [x + (dx * i) / steps, y + (dy * i) / steps];
    for (let i = 0; i <= steps; i++) {
      const shows = i < steps && !covers.some((isInside) => isInside(...pointAt(i + 0.5)));
      if (shows === (ends.length % 2 === 0)) ends.push(pointAt(i));
    }
  }
  return ends;
}

/**
 * The ends of parallel lines inside one region and outside the `covers`. A region is the x and y of its edges' ends.
 * Each line's crossings with all the edges are sorted, and the even-odd rule tells which regions a span lies in.
 */
function hatch(
  region: readonly number[],
  covers: readonly number[][],
  angle: number,
  spacing: number,
): number[][] {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const crossings = new Map<number, { along: number; owner: number }[]>();
  [region, ...covers].forEach((edges, owner) => {
    for (let at = 0; at < edges.length; at += 4) {
      const [from, to] = [at, at + 2].map((end) => (edges[end + 1] * cos - edges[end] * sin) / spacing);
      const [start, stop] = [at, at + 2].map((end) => edges[end] * cos + edges[end + 1] * sin);
      for (let line = Math.ceil(Math.min(from, to)); line < Math.max(from, to); line++) {
        const crossing = { along: start + ((line - from) / (to - from)) * (stop - start), owner };
        getOrInsert(crossings, line, () => []).push(crossing);
      }
    }
  });
  const ends: number[][] = [];
  for (const [line, onLine] of crossings) {
    const inside = new Set<number>();
    let start = 0;
    for (const { along, owner } of onLine.sort((a, b) => a.along - b.along)) {
      if (inside.size === 1 && inside.has(0) && along > start)
        for (const end of [start, along])
          ends.push([end * cos - line * spacing * sin, end * sin + line * spacing * cos]);
      if (!inside.delete(owner)) inside.add(owner);
      start = along;
    }
  }
  return ends;
}
