// Point clouds from scanners: how densely they are sampled, which points are strays, and how large to draw a point.
import { type Matrix3D, type Point3D, Rect3D } from '../math/index.js';
import { clamp } from '../math/scalars.js';
import type { Geometry3D } from '../mesh/mesh-geometry.js';
import { cached } from '../properties/changeable.js';
import { declareClass, double, property } from '../properties/index.js';
import { DiffuseMaterial } from './materials.js';

/** A cloud is measured from at most this many of its points, and its spacing around this many of those. */
const [SAMPLES, PROBES] = [4096, 31];
/** The spacing comes from the distance to this nearest neighbour, which varies less than that to the first. */
const NEIGHBOUR = 6;
/** The share of the points, at each end of each axis, that does not count towards the cloud's core. */
const TRIMMED = 0.01;
/** A cloud with fewer points than this is too sparse to have outliers, so it is not trimmed. */
const MIN_TRIMMED_COUNT = 16;
/** Squares of this many spacings leave few gaps between points that lie at random. */
const OVERLAP = 1.6;
/** In the viewport's units. A point also stays under a hundredth of its cloud, once it is larger than SPARSE_SIZE. */
const [MIN_SIZE, SPARSE_SIZE, MAX_SIZE] = [1.25, 3, 16];

/** Finite points from all over a cloud. Steps of the golden ratio do not fall into step with a scanner's rows. */
function sampleOf({ stored, count }: Geometry3D['positions']): number[] {
  const sample: number[] = [];
  for (let i = 0; i < Math.min(count, SAMPLES); i++) {
    const at =
      3 * (count > SAMPLES ? Math.floor(((i + ((i * 0.618033988749895) % 1)) * count) / SAMPLES) : i);
    if (Number.isFinite(stored[at] + stored[at + 1] + stored[at + 2]))
      sample.push(stored[at], stored[at + 1], stored[at + 2]);
  }
  return sample;
}

/** The median distance from a point to its NEIGHBOUR-th nearest. */
function neighbourDistance(points: readonly number[]): number {
  const count = points.length / 3;
  const squares = new Float64Array(PROBES).map((_, probe) => {
    const from = 3 * Math.floor(((probe + 0.5) * count) / PROBES);
    // The nearest squared distances so far, in order. The first is the point's own.
    const nearest = new Float64Array(NEIGHBOUR + 1).fill(Infinity);
    for (let at = 0; at < points.length; at += 3) {
      const square =
        (points[at] - points[from]) ** 2 +
        (points[at + 1] - points[from + 1]) ** 2 +
        (points[at + 2] - points[from + 2]) ** 2;
      if (square < nearest[NEIGHBOUR]) nearest.fill(square, NEIGHBOUR).sort();
    }
    return nearest[NEIGHBOUR];
  });
  return Math.sqrt(squares.sort()[PROBES >> 1]);
}

/** A cloud's core, which is the box around nearly all its points, and the side of the surface patch that a point stands for. */
export const measureCloud = cached(
  (positions: Geometry3D['positions']): { core: Rect3D; spacing: number } => {
    const sample = sampleOf(positions);
    const count = sample.length / 3;
    const trimmed = count < MIN_TRIMMED_COUNT ? 0 : Math.ceil(TRIMMED * count);
    const axes = [0, 1, 2].map((axis) => new Float64Array(count).map((_, i) => sample[3 * i + axis]).sort());
    const core = Rect3D.around(
      [trimmed, count - 1 - trimmed].flatMap((rank) => axes.map((sorted) => sorted[rank])),
    );
    // On a surface, a disc out to the nth neighbour holds n points of the sample.
    const spacing = neighbourDistance(sample) * Math.sqrt((Math.PI * count) / (NEIGHBOUR * positions.count));
    return { core, spacing };
  },
);

/** The device pixels that one unit covers at a point. A view shortens three perpendicular axes to a sum of squares of 2. */
function pixelsPerUnit({ x, y, z }: Point3D, { elements: m }: Matrix3D): number {
  const [across, down, w] = [0, 1, 3].map(
    (column) => x * m[column] + y * m[4 + column] + z * m[8 + column] + m[12 + column],
  );
  const slopes = [0, 4, 8].flatMap((row) => [
    m[row] - (across / w) * m[row + 3],
    m[row + 1] - (down / w) * m[row + 3],
  ]);
  return Math.hypot(...slopes) / (Math.SQRT2 * Math.abs(w));
}

/** A material for a PointGeometry3D. A point that has a normal is lit, from either side, and any other shows its plain colour. */
export class PointMaterial extends declareClass(
  'PointMaterial',
  DiffuseMaterial,
  {
    /** The side of a point, in the viewport's units. At 0, points are just large enough to close the gaps between them. */
    size: property(double, 0),
  },
  { positional: ['brush', 'size'] },
) {
  /** @internal */
  override pointSide({ positions }: Geometry3D, toDevice: Matrix3D, deviceScale: number): number {
    if (this.size > 0) return this.size * deviceScale;
    const { core, spacing } = measureCloud(positions);
    const scale = pixelsPerUnit(core.center, toDevice) / deviceScale;
    const most = clamp((scale * Math.hypot(core.sizeX, core.sizeY, core.sizeZ)) / 100, SPARSE_SIZE, MAX_SIZE);
    return deviceScale * (clamp(OVERLAP * spacing * scale, MIN_SIZE, most) || SPARSE_SIZE);
  }
}
