// A capped section through visuals. The option `cut` and Helix's CuttingPlaneGroup both use it.
import { counted, type Problem } from '../../diagnostics/input-error.js';
import { Matrix3D, type Rect3D } from '../../math/index.js';
import { clamp } from '../../math/scalars.js';
import { CutVertices, type HalfSpace, heightsIn, opposite, pullBack } from '../../mesh/cut.js';
import { type Geometry3D, MeshGeometry3D, usableIndices } from '../../mesh/mesh-geometry.js';
import { type Cuts, Section } from '../../mesh/section/section.js';
import { Extent } from '../extent.js';
import { LineGeometry3D, PointGeometry3D } from '../lines.js';
import { showsLabel } from '../materials.js';
import type { GeometryModel3D } from '../models.js';
import type { Visual3D } from '../visuals.js';
import { capVisuals } from './cap-visuals.js';
import { type ModelUse, replaceGeometry } from './replace-geometry.js';

/** How to cut, and how the caps look. */
export interface SectionOptions extends Cuts {
  /** Draws outlines and hatching on the caps. */
  readonly isHatched: boolean;
}

/** The visuals of a section. */
export interface SectionResult {
  /** What is left of the given visuals, and then the caps. */
  readonly visuals: readonly Visual3D[];
  /** Says why a part of the cut has no cap. */
  readonly warning?: Problem;
}

/** How far from a plane a vertex may be and still count as on it. Most model files round to 32-bit floats. */
export function toleranceFor({ x, y, z, sizeX, sizeY, sizeZ }: Rect3D): number {
  const size = Math.hypot(sizeX, sizeY, sizeZ);
  return clamp(2 ** -23 * (Math.hypot(x, y, z) + size), 0, 1e-4 * size);
}

/** Cuts visuals and caps their solids. The visuals themselves do not change. */
export function sectionOf(visuals: readonly Visual3D[], options: SectionOptions): SectionResult {
  const { bounds } = new Extent(visuals);
  if (bounds.isEmpty) return { visuals };
  const replaceAll = (piecesOf: (use: ModelUse) => readonly Geometry3D[]) =>
    visuals.map((visual) => replaceGeometry(visual, Matrix3D.identity, piecesOf));
  // The first pass replaces nothing, and only lists the meshes in the order in which the second pass meets them.
  const parts: (ModelUse & { mesh: MeshGeometry3D })[] = [];
  replaceAll((use) => {
    if (use.geometry instanceof MeshGeometry3D) parts.push({ ...use, mesh: use.geometry });
    return [use.geometry];
  });
  const tolerance = toleranceFor(bounds);
  const { remains, caps, uncapped } = new Section(parts, options, tolerance);
  let next = 0;
  const cut = replaceAll(({ geometry, matrix }) =>
    geometry instanceof MeshGeometry3D ? remains[next++] : cutStrokes(geometry, matrix, options, tolerance),
  );
  const models = parts.map(({ model }) => model);
  const size = Math.hypot(bounds.sizeX, bounds.sizeY, bounds.sizeZ);
  // A flat label is not meant to be a solid.
  const open = [...uncapped].map((part) => models[part]).filter(({ material }) => !showsLabel(material));
  return {
    visuals: [...cut, ...capVisuals(caps, models, size, options)],
    warning: open.length > 0 ? openSurfaceWarning(open) : undefined,
  };
}

function openSurfaceWarning(models: readonly GeometryModel3D[]): Problem {
  return {
    reason: `the cut is left without a cap in ${counted(models.length, 'mesh', 'meshes')} whose surface is open`,
    wayOut: 'Only a closed surface has an inside. If the mesh is meant to be a solid, close its holes.',
    location: models[0].location,
  };
}

/** What is left of lines or points. */
function cutStrokes(geometry: Geometry3D, matrix: Matrix3D, cuts: Cuts, tolerance: number): Geometry3D[] {
  const outside: Geometry3D[] = [];
  let inside = [geometry];
  for (const given of cuts.halfSpaces) {
    const halfSpace = pullBack(given, matrix);
    if (cuts.subtracts)
      outside.push(...inside.flatMap((rest) => clipStrokes(rest, opposite(halfSpace), tolerance)));
    inside = inside.flatMap((rest) => clipStrokes(rest, halfSpace, tolerance));
  }
  return cuts.subtracts ? outside : inside;
}

function clipStrokes(geometry: Geometry3D, halfSpace: HalfSpace, tolerance: number): Geometry3D[] {
  const heights = heightsIn(halfSpace, geometry.positions.stored, tolerance);
  if (heights.every((height) => height >= 0)) return [geometry];
  const vertices = new CutVertices(heights);
  if (geometry instanceof LineGeometry3D) {
    const ends = usableIndices(geometry.lineIndices.numbers, heights.length, 2);
    const lineIndices: number[] = [];
    ends.forEach((end, at) => {
      const other = ends[at ^ 1];
      if (heights[end] >= 0 || heights[other] >= 0)
        lineIndices.push(heights[end] >= 0 ? vertices.keep(end) : vertices.crossing(other, end));
    });
    return lineIndices.length
      ? [new LineGeometry3D({ ...vertices.positionsAndColors(geometry), lineIndices })]
      : [];
  }
  heights.forEach((height, point) => height >= 0 && vertices.keep(point));
  const normals = vertices.interpolate((geometry as PointGeometry3D).normals.stored, 3);
  const points = new PointGeometry3D({ ...vertices.positionsAndColors(geometry), normals });
  return points.positions.count ? [points] : [];
}
