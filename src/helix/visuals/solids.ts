import type { Point3D } from '../../math/index.js';
import { boolean, declareClass, property } from '../../properties/index.js';
import { type BoxFace, polyhedronKind } from '../../mesh/polyhedra.js';
import { MeshElement3D } from './mesh-element.js';
import { NO_SHAPE, placed, type Shape, sharedShape } from './shape.js';
import { divisions, point, REBUILDS, size } from './value-types.js';

const centered = () => ({ center: property(point, [0, 0, 0]) });
const globe = () => ({
  ...centered(),
  /** Divisions around Z. */
  thetaDiv: property(divisions(3), 60),
  /** Divisions from pole to pole. */
  phiDiv: property(divisions(2), 30),
});

function box(origin: Point3D, sides: readonly number[], without: readonly BoxFace[] = []): Shape {
  return sides.includes(0) ? NO_SHAPE : sharedShape('addBox', { without }, 12, placed({ origin }, sides));
}

function ellipsoid(
  { center, thetaDiv, phiDiv }: SphereVisual3D | EllipsoidVisual3D,
  radii: readonly number[],
): Shape {
  if (radii.includes(0)) return NO_SHAPE;
  // A texture's seam is at +X.
  const options = { slices: thetaDiv, stacks: phiDiv, xAxis: [-1, 0, 0] } as const;
  return sharedShape('addSphere', options, 2 * thetaDiv * phiDiv, placed({ origin: center }, radii));
}

/** A box with its length along X, its width along Y and its height along Z. */
export class BoxVisual3D extends declareClass(
  'BoxVisual3D',
  MeshElement3D,
  {
    ...centered(),
    length: property(size, 1),
    width: property(size, 1),
    height: property(size, 1),
    topFace: property(boolean, true),
    bottomFace: property(boolean, true),
  },
  REBUILDS,
) {
  protected plan(): Shape {
    const open = (['+z', '-z'] as const).filter((_, i) => ![this.topFace, this.bottomFace][i]);
    return box(this.center, [this.length, this.width, this.height], open);
  }
}

/** A cube, by its centre and the length of a side. */
export class CubeVisual3D extends declareClass(
  'CubeVisual3D',
  MeshElement3D,
  { ...centered(), sideLength: property(size, 1) },
  REBUILDS,
) {
  protected plan(): Shape {
    return box(this.center, [this.sideLength, this.sideLength, this.sideLength]);
  }
}

/** A sphere, by its centre and radius. */
export class SphereVisual3D extends declareClass(
  'SphereVisual3D',
  MeshElement3D,
  { ...globe(), radius: property(size, 1) },
  REBUILDS,
) {
  protected plan(): Shape {
    return ellipsoid(this, [this.radius, this.radius, this.radius]);
  }
}

/** An ellipsoid, by its centre and three radii. */
export class EllipsoidVisual3D extends declareClass(
  'EllipsoidVisual3D',
  MeshElement3D,
  { ...globe(), radiusX: property(size, 1), radiusY: property(size, 1), radiusZ: property(size, 1) },
  REBUILDS,
) {
  protected plan(): Shape {
    return ellipsoid(this, [this.radiusX, this.radiusY, this.radiusZ]);
  }
}

/** A ring around Z. */
export class TorusVisual3D extends declareClass(
  'TorusVisual3D',
  MeshElement3D,
  {
    /** Through the middle of the tube. */
    torusDiameter: property(size, 3),
    tubeDiameter: property(size, 1),
    thetaDiv: property(divisions(3), 36),
    phiDiv: property(divisions(3), 24),
  },
  REBUILDS,
) {
  protected plan(): Shape {
    const { torusDiameter, tubeDiameter: scale, thetaDiv, phiDiv } = this;
    if (scale === 0) return NO_SHAPE;
    const options = { radius: torusDiameter / scale / 2, slices: thetaDiv, tubeSlices: phiDiv };
    return sharedShape('addTorus', options, 2 * thetaDiv * phiDiv, placed({}, [scale, scale, scale]));
  }
}

/** One of the five regular solids. */
export class PolyhedronVisual3D extends declareClass(
  'PolyhedronVisual3D',
  MeshElement3D,
  {
    ...centered(),
    kind: property(polyhedronKind, 'icosahedron'),
    /** From the centre to a corner. */
    radius: property(size, 1),
    /** Lights it like a ball. */
    smooth: property(boolean, false),
  },
  REBUILDS,
) {
  protected plan(): Shape {
    const { center, kind, radius, smooth } = this;
    if (radius === 0) return NO_SHAPE;
    return sharedShape(
      'addPolyhedron',
      { kind, smooth },
      36,
      placed({ origin: center }, [radius, radius, radius]),
    );
  }
}
