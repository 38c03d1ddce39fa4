import {
  Matrix3D,
  Point,
  Point3D,
  type Point3DLike,
  type PointLike,
  Rect3D,
  Vector3D,
} from '../../math/index.js';
import { toRadians } from '../../math/scalars.js';
import { anyPerpendicular } from '../../mesh/axes.js';
import { MeshData } from '../../mesh/mesh-data.js';
import { checkDivisions } from '../../mesh/parameters.js';
import {
  boolean,
  collectionProperty,
  declareClass,
  DoubleCollection,
  Point3DCollection,
  PointCollection,
  property,
} from '../../properties/index.js';
import type { MeshGeometry3D } from '../../scene/index.js';
import { addTube, circleOf } from '../builder/swept-shapes.js';
import { polygonFor, type Simplifier, TOLERANCE } from './levels-of-detail.js';
import { type Instancing, MeshElement3D } from './mesh-element.js';
import { ABSTRACT, divisions, finite, point, REBUILDS, size, vector } from './value-types.js';

/** A section swept along a path. A list that is shorter than the path repeats. */
export class ExtrudedVisual3D extends declareClass(
  'ExtrudedVisual3D',
  MeshElement3D,
  {
    path: collectionProperty(Point3DCollection),
    /** A section that runs clockwise has the front material outside. */
    section: collectionProperty(PointCollection),
    /** The section's X at the start of the path. */
    sectionXAxis: property(vector, [0, 0, 0]),
    isPathClosed: property(boolean, false),
    isSectionClosed: property(boolean, true),
    /** For each point of the path: twice the scale of the section. On a tube, these replace `diameter`. */
    diameters: collectionProperty(DoubleCollection),
    /** Helix 3's name for `diameters`. On a tube, these multiply half of `diameter`. */
    sectionScales: collectionProperty(DoubleCollection),
    /** For each point of the path: the section's rotation, in radians. */
    angles: collectionProperty(DoubleCollection),
    /** For each point of the path: the texture's u. Without these, the mesh has no texture coordinates. */
    textureCoordinates: collectionProperty(DoubleCollection),
  },
  REBUILDS,
) {
  protected tessellate(): MeshGeometry3D | null {
    return this.sweepSection([...this.section], false);
  }

  /** @internal */
  protected override estimateTriangles(): number {
    return 2 * this.section.count * this.path.count;
  }

  /** @internal */
  protected sweepSection(section: readonly Point[], hasCaps: boolean): MeshGeometry3D {
    const { diameters, sectionScales, angles, textureCoordinates, isPathClosed, isSectionClosed } = this;
    const path = [...this.path];
    const start = path.length > 1 ? path[1].subtract(path[0]) : new Vector3D();
    const wanted = this.sectionXAxis.length < 1e-6 ? new Vector3D(1, 0, 0) : this.sectionXAxis;
    const isParallel = start.length > 0 && Vector3D.crossProduct(start, wanted).lengthSquared < 1e-6;
    const data = new MeshData(false, textureCoordinates.count > 0);
    addTube(data, {
      path,
      section,
      angles: angles.numbers,
      values: textureCoordinates.numbers,
      diameters: (diameters.count ? diameters : sectionScales).numbers,
      xAxis: isParallel ? anyPerpendicular(start) : wanted,
      isPathClosed,
      isSectionClosed,
      frontCap: hasCaps,
      backCap: hasCaps,
    });
    return data.toMesh();
  }
}

/** A round tube along a path. */
export class TubeVisual3D extends declareClass(
  'TubeVisual3D',
  ExtrudedVisual3D,
  { diameter: property(size, 1), thetaDiv: property(divisions(2), 36), addCaps: property(boolean, false) },
  REBUILDS,
) {
  protected override tessellate(): MeshGeometry3D | null {
    const radius = this.diameters.count ? 1 : this.diameter / 2;
    if (radius === 0) return null;
    const circle = circleOf(this.thetaDiv).map(({ x, y }) => new Point(radius * x, radius * y));
    return this.sweepSection(this.section.count ? [...this.section] : circle, this.addCaps);
  }

  /** @internal */
  protected override estimateTriangles(): number {
    return 2 * (this.section.count || this.thetaDiv) * this.path.count;
  }

  /** @internal */
  protected override instancing(): Instancing | undefined {
    const { diameter, thetaDiv, sectionXAxis, isPathClosed, isSectionClosed, addCaps } = this;
    const lists = [this.section, this.diameters, this.sectionScales, this.angles, this.textureCoordinates];
    if (diameter === 0 || !isSectionClosed || this.path.count < 2 || lists.some(({ count }) => count > 0))
      return undefined;
    const path = this.path.numbers.slice();
    const simplifier: Simplifier = {
      bounds() {
        const { x, y, z, sizeX, sizeY, sizeZ } = Rect3D.around(path);
        const radius = diameter / 2;
        return new Rect3D(
          x - radius,
          y - radius,
          z - radius,
          sizeX + diameter,
          sizeY + diameter,
          sizeZ + diameter,
        );
      },
      at({ across, along }) {
        const { sides, growth } = polygonFor(thetaDiv, (diameter / 2) * Math.max(across, along), TOLERANCE);
        return sides < thetaDiv ? { thetaDiv: sides, diameter: growth * diameter } : undefined;
      },
    };
    const properties = { path, diameter, thetaDiv, sectionXAxis, isPathClosed, addCaps };
    return { type: TubeVisual3D, properties, placement: Matrix3D.identity, simplifier, isUnique: true };
  }
}

/** A point of a parametric surface, alone or with its texture coordinate, which in C# is an `out` parameter. */
export type SurfacePoint = Point3DLike | readonly [position: Point3DLike, textureCoordinate: PointLike];

/**
 * A surface that a subclass defines by implementing `evaluate`. Its front is the side from which v runs right and u
 * runs up. The triangles around a point that is NaN are left out.
 */
export abstract class ParametricSurface3D extends declareClass(
  'ParametricSurface3D',
  MeshElement3D,
  {
    /** The numbers of vertices along u and v. */
    meshSizeU: property(divisions(2), 120),
    meshSizeV: property(divisions(2), 120),
  },
  ABSTRACT,
) {
  /** The point for a u and a v from 0 to 1. The texture coordinate is u, v unless another is returned with it. */
  protected abstract evaluate(u: number, v: number): SurfacePoint;

  protected tessellate(): MeshGeometry3D | null {
    const { meshSizeU: rows, meshSizeV: columns } = this;
    checkDivisions({ meshSizeU: [rows, 2], meshSizeV: [columns, 2] });
    const data = new MeshData(false, true);
    const isDefined: boolean[] = [];
    for (let i = 0; i < rows * columns; i++) {
      const [u, v] = [Math.floor(i / columns) / (rows - 1), (i % columns) / (columns - 1)];
      const result = this.evaluate(u, v);
      const [position, coordinate] = (
        Array.isArray(result) && result.length === 2 ? result : [result, [u, v]]
      ) as [Point3DLike, PointLike];
      const { x, y, z } = Point3D.from(position);
      data.addVertex([x, y, z], [], ...Point.from(coordinate).toArray());
      isDefined.push(!Number.isNaN(x + y + z));
    }
    const addIfDefined = (a: number, b: number, c: number): void => {
      if (isDefined[a] && isDefined[b] && isDefined[c]) data.addTriangle(a, b, c);
    };
    for (let i = 0; i < (rows - 1) * columns; i++) {
      if (i % columns === columns - 1) continue;
      addIfDefined(i, i + 1, i + columns);
      addIfDefined(i + columns, i + 1, i + columns + 1);
    }
    return data.toMesh();
  }

  /** @internal */
  protected override estimateTriangles(): number {
    return 2 * (this.meshSizeU - 1) * (this.meshSizeV - 1);
  }
}

/** A coil that rises along Z. As in Helix, its outside is its back. */
export class HelixVisual3D extends declareClass(
  'HelixVisual3D',
  ParametricSurface3D,
  {
    origin: property(point, [0, 0, 0]),
    radius: property(size, 1),
    /** The radius of the wire, despite its name. */
    diameter: property(size, 0.5),
    length: property(finite, 1),
    turns: property(finite, 1),
    /** The angle at which the coil starts, in degrees from X. */
    phase: property(finite, 0),
  },
  REBUILDS,
) {
  protected evaluate(u: number, v: number): SurfacePoint {
    const { origin, radius, diameter, length, turns, phase } = this;
    const [angle, around] = [toRadians(phase + 360 * turns * u), 2 * Math.PI * v];
    const distance = radius + diameter * Math.cos(around);
    const height = u * length + diameter * Math.sin(around);
    return [origin.offset(distance * Math.cos(angle), distance * Math.sin(angle), height), [u, 0]];
  }

  /** @internal */
  protected override instancing(): Instancing | undefined {
    const { origin, radius, diameter, length, turns, phase, meshSizeU, meshSizeV } = this;
    if (this.evaluate !== HelixVisual3D.prototype.evaluate) return undefined;
    const reach = radius + diameter;
    const simplifier: Simplifier = {
      bounds: () =>
        new Rect3D(
          -reach,
          -reach,
          Math.min(length, 0) - diameter,
          2 * reach,
          2 * reach,
          Math.abs(length) + 2 * diameter,
        ),
      at({ across, along }) {
        const [scale, laps] = [Math.max(across, along), Math.abs(turns)];
        // The last third of the tolerance is for the twist of each quad.
        const wire = polygonFor(meshSizeV - 1, diameter * scale, TOLERANCE / 3);
        const coil = polygonFor((meshSizeU - 1) / laps, (reach + diameter) * scale, TOLERANCE / 3);
        if (wire.sides === meshSizeV - 1 || !(laps > 0)) return undefined;
        return {
          meshSizeU: Math.min(Math.ceil(coil.sides * laps) + 1, meshSizeU),
          meshSizeV: wire.sides + 1,
          radius: coil.growth * radius,
          diameter: wire.growth * diameter,
        };
      },
    };
    const properties = { radius, diameter, length, turns, phase, meshSizeU, meshSizeV };
    const placement = Matrix3D.identity.translatePrepend(origin.toVector3D());
    return { type: HelixVisual3D, properties, placement, simplifier };
  }
}
