import { faceNormals } from '../../scene/normals.js';
import { MeshGeometry3D } from '../../scene/index.js';
import { forEachPlacedModel } from '../../scene/placed-models.js';
import { unpaintedMaterial } from '../../scene/unpainted.js';
import type { Writer } from './export.js';
import { type Shape, shapeOf } from './shape.js';

const [HEADER, FACET] = [84, 50];

function facetsOf({ positions, indices }: Shape): ArrayBuffer {
  const normals = faceNormals(positions, indices);
  const view = new DataView(new ArrayBuffer((FACET * indices.length) / 3));
  for (let first = 0, at = 0; first < indices.length; first += 3, at += FACET) {
    for (let axis = 0; axis < 3; axis++) {
      view.setFloat32(at + 4 * axis, normals[first + axis], true);
      for (let corner = 0; corner < 3; corner++)
        view.setFloat32(
          at + 12 * (corner + 1) + 4 * axis,
          positions[3 * indices[first + corner] + axis],
          true,
        );
    }
  }
  return view.buffer;
}

/** Binary. A surface with both sides painted is written once, so that a solid stays one. */
export const write: Writer = (job) => {
  const parts: ArrayBuffer[] = [];
  forEachPlacedModel(job.nodes, ({ material, backMaterial }, geometry, matrix) => {
    if (!(geometry instanceof MeshGeometry3D)) return void job.losses.add('lines and points');
    if ((material ?? backMaterial) !== unpaintedMaterial) job.losses.add('materials, colours and textures');
    parts.push(facetsOf(shapeOf(geometry, matrix, !material, job)));
  });
  if (parts.length > 1) job.losses.add('separate parts and their names');
  const header = new Uint8Array(HEADER);
  header.set(new TextEncoder().encode('Binary STL from viewport3d'));
  const count = parts.reduce((sum, part) => sum + part.byteLength / FACET, 0);
  new DataView(header.buffer).setUint32(HEADER - 4, count, true);
  return () => Promise.resolve(new Blob([header, ...parts]));
};
