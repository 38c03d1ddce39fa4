// Quaternions as x, y, z and w at an offset in an array, for animations, which cannot afford an object for each.
import type { Quaternion } from './quaternion.js';

/** Hamilton's product, in which `right` acts first. `result` may be either of the two. */
export function multiplyTurns(n: Float64Array, left: number, right: number, result: number): void {
  const x =
    n[left + 3] * n[right] + n[left] * n[right + 3] + n[left + 1] * n[right + 2] - n[left + 2] * n[right + 1];
  const y =
    n[left + 3] * n[right + 1] + n[left + 1] * n[right + 3] + n[left + 2] * n[right] - n[left] * n[right + 2];
  const z =
    n[left + 3] * n[right + 2] + n[left + 2] * n[right + 3] + n[left] * n[right + 1] - n[left + 1] * n[right];
  const w =
    n[left + 3] * n[right + 3] - n[left] * n[right] - n[left + 1] * n[right + 1] - n[left + 2] * n[right + 2];
  n[result] = x;
  n[result + 1] = y;
  n[result + 2] = z;
  n[result + 3] = w;
}

/** What spherical interpolation works out once for two turns. */
export const enum Arc {
  from = 0,
  /** As long as `from`, and on the side that the path goes to. */
  to = 4,
  /** The angle between the two, or 0 if they are so near that a straight line will do. */
  angle = 8,
  sine,
  /** The angle that the path covers. Between opposite quaternions it goes on past `to`, which is then a point halfway. */
  sweep,
  /** How many times longer the end is than the start. */
  growth,
  size,
}

/** Writes `Arc.size` numbers at `at`. */
export function planArc(
  from: Quaternion,
  to: Quaternion,
  useShortestPath: boolean,
  arc: Float64Array,
  at: number,
): void {
  const growth = to.length / from.length;
  const cosine = (from.x * to.x + from.y * to.y + from.z * to.z + from.w * to.w) / (from.length * to.length);
  const side = useShortestPath && cosine < 0 ? -1 : 1;
  const isOpposite = side * cosine < -1 + 1e-10;
  const angle = isOpposite ? Math.PI / 2 : side * cosine > 1 - 1e-6 ? 0 : Math.acos(side * cosine);
  const scale = side / growth;
  arc[at + Arc.from] = from.x;
  arc[at + Arc.from + 1] = from.y;
  arc[at + Arc.from + 2] = from.z;
  arc[at + Arc.from + 3] = from.w;
  arc[at + Arc.to] = isOpposite ? -from.y : to.x * scale;
  arc[at + Arc.to + 1] = isOpposite ? from.x : to.y * scale;
  arc[at + Arc.to + 2] = isOpposite ? -from.w : to.z * scale;
  arc[at + Arc.to + 3] = isOpposite ? from.z : to.w * scale;
  arc[at + Arc.angle] = angle;
  arc[at + Arc.sine] = Math.sin(angle);
  arc[at + Arc.sweep] = isOpposite ? Math.PI : angle;
  arc[at + Arc.growth] = growth;
}

/** Writes the quaternion that is so far along the arc at `at` into the same array, at `result`. */
export function followArc(arc: Float64Array, at: number, progress: number, result: number): void {
  const angle = arc[at + Arc.angle];
  const swept = arc[at + Arc.sweep] * progress;
  const growth = arc[at + Arc.growth];
  // Unit quaternions differ in length by rounding alone, which is not worth a power.
  const scale = Math.abs(growth - 1) < 1e-9 ? 1 + (growth - 1) * progress : growth ** progress;
  const fromWeight = scale * (angle === 0 ? 1 - progress : Math.sin(angle - swept) / arc[at + Arc.sine]);
  const toWeight = scale * (angle === 0 ? progress : Math.sin(swept) / arc[at + Arc.sine]);
  for (let part = 0; part < 4; part++)
    arc[result + part] = arc[at + Arc.from + part] * fromWeight + arc[at + Arc.to + part] * toWeight;
}
