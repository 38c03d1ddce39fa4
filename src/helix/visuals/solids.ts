import { Matrix3D, type Point3D, Rect3D } from '../../math/index.js';
import { addBoxFaces, type BoxLayout, STANDARD_BASIS } from '../../mesh/box.js';
import { polyhedronKind } from '../../mesh/polyhedra.js';
import { boolean, declareClass, property } from '../../properties/index.js';
import type { MeshGeometry3D } from '../../scene/index.js';
import { Basis } from '../../mesh/axes.js';
import { MeshData } from '../../mesh/mesh-data.js';
import { MeshBuilder } from '../builder/mesh-builder.js';
import { polygonFor, rounded, type Simplifier, TOLERANCE } from './levels-of-detail.js';
import { type Instancing, MeshElement3D } from './mesh-element.js';
import { divisions, point, REBUILDS, size } from './value-types.js';

const centered = () => ({ center: property(point, [0, 0, 0]) });
const spherical = () => ({
  ...centered(),
  /** Divisions around Z. */
  thetaDiv: property(divisions(3), 60),
  /** Divisions from pole to pole. */
  phiDiv: property(divisions(2), 30),
});

/** A unit shape that is scaled along the axes and moved. A flattened shape would lose its normals, so it has none. */
function scaled(
  type: Instancing['type'],
  properties: object,
  [x, y, z]: readonly number[],
  center: Point3D,
  simplifier?: Simplifier,
): Instancing | undefined {
  if (x * y * z === 0) return undefined;
  return {
    type,
    properties,
    simplifier,
    placement: new Matrix3D(x, 0, 0, 0, 0, y, 0, 0, 0, 0, z, 0, ...center.toArray(), 1),
  };
}

/** Simplifies a shape within the unit sphere. `resized` gives the properties that multiply its radii by a factor. */
function sphereSimplifier(thetaDiv: number, phiDiv: number, resized: (factor: number) => object): Simplifier {
  return {
    bounds: () => new Rect3D(-1, -1, -1, 2, 2, 2),
    at({ across, along }) {
      const radius = Math.max(across, along);
      const around = polygonFor(thetaDiv, radius, TOLERANCE / 2);
      // Without a ring of vertices at its equator, a small sphere would look too thin from its poles.
      const down = polygonFor(2 * phiDiv, radius, TOLERANCE / 2, 4);
      if (around.sides === thetaDiv || down.sides === 2 * phiDiv) return undefined;
      return { thetaDiv: around.sides, phiDiv: down.sides / 2, ...resized(around.growth * down.growth) };
    },
  };
}

/** Whether a solid with these sizes has any surface. One size may be 0, which makes the solid flat. */
function hasArea(sizes: readonly number[]): boolean {
  return sizes.filter(Boolean).length >= 2;
}

/** Which way is up on each face of Helix's box and cube visuals. */
// prettier-ignore
const LAYOUT: BoxLayout = [['-x', '+z'], ['+x', '-z'], ['-y', '+z'], ['+y', '-z'], ['+z', '-y'], ['-z', '+y']];

function boxMesh(center: Point3D, sizes: readonly number[], layout = LAYOUT): MeshGeometry3D | null {
  if (!hasArea(sizes)) return null;
  const data = new MeshData(false, true);
  addBoxFaces(data, new Basis(center, STANDARD_BASIS.x, STANDARD_BASIS.y, STANDARD_BASIS.z), sizes, layout);
  return data.toMesh();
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
  protected tessellate(): MeshGeometry3D | null {
    const layout = LAYOUT.filter(
      ([face]) => (face !== '+z' || this.topFace) && (face !== '-z' || this.bottomFace),
    );
    return boxMesh(this.center, [this.length, this.width, this.height], layout);
  }

  /** @internal */
  protected override instancing(): Instancing | undefined {
    const { topFace, bottomFace } = this;
    return scaled(BoxVisual3D, { topFace, bottomFace }, [this.length, this.width, this.height], this.center);
  }
}

/** A cube, by its centre and the length of a side. */
export class CubeVisual3D extends declareClass(
  'CubeVisual3D',
  MeshElement3D,
  { ...centered(), sideLength: property(size, 1) },
  REBUILDS,
) {
  protected tessellate(): MeshGeometry3D | null {
    return boxMesh(this.center, [this.sideLength, this.sideLength, this.sideLength]);
  }

  /** @internal */
  protected override instancing(): Instancing | undefined {
    return scaled(CubeVisual3D, {}, [this.sideLength, this.sideLength, this.sideLength], this.center);
  }
}

/** A sphere, by its centre and radius. */
export class SphereVisual3D extends declareClass(
  'SphereVisual3D',
  MeshElement3D,
  { ...spherical(), radius: property(size, 1) },
  REBUILDS,
) {
  protected tessellate(): MeshGeometry3D | null {
    const { center, radius, thetaDiv, phiDiv } = this;
    return radius > 0 ? new MeshBuilder().addSphere(center, radius, thetaDiv, phiDiv).toMesh() : null;
  }

  /** @internal */
  protected override estimateTriangles(): number {
    return 2 * this.thetaDiv * this.phiDiv;
  }

  /** @internal */
  protected override instancing(): Instancing | undefined {
    const { center, radius, thetaDiv, phiDiv } = this;
    const simplifier = sphereSimplifier(thetaDiv, phiDiv, (factor) => ({ radius: factor }));
    return scaled(SphereVisual3D, { thetaDiv, phiDiv }, [radius, radius, radius], center, simplifier);
  }
}

/** An ellipsoid, by its centre and three radii. */
export class EllipsoidVisual3D extends declareClass(
  'EllipsoidVisual3D',
  MeshElement3D,
  { ...spherical(), radiusX: property(size, 1), radiusY: property(size, 1), radiusZ: property(size, 1) },
  REBUILDS,
) {
  protected tessellate(): MeshGeometry3D | null {
    const { center, radiusX, radiusY, radiusZ, thetaDiv, phiDiv } = this;
    if (!hasArea([radiusX, radiusY, radiusZ])) return null;
    return new MeshBuilder(false, true)
      .addEllipsoid(center, radiusX, radiusY, radiusZ, thetaDiv, phiDiv)
      .toMesh();
  }

  /** @internal */
  protected override estimateTriangles(): number {
    return 2 * this.thetaDiv * this.phiDiv;
  }

  /** @internal */
  protected override instancing(): Instancing | undefined {
    const { center, thetaDiv, phiDiv } = this;
    const radii = [this.radiusX, this.radiusY, this.radiusZ];
    const largest = Math.max(...radii);
    // Stretching a mesh does not give exactly the normals that WPF averages from the stretched faces. So the unit shape
    // has the visual's proportions. If its faces are small, they are rounded, so that similar ellipsoids share a mesh.
    const isFine = thetaDiv * phiDiv >= 1000;
    const ratios = radii.map((radius) =>
      isFine ? 2 ** (Math.round(2 * Math.log2(radius / largest)) / 2) : radius / largest,
    );
    const [radiusX, radiusY, radiusZ] = ratios;
    const scales = radii.map((radius, i) => radius && radius / ratios[i]);
    const simplifier = sphereSimplifier(thetaDiv, phiDiv, (factor) => ({
      radiusX: factor * radiusX,
      radiusY: factor * radiusY,
      radiusZ: factor * radiusZ,
    }));
    return scaled(
      EllipsoidVisual3D,
      { thetaDiv, phiDiv, radiusX, radiusY, radiusZ },
      scales,
      center,
      simplifier,
    );
  }
}

/** Simplifies a ring whose tube has a diameter of 1. */
function torusSimplifier(diameter: number, thetaDiv: number, phiDiv: number): Simplifier {
  const reach = (diameter + 1) / 2;
  return {
    bounds: () => new Rect3D(-reach, -reach, -0.5, 2 * reach, 2 * reach, 1),
    at({ across, along }) {
      const scale = Math.max(across, along);
      // Only the ring's middle line grows, so the tube's radius counts twice in the error.
      const around = polygonFor(thetaDiv, (reach + 0.5) * scale, 0.4 * TOLERANCE);
      const tube = polygonFor(phiDiv, scale / 2, 0.4 * TOLERANCE);
      if (tube.sides === phiDiv) return undefined;
      const torusDiameter = around.growth * rounded(diameter, scale / 2, 0.2 * TOLERANCE, Math.ceil);
      return { thetaDiv: around.sides, phiDiv: tube.sides, torusDiameter, tubeDiameter: tube.growth };
    },
  };
}

/** A ring around Z. */
export class TorusVisual3D extends declareClass(
  'TorusVisual3D',
  MeshElement3D,
  {
    /** The diameter through the middle of the tube. */
    torusDiameter: property(size, 3),
    tubeDiameter: property(size, 1),
    thetaDiv: property(divisions(3), 36),
    phiDiv: property(divisions(3), 24),
  },
  REBUILDS,
) {
  protected tessellate(): MeshGeometry3D | null {
    return new MeshBuilder(false, true)
      .addTorus(this.torusDiameter, this.tubeDiameter, this.thetaDiv, this.phiDiv)
      .toMesh();
  }

  /** @internal */
  protected override estimateTriangles(): number {
    return 2 * this.thetaDiv * this.phiDiv;
  }

  /** @internal */
  protected override instancing(): Instancing | undefined {
    const { tubeDiameter: scale, thetaDiv, phiDiv } = this;
    const properties = { torusDiameter: this.torusDiameter / scale, thetaDiv, phiDiv };
    const { torusDiameter } = properties;
    const simplifier = torusDiameter >= 1.25 ? torusSimplifier(torusDiameter, thetaDiv, phiDiv) : undefined;
    return scaled(TorusVisual3D, properties, [scale, scale, scale], STANDARD_BASIS.origin, simplifier);
  }
}

/** One of the five regular solids. */
export class PolyhedronVisual3D extends declareClass(
  'PolyhedronVisual3D',
  MeshElement3D,
  {
    ...centered(),
    kind: property(polyhedronKind, 'icosahedron'),
    /** The distance from the centre to a corner. */
    radius: property(size, 1),
    /** Whether the solid is lit like a ball. */
    smooth: property(boolean, false),
  },
  REBUILDS,
) {
  protected tessellate(): MeshGeometry3D | null {
    const { center, kind, radius, smooth } = this;
    return new MeshBuilder().addPolyhedron({ center, kind, radius, smooth }).toMesh();
  }

  /** @internal */
  protected override instancing(): Instancing | undefined {
    const { center, kind, radius, smooth } = this;
    return scaled(PolyhedronVisual3D, { kind, smooth }, [radius, radius, radius], center);
  }
}
