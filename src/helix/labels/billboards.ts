// A billboard is a unit quad whose transform is set before each picture, so that the quad faces the viewer and keeps
// its size in pixels. The quad's corner and sides are worked out in pixels, and then projected back into the scene.
import { Matrix3D, Point3D, Size, Vector, Vector3D } from '../../math/index.js';
import { toDegrees } from '../../math/scalars.js';
import { cosSin } from '../../mesh/parameters.js';
import { optionalBrush, SolidColorBrush } from '../../paint/brushes/brush.js';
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
import type { View } from '../../scene/visuals.js';
import { fillMaterial } from '../materials/material-helper.js';
import { finite, REBUILDS, size } from '../visuals/value-types.js';
import {
  AnchoredVisual3D,
  anchorOf,
  labelProperties,
  renderText,
  TextGroup,
  TextItem,
  textItems,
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

interface Billboard extends Placement {
  readonly model: GeometryModel3D;
}

/** The matrix that shrinks a quad to a point, where it cannot be seen. */
const collapsedTo = (position: Point3D): Matrix3D =>
  Matrix3D.identity.scale([0, 0, 0]).translate(position.toVector3D());

function createBillboard(placement: Placement, material: Material | null, geometry = SQUARE): Billboard {
  const transform = new MatrixTransform3D(collapsedTo(placement.position));
  return { ...placement, model: new GeometryModel3D({ geometry, material, transform }) };
}

function quadMatrix(
  placement: Placement,
  toPixels: Matrix3D,
  fromPixels: Matrix3D,
  handedness: number,
): Matrix3D {
  const {
    position,
    anchor: [left, below],
    size: { width, height },
    offset = new Vector(),
    angle = 0,
    depthOffset,
    worldDepthOffset = 0,
  } = placement;
  const [cos, sin] = cosSin(angle);
  const [across, up] = [
    new Vector3D(cos, -sin, 0).multiply(width),
    new Vector3D(-sin, -cos, 0).multiply(height),
  ];
  const { x, y, z } = toPixels.transform(position).add(across.multiply(-left)).add(up.multiply(-below));
  const w = position.x * toPixels.m14 + position.y * toPixels.m24 + position.z * toPixels.m34 + toPixels.m44;
  const depth = z > 0 && z < 1 ? Math.max(z - depthOffset + worldDepthOffset / w, z / 100) : z;
  // On whole pixels, text stays crisp.
  const corner = new Point3D(Math.round(x + offset.x), Math.round(y + offset.y), depth);
  const origin = fromPixels.transform(corner);
  const sides = [across, up].map((side) => fromPixels.transform(corner.add(side)).subtract(origin));
  // Under a mirroring transform the normal is mirrored too, or the quad would show its back.
  const normal = Vector3D.crossProduct(sides[0], sides[1])
    .normalize()
    .multiply(handedness * sides[0].length);
  const elements = [...[...sides, normal].flatMap((row) => [...row.toArray(), 0]), ...origin.toArray(), 1];
  return elements.every(Number.isFinite) ? new Matrix3D(...elements) : collapsedTo(position);
}

function faceViewer(billboards: readonly Billboard[], { camera, toWorld, size: viewSize }: View): void {
  const toPixels = pixelsFromWorld(camera, viewSize)?.prepend(toWorld);
  const fromPixels = toPixels?.inverse;
  if (!toPixels || !fromPixels) return;
  const handedness = Math.sign(toWorld.determinant);
  for (const billboard of billboards) {
    const matrix = quadMatrix(billboard, toPixels, fromPixels, handedness);
    if (!matrix.equals(billboard.model.transformMatrix))
      (billboard.model.transform as MatrixTransform3D).matrix = matrix;
  }
}

/** A rectangle that faces the viewer and keeps its size in pixels. It is not fitted, picked or exported. */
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

  /** The rectangle's material, its size in pixels and its angle, or undefined if there is nothing to show. */
  protected look(): { material: Material | null; size: Size; angle?: number } | undefined {
    return { material: this.material, size: new Size(this.width, this.height) };
  }

  protected build(): GeometryModel3D | null {
    const { position, depthOffset } = this;
    const look = this.look();
    this.billboard =
      look && createBillboard({ ...look, position, depthOffset, anchor: anchorOf(this) }, look.material);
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
    ...labelProperties,
    heightFactor: property(size, 1),
    /** Unlit keeps the text's colours whatever the light. */
    materialType: property(materialType, 'Diffuse'),
  },
  REBUILDS,
) {
  protected override look(): { material: Material; size: Size; angle: number } | undefined {
    const text = renderText(this.text, this);
    if (!text) return undefined;
    const material = new MATERIALS[this.materialType](text.brush);
    return {
      material,
      size: new Size(text.size.width, text.size.height * this.heightFactor),
      angle: this.angle,
    };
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
    const items = this.renderItems(this.items, BillboardTextItem);
    const place = ({ position, depthOffset, worldDepthOffset }: BillboardTextItem) => ({
      position,
      depthOffset,
      worldDepthOffset,
    });
    const pins = (offset.length > 0 ? items : []).map(([item]) =>
      createBillboard(
        { ...place(item), ...pin, depthOffset: item.depthOffset - PIN_DEPTH },
        pinMaterial,
        PIN,
      ),
    );
    const texts = items.map(
      ([
        item,
        {
          brush,
          size: { width, height },
        },
      ]) =>
        createBillboard(
          {
            ...place(item),
            offset,
            anchor: anchorOf(item),
            size: new Size(width, height * this.heightFactor),
          },
          new MATERIALS[isOpaque ? 'Unlit' : 'Diffuse'](brush),
        ),
    );
    // The pins are drawn first, so that the texts blend over them.
    this.billboards = [...pins, ...texts];
    this.isPlaced = false;
    return new Model3DGroup(this.billboards.map(({ model }) => model));
  }
}
