import type { Frame, FrameMesh, Texture } from '../frame/frame.js';
import {
  CUT,
  KEEP_CLOCKWISE,
  MAP_SIZE,
  MAP_TEXTURE,
  PAINT_FIRST_MAP,
  PAINT_MAP_COUNT,
  PAINT_SIZE,
  PASS_FLAGS,
  PASS_MESH,
  PASS_PAINT,
  PASS_SIZE,
  WRITE_DEPTH,
} from '../frame/layout.js';
import { onSameSurface } from '../frame/draw-order.js';

/**
 * A batch may mix front and back passes and cull in the shader, but only for meshes with at most this many indices.
 * For larger meshes that costs more than the draw calls it saves.
 */
const MAX_MIXED_INDICES = 3000;

/** A run of passes that one instanced draw covers. Instances keep their order, so the picture is the same. */
export interface Batch {
  readonly mesh: FrameMesh;
  /** One for each map of the batch's paints. */
  readonly textures: readonly Texture[];
  /** Whether any of the batch's passes has a map that is transparent outside a rectangle (see MAP_CUT). */
  hasCut: boolean;
  /** For paints that are shaded at each pixel, the WGSL constants that their shader is specialised with. Otherwise empty. */
  readonly variant: string;
  readonly writesDepth: boolean;
  /** The winding of the triangles that the batch's passes draw. */
  side: 'clockwise' | 'counter-clockwise' | 'mixed';
  readonly first: number;
  count: number;
}

const NO_TEXTURES: readonly Texture[] = [];

function texturesOf({ paints, maps, textures }: Frame, paint: number): readonly Texture[] {
  const length = paints[paint + PAINT_MAP_COUNT];
  if (length === 0) return NO_TEXTURES;
  const first = paints[paint + PAINT_FIRST_MAP];
  return Array.from({ length }, (_, index) => textures[maps[(first + index) * MAP_SIZE + MAP_TEXTURE]]);
}

/** Whether two lists hold the same items in the same order. */
export function sameItems(these: readonly unknown[], those: readonly unknown[]): boolean {
  return (
    these === those || (these.length === those.length && these.every((item, index) => item === those[index]))
  );
}

/** Batches the passes from `start` up to `end`. */
export function planBatches(
  frame: Frame,
  passes: Int32Array,
  start: number,
  end: number,
  variantOf?: (frame: Frame, paint: number, flags: number) => string,
): Batch[] {
  const batches: Batch[] = [];
  let last: Batch | undefined;
  for (let pass = start; pass < end; pass++) {
    const at = pass * PASS_SIZE;
    const flags = passes[at + PASS_FLAGS];
    const mesh = frame.meshes[passes[at + PASS_MESH]];
    const textures = texturesOf(frame, passes[at + PASS_PAINT] * PAINT_SIZE);
    const hasCut = (flags & CUT) !== 0;
    const variant = variantOf?.(frame, passes[at + PASS_PAINT], flags) ?? '';
    const side = flags & KEEP_CLOCKWISE || mesh.primitive !== 'triangles' ? 'clockwise' : 'counter-clockwise';
    // A pass over a surface that has just written its depth may harmlessly write the same depth, and so join that
    // batch.
    const writesDepth: boolean =
      (flags & WRITE_DEPTH) !== 0 ||
      (last?.writesDepth === true && mesh.primitive === 'triangles' && onSameSurface(passes, pass - 1, pass));
    if (
      last?.mesh === mesh &&
      sameItems(last.textures, textures) &&
      last.variant === variant &&
      last.writesDepth === writesDepth &&
      (last.side === side || mesh.indices.length <= MAX_MIXED_INDICES)
    ) {
      last.count++;
      last.hasCut ||= hasCut;
      if (last.side !== side) last.side = 'mixed';
    } else
      batches.push((last = { mesh, textures, hasCut, variant, writesDepth, side, first: pass, count: 1 }));
  }
  return batches;
}

/** Whether two lists of batches need the same draw calls. */
export function sameBatches(these: readonly Batch[], those: readonly Batch[]): boolean {
  return (
    these.length === those.length &&
    these.every(({ mesh, textures, hasCut, variant, writesDepth, side, count }, index) => {
      const other = those[index];
      const sameState =
        hasCut === other.hasCut &&
        variant === other.variant &&
        writesDepth === other.writesDepth &&
        side === other.side;
      return sameState && mesh === other.mesh && sameItems(textures, other.textures) && count === other.count;
    })
  );
}
