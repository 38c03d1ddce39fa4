import { optionalBrush, SolidColorBrush } from '../../paint/brushes/brush.js';
import type { Accessors, Init } from '../../properties/declare-class.js';
import {
  boolean,
  int32,
  nullable,
  type Property,
  property,
  string,
  type ValueType,
} from '../../properties/index.js';
import { inset } from '../../ui/core/border.js';
import { FontFamily } from '../../ui/core/font-properties.js';
import { Border, Grid } from '../../ui/core/index.js';
import { StackPanel } from '../../ui/panels/stack-panel.js';
import { TextBlock } from '../../ui/text/text-block.js';
import { size } from '../visuals/value-types.js';

type PropertyOf<Type> = Type extends ValueType<infer Value, infer Input> ? Property<Value, Input> : never;

export const brushProperty = (color: string): PropertyOf<typeof optionalBrush> =>
  property(optionalBrush, new SolidColorBrush(color).freeze());
export const textProperty = (value: string | null): Property<string | null, string | number | null> =>
  property(nullable(string), value);
const readout = () => property(nullable(string), null, { readOnly: true });

/** The properties of a HelixViewport3D's border and captions. */
export const captionProperties = {
  borderBrush: property(optionalBrush, null),
  borderThickness: property(inset, 0),

  title: textProperty(null),
  subTitle: textProperty(null),
  titleSize: property(size, 12),
  subTitleSize: property(size, 12),
  titleFontFamily: property(nullable(FontFamily), null),
  titleBackground: property(optionalBrush, null),
  textBrush: brushProperty('Black'),
  status: textProperty(null),
  debugInfo: textProperty(null),
  infoForeground: brushProperty('Black'),
  infoBackground: brushProperty('#80FFFFFF'),

  showCameraInfo: property(boolean, false),
  showFieldOfView: property(boolean, false),
  showTriangleCountInfo: property(boolean, false),
  showFrameRate: property(boolean, false),
  cameraInfo: readout(),
  fieldOfViewText: readout(),
  triangleCountInfo: readout(),
  frameRateText: readout(),
  /** The pictures drawn for each second of the scene's time, while ShowFrameRate is on. */
  frameRate: property(int32, 0, { readOnly: true }),
};

type Line = Init<typeof TextBlock.properties>;

function corner(lines: Line[], init: Init<typeof StackPanel.properties>): StackPanel {
  const children = lines.filter(({ text }) => text).map((line) => new TextBlock(line));
  return new StackPanel({
    margin: 6,
    horizontalAlignment: 'Left',
    verticalAlignment: 'Top',
    ...init,
    children,
  });
}

/** The border of a HelixViewport3D, with the captions in its corners. */
export function createCaptions(view: Accessors<typeof captionProperties>): Border {
  const { borderBrush, borderThickness, infoForeground: foreground, infoBackground: background } = view;
  const heading = { foreground: view.textBrush, fontFamily: view.titleFontFamily ?? undefined };
  const info = (isShown: boolean, text: string | null): Line => ({
    text: isShown ? text : null,
    foreground,
    padding: 4,
  });
  const titles: Line[] = [
    { ...heading, text: view.title, fontSize: view.titleSize, fontWeight: 'Bold' },
    { ...heading, text: view.subTitle, fontSize: view.subTitleSize },
  ];
  const topRight = [
    info(view.showFrameRate, view.frameRateText),
    info(view.showFieldOfView, view.fieldOfViewText),
    { text: view.status, foreground },
  ];
  const bottomLeft = [
    info(view.showCameraInfo, view.cameraInfo),
    info(view.showTriangleCountInfo, view.triangleCountInfo),
    { text: view.debugInfo, foreground },
  ];
  const children = [
    corner(titles, { margin: 5, background: view.titleBackground }),
    corner(
      topRight.map((line) => ({ ...line, horizontalAlignment: 'Right' })),
      { horizontalAlignment: 'Right', background },
    ),
    corner(bottomLeft, { verticalAlignment: 'Bottom', background }),
  ];
  return new Border({ borderBrush, borderThickness, isHitTestVisible: false, child: new Grid({ children }) });
}
