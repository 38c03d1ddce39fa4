import { type Point3D, Rect3D } from '../../math/index.js';
import { localOrigin } from '../../mesh/local-origin.js';
import { faceNormals } from '../../mesh/normals.js';
import { MeshGeometry3D } from '../../scene/index.js';
import { forEachPlacedModel } from '../../scene/placed-models.js';
import { unpaintedMaterial } from '../../scene/unpainted.js';
import type { Writer } from './context.js';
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

/** Moves far parts towards the origin if 32-bit floats would otherwise distort them. Returns the point that becomes 0,0,0. */
function recentre(parts: readonly Shape[]): Point3D | undefined {
  const origin = localOrigin(
    parts.reduce((box, { positions }) => box.union(Rect3D.around(positions)), Rect3D.empty),
  );
  if (!origin || parts.every(({ positions }) => positions.every((part) => Math.fround(part) === part)))
    return undefined;
  const offset = origin.toArray();
  for (const { positions } of parts)
    for (let at = 0; at < positions.length; at++) positions[at] -= offset[at % 3];
  return origin;
}

/** Writes binary STL. A surface with both sides painted is written once, so that a solid stays a solid. */
export const write: Writer = (context) => {
  const parts: Shape[] = [];
  forEachPlacedModel(context.nodes, ({ material, backMaterial }, geometry, matrix) => {
    if (!(geometry instanceof MeshGeometry3D)) {
      context.leaveOut('lines and points');
      return;
    }
    if ((material ?? backMaterial) !== unpaintedMaterial) context.leaveOut('materials, colours and textures');
    if (geometry.textureCoordinates.count > 0) context.leaveOut('texture coordinates');
    parts.push(shapeOf(geometry, matrix, !material, context));
  });
  const origin = recentre(parts);
  if (origin) {
    context.warn(
      `STL's 32-bit numbers cannot hold coordinates so far from the origin, so the point ${String(origin)} is 0,0,0 in ${context.name}`,
      'Add that offset where you use the file, or write GLB or OBJ, which keep it.',
    );
  }
  if (parts.length > 1) context.leaveOut('separate parts and their names');
  const count = parts.reduce((sum, { indices }) => sum + indices.length / 3, 0);
  const bytes = new Uint8Array(HEADER + FACET * count);
  const view = new DataView(bytes.buffer);
  bytes.set(
    new TextEncoder().encode(
      `Binary STL from viewport3d${origin ? `, offset ${String(origin)}` : ''}`.slice(0, HEADER - 4),
    ),
  );
  view.setUint32(HEADER - 4, count, true);
  let start = HEADER;
  for (const part of parts) {
    putFacets(view, start, part);
    start += (FACET * part.indices.length) / 3;
  }
  return () => Promise.resolve(new Blob([bytes]));
};
