import { booleanOp, ClipType, EndType, FillRule, inflatePaths, JoinType, type Paths64 } from 'clipper2-ts';
import { boxOf, longerSide, pairsOf, type Ring, ringFrom } from './rings.js';

/** Clipper works in whole numbers. This many bits span the rings. */
const BITS = 36;
/** How far `shrunk` moves each edge, in those whole numbers. */
const HAIR = 64;

/** Runs a Clipper operation on groups of rings. */
function clipped(groups: readonly (readonly Ring[])[], operate: (paths: Paths64[]) => Paths64): Ring[] {
  if (groups[0].length === 0) return [];
  const box = boxOf(groups.flat());
  const scale = 2 ** (BITS - Math.ceil(Math.log2(longerSide(box))));
  const [left, bottom] = box.map((side) => Math.round(side * scale));
  const pathOf = (ring: Ring) =>
    pairsOf(ring).map(([x, y]) => ({ x: Math.round(x * scale) - left, y: Math.round(y * scale) - bottom }));
  return operate(groups.map((rings) => rings.map(pathOf)))
    .map((path) => ringFrom(path.map(({ x, y }) => [(x + left) / scale, (y + bottom) / scale])))
    .filter((ring) => ring.length > 0);
}

function combine(type: ClipType, rule: FillRule, subject: readonly Ring[], other: readonly Ring[]): Ring[] {
  return clipped([subject, other], ([first, second]) => booleanOp(type, first, second, rule));
}

/** Smaller by a billionth of its size, which clears the specks and slivers that rounding leaves where many edges cross. */
export function shrunk(rings: readonly Ring[]): Ring[] {
  return clipped([rings], ([paths]) => inflatePaths(paths, -HAIR, JoinType.Bevel, EndType.Polygon));
}

/** All that a ring goes round, in either direction. Outlines come out counter-clockwise, and holes clockwise. */
export function untangled(ring: Ring): Ring[] {
  return combine(ClipType.Union, FillRule.NonZero, [ring], []);
}

/** What more counter-clockwise rings go round than clockwise ones. */
export function united(rings: readonly Ring[]): Ring[] {
  return combine(ClipType.Union, FillRule.Positive, rings, []);
}

export function intersection(first: readonly Ring[], second: readonly Ring[]): Ring[] {
  return combine(ClipType.Intersection, FillRule.EvenOdd, first, second);
}
