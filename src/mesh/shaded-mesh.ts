import type { Floats } from '../properties/number-collections.js';
import type { MeshGeometry3D } from './mesh-geometry.js';
import { asUnitVectors } from './normals.js';
import type { Smoothing } from './creases.js';
import { Fans } from './fans.js';
import { weldPositions } from './topology.js';
import { gather, gatherVertices, lengthened, meshOver, type VertexArrays } from './vertex-arrays.js';
import { reverseTriangles, windingSigns } from './winding.js';

/** How normals are worked out for a mesh that has none. */
export interface Shading extends Smoothing {
  /** Whether to reverse triangles that are wound against their neighbours, as `orient` does. */
  readonly orients?: boolean;
}

/** Overwrites `welded` with each corner's fan. If triangles were reversed, `signs` says which. */
function splitIntoFans(positions: Floats, welded: Uint32Array, shading: Shading) {
  let fans = new Fans(positions, welded, shading);
  const signs = shading.orients && !fans.isWoundOneWay ? windingSigns(positions, welded) : undefined;
  if (signs) fans = new Fans(positions, reverseTriangles(welded, signs), shading);
  return { ...fans.split(), signs };
}

/**
 * Like `shadedMesh`, for distinct positions with no other attributes. The mesh keeps both arrays, and changes the
 * indices.
 */
export function shadedWeldedMesh(positions: Floats, indices: Uint32Array, shading: Shading): MeshGeometry3D {
  const { added, normals } = splitIntoFans(positions, indices, shading);
  const all = lengthened(positions, 3 * added.length);
  all.set(gather(positions, 3, added), positions.length);
  return meshOver({ positions: all, normals: asUnitVectors(normals) }, indices);
}

function differ(numbers: Float64Array, width: number, first: number, second: number): boolean {
  for (let part = 0; numbers.length > 0 && part < width; part++)
    if (numbers[width * first + part] !== numbers[width * second + part]) return true;
  return false;
}

const NONE = new Float64Array(0);

/**
 * A new mesh with computed normals, and the triangles in the same order. The indices must be whole triangles in
 * range.
 */
export function shadedMesh(vertices: VertexArrays, given: Uint32Array, shading: Shading): MeshGeometry3D {
  const { positions, textureCoordinates: uvs = NONE, colors = NONE } = vertices;
  const { positions: distinct, welded: corners } = weldPositions(positions, given);
  const { normals, signs } = splitIntoFans(distinct, corners, shading);
  const indices = signs ? reverseTriangles(given.slice(), signs) : given;

  // A fan becomes one vertex for each run of its corners with one texture coordinate and colour.
  const most = uvs.length + colors.length > 0 ? indices.length : normals.length / 3;
  const [sources, fans] = [new Uint32Array(most), new Uint32Array(most)];
  const latest = new Int32Array(normals.length / 3).fill(-1);
  let made = 0;
  for (let corner = 0; corner < indices.length; corner++) {
    const fan = corners[corner];
    const vertex = indices[corner];
    const known = latest[fan] < 0 ? -1 : sources[latest[fan]];
    if (
      known !== vertex &&
      (known < 0 || differ(uvs, 2, known, vertex) || differ(colors, 4, known, vertex))
    ) {
      sources[made] = vertex;
      fans[made] = fan;
      latest[fan] = made++;
    }
    corners[corner] = latest[fan];
  }
  const gathered = gatherVertices({ positions, textureCoordinates: uvs, colors }, sources.subarray(0, made));
  return meshOver({ ...gathered, normals: gather(normals, 3, fans.subarray(0, made)) }, corners);
}
