// Measures which mip levels the visible triangles of a pass sample, by the rule of the back ends' anisotropic filter.
// The triangles are set up in homogeneous coordinates (Olano and Greer), so those that reach behind the camera need
// no special case.
import { Matrix3D } from '../../math/index.js';
import { clamp } from '../../math/scalars.js';
import type { Frame, PixelBox } from './frame.js';
import { KEEP_CLOCKWISE } from './layout.js';
import type { Pass } from './passes.js';

/** A histogram has this many steps for each mip level, and STEPS in all. Its last step also holds all coarser levels. */
export const STEPS_PER_LEVEL = 8;
export const STEPS = 8 * STEPS_PER_LEVEL;

/** The filter takes up to this many taps along the longer side of a pixel's footprint. */
const MAX_ANISOTROPY = 4;
/** Among tiny triangles, one is measured for about this many pixels. */
const PIXELS_PER_SAMPLE = 8;

/** The coefficients of a linear function, ax + by + c, of a position in the picture. */
type Plane = readonly [a: number, b: number, c: number];
type Place = readonly [x: number, y: number];

const valueAt = (plane: Plane, place: Place): number => plane[0] * place[0] + plane[1] * place[1] + plane[2];

/** The plane that has these values at a triangle's corners, given the planes of the corners' weights. */
function interpolated(weights: readonly Plane[], first: number, second: number, third: number): Plane {
  const part = (i: number) => first * weights[0][i] + second * weights[1][i] + third * weights[2][i];
  return [part(0), part(1), part(2)];
}

/** The part of a convex polygon in which a plane is not negative. */
function clipped(polygon: readonly Place[], plane: Plane): Place[] {
  const kept: Place[] = [];
  polygon.forEach((from, index) => {
    const to = polygon[(index + 1) % polygon.length];
    const [start, end] = [valueAt(plane, from), valueAt(plane, to)];
    const share = start / (start - end);
    if (start >= 0) kept.push(from);
    if (start * end < 0)
      kept.push([from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])]);
  });
  return kept;
}

function areaOf(polygon: readonly Place[]): number {
  const crossed = ([x, y]: Place, index: number) => {
    const [nextX, nextY] = polygon[(index + 1) % polygon.length];
    return x * nextY - nextX * y;
  };
  return Math.abs(polygon.reduce((sum, place, index) => sum + crossed(place, index), 0)) / 2;
}

/** The side in texels of one tap of the filter at a place, given the planes of u / w, v / w and 1 / w. */
function tapSizeAt(place: Place, uOverW: Plane, vOverW: Plane, inverseW: Plane): number {
  const w = 1 / valueAt(inverseW, place);
  const [u, v] = [valueAt(uOverW, place) * w, valueAt(vOverW, place) * w];
  const along = (axis: number) =>
    w * Math.sqrt((uOverW[axis] - u * inverseW[axis]) ** 2 + (vOverW[axis] - v * inverseW[axis]) ** 2);
  const [alongX, alongY] = [along(0), along(1)];
  return Math.max(Math.min(alongX, alongY), Math.max(alongX, alongY) / MAX_ANISOTROPY);
}

/** One pass, projected into the picture. */
export class TexelDensity {
  /** x, y, z and w for each vertex. */
  private readonly projected: Float64Array;
  /** For each vertex, a bit for each side of the view that the vertex is beyond. */
  private readonly outcodes: Uint8Array;
  private readonly clip: PixelBox;

  constructor(
    { projection, clip }: Frame,
    private readonly pass: Pass,
  ) {
    const { positions } = pass.mesh;
    const m = Matrix3D.from([...pass.matrix]).append(Matrix3D.from([...projection])).elements;
    const projected = (this.projected = new Float64Array((4 * positions.length) / 3));
    const outcodes = (this.outcodes = new Uint8Array(positions.length / 3));
    const { left, top, right, bottom } = (this.clip = clip);
    for (let vertex = 0; vertex < outcodes.length; vertex++) {
      const px = positions[3 * vertex];
      const py = positions[3 * vertex + 1];
      const pz = positions[3 * vertex + 2];
      const x = (projected[4 * vertex] = px * m[0] + py * m[4] + pz * m[8] + m[12]);
      const y = (projected[4 * vertex + 1] = px * m[1] + py * m[5] + pz * m[9] + m[13]);
      const z = (projected[4 * vertex + 2] = px * m[2] + py * m[6] + pz * m[10] + m[14]);
      const w = (projected[4 * vertex + 3] = px * m[3] + py * m[7] + pz * m[11] + m[15]);
      outcodes[vertex] =
        (x < left * w ? 1 : 0) |
        (x > right * w ? 2 : 0) |
        (y < top * w ? 4 : 0) |
        (y > bottom * w ? 8 : 0) |
        (z < 0 ? 16 : 0) |
        (z > w ? 32 : 0);
    }
  }

  /**
   * A histogram of the pixels that the pass covers, by the finest level that their triangle samples. `toTexels` is
   * the 2 x 2 matrix from texture coordinates to texels. Hidden pixels count too.
   */
  areasByLevel(coordinates: ArrayLike<number> | undefined, toTexels: readonly number[]): Float64Array {
    const { projected: p, outcodes, pass } = this;
    const { indices, primitive } = pass.mesh;
    const areas = new Float64Array(STEPS);
    // Without texture coordinates, the whole mesh shows one texel.
    if (!coordinates || primitive !== 'triangles') return areas.fill(Number.MAX_SAFE_INTEGER, 0, 1);
    const winding = pass.flags & KEEP_CLOCKWISE ? 1 : -1;
    let unmeasured = 0;
    for (let at = 0; at < indices.length; at += 3) {
      const i = indices[at];
      const j = indices[at + 1];
      const k = indices[at + 2];
      if (outcodes[i] & outcodes[j] & outcodes[k]) continue;
      const determinant =
        p[4 * i] * (p[4 * j + 1] * p[4 * k + 3] - p[4 * k + 1] * p[4 * j + 3]) +
        p[4 * j] * (p[4 * k + 1] * p[4 * i + 3] - p[4 * i + 1] * p[4 * k + 3]) +
        p[4 * k] * (p[4 * i + 1] * p[4 * j + 3] - p[4 * j + 1] * p[4 * i + 3]);
      if (!(winding * determinant > 0)) continue;
      const isInside = (outcodes[i] | outcodes[j] | outcodes[k]) === 0;
      if (isInside) {
        unmeasured += Math.abs(determinant / (2 * p[4 * i + 3] * p[4 * j + 3] * p[4 * k + 3]));
        if (unmeasured < PIXELS_PER_SAMPLE) continue;
      }
      const corners = [i, j, k];
      const weights = this.weightsOf(corners, determinant);
      const visible = isInside
        ? corners.map((corner) => this.placeOf(corner))
        : this.visiblePart(corners, weights);
      const [uOverW, vOverW] = [0, 1].map((axis) => {
        const texel = (corner: number) =>
          coordinates[2 * corner] * toTexels[axis] + coordinates[2 * corner + 1] * toTexels[axis + 2];
        return interpolated(weights, texel(i), texel(j), texel(k));
      });
      const inverseW = interpolated(weights, 1, 1, 1);
      const tapSize = Math.min(...visible.map((place) => tapSizeAt(place, uOverW, vOverW, inverseW)));
      const step = clamp(Math.floor(STEPS_PER_LEVEL * Math.log2(tapSize)), 0, STEPS - 1) || 0;
      areas[step] += (isInside ? unmeasured : areaOf(visible)) || 0;
      if (isInside) unmeasured = 0;
    }
    return areas;
  }

  private placeOf(vertex: number): Place {
    const p = this.projected;
    return [p[4 * vertex] / p[4 * vertex + 3], p[4 * vertex + 1] / p[4 * vertex + 3]];
  }

  /** For each corner of a triangle, the plane of its barycentric weight divided by w. */
  private weightsOf(corners: readonly number[], determinant: number): Plane[] {
    const p = this.projected;
    return corners.map((_, index) => {
      const [a, b] = [4 * corners[(index + 1) % 3], 4 * corners[(index + 2) % 3]];
      const minor = (first: number, second: number) =>
        (p[a + first] * p[b + second] - p[b + first] * p[a + second]) / determinant;
      return [minor(1, 3), minor(3, 0), minor(0, 1)];
    });
  }

  /** The part of the view that a triangle covers between the near and far planes. */
  private visiblePart([i, j, k]: readonly number[], weights: readonly Plane[]): Place[] {
    const { projected: p, clip } = this;
    const { left, top, right, bottom } = clip;
    const depth = interpolated(weights, p[4 * i + 2], p[4 * j + 2], p[4 * k + 2]);
    const beforeFar: Plane = [-depth[0], -depth[1], 1 - depth[2]];
    const view: Place[] = [
      [left, top],
      [right, top],
      [right, bottom],
      [left, bottom],
    ];
    return [...weights, depth, beforeFar].reduce(clipped, view);
  }
}
