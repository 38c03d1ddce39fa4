import { Rect } from '../math/index.js';
import { boolean, declareClass, property } from '../properties/index.js';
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
    return this.visual ? boundsOfHosted(this.visual, this.autoLayoutContent) : Rect.empty;
  }
}
