// Meshes whose normals, texture coordinates and colours belong to the corners of faces, as in 3MF, FBX and COLLADA.
import { gatherVertices, gather, type VertexArrays } from '../../mesh/vertex-arrays.js';
import { NumberList } from '../../mesh/number-list.js';
import type { Model3D } from '../../scene/index.js';
import type { MaterialSpec } from '../material-spec.js';
import { splitIntoModels } from './geometry.js';
import type { ModelFile } from './model-file.js';
import { triangulate } from './polygons.js';
import { TwinFaces } from './twin-faces.js';

/** The attributes have an item for each corner, in the order of the faces. */
export interface PolygonMesh extends Omit<VertexArrays, 'positions'> {
  readonly positions: Float64Array;
  /** For each face, its count of corners and then the index of each corner's position. */
  readonly faces: Float64Array;
  /** The material of each face. */
  readonly specs: readonly (MaterialSpec | undefined)[];
}

/** How many earlier vertices at its position a corner is compared with. This keeps the time linear at a cone's tip. */
const MAX_COMPARISONS = 8;

/** Whether two corners have the same value of an attribute. */
function agree(values: Float64Array | undefined, width: number, first: number, second: number): boolean {
  if (!values?.length) return true;
  for (let part = 0; part < width; part++)
    if (values[width * first + part] !== values[width * second + part]) return false;
  return true;
}

/** Makes a vertex for each distinct corner, and rewrites the faces to use the vertices. */
function sharedVertices(mesh: PolygonMesh): { vertices: VertexArrays; faces: Float64Array } {
  const { positions, normals, textureCoordinates, colors } = mesh;
  if (!normals?.length && !textureCoordinates?.length && !colors?.length)
    return { vertices: { positions }, faces: mesh.faces };
  const faces = mesh.faces.slice();
  // The vertices at each position form a linked list, newest first.
  const newest = new Int32Array(positions.length / 3).fill(-1);
  const [older, corners, points] = [new NumberList(), new NumberList(), new NumberList()];
  for (let at = 0, corner = 0; at < faces.length;) {
    for (let left = faces[at++]; left > 0; left--, at++, corner++) {
      const point = faces[at];
      let vertex = newest[point];
      for (let tries = 1; vertex >= 0; vertex = tries++ < MAX_COMPARISONS ? older.get(vertex) : -1) {
        const other = corners.get(vertex);
        if (
          agree(normals, 3, corner, other) &&
          agree(textureCoordinates, 2, corner, other) &&
          agree(colors, 4, corner, other)
        )
          break;
      }
      if (vertex < 0) {
        vertex = points.length;
        older.push(newest[point]);
        corners.push(corner);
        points.push(point);
        newest[point] = vertex;
      }
      faces[at] = vertex;
    }
  }
  const attributes = gatherVertices({ ...mesh, positions: new Float64Array(0) }, corners.numbers);
  return { vertices: { ...attributes, positions: gather(positions, 3, points.numbers) }, faces };
}

/** A model for each of the mesh's materials. Every position index must be in range. */
export function polygonModels(file: ModelFile, mesh: PolygonMesh): Model3D[] {
  const { specs } = mesh;
  const arrays = [mesh.positions, mesh.faces, mesh.normals, mesh.textureCoordinates, mesh.colors];
  file.countMesh(arrays.reduce((sum, array) => sum + (array?.byteLength ?? 0), 0));
  const { vertices, faces } = sharedVertices(mesh);
  const { indices, faces: faceOf } = triangulate(vertices.positions, faces, file);
  if (indices.length === 0) return [];
  // Twin faces (see twin-faces.ts) need separate sides only if materials or attributes can make them differ.
  const canDiffer = specs.some((spec) => spec !== specs[0]) || vertices.textureCoordinates?.length;
  const hasTwin = canDiffer ? new TwinFaces(specs.length).add(vertices.positions, faces).find() : undefined;
  return splitIntoModels(
    file,
    { ...vertices, indices },
    {
      specOf: (triangle) => specs[faceOf[triangle]],
      hasTwin: hasTwin && ((triangle) => hasTwin(faceOf[triangle])),
    },
  );
}
