import { toRadians } from '../../math/scalars.js';
import {
  boolean,
  collectionProperty,
  declareClass,
  DoubleCollection,
  Point3DCollection,
  PointCollection,
  property,
} from '../../properties/index.js';
import type { TubeOptions } from '../../mesh/extrusions.js';
import { MeshBuilder } from '../mesh-builder.js';
import { MeshElement3D } from './mesh-element.js';
import { NO_SHAPE, type Shape } from './shape.js';
import { divisions, finite, point, REBUILDS, size, vector } from './value-types.js';

/** A list that is too short for the path repeats. */
function cycled({ numbers }: DoubleCollection): ((index: number) => number) | undefined {
  return numbers.length ? (index) => numbers[index % numbers.length] : undefined;
}

/** A section swept along a path. */
export class ExtrudedVisual3D extends declareClass(
  'ExtrudedVisual3D',
  MeshElement3D,
  {
    path: collectionProperty(Point3DCollection),
    section: collectionProperty(PointCollection),
    /** The section's X at the start of the path. */
    sectionXAxis: property(vector, [0, 0, 0]),
    isPathClosed: property(boolean, false),
    isSectionClosed: property(boolean, true),
    /** For each point of the path: twice the scale of the section. */
    sectionScales: collectionProperty(DoubleCollection),
    /** For each point of the path: how far the section is turned, in radians. */
    angles: collectionProperty(DoubleCollection),
    /** For each point of the path: its u. */
    textureCoordinates: collectionProperty(DoubleCollection),
  },
  REBUILDS,
) {
  protected plan(): Shape {
    const section = this.rebuildOnChange(this.section);
    return this.sweep({ section, sectionClosed: this.isSectionClosed, caps: false }, section.count, 1);
  }

  protected sweep(options: Partial<TubeOptions>, corners: number, scale: number): Shape {
    const path = this.rebuildOnChange(this.path);
    const [scaleAt, twist, uAt] = [this.sectionScales, this.angles, this.textureCoordinates].map((list) =>
      cycled(this.rebuildOnChange(list)),
    );
    if (corners < 2) return NO_SHAPE;
    const tube: TubeOptions = {
      ...options,
      path,
      xAxis: this.sectionXAxis,
      closed: this.isPathClosed,
      radius: scaleAt ? (index) => (scale * scaleAt(index)) / 2 : scale,
      twist,
      textureAt: (index, around) => [uAt ? uAt(index) : index / (path.count - 1), around],
    };
    return { triangles: 2 * corners * path.count, build: () => new MeshBuilder().addTube(tube).toMesh() };
  }
}

/** A round tube along a path. */
export class TubeVisual3D extends declareClass(
  'TubeVisual3D',
  ExtrudedVisual3D,
  { diameter: property(size, 1), thetaDiv: property(divisions(3), 36), addCaps: property(boolean, false) },
  REBUILDS,
) {
  protected override plan(): Shape {
    return this.sweep({ slices: this.thetaDiv, caps: this.addCaps }, this.thetaDiv, this.diameter / 2);
  }
}

/** A coil that rises along Z. */
export class HelixVisual3D extends declareClass(
  'HelixVisual3D',
  MeshElement3D,
  {
    origin: property(point, [0, 0, 0]),
    radius: property(size, 1),
    /** The radius of the wire, despite its name. */
    diameter: property(size, 0.5),
    length: property(finite, 1),
    turns: property(finite, 1),
    /** Where it starts, in degrees from X. */
    phase: property(finite, 0),
    /** Vertices along the wire, and around it. */
    meshSizeU: property(divisions(2), 120),
    meshSizeV: property(divisions(4), 120),
  },
  REBUILDS,
) {
  protected plan(): Shape {
    const { origin, radius, diameter, length, turns, phase } = this;
    if (diameter === 0) return NO_SHAPE;
    const at = (along: number, around: number) => {
      const angle = toRadians(phase + 360 * turns * along);
      const reach = radius + diameter * Math.cos(around);
      return origin.offset(
        reach * Math.cos(angle),
        reach * Math.sin(angle),
        along * length + diameter * Math.sin(around),
      );
    };
    const [columns, rows] = [this.meshSizeU - 1, this.meshSizeV - 1];
    const build = () => new MeshBuilder().addSurface({ at, v: [0, 2 * Math.PI], columns, rows }).toMesh();
    return { triangles: 2 * columns * rows, build };
  }
}
