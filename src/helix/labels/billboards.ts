// A billboard is a unit quad whose transform is set before each picture, so that the quad faces the viewer and keeps
// its size in pixels. The quad's corner and sides are worked out in pixels, and then projected back into the scene.
import { Matrix, Matrix3D, Point3D, Rect, Size, Vector, Vector3D } from '../../math/index.js';
import { toDegrees } from '../../math/scalars.js';
import { Basis } from '../../mesh/axes.js';
import { cosSin } from '../../mesh/parameters.js';
import { optionalBrush, SolidColorBrush } from '../../paint/brushes/brush.js';
import { cached } from '../../properties/changeable.js';
import { boolean, declareClass, enumeration, property } from '../../properties/index.js';
import { viewportMatrix } from '../../scene/viewport-matrix.js';
import {
  type Camera,
  DiffuseMaterial,
  EmissiveMaterial,
  GeometryModel3D,
  type Material,
  MatrixCamera,
  MatrixTransform3D,
  MeshGeometry3D,
  Model3DGroup,
  OrthographicCamera,
} from '../../scene/index.js';
import { optionalMaterial, UnlitMaterial } from '../../scene/materials.js';
import type { BillboardBox, View } from '../../scene/visuals.js';
import { fillMaterial } from '../materials/material-helper.js';
import { finite, REBUILDS, size } from '../visuals/value-types.js';
import {
  AnchoredVisual3D,
  anchorOf,
  labelProperties,
  TextGroup,
  TextItem,
  textItems,
  textRenderer,
} from './label.js';

/** A quad from 0,0 to 1,1 whose left side is shortened by `taper` at each end. */
function unitQuad(taper: number): MeshGeometry3D {
  return new MeshGeometry3D({
    positions: [0, taper, 0, 1, 0, 0, 1, 1, 0, 0, 1 - taper, 0],
    textureCoordinates: [0, 1, 1, 1, 1, 0, 0, 0],
    triangleIndices: [0, 1, 2, 2, 3, 0],
  }).freeze();
}

const SQUARE = unitQuad(0);
const PIN = unitQuad(0.25);

/** An orthographic camera with no far plane loses all depth, and could not be inverted. It is given this range. */
const ORTHOGRAPHIC_DEPTH = 1000;
/** How far a pin lies behind its text, as a share of the camera's depth range. */
const PIN_DEPTH = 1e-5;

function pixelsFromWorld(camera: Camera, viewSize: Size): Matrix3D | undefined {
  const view = camera.getViewMatrix();
  if (!(view && camera instanceof OrthographicCamera && camera.farPlaneDistance === Infinity))
    return viewportMatrix(camera, viewSize);
  const near = camera.nearPlaneDistance;
  const projection = camera.projectionBetween(
    viewSize.width / viewSize.height,
    near,
    near + ORTHOGRAPHIC_DEPTH,
  );
  return viewportMatrix(new MatrixCamera(view, projection), viewSize);
}

/** The matrices between a visual's space and the viewport's units. */
interface Screen {
  readonly toPixels: Matrix3D;
  readonly fromPixels: Matrix3D;
  /** -1 if the visual's transforms mirror. */
  readonly handedness: number;
}

/** Thousands of billboards usually share one parent, so each camera's latest matrices are kept. */
const latestScreens = cached<Camera, { view?: View; screen?: Screen }>(() => ({}));

function screenOf(view: View): Screen | undefined {
  const { camera, toWorld, size } = view;
  const latest = latestScreens(camera);
  if (latest.view?.size === size && (latest.view.toWorld === toWorld || latest.view.toWorld.equals(toWorld)))
    return latest.screen;
  const toPixels = pixelsFromWorld(camera, size)?.prepend(toWorld);
  const fromPixels = toPixels?.inverse;
  latest.view = view;
  return (latest.screen = toPixels &&
    fromPixels && { toPixels, fromPixels, handedness: Math.sign(toWorld.determinant) });
}

interface Placement {
  readonly position: Point3D;
  /** The result of `anchorOf`. */
  readonly anchor: readonly number[];
  /** In pixels, like `offset`. */
  readonly size: Size;
  readonly offset?: Vector;
  readonly angle?: number;
  readonly depthOffset: number;
  readonly worldDepthOffset?: number;
}

/** A placement in pixels, with y down: the bottom left corner's offset from the position, and the quad's two sides. */
interface Billboard {
  readonly placement: Placement;
  readonly corner: Vector3D;
  readonly across: Vector3D;
  readonly up: Vector3D;
  readonly model: GeometryModel3D;
  readonly transform: MatrixTransform3D;
}

const ZERO = new Vector3D();

/** The matrix that shrinks a quad to a point, where it cannot be seen. */
const collapsedTo = (position: Point3D): Matrix3D => new Basis(position, ZERO, ZERO, ZERO).toMatrix();

function createBillboard(placement: Placement, material: Material | null, geometry = SQUARE): Billboard {
  const { position, anchor, size, offset, angle = 0 } = placement;
  const [cos, sin] = cosSin(angle);
  const across = new Vector3D(cos * size.width, -sin * size.width, 0);
  const up = new Vector3D(-sin * size.height, -cos * size.height, 0);
  const corner = new Vector3D(
    (offset?.x ?? 0) - anchor[0] * across.x - anchor[1] * up.x,
    (offset?.y ?? 0) - anchor[0] * across.y - anchor[1] * up.y,
    0,
  );
  const model = new GeometryModel3D(geometry, material);
  const transform = (model.transform = new MatrixTransform3D(collapsedTo(position)));
  return { placement, corner, across, up, model, transform };
}

function quadMatrix({ placement, corner, across, up }: Billboard, screen: Screen): Matrix3D {
  const { position, depthOffset, worldDepthOffset = 0 } = placement;
  const { toPixels, fromPixels, handedness } = screen;
  const { x, y, z } = toPixels.transform(position);
  const m = toPixels.elements;
  const w = position.x * m[3] + position.y * m[7] + position.z * m[11] + m[15];
  const depth = z > 0 && z < 1 ? Math.max(z - depthOffset + worldDepthOffset / w, z / 100) : z;
  // On whole pixels, text stays crisp.
  const start = new Point3D(Math.round(x + corner.x), Math.round(y + corner.y), depth);
  const origin = fromPixels.transform(start);
  const sideX = fromPixels.transform(start.add(across)).subtract(origin);
  const sideY = fromPixels.transform(start.add(up)).subtract(origin);
  // Under a mirroring transform the normal is mirrored too, or the quad would show its back.
  const normal = Vector3D.crossProduct(sideX, sideY)
    .normalize()
    .multiply(handedness * sideX.length);
  const matrix = new Basis(origin, sideX, sideY, normal).toMatrix();
  return matrix.elements.every(Number.isFinite) ? matrix : collapsedTo(position);
}

function boxOf({ placement: { position }, corner, across, up }: Billboard): BillboardBox {
  const sides = new Matrix(across.x, across.y, up.x, up.y, corner.x, corner.y);
  return { position, box: sides.transformBounds(Rect.unit) };
}

function faceViewer(billboards: readonly Billboard[], view: View): void {
  const screen = screenOf(view);
  if (!screen) return;
  for (const billboard of billboards) {
    const matrix = quadMatrix(billboard, screen);
    const { elements } = billboard.transform.matrix;
    if (matrix.elements.some((element, i) => element !== elements[i])) billboard.transform.matrix = matrix;
  }
}

/** A rectangle that faces the viewer and keeps its size in pixels. It has no bounds, and is not picked or exported. */
export class BillboardVisual3D extends declareClass(
  'BillboardVisual3D',
  AnchoredVisual3D,
  {
    width: property(size, 10),
    height: property(size, 10),
    material: property(optionalMaterial, fillMaterial('Red').freeze()),
    /** Brings the billboard forward, as a share of the depth between the camera's planes. */
    depthOffset: property(finite, 0),
    /** Has no effect, since a billboard always follows the camera. */
    isRendering: property(boolean, true, { affects: 'nothing' }),
  },
  REBUILDS,
) {
  private billboard: Billboard | undefined = undefined;

  override get isScenery(): boolean {
    return true;
  }

  override followView(view: View): void {
    if (this.visual3DModel && this.billboard) faceViewer([this.billboard], view);
  }

  /** @internal */
  override billboardBoxes(): BillboardBox[] {
    return this.visual3DModel && this.billboard ? [boxOf(this.billboard)] : [];
  }

  /** The rectangle's material, its size in pixels and its angle, or undefined if there is nothing to show. */
  protected look(): { material: Material | null; size: Size; angle?: number } | undefined {
    return { material: this.material, size: new Size(this.width, this.height) };
  }

  protected build(): GeometryModel3D | null {
    const { position, depthOffset } = this;
    const look = this.look();
    this.billboard =
      look &&
      createBillboard(
        { position, anchor: anchorOf(this), size: look.size, angle: look.angle, depthOffset },
        look.material,
      );
    return this.billboard?.model ?? null;
  }
}

const MATERIALS = { Diffuse: DiffuseMaterial, Emissive: EmissiveMaterial, Unlit: UnlitMaterial };

export const materialType = enumeration('MaterialType', ['Diffuse', 'Emissive', 'Unlit']);

/** Text that faces the viewer and keeps its size in pixels. */
export class BillboardTextVisual3D extends declareClass(
  'BillboardTextVisual3D',
  BillboardVisual3D,
  {
    ...labelProperties(),
    heightFactor: property(size, 1),
    /** Unlit keeps the text's colours whatever the light. */
    materialType: property(materialType, 'Diffuse'),
  },
  REBUILDS,
) {
  protected override look(): { material: Material; size: Size; angle: number } | undefined {
    if (!this.text) return undefined;
    const { material, size } = textRenderer(this, MATERIALS[this.materialType])(this.text);
    return { material, size: new Size(size.width, size.height * this.heightFactor), angle: this.angle };
  }
}

/** One text of a BillboardTextGroupVisual3D. */
export class BillboardTextItem extends declareClass('BillboardTextItem', TextItem, {
  /** Brings the text forward, as a share of the depth between the camera's planes. */
  depthOffset: property(finite, 0),
  /** Is added to the text's depth in clip space, before the perspective divide. */
  worldDepthOffset: property(finite, 0),
}) {}

/** Many texts in one style that face the viewer. Texts with a background keep their colours whatever the light. */
export class BillboardTextGroupVisual3D extends declareClass(
  'BillboardTextGroupVisual3D',
  TextGroup,
  {
    items: textItems<BillboardTextItem>(),
    heightFactor: property(size, 1),
    /** Moves each text right and down, in pixels. A pin then joins the text to its position. */
    offset: property(Vector, [0, 0]),
    pinBrush: property(optionalBrush, new SolidColorBrush('Black').freeze()),
    pinWidth: property(size, 4),
    /** If false, the texts stop following the camera. */
    isEnabled: property(boolean, true, { affects: 'values' }),
    /** Has no effect. */
    isRendering: property(boolean, true, { affects: 'nothing' }),
  },
  REBUILDS,
) {
  private billboards: readonly Billboard[] = [];
  private isPlaced = false;

  override get isScenery(): boolean {
    return true;
  }

  override followView(view: View): void {
    if (this.visual3DModel && (this.isEnabled || !this.isPlaced)) faceViewer(this.billboards, view);
    this.isPlaced = true;
  }

  /** @internal */
  override billboardBoxes(): BillboardBox[] {
    return this.visual3DModel ? this.billboards.map(boxOf) : [];
  }

  protected build(): Model3DGroup {
    const { offset, pinWidth, background } = this;
    const isOpaque =
      background !== null && !(background instanceof SolidColorBrush && background.color.a === 0);
    const pinMaterial = new DiffuseMaterial(this.pinBrush);
    const pin = {
      anchor: [0, 0.5],
      size: new Size(offset.length + 2 * pinWidth, pinWidth),
      angle: toDegrees(Math.atan2(-offset.y, offset.x)),
    };
    const items = this.renderItems(this.items, BillboardTextItem, isOpaque ? UnlitMaterial : DiffuseMaterial);
    const pins = (offset.length > 0 ? items : []).map(([{ position, depthOffset, worldDepthOffset }]) =>
      createBillboard(
        { ...pin, position, depthOffset: depthOffset - PIN_DEPTH, worldDepthOffset },
        pinMaterial,
        PIN,
      ),
    );
    const texts = items.map(([item, { material, size: text }]) => {
      const size = new Size(text.width, text.height * this.heightFactor);
      const { position, depthOffset, worldDepthOffset } = item;
      return createBillboard(
        { position, anchor: anchorOf(item), size, offset, depthOffset, worldDepthOffset },
        material,
      );
    });
    // The pins are drawn first, so that the texts blend over them.
    this.billboards = [...pins, ...texts];
    this.isPlaced = false;
    return new Model3DGroup(this.billboards.map(({ model }) => model));
  }
}
