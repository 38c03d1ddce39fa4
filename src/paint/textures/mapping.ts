import type { Matrix, Rect } from '../../math/index.js';
import { clamp } from '../../math/scalars.js';
import type { Rgba, Texture } from '../pixels.js';
import type { DisplayList } from '../painter/display-list.js';
import type { DependencyObject } from '../../properties/index.js';

/** Left, top, right and bottom in a texture's 0..1 square, outside which a brush is clear. */
export type Cut = readonly [number, number, number, number];

/** Records the content of drawing and visual brushes, on behalf of the picture that a viewport is in. */
export interface ContentPainter {
  /** Differs between painters that would draw the same content differently. */
  readonly key: string;
  /** True if the viewport lies inside this content. A brush that shows the content is then transparent. */
  isBeingDrawn(content: DependencyObject): boolean;
  /** Records the content as it is now, as a picture of this many pixels. */
  record(content: DependencyObject, pixelFromContent: Matrix, width: number, height: number): DisplayList;
}

/** The mesh that a brush is to cover, at one place in the picture. */
export interface BrushTarget {
  /** The bounding box of its texture coordinates. */
  readonly uvBounds: Rect;
  /** The diagonal of its projected bounding box, in device pixels. Read only by brushes that follow the view. */
  readonly diagonal: number;
  readonly contentPainter?: ContentPainter;
  /** The same object for all the brushes of one Frame. Textures that recent rounds did not use are let go. */
  readonly round?: object;
}

/** A brush as a back end draws it. */
export interface BrushPaint {
  readonly tint: Rgba;
  readonly textured?: {
    readonly texture: Texture;
    /** From texture coordinates to the texture's 0..1 square. */
    readonly mapping: Matrix;
    readonly cut: Cut;
  };
}

/** One brush on one box of texture coordinates, with all that does not depend on the view worked out. */
export type Mapper = (target: BrushTarget) => BrushPaint | undefined;

/** Shows nothing, but still hides what is drawn behind it later. */
export const CLEAR: BrushPaint = { tint: [0, 0, 0, 0] };
export const NO_CUT: Cut = [-Infinity, -Infinity, Infinity, Infinity];

/** The tint that fades white, or four premultiplied bytes. */
export function faded(opacity: number, bytes: ArrayLike<number> = [255, 255, 255, 255]): Rgba {
  const scale = clamp(opacity, 0, 1) / 255;
  return [bytes[0] * scale, bytes[1] * scale, bytes[2] * scale, bytes[3] * scale];
}

/** WPF leaves the cut out if it would spare all of `box`, so that pixels on the mesh's edge are not lost. */
export function cutFor(shown: Rect, box: Rect, mapping: Matrix): Cut {
  const used = mapping.transformBounds(box);
  const { x, y, right, bottom } = shown.inflate(1e-5);
  const coversAll = used.x >= x && used.y >= y && used.right <= right && used.bottom <= bottom;
  return coversAll ? NO_CUT : [shown.x, shown.y, shown.right, shown.bottom];
}

/** The most texels along a side of a texture that is painted for the view. */
export const LARGEST_SIDE = 2048;
const LARGEST_EXACT_SPAN = 512;
const SPANS_PER_OCTAVE = 4;

/** How many texels WPF gives the box of texture coordinates, across and down alike. */
export function spanOf({ diagonal }: BrushTarget): number {
  return Math.floor(Math.min(diagonal + 1e-4, 2 ** 24)) || 0;
}

/**
 * The same in steps once it is large, so that a moving camera seldom repaints a big texture. Keeping the
 * last size until it is far off would repaint less still, but make a picture depend on those before it.
 */
function steadySpanOf(target: BrushTarget): number {
  const span = spanOf(target);
  if (span <= LARGEST_EXACT_SPAN) return span;
  return Math.round(2 ** (Math.round(SPANS_PER_OCTAVE * Math.log2(span)) / SPANS_PER_OCTAVE));
}

/** A mapper for a painted texture. Among the thousands of meshes that may share it, few differ in span. */
export function bySpan(paintAt: (span: number, target: BrushTarget) => BrushPaint): Mapper {
  let latest = { round: undefined as object | undefined, paints: new Map<number, BrushPaint>() };
  return (target) => {
    if (target.round !== latest.round) latest = { round: target.round, paints: new Map() };
    const { paints } = latest;
    const span = steadySpanOf(target);
    const paint = paints.get(span) ?? paintAt(span, target);
    paints.set(span, paint);
    return paint;
  };
}

/** Texels for each unit of texture coordinates, along a side of their box. */
export function density(span: number, side: number): number {
  return side > 1e-6 ? span / side : 1;
}
