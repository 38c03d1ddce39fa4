// A plot's data once it is scaled, and the models that draw each datum in one colour: glyphs, dots and line segments.
import type { Color } from '../math/index.js';
import { MeshData } from '../mesh/mesh-data.js';
import { inOrder, meshOver } from '../mesh/vertex-arrays.js';
import { type Floats, GivenNumbers, type StoredNumbers } from '../properties/number-collections.js';
import { GAP } from '../scales/color-scale.js';
import { LineGeometry3D, PointGeometry3D, UnlitMaterial } from '../scene/extensions.js';
import type { RayHit } from '../scene/hit-testing/index.js';
import { GeometryModel3D } from '../scene/index.js';
import { isInside, type Space } from './axis.js';
import { type Coloring, litMaterial } from './coloring.js';
import type { Column } from './columns.js';

/** A plot's data in the coordinates and colours in which it is drawn. */
export interface Placed {
  readonly space: Space;
  readonly isInFigure: boolean;
  /** x, y and z for each datum, or NaN for a gap. They are doubles outside a figure, where they may be far from the origin. */
  readonly positions: Floats;
  readonly gaps: number;
  readonly colors: readonly Color[];
  /** Each datum's index in `colors`. This and the next two are undefined for a plot of one colour. */
  readonly shades: Int16Array | undefined;
  readonly coloring: Coloring | undefined;
  readonly values: Column | undefined;
}

/** One of a plot's models. A mesh can say which datum a ray hit. */
export interface Part {
  readonly model: GeometryModel3D;
  readonly indexOf?: (hit: RayHit) => number;
}

/** A new array of the same precision as the positions. */
function floatsLike({ positions }: Placed, length: number): Floats {
  return new (positions.constructor as Float32ArrayConstructor)(length);
}

/** Each datum's index in the colours, or GAP if the datum is missing or outside the box. */
export function shadesInside({ space, positions, shades, gaps }: Placed): Int16Array {
  const shown = shades?.slice() ?? new Int16Array(positions.length / 3);
  if (gaps > 0 || space.some(({ hasGivenEnd }) => hasGivenEnd))
    for (let i = 0; i < shown.length; i++) if (!isInside(space, positions, 3 * i)) shown[i] = GAP;
  return shown;
}

/**
 * Groups items by colour with a counting sort, and leaves out the gaps. `items` has the same count of numbers for each
 * shade. A model for each colour is far cheaper to make than a colour for each vertex.
 */
export function byColor<Items extends StoredNumbers>(
  items: Items,
  shades: ArrayLike<number>,
  colors: readonly Color[],
): [Color, Items][] {
  const width = items.length / shades.length;
  const starts = new Uint32Array(colors.length + 1);
  for (let i = 0; i < shades.length; i++) if (shades[i] !== GAP) starts[shades[i] + 1] += width;
  for (let shade = 1; shade < starts.length; shade++) starts[shade] += starts[shade - 1];
  const ends = starts.slice();
  const sorted = new (items.constructor as new (length: number) => Items)(starts[colors.length]);
  for (let i = 0; i < shades.length; i++) {
    const shade = shades[i];
    if (shade === GAP) continue;
    const at = ends[shade];
    for (let part = 0; part < width; part++) sorted[at + part] = items[i * width + part];
    ends[shade] = at + width;
  }
  return colors.flatMap((color, shade) =>
    ends[shade] > starts[shade] ? [[color, sorted.subarray(starts[shade], ends[shade]) as Items]] : [],
  );
}

/** A model of dots or of separate line segments, whose thickness is in the viewport's units. */
export function strokeModel(
  kind: 'dots' | 'lines',
  numbers: Floats,
  color: Color,
  thickness: number,
  depthBias = 1,
): GeometryModel3D {
  const geometry = new (kind === 'dots' ? PointGeometry3D : LineGeometry3D)({
    positions: new GivenNumbers(numbers),
  });
  return new GeometryModel3D(geometry, new UnlitMaterial({ brush: color, thickness, depthBias }));
}

/**
 * Draws a copy of a shape for each datum whose shade is not GAP. `pose` writes the copy's x, y and z axes, which must be
 * perpendicular, and then its origin. The numbers that `pose` never writes are 0.
 */
export function glyphs(
  placed: Placed,
  shades: Int16Array,
  addShape: (shape: MeshData) => void,
  pose: (index: number, rows: Float64Array) => void,
): Part[] {
  const shape = new MeshData(true, false);
  addShape(shape);
  shape.removeDegenerateSince({ vertices: 0, indices: 0 });
  const [points, directions, corners] = [
    shape.positions,
    shape.normals ?? shape.positions,
    shape.indices,
  ].map(({ numbers }) => numbers);
  const rows = new Float64Array(12);
  return byColor(inOrder(shades.length), shades, placed.colors).map(([color, members]) => {
    const positions = floatsLike(placed, members.length * points.length);
    const normals = new Float32Array(positions.length);
    const indices = new Uint32Array(members.length * corners.length);
    for (let copy = 0; copy < members.length; copy++) {
      pose(members[copy], rows);
      const start = copy * points.length;
      for (let axis = 0; axis < 3; axis++) {
        const [a, b, c] = [rows[axis], rows[3 + axis], rows[6 + axis]];
        for (let at = 0; at < points.length; at += 3) {
          positions[start + at + axis] =
            points[at] * a + points[at + 1] * b + points[at + 2] * c + rows[9 + axis];
          normals[start + at + axis] = directions[at] * a + directions[at + 1] * b + directions[at + 2] * c;
        }
      }
      for (let i = 0; i < corners.length; i++) indices[copy * corners.length + i] = corners[i] + start / 3;
    }
    const model = new GeometryModel3D(
      meshOver({ positions, normals }, indices),
      litMaterial(color, placed.isInFigure),
    );
    return { model, indexOf: ({ triangle }) => members[Math.floor((3 * triangle) / corners.length)] };
  });
}
