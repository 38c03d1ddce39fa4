import type { Matrix, Matrix3D, Rect, Rect3D } from '../../math/index.js';
import { clamp } from '../../math/scalars.js';
import type { PixelBox, Rgba, Texture } from '../pixels.js';
import type { DisplayList } from '../painter/display-list.js';
import type { DependencyObject } from '../../properties/index.js';

/** Left, top, right and bottom in a texture's 0..1 square, outside which a brush is transparent. */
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

/** Where a mesh lies in the picture. */
export interface PlacedMesh {
  readonly bounds: Rect3D;
  /** From the mesh's own space to device pixels. */
  readonly toDevice: Matrix3D;
  /** The pixels that can be seen. Undefined if what is off screen counts too, as for shadows. */
  readonly clip: PixelBox | undefined;
}

/** The mesh that a brush is to cover, at one place in the picture. */
export interface BrushTarget {
  /** The bounding box of the mesh's texture coordinates. */
  readonly uvBounds: Rect;
  /** The diagonal of its projected bounding box, in device pixels. Read only by brushes that follow the view. */
  readonly diagonal: number;
  /** Like `diagonal`, this is read only by brushes that follow the view. */
  readonly placed: PlacedMesh;
  readonly contentPainter?: ContentPainter;
  /** Identifies the capture of one Frame. The caches drop the textures that recent captures did not use. */
  readonly round?: object;
}

/** A texture, and how it lies on a mesh. */
export interface Textured {
  readonly texture: Texture;
  /** From texture coordinates to the texture's 0..1 square. */
  readonly mapping: Matrix;
  readonly cut: Cut;
}

/** A small picture that shares a texture with others. The sprite makes the atlas, so only pages with sprites load that code. */
export interface Sprite {
  createAtlas(): Atlas;
}

/** Packs all the sprites of one Frame into textures, and returns where each sprite lies. */
export interface Atlas {
  pack(sprites: readonly Sprite[]): Textured[];
}

/** A brush as a back end draws it. */
export interface BrushPaint {
  readonly tint: Rgba;
  readonly textured?: Textured;
  /** Stands in for `textured` until the Frame's sprites have been packed. */
  readonly sprite?: Sprite;
}

/** Gives the paint of one brush on one box of texture coordinates. Making a mapper does the work that no view affects. */
export type Mapper = (target: BrushTarget) => BrushPaint | undefined;

/** A paint that shows nothing but still writes depth. */
export const CLEAR: BrushPaint = { tint: [0, 0, 0, 0] };
/** The cut of a texture that shows everywhere. */
export const NO_CUT: Cut = [-Infinity, -Infinity, Infinity, Infinity];

/** A tint from an opacity and a colour of four premultiplied bytes, white by default. */
export function faded(opacity: number, bytes: ArrayLike<number> = [255, 255, 255, 255]): Rgba {
  const scale = clamp(opacity, 0, 1) / 255;
  return [bytes[0] * scale, bytes[1] * scale, bytes[2] * scale, bytes[3] * scale];
}

/**
 * The cut for an untiled brush. WPF omits the cut if `shown` covers all of `box`, so that the mesh's edge pixels
 * survive.
 */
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

/** The span: the number of texels that WPF gives to each side of the box of texture coordinates. */
export function spanOf({ diagonal }: BrushTarget): number {
  return Math.floor(Math.min(diagonal + 1e-4, 2 ** 24)) || 0;
}

/**
 * The span, rounded to a few steps for each doubling once it is large, so that a moving camera seldom repaints a
 * big texture. Hysteresis would repaint even less, but a picture would then depend on the pictures before it.
 */
function roundedSpanOf(target: BrushTarget): number {
  const span = spanOf(target);
  if (span <= LARGEST_EXACT_SPAN) return span;
  return Math.round(2 ** (Math.round(SPANS_PER_OCTAVE * Math.log2(span)) / SPANS_PER_OCTAVE));
}

/** A mapper that calls `paintAt` once for each span. Thousands of meshes may share a brush, and few differ in span. */
export function bySpan(paintAt: (span: number, target: BrushTarget) => BrushPaint): Mapper {
  let latest = { round: undefined as object | undefined, paints: new Map<number, BrushPaint>() };
  return (target) => {
    if (target.round !== latest.round) latest = { round: target.round, paints: new Map() };
    const { paints } = latest;
    const span = roundedSpanOf(target);
    const paint = paints.get(span) ?? paintAt(span, target);
    paints.set(span, paint);
    return paint;
  };
}

/** Texels for each unit of texture coordinates, along a side of their box. */
export function density(span: number, side: number): number {
  return side > 1e-6 ? span / side : 1;
}
