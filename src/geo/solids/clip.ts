import { booleanOp, ClipType, FillRule, type Paths64 } from 'clipper2-ts';
import { boxOf, longerSide, pairsOf, type Ring, ringFrom } from './rings.js';

/** Clipper works in whole numbers. This many bits span the rings. */
const BITS = 36;

function combine(type: ClipType, rule: FillRule, subject: readonly Ring[], other: readonly Ring[]): Ring[] {
  if (subject.length === 0) return [];
  const box = boxOf([...subject, ...other]);
  const scale = 2 ** (BITS - Math.ceil(Math.log2(longerSide(box))));
  const [left, bottom] = box.map((side) => Math.round(side * scale));
  const paths = (rings: readonly Ring[]): Paths64 =>
    rings.map((ring) =>
      pairsOf(ring).map(([x, y]) => ({ x: Math.round(x * scale) - left, y: Math.round(y * scale) - bottom })),
    );
  return booleanOp(type, paths(subject), paths(other), rule)
    .map((path) => ringFrom(path.map(({ x, y }) => [(x + left) / scale, (y + bottom) / scale])))
    .filter((ring) => ring.length > 0);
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
