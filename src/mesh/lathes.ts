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

export interface LatheOptions extends Placing, Sliced {
  /** Each point is a distance from the axis and a height along it. Going up the outside faces it outwards. */
  readonly profile: Iterable<PointLike>;
  /** Joins the profile's end to its start; it may then run either way. Default false. */
  readonly closed?: boolean;
  /** The surface is smooth where the profile turns by no more than this many degrees. Default 30. */
  readonly creaseAngle?: number;
  /** From and to, in degrees from the X axis. Default 0 to 360. */
  readonly angles?: readonly [number, number];
}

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
  const turns = Array.from({ length: slices + 1 }, (_, i) => cosSin(between(angles, i / slices)));
  data.addGrid(slices, profile.length - 1, (column, row) => {
    const { x, y, normalX, normalY, along } = profile[row];
    const [cos, sin] = turns[column];
    data.addVertex(
      axes.point(x * cos, x * sin, y),
      axes.vector(normalX * cos, normalX * sin, normalY),
      column / slices,
      1 - along,
    );
  });
}

interface Rod extends Sliced {
  /** The middle of one end. Default 0,0,0. */
  readonly from?: Point3DLike;
  /** The middle of the other. Default 0,0,1. */
  readonly to?: Point3DLike;
}

/** Turns each line that `linesFor` gives about the rod. Each has the whole texture, and all corners are sharp. */
function addRod(
  data: MeshData,
  { from = [0, 0, 0], to = [0, 0, 1], slices }: Rod,
  linesFor: (length: number) => number[][][],
): void {
  const axis = Point3D.from(to).subtract(from);
  if (!hasSize({ 'the distance between the ends': axis.length })) return;
  for (const profile of linesFor(axis.length))
    addLathe(data, { origin: from, axis, slices, profile, creaseAngle: 0 });
}

export interface ConeOptions extends Rod {
  /** At `from`. Default 1. */
  readonly radius?: number;
  /** At `to`. Default 0. */
  readonly topRadius?: number;
  /** Both default to true. */
  readonly baseCap?: boolean;
  readonly topCap?: boolean;
}

// prettier-ignore
export function addCone(data: MeshData, options: ConeOptions): void {
  const { radius = 1, topRadius = 0, baseCap = true, topCap = true } = options;
  if (![hasSize({ radius }), hasSize({ topRadius })].includes(true)) return;
  addRod(data, options, (length) => [
    baseCap ? [[0, 0], [radius, 0]] : [],
    [[radius, 0], [topRadius, length]],
    topCap ? [[topRadius, length], [0, length]] : [],
  ]);
}

export interface CylinderOptions extends Rod {
  /** Default 1. */
  readonly radius?: number;
  /** Above 0, it makes a pipe. Default 0. */
  readonly innerRadius?: number;
  /** Default true. */
  readonly caps?: boolean;
}

// prettier-ignore
export function addCylinder(data: MeshData, options: CylinderOptions): void {
  const { radius = 1, innerRadius = 0, caps = true } = options;
  const isPipe = hasSize({ innerRadius });
  if (!hasSize({ radius })) return;
  if (innerRadius > radius) throw new InputError('the inner radius is larger than the outer one', { wayOut: 'Swap them.' });
  addRod(data, options, (length) => [
    caps ? [[innerRadius, 0], [radius, 0]] : [],
    [[radius, 0], [radius, length]],
    caps ? [[radius, length], [innerRadius, length]] : [],
    isPipe ? [[innerRadius, length], [innerRadius, 0]] : [],
  ]);
}

export interface ArrowOptions extends Rod {
  /** Of the shaft. Default 0.05. */
  readonly radius?: number;
  /** Default twice the radius. */
  readonly headRadius?: number;
  /** Default six times the radius; never more than the arrow. */
  readonly headLength?: number;
}

// prettier-ignore
export function addArrow(data: MeshData, options: ArrowOptions): void {
  const { radius = 0.05, headRadius = 2 * radius, headLength = 6 * radius } = options;
  hasSize({ headRadius, headLength });
  if (!hasSize({ radius })) return;
  addRod(data, options, (length) => {
    const neck = length - headLength;
    const shaft = neck > 0 ? [[radius, 0], [radius, neck]] : [];
    return [[[0, 0], ...shaft, [headRadius, Math.max(neck, 0)], [0, length]]];
  });
}

export interface TorusOptions extends Sliced {
  readonly center?: Point3DLike;
  /** Through the hole. Default 0,0,1. */
  readonly axis?: Vector3DLike;
  /** From the centre to the middle of the tube. Default 1.5. */
  readonly radius?: number;
  /** Default 0.5. */
  readonly tubeRadius?: number;
  /** Divisions around the tube. Default 24. */
  readonly tubeSlices?: number;
}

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
