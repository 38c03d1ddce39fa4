import type { Matrix, Point, Rect } from '../../math/index.js';
import type { PixelBox, Rgba } from '../pixels.js';
import type { Frame } from '../../render/frame/frame.js';
import type { Painter } from './drawing-context.js';

interface Bounded {
  /** The step changes no pixel outside this box, which is within the picture. */
  readonly box: PixelBox;
}

export interface FillStep extends Bounded {
  readonly kind: 'fill';
  /** In device pixels. */
  readonly rect: Rect;
  /** Within `rect`, or empty. */
  readonly hole: Rect;
  readonly color: Rgba;
}

/** A rectangle that is rotated or skewed, and its hole if it has one. */
export interface PolygonStep extends Bounded {
  readonly kind: 'polygons';
  /** Their corners, in device pixels. */
  readonly polygons: readonly (readonly Point[])[];
  /** Each way across a pixel. */
  readonly samples: number;
  readonly color: Rgba;
}

export interface PaintStep extends Bounded {
  readonly kind: 'paint';
  /** In device pixels, and not always whole ones. */
  readonly clip: Rect;
  readonly matrix: Matrix;
  readonly painter: Painter;
}

export interface ViewportStep extends Bounded {
  readonly kind: 'viewport';
  readonly frame: Frame;
  /** The rows and columns at its clip's edges that it covers only in part. */
  readonly fringes: readonly Fringe[];
}

export interface Fringe extends Bounded {
  readonly coverage: number;
}

/** Drawn in full and then faded back towards what was there, so that additive light saturates as in WPF. */
export interface LayerStep extends Bounded {
  readonly kind: 'layer';
  readonly steps: readonly Step[];
  readonly opacity: number;
  readonly mask: readonly Step[] | undefined;
  /** The mask is text, and the steps are its ink. */
  readonly isText?: boolean;
}

/** One immutable part of a recording. */
export type Step = FillStep | PolygonStep | PaintStep | ViewportStep | LayerStep;
