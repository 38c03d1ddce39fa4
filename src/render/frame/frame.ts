import type { PixelBox, Pixels, Texture, Wrap } from '../../paint/pixels.js';

export type { PixelBox, Pixels, Texture, Wrap };

/** A mesh ready to draw. It never changes, so a back end may cache by its identity. */
export interface FrameMesh {
  /** `indices` come in threes, twos or ones. Lines and points are unlit and never culled. */
  readonly primitive: 'triangles' | 'lines' | 'points';
  /** x, y, z for each vertex. They may be NaN or infinite, which spoils only their own triangles. */
  readonly positions: Float32Array;
  /** A unit or zero x, y, z for each vertex of a triangle mesh. */
  readonly normals: Float32Array;
  /** u, v for each vertex, or empty for all zeros. */
  readonly textureCoordinates: Float32Array;
  /** Premultiplied RGBA bytes for each vertex, which multiply like the paint's tint; or empty. */
  readonly colors: Uint8Array;
  /** Whole primitives, every index in range. */
  readonly indices: Uint32Array;
}

/**
 * One viewport at one moment, with WPF's drawing rules already applied. A Frame never changes; the
 * next one shares the arrays that stayed the same. `layout.ts` describes their records.
 */
export interface Frame {
  /**
   * From view space to the picture, for row vectors: x/w and y/w are device pixels, y down, with pixel
   * centres at halves. Only 0 <= z <= w is visible. Depth is z/w, cleared to 1, tested less-or-equal.
   */
  readonly projection: Float32Array;
  /** Nothing is drawn outside this box, which may reach beyond the picture. */
  readonly clip: PixelBox;
  /** Four samples a pixel, or one at its centre. */
  readonly multisampled: boolean;
  /** 'wpf' blends the passes in their order; 'correct' blends each sample's surfaces far to near. */
  readonly transparency: 'wpf' | 'correct';
  /** The summed RGB of the ambient lights, not clamped. */
  readonly ambient: Float32Array;
  readonly lights: Float32Array;
  readonly passes: Int32Array;
  readonly matrices: Float32Array;
  readonly paints: Float32Array;
  readonly meshes: readonly FrameMesh[];
  readonly textures: readonly Texture[];
}

export interface Backend {
  /**
   * Draws onto the pixels already in `target`, or, given a `background` of four premultiplied bytes,
   * onto that colour over the whole target. Calls made before an earlier one ends wait their turn.
   * An aborted draw may reject early, and leave the target half drawn.
   */
  draw(frame: Frame, target: Pixels, background?: Uint8Array, signal?: AbortSignal): Promise<void>;
}
