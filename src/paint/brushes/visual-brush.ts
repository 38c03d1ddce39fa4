import { Rect } from '../../math/index.js';
import { anything, boolean, declareClass, property } from '../../properties/index.js';
import { boundsOfHosted, type HostedVisual, optionalVisual } from './hosted-visual.js';
import { TileBrush } from './tile-brush.js';

/** Shows a 2D element, live. The element may stand elsewhere in the window too. */
export class VisualBrush extends declareClass(
  'VisualBrush',
  TileBrush,
  {
    visual: property(optionalVisual, null, { link: 'shows' }),
    /** Gives an element that has no parent the size that it asks for. */
    autoLayoutContent: property(boolean, true),
  },
  { positional: ['visual'] },
) {
  get content(): HostedVisual | null {
    return this.visual;
  }

  get contentBounds(): Rect {
    return this.content ? boundsOfHosted(this.content, this.autoLayoutContent) : Rect.empty;
  }
}

/**
 * Shows its `target` as a VisualBrush would. WPF caches the target at a fixed size; here the resolution follows
 * the view.
 */
export class BitmapCacheBrush extends declareClass(
  'BitmapCacheBrush',
  VisualBrush,
  { target: property(optionalVisual, null, { link: 'shows' }), bitmapCache: property(anything, null) },
  { positional: ['target'] },
) {
  override get content(): HostedVisual | null {
    return this.target;
  }
}
