// Triangles coloured by a value at each vertex, and their contour lines.
import { counted, InputError } from '../diagnostics/input-error.js';
import { Color, type ColorLike, type Point3D } from '../math/index.js';
import { cut, type HalfSpace } from '../mesh/cut.js';
import { drawnIndices, type MeshGeometry3D } from '../mesh/mesh-geometry.js';
import { NumberList } from '../mesh/number-list.js';
import { collectionProperty, DoubleCollection, type Property, property } from '../properties/index.js';
import type { Floats, NumbersLike } from '../properties/number-collections.js';
import { int32 } from '../properties/value-types.js';
import type { NumberScale } from '../scales/color-scale.js';
import { GeometryModel3D } from '../scene/index.js';
import { restricted } from '../ui/core/layout-values.js';
import { isInside } from './axis.js';
import { litMaterial, shareFunction } from './coloring.js';
import { type Part, type Placed, strokeModel } from './placed.js';

const MAX_CONTOURS = 200;
/** Noisy values cross every level in every triangle, and their lines would fill the memory. */
const MAX_SEGMENTS = 5_000_000;
const CONTOUR_THICKNESS = 0.9;

type ContourProperties = {
  contours: Property<number, number | string>;
  contourLevels: Property<DoubleCollection, NumbersLike<number | string> | null>;
  contourColor: Property<Color, ColorLike>;
};

/** The properties of plots that can have contour lines. */
export const contourProperties = (): ContourProperties => ({
  /** About how many contour lines to draw, at round values. With `classes`, the lines lie between the classes. */
  contours: property(
    restricted(
      int32,
      (count) => count >= 0 && count <= MAX_CONTOURS,
      `a whole number from 0 to ${MAX_CONTOURS}`,
    ),
    0,
  ),
  /** The values at which to draw contour lines. */
  contourLevels: collectionProperty(DoubleCollection),
  contourColor: property(Color, '#8C10141C'),
});

interface Contoured {
  readonly contours: number;
  readonly contourLevels: DoubleCollection;
  readonly contourColor: Color;
}

/** Texture coordinates whose u is each vertex's place on the colour scale. The value is interpolated, and not the colour. */
export function valueCoordinates({ coloring, values }: Placed): Float32Array {
  if (!coloring || !values) return new Float32Array(0);
  if (coloring.scale.kind === 'category')
    throw new InputError(
      `the values of a surface must be numbers, but they are names such as ${coloring.scale.names[0]}`,
    );
  const [shareOf, { numbers }] = [shareFunction(coloring.scale), values];
  const coordinates = new Float32Array(2 * numbers.length);
  for (let i = 0; i < numbers.length; i++) {
    const share = shareOf(numbers[i]);
    coordinates[2 * i] = Number.isFinite(share) ? share : 0;
  }
  return coordinates;
}

/** The positions with each gap moved onto a real point, so that bounds and exported files hold only real numbers. */
export function withoutGaps({ positions, gaps }: Placed): Floats {
  if (gaps === 0) return positions;
  const real = positions.findIndex(Number.isFinite);
  return positions.map((part, at) => (Number.isNaN(part) ? positions[real + (at % 3)] : part));
}

/** The part of a mesh that is inside the box. */
function clipped(mesh: MeshGeometry3D, { space }: Placed): MeshGeometry3D | undefined {
  if (!space.some(({ hasGivenEnd }) => hasGivenEnd)) return mesh;
  const [x, y, z, ...sizes] = mesh.bounds.toArray();
  let rest: MeshGeometry3D | undefined = mesh;
  for (const [axis, low] of [x, y, z].entries()) {
    for (const [sign, end] of [
      [1, low],
      [-1, low + sizes[axis]],
    ]) {
      const along = (length: number) => [0, 1, 2].map((each) => (each === axis ? length : 0));
      if (rest && !isInside(space, along(end), 0))
        rest = cut(rest, [...along(sign), space[axis].length / 2] as unknown as HalfSpace);
    }
  }
  return rest;
}

/** Adds the ends of the segments along which u equals one of the sorted levels, by marching triangles. */
function addContours(ends: NumberList, mesh: MeshGeometry3D, levels: Float32Array): void {
  const [points, uvs, indices] = [mesh.positions.stored, mesh.textureCoordinates.stored, drawnIndices(mesh)];
  // A vertex's band is the number of levels that it has reached. Most triangles lie within one band.
  const bands = new Uint32Array(uvs.length / 2);
  for (let vertex = 0, band = 0; vertex < bands.length; vertex++) {
    while (band < levels.length && uvs[2 * vertex] >= levels[band]) band++;
    while (band > 0 && uvs[2 * vertex] < levels[band - 1]) band--;
    bands[vertex] = band;
  }

  for (let face = 0; face < indices.length; face += 3) {
    const [a, b, c] = [bands[indices[face]], bands[indices[face + 1]], bands[indices[face + 2]]];
    for (let level = Math.min(a, b, c); level < Math.max(a, b, c); level++) {
      if (ends.length > 6 * MAX_SEGMENTS)
        throw new InputError(`the contour lines have more than ${counted(MAX_SEGMENTS, 'segment')}`, {
          wayOut: 'Ask for fewer contours, or smooth the values.',
        });
      for (let corner = 0; corner < 3; corner++) {
        const [from, to] = [indices[face + corner], indices[face + ((corner + 1) % 3)]];
        if (bands[from] > level === bands[to] > level) continue;
        const share = (levels[level] - uvs[2 * from]) / (uvs[2 * to] - uvs[2 * from]);
        for (let axis = 0; axis < 3; axis++)
          ends.push(points[3 * from + axis] + share * (points[3 * to + axis] - points[3 * from + axis]));
      }
    }
  }
}

function nearestIndex(positions: Floats, { x, y, z }: Point3D): number {
  let [nearest, least] = [0, Infinity];
  for (let at = 0; at < positions.length; at += 3) {
    const square = (positions[at] - x) ** 2 + (positions[at + 1] - y) ** 2 + (positions[at + 2] - z) ** 2;
    if (square < least) [nearest, least] = [at / 3, square];
  }
  return nearest;
}

/** Both sides of some meshes whose texture coordinates are `valueCoordinates`, and their contour lines. */
export function coloredMeshes(
  whole: readonly MeshGeometry3D[],
  placed: Placed,
  { contours, contourLevels, contourColor }: Contoured,
): Part[] {
  const meshes = whole.flatMap((mesh) => (mesh.positions.count > 0 ? (clipped(mesh, placed) ?? []) : []));
  if (meshes.length === 0) return [];
  const { coloring, colors, isInFigure, positions } = placed;
  const material = litMaterial(coloring?.brush ?? colors[0], isInFigure);
  const surface = meshes.map((geometry): Part => ({
    model: new GeometryModel3D({ geometry, material, backMaterial: material }),
    indexOf: ({ pointHit }) => nearestIndex(positions, pointHit),
  }));
  const levels =
    contourLevels.count > 0 || contours === 0 ? [...contourLevels] : (coloring?.levels(contours) ?? []);
  if (levels.length === 0) return surface;
  if (!coloring)
    throw new InputError('contour lines follow the colour scale, but this plot has one color', {
      wayOut: 'Remove its color. For a plain surface, give a palette of two equal colours.',
    });
  const shares = Float32Array.from(levels, shareFunction(coloring.scale as NumberScale))
    .filter(Number.isFinite)
    .sort();
  const ends = new NumberList();
  for (const mesh of meshes) addContours(ends, mesh, shares);
  if (ends.length > 0)
    surface.push({ model: strokeModel('lines', ends.numbers, contourColor, CONTOUR_THICKNESS, 2) });
  return surface;
}
