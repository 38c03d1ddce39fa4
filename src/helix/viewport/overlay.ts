import { optionalBrush, SolidColorBrush } from '../../paint/brushes/brush.js';
import { type Matrix3D, type Point, type Point3DLike, Vector3D } from '../../math/index.js';
import type { Accessors, Init } from '../../properties/declare-class.js';
import { boolean, double, nullable, property, string } from '../../properties/index.js';
import { cameraRay, type Ray3D } from '../../scene/hit-testing/index.js';
import { AmbientLight, ModelVisual3D, PerspectiveCamera, type Visual3D } from '../../scene/index.js';
import { inset } from '../../ui/core/border.js';
import { FontFamily } from '../../ui/core/font-properties.js';
import { Border, Grid, Viewport3D } from '../../ui/core/index.js';
import { horizontalAlignment, rectOf, verticalAlignment } from '../../ui/core/layout-values.js';
import type { View } from '../../ui/input/camera/controller.js';
import { StackPanel } from '../../ui/panels/stack-panel.js';
import { TextBlock } from '../../ui/text/text-block.js';
import { BillboardTextVisual3D, ViewCubeVisual3D } from '../labels/index.js';
import { CoordinateSystemVisual3D } from '../visuals/axial-shapes.js';
import { size, vector } from '../visuals/value-types.js';

const paint = (color: string) => property(optionalBrush, new SolidColorBrush(color).freeze());
const text = (value: string | null) => property(nullable(string), value);

/** What a HelixViewport3D draws over its scene. */
export const overlayProperties = {
  borderBrush: property(optionalBrush, null),
  borderThickness: property(inset, 0),
  modelUpDirection: property(vector, [0, 0, 1]),

  title: text(null),
  subTitle: text(null),
  titleSize: property(size, 12),
  subTitleSize: property(size, 12),
  titleFontFamily: property(nullable(FontFamily), null),
  titleBackground: property(optionalBrush, null),
  textBrush: paint('Black'),
  status: text(null),
  debugInfo: text(null),
  infoForeground: paint('Black'),
  infoBackground: paint('#80FFFFFF'),

  showCoordinateSystem: property(boolean, false),
  coordinateSystemWidth: property(size, 100),
  coordinateSystemHeight: property(size, 100),
  coordinateSystemHorizontalPosition: property(horizontalAlignment, 'Left'),
  coordinateSystemVerticalPosition: property(verticalAlignment, 'Bottom'),
  coordinateSystemLabelForeground: paint('Black'),
  coordinateSystemLabelX: text('X'),
  coordinateSystemLabelY: text('Y'),
  coordinateSystemLabelZ: text('Z'),

  showViewCube: property(boolean, true),
  viewCubeWidth: property(size, 100),
  viewCubeHeight: property(size, 100),
  viewCubeHorizontalPosition: property(horizontalAlignment, 'Right'),
  viewCubeVerticalPosition: property(verticalAlignment, 'Bottom'),
  viewCubeOpacity: property(double, 0.5),
  viewCubeFrontText: text('F'),
  viewCubeBackText: text('B'),
  viewCubeLeftText: text('L'),
  viewCubeRightText: text('R'),
  viewCubeTopText: text('U'),
  viewCubeBottomText: text('D'),
  isTopBottomViewOrientedToFrontBack: property(boolean, false),
  isTopBottomViewReverseOriented: property(boolean, false),
};

type Settings = Accessors<typeof overlayProperties>;

class Scenery extends ModelVisual3D {
  override get isScenery(): boolean {
    return true;
  }
}

/** A small viewport that looks at its own origin the way the main camera looks. */
class Compass extends Viewport3D {
  constructor(
    private readonly distance: number,
    light: string,
    children: Visual3D[],
    private readonly viewAlong: (ray: Ray3D) => View | undefined,
    init: Init<typeof Viewport3D.properties>,
  ) {
    super({
      ...init,
      isHitTestVisible: false,
      children: [new Scenery({ content: new AmbientLight(light), children })],
    });
  }

  turn(view: Matrix3D): void {
    this.camera = this.cameraFor(view);
  }

  viewAt(point: Point, view: Matrix3D): View | undefined {
    const ray =
      rectOf(this.renderSize).contains(point) && cameraRay(this.cameraFor(view), this.renderSize, point);
    return ray ? this.viewAlong(ray) : undefined;
  }

  private cameraFor({ m12, m22, m32, m13, m23, m33 }: Matrix3D): PerspectiveCamera {
    const { distance } = this;
    return new PerspectiveCamera(
      [distance * m13, distance * m23, distance * m33],
      [-m13, -m23, -m33],
      [m12, m22, m32],
    );
  }
}

/** How near to an axis's tip a click must be, in the lengths in which the tip is 9 from the origin. */
const TIP_RADIUS = 3;

/** The view down the axis whose tip a ray passes. */
function viewDownAxis({ origin, direction }: Ray3D, modelUp: Vector3D): View | undefined {
  const axes = [new Vector3D(1, 0, 0), new Vector3D(0, 1, 0), new Vector3D(0, 0, 1)];
  const misses = axes.map(
    (axis) => Vector3D.crossProduct(axis.multiply(9).subtract(origin.toVector3D()), direction).length,
  );
  const nearest = misses.indexOf(Math.min(...misses));
  if (!(misses[nearest] < TIP_RADIUS)) return undefined;
  const isUpAxis = Vector3D.crossProduct(axes[nearest], modelUp).length === 0;
  return { look: axes[nearest].negate(), up: isUpAxis ? axes[(nearest + 2) % 3] : modelUp };
}

function coordinateSystem(settings: Settings): Compass {
  const label = (letter: string | null, position: Point3DLike) =>
    new BillboardTextVisual3D({
      text: letter,
      position,
      foreground: settings.coordinateSystemLabelForeground,
    });
  const parts = [
    new CoordinateSystemVisual3D({ arrowLengths: 8 }),
    label(settings.coordinateSystemLabelX, [10, 0, 0]),
    label(settings.coordinateSystemLabelY, [0, 10, 0]),
    label(settings.coordinateSystemLabelZ, [0, 0, 10]),
  ];
  return new Compass(30, 'LightGray', parts, (ray) => viewDownAxis(ray, settings.modelUpDirection), {
    width: settings.coordinateSystemWidth,
    height: settings.coordinateSystemHeight,
    horizontalAlignment: settings.coordinateSystemHorizontalPosition,
    verticalAlignment: settings.coordinateSystemVerticalPosition,
    clipToBounds: false,
  });
}

function viewCube(settings: Settings): Compass {
  const cube = new ViewCubeVisual3D({
    modelUpDirection: settings.modelUpDirection,
    frontText: settings.viewCubeFrontText,
    backText: settings.viewCubeBackText,
    leftText: settings.viewCubeLeftText,
    rightText: settings.viewCubeRightText,
    topText: settings.viewCubeTopText,
    bottomText: settings.viewCubeBottomText,
    isTopBottomViewOrientedToFrontBack: settings.isTopBottomViewOrientedToFrontBack,
    isTopBottomViewReverseOriented: settings.isTopBottomViewReverseOriented,
  });
  return new Compass(20, 'White', [cube], (ray) => cube.viewAlong(ray), {
    width: settings.viewCubeWidth,
    height: settings.viewCubeHeight,
    horizontalAlignment: settings.viewCubeHorizontalPosition,
    verticalAlignment: settings.viewCubeVerticalPosition,
    opacity: settings.viewCubeOpacity,
  });
}

function captions(settings: Settings): StackPanel[] {
  const { title, subTitle, textBrush, infoForeground: foreground, infoBackground: background } = settings;
  const corner = (lines: Init<typeof TextBlock.properties>[], init: Init<typeof StackPanel.properties>) => {
    const children = lines.filter((line) => line.text).map((line) => new TextBlock(line));
    return new StackPanel({
      margin: 6,
      horizontalAlignment: 'Left',
      verticalAlignment: 'Top',
      ...init,
      children,
    });
  };
  const heading = { foreground: textBrush, fontFamily: settings.titleFontFamily ?? undefined };
  const titles = [
    { ...heading, text: title, fontSize: settings.titleSize, fontWeight: 'Bold' },
    { ...heading, text: subTitle, fontSize: settings.subTitleSize },
  ];
  return [
    corner(titles, { margin: 5, background: settings.titleBackground }),
    corner([{ text: settings.status, foreground }], { horizontalAlignment: 'Right', background }),
    corner([{ text: settings.debugInfo, foreground }], { verticalAlignment: 'Bottom', background }),
  ];
}

/** The border, captions, coordinate system and view cube. */
export class Overlay extends Border {
  private readonly compasses: readonly Compass[];

  constructor(settings: Settings) {
    const compasses = [
      ...(settings.showCoordinateSystem ? [coordinateSystem(settings)] : []),
      ...(settings.showViewCube ? [viewCube(settings)] : []),
    ];
    const { borderBrush, borderThickness } = settings;
    super({
      borderBrush,
      borderThickness,
      isHitTestVisible: false,
      child: new Grid({ children: [...captions(settings), ...compasses] }),
    });
    this.compasses = compasses;
  }

  /** The view that a click on the cube or the axes asks for, given the main camera's view matrix. */
  viewAt(point: Point, view: Matrix3D): View | undefined {
    const views = this.compasses.map((compass) => {
      const local = compass.transformToAncestor(this).inverse?.transform(point);
      return local && compass.viewAt(local, view);
    });
    return views.findLast(Boolean);
  }

  /** Takes the main camera's view matrix. */
  turn(view: Matrix3D): void {
    for (const compass of this.compasses) compass.turn(view);
  }
}
