import type { Limits } from '../../diagnostics/index.js';
import type { Matrix, Point, Rect } from '../../math/index.js';
import { blend, bytesOf, type PixelBox, type Pixels, type Rgba, type Texture } from '../pixels.js';

/** The steps that draw a picture as it was at one moment. Later changes to the scene do not reach a display list. */
export interface DisplayList {
  /** In device pixels. */
  readonly width: number;
  readonly height: number;
  readonly steps: readonly Step[];
  /** Whether a step, or a tile that a step uses, draws a viewport. */
  readonly hasViewports: boolean;
  /** The memory of the images, gradients and tiles that the canvas steps draw from. */
  readonly patternBytes: number;
  /** The limits under which the list was recorded. */
  readonly limits: Limits;
}

/** One immutable drawing command. All of its coordinates are in device pixels. */
export type Step = FillStep | PolygonStep | CanvasStep | ViewportStep | LayerStep;

/**
 * The texture of a brush whose content includes a viewport. Only a back end can draw such content, so the texture
 * carries the display list, and `renderTextures` makes the texels from that. Its own pixels are one transparent texel.
 */
export interface ViewportTexture extends Texture {
  readonly displayList: DisplayList;
}

interface Bounded {
  /** The step changes no pixel outside this box, which lies within the picture. */
  readonly box: PixelBox;
}

/** Fills an axis-aligned rectangle with one colour. */
export interface FillStep extends Bounded {
  readonly kind: 'fill';
  readonly rect: Rect;
  /** A part of `rect` to leave out, or an empty rectangle. */
  readonly hole: Rect;
  readonly color: Rgba;
}

/** Fills a rotated or skewed rectangle with one colour. */
export interface PolygonStep extends Bounded {
  readonly kind: 'polygons';
  /** The corners of the rectangle, and those of its hole if it has a hole. */
  readonly polygons: readonly (readonly Point[])[];
  /** The number of anti-aliasing samples along each side of a pixel. */
  readonly samples: number;
  readonly color: Rgba;
}

/**
 * Paints on a canvas, in local coordinates. The function runs after the scene may have changed, so it must read
 * only immutable data. `tile` holds the pixels of the step's tile, if the step has a tile.
 */
export type Painter = (canvas: CanvasRenderingContext2D, tile?: Pixels) => void;

/** Paints what needs Canvas 2D: curves, gradients, images and text. */
export interface CanvasStep extends Bounded {
  readonly kind: 'canvas';
  /** Its edges may lie inside pixels. */
  readonly clip: Rect;
  readonly matrix: Matrix;
  readonly painter: Painter;
  /** One tile of a tiled brush, which is drawn before the painter runs. */
  readonly tile?: DisplayList;
}

/** Draws a 3D view onto the pixels beneath it. */
export interface ViewportStep extends Bounded {
  readonly kind: 'viewport';
  /** What the `ViewportCapturer` returned. Playback hands it back without looking inside. */
  readonly content: unknown;
  readonly partialEdges: readonly PartialEdge[];
}

/** A row or column of pixels that a clip covers only in part. */
export interface PartialEdge extends Bounded {
  readonly coverage: number;
}

/**
 * Draws steps with a shared opacity or mask. They are drawn in full and then faded back towards the pixels that
 * were there before, so that additive light saturates as it does in WPF.
 */
export interface LayerStep extends Bounded {
  readonly kind: 'layer';
  readonly steps: readonly Step[];
  readonly opacity: number;
  readonly mask: readonly Step[] | undefined;
  /** The mask is text, and the steps paint the text's brush. */
  readonly isText?: boolean;
}

/**
 * Splits off the colour that first fills the whole picture, and a viewport that lies directly on that colour.
 * A back end draws those two in one pass, and for most 3D pictures nothing else remains.
 */
export function splitBackground({ width, height, steps }: DisplayList): {
  background: Uint8Array;
  viewport?: ViewportStep;
  rest: readonly Step[];
} {
  const background = new Uint8Array(4);
  let next = 0;
  for (const step of steps) {
    if (step.kind !== 'fill' || !step.hole.isEmpty || step.rect.width < width || step.rect.height < height)
      break;
    blend(background, 0, bytesOf(step.color), 0, 1);
    next++;
  }
  const first = steps.at(next);
  return first?.kind === 'viewport' && first.partialEdges.length === 0
    ? { background, viewport: first, rest: steps.slice(next + 1) }
    : { background, rest: steps.slice(next) };
}
