// Finds the models that lie in a rectangle of a viewport, whether or not other models hide them.
//
// The rectangle and the near plane bound a frustum. A mesh's vertices are projected to homogeneous coordinates, where
// each side of the frustum is a linear test, so that geometry behind the camera needs no special case.
import type { Matrix3D, Rect } from '../../math/index.js';
import { drawnIndices } from '../../mesh/mesh-geometry.js';
import { drawnPositions } from '../../scene/extent.js';
import {
  type Geometry3D,
  GeometryModel3D,
  MeshGeometry3D,
  type Model3D,
  type Visual3D,
} from '../../scene/index.js';
import type { Viewport3D } from '../../ui/core/viewport-3d.js';
import { modelsOf, worldToViewport } from './visual-helper.js';

/** Whether a model must lie wholly inside a rectangle to be selected, or need only touch it. */
export type SelectionHitMode = 'Touch' | 'Inside';

/** A model in a rectangle, and the visual that shows the model. */
export interface RectangleHitResult {
  readonly model: Model3D;
  readonly visual: Visual3D;
}

/** A vertex, as its signed distance from each side of the frustum. A vertex inside has no negative distance. */
type Distances = number[];

const SIDES = [0, 1, 2, 3, 4];

function distancesOf(
  numbers: ArrayLike<number>,
  vertex: number,
  { elements: m }: Matrix3D,
  rect: Rect,
): Distances {
  const [px, py, pz] = [numbers[3 * vertex], numbers[3 * vertex + 1], numbers[3 * vertex + 2]];
  const x = px * m[0] + py * m[4] + pz * m[8] + m[12];
  const y = px * m[1] + py * m[5] + pz * m[9] + m[13];
  const z = px * m[2] + py * m[6] + pz * m[10] + m[14];
  const w = px * m[3] + py * m[7] + pz * m[11] + m[15];
  return [x - rect.x * w, rect.right * w - x, y - rect.y * w, rect.bottom * w - y, z];
}

/** Clips a triangle to the frustum (Sutherland-Hodgman), and returns whether anything is left. */
function isPartlyInside(triangle: Distances[]): boolean {
  let polygon = triangle;
  for (const side of SIDES) {
    polygon = polygon.flatMap((from, i, all) => {
      const to = all[(i + 1) % all.length];
      const kept = from[side] >= 0 ? [from] : [];
      if (from[side] >= 0 === to[side] >= 0) return kept;
      const share = from[side] / (from[side] - to[side]);
      return [...kept, from.map((distance, k) => distance + share * (to[k] - distance))];
    });
  }
  return polygon.length > 0;
}

/** For each vertex, a bit for each side of the frustum that the vertex is outside. */
function outcodesOf(numbers: ArrayLike<number>, matrix: Matrix3D, rect: Rect): Uint8Array {
  return new Uint8Array(numbers.length / 3).map((_, vertex) =>
    distancesOf(numbers, vertex, matrix, rect).reduce(
      (code, distance, side) => (distance >= 0 ? code : code | (1 << side)),
      0,
    ),
  );
}

function isHit(geometry: Geometry3D, matrix: Matrix3D, rect: Rect, mode: SelectionHitMode): boolean {
  if (!(geometry instanceof MeshGeometry3D) || geometry.bounds.isEmpty) return false;
  const corners = outcodesOf(
    geometry.bounds.corners.flatMap((corner) => corner.toArray()),
    matrix,
    rect,
  );
  if (corners.reduce((shared, code) => shared & code) !== 0) return false;
  const indices = drawnIndices(geometry);
  if (mode === 'Inside')
    return (
      indices.length > 0 && outcodesOf(drawnPositions(geometry), matrix, rect).every((code) => code === 0)
    );
  const { stored } = geometry.positions;
  const codes = outcodesOf(stored, matrix, rect);
  for (let i = 0; i + 2 < indices.length; i += 3) {
    if (codes[indices[i]] & codes[indices[i + 1]] & codes[indices[i + 2]]) continue;
    if (isPartlyInside([0, 1, 2].map((corner) => distancesOf(stored, indices[i + corner], matrix, rect))))
      return true;
  }
  return false;
}

/** The meshes in a rectangle of a laid-out viewport, in drawing order. */
export function hitsInRectangle(
  viewport: Viewport3D,
  rect: Rect,
  mode: SelectionHitMode,
): RectangleHitResult[] {
  const hits: RectangleHitResult[] = [];
  for (const [model, visual, matrix] of modelsOf(viewport.children, worldToViewport(viewport))) {
    const isShown = !visual.isScenery && Reflect.get(visual, 'isVisible') !== false;
    if (
      isShown &&
      model instanceof GeometryModel3D &&
      model.geometry &&
      isHit(model.geometry, matrix, rect, mode)
    )
      hits.push({ model, visual });
  }
  return hits;
}
