import type { Size } from '../math/index.js';
import { declareClass, enumeration, instanceOf, nullable, property } from '../properties/index.js';
import { GeneratedElement } from './generated-element.js';
import { Plot } from './plot.js';

/**
 * The colour bar of a plot in an ordinary viewport. A Figure has its own.
 * @example new ColorBar({ plot: new ScatterPlot({ x: [0, 1], y: [0, 1], z: [2, 3] }), horizontalAlignment: 'Right' });
 */
export class ColorBar extends declareClass(
  'ColorBar',
  GeneratedElement,
  {
    plot: property(nullable(instanceOf(Plot)), null, { link: 'none' }),
    orientation: property(enumeration('Orientation', ['Horizontal', 'Vertical']), 'Vertical'),
  },
  { affects: 'layout' },
) {
  protected override measureOverride(available: Size): Size {
    const { orientation } = this;
    const coloring = this.plot?.scales.coloring;
    this.show([coloring, orientation], () => coloring?.legend({ orientation }));
    return super.measureOverride(available);
  }
}
