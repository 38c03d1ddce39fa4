// Explanations and overlays take a Frame apart into passes, change those, and have a back end draw them.
// That way every number comes from the renderer's own code.
import { Matrix3D, Vector3D } from '../math/index.js';
import type { Rgba } from '../render/frame/brush-paint.js';
import type { Frame, FrameMesh, Texture } from '../render/frame/frame.js';
import * as layout from '../render/frame/layout.js';

/** One pass of a Frame, with its records in place of their numbers. */
export interface Pass {
  readonly mesh: FrameMesh;
  readonly matrix: Float32Array;
  readonly paint: Float32Array;
  readonly texture?: Texture;
  readonly flags: number;
}

/** A Frame's view and lights, without what it draws. */
export type FrameView = Omit<Frame, 'passes' | 'matrices' | 'paints' | 'meshes' | 'textures'>;

export const WHITE: Rgba = [1, 1, 1, 1];
export const CLEAR: Rgba = [0, 0, 0, 0];
export const NO_NUMBERS = new Float32Array(0);
export const NO_AMBIENT = new Float32Array(3);
export const IDENTITY = Float32Array.from(Matrix3D.identity.elements);
/** The flags that say which side of a mesh a pass draws. */
export const SIDE = layout.KEEP_CLOCKWISE | layout.NEGATE_NORMALS;

export function recordAt(records: Float32Array, size: number, index: number): Float32Array {
  return records.subarray(size * index, size * (index + 1));
}

/** A normal as the back ends light it. Under a projective matrix, that takes the inverse of the whole matrix. */
export function litNormal(toView: Matrix3D, normal: Vector3D): Vector3D {
  const inverse = toView.isAffine ? undefined : toView.inverse?.elements;
  if (!inverse) return toView.transformNormal(normal);
  const turned = new Vector3D(
    ...[0, 4, 8].map((row) => Vector3D.dotProduct(new Vector3D(...inverse.slice(row, row + 3)), normal)),
  );
  return turned.divide(turned.length || 1);
}

/** A paint of one colour, which by default takes no notice of lights. */
export function plainPaint(color: Rgba, shading: number = layout.SHADE_UNLIT): Float32Array {
  const paint = new Float32Array(layout.PAINT_SIZE);
  paint.set(color, layout.PAINT_COLOR);
  paint.set(WHITE, layout.PAINT_TINT);
  paint[layout.PAINT_SHADING] = shading;
  return paint;
}

/** A copy of a record, with numbers written at some of its offsets. */
export function withFields(record: Float32Array, changes: Record<number, ArrayLike<number>>): Float32Array {
  const copy = record.slice();
  for (const [offset, numbers] of Object.entries(changes)) copy.set(numbers, Number(offset));
  return copy;
}

/** The same triangles and side in a paint alone, with no texture or vertex colours. */
export function repainted(
  { mesh, matrix, flags }: Omit<Pass, 'paint'>,
  paint: Float32Array,
  blend = 0,
): Pass {
  return { mesh: withoutColors(mesh), matrix, paint, flags: (flags & SIDE) | blend };
}

/** With no indices, the positions are taken in order. */
export function meshOf(parts: Partial<FrameMesh> & Pick<FrameMesh, 'positions'>): FrameMesh {
  return {
    primitive: 'triangles',
    normals: NO_NUMBERS,
    textureCoordinates: NO_NUMBERS,
    colors: new Uint8Array(0),
    ...parts,
    indices: parts.indices ?? new Uint32Array(parts.positions.length / 3).map((_, i) => i),
  };
}

function numberIn<Item>(numbers: Map<Item, number>, item: Item): number {
  const number = numbers.get(item) ?? numbers.size;
  numbers.set(item, number);
  return number;
}

/** A Frame of these passes, with the view and lights of `base`. */
export function frameOf(base: FrameView, list: readonly Pass[]): Frame {
  const [meshes, textures] = [new Map<FrameMesh, number>(), new Map<Texture, number>()];
  const passes = new Int32Array(layout.PASS_SIZE * list.length);
  const matrices = new Float32Array(layout.MATRIX_SIZE * list.length);
  const paints = new Float32Array(layout.PAINT_SIZE * list.length);
  for (let index = 0; index < list.length; index++) {
    const { mesh, matrix, paint, texture, flags } = list[index];
    const at = layout.PASS_SIZE * index;
    passes[at + layout.PASS_MESH] = numberIn(meshes, mesh);
    passes[at + layout.PASS_MATRIX] = passes[at + layout.PASS_PAINT] = index;
    passes[at + layout.PASS_FLAGS] = flags;
    matrices.set(matrix, layout.MATRIX_SIZE * index);
    paints.set(paint, layout.PAINT_SIZE * index);
    paints[layout.PAINT_SIZE * index + layout.PAINT_TEXTURE] = texture
      ? numberIn(textures, texture)
      : layout.NO_TEXTURE;
  }
  return { ...base, passes, matrices, paints, meshes: [...meshes.keys()], textures: [...textures.keys()] };
}

const opaqueTextures = new WeakMap<Texture, boolean>();

function hasNoHoles(texture: Texture): boolean {
  let isOpaque = opaqueTextures.get(texture);
  if (isOpaque === undefined) {
    const { data } = texture;
    let alpha = 3;
    while (data[alpha] === 255) alpha += 4;
    opaqueTextures.set(texture, (isOpaque = alpha > data.length));
  }
  return isOpaque;
}

function alphaOf({ paint }: Pass): number {
  return paint[layout.PAINT_COLOR + 3] * paint[layout.PAINT_TINT + 3];
}

/** True if nothing shows through the pass anywhere. Its texture must have been filled. */
export function isOpaque(pass: Pass): boolean {
  const { paint, texture, flags } = pass;
  if (flags & layout.BLEND_ADD || alphaOf(pass) < 1) return false;
  return !texture || (!Number.isFinite(paint[layout.PAINT_CUT]) && hasNoHoles(texture));
}

const plainMeshes = new WeakMap<FrameMesh, FrameMesh>();

/** Vertex colours would tint a paint. Back ends know a mesh by its identity, so the copy is kept. */
export function withoutColors(mesh: FrameMesh): FrameMesh {
  if (mesh.colors.length === 0) return mesh;
  const plain = plainMeshes.get(mesh) ?? { ...mesh, colors: new Uint8Array(0) };
  plainMeshes.set(mesh, plain);
  return plain;
}
