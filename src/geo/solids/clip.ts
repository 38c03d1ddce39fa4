import {
  booleanOp,
  ClipType,
  EndType,
  FillRule,
  inflatePaths,
  JoinType,
  type Path64,
  type Paths64,
  ramerDouglasPeuckerPaths,
} from 'clipper2-ts';
import { after, type Box, boxOf, longerSide, type Ring, ringFrom } from '../../mesh/planar/rings.js';

/** Clipper works in whole numbers. This many bits span the rings. */
const BITS = 36;
/** How far `shrink` moves each edge, in Clipper's units. */
const SHRINK_DISTANCE = 64;

/** Runs a Clipper operation on groups of rings. The result may reach `margin` beyond them. */
function runClipper(
  groups: readonly (readonly Ring[])[],
  operate: (paths: Paths64[], scale: number) => Paths64,
  margin = 0,
): Ring[] {
  if (groups[0].length === 0) return [];
  const box = boxOf(groups.flat());
  const scale = 2 ** (BITS - Math.ceil(Math.log2(longerSide(box) + margin)));
  const [left, bottom] = box.map((side) => Math.round(side * scale));
  const pathOf = (ring: Ring): Path64 => {
    const path: Path64 = [];
    for (let at = 0; at < ring.length; at += 2)
      path.push({ x: Math.round(ring[at] * scale) - left, y: Math.round(ring[at + 1] * scale) - bottom });
    return path;
  };
  return operate(
    groups.map((rings) => rings.map(pathOf)),
    scale,
  )
    .map((path) => ringFrom(path.map(({ x, y }) => [(x + left) / scale, (y + bottom) / scale])))
    .filter((ring) => ring.length > 0);
}

function combine(type: ClipType, rule: FillRule, subject: readonly Ring[], other: readonly Ring[]): Ring[] {
  return runClipper([subject, other], ([first, second]) => booleanOp(type, first, second, rule));
}

/** Shrinks a region by a billionth of its size, which removes the slivers that rounding leaves where many edges cross. */
export function shrink(rings: readonly Ring[]): Ring[] {
  return runClipper([rings], ([paths]) =>
    inflatePaths(paths, -SHRINK_DISTANCE, JoinType.Bevel, EndType.Polygon),
  );
}

/** Fills a ring that may cross itself by the non-zero rule. Outlines come out counter-clockwise, and holes clockwise. */
export function fillNonZero(ring: Ring): Ring[] {
  return combine(ClipType.Union, FillRule.NonZero, [ring], []);
}

/** Returns the region where the winding number of the rings is positive. */
export function union(rings: readonly Ring[]): Ring[] {
  return combine(ClipType.Union, FillRule.Positive, rings, []);
}

/** Returns the region that is inside both sets of rings. By the non-zero rule, the rings of a set may overlap. */
export function intersection(
  first: readonly Ring[],
  second: readonly Ring[],
  rule: 'evenOdd' | 'nonZero' = 'evenOdd',
): Ring[] {
  return combine(
    ClipType.Intersection,
    rule === 'evenOdd' ? FillRule.EvenOdd : FillRule.NonZero,
    first,
    second,
  );
}

/**
 * Returns rings that are the same inside a box, and have few corners outside it. Clipping something small against a
 * long border is then quick.
 */
export function simplifiedOutside([left, bottom, right, top]: Box, rings: readonly Ring[]): Ring[] {
  /** A bit for each side of the box that a corner is beyond. */
  const outcode = (ring: Ring, at: number): number =>
    (ring[at] < left ? 1 : ring[at] > right ? 2 : 0) |
    (ring[at + 1] < bottom ? 4 : ring[at + 1] > top ? 8 : 0);
  return rings.flatMap((ring) => {
    const kept: Ring = [];
    for (let at = 0, last = 0; at < ring.length; at += 2) {
      const code = outcode(ring, at);
      // A corner is not needed if it is beyond the same side as both its neighbours.
      if (last & code & outcode(ring, after(ring, at))) continue;
      kept.push(ring[at], ring[at + 1]);
      last = code;
    }
    return kept.length >= 6 ? [kept] : [];
  });
}

/** Returns the region that is inside the first set of rings and outside the second. */
export function difference(first: readonly Ring[], second: readonly Ring[]): Ring[] {
  return combine(ClipType.Difference, FillRule.NonZero, first, second);
}

/** Moves the border of a region outwards. */
export function grow(rings: readonly Ring[], distance: number): Ring[] {
  return runClipper(
    [rings],
    ([paths], scale) => inflatePaths(paths, distance * scale, JoinType.Miter, EndType.Polygon),
    distance,
  );
}

/** Returns the region that a round pen covers along open paths of flat x, y pairs, to within `error` of its width. */
export function stroke(lines: readonly number[][], width: number, error: number): Ring[] {
  const draw = ([paths]: Paths64[], scale: number) => {
    const tolerance = error * width * scale;
    const simple = ramerDouglasPeuckerPaths(paths, tolerance);
    return inflatePaths(simple, (width * scale) / 2, JoinType.Round, EndType.Round, 2, tolerance);
  };
  return runClipper([lines], draw, width);
}
