import { optionalBrush, SolidColorBrush } from '../../paint/brushes/brush.js';
import { VisualBrush } from '../../paint/brushes/index.js';
import type { Size } from '../../math/index.js';
import type { Accessors } from '../../properties/declare-class.js';
import {
  attached,
  declareClass,
  nullable,
  property,
  string,
  type ValueType,
} from '../../properties/index.js';
import { Border, inset } from '../../ui/core/border.js';
import { FontFamily } from '../../ui/core/font-properties.js';
import { fontWeight } from '../../paint/text/font-weight.js';
import { horizontalAlignment, verticalAlignment } from '../../ui/core/layout-values.js';
import { TextBlock } from '../../ui/text/text-block.js';
import { ProceduralVisual3D } from '../visuals/procedural-visual.js';
import { ABSTRACT, finite, point, REBUILDS, size } from '../visuals/value-types.js';
import type { Changeable } from '../../properties/changeable.js';
import { servicesOf } from '../../properties/scene-services.js';
import { fontsOf } from '../../paint/text/fonts.js';

const BLACK = new SolidColorBrush('Black').freeze();

const SHARES: Readonly<Partial<Record<string, number>>> = { Left: 0, Bottom: 0, Right: 1, Top: 1 };

/** A visual that hangs from one point. */
export abstract class AnchoredVisual3D extends declareClass(
  'AnchoredVisual3D',
  ProceduralVisual3D,
  {
    position: property(point, [0, 0, 0]),
    /** Which of its sides is at the position. */
    horizontalAlignment: property(horizontalAlignment, 'Center'),
    verticalAlignment: property(verticalAlignment, 'Center'),
  },
  ABSTRACT,
) {
  /** How much of the width is left of the position, and how much of the height is below it. */
  protected get anchor(): number[] {
    return [this.horizontalAlignment, this.verticalAlignment].map((side) => SHARES[side] ?? 0.5);
  }
}

const shared = <Value, Input>(name: string, type: ValueType<Value, Input>, value: NoInfer<Input>) =>
  attached('Label3D', name, property(type, value, REBUILDS));

export const labelProperties = {
  text: shared('text', nullable(string), null),
  foreground: shared('foreground', optionalBrush, BLACK),
  background: shared('background', optionalBrush, null),
  borderBrush: shared('borderBrush', optionalBrush, null),
  borderThickness: shared('borderThickness', inset, 1),
  padding: shared('padding', inset, 0),
  fontFamily: shared('fontFamily', nullable(FontFamily), null),
  /** 0 stands for 12. */
  fontSize: shared('fontSize', size, 0),
  fontWeight: shared('fontWeight', fontWeight, 'Normal'),
  /** Counter-clockwise about its position, in degrees. */
  angle: shared('angle', finite, 0),
};

export interface Lettering {
  readonly brush: VisualBrush;
  readonly size: Size;
}

/** A label's text, background and border, laid out. Undefined if it has no text. */
export function letteringOf(label: Accessors<typeof labelProperties> & Changeable): Lettering | undefined {
  const { text, foreground, borderBrush, padding } = label;
  if (!text) return undefined;
  const element = new Border({
    // Without a background, the brush would stretch the ink alone over the label.
    background: label.background ?? 'Transparent',
    borderBrush,
    borderThickness: borderBrush ? label.borderThickness : 0,
    useLayoutRounding: true,
    child: new TextBlock({
      text,
      foreground,
      padding,
      fontFamily: label.fontFamily ?? 'Segoe UI',
      fontSize: label.fontSize || 12,
      fontWeight: label.fontWeight,
    }),
  });
  // The element is laid out before it joins the scene, so it cannot find the scene's fonts by itself.
  servicesOf(element).fonts = fontsOf(label);
  element.layOut();
  return { brush: new VisualBrush(element), size: element.desiredSize };
}
