import { type Brush, SolidColorBrush } from '../../brushes/index.js';
import type { Limits } from '../../diagnostics/index.js';
import type { Color, Matrix, Rect } from '../../math/index.js';
import { clamp } from '../../math/scalars.js';
import type { Texture } from './frame.js';

/** Red, green, blue and alpha from 0 to 1, premultiplied. */
export type Rgba = readonly [number, number, number, number];

/** The mesh that a brush is to cover, at one place in the picture. */
export interface BrushTarget {
  /** The bounding box of its texture coordinates. */
  readonly uvBounds: Rect;
  /** The diagonal of its projected bounding box, in device pixels; infinite if that reaches the eye. */
  readonly diagonal: number;
  readonly limits: Limits;
}

/** A brush as a back end draws it. */
export interface BrushPaint {
  readonly tint: Rgba;
  readonly textured?: {
    readonly texture: Texture;
    /** From texture coordinates to the texture's 0..1 square. */
    readonly mapping: Matrix;
    /** Left, top, right and bottom in that square, outside which the brush is clear. */
    readonly cut: readonly [number, number, number, number];
  };
}

export function premultiplied(color: Color, opacity = 1): Rgba {
  const alpha = clamp(color.scA, 0, 1) * clamp(opacity, 0, 1);
  return [(color.r / 255) * alpha, (color.g / 255) * alpha, (color.b / 255) * alpha, alpha];
}

/** Undefined where WPF abandons the pass, so that it leaves neither colour nor depth. */
export function paintBrush(brush: Brush, target: () => BrushTarget): BrushPaint | undefined {
  if (brush instanceof SolidColorBrush) return { tint: premultiplied(brush.color, brush.opacity) };
  throw new Error(`cannot paint a ${brush.typeName} ${target().diagonal} pixels across`);
}
