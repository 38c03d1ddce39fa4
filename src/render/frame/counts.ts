import type { FrameMesh, Texture } from './frame.js';

/** Indices in one primitive. */
export const CORNERS = { triangles: 3, lines: 2, points: 1 };

export function primitiveCount(mesh: FrameMesh): number {
  return mesh.indices.length / CORNERS[mesh.primitive];
}

/** Mip levels halve the texture down to one texel. */
export function levelCountOf({ mipmapped, width, height }: Texture): number {
  return mipmapped ? 32 - Math.clz32(Math.max(width, height)) : 1;
}
