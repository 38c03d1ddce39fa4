import { optionalBrush, SolidColorBrush } from '../../brushes/brush.js';
import { VisualBrush } from '../../brushes/index.js';
import type { Size } from '../../math/index.js';
import type { Accessors } from '../../properties/declare-class.js';
import { nullable, property, string } from '../../properties/index.js';
import { Border, inset } from '../../ui/core/border.js';
import { FontFamily, fontWeight } from '../../ui/core/font-properties.js';
import { horizontalAlignment, verticalAlignment } from '../../ui/core/layout-values.js';
import { TextBlock } from '../../ui/text/text-block.js';
import { finite, point, size } from '../visuals/value-types.js';

const BLACK = new SolidColorBrush('Black').freeze();

export const anchorProperties = () => ({
  position: property(point, [0, 0, 0]),
  /** Which of its sides is at the position. */
  horizontalAlignment: property(horizontalAlignment, 'Center'),
  verticalAlignment: property(verticalAlignment, 'Center'),
});

export const labelProperties = () => ({
  text: property(nullable(string), null),
  foreground: property(optionalBrush, BLACK),
  background: property(optionalBrush, null),
  borderBrush: property(optionalBrush, null),
  borderThickness: property(inset, 1),
  padding: property(inset, 0),
  fontFamily: property(nullable(FontFamily), null),
  /** 0 stands for 12. */
  fontSize: property(size, 0),
  fontWeight: property(fontWeight, 'Normal'),
  /** Counter-clockwise about its position, in degrees. */
  angle: property(finite, 0),
});

const SHARES: Readonly<Partial<Record<string, number>>> = { Left: 0, Bottom: 0, Right: 1, Top: 1 };

/** How much of the width is left of the position, and how much of the height is below it. */
export function anchorOf(visual: Accessors<ReturnType<typeof anchorProperties>>): number[] {
  return [visual.horizontalAlignment, visual.verticalAlignment].map((side) => SHARES[side] ?? 0.5);
}

export interface Lettering {
  readonly brush: VisualBrush;
  readonly size: Size;
}

/** A label's text, background and border, laid out. Undefined if it has no text. */
export function letteringOf(label: Accessors<ReturnType<typeof labelProperties>>): Lettering | undefined {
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
  element.layOut();
  return { brush: new VisualBrush(element), size: element.desiredSize };
}
