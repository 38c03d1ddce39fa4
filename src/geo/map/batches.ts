// Gathers the solids of a large layer into a few meshes, because a model for each would take about 15 kB.
import { bisectRight } from 'd3-array';
import { groupsOf } from '../../math/groups.js';
import type { Color } from '../../math/index.js';
import { drawnIndices } from '../../mesh/mesh-geometry.js';
import { asUnitVectors } from '../../mesh/normals.js';
import { meshOver } from '../../mesh/vertex-arrays.js';
import { MeshGeometry3D } from '../../scene/index.js';
import { extrudeAll, type SolidOptions } from '../solids/boundary-mesh.js';
import type { FeatureSolid } from './solid-layers.js';

/** The most areas or lines in one mesh. */
const BATCH = 512;

/** A mesh of many solids that have one colour. */
export interface Batch {
  readonly color: Color;
  readonly mesh: MeshGeometry3D;
  /** The row of the solid that a triangle belongs to. */
  readonly rowAt: (triangle: number) => number;
}

function batchOf(solids: readonly FeatureSolid[], options: SolidOptions, isDraped: boolean): Batch {
  const rows = solids.flatMap(({ prisms, row }) => prisms.map(() => row));
  const ends: number[] = [];
  const exact = extrudeAll(
    solids.flatMap(({ prisms }) => prisms),
    options,
    (triangles) => ends.push(triangles),
  );
  const positions = new Float32Array(exact.positions.numbers);
  const normals = asUnitVectors(new Float32Array(exact.normals.numbers));
  const mesh = meshOver({ positions, normals }, drawnIndices(exact));
  if (isDraped) mesh.textureCoordinates = exact.textureCoordinates.numbers;
  return { color: solids[0].color, mesh, rowAt: (triangle) => rows[bisectRight(ends, triangle)] };
}

/** Batches areas and lines by their colour. */
export function batchesOf(
  solids: readonly FeatureSolid[],
  options: SolidOptions,
  isDraped: boolean,
): Batch[] {
  return groupsOf(solids, ({ color }) => color).flatMap((group) =>
    Array.from({ length: Math.ceil(group.length / BATCH) }, (_, i) =>
      batchOf(group.slice(i * BATCH, (i + 1) * BATCH), options, isDraped),
    ),
  );
}
