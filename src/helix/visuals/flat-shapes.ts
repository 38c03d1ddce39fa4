import { optionalBrush, SolidColorBrush } from '../../paint/brushes/brush.js';
import { type Point3D, Vector3D } from '../../math/index.js';
import { declareClass, int32, property } from '../../properties/index.js';
import { MeshGeometry3D } from '../../scene/index.js';
import { restricted } from '../../ui/core/layout-values.js';
import { MeshData } from '../../mesh/mesh-data.js';
import { MeshElement3D } from './mesh-element.js';
import { NO_SHAPE, placed, type Shape, sharedShape } from './shape.js';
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
  protected plan(): Shape {
    const { origin, normal: axis, length, width } = this;
    if (length === 0 || width === 0) return NO_SHAPE;
    const [columns, rows] = [this.divWidth, this.divLength].map((count) => Math.max(count - 1, 1));
    const xAxis = Vector3D.crossProduct(axis, this.lengthDirection);
    return sharedShape(
      'addGrid',
      { columns, rows },
      2 * columns * rows,
      placed({ origin, axis, xAxis }, [width, length, 1]),
    );
  }
}

/** Counter-clockwise from a texture's bottom left. */
export function quadMesh(corners: readonly Point3D[], isMirrored = false): MeshGeometry3D {
  const [left, right] = isMirrored ? [1, 0] : [0, 1];
  return new MeshGeometry3D({
    positions: corners.flatMap((corner) => corner.toArray()),
    textureCoordinates: [left, 1, right, 1, right, 0, left, 0],
    triangleIndices: [0, 1, 2, 2, 3, 0],
  });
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
  protected plan(): Shape {
    return { triangles: 2, build: () => quadMesh([this.point1, this.point2, this.point3, this.point4]) };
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
  protected plan(): Shape {
    const { center: origin, normal: axis, thetaDiv } = this;
    const profile = [this.outerRadius, this.innerRadius].map((radius) => [radius, 0] as const);
    const options = { profile, angles: [this.startAngle, this.endAngle], slices: thetaDiv - 1 } as const;
    const xAxis = Vector3D.crossProduct(this.upVector, axis);
    return sharedShape('addLathe', options, 2 * thetaDiv, placed({ origin, axis, xAxis }, [1, 1, 1]));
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
    fill: property(optionalBrush, new SolidColorBrush('Gray').freeze()),
  },
  REBUILDS,
) {
  protected plan(): Shape {
    const { length, width, minorDistance, majorDistance, thickness } = this;
    const sides = [length, width];
    const counts = sides.map((side) => Math.floor(side / minorDistance + 0.1) + 1);
    const build = (): MeshGeometry3D => {
      const data = new MeshData();
      for (const axis of [0, 1]) {
        for (let line = 0; line < counts[axis]; line++) {
          const at = line * minorDistance - sides[axis] / 2;
          const isMajor =
            Math.abs(at - majorDistance * Math.round(at / majorDistance)) < minorDistance / 1000;
          data.addGrid(1, 1, (column, row) => {
            const position = [(column - 0.5) * length, (row - 0.5) * width, 0];
            position[axis] = at + ([column, row][axis] - 0.5) * (isMajor ? 2 : 1) * thickness;
            data.addVertex(position, [0, 0, 1], column, 1 - row);
          });
        }
      }
      return data.toMesh();
    };
    const placement = placed(
      { origin: this.center, axis: this.normal, xAxis: this.lengthDirection },
      [1, 1, 1],
    );
    return { triangles: 2 * (counts[0] + counts[1]), placement, build };
  }
}
