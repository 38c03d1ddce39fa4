import { Color, Point3D, type Point3DLike, Rect3D, Vector3D, type Vector3DLike } from '../../math/index.js';
import { Basis, revolutionAxes } from '../../mesh/axes.js';
import { boolean, declareClass, type Property, property } from '../../properties/index.js';
import { type MeshGeometry3D, Model3DGroup } from '../../scene/index.js';
import { MeshBuilder } from '../builder/mesh-builder.js';
import { polygonFor, rounded, type Scale, type Simplifier, TOLERANCE } from './levels-of-detail.js';
import { filledWith, type Instancing, MeshElement3D } from './mesh-element.js';
import { ProceduralVisual3D } from './procedural-visual.js';
import { CubeVisual3D } from './solids.js';
import { divisions, finite, point, REBUILDS, size, vector } from './value-types.js';

const betweenPoints = () => ({
  point1: property(point, [0, 0, 0]),
  point2: property(point, [0, 0, 10]),
  diameter: property(size, 1),
  thetaDiv: property(divisions(2), 36),
});

/** A unit shape along Z that is scaled across its axis, and made to reach from `origin` to the end of `axis`. */
function alongAxis(
  type: Instancing['type'],
  properties: object,
  origin: Point3D,
  axis: Vector3D,
  scale: number,
  simplifier: Simplifier,
): Instancing | undefined {
  if (scale === 0 || axis.length === 0) return undefined;
  // The axes of revolution about Z have their X along +Y, and their Y along -X.
  const { x, y, z } = revolutionAxes(origin, axis);
  return {
    type,
    properties,
    simplifier,
    placement: new Basis(origin, y.negate(), x, z).toMatrix(scale, scale, axis.length),
  };
}

/** The share of the tolerance that is spent on rounding a shape's proportions. */
const ROUNDING = TOLERANCE / 4;

/**
 * Simplifies a surface of revolution that reaches `radius` from the Z axis, between two values of z. `resized` gives
 * its rounded properties, with the radii multiplied by `growth`.
 */
function revolutionSimplifier(
  thetaDiv: number,
  [radius, bottom, top]: readonly number[],
  resized: (growth: number, scale: Scale) => object,
): Simplifier {
  return {
    bounds: () => new Rect3D(-radius, -radius, bottom, 2 * radius, 2 * radius, top - bottom),
    at(scale) {
      const { sides, growth } = polygonFor(thetaDiv, radius * scale.across, TOLERANCE - ROUNDING);
      return sides < thetaDiv ? { thetaDiv: sides, ...resized(growth, scale) } : undefined;
    },
  };
}

/** A cylinder between two points, hollow if it has an inner diameter. */
export class PipeVisual3D extends declareClass(
  'PipeVisual3D',
  MeshElement3D,
  { ...betweenPoints(), innerDiameter: property(size, 0) },
  REBUILDS,
) {
  protected tessellate(): MeshGeometry3D | null {
    const { point1, point2, innerDiameter, diameter, thetaDiv } = this;
    if (diameter + innerDiameter === 0) return null;
    return new MeshBuilder(false, true).addPipe(point1, point2, innerDiameter, diameter, thetaDiv).toMesh();
  }

  /** @internal */
  protected override estimateTriangles(): number {
    return 8 * this.thetaDiv;
  }

  /** @internal */
  protected override instancing(): Instancing | undefined {
    const { point1, diameter, thetaDiv } = this;
    const properties = { point2: [0, 0, 1], innerDiameter: this.innerDiameter / diameter, thetaDiv };
    const inner = properties.innerDiameter;
    const simplifier = revolutionSimplifier(
      thetaDiv,
      [Math.max(inner, 1) / 2, 0, 1],
      (growth, { across }) => ({
        diameter: growth,
        innerDiameter: growth * (inner < 1 ? rounded(inner, across / 2, ROUNDING) : inner),
      }),
    );
    return alongAxis(PipeVisual3D, properties, point1, this.point2.subtract(point1), diameter, simplifier);
  }
}

/** An arrow from the first point to the second. */
export class ArrowVisual3D extends declareClass(
  'ArrowVisual3D',
  MeshElement3D,
  {
    ...betweenPoints(),
    /** In diameters. */
    headLength: property(size, 3),
    /** Another name for `point1`. */
    origin: property(point, [0, 0, 0]),
    /** The vector from `point1` to `point2`. Setting it moves `point2`. */
    direction: property(vector, [0, 0, 10]),
  },
  REBUILDS,
) {
  override get origin(): Point3D {
    return this.point1;
  }

  override set origin(origin: Point3DLike) {
    this.point1 = origin;
  }

  override get direction(): Vector3D {
    return this.point2.subtract(this.point1);
  }

  override set direction(direction: Vector3DLike) {
    this.point2 = this.point1.add(direction);
  }

  /** @internal */
  override assign(changed: Property, value: unknown): void {
    // XAML and constructors pass by the accessors above. The two derived properties must not be stored.
    if (changed.name === 'origin' && value instanceof Point3D) this.origin = value;
    else if (changed.name === 'direction' && value instanceof Vector3D) this.direction = value;
    else super.assign(changed, value);
  }

  protected tessellate(): MeshGeometry3D | null {
    const { point1, point2, diameter, headLength, thetaDiv } = this;
    return diameter > 0
      ? new MeshBuilder().addArrow(point1, point2, diameter, headLength, thetaDiv).toMesh()
      : null;
  }

  /** @internal */
  protected override estimateTriangles(): number {
    return 8 * this.thetaDiv;
  }

  /** @internal */
  protected override instancing(): Instancing | undefined {
    const { direction, diameter, thetaDiv } = this;
    const properties = {
      point2: [0, 0, 1],
      headLength: (this.headLength * diameter) / direction.length,
      thetaDiv,
    };
    const head = properties.headLength;
    const simplifier = revolutionSimplifier(thetaDiv, [1, Math.min(0, 1 - head), 1], (growth, { along }) => ({
      diameter: growth,
      headLength: rounded(head, along, ROUNDING, Math.ceil) / growth,
    }));
    return alongAxis(ArrowVisual3D, properties, this.point1, direction, diameter, simplifier);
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
    thetaDiv: property(divisions(2), 35),
  },
  REBUILDS,
) {
  protected tessellate(): MeshGeometry3D | null {
    const { origin, normal, baseRadius, topRadius, height, baseCap, topCap, thetaDiv } = this;
    if (baseRadius + topRadius === 0) return null;
    return new MeshBuilder(false, true)
      .addCone(origin, normal, baseRadius, topRadius, height, baseCap, topCap, thetaDiv)
      .toMesh();
  }

  /** @internal */
  protected override estimateTriangles(): number {
    return 6 * this.thetaDiv;
  }

  /** @internal */
  protected override instancing(): Instancing | undefined {
    const { normal, height, baseRadius, topRadius, baseCap, topCap, thetaDiv } = this;
    const scale = Math.max(baseRadius, topRadius);
    const properties = {
      height: Math.sign(height),
      baseRadius: baseRadius / scale,
      topRadius: topRadius / scale,
      baseCap,
      topCap,
      thetaDiv,
    };
    const extent = [1, Math.min(properties.height, 0), Math.max(properties.height, 0)];
    const simplifier = revolutionSimplifier(thetaDiv, extent, (growth, { across }) => ({
      baseRadius: growth * rounded(properties.baseRadius, across, ROUNDING),
      topRadius: growth * rounded(properties.topRadius, across, ROUNDING),
    }));
    return alongAxis(
      TruncatedConeVisual3D,
      properties,
      this.origin,
      normal.multiply(Math.abs(height) / (normal.length || 1)),
      scale,
      simplifier,
    );
  }
}

/** The edges of a box, as rods. */
export class BoundingBoxVisual3D extends declareClass(
  'BoundingBoxVisual3D',
  MeshElement3D,
  { ...filledWith('Yellow'), boundingBox: property(Rect3D, Rect3D.empty), diameter: property(size, 0.1) },
  REBUILDS,
) {
  protected tessellate(): MeshGeometry3D | null {
    return new MeshBuilder(false, false).addBoundingBox(this.boundingBox, this.diameter).toMesh();
  }
}

/** The models of some shapes, as one group. */
export function groupOf(shapes: readonly MeshElement3D[]): Model3DGroup {
  return new Model3DGroup(shapes.flatMap((shape) => shape.visual3DModel ?? []));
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
    return groupOf([
      new ArrowVisual3D({ point2: [length, 0, 0], diameter, fill: this.xAxisColor }),
      new ArrowVisual3D({ point2: [0, length, 0], diameter, fill: this.yAxisColor }),
      new ArrowVisual3D({ point2: [0, 0, length], diameter, fill: this.zAxisColor }),
      new CubeVisual3D({ sideLength: diameter, fill: 'Black' }),
    ]);
  }
}
