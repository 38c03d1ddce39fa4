import { Color, Matrix3D, Rect3D } from '../../math/index.js';
import {
  boolean,
  collectionProperty,
  declareClass,
  Point3DCollection,
  type Property,
  property,
} from '../../properties/index.js';
import {
  type Geometry3D,
  GeometryModel3D,
  MatrixTransform3D,
  OrthographicCamera,
} from '../../scene/index.js';
import type { View } from '../../scene/visuals.js';
import { LineGeometry3D, PointGeometry3D } from '../../scene/lines.js';
import { UnlitMaterial } from '../../scene/materials.js';
import { findEdges } from '../../mesh/normal-tools.js';
import { DEFAULT_CREASE_ANGLE } from '../../mesh/profile.js';
import { edgesOfBox } from '../geometry/extensions.js';
import { ProceduralVisual3D } from './procedural-visual.js';
import { optionalMesh } from './mesh-element.js';
import { ABSTRACT, finite, REBUILDS, size } from './value-types.js';

/** Lines or points that keep their width in pixels, whatever the distance and the light. */
export abstract class ScreenSpaceVisual3D extends declareClass(
  'ScreenSpaceVisual3D',
  ProceduralVisual3D,
  {
    color: property(Color, 'Black'),
    points: collectionProperty(Point3DCollection),
    /** Moves the lines or points towards the camera, in the units of the depth buffer. A typical value is 0.001. */
    depthOffset: property(finite, 0),
    /** Has no effect, because the width is kept in every picture. */
    isRendering: property(boolean, true, { affects: 'nothing' }),
  },
  ABSTRACT,
) {
  /** The bounds without the depth offset, which depends on the camera. */
  override get contentBounds(): Rect3D {
    return this.visual3DModel?.untransformedBounds ?? Rect3D.empty;
  }

  override followView({ camera, toWorld }: View): void {
    const model = this.depthOffset !== 0 && this.visual3DModel;
    if (!model) return;
    // An orthographic camera with no far plane has no depth, so Helix gives it a far plane.
    const projection =
      camera instanceof OrthographicCamera && camera.farPlaneDistance === Infinity
        ? camera.projectionBetween(1, camera.nearPlaneDistance, 1e5 * camera.nearPlaneDistance)
        : camera.getProjectionMatrix(1);
    const toClip = camera.getViewMatrix()?.prepend(toWorld).append(projection);
    const fromClip = toClip?.inverse;
    if (!toClip || !fromClip) return;
    const { elements } = this.offsetDepth(toClip).append(fromClip);
    const matrix = Matrix3D.from(elements.map((element) => element / elements[15]));
    if (!matrix.equals(model.transformMatrix)) model.transform = new MatrixTransform3D(matrix);
  }

  /** Applies the depth offset to a matrix that leads to clip space. Helix offsets a line before dividing by w. */
  protected offsetDepth(toClip: Matrix3D): Matrix3D {
    return Matrix3D.from(
      toClip.elements.map((element, i) => (i === 14 ? element - this.depthOffset : element)),
    );
  }

  /**
   * Makes the unlit model. The depth bias grows with thickness, but Helix's lines have none, so by default it is scaled
   * down to the bias of a line one unit thick.
   */
  protected unlitModel(
    geometry: Geometry3D,
    thickness: number,
    depthBias = 1 / Math.max(thickness, 1),
  ): GeometryModel3D {
    return new GeometryModel3D(geometry, new UnlitMaterial({ brush: this.color, thickness, depthBias }));
  }
}

/** A line for each pair of points. */
export class LinesVisual3D extends declareClass(
  'LinesVisual3D',
  ScreenSpaceVisual3D,
  { thickness: property(size, 1) },
  REBUILDS,
) {
  protected build(): GeometryModel3D {
    return this.unlitModel(new LineGeometry3D({ positions: this.points }), this.thickness);
  }
}

/** A square at each point. */
export class PointsVisual3D extends declareClass(
  'PointsVisual3D',
  ScreenSpaceVisual3D,
  { size: property(size, 1) },
  REBUILDS,
) {
  protected build(): GeometryModel3D {
    return this.unlitModel(new PointGeometry3D({ positions: this.points }), this.size);
  }

  /** Helix offsets a point after dividing by w. */
  protected override offsetDepth(toClip: Matrix3D): Matrix3D {
    return toClip.translate([0, 0, -this.depthOffset]);
  }
}

/** The edges of a box, as lines. */
export class BoundingBoxWireFrameVisual3D extends declareClass(
  'BoundingBoxWireFrameVisual3D',
  LinesVisual3D,
  { boundingBox: property(Rect3D, Rect3D.empty) },
  REBUILDS,
) {
  protected override build(): GeometryModel3D {
    return this.unlitModel(
      new LineGeometry3D({ positions: edgesOfBox(this.boundingBox).flat() }),
      this.thickness,
    );
  }
}

/** Every edge of a mesh's triangles, once. */
export class WireframeVisual3D extends declareClass(
  'WireframeVisual3D',
  ScreenSpaceVisual3D,
  { mesh: property(optionalMesh, null), thickness: property(size, 1) },
  REBUILDS,
) {
  declare private lineIndices?: Uint32Array;

  protected override keepsGeometry({ name }: Property): boolean {
    return name === 'color' || name === 'thickness';
  }

  protected override discard(): void {
    this.lineIndices = undefined;
    super.discard();
  }

  protected build(creaseAngle?: number): GeometryModel3D | null {
    const { mesh } = this;
    if (!mesh) return null;
    const lineIndices = (this.lineIndices ??= findEdges(this.rebuildOnChange(mesh), creaseAngle));
    // A geometry with no indices would join its positions in pairs.
    if (lineIndices.length === 0) return null;
    return this.unlitModel(new LineGeometry3D({ positions: mesh.positions, lineIndices }), this.thickness, 1);
  }
}

/** A mesh's open edges, and those where its surface turns by more than `creaseAngle` degrees. */
export class EdgesVisual3D extends declareClass(
  'EdgesVisual3D',
  WireframeVisual3D,
  { creaseAngle: property(size, DEFAULT_CREASE_ANGLE) },
  REBUILDS,
) {
  protected override build(): GeometryModel3D | null {
    return super.build(this.creaseAngle);
  }
}
