// The coordinate system and the view cube, which show in a HelixViewport3D's corners which way its camera faces.
import { type Matrix3D, type Point, type Point3DLike, type Thickness, Vector3D } from '../../math/index.js';
import type { Accessors, Init } from '../../properties/declare-class.js';
import { boolean, double, property } from '../../properties/index.js';
import { cameraRay, type Ray3D } from '../../scene/hit-testing/index.js';
import { AmbientLight, ModelVisual3D, PerspectiveCamera, type Visual3D } from '../../scene/index.js';
import { Grid, Viewport3D } from '../../ui/core/index.js';
import { horizontalAlignment, rectOf, verticalAlignment } from '../../ui/core/layout-values.js';
import type { View } from '../../ui/input/camera/controller.js';
import { BillboardTextVisual3D, ViewCubeVisual3D } from '../labels/index.js';
import { CoordinateSystemVisual3D } from '../visuals/axial-shapes.js';
import { size } from '../visuals/value-types.js';
import { brushProperty, textProperty } from './captions.js';

/** The properties of a HelixViewport3D's coordinate system and view cube. */
export const indicatorProperties = {
  showCoordinateSystem: property(boolean, false),
  coordinateSystemWidth: property(size, 100),
  coordinateSystemHeight: property(size, 100),
  coordinateSystemHorizontalPosition: property(horizontalAlignment, 'Left'),
  coordinateSystemVerticalPosition: property(verticalAlignment, 'Bottom'),
  coordinateSystemLabelForeground: brushProperty('Black'),
  coordinateSystemLabelX: textProperty('X'),
  coordinateSystemLabelY: textProperty('Y'),
  coordinateSystemLabelZ: textProperty('Z'),

  showViewCube: property(boolean, true),
  viewCubeWidth: property(size, 100),
  viewCubeHeight: property(size, 100),
  viewCubeHorizontalPosition: property(horizontalAlignment, 'Right'),
  viewCubeVerticalPosition: property(verticalAlignment, 'Bottom'),
  viewCubeOpacity: property(double, 0.5),
  viewCubeFrontText: textProperty('F'),
  viewCubeBackText: textProperty('B'),
  viewCubeLeftText: textProperty('L'),
  viewCubeRightText: textProperty('R'),
  viewCubeTopText: textProperty('U'),
  viewCubeBottomText: textProperty('D'),
  isTopBottomViewOrientedToFrontBack: property(boolean, false),
  isTopBottomViewReverseOriented: property(boolean, false),
  isViewCubeEdgeClicksEnabled: property(boolean, false),
};

type Settings = Accessors<typeof indicatorProperties> & {
  modelUpDirection: Vector3D;
  borderThickness: Thickness;
};

/** A visual that is drawn, but not fitted, picked or exported. */
class Scenery extends ModelVisual3D {
  override get isScenery(): boolean {
    return true;
  }
}

/** A small viewport that looks at its own origin the way the main camera looks. */
class Indicator extends Viewport3D {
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

/** How near to an axis's tip a click must be, in units of the small scene, where the tips are 9 from the origin. */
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

function coordinateSystem(settings: Settings): Indicator {
  const label = (letter: string | null, position: Point3DLike) =>
    new BillboardTextVisual3D({
      text: letter,
      staysWhole: false,
      position,
      foreground: settings.coordinateSystemLabelForeground,
    });
  const parts = [
    new CoordinateSystemVisual3D({ arrowLengths: 8 }),
    label(settings.coordinateSystemLabelX, [10, 0, 0]),
    label(settings.coordinateSystemLabelY, [0, 10, 0]),
    label(settings.coordinateSystemLabelZ, [0, 0, 10]),
  ];
  return new Indicator(30, 'LightGray', parts, (ray) => viewDownAxis(ray, settings.modelUpDirection), {
    width: settings.coordinateSystemWidth,
    height: settings.coordinateSystemHeight,
    horizontalAlignment: settings.coordinateSystemHorizontalPosition,
    verticalAlignment: settings.coordinateSystemVerticalPosition,
    clipToBounds: false,
  });
}

function viewCube(settings: Settings): Indicator {
  const cube = new ViewCubeVisual3D({
    modelUpDirection: settings.modelUpDirection,
    enableEdgeClicks: settings.isViewCubeEdgeClicksEnabled,
    frontText: settings.viewCubeFrontText,
    backText: settings.viewCubeBackText,
    leftText: settings.viewCubeLeftText,
    rightText: settings.viewCubeRightText,
    topText: settings.viewCubeTopText,
    bottomText: settings.viewCubeBottomText,
    isTopBottomViewOrientedToFrontBack: settings.isTopBottomViewOrientedToFrontBack,
    isTopBottomViewReverseOriented: settings.isTopBottomViewReverseOriented,
  });
  return new Indicator(20, 'White', [cube], (ray) => cube.viewAlong(ray), {
    width: settings.viewCubeWidth,
    height: settings.viewCubeHeight,
    horizontalAlignment: settings.viewCubeHorizontalPosition,
    verticalAlignment: settings.viewCubeVerticalPosition,
    opacity: settings.viewCubeOpacity,
  });
}

/** The coordinate system and the view cube, each if it is turned on. */
export class Indicators extends Grid {
  private readonly parts: readonly Indicator[];

  constructor(settings: Settings) {
    const parts = [
      ...(settings.showCoordinateSystem ? [coordinateSystem(settings)] : []),
      ...(settings.showViewCube ? [viewCube(settings)] : []),
    ];
    super({ margin: settings.borderThickness, isHitTestVisible: false, children: parts });
    this.parts = parts;
  }

  /** The view that a click on the cube or the axes asks for, given the main camera's view matrix. */
  viewAt(point: Point, view: Matrix3D): View | undefined {
    const views = this.parts.map((part) => {
      const local = part.transformToAncestor(this).append(this.visualMatrix).inverse?.transform(point);
      return local && part.viewAt(local, view);
    });
    return views.findLast(Boolean);
  }

  /** Turns both to match the main camera's view matrix. */
  turn(view: Matrix3D): void {
    for (const part of this.parts) part.turn(view);
  }
}
