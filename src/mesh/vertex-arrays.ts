import { type Floats, GivenNumbers } from '../properties/number-collections.js';
import { MeshGeometry3D, setDrawnIndices } from './mesh-geometry.js';
import { drawnNormals } from './normals.js';

/** A mesh's vertex attributes in flat arrays. An empty array counts as absent. */
export interface VertexArrays {
  readonly positions: Float64Array;
  readonly normals?: Float64Array;
  readonly textureCoordinates?: Float64Array;
  /** Alpha, red, green and blue for each vertex, in linear light. */
  readonly colors?: Float64Array;
}

/** A mesh that keeps these arrays, so nothing else may write to them. The indices are whole triangles in range. */
export function meshOver(
  vertices: { readonly [Name in keyof VertexArrays]: Floats },
  indices: Uint32Array,
): MeshGeometry3D {
  // WPF would take the positions of a mesh with no indices in threes.
  if (indices.length === 0) return new MeshGeometry3D();
  const given = (numbers?: Floats) => (numbers?.length ? new GivenNumbers(numbers) : undefined);
  const mesh = new MeshGeometry3D({
    positions: given(vertices.positions),
    normals: given(vertices.normals),
    textureCoordinates: given(vertices.textureCoordinates),
    colors: given(vertices.colors),
  });
  setDrawnIndices(mesh, indices);
  return mesh;
}

/** A mesh's vertex attributes. If only some normals are given, WPF's defaults complete them. */
export function verticesOf(mesh: MeshGeometry3D): Required<VertexArrays> {
  const hasSomeNormals = mesh.normals.count > 0 && mesh.normals.count < mesh.positions.count;
  return {
    positions: mesh.positions.numbers,
    normals: hasSomeNormals ? new Float64Array(drawnNormals(mesh)) : mesh.normals.numbers,
    textureCoordinates: mesh.textureCoordinates.numbers,
    colors: mesh.colors.numbers,
  };
}

/** New arrays, in which vertex i copies the given vertex `sources[i]`. */
export function gatherVertices(vertices: VertexArrays, sources: ArrayLike<number>): VertexArrays {
  const { positions, normals, textureCoordinates, colors } = vertices;
  return {
    positions: gather(positions, 3, sources),
    normals: normals && gather(normals, 3, sources),
    textureCoordinates: textureCoordinates && gather(textureCoordinates, 2, sources),
    colors: colors && gather(colors, 4, sources, 1),
  };
}

/** A copy with `extra` zeros at the end, or the array itself if `extra` is 0. */
export function lengthened<Kind extends Floats>(numbers: Kind, extra: number): Kind {
  if (extra === 0) return numbers;
  const longer = new (numbers.constructor as new (length: number) => Kind)(numbers.length + extra);
  longer.set(numbers);
  return longer;
}

/** The numbers from 0 up to `count`. */
export function inOrder(count: number): Uint32Array {
  const indices = new Uint32Array(count);
  for (let i = 0; i < count; i++) indices[i] = i;
  return indices;
}

/**
 * Copies the items whose indices are in `picks`, each of `width` numbers. An index out of range gives an item
 * filled with `absent`.
 */
export function gather(
  items: ArrayLike<number>,
  width: number,
  picks: ArrayLike<number>,
  absent = 0,
): Float64Array {
  const picked = new Float64Array(items.length && width * picks.length);
  for (let i = 0, at = 0; at < picked.length; i++) {
    let from = width * picks[i];
    if (from >= 0 && from < items.length)
      for (const end = at + width; at < end;) picked[at++] = items[from++];
    else for (const end = at + width; at < end;) picked[at++] = absent;
  }
  return picked;
}

/** Renumbers indices in place, from 0 in order of first use. Returns the old number for each new number. */
export function compact(indices: Uint32Array): number[] {
  const numbers = new Map<number, number>();
  for (let i = 0; i < indices.length; i++) {
    const known = numbers.get(indices[i]);
    if (known === undefined) numbers.set(indices[i], numbers.size);
    indices[i] = known ?? numbers.size - 1;
  }
  return [...numbers.keys()];
}
