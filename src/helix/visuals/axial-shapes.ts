import { optionalBrush, SolidColorBrush } from '../../paint/brushes/brush.js';
import { Color, Rect3D, type Point3D } from '../../math/index.js';
import { boolean, declareClass, property } from '../../properties/index.js';
import { Model3DGroup } from '../../scene/index.js';
import { MeshBuilder } from '../mesh-builder.js';
import { ProceduralVisual3D } from './procedural-visual.js';
import { MeshElement3D } from './mesh-element.js';
import { NO_SHAPE, placed, type Shape, sharedShape } from './shape.js';
import { CubeVisual3D } from './solids.js';
import { divisions, finite, point, REBUILDS, size, vector } from './value-types.js';

const rod = () => ({
  point1: property(point, [0, 0, 0]),
  point2: property(point, [0, 0, 10]),
  diameter: property(size, 1),
  thetaDiv: property(divisions(3), 36),
});

/** A cylinder between two points, hollow if it has an inner diameter. */
export class PipeVisual3D extends declareClass(
  'PipeVisual3D',
  MeshElement3D,
  { ...rod(), innerDiameter: property(size, 0) },
  REBUILDS,
) {
  protected plan(): Shape {
    const { point1: origin, diameter, thetaDiv: slices } = this;
    const axis = this.point2.subtract(origin);
    if (diameter === 0 || axis.length === 0) return NO_SHAPE;
    const placement = placed({ origin, axis }, [diameter / 2, diameter / 2, axis.length]);
    return sharedShape(
      'addPipe',
      { innerRadius: this.innerDiameter / diameter, slices },
      8 * slices,
      placement,
    );
  }
}

/** An arrow from the first point to the second. */
export class ArrowVisual3D extends declareClass(
  'ArrowVisual3D',
  MeshElement3D,
  {
    ...rod(),
    /** In diameters. */
    headLength: property(size, 3),
  },
  REBUILDS,
) {
  protected plan(): Shape {
    const { point1: origin, diameter, thetaDiv: slices } = this;
    const axis = this.point2.subtract(origin);
    if (diameter === 0 || axis.length === 0) return NO_SHAPE;
    const placement = placed({ origin, axis }, [diameter, diameter, axis.length]);
    const headLength = Math.min((this.headLength * diameter) / axis.length, 1);
    return sharedShape('addArrow', { radius: 0.5, headLength, slices }, 8 * slices, placement);
  }
}

/** A cone, a cylinder or anything between, standing on `origin`. */
export class TruncatedConeVisual3D extends declareClass(
  'TruncatedConeVisual3D',
  MeshElement3D,
  {
    origin: property(point, [0, 0, 0]),
    normal: property(vector, [0, 0, 1]),
    height: property(finite, 2),
    baseRadius: property(size, 1),
    topRadius: property(size, 0),
    baseCap: property(boolean, true),
    topCap: property(boolean, true),
    thetaDiv: property(divisions(3), 36),
  },
  REBUILDS,
) {
  protected plan(): Shape {
    const { origin, normal: axis, height, baseRadius, topRadius, baseCap, topCap, thetaDiv: slices } = this;
    const scale = Math.max(baseRadius, topRadius);
    if (scale === 0 || height === 0) return NO_SHAPE;
    const options = { radius: baseRadius / scale, topRadius: topRadius / scale, baseCap, topCap, slices };
    return sharedShape('addCone', options, 6 * slices, placed({ origin, axis }, [scale, scale, height]));
  }
}

/** The ends of a box's twelve edges: corners that differ along one axis only. */
export function edgesOfBox(box: Rect3D): Point3D[][] {
  if (box.isEmpty) return [];
  const { corners } = box;
  return corners.flatMap((corner, i) =>
    [1, 2, 4].flatMap((bit) => (i & bit ? [] : [[corner, corners[i | bit]]])),
  );
}

/** The edges of a box, as rods. */
export class BoundingBoxVisual3D extends declareClass(
  'BoundingBoxVisual3D',
  MeshElement3D,
  {
    boundingBox: property(Rect3D, Rect3D.empty),
    diameter: property(size, 0.1),
    fill: property(optionalBrush, new SolidColorBrush('Yellow').freeze()),
  },
  REBUILDS,
) {
  protected plan(): Shape {
    const build = () => {
      const builder = new MeshBuilder();
      for (const [from, to] of edgesOfBox(this.boundingBox))
        builder.addCylinder({ from, to, radius: this.diameter / 2, slices: 10 });
      return builder.toMesh();
    };
    return { triangles: 12 * 40, build };
  }
}

/** Three arrows, along X, Y and Z. */
export class CoordinateSystemVisual3D extends declareClass(
  'CoordinateSystemVisual3D',
  ProceduralVisual3D,
  {
    arrowLengths: property(size, 1),
    xAxisColor: property(Color, '#964B4B'),
    yAxisColor: property(Color, '#4B964B'),
    zAxisColor: property(Color, '#4B4B96'),
  },
  REBUILDS,
) {
  protected build(): Model3DGroup {
    const { arrowLengths: length } = this;
    const diameter = length / 10;
    const parts = [
      new ArrowVisual3D({ point2: [length, 0, 0], diameter, fill: this.xAxisColor }),
      new ArrowVisual3D({ point2: [0, length, 0], diameter, fill: this.yAxisColor }),
      new ArrowVisual3D({ point2: [0, 0, length], diameter, fill: this.zAxisColor }),
      new CubeVisual3D({ sideLength: diameter, fill: 'Black' }),
    ];
    return new Model3DGroup(parts.flatMap((part) => part.visual3DModel ?? []));
  }
}
