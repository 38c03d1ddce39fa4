// Explanations and overlays take a Frame apart into passes, change those, and have a back end draw them.
// That way every number comes from the renderer's own code.
import { Matrix3D } from '../math/index.js';
import type { Rgba } from '../paint/pixels.js';
import type { FrameMesh } from '../render/frame/frame.js';
import * as layout from '../render/frame/layout.js';
import type { Pass } from '../render/frame/passes.js';

export const WHITE: Rgba = [1, 1, 1, 1];
export const CLEAR: Rgba = [0, 0, 0, 0];
export const NO_NUMBERS = new Float32Array(0);
export const NO_AMBIENT = new Float32Array(3);
export const IDENTITY = Float32Array.from(Matrix3D.identity.elements);
/** The flags that say which side of a mesh a pass draws. */
export const SIDE = layout.KEEP_CLOCKWISE | layout.NEGATE_NORMALS;

/** A paint of one colour, which is unlit by default. */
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

/** A light's record without its cone, range and attenuation, so that only the angle to the surface matters. */
export function unlimited(light: Float32Array): Float32Array {
  if (light[layout.LIGHT_KIND] === layout.LIGHT_DIRECTIONAL) return light;
  return withFields(light, {
    [layout.LIGHT_KIND]: [layout.LIGHT_POINT],
    [layout.LIGHT_RANGE]: [Infinity],
    [layout.LIGHT_ATTENUATION]: [1, 0, 0],
  });
}

/** The same side of the same mesh in another paint, with no texture or vertex colours. */
export function repainted(
  { mesh, matrix, flags }: Omit<Pass, 'paint'>,
  paint: Float32Array,
  blend = 0,
): Pass {
  return { mesh: withoutColors(mesh), matrix, paint, flags: (flags & SIDE) | blend };
}

/** Fills in the parts of a mesh that are not given. With no indices, the positions are taken in order. */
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

const plainMeshes = new WeakMap<FrameMesh, FrameMesh>();

/** The mesh without its vertex colours. The copy is cached, because back ends cache meshes by identity. */
export function withoutColors(mesh: FrameMesh): FrameMesh {
  if (mesh.colors.length === 0) return mesh;
  const plain = plainMeshes.get(mesh) ?? { ...mesh, colors: new Uint8Array(0) };
  plainMeshes.set(mesh, plain);
  return plain;
}
