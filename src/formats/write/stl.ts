import { faceNormals } from '../../mesh/normals.js';
import { MeshGeometry3D } from '../../scene/index.js';
import { forEachPlacedModel } from '../../scene/placed-models.js';
import { unpaintedMaterial } from '../../scene/unpainted.js';
import type { Writer } from './export.js';
import { type Shape, shapeOf } from './shape.js';

const [HEADER, FACET] = [84, 50];

function putFacets(view: DataView, start: number, { positions, indices }: Shape): void {
  const normals = faceNormals(positions, indices);
  for (let first = 0, at = start; first < indices.length; first += 3, at += FACET) {
    for (let axis = 0; axis < 3; axis++) view.setFloat32(at + 4 * axis, normals[first + axis], true);
    for (let corner = 0; corner < 3; corner++) {
      const from = 3 * indices[first + corner];
      const to = at + 12 * (corner + 1);
      for (let axis = 0; axis < 3; axis++) view.setFloat32(to + 4 * axis, positions[from + axis], true);
    }
  }
}

/** Binary. A surface with both sides painted is written once, so that a solid stays one. */
export const write: Writer = (job) => {
  const parts: Shape[] = [];
  forEachPlacedModel(job.nodes, ({ material, backMaterial }, geometry, matrix) => {
    if (!(geometry instanceof MeshGeometry3D)) return void job.losses.add('lines and points');
    if ((material ?? backMaterial) !== unpaintedMaterial) job.losses.add('materials, colours and textures');
    parts.push(shapeOf(geometry, matrix, !material, job));
  });
  if (parts.length > 1) job.losses.add('separate parts and their names');
  const count = parts.reduce((sum, { indices }) => sum + indices.length / 3, 0);
  const bytes = new Uint8Array(HEADER + FACET * count);
  const view = new DataView(bytes.buffer);
  bytes.set(new TextEncoder().encode('Binary STL from viewport3d'));
  view.setUint32(HEADER - 4, count, true);
  let start = HEADER;
  for (const part of parts) {
    putFacets(view, start, part);
    start += (FACET * part.indices.length) / 3;
  }
  return () => Promise.resolve(new Blob([bytes]));
};
