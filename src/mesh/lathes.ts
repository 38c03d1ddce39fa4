import { InputError } from '../diagnostics/index.js';
import { Point3D, type Point3DLike, type PointLike, type Vector3DLike } from '../math/index.js';
import { Axes, type Basis, type Placing } from './axes.js';
import type { MeshData } from './mesh-data.js';
import { between, checkDivisions, cosSin, hasSize } from './parameters.js';
import { DEFAULT_CREASE_ANGLE, distinctPoints, profileOf, type ProfilePoint, signedArea } from './profile.js';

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

/** How `revolve` sweeps a profile around the Z axis of a basis. */
export interface Revolution {
  /** Each point's x is its distance from the axis, y its height, and `along` its v in the texture. */
  readonly profile: readonly ProfilePoint[];
  /** Pairs of indices into the profile. Each pair makes a band, which faces outwards if the pair runs upwards. */
  readonly segments: readonly number[];
  /** For each copy of the profile: the cosine and sine of its angle, and its u in the texture. */
  readonly meridians: readonly (readonly [cos: number, sin: number, u: number])[];
  /** Joins the last meridian to the first. */
  readonly wraps: boolean;
  /** Which way each quad is split, seen from outside with the axis up. WPF's default normals depend on this. */
  readonly diagonal: 'rising' | 'falling';
}

/** Adds a surface of revolution. All the round shapes but the sphere are made here. */
export function revolve(data: MeshData, basis: Basis, revolution: Revolution): void {
  const { profile, segments, meridians, wraps, diagonal } = revolution;
  const first = data.vertexCount;
  for (const [cos, sin, u] of meridians) {
    for (const { x, y, normalX, normalY, along } of profile)
      data.addVertex(
        basis.point(x * cos, x * sin, y),
        basis.vector(normalX * cos, normalX * sin, normalY),
        u,
        along,
      );
  }
  for (let slice = 0; slice < (wraps ? meridians.length : meridians.length - 1); slice++) {
    const left = first + slice * profile.length;
    const right = first + ((slice + 1) % meridians.length) * profile.length;
    for (let i = 1; i < segments.length; i += 2) {
      const [low, high] = [segments[i - 1], segments[i]];
      if (diagonal === 'rising') data.addQuad(left + low, right + low, right + high, left + high);
      else data.addQuad(right + low, right + high, left + high, left + low);
    }
  }
}

/** The segments that join each of `count` points to the next. */
export function consecutivePairs(count: number): number[] {
  return Array.from({ length: Math.max(2 * count - 2, 0) }, (_, i) => (i + 1) >> 1);
}

/** Adds a revolved profile, with a texture that goes around once and has no seam. */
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
  const meridians = Array.from({ length: slices + 1 }, (_, i) => {
    const [cos, sin] = cosSin(between(angles, i / slices));
    return [cos, sin, i / slices] as const;
  });
  revolve(data, axes, {
    profile: profile.map(({ x, y, normalX, normalY, along }) => ({
      x,
      y,
      normalX,
      normalY,
      along: 1 - along,
    })),
    segments: consecutivePairs(profile.length),
    meridians,
    wraps: false,
    diagonal: 'rising',
  });
}

/** A point of the outline of a round solid. */
export type OutlinePoint = readonly [radius: number, height: number];

/** The outline of a cone or a cylinder, from the centre of its base to the centre of its top. */
// prettier-ignore
export function coneOutline(baseRadius: number, topRadius: number, height: number, baseCap: boolean, topCap: boolean): OutlinePoint[] {
  const outline: OutlinePoint[] = [[0, 0], [baseRadius, 0], [topRadius, height], [0, height]];
  return outline.slice(baseCap ? 0 : 1, topCap ? 4 : 3);
}

/** The outline of a pipe: the base, the outer wall, the top, and the inner wall if there is one. */
// prettier-ignore
export function pipeOutline(innerRadius: number, radius: number, height: number): OutlinePoint[] {
  const outline: OutlinePoint[] = [[innerRadius, 0], [radius, 0], [radius, height], [innerRadius, height]];
  return innerRadius > 0 ? [...outline, outline[0]] : outline;
}

/** The outline of an arrow, from the centre of its tail to its tip. */
// prettier-ignore
export function arrowOutline(radius: number, headRadius: number, shaftLength: number, length: number): OutlinePoint[] {
  return [[0, 0], [radius, 0], [radius, shaftLength], [headRadius, shaftLength], [0, length]];
}

/** Each straight part of an outline, as a profile of its own. */
function edgesOf(outline: readonly OutlinePoint[]): OutlinePoint[][] {
  return outline.slice(1).map((point, i) => [outline[i], point]);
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
  linesFor: (length: number) => OutlinePoint[][],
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
export function addCone(data: MeshData, options: ConeOptions): void {
  const { radius = 1, topRadius = 0, baseCap = true, topCap = true } = options;
  if (![hasSize({ radius }), hasSize({ topRadius })].includes(true)) return;
  addAxialShape(data, options, (length) => edgesOf(coneOutline(radius, topRadius, length, baseCap, topCap)));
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
export function addCylinder(data: MeshData, options: CylinderOptions): void {
  const { radius = 1, innerRadius = 0, caps = true } = options;
  hasSize({ innerRadius });
  if (!hasSize({ radius })) return;
  if (innerRadius > radius)
    throw new InputError('the inner radius is larger than the outer one', { wayOut: 'Swap them.' });
  addAxialShape(data, options, (length) =>
    edgesOf(pipeOutline(innerRadius, radius, length)).filter(([start, end]) => caps || start[1] !== end[1]),
  );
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
export function addArrow(data: MeshData, options: ArrowOptions): void {
  const { radius = 0.05, headRadius = 2 * radius, headLength = 6 * radius } = options;
  hasSize({ headRadius, headLength });
  if (!hasSize({ radius })) return;
  addAxialShape(data, options, (length) => {
    const shaftLength = Math.max(length - headLength, 0);
    return [arrowOutline(shaftLength > 0 ? radius : 0, headRadius, shaftLength, length)];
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
