import type { Frame, FrameMesh, Texture } from '../frame/frame.js';
import {
  KEEP_CLOCKWISE,
  PAINT_SIZE,
  PAINT_TEXTURE,
  PASS_FLAGS,
  PASS_MESH,
  PASS_PAINT,
  PASS_SIZE,
  WRITE_DEPTH,
} from '../frame/layout.js';
import { onSameSurface } from '../frame/draw-order.js';

/** Culling in the shader costs more than it saves in draw calls for meshes with more indices than this. */
const MOST_MIXED_INDICES = 3000;

/** A run of passes that one instanced draw covers. Instances keep their order, so the picture is the same. */
export interface Batch {
  readonly mesh: FrameMesh;
  readonly texture: Texture | undefined;
  readonly writesDepth: boolean;
  /** Which triangles its passes keep. */
  side: 'clockwise' | 'counter-clockwise' | 'mixed';
  readonly first: number;
  count: number;
}

/** Batches the passes from `start` up to `end`. */
export function planBatches(frame: Frame, passes: Int32Array, start: number, end: number): Batch[] {
  const batches: Batch[] = [];
  let last: Batch | undefined;
  for (let pass = start; pass < end; pass++) {
    const at = pass * PASS_SIZE;
    const flags = passes[at + PASS_FLAGS];
    const mesh = frame.meshes[passes[at + PASS_MESH]];
    const textureIndex = frame.paints[passes[at + PASS_PAINT] * PAINT_SIZE + PAINT_TEXTURE];
    const texture = textureIndex < 0 ? undefined : frame.textures[textureIndex];
    const side = flags & KEEP_CLOCKWISE || mesh.primitive !== 'triangles' ? 'clockwise' : 'counter-clockwise';
    // A highlight on a surface that has just written its depth may write it again, and so join its batch.
    const writesDepth: boolean =
      (flags & WRITE_DEPTH) !== 0 ||
      (last?.writesDepth === true && mesh.primitive === 'triangles' && onSameSurface(passes, pass - 1, pass));
    if (
      last?.mesh === mesh &&
      last.texture === texture &&
      last.writesDepth === writesDepth &&
      (last.side === side || mesh.indices.length <= MOST_MIXED_INDICES)
    ) {
      last.count++;
      if (last.side !== side) last.side = 'mixed';
    } else batches.push((last = { mesh, texture, writesDepth, side, first: pass, count: 1 }));
  }
  return batches;
}

export function sameBatches(these: readonly Batch[], those: readonly Batch[]): boolean {
  return (
    these.length === those.length &&
    these.every(({ mesh, texture, writesDepth, side, count }, index) => {
      const other = those[index];
      const sameState = writesDepth === other.writesDepth && side === other.side;
      return sameState && mesh === other.mesh && texture === other.texture && count === other.count;
    })
  );
}
