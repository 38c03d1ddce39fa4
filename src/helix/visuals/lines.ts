import { Color, Rect3D } from '../../math/index.js';
import {
  collectionProperty,
  declareClass,
  Point3DCollection,
  type Property,
  property,
} from '../../properties/index.js';
import { type Geometry3D, GeometryModel3D } from '../../scene/index.js';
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
    /** Has no effect: lines are always drawn in front of a surface that they lie on. */
    depthOffset: property(finite, 0, { affects: 'nothing' }),
  },
  ABSTRACT,
) {
  protected unlitModel(geometry: Geometry3D, thickness: number): GeometryModel3D {
    return new GeometryModel3D(geometry, new UnlitMaterial(this.color, thickness));
  }
}

/** A line for each pair of points. */
export class LinesVisual3D extends declareClass(
  'LinesVisual3D',
  ScreenSpaceVisual3D,
  { points: collectionProperty(Point3DCollection), thickness: property(size, 1) },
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
  { points: collectionProperty(Point3DCollection), size: property(size, 1) },
  REBUILDS,
) {
  protected build(): GeometryModel3D {
    return this.unlitModel(new PointGeometry3D({ positions: this.points }), this.size);
  }
}

/** The edges of a box, as lines. */
export class BoundingBoxWireFrameVisual3D extends declareClass(
  'BoundingBoxWireFrameVisual3D',
  ScreenSpaceVisual3D,
  { boundingBox: property(Rect3D, Rect3D.empty), thickness: property(size, 1) },
  REBUILDS,
) {
  protected build(): GeometryModel3D {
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
    // With no indices, the positions would be taken in twos.
    if (lineIndices.length === 0) return null;
    return this.unlitModel(new LineGeometry3D({ positions: mesh.positions, lineIndices }), this.thickness);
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
