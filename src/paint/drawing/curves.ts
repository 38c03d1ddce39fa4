import { toRadians } from '../../math/scalars.js';

type Pair = readonly number[];

/** The three points of the cubic curve that equals a quadratic one. */
export function cubicFromQuadratic([x0, y0]: Pair, [x1, y1]: Pair, [x2, y2]: Pair): number[] {
  return [(x0 + 2 * x1) / 3, (y0 + 2 * y1) / 3, (x2 + 2 * x1) / 3, (y2 + 2 * y1) / 3, x2, y2];
}

/** The settings of an elliptical arc, as in ArcSegment. */
export interface Arc {
  readonly radii: Pair;
  /** How far the ellipse is rotated, in degrees. */
  readonly rotation: number;
  readonly isLarge: boolean;
  readonly isClockwise: boolean;
}

/** An elliptical arc as cubic curves of up to 90 degrees each. An ellipse too small to join the ends is enlarged. */
export function arcPieces([x0, y0]: Pair, [x1, y1]: Pair, arc: Arc): number[][] {
  if (x0 === x1 && y0 === y1) return [];
  let [rx, ry] = arc.radii.map(Math.abs);
  const [cos, sin] = [Math.cos(toRadians(arc.rotation)), Math.sin(toRadians(arc.rotation))];
  // Half the chord, in the space where the ellipse is the unit circle.
  let u = (cos * (x1 - x0) + sin * (y1 - y0)) / (2 * rx);
  let v = (cos * (y1 - y0) - sin * (x1 - x0)) / (2 * ry);
  const reach = Math.hypot(u, v);
  if (!(reach > 0 && reach < Infinity)) return [[x1, y1]];
  if (reach > 1) [rx, ry, u, v] = [rx * reach, ry * reach, u / reach, v / reach];
  const halfChord = Math.min(reach, 1);
  const side = ((arc.isLarge === arc.isClockwise ? -1 : 1) * Math.sqrt(1 - halfChord ** 2)) / halfChord;
  const [centerU, centerV] = [-side * v, side * u];
  const short = 2 * Math.asin(halfChord);
  const sweep = (arc.isClockwise ? 1 : -1) * (arc.isLarge ? 2 * Math.PI - short : short);
  const count = Math.ceil(Math.abs(sweep) / (Math.PI / 2) - 1e-9) || 1;
  const first = Math.atan2(-v - centerV, -u - centerU);
  const handle = (4 / 3) * Math.tan(sweep / count / 4);

  const pointAt = (piece: number, alongTangent: number): number[] => {
    const angle = first + (sweep * piece) / count;
    const x = rx * (centerU + Math.cos(angle) - alongTangent * Math.sin(angle));
    const y = ry * (centerV + Math.sin(angle) + alongTangent * Math.cos(angle));
    return [(x0 + x1) / 2 + cos * x - sin * y, (y0 + y1) / 2 + sin * x + cos * y];
  };
  return Array.from({ length: count }, (_, piece) => [
    ...pointAt(piece, handle),
    ...pointAt(piece + 1, -handle),
    ...(piece + 1 < count ? pointAt(piece + 1, 0) : [x1, y1]),
  ]);
}
