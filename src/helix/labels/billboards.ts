import { Matrix3D, Point3D, Size, Vector3D } from '../../math/index.js';
import { declareClass, enumeration, property } from '../../properties/index.js';
import { viewportMatrix } from '../../scene/hit-testing/camera-rays.js';
import {
  type Camera,
  DiffuseMaterial,
  EmissiveMaterial,
  GeometryModel3D,
  type Material,
  MatrixCamera,
  MatrixTransform3D,
  OrthographicCamera,
} from '../../scene/index.js';
import { optionalMaterial, UnlitMaterial } from '../../scene/materials.js';
import type { View } from '../../scene/visuals.js';
import { MeshBuilder } from '../builder/mesh-builder.js';
import { cosSin } from '../../mesh/parameters.js';
import { fillMaterial } from '../materials/material-helper.js';
import { finite, REBUILDS, size } from '../visuals/value-types.js';
import { AnchoredVisual3D, labelProperties, letteringOf } from './label.js';

const UNIT_SQUARE = new MeshBuilder()
  .addGrid({ center: [0.5, 0.5, 0] })
  .toMesh()
  .freeze();

/** An orthographic camera with no far plane has no depth to undo, so it is given this much. */
const ORTHOGRAPHIC_DEPTH = 1000;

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

interface Card {
  readonly material: Material | null;
  readonly size: Size;
  readonly angle: number;
}

/** A card that faces the viewer and keeps its size in pixels. It is not fitted, picked or exported. */
export class BillboardVisual3D extends declareClass(
  'BillboardVisual3D',
  AnchoredVisual3D,
  {
    width: property(size, 10),
    height: property(size, 10),
    material: property(optionalMaterial, fillMaterial('Red').freeze()),
    /** Brings it forward, as a share of the depth between the camera's planes. */
    depthOffset: property(finite, 0),
  },
  REBUILDS,
) {
  private card: Card | undefined = undefined;

  override get isScenery(): boolean {
    return true;
  }

  override followView({ camera, toWorld, size: viewSize }: View): void {
    const model = this.visual3DModel;
    const toPixels = pixelsFromWorld(camera, viewSize)?.prepend(toWorld);
    const fromPixels = toPixels?.inverse;
    if (!model || !this.card || !toPixels || !fromPixels) return;
    const { width, height } = this.card.size;
    const [cos, sin] = cosSin(this.card.angle);
    const [left, below] = this.anchor;
    const [across, up] = [
      new Vector3D(cos, -sin, 0).multiply(width),
      new Vector3D(-sin, -cos, 0).multiply(height),
    ];
    const { x, y, z } = toPixels
      .transform(this.position)
      .add(across.multiply(-left))
      .add(up.multiply(-below));
    // On whole pixels, text stays crisp.
    const corner = new Point3D(
      Math.round(x),
      Math.round(y),
      z > 0 && z < 1 ? Math.max(z - this.depthOffset, z / 100) : z,
    );
    const origin = fromPixels.transform(corner);
    const sides = [across, up].map((side) => fromPixels.transform(corner.add(side)).subtract(origin));
    // Under a mirror, the normal is mirrored back, or the card would show its back.
    const normal = Vector3D.crossProduct(sides[0], sides[1])
      .normalize()
      .multiply(Math.sign(toWorld.determinant) * sides[0].length);
    const elements = [...[...sides, normal].flatMap((row) => [...row.toArray(), 0]), ...origin.toArray(), 1];
    const matrix = elements.every(Number.isFinite) ? new Matrix3D(...elements) : this.unseen;
    if (!matrix.equals(model.transformMatrix)) model.transform = new MatrixTransform3D(matrix);
  }

  protected makeCard(): Card | undefined {
    return { material: this.material, size: new Size(this.width, this.height), angle: 0 };
  }

  protected build(): GeometryModel3D | null {
    this.card = this.makeCard();
    if (!this.card) return null;
    const { material } = this.card;
    return new GeometryModel3D({
      geometry: UNIT_SQUARE,
      material,
      transform: new MatrixTransform3D(this.unseen),
    });
  }

  /** Shrinks the card to its position. */
  private get unseen(): Matrix3D {
    return Matrix3D.identity.scale([0, 0, 0]).translate(this.position.toVector3D());
  }
}

const MATERIALS = { Diffuse: DiffuseMaterial, Emissive: EmissiveMaterial, Unlit: UnlitMaterial };

/** Text that faces the viewer and keeps its size in pixels. */
export class BillboardTextVisual3D extends declareClass(
  'BillboardTextVisual3D',
  BillboardVisual3D,
  {
    ...labelProperties,
    heightFactor: property(size, 1),
    /** Unlit keeps its colours whatever the light. */
    materialType: property(enumeration('MaterialType', ['Diffuse', 'Emissive', 'Unlit']), 'Diffuse'),
  },
  REBUILDS,
) {
  protected override makeCard(): Card | undefined {
    const lettering = letteringOf(this);
    if (!lettering) return undefined;
    const { width, height } = lettering.size;
    const material = new MATERIALS[this.materialType](lettering.brush);
    return { material, size: new Size(width, height * this.heightFactor), angle: this.angle };
  }
}
