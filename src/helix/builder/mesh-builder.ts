import { InputError } from '../../diagnostics/index.js';
import {
  Point,
  Point3D,
  type Point3DLike,
  Rect3D,
  type Rect3DLike,
  Vector3D,
  type Vector3DLike,
} from '../../math/index.js';
import { Basis } from '../../mesh/axes.js';
import { addBox, addBoxFaces, type BoxOptions, STANDARD_BASIS } from '../../mesh/box.js';
import { addExtrusion, type ExtrusionOptions } from '../../mesh/extrusions.js';
import * as lathes from '../../mesh/lathes.js';
import type { MeshData } from '../../mesh/mesh-data.js';
import { addPolyhedron, type PolyhedronOptions } from '../../mesh/polyhedra.js';
import { addEllipsoid, type EllipsoidOptions, type SphereOptions } from '../../mesh/sphere.js';
import {
  addGrid,
  addHeightField,
  addSurface,
  type GridOptions,
  type HeightFieldOptions,
  type SurfaceOptions,
} from '../../mesh/surfaces.js';
import { addTube, type TubeOptions } from '../../mesh/tubes.js';
import { edgesOfBox } from '../geometry/extensions.js';
import { type Arguments, integers, numbers, points2D, points3D } from './arguments.js';
import { BOX_LAYOUT, BoxFaces, boxFaces, CUBE_LAYOUT, selectFaces } from './box-faces.js';
import { addText, type TextMeshOptions } from './extruded-text.js';
import * as polyhedra from './polyhedra.js';
import { checkGroups, itemAt } from './primitives.js';
import * as round from './round-shapes.js';
import * as swept from './swept-shapes.js';
import { type Points2D, type Points3D, TriangleBuilder } from './triangle-builder.js';

type Numbers = Iterable<number> | null;
type Caps = [frontCap?: boolean, backCap?: boolean];

/** Whether a call gives one plain object of options, or nothing, instead of Helix's positional arguments. */
function hasOptions([first, ...rest]: readonly unknown[]): boolean {
  return (
    rest.length === 0 && (first === undefined || (first instanceof Object && first.constructor === Object))
  );
}

/**
 * Gathers shapes into one mesh. A shape takes either one object of options, or Helix Toolkit's positional arguments,
 * which give Helix's vertices. A call that is refused leaves the builder as it was.
 *
 * @example
 * new MeshBuilder().addSphere({ radius: 2 }).addArrow([0, 0, 0], [0, 0, 4], 0.2).toMesh()
 */
export class MeshBuilder extends TriangleBuilder {
  /** Points on the unit circle, clockwise from +X. With `closed`, the first is repeated at the end. */
  static getCircle(thetaDiv: number, closed = false): Point[] {
    const circle = swept.circleOf(thetaDiv);
    return closed ? [...circle, circle[0]] : circle;
  }

  /** Points on an arc of the unit circle, counter-clockwise, with both ends included. Angles are in radians. */
  static getCircleSegment(thetaDiv: number, totalAngle = 2 * Math.PI, angleOffset = 0): Point[] {
    const angles = Array.from(
      { length: thetaDiv },
      (_, i) => angleOffset + (totalAngle * i) / (thetaDiv - 1),
    );
    return angles.map((angle) => new Point(Math.cos(angle), Math.sin(angle)));
  }

  addBox(options?: BoxOptions): this;
  addBox(box: Rect3DLike, faces?: BoxFaces): this;
  addBox(center: Point3DLike, xLength: number, yLength: number, zLength: number, faces?: BoxFaces): this;
  addBox(
    center: Point3DLike,
    x: Vector3DLike,
    y: Vector3DLike,
    xLength: number,
    yLength: number,
    zLength: number,
    faces?: BoxFaces,
  ): this;
  addBox(...args: unknown[]): this {
    return this.shape('addBox', args, addBox, (read) => {
      const box = args.length <= 2 && !(args[0] instanceof Point3D) ? read.next('box', Rect3D) : undefined;
      const center = box?.center ?? read.point('center');
      const { x, y } = args.length > 5 ? { x: read.vector('x'), y: read.vector('y') } : STANDARD_BASIS;
      const sizes = box?.size.toArray() ?? [
        read.number('xLength'),
        read.number('yLength'),
        read.number('zLength'),
      ];
      const layout = selectFaces(BOX_LAYOUT, read.next('faces', boxFaces, BoxFaces.all));
      if (!box?.isEmpty)
        addBoxFaces(this.data, new Basis(center, x, y, Vector3D.crossProduct(x, y)), sizes, layout);
    });
  }

  /** Adds one face of a box, at half of `dist` from the centre. */
  addCubeFace(
    ...args: [
      center: Point3DLike,
      normal: Vector3DLike,
      up: Vector3DLike,
      dist: number,
      width: number,
      height: number,
    ]
  ): this {
    return this.call('addCubeFace', args, (read) => {
      const [center, normal, up] = [read.point('center'), read.vector('normal'), read.vector('up')];
      const [depth, width, height] = [read.number('dist'), read.number('width'), read.number('height')];
      addBoxFaces(
        this.data,
        new Basis(center, Vector3D.crossProduct(up, normal), up, normal),
        [width, height, depth],
        [['+z', '+y']],
      );
    });
  }

  /** Adds faces of the cube from 0,0,0 to 1,1,1. */
  addCube(...args: [faces?: BoxFaces]): this {
    return this.call('addCube', args, (read) => {
      const { x, y, z } = STANDARD_BASIS;
      const layout = selectFaces(CUBE_LAYOUT, read.next('faces', boxFaces, BoxFaces.all));
      addBoxFaces(this.data, new Basis(new Point3D(0.5, 0.5, 0.5), x, y, z), [1, 1, 1], layout, true);
    });
  }

  addFacePX(): this {
    return this.addCube(BoxFaces.positiveX);
  }

  addFaceNX(): this {
    return this.addCube(BoxFaces.negativeX);
  }

  addFacePY(): this {
    return this.addCube(BoxFaces.positiveY);
  }

  addFaceNY(): this {
    return this.addCube(BoxFaces.negativeY);
  }

  addFacePZ(): this {
    return this.addCube(BoxFaces.positiveZ);
  }

  addFaceNZ(): this {
    return this.addCube(BoxFaces.negativeZ);
  }

  /** Adds a rod along each edge of a box. */
  addBoundingBox(...args: [box: Rect3DLike, diameter: number]): this {
    return this.call('addBoundingBox', args, (read) => {
      const [box, diameter] = [read.next('box', Rect3D), read.number('diameter')];
      for (const [from, to] of edgesOfBox(box)) round.addPipe(this.data, from, to, 0, diameter, 10);
    });
  }

  addSphere(options?: SphereOptions): this;
  addSphere(center: Point3DLike, radius?: number, thetaDiv?: number, phiDiv?: number): this;
  addSphere(...args: unknown[]): this {
    const addSphere = (data: MeshData, { radius = 1, ...options }: SphereOptions): void =>
      addEllipsoid(data, { ...options, radii: [radius, radius, radius] });
    return this.shape('addSphere', args, addSphere, (read) => {
      const [center, radius] = [read.point('center'), read.number('radius', 1)];
      round.addEllipsoid(
        this.data,
        center,
        [radius, radius, radius],
        read.count('thetaDiv', 1, 32),
        read.count('phiDiv', 1, 32),
      );
    });
  }

  addEllipsoid(options: EllipsoidOptions): this;
  addEllipsoid(
    center: Point3DLike,
    radiusX: number,
    radiusY: number,
    radiusZ: number,
    thetaDiv?: number,
    phiDiv?: number,
  ): this;
  addEllipsoid(...args: unknown[]): this {
    return this.shape('addEllipsoid', args, addEllipsoid, (read) => {
      const [center, radii] = [
        read.point('center'),
        ['radiusX', 'radiusY', 'radiusZ'].map((name) => read.number(name)),
      ];
      round.addEllipsoid(
        this.data,
        center,
        radii,
        read.count('thetaDiv', 1, 20),
        read.count('phiDiv', 1, 10),
      );
    });
  }

  /** Adds a sphere of triangles of nearly equal size: 20, times four for each subdivision. */
  addSubdivisionSphere(...args: [center: Point3DLike, radius: number, subdivisions: number]): this {
    return this.call('addSubdivisionSphere', args, (read) =>
      polyhedra.addSubdivisionSphere(
        this.data,
        read.point('center'),
        read.number('radius'),
        read.count('subdivisions', 0),
      ),
    );
  }

  addCylinder(options?: Omit<lathes.CylinderOptions, 'innerRadius'>): this;
  /**
   * With exactly four arguments, the third is a diameter and the ends are open, as in Helix. With any other number, the
   * third is a radius and the ends are closed by default.
   */
  addCylinder(
    p1: Point3DLike,
    p2: Point3DLike,
    radius?: number,
    thetaDiv?: number,
    cap1?: boolean,
    cap2?: boolean,
  ): this;
  addCylinder(...args: unknown[]): this {
    return this.shape('addCylinder', args, lathes.addCylinder, (read) => {
      const [from, to] = [read.point('p1'), read.point('p2')];
      if (args.length === 4 && !args.includes(undefined))
        round.addCylinder(this.data, from, to, read.number('diameter') / 2, read.count('thetaDiv', 2));
      else
        round.addCylinder(
          this.data,
          from,
          to,
          read.number('radius', 1),
          read.count('thetaDiv', 2, 32),
          read.flag('cap1', true),
          read.flag('cap2', true),
        );
    });
  }

  /** The inner radius defaults to half the outer. */
  addPipe(options?: lathes.CylinderOptions): this;
  addPipe(
    point1: Point3DLike,
    point2: Point3DLike,
    innerDiameter: number,
    diameter: number,
    thetaDiv: number,
  ): this;
  addPipe(...args: unknown[]): this {
    const addPipe = (
      data: MeshData,
      { radius = 1, innerRadius = radius / 2, ...options }: lathes.CylinderOptions,
    ): void => lathes.addCylinder(data, { ...options, radius, innerRadius });
    return this.shape('addPipe', args, addPipe, (read) =>
      round.addPipe(
        this.data,
        read.point('point1'),
        read.point('point2'),
        read.number('innerDiameter'),
        read.number('diameter'),
        read.count('thetaDiv', 2),
      ),
    );
  }

  /** Adds an open cylinder for each pair of indices into `points`. */
  addPipes(...args: [points: Points3D, edges: Iterable<number>, diameter?: number, thetaDiv?: number]): this {
    return this.call('addPipes', args, (read) => {
      const [points, edges] = [read.next('points', points3D), read.next('edges', integers)];
      const [radius, slices] = [read.number('diameter', 1) / 2, read.count('thetaDiv', 2, 32)];
      for (let i = 1; i < edges.length; i += 2)
        round.addCylinder(this.data, itemAt(points, edges[i - 1]), itemAt(points, edges[i]), radius, slices);
    });
  }

  /** The same as `addPipes`. */
  addEdges(...args: [points: Points3D, edges: Iterable<number>, diameter: number, thetaDiv: number]): this {
    return this.addPipes(...args);
  }

  addCone(options?: lathes.ConeOptions): this;
  addCone(
    origin: Point3DLike,
    apex: Point3DLike,
    baseRadius: number,
    baseCap: boolean,
    thetaDiv: number,
  ): this;
  addCone(
    origin: Point3DLike,
    direction: Vector3DLike,
    baseRadius: number,
    topRadius: number,
    height: number,
    baseCap: boolean,
    topCap: boolean,
    thetaDiv: number,
  ): this;
  addCone(...args: unknown[]): this {
    return this.shape('addCone', args, lathes.addCone, (read) => {
      const isPointed = args.length <= 5;
      const origin = read.point('origin');
      const axis = isPointed ? read.point('apex').subtract(origin) : read.vector('direction');
      round.addCone(this.data, {
        origin,
        axis,
        baseRadius: read.number('baseRadius'),
        topRadius: isPointed ? 0 : read.number('topRadius'),
        height: isPointed ? axis.length : read.number('height'),
        baseCap: read.flag('baseCap'),
        topCap: !isPointed && read.flag('topCap'),
        slices: read.count('thetaDiv', 2),
      });
    });
  }

  addArrow(options?: lathes.ArrowOptions): this;
  /** `headLength` is in diameters. */
  addArrow(
    point1: Point3DLike,
    point2: Point3DLike,
    diameter: number,
    headLength?: number,
    thetaDiv?: number,
  ): this;
  addArrow(...args: unknown[]): this {
    return this.shape('addArrow', args, lathes.addArrow, (read) =>
      round.addArrow(
        this.data,
        read.point('point1'),
        read.point('point2'),
        read.number('diameter'),
        read.number('headLength', 3),
        read.count('thetaDiv', 2, 18),
      ),
    );
  }

  addTorus(options?: lathes.TorusOptions): this;
  addTorus(torusDiameter: number, tubeDiameter: number, thetaDiv?: number, phiDiv?: number): this;
  addTorus(...args: unknown[]): this {
    return this.shape('addTorus', args, lathes.addTorus, (read) =>
      round.addTorus(
        this.data,
        read.number('torusDiameter'),
        read.number('tubeDiameter'),
        read.count('thetaDiv', 2, 36),
        read.count('phiDiv', 3, 24),
      ),
    );
  }

  /** Revolves an outline with sharp edges. Each point is a height along the direction, and a radius. */
  addRevolvedGeometry(
    ...args: [
      points: Points2D,
      textureValues: Numbers,
      origin: Point3DLike,
      direction: Vector3DLike,
      thetaDiv: number,
    ]
  ): this {
    return this.call('addRevolvedGeometry', args, (read) => {
      const outline = read.next('points', points2D).map(({ x, y }) => [y, x] as const);
      round.addRevolvedOutline(
        this.data,
        outline,
        read.optional('textureValues', numbers),
        read.point('origin'),
        read.vector('direction'),
        read.count('thetaDiv', 2),
      );
    });
  }

  /** Revolves the line between each pair of `sectionIndices`. Each point is a radius, and a height along the axis. */
  addSurfaceOfRevolution(
    ...args: [
      origin: Point3DLike,
      axis: Vector3DLike,
      section: Points2D,
      sectionIndices: Iterable<number>,
      thetaDiv?: number,
      textureValues?: Numbers,
    ]
  ): this {
    return this.call('addSurfaceOfRevolution', args, (read) =>
      round.addSurfaceOfRevolution(
        this.data,
        read.point('origin'),
        read.vector('axis'),
        read.next('section', points2D),
        read.next('sectionIndices', integers),
        read.count('thetaDiv', 2, 36),
        read.optional('textureValues', numbers),
      ),
    );
  }

  addTube(options: TubeOptions): this;
  addTube(path: Points3D, diameter: number, thetaDiv: number, isTubeClosed: boolean, ...caps: Caps): this;
  /** `values` gives the texture's u at each point. A list that is shorter than the path repeats. */
  addTube(
    path: Points3D,
    values: Numbers,
    diameters: Numbers,
    thetaDiv: number,
    isTubeClosed: boolean,
    ...caps: Caps
  ): this;
  addTube(
    path: Points3D,
    values: Numbers,
    diameters: Numbers,
    section: Points2D,
    isTubeClosed: boolean,
    isSectionClosed: boolean,
    ...caps: Caps
  ): this;
  /** `angles` rotates the section at each point, in radians. */
  addTube(
    path: Points3D,
    angles: Numbers,
    values: Numbers,
    diameters: Numbers,
    section: Points2D,
    sectionXAxis: Vector3DLike,
    isTubeClosed: boolean,
    isSectionClosed: boolean,
    ...caps: Caps
  ): this;
  addTube(...args: unknown[]): this {
    return this.shape('addTube', args, addTube, (read) => {
      const hasOneDiameter = typeof args[1] === 'number';
      const isRound = hasOneDiameter || typeof args[3] === 'number';
      const hasAngles = !isRound && args[4] instanceof Object;
      swept.addTube(this.data, {
        path: read.next('path', points3D),
        angles: hasAngles ? read.optional('angles', numbers) : undefined,
        values: hasOneDiameter ? undefined : read.optional('values', numbers),
        diameters: hasOneDiameter ? [read.number('diameter')] : read.optional('diameters', numbers),
        section: isRound ? swept.circleOf(read.count('thetaDiv', 2)) : read.next('section', points2D),
        xAxis: hasAngles ? read.vector('sectionXAxis') : undefined,
        isPathClosed: read.flag('isTubeClosed'),
        isSectionClosed: isRound || read.flag('isSectionClosed'),
        frontCap: read.flag('frontCap', false),
        backCap: read.flag('backCap', false),
      });
    });
  }

  /** Adds the walls of a closed outline that is extruded from `p0` to `p1`. */
  addExtrudedGeometry(
    ...args: [points: Points2D, axisX: Vector3DLike, p0: Point3DLike, p1: Point3DLike]
  ): this {
    return this.call('addExtrudedGeometry', args, (read) =>
      swept.addWalls(
        this.data,
        read.next('points', points2D),
        read.vector('axisX'),
        read.point('p0'),
        read.point('p1'),
        true,
      ),
    );
  }

  /** Extrudes line segments, given as pairs of points. As in Helix, a wall also joins each segment to the next. */
  addExtrudedSegments(
    ...args: [points: Points2D, axisX: Vector3DLike, p0: Point3DLike, p1: Point3DLike]
  ): this {
    return this.call('addExtrudedSegments', args, (read) => {
      const points = read.next('points', points2D);
      checkGroups(points.length, 'point', 2, 'segment');
      swept.addWalls(this.data, points, read.vector('axisX'), read.point('p0'), read.point('p1'), false);
    });
  }

  /** Adds a square pyramid whose centre is a third of the way up. */
  addPyramid(center: Point3DLike, sideLength: number, height: number, closeBase?: boolean): this;
  addPyramid(
    center: Point3DLike,
    forward: Vector3DLike,
    up: Vector3DLike,
    sideLength: number,
    height: number,
    closeBase?: boolean,
  ): this;
  addPyramid(...args: unknown[]): this {
    return this.call('addPyramid', args, (read) => {
      const basis =
        args.length > 4
          ? readBasis(read)
          : polyhedra.solidBasis(read.point('center'), STANDARD_BASIS.x, STANDARD_BASIS.z);
      polyhedra.addPyramid(
        this.data,
        basis,
        read.number('sideLength'),
        read.number('height'),
        read.flag('closeBase', false),
      );
    });
  }

  /** Adds Helix's octahedron, whose square is level with its lower tip. For a regular one, use `addPolyhedron`. */
  addOctahedron(
    ...args: [
      center: Point3DLike,
      forward: Vector3DLike,
      up: Vector3DLike,
      sideLength: number,
      height: number,
    ]
  ): this {
    return this.call('addOctahedron', args, (read) =>
      polyhedra.addOctahedron(this.data, readBasis(read), read.number('sideLength'), read.number('height')),
    );
  }

  addTetrahedron(
    ...args: [center: Point3DLike, forward: Vector3DLike, up: Vector3DLike, sideLength: number]
  ): this {
    return this.call('addTetrahedron', args, (read) =>
      polyhedra.addTetrahedron(this.data, readBasis(read), read.number('sideLength')),
    );
  }

  addDodecahedron(
    ...args: [center: Point3DLike, forward: Vector3DLike, up: Vector3DLike, sideLength: number]
  ): this {
    return this.call('addDodecahedron', args, (read) =>
      polyhedra.addDodecahedron(this.data, readBasis(read), read.number('sideLength')),
    );
  }

  addRegularIcosahedron(...args: [center: Point3DLike, radius: number, shareVertices: boolean]): this {
    return this.call('addRegularIcosahedron', args, (read) =>
      polyhedra.addIcosahedron(
        this.data,
        read.point('center'),
        read.number('radius'),
        read.flag('shareVertices'),
      ),
    );
  }

  addPolyhedron(...args: [options: PolyhedronOptions]): this {
    return this.shape('addPolyhedron', args, addPolyhedron);
  }

  addLathe(...args: [options: lathes.LatheOptions]): this {
    return this.shape('addLathe', args, lathes.addLathe);
  }

  addExtrusion(...args: [options: ExtrusionOptions]): this {
    return this.shape('addExtrusion', args, addExtrusion);
  }

  /** Adds solid letters. */
  addText(...args: [options: TextMeshOptions]): this {
    return this.shape('addText', args, addText);
  }

  addGrid(...args: [options?: GridOptions]): this {
    return this.shape('addGrid', args, addGrid);
  }

  addHeightField(...args: [options: HeightFieldOptions]): this {
    return this.shape('addHeightField', args, addHeightField);
  }

  addSurface(...args: [options: SurfaceOptions]): this {
    return this.shape('addSurface', args, addSurface);
  }

  /**
   * Adds a shape from either an options object or positional arguments. The options form also removes degenerate
   * triangles.
   */
  private shape(
    method: string,
    args: readonly unknown[],
    fromOptions: (data: MeshData, options: never) => void,
    fromArguments?: (read: Arguments) => void,
  ): this {
    if (!hasOptions(args)) {
      if (!fromArguments) throw new InputError(`${method} takes one object of options`);
      return this.call(method, args, fromArguments);
    }
    return this.call(method, [], () => {
      const { data } = this;
      const start = data.mark();
      fromOptions(data, (args[0] ?? {}) as never);
      if (!data.isFiniteSince(start))
        throw new InputError(`${method} was given a point that is NaN or infinite`, {
          wayOut: 'Give finite numbers only.',
        });
      data.removeDegenerateSince(start);
      if (data.indices.count === start.indices) data.rollBack(start);
    });
  }
}

function readBasis(read: Arguments): Basis {
  return polyhedra.solidBasis(read.point('center'), read.vector('forward'), read.vector('up'));
}
