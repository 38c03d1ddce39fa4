import { Point3D, Vector3D } from '../../math/index.js';
import { anyPerpendicular, Axes, Basis } from '../../mesh/axes.js';
import { MeshData } from '../../mesh/mesh-data.js';
import { between, checkDivisions, cosSin } from '../../mesh/parameters.js';
import { declareClass, int32, property } from '../../properties/index.js';
import type { MeshGeometry3D } from '../../scene/index.js';
import { restricted } from '../../ui/core/layout-values.js';
import { addFace, addRectangularMesh, addTriangleStrip } from '../builder/primitives.js';
import { filledWith, type Instancing, MeshElement3D } from './mesh-element.js';
import { divisions, finite, point, REBUILDS, size, vector } from './value-types.js';

const flat = (side: number) => ({
  length: property(size, side),
  width: property(size, side),
  normal: property(vector, [0, 0, 1]),
  lengthDirection: property(vector, [1, 0, 0]),
});

/** A flat rectangle around `origin`. */
export class RectangleVisual3D extends declareClass(
  'RectangleVisual3D',
  MeshElement3D,
  {
    ...flat(10),
    origin: property(point, [0, 0, 0]),
    /** Vertices along each side; fewer than two count as two. */
    divLength: property(int32, 10),
    divWidth: property(int32, 10),
  },
  REBUILDS,
) {
  private get vertexCounts(): [rows: number, columns: number] {
    return [Math.max(this.divLength, 2), Math.max(this.divWidth, 2)];
  }

  private get planeAxes(): Axes {
    return new Axes({ origin: this.origin, axis: this.normal, xAxis: this.lengthDirection });
  }

  protected tessellate(): MeshGeometry3D | null {
    const { length, width, planeAxes } = this;
    const [rows, columns] = this.vertexCounts;
    if (length * width === 0) return null;
    checkDivisions({ divLength: [rows, 2], divWidth: [columns, 2] });
    const points = Array.from({ length: rows * columns }, (_, i) => {
      const [along, across] = [Math.floor(i / columns) / (rows - 1), (i % columns) / (columns - 1)];
      return Point3D.from(planeAxes.point((along - 0.5) * length, (across - 0.5) * width, 0));
    });
    const data = new MeshData(false, true);
    addRectangularMesh(data, points, columns);
    return data.toMesh();
  }

  /** @internal */
  protected override estimateTriangles(): number {
    const [rows, columns] = this.vertexCounts;
    return 2 * (rows - 1) * (columns - 1);
  }

  /** @internal */
  protected override instancing(): Instancing | undefined {
    const { length, width, divLength, divWidth } = this;
    if (length * width === 0) return undefined;
    const properties = { length: 1, width: 1, divLength, divWidth };
    return { type: RectangleVisual3D, properties, placement: this.planeAxes.toMatrix(length, width) };
  }
}

/** A quad whose corners run counter-clockwise from a texture's bottom left. */
export function quadMesh(corners: readonly Point3D[], isMirrored = false): MeshGeometry3D {
  const [left, right] = isMirrored ? [1, 0] : [0, 1];
  const data = new MeshData(false, true);
  addFace(data, corners, [left, 1, right, 1, right, 0, left, 0]);
  return data.toMesh();
}

/** Four corners, counter-clockwise from a texture's bottom left. */
export class QuadVisual3D extends declareClass(
  'QuadVisual3D',
  MeshElement3D,
  {
    point1: property(point, [0, 0, 0]),
    point2: property(point, [1, 0, 0]),
    point3: property(point, [1, 1, 0]),
    point4: property(point, [0, 1, 0]),
  },
  REBUILDS,
) {
  protected tessellate(): MeshGeometry3D | null {
    return quadMesh([this.point1, this.point2, this.point3, this.point4]);
  }
}

/** Part of a flat ring. Angles are in degrees, and `upVector` is at 90. */
export class PieSliceVisual3D extends declareClass(
  'PieSliceVisual3D',
  MeshElement3D,
  {
    center: property(point, [0, 0, 0]),
    normal: property(vector, [0, 0, 1]),
    upVector: property(vector, [0, 1, 0]),
    innerRadius: property(size, 0.5),
    outerRadius: property(size, 1),
    startAngle: property(finite, 0),
    endAngle: property(finite, 90),
    /** Vertices along the arc. */
    thetaDiv: property(divisions(2), 20),
  },
  REBUILDS,
) {
  protected tessellate(): MeshGeometry3D | null {
    const { center, normal, upVector, startAngle, endAngle, thetaDiv } = this;
    if (startAngle === endAngle) return null;
    checkDivisions({ thetaDiv: [thetaDiv, 2] });
    const basis = new Basis(center, Vector3D.crossProduct(upVector, normal), upVector, normal);
    const positions = Array.from({ length: 2 * thetaDiv }, (_, i) => {
      const [cos, sin] = cosSin(between([startAngle, endAngle], (i >> 1) / (thetaDiv - 1)));
      const radius = i % 2 ? this.outerRadius : this.innerRadius;
      return Point3D.from(basis.point(radius * cos, radius * sin, 0));
    });
    const data = new MeshData(false, false);
    addTriangleStrip(data, { positions });
    return data.toMesh();
  }

  /** @internal */
  protected override estimateTriangles(): number {
    return 2 * this.thetaDiv;
  }
}

/** A floor of flat strips. Those at multiples of the major distance are twice as thick. */
export class GridLinesVisual3D extends declareClass(
  'GridLinesVisual3D',
  MeshElement3D,
  {
    ...flat(200),
    center: property(point, [0, 0, 0]),
    minorDistance: property(
      restricted(finite, (distance) => distance > 0, 'a distance above 0'),
      2.5,
    ),
    majorDistance: property(size, 10),
    thickness: property(size, 0.08),
    ...filledWith('Gray'),
  },
  REBUILDS,
) {
  protected tessellate(): MeshGeometry3D | null {
    const { center, normal, lengthDirection, length, width } = this;
    checkDivisions({ 'the lines': [this.estimateTriangles() / 2, 0] });
    const xAxis =
      Vector3D.dotProduct(normal, lengthDirection) === 0 ? lengthDirection : anyPerpendicular(normal);
    const axes = new Axes({ origin: center, axis: normal, xAxis });
    const data = new MeshData(true, false);
    const addLine = (...corners: [x: number, y: number][]): void => {
      const [a, b, c, d] = corners.map(([x, y]) =>
        data.addVertex(axes.point(x, y, 0), normal.toArray(), 0, 0),
      );
      data.addQuad(a, b, c, d);
    };
    const [endX, endY] = [length / 2, width / 2];
    for (const [low, high] of this.stripsAcross(width))
      addLine([-endX, low], [endX, low], [endX, high], [-endX, high]);
    for (const [low, high] of this.stripsAcross(length))
      addLine([high, -endY], [high, endY], [low, endY], [low, -endY]);
    return data.toMesh();
  }

  /** @internal */
  protected override estimateTriangles(): number {
    return 2 * (this.lineCountAcross(this.length) + this.lineCountAcross(this.width));
  }

  private lineCountAcross(side: number): number {
    return Math.floor(side / this.minorDistance + 0.1) + 1;
  }

  /** The two edges of each line across a side. The distances add up as in Helix, so the same lines are major. */
  private *stripsAcross(side: number): Generator<[low: number, high: number]> {
    const { minorDistance, majorDistance, thickness } = this;
    for (let left = this.lineCountAcross(side), at = -side / 2; left > 0; left--, at += minorDistance) {
      const isMajor = Math.abs(at - majorDistance * (Math.trunc(at / majorDistance) | 0)) < 1e-3;
      const half = isMajor ? thickness : thickness / 2;
      yield [at - half, at + half];
    }
  }
}
