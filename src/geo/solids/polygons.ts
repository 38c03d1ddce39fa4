import { shrink, union, fillNonZero } from './clip.js';
import { findContacts, shareSegment, separateContacts } from './contacts.js';
import { type InsideTest, insideTest } from '../../mesh/planar/inside.js';
import { forEachOverlap } from '../../mesh/planar/overlaps.js';

import {
  areaOf,
  boxOf,
  coveredArea,
  type Polygon,
  reverse,
  type Ring,
  ringFrom,
  type RingLike,
} from '../../mesh/planar/rings.js';

/** Polygons whose rings neither cross nor touch. */
export interface Region {
  readonly polygons: readonly Polygon[];
  /** Set if the rings crossed themselves or each other. */
  readonly wasRepaired: boolean;
}

/** Rounding can leave new crossings after a repair, each time fewer. */
const MAX_REPAIRS = 4;
/** Where rings may cross, this many points of a ring vote on whether it is inside another. */
const SAMPLES = 9;

/**
 * Makes polygons from rings in any order and winding. A ring inside another is a hole, and a ring inside a hole is an
 * island. Rings that only touch are moved apart. Rings that cross are replaced by their union, which is far slower.
 */
export function regionOf(given: Iterable<RingLike>): Region {
  let rings: Ring[] = [];
  for (const line of given) {
    const ring = ringFrom(line);
    if (ring.length > 0) rings.push(ring);
  }
  for (let repairs = 0; ; repairs++) {
    const contacts = findContacts(rings);
    const canSeparate = contacts.length > 0 && (repairs > 0 || !contacts.some(shareSegment));
    const apart = canSeparate ? separateContacts(rings, contacts) : rings;
    if (contacts.length === 0 || repairs === MAX_REPAIRS || (canSeparate && findContacts(apart).length === 0))
      return { polygons: nestRings(apart), wasRepaired: repairs > 0 };
    rings = repairs === 0 ? union(orientRings(rings)) : shrink(union(rings));
  }
}

/** For each ring, lists the larger rings that contain most of its sampled points. */
function ringsAround(rings: readonly Ring[], areas: readonly number[], samples: number): number[][] {
  const around = rings.map((): number[] => []);
  const tests = new Array<InsideTest | undefined>(rings.length);
  forEachOverlap(
    rings.flatMap((ring) => boxOf([ring])),
    (i, j) => {
      if (areas[i] === areas[j]) return;
      const [inner, outer] = areas[i] < areas[j] ? [i, j] : [j, i];
      const ring = rings[inner];
      const isInside = (tests[outer] ??= insideTest([rings[outer]]));
      let inside = 0;
      for (let sample = 0; sample < samples; sample++) {
        const at = 2 * Math.floor((sample * ring.length) / 2 / samples);
        if (isInside(ring[at], ring[at + 1])) inside++;
      }
      if (2 * inside > samples) around[inner].push(outer);
    },
  );
  return around;
}

/** Winds rings that may cross, so that outlines are counter-clockwise and holes are clockwise. */
function orientRings(rings: readonly Ring[]): Ring[] {
  const pieces = rings.map(fillNonZero);
  return ringsAround(rings, pieces.map(coveredArea), SAMPLES).flatMap((around, i) =>
    around.length % 2 ? pieces[i].map(reverse) : pieces[i],
  );
}

/** Groups rings that do not cross into polygons, each with its holes. */
function nestRings(rings: readonly Ring[]): Polygon[] {
  if (rings.length === 1) return [[areaOf(rings[0]) > 0 ? rings[0] : reverse(rings[0])]];
  const areas = rings.map(areaOf);
  const sizes = areas.map(Math.abs);
  const around = ringsAround(rings, sizes, 1);
  const polygons = rings.map((ring, i) =>
    around[i].length % 2 ? [] : [areas[i] > 0 ? ring : reverse(ring)],
  );
  rings.forEach((ring, i) => {
    if (around[i].length % 2 === 0) return;
    const outline = around[i].reduce((least, other) => (sizes[other] < sizes[least] ? other : least));
    if (polygons[outline].length > 0) polygons[outline].push(areas[i] < 0 ? ring : reverse(ring));
  });
  return polygons.filter((polygon) => polygon.length > 0);
}
