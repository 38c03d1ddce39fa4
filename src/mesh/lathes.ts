import { InputError } from '../diagnostics/index.js';
import { Point3D, type Point3DLike, type PointLike, type Vector3DLike } from '../math/index.js';
import { Axes, type Placing } from './axes.js';
import type { MeshData } from './mesh-data.js';
import { between, checkDivisions, cosSin, hasSize } from './parameters.js';
import { DEFAULT_CREASE_ANGLE, distinctPoints, profileOf, signedArea } from './profile.js';

interface Sliced {
  /** Divisions around the axis. Default 36. */
  readonly slices?: number;
}

/** A surface of revolution. */
export interface LatheOptions extends Placing, Sliced {
  /**
   * Each point is a distance from the axis and a height along the axis. A profile that runs upwards faces outwards.
   */
  readonly profile: Iterable<PointLike>;
  /** Joins the profile's end to its start; it may then run either way. Default false. */
  readonly closed?: boolean;
  /** The surface is smooth where the profile turns by no more than this many degrees. Default 30. */
  readonly creaseAngle?: number;
  /** From and to, in degrees from the X axis. Default 0 to 360. */
  readonly angles?: readonly [number, number];
}

/** Adds a surface of revolution. */
export function addLathe(data: MeshData, options: LatheOptions): void {
  const { slices = 36, closed = false, creaseAngle = DEFAULT_CREASE_ANGLE, angles = [0, 360] } = options;
  const points = distinctPoints(options.profile, closed);
  if (closed && signedArea(points) < 0) points.reverse();
  const profile = profileOf(points, closed, creaseAngle);
  checkDivisions({
    slices: [slices, angles[1] - angles[0] >= 360 ? 3 : 1],
    'the profile': [profile.length, 0],
  });
  const axes = new Axes(options);
  if (profile.length === 0) return;
  const directions = Array.from({ length: slices + 1 }, (_, i) => cosSin(between(angles, i / slices)));
  data.addGrid(slices, profile.length - 1, (column, row) => {
    const { x, y, normalX, normalY, along } = profile[row];
    const [cos, sin] = directions[column];
    data.addVertex(
      axes.point(x * cos, x * sin, y),
      axes.vector(normalX * cos, normalX * sin, normalY),
      column / slices,
      1 - along,
    );
  });
}

interface AxialShape extends Sliced {
  /** The centre of one end. Default 0,0,0. */
  readonly from?: Point3DLike;
  /** The centre of the other end. Default 0,0,1. */
  readonly to?: Point3DLike;
}

/**
 * Revolves each profile that `linesFor` gives about the shape's axis. Each profile gets the whole texture, and all
 * corners are sharp.
 */
function addAxialShape(
  data: MeshData,
  { from = [0, 0, 0], to = [0, 0, 1], slices }: AxialShape,
  linesFor: (length: number) => number[][][],
): void {
  const axis = Point3D.from(to).subtract(from);
  if (!hasSize({ 'the distance between the ends': axis.length })) return;
  for (const profile of linesFor(axis.length))
    addLathe(data, { origin: from, axis, slices, profile, creaseAngle: 0 });
}

/** A cone, which may be truncated. */
export interface ConeOptions extends AxialShape {
  /** The radius at `from`. Default 1. */
  readonly radius?: number;
  /** The radius at `to`. Default 0. */
  readonly topRadius?: number;
  /** Both default to true. */
  readonly baseCap?: boolean;
  readonly topCap?: boolean;
}

/** Adds a cone. */
// prettier-ignore
export function addCone(data: MeshData, options: ConeOptions): void {
  const { radius = 1, topRadius = 0, baseCap = true, topCap = true } = options;
  if (![hasSize({ radius }), hasSize({ topRadius })].includes(true)) return;
  addAxialShape(data, options, (length) => [
    baseCap ? [[0, 0], [radius, 0]] : [],
    [[radius, 0], [topRadius, length]],
    topCap ? [[topRadius, length], [0, length]] : [],
  ]);
}

/** A cylinder or a pipe. */
export interface CylinderOptions extends AxialShape {
  /** Default 1. */
  readonly radius?: number;
  /** An inner radius above 0 makes a pipe. Default 0. */
  readonly innerRadius?: number;
  /** Default true. */
  readonly caps?: boolean;
}

/** Adds a cylinder or a pipe. */
// prettier-ignore
export function addCylinder(data: MeshData, options: CylinderOptions): void {
  const { radius = 1, innerRadius = 0, caps = true } = options;
  const isPipe = hasSize({ innerRadius });
  if (!hasSize({ radius })) return;
  if (innerRadius > radius) throw new InputError('the inner radius is larger than the outer one', { wayOut: 'Swap them.' });
  addAxialShape(data, options, (length) => [
    caps ? [[innerRadius, 0], [radius, 0]] : [],
    [[radius, 0], [radius, length]],
    caps ? [[radius, length], [innerRadius, length]] : [],
    isPipe ? [[innerRadius, length], [innerRadius, 0]] : [],
  ]);
}

/** An arrow whose tip is at `to`. */
export interface ArrowOptions extends AxialShape {
  /** The shaft's radius. Default 0.05. */
  readonly radius?: number;
  /** Default twice the radius. */
  readonly headRadius?: number;
  /** Default six times the radius. A head is never longer than the arrow. */
  readonly headLength?: number;
}

/** Adds an arrow. */
// prettier-ignore
export function addArrow(data: MeshData, options: ArrowOptions): void {
  const { radius = 0.05, headRadius = 2 * radius, headLength = 6 * radius } = options;
  hasSize({ headRadius, headLength });
  if (!hasSize({ radius })) return;
  addAxialShape(data, options, (length) => {
    const neck = length - headLength;
    const shaft = neck > 0 ? [[radius, 0], [radius, neck]] : [];
    return [[[0, 0], ...shaft, [headRadius, Math.max(neck, 0)], [0, length]]];
  });
}

/** A torus. */
export interface TorusOptions extends Sliced {
  readonly center?: Point3DLike;
  /** The direction through the hole. Default 0,0,1. */
  readonly axis?: Vector3DLike;
  /** From the centre to the middle of the tube. Default 1.5. */
  readonly radius?: number;
  /** Default 0.5. */
  readonly tubeRadius?: number;
  /** Divisions around the tube. Default 24. */
  readonly tubeSlices?: number;
}

/** Adds a torus. */
export function addTorus(data: MeshData, options: TorusOptions): void {
  const { center, axis, slices, radius = 1.5, tubeRadius = 0.5, tubeSlices = 24 } = options;
  checkDivisions({ tubeSlices: [tubeSlices, 3] });
  hasSize({ radius });
  if (!hasSize({ tubeRadius })) return;
  const profile = Array.from({ length: tubeSlices }, (_, i) => {
    const [cos, sin] = cosSin(180 + (360 * i) / tubeSlices);
    // A tube fatter than the hole stops at the axis.
    return [Math.max(radius + tubeRadius * cos, 0), tubeRadius * sin];
  });
  addLathe(data, { origin: center, axis, slices, profile, closed: true, creaseAngle: 180 });
}
